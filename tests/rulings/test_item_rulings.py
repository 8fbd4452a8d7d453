"""Rulings on items and relics, by their page in the Community Rules Reference Guide 1.15."""

import pytest

from rules.errors import Question
from rules.moves.campaign import relics, travel
from tests.support.game import OLGA
from tests.support.rulings import (
    FAIL,
    SURGE,
    monster_damage,
    sturdy,
)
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


def with_crossbow(*dice):
    scene = sturdy({"Jain": ""}, zombies="C1", Jain="A1")
    scene["Zo1"].changes = type(scene["Zo1"].changes)(health=30, defense="black")
    scene.equip("Jain", "Crossbow")
    scene.dice.load(*dice)
    scene.attack("Jain", "Zo1")
    return scene


def test_the_crossbows_surge_must_move_a_target_that_can_be_moved():
    """Page 63."""
    scene = with_crossbow(SURGE)
    scene.surge("Push")
    with pytest.raises(Question) as asked:
        scene.resolve()
    offered = sorted(choice.label[:2] for choice in asked.value.choices)
    assert offered == ["B1", "B2", "C2", "D1", "D2"]


def test_the_crossbow_moves_a_target_that_it_does_not_hurt():
    """Page 63."""
    scene = with_crossbow("blue 6r1h1s", "yellow 1r1h", "black 4")
    scene.surge("Push")
    scene.resolve("D1")
    assert (scene.at("Zo1"), monster_damage(scene)) == ("D1", [0])


def test_jinns_lamp_draws_an_act_one_item_in_act_two():
    """Page 64."""
    scene = Scene({"Jain": ""}, act=2, Jain="A1")
    scene.equip("Jain", "Jinn's Lamp")
    scene.deal(act_1_shop=["Sling"])
    scene.use("Jain", "Jinn's Lamp", "Equip")
    assert [item.name for item in scene.game.campaign.items] == ["Sling"]


def test_a_lucky_charm_used_on_the_way_is_exhausted_until_the_heros_first_turn():
    """Page 64."""
    scene = Scene({"Ashrian": "", "Grisban": ""}, Ashrian="A1", Grisban="A2")
    scene.deal(travel=["Travel 9"])
    scene.equip("Ashrian", "Lucky Charm")
    scene.dice.load(*FAIL)
    scene.play(travel.Travel("mountain"))
    scene.use("Ashrian", "Lucky Charm")
    assert scene["Ashrian"].exhausted == ["Lucky Charm"]
    scene.start("Ashrian")
    assert scene["Ashrian"].exhausted == []


def test_the_shadow_rune_recovers_nothing_for_a_hero_whom_it_knocks_out():
    """Page 63. Only monsters count."""
    scene = sturdy(
        {"Tarha": "Runemaster: Exploding Rune"}, "Raythen", "C1", Tarha="A1", Raythen="D1"
    )
    scene.equip("Tarha", "The Shadow Rune")
    scene["Raythen"].damage = 11
    scene.use("Tarha", "Exploding Rune")
    paid = scene["Tarha"].fatigue
    scene.resolve()
    assert (scene["Raythen"].defeated, paid, scene["Tarha"].fatigue) == (True, 1, 1)
