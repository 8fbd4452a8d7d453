"""A player that makes random legal moves, for any seat."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from rules import api
from rules.api import Command
from rules.cards.vocabulary import SideName
from rules.dice import Roller
from rules.events import Event
from rules.moves.base import Move
from rules.moves.campaign.campaign_phase import Ready
from rules.moves.campaign.equipment import Equip
from rules.moves.play.overlord_hand import DisarmCard
from rules.moves.play.rounds import EndOverlord, StartTurn
from rules.state.table import Table

Pick = Callable[[int], int]
"""Returns a number from 0 up to but not including its argument, like `Random.randrange`."""
T = TypeVar("T")

MOST_MOVES = 20_000
OUT_OF_TURN_ODDS = 10
"""One time in this many, a seat that nobody waits for is given the chance to cut in."""
_MAY_TAKE_BACK = frozenset({DisarmCard, Equip, Ready})


class MovePlayed(NamedTuple):
    seat: str
    move: Command
    events: list[Event]


class Stalled(Exception):
    """The game cannot go on, or has not ended within the limit on moves."""


def choose_move(table: Table, seat: str, pick: Pick) -> Command | None:
    """Pick a kind of move and then a move of that kind, so that walks do not crowd out the rest.

    It takes nothing back, and activates every monster before it ends the overlord's turn.
    """
    by_kind: dict[type[Move], list[Command]] = {}
    for command in api.legal_moves(table, seat):
        kind = type(command.move)
        if not (kind in _MAY_TAKE_BACK and _takes_something_back(command.move)):
            by_kind.setdefault(kind, []).append(command)
    if StartTurn in by_kind:
        by_kind.pop(EndOverlord, None)
    return _one_of(_one_of(list(by_kind.values()), pick), pick) if by_kind else None


def play_next(table: Table, roller: Roller, pick: Pick) -> MovePlayed:
    """Make one move, usually for a seat that the game waits for."""
    everyone = list(table.seat_names())
    seats = list(api.awaited(table).seats) or everyone
    first = _one_of(everyone if pick(OUT_OF_TURN_ODDS) == 0 else seats, pick)
    for seat in dict.fromkeys((first, *seats)):
        if move := choose_move(table, seat, pick):
            return MovePlayed(seat, move, api.play(table, seat, move, roller))
    raise Stalled(f"No awaited seat has a legal move: {api.awaited(table)}.")


def play_quest(table: Table, roller: Roller, pick: Pick, most_moves: int = MOST_MOVES) -> SideName:
    """Play until the quest's last encounter is won, and return the winner."""
    for _ in range(most_moves):
        quest = table.game.require_quest()
        if quest.winner and not table.game.encounter_follows:
            return quest.winner
        play_next(table, roller, pick)
    raise Stalled(f"Nobody has won after {most_moves} moves.")


def _takes_something_back(move: Move) -> bool:
    match move:
        case DisarmCard() | Equip(off=True) | Ready(ready=False):
            return True
    return False


def _one_of(options: Sequence[T], pick: Pick) -> T:
    return options[pick(len(options))]
