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
