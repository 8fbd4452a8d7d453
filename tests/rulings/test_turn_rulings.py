"""The guide's general rulings on turns, conditions, fatigue and being knocked out."""

import pytest

from rules.cards.values import Condition
from rules.errors import Refusal
from rules.figures import gear
from rules.legal import figure_moves
from rules.moves.campaign import quest
from rules.moves.campaign.equipment import Equip, Give
from rules.moves.manual import damage
from rules.moves.play import actions, rounds
from rules.moves.play.walk import Walk
from rules.state import Owned
from tests.support.rulings import FAIL, FEAT, PASS, sturdy
from tests.support.scene import Scene


def knock_out(scene, name):
    scene.do(damage.Damage(name, 30))


def carry(scene, name, item):
    scene.game.campaign.items.append(Owned(item, scene[name].id))


def with_wolf(**more):
    scene = sturdy({"Grisban": "Beastmaster", "Avric": ""}, Grisban="A1", Avric="A3", **more)
    scene.use("Grisban", "Bound by the Hunt", "B1")
    scene.next_round()
    return scene


def test_cursed_stops_action_skills_but_not_feats_or_skills_that_take_no_action():
    """Page 45."""
    scene = Scene({"Avric": "Disciple: Time of Need"}, Avric="A1")
    scene["Avric"].damage = 9
    scene.start("Avric")
    scene.give("Avric", "cursed")
    with pytest.raises(Refusal, match="Cursed"):
        scene.use("Avric", "Time of Need")
    scene.use("Avric", FEAT)
    scene.use("Avric", "Prayer of Healing")
    assert scene["Avric"].damage == 9 - 4 - 2


def test_a_familiar_puts_out_its_neighbour():
    """Page 45."""
    scene = with_wolf()
    scene.give("Grisban", "burning")
    scene.play(actions.ShakeOff("Wolf", Condition.BURNING, "Grisban"))
    assert scene["Grisban"].conditions == []


def test_a_familiar_suffers_its_conditions_in_its_own_activation():
    """Pages 42 and 45."""
    scene = with_wolf()
    scene.give("Wolf", "poisoned")
    scene.start("Grisban")
    assert scene["Wolf"].damage == 0
    scene.start("Wolf")
    assert scene["Wolf"].damage == 1


def test_damage_beyond_health_is_ignored():
    """Page 32."""
    scene = Scene({"Avric": ""}, Avric="A1")
    knock_out(scene, "Avric")
    scene.play(rounds.StandUp("Avric"))
    assert scene.health("Avric") == 4


def test_a_knock_out_fills_fatigue_and_discards_conditions():
    """Page 9."""
    scene = Scene({"Avric": ""}, Avric="A1")
    scene.give("Avric", "poisoned", "stunned")
    knock_out(scene, "Avric")
    assert (scene["Avric"].fatigue, scene["Avric"].conditions) == (4, [])


def test_a_knocked_out_hero_gains_no_condition_and_is_not_attacked():
    """Page 9."""
    scene = sturdy({"Avric": ""}, zombies="B1", Avric="A1")
    knock_out(scene, "Avric")
    with pytest.raises(Refusal):
        scene.give("Avric", "poisoned")
    with pytest.raises(Refusal):
        scene.attack("Zo1", "Avric")


def test_a_knocked_out_hero_cannot_trade():
    """Page 9."""
    scene = Scene({"Avric": "", "Jain": ""}, Avric="A1", Jain="C1")
    carry(scene, "Jain", "Crossbow")
    knock_out(scene, "Jain")
    scene.play(Walk("Avric", to="B1"))
    scene.refused(Give("Crossbow", "Avric"), "knocked out")


def test_a_knocked_out_hero_can_equip_an_item():
    """Page 9."""
    scene = Scene({"Avric": ""}, Avric="A1")
    carry(scene, "Avric", "Chainmail")
    scene.next_round()
    knock_out(scene, "Avric")
    scene.play(Equip("Avric", "Chainmail"))
    assert (scene["Avric"].armor, scene["Avric"].defeated) == ("Chainmail", True)


def test_a_knocked_out_hero_activates_the_familiar_and_then_stands_up():
    """Page 9."""
    scene = with_wolf()
    knock_out(scene, "Grisban")
    scene.play(Walk("Wolf", to="D1"))
    scene.play(rounds.StandUp("Grisban"))
    assert (scene.at("Wolf"), scene["Grisban"].standing) == ("D1", True)


