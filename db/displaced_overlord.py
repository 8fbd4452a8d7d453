"""Keeping an overlord's secrets from a player who took their seat unasked.

Between quests the seat holds nothing secret, so anyone at the table may take it. Undo and redo
must not then hand them the cards that its last player held.
"""

from db.records import Record
from rules.errors import Refusal
from rules.hints import Hint


def note(record: Record, former: int | None, mover: int) -> None:
    """Remember `former` if the move just played gave their seat to another player."""
    if former is not None and former not in (mover, record.table.seats.overlord):
        record.history.displaced_overlords.append((record.history.line, former))


def check_restored(record: Record, line: int) -> None:
    """Refuse an undo or redo that would give the overlord an earlier overlord's secrets.

    `line` is the log line that made the restored game.
    """
    table, displaced = record.table, record.history.displaced_overlords
    owner = next((player for until, player in displaced if line <= until), None)
    if table.overlord_has_secrets and owner not in (None, table.seats.overlord):
        raise Refusal(
            "That would bring back the secret cards or tokens of the player who was the "
            "overlord then. Unless you manage this channel, give them their seat back first.",
            hint=Hint.HAND_OVER_OVERLORD,
        )
