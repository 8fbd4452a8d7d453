"""A figure that is placed or swapped enters its space. One from off the map only appears."""

import pytest

from rules.cards.values import Condition
from rules.moves.play import actions, rounds
from rules.moves.play.walk import Walk
from tests.support.rulings import FAIL, FEAT, PASS, SURGE, monster_damage, sturdy
from tests.support.scene import Scene

HARM = [("L", 1), ("P", 2), ("W", 0)]


def about_to_leap(terrain="."):
    """Oath of Honor takes Grisban from A1 to C1."""
    heroes = {"Grisban": "Knight", "Avric": ""}
    hall = f". . {terrain} .\n. . # ."
    return sturdy(heroes, zombies="D1", map=hall, Grisban="A1", Avric="D2")


@pytest.mark.parametrize(("terrain", "damage"), HARM)
def test_oath_of_honor_enters_the_space_where_it_lands(terrain, damage):
    """Pages 10, 11 and 38."""
    scene = about_to_leap(terrain)
    scene.use("Grisban", "Oath of Honor")
    assert (scene.at("Grisban"), scene["Grisban"].damage) == ("C1", damage)


def test_a_knight_who_is_already_in_place_enters_nothing():
    """Page 10."""
    scene = about_to_leap("L")
    scene.put("Grisban", "C1")
    scene.use("Grisban", "Oath of Honor")
    assert scene["Grisban"].damage == 0


def test_a_knight_who_is_defeated_by_landing_does_not_attack():
    """Page 9."""
    scene = about_to_leap("L")
    scene["Grisban"].damage = scene.health("Grisban") - 1
    scene.use("Grisban", "Oath of Honor", "B1")
    assert (scene["Grisban"].defeated, scene.game.quest.attack) == (True, None)


def test_pit_trap_stuns_a_leaping_knight_whose_attack_goes_on():
    """Pages 10, 11 and 45."""
    scene = about_to_leap()
    scene.deal("Pit Trap")
    scene.arm("Pit Trap")
    scene.dice.load(*FAIL)
    scene.use("Grisban", "Oath of Honor")
    scene.resolve()
    assert (scene["Grisban"].damage, scene["Grisban"].conditions) == (1, [Condition.STUNNED])
    assert monster_damage(scene) == [4]


@pytest.mark.parametrize("card", ["Tripwire", "Grease Trap"])
def test_a_trap_for_moving_does_not_catch_a_placed_hero(card):
    """Page 10."""
    scene = about_to_leap()
    scene.deal(card)
    scene.arm(card)
    scene.use("Grisban", "Oath of Honor")
    assert (scene.at("Grisban"), scene.table.secrets.hand) == ("C1", [card])


def test_a_placed_hero_does_not_move_out_of_a_web():
    """Page 11."""
    scene = about_to_leap()
    scene.add("Cave Spider master", "A2")
    scene.use("Grisban", "Oath of Honor")
    assert (scene.at("Grisban"), scene["Grisban"].fatigue) == ("C1", 1)


def test_a_hero_can_be_placed_while_immobilized_and_out_of_a_pit():
    """Pages 38 and 45."""
    heroes = {"Grisban": "Knight", "Avric": ""}
    scene = sturdy(heroes, zombies="D1", map="P . . .\n. . # .", Grisban="A1", Avric="D2")
    scene.give("Grisban", "immobilized")
    scene.use("Grisban", "Oath of Honor")
    assert scene.at("Grisban") == "C1"


@pytest.mark.parametrize(("terrain", "damage"), HARM)
def test_the_teleportation_rune_enters_its_space(terrain, damage):
    """Page 11."""
    scene = sturdy({"Tarha": ""}, zombies="A1", map=f". . L {terrain}", Tarha="B1")
    scene.equip("Tarha", "Teleportation Rune")
    scene.dice.load(SURGE)
    scene.attack("Tarha", "Zo1")
    scene.surge("Teleport")
    scene.resolve("D1")
    assert (scene.at("Tarha"), scene["Tarha"].damage) == ("D1", damage)


@pytest.mark.parametrize("victim", ["Grisban", "Serena", "Raythen"])
@pytest.mark.parametrize(("terrain", "damage"), HARM)
def test_overpower_swaps_a_hero_or_ally_into_terrain(victim, terrain, damage):
    """Page 78. Overpower's fatigue is damage to an ally."""
    ally = "" if victim == "Grisban" else victim
    monsters, hall = {"Sir Alric Farrow": "A1"}, f". {terrain} . . ."
    at = {victim: "C1", "Extra": "D1"} | ({"Grisban": "E1"} if ally else {})
    scene = Scene({"Grisban": ""}, ally, monsters=monsters, map=hall, **at)
    scene.start("Alric")
    scene.use("Alric", "Overpower", "B1")
    scene.dice.load(*PASS)
    scene.use("Alric", "Overpower")
    assert (scene.at(victim), scene[victim].damage) == ("B1", damage + bool(ally))
    assert not scene.game.quest.steps, "He was placed, and did not move into that space"


def test_alric_enters_the_space_that_he_swaps_into():
    """Page 78."""
    monsters = {"Sir Alric Farrow": "A1"}
    scene = Scene({"Grisban": ""}, monsters=monsters, map=". . L .", Extra="D1")
    scene.start("Alric")
    scene.put("Grisban", "C1")
    scene.use("Alric", "Overpower", "B1")
    scene.dice.load(*PASS)
    scene.use("Alric", "Overpower")
    assert (scene.at("Alric"), scene["Alric"].damage) == ("C1", 1)


@pytest.mark.parametrize("terrain", ["L", "P"])
def test_a_summoned_familiar_enters_nothing(terrain):
    """Page 10."""
    scene = Scene({"Grisban": "Beastmaster"}, map=f". {terrain}", Grisban="A1")
    scene.deal("Pit Trap")
    scene.arm("Pit Trap")
    scene.use("Grisban", "Bound by the Hunt")
    assert (scene.at("Wolf"), scene["Wolf"].damage) == ("B1", 0)
    assert scene.table.secrets.hand == ["Pit Trap"]


def test_tomble_enters_nothing_when_he_returns_to_the_map():
    """Page 10."""
    scene = Scene({"Tomble": ""}, map=". L . .", Tomble="A1")
    scene.use("Tomble", FEAT)
    scene.next_round()
    scene.start("Tomble", "B1")
    assert (scene.at("Tomble"), scene["Tomble"].damage) == ("B1", 0)


def test_a_revived_hero_enters_nothing():
    """Page 10."""
    scene = Scene({"Grisban": "", "Avric": ""}, map=". P", Grisban="A1", Avric="B1")
    scene["Avric"].damage, scene["Avric"].defeated = 12, True
    scene.play(actions.Revive("Grisban", "Avric"))
    assert scene.health("Avric") == 4


def test_a_large_monster_does_not_enter_the_spaces_that_it_expands_into():
    """Pages 10 and 20."""
    scene = Scene({"Grisban": ""}, monsters={"Ettin": "A1"}, map=". . . L\n. . . P")
    scene.start("Ettin")
    scene.play(Walk("Ettin", to="C1-D2"))
    scene.play(rounds.EndTurn())
    assert (scene.at("Ettin"), scene["Ettin"].damage) == ("C1–D2", 0)
