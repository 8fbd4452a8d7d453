"""A move action, movement points from a card and a move by spaces are three different things."""

import pytest

from rules.cards.values import Condition
from rules.errors import Question, Refusal
from rules.legal import walks
from rules.moves.play import actions, rounds
from rules.moves.play.walk import Walk
from tests.support.rulings import FAIL, FEAT, charm, monster_damage, sturdy
from tests.support.scene import Scene


def reachable(scene, name):
    return {str(way.route.end) for way in walks.walks(scene.table, scene[name])}


def offered_spaces(act, *args):
    with pytest.raises(Question) as asked:
        act(*args)
    return {choice.label for choice in asked.value.choices} - {"Stay"}


def test_an_immobilized_hero_spends_the_points_from_time_of_need_and_no_others():
    """Page 45."""
    scene = Scene({"Avric": "Disciple: Time of Need"}, map=". W . . .", Avric="A1")
    scene.give("Avric", "immobilized")
    scene.use("Avric", "Time of Need")
    assert reachable(scene, "Avric") == {"B1"}
    scene.refused(Walk("Avric", to="C1"), "Immobilized")
    scene.play(Walk("Avric", to="B1"))
    assert (scene.at("Avric"), scene.game.turn.actions) == ("B1", 1)


def test_elven_boots_give_an_immobilized_hero_a_point():
    """Page 45."""
    scene = Scene({"Avric": ""}, map=". . . .", Avric="A1")
    scene.equip("Avric", "Elven Boots")
    scene.give("Avric", "immobilized")
    scene.start("Avric")
    assert reachable(scene, "Avric") == {"B1"}


def test_becoming_immobilized_takes_the_points_from_a_card_too():
    """Page 45."""
    scene = Scene({"Avric": "Disciple: Time of Need"}, Avric="A1")
    scene.use("Avric", "Time of Need")
    scene.give("Avric", "immobilized")
    assert reachable(scene, "Avric") == set()


def test_an_immobilized_monster_has_blinding_speeds_points_but_no_dash():
    """Page 45."""
    scene = sturdy({"Avric": ""}, zombies="A1", map=". . . . .", Avric="E1")
    scene.deal("Dash", "Blinding Speed")
    scene.give("Zo1", "immobilized")
    scene.start("Zo1")
    with pytest.raises(Refusal):
        scene.play_card("Dash")
    scene.dice.load(*FAIL)
    scene.play_card("Blinding Speed", "Avric")
    assert reachable(scene, "Zo1") == {"B1", "C1"}


def test_affliction_answers_the_move_action_from_dash():
    """Page 11."""
    scene = sturdy({"Tarha": "Hexer: Affliction"}, zombies="D1", Tarha="A1")
    scene["Zo1"].tokens["hex"] = 1
    scene.deal("Dash")
    scene.start("Zo1")
    scene.play_card("Dash")
    scene.use("Tarha", "Affliction")
    assert monster_damage(scene) == [1]


@pytest.mark.parametrize("conditions", [(), ("immobilized",)])
def test_jains_feat_counts_spaces_whatever_water_or_immobilized_say(conditions):
    """Pages 11 and 45."""
    scene = Scene({"Jain": ""}, map=". " + "W " * 11, Jain="A1")
    scene.give("Jain", *conditions)
    assert max(offered_spaces(scene.use, "Jain", FEAT)) == "K1"


def test_logans_feat_counts_spaces():
    """Page 11."""
    scene = sturdy({"Logan": "Thief"}, zombies="A1", map=". . W W W W W", Logan="B1")
    scene.attack("Logan", "Zo1")
    scene.resolve()
    assert max(offered_spaces(scene.use, "Logan", FEAT)) == "F1"


def test_jains_feat_doubles_the_speed_that_cards_leave_her():
    """Pages 11 and 12."""
    scene = Scene({"Jain": ""}, monsters={"Splig": "A1"}, map=". " * 13, Jain="B1")
    scene["Splig"].relics = ["Duskblade"]
    scene.start("Jain")
    assert max(offered_spaces(scene.use, "Jain", FEAT)) == "J1"


def test_jains_feat_is_no_move_action_for_tripwire_or_demonhide_leather():
    """Page 11."""
    scene = Scene({"Jain": "Thief"}, map=". " * 5, Jain="A1")
    scene.equip("Jain", "Demonhide Leather")
    scene.play(Walk("Jain", to="B1"))
    scene.deal("Tripwire")
    scene.arm("Tripwire")
    scene.use("Jain", FEAT, "D1", "No attack", "Stay")
    scene.play(rounds.EndTurn())
    assert (scene.table.secrets.hand, scene["Jain"].fatigue) == (["Tripwire"], 0)


