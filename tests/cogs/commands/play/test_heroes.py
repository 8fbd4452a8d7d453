"""/hero, and classes at set-up."""


async def test_a_sheet_shows_the_class_and_changes_gear_by_clicks(server):
    room = server.room
    await room.slash("party add", hero="Grisban", **{"class": "knight"})
    sheet = await room.slash("hero sheet", hero="gris")
    assert "Knight" in sheet
    assert "Wooden Shield" in sheet
    assert "puts away Wooden Shield" in await room.click("Put away Wooden", on=sheet.message)


async def test_a_one_off_chooses_its_classes_in_one_form(server):
    room = server.room
    await room.slash("setup")
    await room.click("One-off")
    await room.click("Ashrian", "Grisban")
    await room.fill("Classes", hero1=["Disciple"], hero2=["Berserker"])
    assert [hero.hero_class for hero in (await room.game()).heroes] == ["Disciple", "Berserker"]
