"""Setting up the arena's games for a later quest of a campaign."""

import pytest

from arena.command import find_quest
from arena.games import Conditions, set_up
from rules.figures import gear
from rules.moves.play.rounds import SkipAlly
from tests.support import quests

STANDOFF = '''name = "Standoff"
[[encounter]]
{ally}
map = """
E E E . . . . .
E E E . . . . .
figure Zombie H1
"""
[encounter.heroes]
goal = "Wait."
[encounter.overlord]
goal = "Last two rounds."
[[encounter.blocks]]
block = "win by round"
side = "overlord"
round = 2
'''


def match_with(ally, seed=0, **conditions):
    quest = quests.read(STANDOFF.format(ally=f'ally = "{ally}"' if ally else ""))
    return set_up(quest, "normal", "normal", seed, Conditions(**conditions))[1]


@pytest.mark.parametrize(
    ("ally", "with_serena", "with_raythen"),
    [
        ("theirs", ["Serena"], ["Raythen"]),
        ("the other ally", ["Raythen"], ["Serena"]),
        ("Raythen", ["Raythen"], ["Raythen"]),
        ("both", ["Serena", "Raythen"], ["Serena", "Raythen"]),
        ("", [], []),
    ],
)
def test_veterans_own_each_ally_in_turn_whoever_joins_the_quest(ally, with_serena, with_raythen):
    games = [match_with(ally, seed, quests_played=1).table.game for seed in (0, 3)]
    assert [game.campaign.ally for game in games] == ["Serena", "Raythen"]
    assert [[a.card for a in game.allies] for game in games] == [with_serena, with_raythen]


def test_only_the_partys_own_ally_has_its_first_skills():
    first, second = (match_with("both", seed, ally_skills=2).table.game for seed in (0, 3))
    assert first.campaign.skills == ["Holy Hammer", "Healing Aura"]
    assert (second.skills("Serena"), second.skills("Raythen")) == (
        (),
        ("Backstrike", "Night Prowler"),
    )


def test_veterans_have_bought_gear_and_a_new_party_has_none():
    assert gear.all_earned(match_with("theirs", quests_played=4).table.game)
    assert not gear.all_earned(match_with("theirs").table.game)


def test_idle_allies_are_skipped_in_every_round_and_stay_where_they_began():
    match = match_with("both", idle_ally=True)
    skips, places = 0, set()
    for played in match.moves():
        skips += isinstance(played.move.move, SkipAlly)
        if skips:
            places.add(tuple(tuple(ally.spaces) for ally in match.table.game.allies))
    assert (skips, len(places), match.rounds, match.faults) == (4, 1, [2], [])


def test_a_party_buys_only_with_the_gold_that_its_quests_paid():
    quest = find_quest("The Hollow Bell")
    _, match = set_up(quest, "normal", "normal", 0, Conditions(quests_played=1, gold=5))
    game = match.table.game
    assert (game.campaign.gold, list(gear.all_earned(game))) == (5 * len(game.heroes), [])
