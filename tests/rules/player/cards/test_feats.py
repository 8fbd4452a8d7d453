"""When a hero spends the one heroic feat of an encounter."""

import pytest

from rules.player import cards
from rules.player.goals import Goals
from rules.state.decks import KeptCard
from tests.rules.player.activation.test_activation import goals
from tests.support.card_player import action_worths, free_move, thinking
from tests.support.scene import Scene

__all__ = ["goals"]


@pytest.mark.parametrize(
    ("card", "used", "spends"),
    [("Health Potion", True, True), ("Health Potion", False, False), ("Fire Flask", True, False)],
)
def test_a_feat_that_restores_a_card_waits_until_there_is_one_to_restore(card, used, spends):
    scene = Scene({"Ulma": ""}, Ulma="A1")
    kept = KeptCard(deck="search", name=card, hero=scene["Ulma"].id, used=used)
    scene.game.campaign.decks.found.append(kept)
    scene.start("Ulma")
    assert bool(free_move(scene, "Ulma")) == spends


@pytest.mark.parametrize(
    ("zombie", "rounds_left", "spends"), [("L1", 8, False), ("E1", 8, True), ("L1", 4, True)]
)
def test_a_feat_is_not_spent_to_reach_a_fight_while_there_is_time_to_walk(
    goals, zombie, rounds_left, spends
):
    scene = Scene({"Jain": "Wildlander"}, monsters={"Zombie": zombie}, Jain="A1")
    goals["heroes"], goals["overlord"] = Goals(rounds_to_win=4), Goals(rounds_to_win=rounds_left)
    assert ("Heroic feat" in action_worths(scene, "Jain")) == spends


@pytest.mark.parametrize(("zombies", "spends"), [("B1", False), ("B1 B2", True)])
def test_a_feat_is_not_spent_on_a_trifle_however_late_it_is(zombies, spends):
    scene = Scene({"Dezra": ""}, monsters={"Zombie": zombies}, Dezra="A1")
    scene.to_overlord()
    scene.game.quest.round = 7
    scene.start(scene.game.monsters[0].id)
    answer = cards.answer(thinking(scene, "Dezra"))
    assert (getattr(answer and answer.move, "card", None) == "Heroic feat") == spends
