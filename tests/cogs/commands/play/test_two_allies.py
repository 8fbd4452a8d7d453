"""Two allies at a table in Discord: the commands, the buttons, undo and the bot."""

from rules import api, invariants
from rules.cards.library import built_in
from rules.player import bot_player
from rules.quests import quest_reader
from tests.support.bot_table import PARTY, round_of, seat

BRAWL = b"""
name = "Brawl"
[[encounter]]
ally = "both"
map = '''
E E . . . . .
E E . . . . .
. . . . . . .
'''
groups = [{ card = "Ettin", at = "F1" }]
"""


async def test_a_second_ally_joins_by_the_refusals_button_and_commands_ask_which(room):
    refusal = await room.slash("ally join", name="Raythen")
    await room.click("A card or the quest allows it", on=refusal.message)
    assert await room.suggest("ally move", "ally") == ["Serena", "Raythen"]
    shown = (await room.slash("ally show")).text
    assert "Serena" in shown
    assert "Raythen" in shown
    await room.click("Raythen", on=(await room.slash("ally skip")).message)
    assert [ally.acted for ally in (await room.game()).allies] == [False, True]
    await room.slash("ally leave", ally="Serena", lieutenant=True)
    assert (await room.game()).monsters[-1].name == "Serena (lieutenant)"
    await room.slash("undo")
    assert [ally.name for ally in (await room.game()).allies] == ["Serena", "Raythen"]


async def test_a_question_about_one_of_two_allies_goes_on_with_that_ally(server):
    room = await seat(server.room, [])
    await room.slash("ally join", name="Raythen", anyway=True)
    await room.slash("ally place", at="K16", ally="Raythen")
    named = await room.slash("ally move", ally="Raythen")
    chosen = await room.click("Raythen", on=(await room.slash("ally move")).message)
    assert "Raythen" in named
    assert chosen.text == named.text


async def test_the_bot_takes_the_last_chance_of_each_ally(server):
    room = await seat(server.room, ["ally"])
    await room.slash("ally join", name="Raythen", anyway=True)
    await room.slash("turn end", who="heroes")
    assert await round_of(room) == (1, "overlord")
    game = await room.game()
    assert [ally.acted and bool(ally.spaces) for ally in game.allies] == [True, True]


def test_the_bot_plays_both_allies_in_every_round():
    table = api.new_table(quest_reader.read(BRAWL, built_in().cards), PARTY, lambda die: 0)
    activated = set()
    while table.game.quest.round < 3:
        awaited = api.awaited(table).seats[0]
        move = bot_player.choose_move(api.view(table, awaited), awaited, "easy", 0)
        api.play(table, awaited, move, lambda die: 0)
        invariants.check(table.game)
        activated |= {(table.game.quest.round, a.name) for a in table.game.allies if a.acted}
    assert activated == {(n, name) for n in (1, 2) for name in ("Serena", "Raythen")}
