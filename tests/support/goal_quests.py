"""Small quests of many shapes, and a game of one in which only one side does anything."""

import random
from functools import cache
from pathlib import Path

from rules import api
from rules.moves.play.rounds import EndOverlord
from rules.player import bot_player
from tests.support import quests

FOLDER = Path(__file__).parents[1] / "rules" / "player" / "quests"
PARTY = {"Syndrael": "Knight", "Jain": "Thief"}
_IDLE = ("EndOverlord", "EndTurn", "Pass", "StartTurn")


@cache
def text_of(name):
    return (FOLDER / f"{name}.toml").read_text("utf-8")


def dice(seed):
    chance = random.Random(seed)
    return lambda die: chance.randrange(6)


def start(name, *edits, seed=1):
    """Set up one of the quests, after replacing each (old, new) text in its file."""
    text = text_of(name)
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    return api.new_table(quests.read(text), PARTY, dice(seed))


def _idle_move(table, seat):
    if seat == api.OVERLORD and api.is_legal(table, seat, EndOverlord()):
        return EndOverlord()
    moves = api.legal_moves(table, seat)
    by_kind = {type(command.move).__name__: command for command in reversed(moves)}
    return next((by_kind[kind] for kind in _IDLE if kind in by_kind), moves[0])


def play_unopposed(table, side, rounds, seed=1):
    """Let the bot play one side for at most so many rounds, and return the winner, if any."""
    roller = dice(seed)
    for number in range(100 * rounds):
        quest = table.game.quest
        if quest.winner or quest.round > rounds:
            break
        for seat in api.awaited(table).seats:
            if (seat == api.OVERLORD) != (side == "overlord"):
                move = _idle_move(table, seat)
            else:
                move = bot_player.choose_move(api.view(table, seat), seat, "normal", number)
            if move:
                api.play(table, seat, move, roller)
                break
    return table.game.quest.winner
