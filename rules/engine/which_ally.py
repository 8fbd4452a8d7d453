"""Settling which ally a move means, when it says only "the ally"."""

from typing import TypeVar

from msgspec import structs

from rules.context import Context
from rules.moves.base import Action, Move
from rules.moves.play.rounds import SkipAlly, StartTurn
from rules.state import THE_ALLY
from rules.turns import whose_turn

KEY = "ally"
"""The question's key. A command's `ally` option answers it beforehand, with a typed name."""

AnyMove = TypeVar("AnyMove", bound=Move)
_FIELDS = ("actor", "who", "figure")
_IN_AN_ACTIVATION = (Action, StartTurn, SkipAlly)


def settle(ctx: Context, move: AnyMove) -> AnyMove:
    """Return the move for the named ally, the active one or the only one left to act, or ask."""
    game, typed = ctx.game, ctx.answers.get(KEY)
    field = next((name for name in _FIELDS if getattr(move, name, None) == THE_ALLY), None)
    if field is None or not (allies := game.allies):
        return move
    waiting = whose_turn.waiting_allies(game)
    if isinstance(typed, str):
        ally = game.named(typed, allies, "ally in this encounter")
    elif len(allies) == 1:
        return move
    elif typed is None and game.active_ally:
        ally = game.active_ally
    elif typed is None and isinstance(move, _IN_AN_ACTIVATION) and len(waiting) == 1:
        ally = waiting[0]
    else:
        ally = ctx.ask_figure(KEY, "Which ally?", allies)
    return structs.replace(move, **{field: ally.id})
