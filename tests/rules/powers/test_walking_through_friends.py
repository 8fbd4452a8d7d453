"""What a walk sets off while the walker passes through a friend's space."""

import pytest

from rules.moves.play.walk import Walk
from tests.support.scene import Scene


@pytest.mark.parametrize(("spider", "fatigue"), [("A1", 1), ("B2", 2)])
def test_web_counts_a_friends_space_only_if_that_space_is_adjacent(spider, fatigue):
    scene = Scene(
        {"Grisban": "Berserker", "Syndrael": "Knight"},
        monsters={"Cave Spider master": spider},
        map=". . . . .\n# . # # #",
        Syndrael="B1",
        Grisban="C1",
    )
    scene.play(Walk("Syndrael", to="D1"))
    assert scene["Syndrael"].fatigue == fatigue
