"""One card answering another's roll."""

import pytest

from rules.moves.table.homebrew import AddHomebrew
from tests.support.scene import Scene

CARDS = b"""
[item.Salve]
slot = "other"
[[item.Salve.powers]]
when = "action"
effects = [{ do = "roll", dice = "red yellow" }, { do = "recover", damage = "hearts" }]

[item.Clover]
slot = "other"
powers = [{ when = "rolls", exhaust = true, effects = [{ do = "redo" }] }]
"""


def salved(charm="Clover"):
    scene = Scene({"Grisban": ""}, map=None)
    scene.do(AddHomebrew(CARDS))
    scene.equip("Grisban", "Salve", charm)
    scene["Grisban"].damage = 9
    scene.dice.load("red 1h", "red 3h")
    scene.use("Grisban", "Salve")
    return scene


def test_a_die_that_is_redone_counts_with_the_others_as_they_lay():
    scene = salved()
    scene.use("Grisban", "Clover", "red")
    assert scene["Grisban"].damage == 9 - (3 + 2)


@pytest.mark.card("Fortuna's Dice")
def test_fortunas_dice_redo_a_die_that_a_card_has_its_holder_roll():
    scene = salved("Fortuna's Dice")
    scene.use("Grisban", "Fortuna's Dice", "red")
    assert (scene["Grisban"].damage, scene["Grisban"].fatigue) == (9 - (3 + 2), 1)


def test_a_roll_that_is_let_stand_is_applied():
    scene = salved()
    scene.go_on()
    assert scene["Grisban"].damage == 9 - (1 + 2)
