"""Rulings on heroes, by their page in the Community Rules Reference Guide 1.15."""

from rules.moves.manual.counters_and_tokens import TakeToken
from rules.moves.manual.damage import Damage
from rules.moves.play import rounds
from rules.moves.play.walk import Walk
from rules.tokens import carrying
from tests.support.rulings import FEAT, charm, monster_damage, sturdy
from tests.support.scene import HALL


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
