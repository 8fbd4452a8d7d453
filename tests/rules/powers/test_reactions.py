"""No player decides for the other side, at a table that waits for reactions."""

import pytest

from cogs.panel.equipment import sheet_offers
from rules import awaiting
from rules.cards.values import Condition
from rules.moves.play import attack_roll, rounds, use_power
from rules.moves.table import habits, party, settings
from rules.moves.table.defenses import SetDefenses
from rules.powers import defense_settings
from rules.state.table import Player, seat_of
from tests.support.game import ANN, OLGA
from tests.support.scene import Scene

BO = Player(77, "Bo")
HIT = ("blue 3r2h", "yellow 2h", "gray 0")
"""Four damage from a Zombie."""


def by_post(heroes, monsters=None, defenses="use", **at):
    scene = Scene(heroes, monsters=monsters or {"Zombie": "B1"}, **at)
    scene.table.settings.reactions = True
    scene.do(SetDefenses(defenses), ANN)
    return scene


def struck(scene, hero, *rolls):
    scene.dice.load(*(rolls or HIT))
    return scene.attack("Zombie", hero)


def knight(defenses="use"):
    return by_post({"Syndrael": "Knight"}, defenses=defenses, Syndrael="A1")


def awaited(scene):
    return [scene.table.seat_names()[seat] for seat in awaiting.awaited(scene.table).seats]


@pytest.mark.parametrize(
    ("group", "waits"), [("by post", True), ("live", False), ("one-off", False)]
)
def test_only_a_table_set_up_for_play_by_post_waits_for_reactions(group, waits):
    scene = Scene({"Syndrael": ""})
    scene.do(settings.ChooseGroup(group))
    assert scene.table.waits_for_reactions is waits


def test_a_shield_that_stops_damage_is_used_without_a_wait():
    scene = knight()
    assert "Syndrael uses Wooden Shield" in struck(scene, "Syndrael")
    assert awaited(scene) == ["Overlord"]
    scene.resolve()
    assert scene["Syndrael"].damage == 3


def test_a_released_table_keeps_its_shield_on_offer():
    scene = Scene({"Syndrael": "Knight"}, monsters={"Zombie": "B1"}, Syndrael="A1")
    struck(scene, "Syndrael")
    assert scene.can_use("Wooden Shield")
    scene.resolve()
    assert scene["Syndrael"].damage == 4


@pytest.mark.parametrize("defenses", ["use", "ask"])
@pytest.mark.parametrize(
    "rolls", [("blue X", "yellow 2h", "gray 0"), ("blue 5r1h", "yellow 2r1h", "gray 3")]
)
def test_a_shield_that_could_stop_nothing_is_neither_used_nor_waited_for(defenses, rolls):
    scene = knight(defenses)
    scene.game.find("Zombie").conditions.append(Condition.TERRIFIED)
    struck(scene, "Syndrael", *rolls)
    assert (awaited(scene), scene["Syndrael"].exhausted) == (["Overlord"], [])


def test_a_shield_that_pierce_cancels_is_kept():
    scene = by_post({"Avric": "Disciple"}, Avric="A1")
    scene.deal("Dirty Fighting")
    scene.arm("Dirty Fighting")
    assert "Dirty Fighting" in struck(scene, "Avric")
    assert scene.can_use("Wooden Shield")
    assert (awaited(scene), scene["Avric"].exhausted) == (["Overlord"], [])


def test_the_overlord_cannot_go_past_a_hero_who_asked_to_be_asked():
    scene = knight("ask")
    struck(scene, "Syndrael")
    assert awaited(scene) == ["Syndrael"]
    scene.refused(attack_roll.Resolve(), "waiting for the heroes to use a card", by=OLGA)
    scene.refused(use_power.Pass(), "a hero player’s move", by=OLGA)
    scene.go_on()
    scene.resolve()
    assert scene["Syndrael"].damage == 4


def test_a_feat_is_waited_for_even_when_defenses_are_used():
    scene = by_post({"Dezra": ""}, Dezra="A1")
    scene.start("Zombie")
    assert awaited(scene) == ["Dezra the Vile"]
    scene.refused(rounds.EndOverlord(sure=True), "waiting", by=OLGA)
    scene.use("Dezra", "Heroic feat")
    assert Condition.IMMOBILIZED in scene["Zombie"].conditions


def test_a_feat_that_could_change_nothing_is_not_waited_for():
    scene = by_post({"Dezra": ""}, Dezra="A1")
    scene["Zombie"].conditions.append(Condition.IMMOBILIZED)
    scene.start("Zombie")
    assert (awaited(scene), scene.game.quest.steps) == (["Overlord"], [])


