"""Familiars, who activate in their hero's turn, and those with no turn at all."""

import pytest

from rules.moves.manual.figures import AddFigure
from rules.moves.play import actions, rounds
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.walk import Walk
from tests.support.movers import power, scene_with


@pytest.fixture
def scene():
    scene = scene_with(
        power('{ do = "summon", card = "Wolf" }', more='name = "Call",'),
        power('{ do = "defeat", who = "familiar" }', more='name = "Dismiss",'),
        power('{ do = "activate", who = "familiar" }', more='name = "Urge",'),
        monsters={"Ettin": "E1"},
        Grisban="A1",
    )
    scene.use("Grisban", "Call", "B1")
    return scene


def test_a_familiar_moves_and_attacks_and_then_its_heros_turn_goes_on(scene):
    assert "Activate Wolf" in scene.offered()
    scene.play(Walk("Wolf", to="D1"))
    assert "Wolf done" in scene.offered()
    scene.attack("Wolf", "Ettin")
    scene.best()
    scene.play(rounds.EndTurn())
    assert scene["Ettin"].damage == 4
    assert (scene.game.active, scene.game.turn.actions) == (scene["Grisban"], 0)
    assert "Activate Wolf" not in scene.offered()


def test_a_familiar_cannot_trade_its_attack_for_a_move_or_a_door(scene):
    scene.play(Walk("Wolf", to="B5"))
    scene.refused(Walk("Wolf", to="B6"), "one move action")
    scene.refused(actions.Special("Wolf"), "one move action and one attack action")


def test_a_familiar_never_goes_between_its_heros_actions(scene):
    scene.play(actions.Special("Grisban"))
    scene.refused(Walk("Wolf", to="C1"), "never between")
    scene.play(actions.Special("Grisban"))
    scene.play(Walk("Wolf", to="C1"))
    assert scene.game.active is scene["Wolf"]


def test_the_hero_acting_ends_the_familiars_activation(scene):
    scene.play(Walk("Wolf", to="D1"))
    scene.play(actions.Rest("Grisban"))
    assert [turn.figure for turn in scene.game.quest.turns] == [scene["Grisban"].id]
    scene.refused(DeclareAttack("Wolf", target="Ettin"), "has activated this round")


def test_summoning_again_gives_no_second_activation(scene):
    scene.play(rounds.EndTurn("Wolf"))
    scene.use("Grisban", "Dismiss")
    scene.use("Grisban", "Call", "A2")
    assert scene["Wolf"].standing
    scene.refused(rounds.StartTurn("Wolf"), "has activated this round")


def test_summoning_again_moves_it_and_drops_its_tokens(scene):
    scene["Wolf"].tokens["elixir"] = 1
    assert "defeated" not in scene.use("Grisban", "Call", "A2")
    assert (scene.at("Wolf"), scene["Wolf"].tokens) == ("A2", {})


def test_an_extra_activation_leaves_the_usual_one(scene):
    scene.use("Grisban", "Urge")
    scene.play(Walk("Wolf", to="B5"))
    scene.play(rounds.EndTurn("Wolf"))
    assert "Activate Wolf" in scene.offered()


def test_a_familiar_that_goes_first_starts_its_heros_turn(scene):
    scene.play(rounds.EndTurn("Grisban"))
    scene.refused(Walk("Wolf", to="C1"), "only in Grisban.* turn")
    scene.next_round()
    scene.play(Walk("Wolf", to="C1"))
    assert [scene[turn.figure].kind for turn in scene.game.quest.turns] == ["hero", "familiar"]
    scene.play(rounds.EndTurn("Grisban"))
    assert scene["Grisban"].acted
    assert not scene.game.turn


def test_a_villagers_actions_are_counted_each_round(scene):
    scene.do(AddFigure("Miller", "villager"))
    told = [scene.do(actions.Special("Miller")) for _ in range(3)]
    assert ["third action" in line for line in told] == [False, False, True]
    scene.next_round()
    assert "a card must allow" not in scene.do(actions.Special("Miller"))


def test_a_power_of_once_a_turn_can_be_what_starts_the_next_turn():
    scene = scene_with(power('{ do = "suffer", damage = 1 }', more='once = "turn",'), map=None)
    scene.use("Grisban", "Trick")
    scene.next_round()
    scene.use("Grisban", "Trick")
    assert scene["Grisban"].damage == 2
