"""Random play through the engine's front alone."""

import os
import re
from pathlib import Path

import pytest

from rules import api, invariants
from rules.api import OVERLORD
from rules.events import Said
from rules.player import random_player
from rules.quests.shipped_quests import shipped
from tests.support.front import seeded_table
from tests.support.random_table import RandomTable

PAIR = {"Syndrael": "Knight", "Leoric": "Necromancer"}


@pytest.mark.parametrize("quest", shipped())
def test_a_random_player_finishes_the_quest_with_overlord_cards(quest):
    table, roller, pick = seeded_table(quest, 1, PAIR)
    events = [e for _ in range(120) for e in random_player.play_next(table, roller, pick).events]
    assert any(isinstance(e, Said) and e.text.startswith("The overlord plays") for e in events)
    winner = random_player.play_quest(table, roller, pick)
    assert winner == table.game.quest.winner
    invariants.check(table.game)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "6"))))
def test_with_any_cards_and_with_or_without_a_map_no_move_passes_a_limit(seed):
    scene = RandomTable(seed, dealing=seed % 2 == 0)
    for _ in range(80):
        played = random_player.play_next(scene.table, scene.dice, scene.random.randrange)
        said = [event.text for event in played.events if isinstance(event, Said)]
        assert not [text for text in said if "must allow it" in text or "out of turn" in text]
    invariants.check(scene.game)


def test_the_example_in_the_docs_plays_to_a_win():
    page = (Path(__file__).parents[3] / "docs" / "architecture.md").read_text("utf-8")
    names = {}
    exec(re.search(r"```python\n(import random\n.*?)```", page, re.DOTALL)[1], names)
    assert names["winner"] == names["table"].game.quest.winner is not None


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
