"""Choosing who goes next, where they stand and what they do there."""

from rules.api import Command
from rules.player import random_player
from rules.player.thinking import Thinking


def take_turn(thinking: Thinking) -> Command | None:
    """Choose the next move of the seat's turn, while no step is waiting."""
    return random_player.choose_move(thinking.table, thinking.seat, thinking.pick)
