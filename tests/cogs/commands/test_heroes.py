"""/hero, and classes at set-up."""


async def test_a_sheet_shows_the_class_and_changes_gear_by_clicks(server):
    room = server.room
    await room.slash("party add", hero="Grisban", **{"class": "knight"})
    sheet = await room.slash("hero sheet", hero="gris")
    assert "Knight" in sheet
    assert "Wooden Shield" in sheet
    assert "puts away Wooden Shield" in await room.click("Put away Wooden", on=sheet.message)
