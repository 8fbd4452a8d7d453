"""The guide's general rulings on walking, terrain and large figures."""

import pytest

from rules.board.model import BarrierKind
from rules.cards.values import Condition
from rules.legal import strict, walks
from rules.moves.play import actions, rounds
from rules.moves.play.walk import Walk
from tests.support.rulings import FAIL, FEAT
from tests.support.scene import Scene


def reachable(scene, name):
    return {str(way.route.end) for way in walks.walks(scene.table, scene[name])}


def with_wolf(hall, at):
    scene = Scene({"Grisban": "Beastmaster"}, map=hall, Grisban="A1")
    scene.use("Grisban", "Bound by the Hunt", *(["B1"] if "\n" in hall else []))
    scene.next_round()
    scene.put("Wolf", at)
    return scene


def test_points_that_are_left_over_do_not_last_until_the_next_turn():
    """Page 11."""
    scene = Scene({"Avric": ""}, Avric="A1")
    scene.play(Walk("Avric", to="B1"))
    scene.next_round()
    scene.start("Avric")
    assert scene.game.turn.movement == 0


def test_fatigue_buys_no_points_outside_the_heros_own_turn():
    """Pages 11 and 15."""
    scene = Scene({"Avric": "", "Jain": ""}, Avric="A1", Jain="A3")
    scene.play(actions.Special("Jain"))
    assert reachable(scene, "Avric") == set()


def test_fatigue_buys_points_after_both_actions_up_to_stamina():
    """Page 11."""
    scene = Scene({"Avric": ""}, map=". " * 8, Avric="A1")
    scene.play(actions.Special("Avric"))
    scene.play(actions.Special("Avric"))
    assert reachable(scene, "Avric") == {"B1", "C1", "D1", "E1"}


def test_a_large_monster_can_turn_where_it_stands_in_a_move_action():
    """Page 20."""
    scene = Scene({"Grisban": ""}, monsters={"Ettin": "A1"}, Grisban="H8")
    scene.start("Ettin")
    costs = {way.move.to: way.route.cost for way in walks.walks(scene.table, scene["Ettin"])}
    assert costs["B2–C3"] == 0
    scene.play(Walk("Ettin", to="B2-C3"))
    turn = scene.game.turn
    assert (scene.at("Ettin"), turn.actions, turn.movement) == ("B2–C3", 1, 3)
    scene.play(Walk("Ettin", to="C3-D4"))
    assert scene.game.turn.movement == 2, "It goes on from B2, and cannot creep for free"


def test_a_large_monster_suffers_the_terrain_of_the_spaces_that_it_counts():
    """Page 20. A pit needs the whole base."""
    hall = ". . # # . .\n. . L P . ."
    scene = Scene({"Grisban": ""}, monsters={"Ettin": "A1"}, map=hall)
    scene.start("Ettin")
    scene.play(Walk("Ettin", to="E2"), "Go there")
    assert (scene.at("Ettin"), scene["Ettin"].damage) == ("E1–F2", 1)


@pytest.mark.parametrize(("hall", "damage"), [(". . P P\n. . P P", 2), (". . P P\n. . P .", 0)])
def test_a_large_monster_falls_only_if_all_of_it_ends_in_a_pit(hall, damage):
    """Page 20."""
    scene = Scene({"Grisban": ""}, monsters={"Ettin": "A1"}, map=hall)
    scene.start("Ettin")
    scene.play(Walk("Ettin", to="C1-D2"))
    assert scene["Ettin"].damage == damage


@pytest.mark.parametrize(("hall", "falls"), [("L L\nL L", True), ("L L\nL .", False)])
def test_lava_defeats_a_large_monster_only_if_all_of_it_stays_there(hall, falls):
    """Page 38."""
    scene = Scene({"Grisban": ""}, monsters={"Ettin": "A1"}, map=hall)
    scene.start("Ettin")
    scene.play(rounds.EndTurn())
    assert (not scene.game.monsters or scene["Ettin"].defeated) == falls


def test_nobody_climbs_out_of_a_pit_across_an_elevation_line():
    """Page 38."""
    scene = Scene({"Avric": ""}, map=". P .\nelevation B1-C1", Avric="B1")
    assert reachable(scene, "Avric") == {"A1"}


def test_a_figure_with_no_empty_neighbour_stays_in_its_pit():
    """Page 38."""
    scene = Scene({"Avric": "", "Jain": ""}, map="P . .", Avric="A1", Jain="B1")
    assert reachable(scene, "Avric") == set()


def test_points_cannot_be_spent_in_a_pit():
    """Page 38."""
    scene = Scene({"Avric": "Disciple: Time of Need"}, map="P . .", Avric="A1")
    scene.use("Avric", "Time of Need")
    scene.play(Walk("Avric", to="B1"))
    assert scene.game.turn.actions == 2


