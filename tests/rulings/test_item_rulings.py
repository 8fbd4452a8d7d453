"""Rulings on items and relics, by their page in the Community Rules Reference Guide 1.15."""

import contextlib

import pytest

from rules.errors import Refusal
from rules.moves.campaign import relics, travel
from rules.board.model import parse_spaces, rectangle
from rules.moves.play import attack_roll
from tests.support.game import OLGA
from tests.support.rulings import SURGE, finish, monster_damage, sturdy
from tests.support.scene import Scene


def armed_with(*items, **more):
    scene = sturdy({"Grisban": ""}, **{"Grisban": "A1"} | more)
    scene.equip("Grisban", *items)
    return scene


def test_the_crossbows_surge_still_adds_its_heart_if_the_target_has_nowhere_to_go():
    """Page 63."""
    scene = armed_with("Crossbow", zombies="B1", map=". .")
    scene.dice.load(SURGE)
    scene.attack("Grisban", "Zo1")
    scene.surge("Push")
    scene.resolve()
    assert (monster_damage(scene), scene.at("Zo1"), scene.asking) == ([5], "B1", None)


def test_the_crossbows_surge_still_adds_its_heart_against_the_unmovable():
    """Page 63."""
    scene = armed_with("Crossbow")
    scene.add("Sir Alric Farrow", "C1")
    scene.dice.load(SURGE)
    scene.attack("Grisban", "Alric")
    scene.surge("Push")
    scene.resolve()
    assert (monster_damage(scene), scene.at("Alric"), scene.asking) == ([5], "C1", None)


def test_the_shadow_rune_recovers_a_fatigue_for_each_monster_slain():
    """Page 63."""
    scene = Scene({"Tarha": ""}, monsters={"Zombie": "C1 A3"}, Tarha="A1")
    scene.equip("Tarha", "The Shadow Rune")
    scene["Tarha"].fatigue = 3
    scene.use("Tarha", "Heroic feat", ["Zo1", "Zo2"])
    scene.resolve()
    assert scene["Tarha"].fatigue == 1


def test_the_shield_of_the_dark_god_keeps_the_better_total_and_not_each_better_die():
    """Page 65. The first roll is 3 and 0, and the second 0 and 2."""
    scene = armed_with("Shield of the Dark God", "Chainmail", zombies="B1")
    scene.dice.load("gray 3", "gray 0", "gray 0", "gray 2")
    scene.attack("Zo1", "Grisban")
    scene.use("Grisban", "Shield of the Dark God")
    scene.resolve()
    assert scene["Grisban"].damage == 4 - 3


def test_the_magic_staff_hurts_nobody_if_the_attack_falls_short():
    """Page 65."""
    scene = armed_with("Magic Staff", zombies="G1 G3")
    scene.dice.load(SURGE)
    scene.attack("Grisban", "Zo1")
    with contextlib.suppress(Refusal):
        scene.surge("1 damage to another")
    finish(scene)
    assert monster_damage(scene) == [0, 0]


def test_the_magic_staffs_surge_does_not_make_the_other_monster_attacked():
    """Page 65. Merick's Aftershock answers an adjacent hero's attack on him."""
    scene = armed_with("Magic Staff", zombies="C1")
    scene.add("Lord Merick Farrow", "A2")
    scene.dice.load(SURGE)
    scene.attack("Grisban", "Zo1")
    scene.surge("1 damage to another")
    told = scene.resolve()
    assert (monster_damage(scene), "Aftershock" in told) == ([4, 1], False)


def test_only_zachareth_wields_the_shadow_rune():
    """Page 63."""
    scene = Scene({}, monsters={"Splig": "A1", "Baron Zachareth": "C1"})
    scene.do(relics.RewardRelic("The Shadow Rune"))
    scene.refused(relics.WieldRelic("The Shadow Rune", "Splig"), "Only Baron Zachareth", OLGA)
    scene.play(relics.WieldRelic("The Shadow Rune", "Zachareth"))
    assert scene["Zachareth"].relics == ["The Shadow Rune"]


def test_a_lieutenant_wields_suns_fury_beside_one_other_relic():
    """Page 65."""
    scene = Scene({}, monsters={"Splig": "A1"})
    for relic in ("Duskblade", "Sun's Fury", "Bones of Woe"):
        scene.do(relics.RewardRelic(relic))
    scene.play(relics.WieldRelic("Duskblade", "Splig"))
    scene.play(relics.WieldRelic("Sun's Fury", "Splig"))
    scene.refused(relics.WieldRelic("Bones of Woe", "Splig"), "already wields Duskblade", OLGA)


def test_a_crossbow_pushes_a_large_monster_from_the_space_that_was_attacked():
    """Page 63. Only the dragon's near end is in sight, so it cannot come out past D."""
    scene = armed_with("Crossbow", map=". . . . . . . .\n# # . . . . . .")
    scene.add("Shadow Dragon").spaces = rectangle(*parse_spaces("C1 E2"))
    scene.dice.load(SURGE)
    scene.attack("Grisban", "Shadow Dragon")
    scene.surge("Push")
    where = scene.asked(attack_roll.Resolve())
    assert max(choice.label[0] for choice in where.choices) == "D"
