"""The Overlord cards of no class: the universal ones, and quests' rewards."""

import pytest

from rules import decks
from rules.moves.manual.damage import Damage
from rules.setup import encounter_setup
from tests.support.overlord import (
    SPARE,
    armed,
    begin_overlords_turn,
    discards,
    hand,
    holding,
    names,
)


@pytest.mark.card("Dark Resilience")
def test_dark_resilience_heals_the_hearts_of_two_red_dice():
    scene = holding("Dark Resilience", {"Ettin": "F4", "Zombie": "K1"})
    scene.to_overlord()
    scene["Ettin"].damage = 4
    scene.dice.load("red 1h", "red 2h")
    scene.play_card("Dark Resilience")
    assert scene["Ettin"].damage == 1


@pytest.mark.card("Plan Ahead")
def test_plan_ahead_reorders_the_top_five():
    scene = holding("Plan Ahead", top=SPARE)
    scene.to_overlord()
    scene.play_card("Plan Ahead", "Bloodlust", "Reinforce", "Web Trap", "Word of Pain")
    assert decks.pile(scene.table, "overlord")[:5] == list(SPARE[:0:-1])


@pytest.mark.card("Schemes")
def test_schemes_keeps_the_first_card_of_a_trait_and_discards_those_above_it():
    scene = holding("Schemes", top=SPARE)
    scene.to_overlord()
    scene.play_card("Schemes", "Trap")
    assert hand(scene) == ["Blood Rage", "Web Trap"]
    assert discards(scene) == ["Schemes", "Dark Remedy", "Word of Pain"]


@pytest.mark.card("Dark Remedy")
def test_dark_remedy_lifts_one_condition_from_one_group():
    scene = holding("Dark Remedy", {"Zombie": "F1", "Zombie master": "F2", "Barghest": "H1"})
    for monster in scene.game.monsters:
        scene.give(monster.name, "stunned", "poisoned")
    scene.to_overlord()
    scene.play_card("Dark Remedy", "Zombie 1", "Stunned")
    left = [monster.conditions for monster in scene.game.monsters]
    assert left == [["poisoned"], ["poisoned"], ["stunned", "poisoned"]]


def splig_avenged():
    scene = armed("Splig's Revenge", {"Goblin Archer": "F4", "Zombie": "H1"})
    scene.give("Goblin Archer 1", "poisoned")
    begin_overlords_turn(scene)
    return scene


@pytest.mark.card("Splig's Revenge")
def test_spligs_revenge_replaces_a_goblin_and_is_out_of_the_deck_until_the_quest_ends():
    scene = splig_avenged()
    assert names(scene) == ["Splig", "Zombie 1"]
    assert (scene.at("Splig"), scene["Splig"].conditions) == ("F4", [])
    assert "Splig's Revenge" not in [*discards(scene), *decks.pile(scene.table, "overlord")]
    encounter_setup.end_quest(scene.game)
    assert "Splig's Revenge" in decks.pile(scene.table, "overlord")


@pytest.mark.card("Splig's Revenge")
def test_spligs_revenge_is_lost_with_splig():
    scene = splig_avenged()
    scene.play(Damage("Splig", 30))
    encounter_setup.end_quest(scene.game)
    assert "Splig's Revenge" not in decks.all_cards(scene.game, "overlord")


@pytest.mark.card("Twin Souls")
def test_twin_souls_puts_a_fresh_alric_in_mericks_place():
    scene = armed("Twin Souls", {"Lord Merick Farrow": "F4"})
    scene["Merick"].damage = 3
    scene.start("Merick")
    alric = scene["Alric"]
    assert (names(scene), scene.at("Alric")) == (["Sir Alric Farrow"], "F4")
    assert (alric.damage, alric.relics, alric.acted) == (0, [], False)


def test_dark_fortune_rerolls_a_die_of_dark_resilience_and_is_named_once():
    scene = armed("Dark Fortune", {"Ettin": "F4"})
    scene.deal("Dark Resilience")
    scene.to_overlord()
    scene["Ettin"].damage = 5
    scene.dice.load("red 1h", "red 2h", "red 3h")
    told = scene.play_card("Dark Resilience", "red")
    assert scene["Ettin"].damage == 0
    assert [line.count("Dark Fortune") for line in told.splitlines() if "plays" in line] == [0, 1]
