"""The Overlord cards of the three classes, and the prices of all that are bought or won."""

import pytest

from rules.cards.library import built_in
from rules.cards.values import Condition, Kind
from rules.errors import Refusal
from rules.movement import walking
from rules.moves.manual.damage import Damage
from rules.moves.play import actions, rounds
from rules.moves.play.walk import Walk
from rules.turns import action_limits
from tests.support.overlord import (
    END,
    FAIL,
    HOARD,
    PASS,
    SPARE,
    armed,
    begin_overlords_turn,
    damage,
    discards,
    end_overlords_turn,
    hand,
    holding,
    names,
    open_a_door,
)
from tests.support.scene import Scene

DECKS = {
    "Magus": "Unholy Ritual 1 1 2 magic, Word of Pain 1 1 2 magic, Rise Again 2 2 1 magic, "
    "Word of Despair 2 2 1 magic, Diabolic Power 3 3 1 magic",
    "Saboteur": "Explosive Runes 1 1 2 trap, Web Trap 1 1 2 trap, "
    "Curse of the Monkey God 2 2 1 trap, Wicked Laughter 2 2 1 event, Uthuk Demon Trap 3 3 1 trap",
    "Warlord": "Blood Rage 1 1 2 event, Dark Fortitude 1 1 2 event, Bloodlust 2 2 1 event, "
    "Expert Blow 2 2 1 event, Reinforce 3 3 1 event",
    "Universal": "Dark Resilience 0 1 1 magic, Plan Ahead 0 1 2 event, Schemes 0 1 1 event, "
    "Dark Remedy 0 1 2 magic",
    "Reward": "Splig's Revenge 0 0 1 event, Twin Souls 0 0 1 magic",
}
"""Level, price, copies and trait."""


@pytest.mark.parametrize("deck", DECKS)
def test_each_deck_has_its_printed_cards(deck):
    cards = [card for card in built_in().cards.overlord.values() if card.deck == deck]
    assert (
        ", ".join(f"{c.name} {c.level} {c.xp} {c.copies} {c.trait}" for c in cards) == DECKS[deck]
    )


@pytest.mark.card("Unholy Ritual")
def test_unholy_ritual_draws_for_each_figure_keeps_two_and_costs_the_group_an_action():
    monsters = {"Zombie": "F1 F2", "Zombie master": "F3", "Barghest": "H1"}
    scene = armed("Unholy Ritual", monsters, top=SPARE[:4])
    begin_overlords_turn(scene, "Zombie 1", "Dark Remedy")
    assert hand(scene) == ["Blood Rage", "Word of Pain", "Web Trap"]
    assert discards(scene) == ["Unholy Ritual", "Dark Remedy"]
    fewer = [action_limits.more_actions(scene.game, monster) for monster in scene.game.monsters]
    assert fewer == [-1, -1, -1, 0]
    scene.play(END)
    assert action_limits.more_actions(scene.game, scene["Zombie 1"]) == 0


@pytest.mark.card("Word of Pain", ally=True)
def test_word_of_pain_hurts_whoever_fails_might():
    scene = armed("Word of Pain")
    end_overlords_turn(scene, *("gray 2", "black 2") * 3)
    assert damage(scene) == [0, 1, 1]


def slain(monster, space):
    scene = armed("Rise Again", {monster: space})
    name = scene.game.monsters[0].name
    scene.play(Damage(name, 20))
    assert names(scene) == []
    return scene, name


@pytest.mark.card("Rise Again")
def test_rise_again_brings_the_fallen_back_for_one_overlord_turn():
    scene, name = slain("Zombie master", "L1")
    begin_overlords_turn(scene, "G1")
    assert (scene.at(name), scene[name].kind, scene[name].damage) == ("G1", Kind.MASTER, 0)
    scene.play(END)
    assert names(scene) == []
    scene.to_overlord()
    assert names(scene) == []


