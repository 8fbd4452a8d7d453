"""An action that a card gives is an action to conditions. A free attack or move is not."""

import pytest

from rules.errors import Refusal
from rules.moves.play import actions, rounds
from tests.support.rulings import FAIL, FEAT, charm, finish, monster_damage, sturdy
from tests.support.scene import Scene


def facing(card, ally=""):
    at = {ally: "B2"} if ally else {}
    scene = sturdy({"Grisban": "Knight: Advance"}, ally, zombies="B1", Grisban="A1", **at)
    scene.deal(card)
    return scene


@pytest.mark.parametrize("action", [("Attack",), ("Move", "A2")])
def test_bleeding_costs_a_charmed_hero_one_fatigue(action):
    """Page 67."""
    scene = facing("Dark Charm")
    scene.give("Grisban", "bleeding")
    charm(scene, "Grisban", *action)
    finish(scene)
    assert scene["Grisban"].fatigue == 1


@pytest.mark.parametrize("ally", ["Serena", "Raythen"])
def test_bleeding_costs_a_charmed_ally_one_damage(ally):
    """Pages 15 and 67."""
    scene = facing("Dark Charm", ally)
    scene.give(ally, "bleeding")
    scene.play(rounds.EndHeroes())
    scene.play(rounds.SkipAlly())
    scene.dice.load(*FAIL)
    scene.play_card("Dark Charm", ally, "Move", "B3")
    assert (scene.at(ally), scene.ally.damage) == ("B3", 1)


@pytest.mark.parametrize("card", ["Frenzy", "Dash"])
def test_bleeding_hurts_a_monster_for_its_extra_action(card):
    """Page 45."""
    scene = facing(card)
    scene.give("Zo1", "bleeding")
    scene.start("Zo1")
    scene.play_card(card)
    finish(scene)
    assert monster_damage(scene) == [1]


def test_bleeding_can_defeat_a_monster_between_blood_rages_attacks():
    """Page 45."""
    scene = facing("Blood Rage")
    scene.give("Zo1", "bleeding")
    scene["Zo1"].damage = 29
    scene.arm("Blood Rage")
    scene.to_overlord()
    scene.play(rounds.EndOverlord(sure=True))
    scene.resolve()
    assert (scene.game.quest.attack, scene["Grisban"].damage) == (None, 4)


def test_bleeding_counts_syndraels_move_actions():
    """Page 45."""
    scene = Scene({"Syndrael": ""}, "Serena", Syndrael="A1", Serena="A2")
    scene.give("Syndrael", "bleeding")
    scene.give("Serena", "bleeding")
    scene.use("Syndrael", FEAT, "B1", "B2")
    assert (scene["Syndrael"].fatigue, scene.ally.damage) == (1, 1)


def test_bleeding_counts_a_feat_of_a_move_and_an_attack_once():
    """Page 45."""
    scene = Scene({"Jain": "Thief"}, map=". . .", Jain="A1")
    scene.give("Jain", "bleeding")
    scene.use("Jain", FEAT, "B1", "No attack", "C1")
    assert scene["Jain"].fatigue == 1


@pytest.mark.parametrize("card", ["Frenzy", "Dash"])
def test_a_stunned_monster_with_no_action_left_gets_no_extra_one(card):
    """Pages 45 and 71."""
    scene = facing(card)
    scene.start("Zo1")
    for _ in range(2):
        scene.play(actions.Special("Zo1"))
    scene.give("Zo1", "stunned")
    with pytest.raises(Refusal):
        scene.play_card(card)
    assert scene.table.secrets.hand.count(card) == 1


@pytest.mark.parametrize("card", ["Frenzy", "Dash"])
def test_a_stunned_monster_discards_the_condition_before_its_extra_action(card):
    """Page 45."""
    scene = facing(card)
    scene.give("Zo1", "stunned")
    scene.start("Zo1")
    scene.play_card(card)
    assert (scene["Zo1"].conditions, scene.game.turn.actions) == ([], 1)
    assert scene.game.quest.attack or scene.game.turn.movement
