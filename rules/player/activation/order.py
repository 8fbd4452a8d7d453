"""The order in which a side's figures go."""

from collections.abc import Iterable
from enum import IntEnum, auto

from rules.player.activation import distances
from rules.player.activation.assignments import USUAL_SPEED, speed_of
from rules.player.activation.distances import FAR, nearest
from rules.player.activation.situation import Situation
from rules.state import Figure
from rules.turns import action_limits, whose_turn


def in_order(situation: Situation, figures: Iterable[Figure]) -> list[Figure]:
    """Sort figures by their part in the quest. Among equals, those in front go first."""
    if len(waiting := list(figures)) < 2:
        return waiting
    return sorted(waiting, key=lambda f: (_stage(situation, f), _way_left(situation, f)))


def waits_for_its_escort(situation: Situation, villager: Figure) -> bool:
    """Whether a hunted villager lets others go first, since it cannot reach its goal this round.

    It goes before the last of them, whose turn ends the heroes' part of the round.
    """
    game = situation.game
    if len(whose_turn.waiting_heroes(game)) + len(whose_turn.waiting_allies(game)) < 2:
        return False
    task = situation.assigned.get(villager.id)
    if not task or action_limits.running_turn(game, villager):
        return False
    steps = task.way.length + task.way.detour(situation.enemy_spaces)
    is_hunted = any(figure is villager for figure, _ in situation.hunted)
    return is_hunted and steps > 2 * speed_of(game, villager)


class Stage(IntEnum):
    """When in its side's turn a figure does best to go."""

    RUNS_A_CLEAR_ERRAND = auto()
    """What it does may open further steps to the others."""
    FIGHTS = auto()
    WAITS_FOR_OTHERS = auto()
    """Its way is barred, or its errand is not ready."""
    KNOCKED_OUT = auto()
    """Another may revive it in time for its turn."""


def _stage(situation: Situation, figure: Figure) -> Stage:
    if figure.defeated:
        return Stage.KNOCKED_OUT
    task = situation.assigned.get(figure.id)
    if not (task and task.leads):
        return Stage.FIGHTS
    if task.errand.ready and task.way.detour(situation.enemy_spaces) < 2:
        return Stage.RUNS_A_CLEAR_ERRAND
    return Stage.WAITS_FOR_OTHERS


def _way_left(situation: Situation, figure: Figure) -> int:
    """How far the figure is from the errand that it leads, or else from the nearest enemy."""
    if (task := situation.assigned.get(figure.id)) and task.leads:
        return task.way.length * USUAL_SPEED // speed_of(situation.game, figure)
    lattice = situation.grid.lattice
    aways = (distances.counted_from(lattice, enemy.spaces) for enemy in situation.enemies)
    return min((nearest(away, figure.spaces) for away in aways), default=FAR)