@pytest.mark.card("Rise Again")
def test_rise_again_keeps_all_of_a_large_monster_within_five_spaces():
    scene, _ = slain("Ettin", "K1")
    begin_overlords_turn(scene)
    assert min(choice.label[0] for choice in scene.asking.choices) == "F"


@pytest.mark.card("Rise Again")
def test_rise_again_outlasts_a_reinforcement_of_the_same_group():
    scene, name = slain("Zombie", "L1")
    scene.add("Zombie", "D4")
    begin_overlords_turn(scene, "L1")
    assert (len(names(scene)), scene.at(name)) == (2, "L1")


@pytest.mark.card("Rise Again")
def test_rise_again_keeps_to_the_group_limit():
    scene, _ = slain("Zombie", "L1")
    scene.add("Zombie", "D4")
    scene.add("Zombie", "D5")
    assert "full strength" in begin_overlords_turn(scene)
    assert len(names(scene)) == 2


@pytest.mark.card("Rise Again")
def test_rise_again_is_not_for_lieutenants():
    scene, _ = slain("Belthir", "L1")
    assert hand(scene) == ["Rise Again"]


@pytest.mark.card("Rise Again")
def test_rise_again_says_where_with_no_map():
    scene = armed("Rise Again", {"Zombie": ""}, map=None)
    scene.play(Damage("Zombie 1", 20))
    assert "within 5 spaces of where Zombie 1 fell" in begin_overlords_turn(scene)


@pytest.mark.card("Word of Despair", ally=True)
def test_word_of_despair_tires_a_hero_after_each_action_of_one_turn():
    scene = armed("Word of Despair")
    end_overlords_turn(scene, *FAIL, *PASS, *FAIL)
    scene["Grisban"].fatigue = 3
    for name in ("Raythen", "Avric", "Grisban"):
        for _ in range(2):
            scene.play(actions.Special(scene[name].id, what="wait"))
        if scene.game.turn:
            scene.play(rounds.EndTurn())
    assert (scene["Grisban"].fatigue, scene["Avric"].fatigue, damage(scene)) == (4, 0, [1, 0, 0])
    scene.next_round()
    scene.play(actions.Special(scene["Grisban"].id, what="wait"))
    assert damage(scene) == [1, 0, 0]


@pytest.mark.card("Diabolic Power", ally=True)
@pytest.mark.parametrize(
    ("card", "hurt"),
    [("Bloodlust", [0, 0, 2]), ("Web Trap", [2, 2, 0]), ("Dark Remedy", [2, 0, 2])],
)
def test_diabolic_power_fetches_a_card_whose_trait_sets_the_test(card, hurt):
    scene = holding("Diabolic Power", top=["Blood Rage"])
    scene.to_overlord()
    scene.dice.load(*("gray 1", "black 2") * 3)
    assert card in scene.play_card("Diabolic Power", card)
    assert card in hand(scene)
    assert damage(scene) == hurt


@pytest.mark.card("Explosive Runes", ally=True)
def test_explosive_runes_deal_the_shields_beyond_awareness_within_two_spaces():
    scene = armed("Explosive Runes", map=HOARD, Avric="D1")
    scene.dice.load("gray 1", "black 3", *FAIL)
    scene.play(actions.Search(scene["Grisban"].id))
    assert damage(scene) == [3, 0, 2]


@pytest.mark.card("Explosive Runes")
def test_explosive_runes_ask_a_table_with_its_own_dice_by_how_much():
    scene = holding("Explosive Runes", map=None, own_dice=True)
    scene.arm("Explosive Runes", choice="At a door")
    open_a_door(scene, "Grisban", [], "Failed", "3")
    assert damage(scene) == [3, 0, 0]


