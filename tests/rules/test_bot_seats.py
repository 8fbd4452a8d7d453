"""How long a lent turn lasts, and whom a table waits for while the bot has a seat."""

import random

import pytest

from rules import api, awaiting, bot_seats
from rules.engine import referee
from rules.moves.play.rounds import EndTurn, SkipAlly, StartTurn
from rules.moves.table.history import Undo
from rules.moves.table.seat_bot import LendTurn, SeatBot
from rules.state.table import OVERLORD, Player

ANN = Player(1, "Ann")


def roller(die):
    return random.Random(1).randrange(6)


@pytest.fixture
def table():
    table = api.new_table("The Marsh Beacon", {"Syndrael": "", "Ashrian": ""}, roller)
    table.seats.taken = {api.seat_of(hero): ANN for hero in table.game.heroes}
    return table


def do(table, *moves):
    for move in moves:
        referee.play(table, api.Command(move), ANN, roller)


@pytest.mark.parametrize(("seat", "figure"), [("Ashrian", "Ashrian"), ("ally", "Serena")])
def test_a_loan_lasts_until_that_figures_turn_ends(table, seat, figure):
    do(table, LendTurn(seat), EndTurn("Syndrael"), StartTurn(figure))
    assert bot_seats.levels(table) == {seat.lower(): "normal"}
    api.play(table, "ashrian", EndTurn(figure), roller)
    assert not bot_seats.levels(table)


def test_an_undo_ends_a_loan(table):
    do(table, LendTurn("Ashrian"), Undo())
    assert not bot_seats.levels(table)


def test_nobody_is_awaited_in_place_of_the_bot(table):
    do(table, SeatBot("overlord"), EndTurn("Syndrael"), EndTurn("Ashrian"), SkipAlly())
    waiting = awaiting.awaited(table)
    assert waiting.seats == (OVERLORD,)
    assert awaiting.players(table, waiting) == []
