def with_buttons(room):
    return [message.id for message in room.history if message.components]


async def test_only_the_latest_panel_keeps_its_buttons_even_across_a_restart(server, room):
    await room.slash("status")
    first = await room.slash("reward gold", amount=5)
    await server.restart()
    latest = await room.slash("reward gold", amount=1)
    assert with_buttons(room) == [latest.message.id]
    [retired] = (message for message in room.history if message.id == first.message.id)
    assert "5 gold" in retired.content


async def test_a_hand_over_supersedes_the_panel_before_it(room):
    await room.slash("turn end", who="heroes")
    assert with_buttons(room) == [room.history[-1].id]


async def test_a_panel_that_still_works_keeps_its_buttons(room):
    await room.slash("status")
    assert len(with_buttons(room)) == 2
