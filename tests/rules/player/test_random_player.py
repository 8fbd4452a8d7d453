"""Random play through the engine's front alone."""

import pytest

from rules import api, invariants
from rules.api import OVERLORD
from rules.player import random_player
from rules.quests.shipped_quests import shipped
from tests.support.front import seeded_table

PAIR = {"Syndrael": "Knight", "Leoric": "Necromancer"}


@pytest.mark.parametrize("quest", shipped())
def test_a_random_player_finishes_the_quest_with_overlord_cards(quest):
    table, roller, pick = seeded_table(quest, 1, PAIR)
    winner = random_player.play_quest(table, roller, pick)
    assert winner == table.game.quest.winner
    assert table.game.campaign.decks.discards["overlord"]
    invariants.check(table.game)


def test_a_seed_repeats_its_game():
    def game():
        table, roller, pick = seeded_table("The Marsh Beacon", 2, PAIR)
        return [random_player.play_next(table, roller, pick) for _ in range(30)]

    assert game() == game()


def test_a_game_that_does_not_end_is_reported():
    with pytest.raises(random_player.Stalled, match="after 3 moves"):
        random_player.play_quest(*seeded_table("The Marsh Beacon", 0), most_moves=3)


@pytest.mark.parametrize("quest", shipped())
def test_listed_moves_follow_from_the_seats_view_and_each_one_plays(quest):
    table, roller, pick = seeded_table(quest, 3, PAIR)
    for _ in range(25):
        for _ in range(3):
            random_player.play_next(table, roller, pick)
        before = api.copy(table)
        for seat in table.seat_names():
            moves = api.legal_moves(table, seat)
            assert moves == api.legal_moves(api.view(table, seat), seat)
            for move in {type(command.move): command for command in moves}.values():
                api.play(api.copy(table), seat, move, roller)
        assert table.game == before.game


def test_a_view_holds_no_pile_and_only_the_overlords_holds_the_hand():
    table, _, _ = seeded_table("The Marsh Beacon", 4)
    hero, overlord = (api.view(table, seat) for seat in ("syndrael", OVERLORD))
    assert overlord.secrets.hand == table.secrets.hand != hero.secrets.hand == []
    for seen in (hero, overlord):
        assert (seen.secrets.piles, seen.seats.key) == ({}, "")
        assert seen.game == table.game
        assert seen.game.figures[0] is not table.game.figures[0]
