"""The two-hero party's free attack or recovery (ROUND-10)."""

import pytest

from rules.moves.play import rounds
from tests.support.scene import Scene


def pair(**more):
    heroes = {"Grisban": "Knight", **more}
    return Scene(heroes, "Serena", monsters={"Zombie": "B1"}, Grisban="A1", Serena="A2")


@pytest.mark.card("Two Heroes")
def test_each_of_two_heroes_attacks_once_a_turn_for_no_action():
    scene = pair()
    scene.start("Grisban")
    scene.use("Grisban", "Two Heroes", "Free attack")
    scene.resolve()
    assert scene["Zombie"].damage
    assert scene.game.turn.actions == 0
    assert not scene.can_use("Two Heroes")


@pytest.mark.card("Two Heroes")
def test_the_recovery_comes_as_the_turn_ends():
    scene = pair()
    scene["Grisban"].damage = 5
    scene.use("Grisban", "Two Heroes", "Recover")
    assert scene["Grisban"].damage == 5
    scene.play(rounds.EndTurn())
    assert scene["Grisban"].damage == 3


@pytest.mark.card("Two Heroes", ally=True)
def test_neither_the_ally_nor_a_party_of_three_has_it():
    for scene, who in ((pair(), "Serena"), (pair(Jain="", Tarha=""), "Grisban")):
        scene.start(who)
        assert not scene.can_use("Two Heroes")
