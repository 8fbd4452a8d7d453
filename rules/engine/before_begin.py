"""The moves that must wait until an encounter's set-up is over."""

from rules.errors import Refusal
from rules.hints import Hint
from rules.moves.base import Move
from rules.state import Game


def check(game: Game, move: Move) -> None:
    """Refuse a move of play during set-up, unless a waiting card or a win must be settled."""
    if game.quest and game.quest.waits_for_begin and move.PURPOSE.waits_for_begin:
        raise Refusal(
            "This encounter is still being set up. Press Begin first.", hint=Hint.SEE_THE_MOVES
        )
