import random

import pytest

from rules import api
from rules.figures import gear
from rules.moves.campaign.campaign_phase import Ready
from rules.moves.campaign.equipment import Equip
from rules.state import Owned
from tests.support.preparing import (
    KNIGHT,
    between_quests,
    dice,
    give,
    next_move,
    prepare,
    seat_a_person,
)


def worn(table, hero="Syndrael"):
    return gear.equipped(table.game, table.game.find(hero))


def test_a_hero_wields_the_better_weapon_and_keeps_the_shield():
    table = between_quests()
    give(table, "Syndrael", "Steel Broadsword", "Chainmail")
    prepare(table, KNIGHT)
    assert worn(table) == ["Steel Broadsword", "Chainmail", "Wooden Shield"]


def test_a_hero_does_not_give_up_a_rune_for_armor_that_forbids_it():
    table = between_quests()
    give(table, "Leoric", "Chainmail", "Leather Armor")
    prepare(table, api.seat_of(table.game.find("Leoric")))
    assert worn(table, "Leoric") == ["Arcane Bolt", "Leather Armor"]


@pytest.mark.parametrize("seed", range(6))
def test_changing_into_any_heap_of_gear_ends_and_loses_nothing(seed):
    table = between_quests()
    shop = sorted(name for name, item in table.game.cards.item.items() if item.cost)
    give(table, "Syndrael", *random.Random(seed).sample(shop, 9))
    held = [item.name for item in table.game.campaign.items]
    moves = prepare(table, KNIGHT)
    assert {type(move) for move in moves} == {Equip, Ready}
    assert [item.name for item in table.game.campaign.items] == held
    assert table.game.find("Syndrael").weapon


def test_an_item_found_in_a_quest_is_equipped_before_the_hero_acts():
    table = api.new_table("The Marsh Beacon", {"Syndrael": "Knight", "Jain": "Thief"}, dice())
    table.game.quest.round = 2
    give(table, "Syndrael", "Chainmail")
    assert prepare(table, KNIGHT) == [Equip(table.game.find("Syndrael").id, "Chainmail")]


def test_a_weapon_that_was_set_by_hand_is_never_put_away():
    table = between_quests()
    table.game.find("Syndrael").weapon = "Oak Staff"
    assert prepare(table, KNIGHT) == [Ready()]


def test_an_item_that_nobody_holds_goes_to_the_hero_whom_it_helps_most():
    table = between_quests(party={"Syndrael": "Knight", "Leoric": "Runemaster"})
    table.game.campaign.items.append(Owned("Chainmail"))
    for hero in reversed(table.game.heroes):
        prepare(table, api.seat_of(hero))
    assert "Chainmail" in worn(table)


def test_the_bot_leaves_gold_and_others_items_alone_when_a_person_is_in_the_party():
    table = between_quests()
    seat_a_person(table, api.seat_of(table.game.find("Jain")))
    campaign = table.game.campaign
    campaign.gold, campaign.decks.on_sale = 900, ["Steel Broadsword"]
    campaign.items.append(Owned("Chainmail"))
    give(table, "Jain", "Leather Armor")
    assert prepare(table, KNIGHT) == [Ready()]


def test_standing_in_for_a_person_changes_nothing_of_their_hero():
    table = between_quests(xp=3)
    give(table, "Syndrael", "Chainmail")
    seat_a_person(table, KNIGHT)
    assert next_move(table, KNIGHT) is None
