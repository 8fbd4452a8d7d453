"""Rulings on heroes, by their page in the Community Rules Reference Guide 1.15."""

import pytest

from rules.errors import Question
from rules.moves.manual.counters_and_tokens import TakeToken
from rules.moves.manual.damage import Damage
from rules.moves.play import actions, rounds
from rules.moves.play.walk import Walk
from rules.tokens import carrying
from tests.support.rulings import (
    ABILITY,
    FEAT,
    SURGE,
    charm,
    monster_damage,
    sturdy,
)
from tests.support.scene import HALL, Scene


def test_duriks_feat_strikes_one_monster_and_only_from_an_empty_space():
    """Page 48."""
    scene = sturdy({"Durik": "Knight"}, zombies="B1 C1", map=". " * 6, Durik="A1")
    scene.play(Walk("Durik", to="D1"))
    assert scene.at("Durik") == "D1"
    scene.use("Durik", FEAT, "Zo2")
    scene.resolve()
    assert monster_damage(scene) == [0, 4]


def test_leoric_takes_a_heart_from_the_roll_before_a_surge_adds_its_own():
    """Page 48. One heart is rolled, which he cannot lower, and the surge adds one."""
    scene = sturdy({"Leoric": ""}, zombies="B1", Leoric="A1")
    scene.dice.load("blue 5r1h", "yellow 1r1s")
    scene.attack("Zo1", "Leoric")
    scene.surge("+1 heart")
    scene.resolve()
    assert scene["Leoric"].damage == 2


def test_a_charmed_leoric_weakens_his_own_attack():
    """Pages 48 and 67."""
    scene = sturdy({"Leoric": "Runemaster"}, Leoric="A1")
    scene.deal("Dark Charm")
    charm(scene, "Leoric", "Attack", "Leoric")
    scene.resolve()
    assert scene["Leoric"].damage == 4 - 1


def test_syndrael_recovers_two_fatigue_in_the_turn_that_she_stands_up():
    """Page 49."""
    scene = sturdy({"Syndrael": ""}, Syndrael="A1")
    scene.play(Damage("Syndrael", 12))
    scene.play(rounds.StandUp("Syndrael"))
    assert (scene.game.turn, scene["Syndrael"].fatigue) == (None, 4 - 2)


def test_syndrael_has_moved_once_a_card_has_taken_her_out_of_her_space():
    """Page 49."""
    scene = sturdy({"Syndrael": "Knight"}, "Raythen", "E1", Syndrael="A1", Raythen="D2")
    scene.use("Syndrael", "Oath of Honor")
    scene.resolve()
    scene.play(rounds.EndTurn())
    assert scene["Syndrael"].fatigue == 1


def test_a_token_that_tomble_carries_vanishes_and_returns_with_him():
    """Page 49."""
    scene = sturdy({"Tomble": ""}, map=f"{HALL}\nobjective red A2", Tomble="A1", Extra="L8")
    scene.play(TakeToken())
    scene.use("Tomble", FEAT)
    assert len(carrying.held(scene.game, scene["Tomble"])) == 1
    scene.next_round()
    scene.start("Tomble", "E1")
    [token] = carrying.held(scene.game, scene["Tomble"])
    assert carrying.spaces(scene.game, token) == scene["Tomble"].spaces


def test_jain_gets_a_surges_condition_though_she_takes_all_the_damage_as_fatigue():
    """Page 47."""
    scene = Scene({"Jain": ""}, monsters={"Zombie": "B1"}, Jain="A1")
    scene.dice.load(SURGE)
    scene.attack("Zombie", "Jain")
    scene.surge("Disease")
    scene.resolve()
    scene.use("Jain", ABILITY, "4")
    jain = scene["Jain"]
    assert (jain.damage, jain.fatigue, jain.conditions) == (0, 4, ["diseased"])


def test_soothing_spirit_heals_no_familiar():
    """Page 49."""
    scene = Scene({"Dezra": "Necromancer"}, "Serena", Dezra="A1", Serena="B1")
    scene.use("Dezra", "Raise Dead", "A2")
    scene.next_round()
    scene["Dezra"].damage = scene["Reanimate"].damage = 2
    scene.play(actions.UseAbility("Serena", "Soothing Spirit"))
    assert (scene["Dezra"].damage, scene["Reanimate"].damage) == (1, 2)


def test_tarhas_feat_with_a_melee_weapon_reaches_no_distant_monster():
    """Page 49."""
    scene = sturdy({"Tarha": ""}, zombies="B1 A2 D1", Tarha="A1")
    scene.equip("Tarha", "Iron Battleaxe")
    with pytest.raises(Question) as asked:
        scene.use("Tarha", FEAT)
    assert [choice.label[:8] for choice in asked.value.choices] == ["Zombie 1", "Zombie 2"]
