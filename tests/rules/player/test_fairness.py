"""The bot's choices depend on nothing that its seat cannot see.

`SEEDS=20 pytest tests/rules/player/test_fairness.py` tries more games.
"""

import os
import random
from functools import cache
from itertools import chain, islice
from typing import get_args

import pytest

from arena.games import set_up
from rules import api, decks
from rules.api import OVERLORD
from rules.player.arena.match import Strategy
from rules.player.levels import Level
from rules.quests.shipped_quests import shipped
from rules.state.decks import ArmedCard, DeckName
from tests.support.zones import assert_each_card_is_in_one_place

SEEDS = range(int(os.environ.get("SEEDS", "1")))
MOVES = 120
SAMPLED = {*range(8), *range(0, MOVES, 7)}
"""The moves before which choices are compared. Tokens are face down only for the first few."""


def other_hand(table, chance):
    cards = decks.pile(table, "overlord")
    held = len(table.secrets.hand)
    dealt = chance.sample(table.secrets.hand + cards, held + len(cards))
    table.secrets.hand, cards[:] = dealt[:held], dealt[held:]
    table.secrets.armed, table.secrets.past = [], []


def other_armed_cards(table, chance):
    secrets = table.secrets
    secrets.armed = [] if secrets.armed else [ArmedCard(card) for card in secrets.hand]


def other_piles(table, chance):
    for deck in get_args(DeckName):
        chance.shuffle(decks.pile(table, deck))


def other_objective_faces(table, chance):
    tokens, faces = list(table.secrets.objectives), list(table.secrets.objectives.values())
    table.secrets.objectives = dict(zip(tokens, faces[1:] + faces[:1], strict=True))


def other_search_faces(table, chance):
    tokens = [token for token in table.game.board.tokens if token.kind == "search"]
    table.secrets.faces = {str(chance.choice(tokens).at): "unique"} if tokens else {}


def other_shuffle_key(table, chance):
    table.seats.key = str(chance.random())


HIDDEN_FROM_ALL = {
    other_piles: lambda view: view.secrets.piles,
    other_search_faces: lambda view: view.secrets.faces,
    other_shuffle_key: lambda view: view.seats.key,
}
HIDDEN_FROM_HEROES = HIDDEN_FROM_ALL | {
    other_hand: lambda view: view.secrets.hand,
    other_armed_cards: lambda view: view.secrets.armed,
    other_objective_faces: lambda view: view.secrets.objectives,
}
"""For each secret, a way to change it and a way to peek at it."""


@cache
def positions(seed):
    """Tables from the first rounds of a game, each with a seat that is awaited there."""
    quest = list(shipped().values())[seed % len(shipped())]
    _, match = set_up(quest, "normal", "normal", seed)
    played = enumerate(chain([None], islice(match.moves(), MOVES)))
    tables = (api.copy(match.table) for number, _ in played if number in SAMPLED)
    return [(table, api.awaited(table).seats[0]) for table in tables]


def choices_that_differ(strategy, seed, look=api.view):
    """Yield each seat that chooses another move once all that it cannot see is changed."""
    chance = random.Random(seed)
    for number, (table, seat) in enumerate(positions(seed)):
        twin = api.copy(table)
        for change in HIDDEN_FROM_ALL if seat == OVERLORD else HIDDEN_FROM_HEROES:
            change(twin, chance)
        assert_each_card_is_in_one_place(twin)
        assert twin.game == table.game
        one, other = (strategy.choose_move(look(t, seat), seat, number) for t in (table, twin))
        if one != other:
            yield seat, one, other


@pytest.mark.parametrize("level", get_args(Level))
@pytest.mark.parametrize("seed", SEEDS)
def test_games_that_differ_only_in_what_a_seat_cannot_see_get_the_same_choices(seed, level):
    assert {seat == OVERLORD for _, seat in positions(seed)} == {True, False}
    assert list(choices_that_differ(Strategy(level), seed)) == []


class Cheat:
    """Picks among the legal moves by what it finds of one secret."""

    def __init__(self, peek):
        self.peek = peek

    def choose_move(self, view, seat, seed):
        return random.Random(repr(self.peek(view))).choice(api.legal_moves(view, seat))


@pytest.mark.parametrize("change", HIDDEN_FROM_HEROES, ids=lambda change: change.__name__)
def test_a_cheat_is_caught_if_it_is_shown_the_whole_table(change):
    cheat = Cheat(HIDDEN_FROM_HEROES[change])
    assert any(choices_that_differ(cheat, 0, look=lambda table, seat: api.copy(table)))


def test_a_cheat_finds_nothing_in_its_seats_view():
    cheat = Cheat(lambda view: [peek(view) for peek in HIDDEN_FROM_HEROES.values()])
    assert not any(choices_that_differ(cheat, 0))
