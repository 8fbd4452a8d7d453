"""A match counts what a strategy gets wrong, and always comes to an end."""

from itertools import islice

import pytest

from arena.games import set_up
from rules.api import Command
from rules.moves.play.rounds import EndOverlord
from rules.player.arena import match as matches
from rules.player.arena.lineups import choose_lineup
from rules.player.arena.match import Strategy
from rules.quests.shipped_quests import shipped

MARSH = shipped()["The Marsh Beacon"]


def with_heroes_who(choose):
    class Faulty(Strategy):
        def choose_move(self, view, seat, seed):
            return choose()

    _, match = set_up(MARSH, "random", "random", 0)
    match.strategies["heroes"] = Faulty("random")
    return match


@pytest.mark.parametrize(
    ("choose", "told"),
    [
        (lambda: 1 / 0, "The bot failed: ZeroDivisionError: division by zero (test_match.py:"),
        (lambda: Command(EndOverlord()), "Illegal EndOverlord: "),
        (lambda: None, "No awaited seat chose a move, for "),
    ],
)
def test_a_fault_is_noted_and_a_legal_move_keeps_the_game_going(choose, told):
    match = with_heroes_who(choose)
    assert len(list(islice(match.moves(), 8))) == 8
    assert match.faults
    assert all(fault.what.startswith(told) for fault in match.faults)
    assert match.faults[0].when.startswith("encounter 1, round 1")


@pytest.mark.parametrize(
    ("limit", "told"),
    [("MOST_ROUNDS", "Nobody had won after 1"), ("MOST_MOVES_IN_A_ROUND", "A round had not ended")],
)
def test_a_game_that_goes_on_too_long_stops_with_a_fault_and_no_winner(monkeypatch, limit, told):
    monkeypatch.setattr(matches, limit, 1)
    _, match = set_up(MARSH, "random", "random", 0)
    assert list(match.moves())
    assert match.winner is None
    assert [fault.what[: len(told)] for fault in match.faults] == [told]


def test_any_six_games_in_a_row_have_each_size_of_party_with_each_ally():
    lineups = [choose_lineup(MARSH, number, lambda count: 0) for number in range(1000, 1006)]
    assert {(len(lineup.party), lineup.ally) for lineup in lineups} == {
        (size, ally) for size in (2, 3, 4) for ally in ("Serena", "Raythen")
    }