def test_the_familiar_does_not_activate_after_its_hero_stands_up():
    """Page 9."""
    scene = with_wolf()
    knock_out(scene, "Grisban")
    scene.play(rounds.StandUp("Grisban"))
    scene.refused(Walk("Wolf", to="D1"), "only in")


def test_the_familiar_does_not_activate_in_the_turn_in_which_its_hero_falls():
    """Page 9."""
    scene = with_wolf()
    scene.start("Grisban")
    knock_out(scene, "Grisban")
    scene.refused(Walk("Wolf", to="D1"), "only in")


def test_a_familiar_revives_nobody():
    """Pages 8 and 42."""
    scene = with_wolf()
    scene.put("Wolf", "A2")
    knock_out(scene, "Avric")
    scene.refused(actions.Revive("Wolf", "Avric"), "Only a hero or the ally")


def test_a_monster_revives_nobody():
    """Page 8."""
    scene = sturdy({"Avric": ""}, zombies="B1", Avric="A1")
    knock_out(scene, "Avric")
    scene.start("Zo1")
    assert not any(
        isinstance(m, actions.Revive) for m in figure_moves.actions(scene.table, scene["Zo1"])
    )


def test_a_revived_hero_whose_space_is_taken_chooses_among_the_closest():
    """Page 8."""
    scene = sturdy({"Avric": "", "Jain": ""}, zombies="B1", Avric="A1", Jain="H8")
    knock_out(scene, "Jain")
    scene.put("Jain", "B1")
    scene.play(actions.Revive("Avric", "Jain"), "C2")
    assert scene.at("Jain") == "C2"


def test_fatigue_stays_when_stamina_drops_below_it():
    """Page 12."""
    scene = Scene({"Avric": ""}, Avric="A1")
    scene.equip("Avric", "Ring of Power")
    scene["Avric"].fatigue = 5
    scene.play(Equip("Avric", "Ring of Power", off=True))
    assert (scene["Avric"].fatigue, scene["Avric"].damage) == (5, 0)


def test_word_of_misery_answers_fatigue_that_becomes_damage_only_once():
    """Pages 8 and 15."""
    scene = Scene({"Avric": ""}, Avric="A1")
    scene.deal("Word of Misery")
    scene.arm("Word of Misery")
    scene.to_overlord()
    scene["Avric"].fatigue = 4
    scene.do(damage.Damage("Avric", 1))
    assert scene["Avric"].damage == 2


def poisoned_with_a_charm():
    scene = Scene({"Avric": ""}, Avric="A1")
    scene.equip("Avric", "Lucky Charm")
    scene.give("Avric", "poisoned")
    scene.dice.load(*FAIL)
    return scene


def test_a_card_that_is_used_as_the_turn_starts_is_refreshed_after_that():
    """Page 36."""
    scene = poisoned_with_a_charm()
    scene.start("Avric")
    scene.dice.load(*PASS)
    scene.use("Avric", "Lucky Charm")
    assert (scene["Avric"].conditions, scene["Avric"].exhausted) == ([], [])


def test_an_exhausted_card_is_refreshed_too_late_for_the_tests_that_start_the_turn():
    """Page 36."""
    scene = poisoned_with_a_charm()
    scene["Avric"].exhausted = ["Lucky Charm"]
    scene.start("Avric")
    assert (scene["Avric"].damage, scene["Avric"].exhausted) == (1, [])


def test_summoning_a_familiar_again_cures_it():
    """Page 42."""
    scene = with_wolf()
    scene.give("Wolf", "poisoned")
    scene.use("Grisban", "Bound by the Hunt", "A2")
    assert (scene.at("Wolf"), scene["Wolf"].conditions) == ("A2", [])


def test_no_familiar_is_there_as_an_encounter_starts():
    """Page 42."""
    scene = with_wolf()
    scene.play(quest.NextEncounter("none"))
    assert not any(figure.keeper for figure in scene.game.figures)


def test_the_next_encounter_readies_feats_and_keeps_the_overlords_hand():
    """Page 37."""
    scene = Scene({"Avric": ""}, Avric="A1")
    scene.deal("Dash")
    scene["Avric"].damage = 9
    scene.use("Avric", FEAT)
    scene.play(quest.NextEncounter("none"))
    assert scene.table.secrets.hand == ["Dash"]
    assert not scene.game.quest.used