@pytest.mark.card("Web Trap", ally=True)
def test_web_trap_catches_the_walker_and_neighbours_who_fail_might():
    scene = armed("Web Trap", Grisban="D3", Avric="C2")
    scene.arm("Web Trap", space="B3")
    scene.dice.load(*FAIL, *FAIL)
    scene.play(Walk(scene.ally.id, to="C3"))
    caught = [f.name for f in scene.game.figures if Condition.IMMOBILIZED in f.conditions]
    assert (caught, scene.at("Raythen")) == (["Avric Albright", "Raythen"], "B3")


def speed(scene, name):
    return walking.speed(scene.game, scene[name], action_limits.turn_of(scene.game, scene[name]))


@pytest.mark.card("Curse of the Monkey God")
def test_the_monkey_gods_curse_lasts_until_the_next_turn_ends():
    scene = armed("Curse of the Monkey God", {"Zombie": "B2"}, map=HOARD)
    scene.dice.load(*FAIL)
    scene.play(actions.Search(scene["Grisban"].id))
    with pytest.raises(Refusal, match="Monkey God"):
        scene.attack("Grisban", "Zombie")
    scene.attack("Zombie", "Grisban")
    assert scene.game.quest.attack.targets[0].faces == []
    scene.resolve()
    scene.play(END)
    scene.start("Grisban")
    assert speed(scene, "Grisban") == 5
    with pytest.raises(Refusal, match="Monkey God"):
        scene.attack("Grisban", "Zombie")
    scene.play(rounds.EndTurn())
    assert speed(scene, "Grisban") == 3


@pytest.mark.card("Curse of the Monkey God", ally=True)
def test_the_monkey_god_tests_the_hero_for_whom_the_ally_investigates():
    scene = armed("Curse of the Monkey God", map=HOARD, top=["Reinforce"], Avric="F5", Raythen="C1")
    scene.dice.load(*PASS)
    told = scene.play(actions.UseAbility(scene.ally.id, name="Investigate"))
    assert "Grisban the Thirsty passes the Knowledge test" in told
    assert (hand(scene), speed(scene, "Grisban")) == (["Reinforce"], 3)


@pytest.mark.card("Wicked Laughter", ally=True)
@pytest.mark.parametrize(("shields", "held"), [(2, ["Reinforce"]), (3, [])])
def test_wicked_laughter_tests_anew_one_lower_and_draws_on_a_second_pass(shields, held):
    scene = armed("Wicked Laughter", top=["Reinforce"])
    scene.give("Raythen", "poisoned")
    scene.dice.load(*PASS, f"gray {shields}", "black 0")
    scene.start("Raythen")
    assert (hand(scene), scene.ally.damage) == (held, 0 if held else 1)


@pytest.mark.card("Wicked Laughter")
def test_wicked_laughter_leaves_a_failed_test_alone():
    scene = armed("Wicked Laughter")
    scene.give("Grisban", "poisoned")
    scene.dice.load(*FAIL)
    scene.start("Grisban")
    assert hand(scene) == ["Wicked Laughter"]


@pytest.mark.card("Uthuk Demon Trap", ally=True)
@pytest.mark.parametrize(
    ("attribute", "roll", "dealt"),
    [("Might", PASS, 3), ("Awareness", PASS, 5), ("Might", FAIL, 12)],
)
def test_the_uthuk_demon_trap_deals_the_chosen_attribute_or_defeats(attribute, roll, dealt):
    scene = holding("Uthuk Demon Trap", map=None)
    scene.arm("Uthuk Demon Trap", choice="At a door")
    scene.dice.load(*roll)
    open_a_door(scene, "Raythen", attribute)
    assert (scene.ally.damage, scene.ally.defeated) == (dealt, roll is FAIL)


@pytest.mark.card("Uthuk Demon Trap")
def test_the_uthuk_demon_trap_knocks_out_a_searcher_who_fails():
    scene = armed("Uthuk Demon Trap", map=HOARD)
    scene.dice.load(*FAIL)
    scene.play(actions.Search(scene["Grisban"].id), "Might")
    assert scene["Grisban"].defeated


