"""The bot's choices about cards, made on a scene."""

from rules import api
from rules.api import OVERLORD, Command
from rules.moves.play.rounds import EndTurn
from rules.player import cards, free_cards
from rules.player.thinking import Thinking


def thinking(scene, who=None, level="hard"):
    """What the bot knows in a hero's seat or, with no name, in the overlord's."""
    seat = api.seat_of(scene[who]) if who else OVERLORD
    return Thinking(api.view(scene.table, seat).cached(), seat, level, 0)


def play(scene, who, move):
    return api.play(scene.table, api.seat_of(scene[who]) if who else OVERLORD, move, scene.dice)


def answer_all(scene):
    """Let the bot answer every waiting step for both sides, and return its moves."""
    moves = []
    while scene.game.quest.steps:
        seat = api.awaited(scene.table).seats[0]
        command = cards.answer(Thinking(api.view(scene.table, seat).cached(), seat, "hard", 0))
        api.play(scene.table, seat, command, scene.dice)
        moves.append(command.move)
        assert len(moves) < 50, moves
    return moves


def action_worths(scene, who, seat=None, level="hard"):
    """The worth of each card action, by the card and the space walked to first, if any."""
    knows = thinking(scene, None if scene[who].is_monster else seat or who, level)
    found = cards.card_actions(knows, knows.game.find(who))
    return {
        getattr(command.move, "card", None) or (command.move.using, command.move.to): worth
        for command, worth in found
    }


def free_move(scene, who, planned=None):
    """The free card that the bot would use first. By default the figure is about to finish."""
    figure = scene[who]
    knows = thinking(scene, None if figure.is_monster else who)
    command = free_cards.free_move(knows, Command(planned or EndTurn(figure.id)))
    return command and command.move
