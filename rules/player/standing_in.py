"""Which seats the bot stands in for at a table that has gone idle."""

from collections.abc import Collection

from rules import awaiting, bot_seats
from rules.awaiting import Reason
from rules.state.table import ALLY, Table

_INTERRUPTIONS = (Reason.REACTION, Reason.QUESTION, Reason.SURGES)


def idle_seats(table: Table, had_a_turn: Collection[str]) -> list[str]:
    """List the awaited seats to lend to the bot.

    A seat that `had_a_turn` from it since a person last moved gets no second, so that a table that
    everyone has left comes to rest. A hold is a person's wish to wait, and is kept.
    """
    waiting = awaiting.awaited(table)
    if table.bot_lacks or waiting.reason is Reason.HOLD:
        return []
    awaited = [ALLY] if waiting.reason is Reason.ALLY else waiting.seats
    seats = [
        seat
        for seat in awaited
        if seat not in bot_seats.levels(table)
        and bot_seats.has_turn_to_play(table, seat)
        and (seat not in had_a_turn or waiting.reason in _INTERRUPTIONS)
    ]
    return seats[:1] if waiting.any_one else seats


def whole_turns(table: Table, seats: list[str]) -> list[str]:
    """Of the seats to be lent, those that get a turn and not just an answer to a card."""
    return [] if awaiting.awaited(table).reason in _INTERRUPTIONS else seats
