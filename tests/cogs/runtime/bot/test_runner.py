"""The bot's play at a table, through the real bot."""

from rules.state import Phase
from tests.support.bot_table import seat


async def end_the_heroes_turn(room):
    await room.slash("ally skip")
    return await room.slash("turn end", who="heroes")


async def test_the_bots_whole_turn_is_one_message_that_calls_the_heroes(server):
    room = await seat(server.room)
    await end_the_heroes_turn(room)
    quest = (await room.game()).quest
    assert (quest.round, quest.phase) == (2, Phase.HEROES)