def test_a_move_by_spaces_goes_on_through_a_pit_and_lava_and_is_hurt_by_both():
    """Pages 11 and 38."""
    scene = sturdy({"Grisban": "Berserker: Charge"}, zombies="E1", map=". P L . .", Grisban="A1")
    scene.use("Grisban", "Charge", "D1")
    assert (scene.at("Grisban"), scene["Grisban"].damage) == ("D1", 3)


def test_durik_cannot_pass_a_monster_in_a_move_by_spaces():
    """Page 11."""
    scene = sturdy({"Durik": "Berserker: Charge"}, zombies="C1", map=". . . . .", Durik="A1")
    assert "D1" in reachable(scene, "Durik")
    assert offered_spaces(scene.use, "Durik", "Charge") == {"B1"}


def test_tripwire_does_not_answer_fatigue_once_the_move_action_is_used_up():
    """Page 11."""
    scene = Scene({"Avric": ""}, Avric="A1")
    scene.play(Walk("Avric", to="E1"))
    scene.play(actions.Rest("Avric"))
    scene.deal("Tripwire")
    scene.arm("Tripwire")
    scene.play(Walk("Avric", to="F1", fatigue=1))
    assert scene.table.secrets.hand == ["Tripwire"]


def with_syndrael(ally, hall=". . . . . . . .\n" * 2):
    return Scene({"Syndrael": ""}, ally, map=hall, Syndrael="A1", **{ally: "A2"})


@pytest.mark.parametrize("ally", ["Serena", "Raythen"])
def test_tripwire_ends_the_move_action_that_syndrael_gives_the_ally(ally):
    """Pages 11 and 17."""
    scene = with_syndrael(ally, ". # # #\n. . . .")
    scene.deal("Tripwire")
    scene.arm("Tripwire", ally)
    scene.dice.load(*FAIL)
    scene.use("Syndrael", FEAT, ally, "Stay", "D2")
    assert scene.at(ally) == "B2"


def test_syndrael_keeps_the_rest_of_her_feats_points_and_her_friend_does_not():
    """Pages 10 and 11."""
    scene = with_syndrael("Raythen")
    scene.use("Syndrael", FEAT, "Raythen", "B1", "B2")
    assert (scene.game.turn.movement, scene.game.turn.actions) == (3, 0)
    scene.play(rounds.EndTurn())
    scene.start("Raythen")
    assert scene.game.turn.movement == 0


def test_syndrael_gives_an_immobilized_ally_no_move_action():
    """Page 45."""
    scene = with_syndrael("Serena")
    scene.give("Serena", "immobilized")
    scene.use("Syndrael", FEAT, "Serena", "B1")
    assert (scene.at("Serena"), scene.game.quest.steps) == ("A2", [])


def test_alric_keeps_overpowers_points_across_another_action():
    """Page 78."""
    scene = Scene({"Grisban": ""}, monsters={"Sir Alric Farrow": "A1"}, Grisban="H8")
    scene.start("Alric")
    scene.use("Alric", "Overpower", "B1")
    assert scene.game.turn.movement == scene.game.sheet(scene["Alric"]).speed - 1


def test_an_immobilized_monster_can_skirmish():
    """Page 45."""
    scene = Scene({"Grisban": ""}, monsters={"Volucrix Reaver": "A1"}, Grisban="E1")
    scene.give("Volucrix", "immobilized")
    scene.start("Volucrix")
    scene.use("Volucrix", "Skirmish", "D1")
    assert scene.at("Volucrix") == "D1"


def test_dark_charms_move_action_pays_for_water():
    """Pages 11 and 67."""
    scene = Scene({"Avric": ""}, map=". W W W", Avric="A1")
    scene.deal("Dark Charm")
    assert offered_spaces(charm, scene, "Avric", "Move") == {"B1", "C1"}


def test_gold_rush_moves_an_immobilized_hero_at_once_when_raythen_searches():
    """Pages 10 and 45."""
    heroes = {"Jain": "Treasure Hunter: Gold Rush"}
    scene = Scene(heroes, "Raythen", map="? . . . .", Raythen="B1", Jain="C1", Extra="E1")
    scene["Jain"].conditions = [Condition.IMMOBILIZED]
    scene.play(actions.UseAbility("Raythen", "Investigate"))
    scene.use("Jain", "Gold Rush", "D1")
    assert scene.at("Jain") == "D1"
