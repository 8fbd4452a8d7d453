"""Undo, redo and erasing a table, which the store carries out."""

from rules.context import Context
from rules.hints import Hint
from rules.moves.base import Move
from rules.state.table import Side


class HistoryMove(Move, frozen=True):
    """A move to an earlier or later state of the game.

    The store holds those states and restores them, so the rules only check the player's seat.
    """

    IN_GAME = False

    def apply(self, ctx: Context) -> None:
        pass


class Undo(HistoryMove, frozen=True):
    steps: int = 1
    line: int | None = None


class Redo(HistoryMove, frozen=True):
    pass


class Forget(Move, frozen=True):
    """Erase the table's game, seats, log and undo history, after a confirmation."""

    SIDE = Side.ORGANIZER
    UNDER_HOLD = True

    def check(self, ctx: Context) -> None:
        ctx.confirm(
            "ok",
            "Erase this table’s game, seats, log and undo history for good? This cannot be undone.",
            "Erase everything",
            own=True,
            hint=Hint.EXPORT,
        )

    def apply(self, ctx: Context) -> None:
        ctx.say(f"{ctx.player.name} erased this table.", Hint.SET_UP)
