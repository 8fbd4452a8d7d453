"""Walks that lead to an action, head for a far place, or pass a danger."""

import pytest

from cogs.panel.panel import offers
from rules.board import pathfinding
from rules.board.grid import grid_of
from rules.board.model import TokenKind, parse_spaces, rectangle
from rules.moves.manual.maps import SetToken
from rules.moves.play.move_and_act import Approach
from rules.moves.play.walk import Walk
from tests.support.game import draw
from tests.support.movers import power, scene_with
from tests.support.scene import Scene

FAIL = ("black 4", "gray 3")


def on_offer(scene, start):
    return [o for group in offers(scene.table) for o in group.offers if o.label.startswith(start)]


@pytest.mark.parametrize(("trap_at", "actions"), [("B1", 1), ("D1", 2)])
def test_an_objective_is_used_only_if_a_tripped_walk_ends_next_to_it(trap_at, actions):
    scene = Scene({"Syndrael": ""}, Syndrael="A1")
    scene.do(SetToken("E1", TokenKind.OBJECTIVE))
    scene.deal("Tripwire")
    scene.arm("Tripwire", space=trap_at)
    scene.dice.load(*FAIL)
    told = scene.play(Approach(scene["Syndrael"].id, "objective", "D1", about="E1"))
    assert (scene.at("Syndrael"), scene.game.turn.actions) == (trap_at, actions)
    assert ("too far from the objective at E1" in told) == (actions == 1)


def test_a_card_is_not_used_short_of_the_place_that_it_was_meant_for():
    scene = scene_with(power('{ do = "token", name = "mark" }', "action"), Grisban="A1")
    scene.deal("Tripwire")
    scene.arm("Tripwire", space="B1")
    scene.dice.load(*FAIL)
    told = scene.play(Approach(scene["Grisban"].id, "power", "D1", using="Trick"))
    assert "did not reach D1" in told
    assert (scene["Grisban"].tokens, scene.game.turn.actions) == ({}, 1)


def test_toward_takes_the_stairs_and_not_the_dead_end_below_an_elevation_line():
    hall = "\n".join([". " * 12] * 2 + ["." + " #" * 10 + " ."] * 7 + [". " * 12])
    scene = Scene(
        {"Syndrael": "Knight"},
        map=f"{hall}\nelevation A2-A3",
        monsters={"Zombie": "A1"},
        Syndrael="A10",
    )
    scene.start("Syndrael")
    assert [offer.move.to for offer in on_offer(scene, "Toward")] == ["E10"]


@pytest.mark.parametrize(
    ("middle", "flies", "cost"),
    [(". .", False, 3), ("~ ~", False, 5), ("~ ~", True, 3), ("X X", True, 3)]
    + [(blocked, False, 7) for blocked in ("X X", "L .", "P .")],
)
def test_the_way_to_a_place_counts_what_the_mover_must_pay_or_go_around(middle, flies, cost):
    grid = grid_of(draw(f". {middle} .\n. # # .\n. # # .\n. . . .").board)
    start, goal = parse_spaces("A1 D1")
    mover = pathfinding.Mover(flies=flies)
    assert pathfinding.costs_to(grid, mover, [goal], [start]) == {start: cost}
    assert pathfinding.costs_from(grid, mover, [start], [goal]) == {goal: cost}


@pytest.mark.parametrize("safely", [True, False])
@pytest.mark.parametrize("flies", [True, False])
def test_a_way_costs_the_same_when_searched_from_either_end(flies, safely):
    grid = grid_of(draw(". ~ L .\nS X P ~\n. ~ # .\nL . # .").board)
    mover = pathfinding.Mover(flies=flies)
    spaces = list(filter(grid.holds, rectangle(*parse_spaces("A1 D4"))))
    back = {goal: pathfinding.costs_to(grid, mover, [goal], spaces, safely) for goal in spaces}
    for start in spaces:
        expected = {goal: costs[start] for goal, costs in back.items() if start in costs}
        assert pathfinding.costs_from(grid, mover, [start], spaces, safely) == expected


def test_a_hero_with_no_card_can_move_from_behind_a_friend():
    scene = Scene({"Nameless": "", "Jain": ""}, map=". " * 9, Nameless="A1", Jain="B1")
    scene.start("Nameless")
    [offer] = on_offer(scene, "Nameless: Move")
    scene.play(offer.move, "4", "E1")
    assert scene.at("Nameless") == "E1"


def webbed():
    floor = ". . . . . . . . .\n# # # . # # # # #"
    monsters = {"Cave Spider master": "D2", "Zombie": "G1"}
    scene = Scene({"Jain": "", "Avric": ""}, map=floor, monsters=monsters, Jain="A1", Avric="I1")
    scene.start("Jain")
    return scene


def test_each_space_to_move_to_warns_of_the_webs_on_its_way():
    details = {choice.value: choice.detail for choice in webbed().asked(Walk("Jain")).choices}
    assert "Web" not in details["C1"]
    assert "⚠️ sets off Web ·" in details["D1"]
    assert "⚠️ sets off Web ×3" in details["F1"]


def test_a_walk_to_an_action_warns_of_the_webs_that_it_then_sets_off():
    scene = webbed()
    scene.do(SetToken("F1", TokenKind.SEARCH))
    offer = on_offer(scene, "Search F1")[0]
    assert offer.detail.startswith("⚠️ sets off Web ×2")
    scene.play(offer.move)
    assert scene["Jain"].fatigue == 2