@pytest.mark.card("Blood Rage", ally=True)
def test_blood_rage_attacks_twice_and_then_defeats_the_monster():
    scene = armed("Blood Rage", {"Zombie": "B4"})
    end_overlords_turn(scene)
    scene.resolve()
    assert scene["Zombie 1"].standing
    scene.resolve()
    assert (damage(scene), names(scene), scene.game.quest.round) == ([0, 0, 8], [], 2)


@pytest.mark.card("Blood Rage")
def test_blood_rage_can_be_played_on_a_minion_that_reinforce_has_just_brought():
    scene = holding("Reinforce", {"Zombie master": "C4", "Zombie": "L1"})
    scene.deal("Blood Rage")
    scene.arm("Reinforce")
    scene.arm("Blood Rage")
    end_overlords_turn(scene, answers=("B4", "Zombie 2"))
    scene.resolve()
    scene.resolve()
    assert (damage(scene), names(scene)) == ([0, 0, 8], ["Zombie 1", "Zombie master"])


@pytest.mark.card("Bloodlust")
def test_bloodlust_can_be_the_very_card_that_the_knockout_drew():
    scene = holding("Schemes", top=["Bloodlust", "Reinforce", "Web Trap"])
    scene.play(Damage("Avric", 20))
    scene.play_card("Bloodlust")
    assert hand(scene) == ["Schemes", "Reinforce", "Web Trap"]


@pytest.mark.card("Explosive Runes", "Word of Pain")
def test_a_familiar_fails_word_of_pain_but_rolls_nothing_for_explosive_runes_to_count():
    scene = Scene({"Leoric": "Necromancer", "Avric": ""}, map=HOARD, Leoric="A1", Avric="L8")
    scene.use("Leoric", "Raise Dead", "A2")
    scene.deal("Explosive Runes", "Word of Pain")
    scene.arm("Explosive Runes")
    scene.arm("Word of Pain")
    scene.play(actions.Search(scene["Leoric"].id))
    assert (discards(scene), scene["Reanimate"].damage) == (["Explosive Runes"], 0)
    end_overlords_turn(scene)
    assert scene["Reanimate"].damage == 1


@pytest.mark.card("Dark Fortitude", ally=True)
def test_dark_fortitude_adds_two_shields():
    scene = armed("Dark Fortitude", {"Ettin": "B3"})
    scene.dice.load("blue 2r2h1s", "green 1h1s", "green 1h1s")
    scene.attack("Raythen", "Ettin")
    scene.resolve()
    assert scene["Ettin"].damage == 2


@pytest.mark.card("Bloodlust", ally=True)
def test_bloodlust_draws_two_more_for_a_hero_and_is_not_for_the_ally():
    scene = armed("Bloodlust", top=SPARE[:3])
    scene.play(Damage("Raythen", 20))
    assert hand(scene) == ["Bloodlust"]
    scene.play(Damage("Avric", 20))
    assert hand(scene) == list(SPARE[:3])


@pytest.mark.card("Expert Blow", ally=True)
@pytest.mark.parametrize("kept", [True, False])
def test_expert_blow_adds_two_damage_and_a_surge_takes_it_back(kept):
    scene = armed("Expert Blow", {"Zombie": "B4"})
    scene.to_overlord()
    scene.dice.load("blue 2r2h1s")
    scene.attack("Zombie", "Raythen")
    if kept:
        scene.surge("Keep Expert Blow")
    scene.resolve()
    assert scene.ally.damage == 6
    assert ("Expert Blow" in hand(scene), "Expert Blow" in discards(scene)) == (kept, not kept)


@pytest.mark.card("Reinforce")
def test_reinforce_fills_the_group_next_to_its_master_even_beside_heroes():
    scene = armed("Reinforce", {"Zombie master": "C2"})
    end_overlords_turn(scene, answers=("B1", "B2"))
    assert [scene.at(name) for name in names(scene)] == ["B1", "B2", "C2"]
