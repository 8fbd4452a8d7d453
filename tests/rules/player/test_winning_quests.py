"""The bot wins quests of many shapes against a side that does nothing."""

import pytest

from tests.support.goal_quests import play_unopposed, start


@pytest.mark.parametrize(
    ("quest", "side"),
    [
        ("buried-idol", "heroes"),
        ("buried-idol", "overlord"),
        ("harvest", "heroes"),
        ("harvest", "overlord"),
        ("high-ground", "heroes"),
        ("high-ground", "overlord"),
        ("jailers-key", "heroes"),
        ("last-ferry", "heroes"),
        ("last-ferry", "overlord"),
        ("locked-vault", "heroes"),
        ("lost-miller", "heroes"),
        ("lost-miller", "overlord"),
        ("three-chimes", "heroes"),
        ("warded-master", "heroes"),
    ],
)
def test_the_bot_wins_within_eight_rounds_if_nobody_stops_it(quest, side):
    assert play_unopposed(start(quest), side, rounds=8) == side


@pytest.mark.parametrize("moment", ["searched", "opens door"])
def test_the_bot_takes_an_ordinary_action_that_wins(moment):
    edits = [
        ('objective red "Low"', 'search H2\ndoor G3-H3\nobjective red "Low"'),
        ('{ do = "win" }', '{ do = "tell", text = "Nothing happens." }'),
        ("[[encounter.heroes.powers]]", _RULE.format(moment)),
    ]
    assert play_unopposed(start("three-chimes", *edits), "heroes", rounds=1) == "heroes"


_RULE = """[[encounter.heroes.powers]]
when = "{}"
effects = [{{ do = "win" }}]

[[encounter.heroes.powers]]"""
