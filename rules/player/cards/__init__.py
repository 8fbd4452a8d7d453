"""Choosing when to use cards, and answering what they ask."""

from rules.api import Command
from rules.player import random_player
from rules.player.thinking import Option, Thinking
from rules.state import Figure


def answer(thinking: Thinking) -> Command | None:
    """Choose the move for a waiting step: an open attack, a moment for cards, or a question."""
    return random_player.choose_move(thinking.table, thinking.seat, thinking.pick)


def card_actions(thinking: Thinking, figure: Figure) -> list[Option]:
    """List the cards that the figure could spend an action on, each with its worth."""
    return []


def free_move(thinking: Thinking, planned: Command | None) -> Command | None:
    """Choose a card that costs no action and should be played or armed before the planned move."""
    return None
