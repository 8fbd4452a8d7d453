"""A move that cards cut in on."""

import pytest

from rules.cards.values import Condition
from rules.moves.play.walk import Walk
from tests.support.movers import power, scene_with

NEXT_TO_ME = 'subject = { side = "monster", adjacent = true }, if = [{ number = "empty" }],'
CORRIDOR = ". . . . . . . .\n# # . # # # # #"


def guarded(effects, monster, at="A1", **more):
    """Grisban stands in an alcove, beside B1, C1 and D1."""
    more = {"map": CORRIDOR, "Grisban": "C2", **more}
    scene = scene_with(power(effects, "enters space", NEXT_TO_ME), monsters={monster: at}, **more)
    scene.start(monster)
    return scene


def zombie_walks(effects, to="D1"):
    scene = guarded(effects, "Zombie")
    scene.play(Walk("Zombie", to=to))
    return scene


def test_a_move_waits_in_mid_path_and_goes_on():
    scene = zombie_walks('{ do = "suffer", who = "subject", damage = 1 }')
    assert scene.at("Zombie") == "B1"
    scene.use("Grisban", "Trick")
    assert (scene.at("Zombie"), scene["Zombie"].damage) == ("C1", 1)
    scene.go_on()
    scene.go_on()
    assert scene.at("Zombie") == "D1"
    assert (scene.game.turn.movement, scene.game.turn.moved) == (0, True)
    assert not scene.game.quest.steps


def test_a_move_that_no_card_answers_is_one_line():
    scene = guarded('{ do = "halt" }', "Zombie", "H1")
    assert scene.play(Walk("Zombie", to="F1")).count("moves to") == 1
    assert (scene.at("Zombie"), scene.game.turn.movement) == ("F1", 1)


@pytest.mark.parametrize(
    "effect",
    [
        '{ do = "halt" }',
        '{ do = "gain", who = "subject", movement = -2 }',
        '{ do = "afflict", who = "subject", conditions = ["immobilized"] }',
    ],
)
def test_a_stopped_move_ends_where_it_is_with_no_points(effect):
    scene = zombie_walks(effect)
    assert "stops at B1, short of D1" in scene.use("Grisban", "Trick")
    assert (scene.at("Zombie"), scene.game.turn.movement) == ("B1", 0)


def test_the_movers_defeat_ends_its_move():
    scene = zombie_walks('{ do = "defeat", who = "subject" }')
    scene.use("Grisban", "Trick")
    assert scene["Zombie"].defeated
    assert not scene.game.quest.steps


def test_a_path_that_becomes_blocked_leaves_the_points_to_spend():
    scene = zombie_walks('{ do = "move", spaces = 1 }')
    scene.use("Grisban", "Trick", "C1")
    assert (scene.at("Zombie"), scene.at("Grisban"), scene.game.turn.movement) == ("B1", "C1", 2)


def test_nobody_interrupts_in_a_friends_space():
    scene = guarded('{ do = "halt" }', "Zombie")
    scene.add("Goblin Archer", "B1")
    scene.play(Walk("Zombie", to="D1"))
    assert scene.at("Zombie") == "C1"


def test_a_large_monster_expands_to_be_interrupted():
    scene = guarded('{ do = "halt" }', "Ettin", map=". . . . . . .\n" * 3, Grisban="D2")
    scene.play(Walk("Ettin", to="E1"))
    scene.use("Grisban", "Trick")
    assert scene.at("Ettin") == "B1–C2"


def test_a_large_monster_sets_cards_off_only_from_the_space_that_it_enters():
    scene = guarded('{ do = "halt" }', "Ettin", map=". . . . . . .\n" * 3, Grisban="C3")
    scene.play(Walk("Ettin", to="E1"), "E1")
    assert scene.at("Ettin") == "E1–F2"
    assert not scene.game.quest.steps


def test_with_no_map_a_card_that_counts_spaces_asks_how_many():
    counting = power('{ do = "suffer", damage = 1 }', "enters space", "compulsory = true,")
    scene = scene_with(counting, map=None)
    scene.play(Walk("Grisban"), "3")
    assert scene["Grisban"].damage == 3


def test_with_no_map_an_optional_card_gets_one_chance():
    scene = scene_with(
        power('{ do = "halt" }', "enters space", NEXT_TO_ME), monsters={"Zombie": ""}, map=None
    )
    scene.start("Zombie")
    scene.play(Walk("Zombie", spaces=3))
    assert scene.can_use("Trick")
    scene.go_on()
    assert not scene.game.quest.steps


def test_fatigue_can_buy_more_than_a_point():
    scene = scene_with(modifiers='{ stat = "fatigue movement" }', Grisban="A1")
    scene.play(Walk("Grisban", no_action=True), "D1")
    turn = scene.game.turn
    assert (scene["Grisban"].fatigue, turn.actions, turn.movement) == (2, 0, 1)


def test_crossing_an_enemy_can_cost_more():
    modifiers = '{ stat = "passes enemies" }, { stat = "crossing cost" }'
    scene = scene_with(modifiers=modifiers, monsters={"Zombie": "B1"}, map=CORRIDOR, Grisban="A1")
    scene.refused(Walk("Grisban", to="D1"), "takes 4 movement points")
    scene.play(Walk("Grisban", to="C1"))
    assert scene.game.turn.movement == 0


def test_a_limit_on_move_actions_takes_the_button_away():
    scene = scene_with(modifiers='{ stat = "most move actions" }', Grisban="A1")
    scene.play(Walk("Grisban", to="D1"))
    assert "Grisban the Thirsty: Move" not in scene.offered()
    scene.refused(Walk("Grisban", to="E1"), "Trick allows .* no further move action")


def test_a_bonus_adds_to_a_fixed_speed():
    modifiers = '{ stat = "speed", amount = 2 }, { stat = "fixed speed", amount = 1 }'
    scene_with(modifiers=modifiers, Grisban="A1").refused(Walk("Grisban", to="E1"), "Speed 3")


def test_a_card_can_grant_a_third_action():
    scene = scene_with(modifiers='{ stat = "actions" }', map=None)
    told = [scene.play(Walk("Grisban")) for _ in range(4)]
    assert ["a card must allow it" in line for line in told] == [False, False, False, True]


def test_immobilized_stops_a_cards_move_action_but_not_its_move():
    scene = scene_with(
        power('{ do = "move", spaces = 2 }', more='name = "Slide",'),
        power('{ do = "move", spaces = 2, points = true }', more='name = "Run",'),
        Grisban="A1",
    )
    scene.start("Grisban")
    scene["Grisban"].conditions.append(Condition.IMMOBILIZED)
    assert scene.can_use("Slide")
    assert not scene.can_use("Run")
