"""The moves that must wait until an encounter's set-up is over."""

from rules.errors import Refusal
from rules.hints import Hint
from rules.moves.base import Action, Move
from rules.moves.campaign import quest, travel
from rules.moves.manual import corrections
from rules.moves.play import activation_order, overlord_hand, rounds, use_power
from rules.state import Game

_PLAY = (
    Action,
    rounds.StartTurn,
    rounds.EndTurn,
    rounds.EndHeroes,
    rounds.SkipAlly,
    rounds.EndOverlord,
    rounds.StandUp,
    rounds.Hold,
    activation_order.PickMonster,
    activation_order.PickCompanion,
    activation_order.SkipGroup,
    overlord_hand.PlayCard,
    overlord_hand.DrawCard,
    corrections.FixRound,
    travel.Travel,
    travel.SkipTravel,
    quest.NextEncounter,
    use_power.UsePower,
)


def check(game: Game, move: Move) -> None:
    """Refuse a move of play during set-up, unless a correction has set off a card or a win."""
    if game.quest and game.quest.waits_for_begin and isinstance(move, _PLAY):
        raise Refusal(
            "This encounter is still being set up. Press Begin first.", hint=Hint.SEE_THE_MOVES
        )
