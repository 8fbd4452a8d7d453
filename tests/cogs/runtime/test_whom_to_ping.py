"""Calls as they reach the channel."""

from tests.support.server import labels_of


async def test_the_campaign_phase_pings_the_other_seats_and_shows_who_is_ready(server, room):
    await room.slash("quest end", winner="heroes")
    assert room.panel.raw_mentions == [server.olga.id]
    assert "Undo the last move" in labels_of(room.panel)
    await room.click("I’m ready", by=server.olga)
    assert "Ashrian: not yet · 1 XP unspent" in room.text
    assert "Overlord: ✓ ready · 1 XP unspent" in room.text


async def test_whoever_ended_the_quest_is_called_once_everyone_else_is_ready(server, room):
    await room.slash("quest end", winner="heroes")
    await room.click("I’m ready", by=server.olga)
    assert room.panel.raw_mentions == [server.ann.id]


async def test_two_players_who_say_ready_at_once_are_both_ready(server, room):
    await room.slash("quest end", winner="heroes")
    await server.together(*(room.press("I’m ready", by=by) for by in (server.ann, server.olga)))
    assert len((await room.game()).campaign.phase.ready) == 3


async def test_undo_on_the_panel_asks_for_consent_in_a_new_message_that_pings(server):
    room = server.room
    await room.slash("settings", cards="bot")
    await room.start()
    panel = room.panel
    asked = await room.click("Undo the last move")
    assert asked.message.id != panel.id
    assert [user.id for user in room.panel.mentions] == [server.olga.id]
    await room.click("Agree", by=server.olga)
    assert (await room.game()).quest is None
