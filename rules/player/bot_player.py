"""The bot in a seat: choosing one move from what that seat can see."""

from rules.api import Command
from rules.player import activation, cards, preparation, random_player
from rules.player.levels import Level
from rules.player.thinking import Thinking
from rules.state.table import Table


def choose_move(view: Table, seat: str, level: Level, seed: int) -> Command | None:
    """Choose the seat's next legal move, or None if it has nothing that it wants to do.

    Nothing is remembered between moves, so the same view and seed always give the same move.
    """
    thinking = Thinking(view.cached(), seat, level, seed)
    if level == "random":
        return random_player.choose_move(view, seat, thinking.pick)
    quest = view.game.quest
    if quest and quest.steps:
        return cards.answer(thinking)
    if move := preparation.prepare(thinking):
        return move
    if quest is None or quest.winner:
        return None
    planned = activation.take_turn(thinking)
    return cards.free_move(thinking, planned) or planned