def test_a_pass_for_the_round_lasts_until_the_next_round():
    scene = by_post({"Dezra": ""}, {"Zombie": "B1 B2"}, Dezra="A1")
    scene.start("Zombie 1")
    scene.play(use_power.Pass(for_round=True))
    scene.start("Zombie 2")
    assert awaited(scene) == ["Overlord"]
    scene.play(rounds.EndOverlord(sure=True))
    scene.start("Zombie 1")
    assert awaited(scene) == ["Dezra the Vile"]


def test_one_pass_covers_all_of_a_players_cards():
    scene = knight("ask")
    scene.equip("Syndrael", "Fortuna's Dice")
    struck(scene, "Syndrael")
    assert scene.can_use("Wooden Shield")
    assert scene.can_use("Fortuna")
    scene.go_on()
    assert awaited(scene) == ["Overlord"]


def test_a_player_passes_their_own_cards_and_not_a_waiting_friends():
    heroes = {"Syndrael": "Knight: Defend", "Avric": "Spiritspeaker"}
    scene = by_post(heroes, Syndrael="A2", Avric="A1")
    scene.table.seats.taken[seat_of(scene["Avric"])] = BO
    struck(scene, "Avric")
    assert awaited(scene) == ["Syndrael", "Avric Albright"]
    scene.do(use_power.Pass(), ANN)
    assert awaited(scene) == ["Avric Albright"]


def test_a_card_passed_at_the_attack_roll_is_waited_for_again_after_a_card_at_the_defense_roll():
    scene = by_post({"Grisban": "Knight"}, {"Baron Zachareth": "B1"}, Grisban="A1")
    scene["Zachareth"].relics = ["Staff of Shadows"]
    scene.deal("Dark Fortitude", "Dash")
    scene.arm("Dark Fortitude")
    scene.dice.load("blue 5r1h", "red 1h", "black 0")
    scene.attack("Grisban", "Zachareth")
    assert "plays Dark Fortitude" in scene.do(use_power.Pass(), OLGA)
    assert awaited(scene) == ["Overlord"]
    scene.do(use_power.Pass(), OLGA)
    assert awaited(scene) == ["Grisban the Thirsty"]


def test_a_hero_who_passed_is_asked_again_when_an_overlord_card_changes_the_attack():
    scene = knight("ask")
    scene.deal("Dark Might")
    struck(scene, "Syndrael")
    scene.go_on()
    scene.play_card("Dark Might")
    assert awaited(scene) == ["Syndrael"]


def test_the_overlord_cannot_go_past_a_card_on_offer_in_a_heros_own_turn():
    scene = by_post({"Leoric": "Runemaster: Quick Casting"}, {"Zombie": "B1 B2"}, Leoric="A1")
    scene.dice.load("blue X", "yellow 2h", "brown 0")
    scene.attack("Leoric", "Zombie 1")
    scene.resolve()
    scene.refused(use_power.Pass(), "a hero player’s move", by=OLGA)
    scene.refused(rounds.EndHeroes(), "move to make|waiting", by=OLGA)
    assert scene.can_use("Quick Casting")
    scene.go_on()
    assert not scene.game.quest.steps


def test_a_habit_set_for_one_card_outranks_the_players_choice():
    scene = knight("ask")
    scene.do(habits.SetHabit("Syndrael", "Wooden Shield", "offer"))
    struck(scene, "Syndrael")
    assert awaited(scene) == ["Overlord"]
    scene.do(habits.SetHabit("Syndrael", "Wooden Shield", "usual"))
    assert scene.table.seats.habits == {}


def test_whoever_takes_a_seat_is_asked_until_they_answer_or_play_on():
    scene = knight("ask")
    scene.do(SetDefenses("use"), OLGA)
    assert "Ask me first" not in scene.offered()
    scene.do(party.Assign("Syndrael", BO))
    assert defense_settings.yet_to_choose(scene.table) == [BO]
    assert {"Use my defenses for me", "Ask me first"} <= set(scene.offered())
    scene.do(rounds.StartTurn("Syndrael"), BO)
    assert "Ask me first" not in scene.offered()
    assert "Syndrael uses Wooden Shield" in struck(scene, "Syndrael")


def test_a_hold_offers_the_heroes_none_of_their_cards():
    scene = knight("ask")
    struck(scene, "Syndrael")
    scene.do(rounds.Hold(), OLGA)
    assert "Resume (overlord)" in scene.offered()
    assert not scene.can_use("Wooden Shield")
    assert not scene.can_use("Pass")
    scene.do(rounds.Resume(), OLGA)
    assert scene.can_use("Wooden Shield")


def test_a_heros_own_card_is_named_by_the_part_that_reacts():
    scene = Scene({"Jain": ""})
    labels = [offer.label for offer in sheet_offers(scene.table, scene["Jain"])[0].offers]
    assert "Jain Fairwood’s hero ability: use it for me" in labels
