"""Undo, redo and erasing: moves on what the store holds."""

from rules.context import Context
from rules.hints import Hint
from rules.moves.base import Move
from rules.state.table import Side


class HistoryMove(Move, frozen=True):
    """Goes to another state of the game. Only the store has those, so only the seat is ours."""

    IN_GAME = False

    def apply(self, ctx: Context) -> None:
        pass


class Undo(HistoryMove, frozen=True):
    steps: int = 1
    line: int | None = None


class Redo(HistoryMove, frozen=True):
    pass


class Forget(Move, frozen=True):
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
