"""Moves of the overlord that a player would call stupid, each in the scene where it was made."""

import pytest

from rules.api import OVERLORD
from rules.player.activation import targets
from rules.player.activation.situation import Situation
from rules.player.goals import Goals
from rules.player.thinking import Thinking
from tests.rules.player.activation.test_activation import (
    CORRIDOR,
    LEVELS,
    PAIR,
    at,
    goals,
    stand_at,
    take_turn,
)
from tests.support.card_player import action_worths
from tests.support.scene import Scene

__all__ = ["goals"]


@pytest.mark.parametrize("level", LEVELS)
def test_a_monster_that_is_stunned_as_it_activates_plans_for_one_action(level):
    party = {"Ashrian": "Disciple", "Syndrael": "Knight"}
    scene = Scene(party, monsters={"Cave Spider": "C3"}, Ashrian="B3", Syndrael="F3")
    scene["Syndrael"].damage = 10
    assert take_turn(scene, "overlord", level) == [("Cave Spider 1", "Ashrian")]


@pytest.mark.parametrize("has_a_post", [True, False])
def test_extra_movement_is_kept_if_the_monster_would_stay_at_its_post(goals, has_a_post):
    scene = Scene(PAIR, monsters={"Cave Spider": "J1"}, map=CORRIDOR, Grisban="B1", Syndrael="K1")
    scene.deal("Dash")
    scene.table.settings.cards = "table"  # So that no card is drawn as the turn starts.
    scene.to_overlord()
    scene.table.settings.cards = "bot"
    post = stand_at(scene, "J1", "Cave Spider", worth=100)
    goals["overlord"] = Goals((post,) * has_a_post, bounties={scene["Grisban"].id: 30})
    take_turn(scene, "overlord")
    assert ("Dash" in scene.table.secrets.hand) == has_a_post
    assert (at(scene, "Cave Spider") == "J1") == has_a_post


@pytest.mark.parametrize(("hero_at", "used"), [("H1", True), ("B1", False)])
def test_a_short_move_and_attack_is_not_used_with_nobody_to_attack(hero_at, used):
    monsters = {"Volucrix Reaver": "L1"}
    scene = Scene(PAIR, monsters=monsters, map=CORRIDOR, Grisban=hero_at, Syndrael="A1")
    scene.to_overlord()
    assert ("Skirmish" in action_worths(scene, "Volucrix Reaver")) == used


@pytest.mark.parametrize(("level", "noticed"), [("easy", False), ("normal", True), ("hard", True)])
def test_an_ally_is_worth_more_if_the_heroes_will_need_it(goals, level, noticed):
    scene = Scene(PAIR, "Serena", monsters={"Zombie": "B2"}, Grisban="A1", Serena="C3")
    scene.to_overlord()

    def worth_of_defeating_the_ally():
        situation = Situation(Thinking(scene.table, OVERLORD, level, 0))
        return targets.size_up(situation, scene["Zombie"], scene["Serena"]).finishing

    usual = worth_of_defeating_the_ally()
    # No way leads there, so that only the need counts and not her progress.
    goals["heroes"] = Goals((stand_at(scene, "Z26", "Serena"),))
    assert (worth_of_defeating_the_ally() > usual) == noticed
