"""The bot wins quests that are made of blocks alone, against a side that does nothing."""

import pytest

from rules import api
from tests.support import quests
from tests.support.goal_quests import PARTY, dice, play_unopposed

FIELD = """
name = "The Field"

[[encounter]]
ally = "{ally}"
groups = [{{ card = "{card}", at = "H3-I4" }}]
map = '''
E E . . . . . . . .
E E . . . . . . . .
. . . . X . . . . .
. . . . . . . . . .
exit J1-J2
area Den A4-B4
{more}
'''
blocks = [{blocks}]
"""
RACE = """
{ block = "face down", at = ["D1", "F4", "G1"], faces = [
  { name = "Idol", then = { take = true } }, { name = "Mud", copies = 2, then = { remove = true } },
] },
{ block = "win by bringing", side = "heroes", token = "Idol", place = "entrance" },
{ block = "win by bringing", side = "overlord", token = "Idol" },
"""
HARVEST = """
{ block = "win by bringing", side = "heroes", token = "Sheaf", place = "Den", how_many = 2 },
{ block = "win by bringing", side = "overlord", token = "Sheaf", how_many = 2 },
"""
ESCORT = """
{ block = "win by reaching", side = "heroes", who = "WHO" },
{ block = "win by defeat", side = "overlord", who = "WHO" },
"""
CHASE = """
{ block = "change", who = "Splig", extra_health = 2, speed = 2 },
{ block = "win by defeat", side = "heroes", who = "Splig" },
{ block = "win by reaching", side = "overlord", who = "Splig", place = "Den" },
"""
RITUAL = """
{ block = "action", name = "Chant", who = "Splig", place = "exit", then = { count = "Verses" } },
{ block = "win by counter", side = "overlord", counter = "Verses", reaches = 3 },
{ block = "win by reaching", side = "heroes", who = "heroes", how_many = "all" },
"""
QUESTS = {
    "race": ("none", "Goblin Archer", "", RACE),
    "harvest": ("none", "Goblin Archer", 'objective "Sheaf" E1 F4', HARVEST),
    "escort the ally": ("Serena", "Goblin Archer", "", ESCORT.replace("WHO", "ally")),
    "escort": ("none", "Goblin Archer", "figure Villager C1", ESCORT.replace("WHO", "villagers")),
    "stop the lieutenant": ("none", "Splig", "", CHASE),
    "ritual": ("none", "Splig", "", RITUAL),
}


@pytest.mark.parametrize("side", ["heroes", "overlord"])
@pytest.mark.parametrize("name", QUESTS)
def test_the_bot_wins_within_eight_rounds_from_either_side(name, side):
    ally, card, more, blocks = QUESTS[name]
    quest = quests.read(FIELD.format(ally=ally, card=card, more=more, blocks=blocks))
    assert play_unopposed(api.new_table(quest, PARTY, dice(1)), side, rounds=8) == side


@pytest.mark.parametrize(("last_round", "comes"), [(True, False), (False, True)])
def test_a_lieutenant_who_only_has_to_last_does_not_come_to_the_heroes(last_round, comes):
    blocks = '{ block = "win by defeat", side = "heroes", who = "Splig" },'
    blocks += '{ block = "win by round", side = "overlord", round = 6 }' * last_round
    field = FIELD.replace(" . . . .\n", " ." * 20 + "\n").replace("H3-I4", "Y3-Z4")
    quest = quests.read(field.format(ally="none", card="Splig", more="", blocks=blocks))
    table = api.new_table(quest, PARTY, dice(1))
    start = table.game.find("Splig").spaces[0]
    play_unopposed(table, "overlord", rounds=1)
    assert (table.game.find("Splig").spaces[0].x < start.x) == comes
