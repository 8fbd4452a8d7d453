"""The choices outside the rounds: set-up, travel, and the time between quests."""

from rules.api import Command
from rules.player import random_player
from rules.player.thinking import Thinking


def prepare(thinking: Thinking) -> Command | None:
    """Choose a move of set-up, travel or the campaign phase. None if there is none to make."""
    quest = thinking.game.quest
    if quest is None or quest.winner or quest.unchosen:
        return random_player.choose_move(thinking.table, thinking.seat, thinking.pick)
    return None
