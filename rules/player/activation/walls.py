"""Walling the heroes off from the monsters that they must defeat, or the place that they need."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rules.board.model import Footprint, Space
from rules.figures import positions
from rules.player.activation import distances
from rules.player.activation.assignments import speed_of
from rules.player.activation.distances import FAR, nearest
from rules.player.activation.situation import HIGHEST_STAKE, Situation
from rules.player.activation.targets import STEPS_BY_FATIGUE
from rules.state import Figure

SLACK = 6
"""A way round that is no more than this much longer makes a wall useless."""
KEEPING_ONE_OUT = 10.0
"""What it is worth to shut one enemy out for a round, if the quest hangs on it."""
SECOND_RANK = 0.5
"""The share of its worth that a wall keeps if friends already hold another wall."""
STILL_FAR_OFF = 0.25
"""The share of its worth that a wall has against an enemy who cannot arrive next turn anyway."""
WIDEST_GAP = 4
"""Nobody tries to close a place that is wider than this."""


class Gap(NamedTuple):
    """A line across one enemy's way."""

    spaces: frozenset[Space]
    """The part of it that no friend holds."""
    worth: float
    """What closing it is worth."""

    def worth_of_filling(self, spaces: Footprint) -> float:
        """What it is worth to stand here. Half a wall is worth less than half as much."""
        share = len(self.spaces.intersection(spaces)) / len(self.spaces)
        return float(self.worth * share**1.5)


class Wall:
    """Where one guard could bar the enemies' ways."""

    def __init__(self, situation: Situation, guard: Figure) -> None:
        goals = _goals_to_deny(situation) if _is_a_guard(situation, guard) else ()
        self._ways = [gaps for goal in goals if (gaps := _gaps(situation, guard, *goal))]

    def worth(self, spaces: Footprint) -> float:
        """What standing here is worth, counting every enemy that it helps to shut out."""
        if not self._ways:
            return 0.0
        return sum(max(gap.worth_of_filling(spaces) for gap in gaps) for gaps in self._ways)

    def best_spaces(self) -> frozenset[Space]:
        """The spaces where the guard does about the most good."""
        spaces = {space for gaps in self._ways for gap in gaps for space in gap.spaces}
        worths = {space: self.worth((space,)) for space in spaces}
        best = max(worths.values(), default=0)
        return frozenset(space for space in spaces if worths[space] >= 0.8 * best)


def _is_a_guard(situation: Situation, figure: Figure) -> bool:
    """Whether the figure is a monster that blocks, with no bounty and no errand of its own."""
    if not (situation.style.blocking and figure.is_monster):
        return False
    task = situation.assigned.get(figure.id)
    return not (task and task.leads) and all(f is not figure for f, _ in situation.hunted)


def _goals_to_deny(situation: Situation) -> Iterator[tuple[Figure, frozenset[Space], float]]:
    """Each enemy to shut out, with where it wants to be and what stopping it is worth.

    Monsters that can win by a defeat attack for that, and do not wall off an errand.
    """
    hunted = positions.occupied(friend for friend, _ in situation.hunted)
    stakes = sum(stake for _, stake in situation.hunted)
    must_wait = max(situation.thinking.goals.bounties.values(), default=0) < HIGHEST_STAKE
    for enemy in situation.enemies:
        if situation.passes_enemies(enemy):
            continue
        if hunted:
            yield enemy, hunted, KEEPING_ONE_OUT * min(1.0, 1.5 * stakes / HIGHEST_STAKE)
        elif must_wait and _has_an_errand_at_the_ambush(situation, enemy):
            yield enemy, situation.ambush, KEEPING_ONE_OUT


def _has_an_errand_at_the_ambush(situation: Situation, enemy: Figure) -> bool:
    task = situation.enemy_assigned.get(enemy.id)
    if not (task and task.leads and task.errand.ready):
        return False
    return task.errand.spaces == situation.ambush


def _gaps(
    situation: Situation, guard: Figure, enemy: Figure, goal: frozenset[Space], worth: float
) -> list[Gap]:
    """The narrow places on an enemy's way that the guards could still close this turn."""
    held = positions.occupied(situation.friends, guard)
    lines = [line for line in _lines(situation, enemy, goal) if len(line) <= WIDEST_GAP]
    if any(line <= held for line in lines):
        worth *= SECOND_RANK
    to_go = distances.walked_from(situation.grid.lattice, tuple(goal), frozenset())
    if nearest(to_go, enemy.spaces) > 2 * speed_of(situation.game, enemy) + STEPS_BY_FATIGUE:
        if nearest(to_go, tuple(situation.enemy_spaces)) < nearest(to_go, guard.spaces):
            return []  # Another enemy has got past the guard, and matters more.
        worth *= STILL_FAR_OFF
    lines = [line for line in lines if _can_close(situation, guard, line - held)]
    # All the guards favour the narrowest line, so that they do not each begin a different wall.
    narrowest = min(map(len, lines), default=0)
    return [Gap(line - held, worth * narrowest / len(line)) for line in lines if line - held]


def _lines(situation: Situation, enemy: Figure, goal: frozenset[Space]) -> list[frozenset[Space]]:
    """The sets of spaces that would each keep an enemy from its goal, if guards stood on them.

    Lava is no wall, since a hero will cross it. Nor is a line that an enemy stands in, since its
    friends can pass through it.
    """
    lattice = situation.grid.lattice
    to_go = distances.counted_from(lattice, tuple(sorted(goal)))
    direct = nearest(to_go, enemy.spaces)
    if direct in (0, FAR):
        return []
    gone = distances.counted_from(lattice, enemy.spaces)
    by_distance = defaultdict[int, set[Space]](set)
    for space, left in to_go.items():
        if 0 < left < direct and left + gone.get(space, FAR) <= direct + SLACK:
            by_distance[left].add(space)
    lines = [frozenset(line) for line in by_distance.values()]
    if not situation.hunted:
        outside = tuple(sorted(space for space, left in to_go.items() if left == 1))
        entrance = goal.intersection(situation.grid.distances(outside, 1))
        lines += [entrance, goal - situation.enemy_spaces]
    return [line for line in lines if line and line.isdisjoint(situation.enemy_spaces)]


def _can_close(situation: Situation, guard: Figure, gap: frozenset[Space]) -> bool:
    """Whether enough guards are near, and yet to go, to fill the spaces that are still open."""
    if len(gap) <= len(guard.spaces):
        return True
    away = distances.walked_from(situation.grid.lattice, tuple(gap), situation.enemy_spaces)
    return len(gap) <= len(guard.spaces) + sum(
        len(friend.spaces)
        for friend in situation.friends
        if friend is not guard and not friend.acted and _is_a_guard(situation, friend)
        if nearest(away, friend.spaces) <= 2 * speed_of(situation.game, friend)
    )