def test_a_familiar_climbs_out_with_one_action_and_moves_with_the_other():
    """Pages 38 and 42."""
    scene = with_wolf(". . P . . .", "C1")
    scene.play(Walk("Wolf", to="D1"))
    scene.play(Walk("Wolf", to="F1"))
    assert scene.at("Wolf") == "F1"


def test_a_familiar_spends_either_action_on_a_condition():
    """Page 42."""
    scene = with_wolf(". . . . . .", "C1")
    scene.give("Wolf", "bleeding")
    scene.play(actions.ShakeOff("Wolf", Condition.BLEEDING))
    scene.play(Walk("Wolf", to="F1"))
    assert (scene.at("Wolf"), scene["Wolf"].damage) == ("F1", 0)


def test_sludge_costs_two_points_to_enter():
    """Page 38."""
    scene = Scene({"Avric": ""}, map=". S .", Avric="A1")
    scene.play(Walk("Avric", to="C1"))
    assert scene.game.turn.movement == 4 - 3


def test_a_large_monster_that_is_partly_in_sludge_keeps_its_speed():
    """Page 38."""
    scene = Scene({"Grisban": ""}, monsters={"Ettin": "A1"}, map="S S . . .\nS . . . .")
    scene.start("Ettin")
    assert not scene.game.turn.slowed


def test_a_flyer_crosses_an_elevation_line():
    """Page 38."""
    hall = ". . . .\nelevation B1-C1"
    scene = Scene({"Grisban": ""}, monsters={"Belthir": "A1"}, map=hall)
    scene.start("Belthir")
    assert "D1" in reachable(scene, "Belthir")


@pytest.mark.parametrize(("line", "fits"), [("elevation", True), ("overgrowth", False)])
def test_a_large_monster_stands_astride_elevation_but_not_overgrowth(line, fits):
    """Pages 38 and 40."""
    hall = f". . . . .\n. . . . .\n{line} C1-D1 C2-D2"
    scene = Scene({"Grisban": ""}, monsters={"Ettin": "A1"}, map=hall)
    scene.start("Ettin")
    endings = {tuple(map(str, way.spaces)) for way in walks.walks(scene.table, scene["Ettin"])}
    assert any({"C1", "D1"} <= set(spaces) for spaces in endings) == fits


def test_a_knocked_out_heros_space_is_empty():
    """Page 26."""
    scene = Scene({"Avric": "", "Jain": ""}, map=". . .", Avric="A1", Jain="B1")
    scene["Jain"].damage, scene["Jain"].defeated = 8, True
    scene.deal("Pit Trap")
    scene.arm("Pit Trap")
    scene.dice.load(*FAIL)
    scene.play(Walk("Avric", to="B1"))
    assert (scene.at("Avric"), scene["Avric"].damage) == ("B1", 1)


def test_a_hero_who_is_stunned_in_a_move_action_finishes_it():
    """Page 45."""
    scene = Scene({"Avric": ""}, Avric="A1")
    scene.play(Walk("Avric", to="B1"))
    scene.give("Avric", "stunned")
    assert "E1" in reachable(scene, "Avric")
    scene.play(Walk("Avric", to="E1"))
    assert (scene.game.turn.actions, scene["Avric"].conditions) == (1, ["stunned"])


def test_a_hero_who_is_lost_in_lava_chooses_where_the_token_lies():
    """Page 38."""
    scene = Scene({"Avric": ""}, map=". . L . .", Avric="C1")
    scene.start("Avric")
    scene.play(rounds.EndTurn(), "D1")
    assert (scene.at("Avric"), scene["Avric"].defeated) == ("D1", True)


def test_each_lava_space_hurts_and_passing_through_is_no_defeat():
    """Page 38."""
    scene = Scene({"Avric": ""}, map=". L L .", Avric="A1")
    scene.play(Walk("Avric", to="D1"), "Go there")
    scene.play(rounds.EndTurn())
    assert scene["Avric"].damage == 2


def test_fatigue_does_not_take_a_hero_out_of_a_pit():
    """Page 38."""
    scene = Scene({"Avric": ""}, map="P . .", Avric="A1")
    scene.play(actions.Special("Avric"))
    scene.play(actions.Special("Avric"))
    assert reachable(scene, "Avric") == set()


def test_an_immobilized_hero_climbs_out_of_a_pit():
    """Pages 38 and 45."""
    scene = Scene({"Avric": ""}, map="P W .", Avric="A1")
    scene.give("Avric", "immobilized")
    assert reachable(scene, "Avric") == {"B1"}


def test_a_move_by_spaces_leaves_a_pit():
    """Page 38."""
    scene = Scene({"Jain": "Thief"}, map="P . . .", Jain="A1")
    scene.use("Jain", FEAT, "D1", "No attack", "Stay")
    assert (scene.at("Jain"), scene["Jain"].damage) == ("D1", 0)


