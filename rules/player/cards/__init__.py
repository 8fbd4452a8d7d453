"""Choosing when to use cards, and answering what they ask."""

from rules import api
from rules.api import Command
from rules.moves.play.attack_roll import Resolve
from rules.moves.play.use_power import Pass, Respond
from rules.player.thinking import Option, Thinking
from rules.state import Figure
from rules.state.steps import PendingQuestion


def answer(thinking: Thinking) -> Command | None:
    """Choose the move for a waiting step: an open attack, a moment for cards, or a question."""
    table, move = thinking.table, Command(Pass())
    if thinking.game.require_quest().attack:
        move = Command(Resolve(best=True))
    elif isinstance(question := thinking.game.require_quest().steps[-1], PendingQuestion):
        choices = table.secrets.private_choices if question.private else question.choices
        values, move = [choice.value for choice in choices], Command(Respond())
        if values:
            first = values[: question.most] if question.most else values[0]
            move = move.answered(question.key, first)
    return move if api.is_legal(table, thinking.seat, move) else None


def card_actions(thinking: Thinking, figure: Figure) -> list[Option]:
    """List the cards that the figure could spend an action on, each with its worth."""
    return []


def free_move(thinking: Thinking, planned: Command | None) -> Command | None:
    """Choose a card that costs no action and should be played or armed before the planned move."""
    return None
