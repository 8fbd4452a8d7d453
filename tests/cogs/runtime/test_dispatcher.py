async def test_an_undo_or_redo_that_changes_who_must_act_pings_them(server, room):
    await room.slash("ally skip")
    await room.slash("turn end", who="heroes")
    await room.slash("turn end", who="overlord", by=server.olga)
    await room.slash("undo")
    assert "waiting for the overlord" in room.panel.content
    assert room.panel.raw_mentions == [server.olga.id]
    await room.slash("redo", by=server.olga)
    assert room.panel.raw_mentions == [server.ann.id]


async def test_an_undo_within_a_turn_pings_nobody(room):
    await room.slash("reward gold", amount=5)
    answer = await room.slash("undo")
    assert room.panel.id == answer.message.id
    assert room.panel.raw_mentions == []
