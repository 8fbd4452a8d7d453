"""Rulings on charmed heroes, by their page in the Community Rules Reference Guide 1.15."""

import pytest

from rules.errors import Refusal
from rules.moves.campaign.equipment import Equip
from rules.moves.manual.damage import Damage
from rules.moves.play import use_power
from rules.state import Owned
from rules.state.decks import KeptCard
from tests.support.game import OLGA
from tests.support.rulings import (
    ABILITY,
    FAIL,
    FEAT,
    SURGE,
    charm,
    facing,
    finish,
    start_overlords_turn,
)
from tests.support.scene import Scene


def test_only_a_hero_on_the_map_can_be_charmed():
    """Page 67."""
    heroes = {"Tomble": "", "Avric": "", "Grisban": "", "Jain": ""}
    scene = Scene(heroes, Tomble="A1", Avric="A2", Grisban="A3", Jain="A4")
    scene.deal("Dark Charm")
    scene.play(Damage("Avric", 12))
    scene.use("Tomble", FEAT)
    start_overlords_turn(scene)
    scene.play_card("Dark Charm")
    assert [choice.label.split()[0] for choice in scene.asking.choices] == ["Grisban", "Jain"]


def test_a_charmed_heros_action_is_no_activation_and_stunned_does_not_stop_it():
    """Page 67."""
    scene = facing("Dark Charm")
    scene.start("Grisban")
    scene.give("Grisban", "poisoned", "stunned")
    charm(scene, "Grisban", "Attack")
    scene.resolve()
    assert (scene["Grisban"].damage, scene["Grisban"].conditions) == (4, ["poisoned", "stunned"])


def test_the_overlord_spends_a_charmed_heros_surges_on_runic_knowledge():
    """Page 67."""
    scene = facing("Dark Charm", hero="Dezra", build="Runemaster")
    scene.dice.load(SURGE)
    charm(scene, "Dezra", "Attack", "Dezra")
    scene.surge("Runic Knowledge")
    scene.resolve()
    assert (scene["Dezra"].damage, scene["Dezra"].fatigue) == (6, 1)


def test_the_overlord_cannot_exhaust_or_change_a_charmed_heros_cards():
    """Page 67."""
    scene = facing("Dark Charm", hero="Dezra", build="Runemaster: Rune Mastery")
    scene.game.campaign.items.append(Owned("Sunburst", scene["Dezra"].id))
    charm(scene, "Dezra", "Attack", "Dezra")
    for move in (use_power.UsePower("Dezra", "Rune Mastery"), Equip("Dezra", "Sunburst")):
        scene.refused(move, "hero", OLGA)


def test_a_charmed_hero_keeps_the_bonuses_that_need_no_choice():
    """Page 67."""
    scene = facing("Dark Charm", hero="Logan", build="Treasure Hunter: Sleight of Hand")
    scene.put("Extra One", "A3")
    start_overlords_turn(scene)
    scene.dice.load(*FAIL, "gray 2")
    scene.play_card("Dark Charm", "Logan", "Attack", "Extra One")
    scene.resolve()
    assert scene["Extra One"].damage == 4 + 1


@pytest.mark.parametrize("action", [("Attack",), ("Move", "A2")])
def test_a_bleeding_hero_suffers_a_fatigue_for_a_charmed_action(action):
    """Page 67."""
    scene = facing("Dark Charm")
    scene.give("Grisban", "bleeding")
    charm(scene, "Grisban", *action)
    finish(scene)
    assert scene["Grisban"].fatigue == 1


def test_a_charmed_hero_may_reroll_the_attack_on_herself():
    """Page 67."""
    scene = facing("Dark Charm", hero="Tarha", build="Runemaster")
    scene.dice.load("blue 3r2h", "blue X")
    charm(scene, "Widow Tarha", "Attack", "Widow Tarha")
    scene.use("Tarha", ABILITY, "blue")
    finish(scene)
    assert scene["Tarha"].damage == 0


