from tests.support.server import labels_of, text_of


async def setting_out(server):
    room = await server.room.start()
    await room.slash("settings", cards="bot")
    return room


async def test_the_panel_offers_the_quests_route_and_a_click_sets_out(server):
    room = await setting_out(server)
    assert "sets out: road, forest, mountain." in await room.click("Travel: road, forest, mountain")
    assert "Skip travel" not in labels_of(room.panel)


async def test_skipping_travel_can_be_undone(server):
    room = await setting_out(server)
    await room.click("Skip travel")
    assert "Skip travel" not in labels_of(room.panel)
    await room.slash("undo")
    assert "Skip travel" in labels_of(room.panel)


async def test_an_unknown_route_is_picked_by_clicks(server):
    room = await setting_out(server)
    await room.slash("quest end", winner="nobody")
    await room.slash("quest start", name="A Fat Goblin")
    answer = await room.click("Travel…")
    for label in ("Water", "Road", "Set out"):
        answer = await room.click(label, on=answer.message)
    assert any("sets out: water, road." in text_of(message) for message in room.history)


async def test_the_command_takes_icons_and_refuses_an_unknown_one_privately(server):
    room = await setting_out(server)
    refusal = await room.slash("travel", icons="road, swamp")
    assert refusal.private
    assert "swamp" in refusal
    assert "sets out: water." in await room.slash("travel", icons="water")
