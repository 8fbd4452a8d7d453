"""Settling which ally a move means, when it says only "the ally"."""

from typing import TypeVar

from msgspec import structs

from rules.context import Context
from rules.moves.base import Move
from rules.state import THE_ALLY

KEY = "ally"
"""The question's key. A command's `ally` option answers it beforehand, with a typed name."""

AnyMove = TypeVar("AnyMove", bound=Move)
_FIELDS = ("actor", "who", "figure")


def settle(ctx: Context, move: AnyMove) -> AnyMove:
    """Return the move for the ally that was named, or else the active one, or else ask."""
    game, typed = ctx.game, ctx.answers.get(KEY)
    field = next((name for name in _FIELDS if getattr(move, name, None) == THE_ALLY), None)
    if field is None or not (allies := game.allies):
        return move
    if isinstance(typed, str):
        ally = game.named(typed, allies, "ally in this encounter")
    elif len(allies) == 1:
        return move
    elif typed is None and game.active_ally:
        ally = game.active_ally
    else:
        ally = ctx.ask_figure(KEY, "Which ally?", allies)
    return structs.replace(move, **{field: ally.id})