def test_a_charmed_hero_may_raise_a_shield_against_his_own_attack():
    """Page 67."""
    scene = facing("Dark Charm")
    charm(scene, "Grisban", "Attack")
    scene.use("Grisban", "Wooden Shield")
    scene.resolve()
    assert scene["Grisban"].damage == 4 - 1


def test_a_charmed_hero_is_a_monster_to_leoric_and_no_hero_to_shadow():
    """Page 67."""
    heroes = {"Grisban": "Knight", "Leoric": ""}
    scene = Scene(heroes, monsters={"Shadow Dragon": "B1"}, Grisban="A1", Leoric="A2")
    scene.deal("Dark Charm")
    charm(scene, "Grisban", "Attack", "Leoric")
    scene.resolve()
    assert scene["Leoric"].damage == 4 - 1


def test_a_card_that_helps_a_hero_cannot_help_a_charmed_one():
    """Page 67."""
    scene = Scene({"Grisban": "Knight", "Avric": "Spiritspeaker"}, Grisban="A1", Avric="A3")
    scene.deal("Dark Charm")
    charm(scene, "Grisban", "Attack")
    assert (scene.game.quest.attack is not None, scene.can_use("Stoneskin")) == (True, False)


def test_a_charmed_hero_who_walks_up_to_a_knight_meets_guard():
    """Page 67."""
    scene = Scene({"Grisban": "Knight: Guard", "Avric": ""}, Grisban="A1", Avric="C1")
    scene.deal("Dark Charm")
    charm(scene, "Avric", "Move", "B1")
    scene.use("Grisban", "Guard")
    scene.resolve()
    assert scene["Avric"].damage == 4


@pytest.mark.parametrize("trap", ["Pit Trap", "Tripwire", "Grease Trap"])
def test_a_trap_for_heroes_does_not_catch_a_charmed_one(trap):
    """Page 67."""
    scene = facing("Dark Charm", trap, zombies="")
    scene.arm(trap)
    charm(scene, "Grisban", "Move", "A4")
    assert (scene.at("Grisban"), trap in scene.table.secrets.hand) == ("A4", True)


def test_frenzy_is_not_for_a_charmed_hero():
    """Page 67. The hero has no activation."""
    scene = facing("Dark Charm", "Frenzy", zombies="")
    charm(scene, "Grisban", "Attack")
    with pytest.raises(Refusal):
        scene.play_card("Frenzy")
    scene.resolve()
    with pytest.raises(Refusal):
        scene.play_card("Frenzy")


def test_a_charmed_hero_may_use_a_skill_against_her_own_attack():
    """Page 67."""
    scene = facing("Dark Charm", hero="Dezra", build="Runemaster: Ghost Armor")
    charm(scene, "Dezra", "Attack", "Dezra")
    scene.use("Dezra", "Ghost Armor")
    scene.resolve()
    assert scene["Dezra"].damage == 4 - 1


def test_a_charmed_hero_who_knocks_out_another_has_defeated_no_monster():
    """Page 67. Only the charmed hero counts as one, so the Reaper's Scythe gives nothing."""
    scene = facing("Dark Charm", hero="Dezra", build="Necromancer", zombies="")
    scene.put("Extra One", "A3")
    scene["Dezra"].damage, scene["Extra One"].damage = 2, 9
    charm(scene, "Dezra", "Attack", "Extra One")
    scene.resolve()
    assert (scene["Extra One"].defeated, scene["Dezra"].damage) == (True, 2)


def test_the_overlord_cannot_make_a_charmed_hero_use_a_search_card():
    """Page 67."""
    scene = facing("Dark Charm")
    scene.game.campaign.decks.found.append(KeptCard("search", "Power Potion", scene["Grisban"].id))
    charm(scene, "Grisban", "Attack")
    scene.refused(use_power.UsePower("Grisban", "Power Potion"), "hero", OLGA)
