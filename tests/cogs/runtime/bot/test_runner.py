"""The bot's play at a table, through the real bot."""

from rules.state import Phase
from tests.support.bot_table import JAIN, log_of, seat


async def end_the_heroes_turn(room):
    await room.slash("ally skip")
    return await room.slash("done", who="heroes")


async def test_the_bots_whole_turn_is_one_message_that_calls_the_heroes(server):
    room = await seat(server.room)
    await end_the_heroes_turn(room)
    for m in room.history: print("----", m.content, bool(m.components))
    for l in await log_of(room): print(l)
    quest = (await room.game()).quest
    assert (quest.round, quest.phase) == (2, Phase.HEROES)
    assert 0
