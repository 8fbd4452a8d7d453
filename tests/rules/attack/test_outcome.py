"""What a roll comes to, and the best way to spend its surges."""

import pytest

from rules.moves.table.homebrew import AddHomebrew
from tests.support.scene import Scene

CLUB = b"""
[item.Club]
slot = "weapon"
attack = { type = "melee", dice = "blue red", surges = [{ damage = 2 }] }
"""


@pytest.mark.parametrize(("hearts", "fatigue"), [(1, 1), (2, 0)])
def test_the_best_spend_recovers_fatigue_rather_than_add_damage_beyond_a_defeat(hearts, fatigue):
    scene = Scene({"Grisban": ""}, monsters={"Zombie": "B1"}, Grisban="A1")
    scene.do(AddHomebrew(CLUB))
    scene.equip("Grisban", "Club")
    scene["Grisban"].fatigue = 1
    scene["Zombie"].damage = scene.game.health_left(scene["Zombie"]) - 3
    scene.dice.load("blue 6r1h1s", f"red {hearts}h")
    scene.attack("Grisban", "Zombie")
    scene.best()
    assert (scene.game.monsters, scene["Grisban"].fatigue) == ([], fatigue)
