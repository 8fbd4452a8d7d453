"""The bot in a seat: choosing one move from what that seat can see."""

from collections.abc import Sequence

from rules.api import Command, seat_of
from rules.player import activation, cards, free_cards, preparation, random_player
from rules.player.activation import aiming
from rules.player.levels import Level
from rules.player.thinking import Thinking
from rules.state.table import Table


def choose_move(
    view: Table,
    seat: str,
    level: Level,
    seed: int,
    plays_ally: bool = True,
    plays_hero: bool = True,
) -> Command | None:
    """Choose the seat's next legal move, or None if it has nothing that it wants to do.

    Nothing is remembered between moves, so the same view and seed always give the same move.
    A hero's seat leaves the ally and villagers to others unless it `plays_ally`, and plays only
    them unless it `plays_hero`.
    """
    thinking = Thinking(view.cached(), seat, level, seed, plays_ally, plays_hero)
    if level == "random":
        return random_player.choose_move(view, seat, thinking.pick)
    if (move := preparation.prepare(thinking)) or preparation.play_must_wait(thinking):
        return move
    if view.game.require_quest().steps:
        return cards.answer(thinking, aiming.targets_to_choose_from(thinking))
    planned = activation.take_turn(thinking)
    return free_cards.free_move(thinking, planned) or planned


def next_seat(view: Table, seats: Sequence[str], level: Level) -> str:
    """Choose which of several awaited seats should move first. `view` is any of theirs."""
    heroes = [hero for hero in view.game.heroes if seat_of(hero) in seats and not hero.acted]
    if len(heroes) < 2 or level == "random":
        return seat_of(heroes[0]) if heroes else seats[0]
    return seat_of(activation.first_to_go(Thinking(view.cached(), seats[0], level, 0), heroes))
