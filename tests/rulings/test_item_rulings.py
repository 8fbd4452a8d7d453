"""Rulings on items and relics, by their page in the Community Rules Reference Guide 1.15."""

from rules.moves.campaign import relics
from tests.support.game import OLGA
from tests.support.rulings import SURGE, monster_damage, sturdy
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
    both = ["Grisban the Thirsty’s gray (3", "Grisban the Thirsty’s gray (blank"]
    scene.use("Grisban", "Shield of the Dark God", both)
    scene.resolve()
    assert scene["Grisban"].damage == 4 - 3


def test_the_shield_of_the_dark_god_can_reroll_only_some_of_the_dice():
    """Page 65."""
    scene = armed_with("Shield of the Dark God", "Chainmail", zombies="B1")
    scene.dice.load("gray 2", "gray 0", "gray 1")
    scene.attack("Zo1", "Grisban")
    scene.use("Grisban", "Shield of the Dark God", ["Grisban the Thirsty’s gray (blank"])
    scene.resolve()
    assert scene["Grisban"].damage == 4 - 3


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