def test_leaving_sludge_does_not_restore_speed_that_turn():
    """Page 38."""
    scene = Scene({"Avric": ""}, map="S . . . .", Avric="A1")
    scene["Avric"].fatigue = 4
    scene.play(Walk("Avric", to="B1"))
    assert reachable(scene, "Avric") == {"C1"}


def test_one_point_is_not_enough_to_enter_water():
    """Page 38."""
    scene = Scene({"Avric": ""}, map=". W .", Avric="A1")
    scene["Avric"].fatigue = 3
    scene.play(actions.Special("Avric"))
    scene.play(actions.Special("Avric"))
    assert reachable(scene, "Avric") == set()


def test_nobody_slips_round_the_corner_where_elevation_meets_a_wall():
    """Page 38."""
    scene = Scene({"Avric": ""}, map=". .\n# .\nelevation A1-B1", Avric="A1")
    assert reachable(scene, "Avric") == set()


@pytest.mark.parametrize(("monster", "crosses"), [("Belthir", True), ("Zombie", False)])
def test_only_a_flyer_crosses_an_obstacle(monster, crosses):
    """Page 38."""
    scene = Scene({"Grisban": ""}, monsters={monster: "A1"}, map=". X .")
    scene.start(monster)
    assert reachable(scene, monster) == ({"C1"} if crosses else set())


def test_a_large_monster_shrinks_to_any_of_its_spaces_after_another_action():
    """Page 41."""
    scene = Scene({"Grisban": ""}, monsters={"Ettin": "A1"}, Grisban="H8")
    scene.start("Ettin")
    scene.play(Walk("Ettin", to="C1-D2"))
    scene.play(actions.Special("Ettin"))
    assert "F1" in reachable(scene, "Ettin")


@pytest.mark.parametrize(("to", "left"), [("C1-D2", 0), ("D1", 1)])
def test_a_large_monster_pauses_only_for_a_door_that_it_reaches_while_shrunk(to, left):
    """Page 20. It first steps to C1 or to D1, and fills the same spaces either way."""
    hall = ". . . . . .\n. . . . . .\ndoor D1-E1 D2-E2"
    scene = Scene({"Grisban": ""}, monsters={"Ettin": "A1"}, map=hall)
    scene.start("Ettin")
    scene.play(Walk("Ettin", to=to))
    scene.play(actions.UseDoor("Ettin"))
    assert scene.game.turn.movement == left


def test_a_move_action_goes_on_after_a_door_is_opened():
    """Pages 11 and 40."""
    scene = Scene({"Avric": ""}, map=". . . . .\ndoor B1-C1", Avric="A1")
    assert reachable(scene, "Avric") == {"B1"}
    scene.play(Walk("Avric", to="B1"))
    scene.play(actions.UseDoor("Avric"))
    scene.play(Walk("Avric", to="E1"))
    assert (scene.at("Avric"), scene.game.turn.actions) == ("E1", 2)


def test_a_monster_opens_a_door_and_closes_it_again():
    """Pages 3 and 40."""
    scene = Scene({"Grisban": ""}, monsters={"Zombie": "A1"}, map=". . .\ndoor A1-B1")
    scene.start("Zombie")
    scene.play(actions.UseDoor("Zombie"))
    assert "B1" in reachable(scene, "Zombie")
    scene.play(actions.UseDoor("Zombie"))
    assert [door.kind for door in scene.game.board.barriers] == [BarrierKind.DOOR]


@pytest.mark.parametrize(("line", "adjacent"), [("door", 0), ("overgrowth", 1), ("elevation", 1)])
def test_a_hero_revives_across_overgrowth_and_elevation_but_not_a_door(line, adjacent):
    """Pages 9 and 40."""
    scene = Scene({"Avric": "", "Jain": ""}, map=f". .\n{line} A1-B1", Avric="A1", Jain="B1")
    scene["Jain"].damage, scene["Jain"].defeated = 8, True
    scene.start("Avric")
    assert strict.is_legal(scene.table, None, actions.Revive("Avric", "Jain")) == adjacent


def test_a_hero_stands_up_on_the_far_side_of_an_elevation_line():
    """Page 8."""
    hall = ". . .\nelevation B1-C1"
    scene = Scene({"Avric": ""}, monsters={"Zombie": "B1"}, map=hall, Avric="B1")
    scene["Avric"].damage, scene["Avric"].defeated = 12, True
    scene.play(rounds.StandUp("Avric"), "C1")
    assert scene.at("Avric") == "C1"


def test_a_familiar_with_no_room_beside_its_hero_comes_to_the_nearest_empty_space():
    """Page 42."""
    scene = Scene({"Grisban": "Beastmaster", "Avric": ""}, map=". . . .", Grisban="A1", Avric="B1")
    scene.use("Grisban", "Bound by the Hunt")
    assert scene.at("Wolf") == "C1"