def test_a_traded_item_waits_for_its_new_owners_next_turn():
    """Page 43."""
    scene = Scene({"Avric": "", "Jain": ""}, Avric="A1", Jain="C1")
    carry(scene, "Jain", "Chainmail")
    scene.play(Walk("Avric", to="B1"))
    scene.play(Give("Chainmail", "Avric"))
    scene.refused(Equip("Avric", "Chainmail"), "only as their turn starts")
    assert gear.equipped(scene.game, scene["Avric"]) == []


def test_each_space_entered_can_take_its_own_copy_of_a_trap():
    """Page 29."""
    scene = Scene({"Avric": ""}, map=". . . .", Avric="A1")
    scene.deal("Tripwire", "Tripwire")
    scene.arm("Tripwire", space="B1")
    scene.arm("Tripwire", space="C1")
    scene.dice.load(*PASS, *FAIL)
    scene.play(Walk("Avric", to="D1"))
    assert (scene.at("Avric"), scene.table.secrets.hand) == ("C1", [])


@pytest.mark.parametrize(
    ("move", "fatigue"),
    [
        (actions.ShakeOff("Avric", Condition.STUNNED), 1),
        (actions.Special("Avric"), 2),
        (rounds.EndTurn(), 1),
    ],
)
def test_bleeding_counts_the_action_that_discards_stunned(move, fatigue):
    """Page 45."""
    scene = Scene({"Avric": ""}, Avric="A1")
    scene.give("Avric", "stunned", "bleeding")
    scene.start("Avric")
    scene.play(move)
    assert (scene["Avric"].fatigue, scene["Avric"].conditions) == (fatigue, ["bleeding"])


def test_a_stunned_hero_moves_by_fatigue_and_uses_skills_that_take_no_action():
    """Page 45."""
    scene = Scene({"Avric": "Disciple"}, Avric="A1")
    scene["Avric"].damage = 5
    scene.give("Avric", "stunned")
    scene.play(Walk("Avric", to="B1", fatigue=1))
    scene.use("Avric", "Prayer of Healing")
    assert (scene["Avric"].damage, scene["Avric"].conditions) == (3, ["stunned"])
    assert scene.game.turn.actions == 0


def test_bleeding_does_not_count_a_move_by_fatigue():
    """Page 45."""
    scene = Scene({"Avric": ""}, Avric="A1")
    scene.give("Avric", "bleeding")
    scene.play(Walk("Avric", to="B1", fatigue=1))
    assert scene["Avric"].fatigue == 1


def test_a_second_copy_of_a_condition_does_nothing():
    """Page 45."""
    scene = Scene({"Avric": ""}, Avric="A1")
    scene.give("Avric", "poisoned")
    scene.give("Avric", "poisoned")
    assert scene["Avric"].conditions == ["poisoned"]


def test_a_hero_gets_the_fatigue_back_from_resting_only_as_the_turn_ends():
    """Page 8."""
    scene = Scene({"Avric": ""}, Avric="A1")
    scene["Avric"].damage = 3
    scene.play(actions.Rest("Avric"))
    scene.play(Walk("Avric", to="C1", fatigue=2))
    assert scene["Avric"].fatigue == 2
    scene.play(rounds.EndTurn())
    assert (scene["Avric"].fatigue, scene["Avric"].damage) == (0, 3)


def test_a_hero_who_rests_and_then_falls_keeps_full_fatigue():
    """Page 9."""
    scene = Scene({"Avric": ""}, Avric="A1")
    scene.play(actions.Rest("Avric"))
    knock_out(scene, "Avric")
    assert (scene["Avric"].fatigue, scene.game.turn) == (4, None)


def test_an_item_that_was_given_away_exhausted_refreshes_for_its_new_owner():
    """Page 15."""
    scene = Scene({"Avric": "", "Jain": ""}, Avric="A1", Jain="C1")
    scene.equip("Avric", "Mana Weave")
    scene.play(Walk("Avric", to="B1"))
    scene["Avric"].exhausted = ["Mana Weave"]
    scene.play(Give("Mana Weave", "Jain"))
    assert scene["Jain"].exhausted == ["Mana Weave"]
    scene.play(rounds.EndTurn())
    scene.start("Jain")
    assert scene["Jain"].exhausted == []


def test_moving_by_fatigue_opens_no_trade():
    """Page 43."""
    scene = Scene({"Avric": "", "Jain": ""}, Avric="A1", Jain="C1")
    carry(scene, "Jain", "Chainmail")
    scene.play(Walk("Avric", to="B1", fatigue=1))
    scene.refused(Give("Chainmail", "Avric"), "move action")
