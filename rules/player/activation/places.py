"""What it is worth to a figure to end its activation in each place."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.board.model import Footprint, Space, Terrain
from rules.figures import positions
from rules.player.activation.assignments import speed_of
from rules.player.activation.distances import BLOCKADE_COST, DOOR_COST, FAR, Distances, Way, nearest
from rules.player.activation.exposure import Exposure
from rules.player.activation.situation import Situation
from rules.player.activation.targets import Target
from rules.state import Figure

KEENEST_FIGHTER = 0.8
"""The most that a step toward a fight is worth."""
QUARRIES = 3
"""How many enemies a fighter keeps in mind as places to head for."""
TERRAIN_HARM = {Terrain.LAVA: 50.0, Terrain.PIT: 6.0, Terrain.SLUDGE: 2.0}
"""What it costs to stop there. Ending a turn in lava is a defeat."""


class Heading(NamedTuple):
    """Where a figure is going, and what each movement point toward it is worth."""

    way: Way
    costs: Distances
    per_point: float
    near_enough: int = 0
    arriving: float = 0
    """What being there is worth, for comparing it with other headings."""

    def worth(self, spaces: Footprint) -> float:
        left = max(0, nearest(self.costs, spaces) - self.near_enough)
        return self.arriving - self.per_point * left


class Lane(NamedTuple):
    """The way that an enemy needs, sliced by the distance that is left."""

    slices: dict[Space, int]
    widths: Counter[int]
    """How many spaces of each slice are still open to the enemy."""
    worth: float
    """What closing a whole slice is worth."""


class Places:
    """One figure's opinion of the map. Only differences between places mean anything."""

    def __init__(self, situation: Situation, figure: Figure, targets: Sequence[Target]) -> None:
        self._situation, self._figure = situation, figure
        self._speed = speed_of(situation.game, figure)
        self._known: dict[Footprint, float] = {}
        self._headings = self._choose_headings(targets)
        self.heading = next(iter(self._headings), None)
        self._exposure = Exposure(situation, figure)
        self._lanes = self._find_lanes() if situation.style.blocking else []
        self._wanted = self._spaces_that_friends_need()

    def worth(self, spaces: Footprint) -> float:
        if spaces not in self._known:
            self._known[spaces] = self._worth(spaces)
        return self._known[spaces]

    def _worth(self, spaces: Footprint) -> float:
        total = max([heading.worth(spaces) for heading in self._headings], default=0.0)
        total -= self._exposure.cost(spaces)
        total += max([_blocking(lane, spaces) for lane in self._lanes], default=0)
        total -= max([self._wanted.get(space, 0) for space in spaces])
        return total - min([TERRAIN_HARM.get(self._situation.grid.terrain(s), 0) for s in spaces])

    def _choose_headings(self, targets: Sequence[Target]) -> list[Heading]:
        """Its errand or the fight, whichever pays better for each step."""
        errand = self._errand_heading()
        if errand and errand.per_point >= KEENEST_FIGHTER:
            return [errand]
        fights = self._fight_headings(targets)
        if errand and not (fights and fights[0].per_point > errand.per_point):
            return [errand]
        return fights

    def _errand_heading(self) -> Heading | None:
        situation = self._situation
        task = situation.assigned.get(self._figure.id)
        if task is None:
            return None
        costs, enemies = task.way.costs, situation.enemy_spaces
        if not situation.passes_enemies(self._figure) and task.way.detour(enemies) < BLOCKADE_COST:
            costs = task.way.round_enemies(enemies)
        per_point = situation.pace(task) * situation.haste / self._speed
        return Heading(
            task.way, costs, per_point, near_enough=0 if task.leads and task.errand.ready else 2
        )

    def _fight_headings(self, targets: Sequence[Target]) -> list[Heading]:
        """The ways to the enemies that are worth most for the time that it takes to get there."""
        situation, figure = self._situation, self._figure
        attacks = [situation.usual_damage(figure, t.figure) * t.per_damage for t in targets]
        if not any(attacks):
            return []
        per_point = max(0.2, min(KEENEST_FIGHTER, 0.4 * max(attacks) / self._speed))
        reach, found = situation.striking_range(figure), []
        for target, attack in zip(targets, attacks, strict=True):
            way = situation.way_to(figure, frozenset(target.figure.spaces))
            if way.length < FAR:
                near_enough = 0 if way.through_doors else reach
                arriving = 0.45 * attack - per_point * DOOR_COST * way.through_doors
                found.append(Heading(way, way.costs, per_point, near_enough, arriving))
        return sorted(found, key=lambda heading: -heading.worth(figure.spaces))[:QUARRIES]

    def _find_lanes(self) -> list[Lane]:
        """The ways of the enemies that run errands, or that hunt a friend."""
        situation, figure = self._situation, self._figure
        held = positions.occupied(situation.friends, figure)
        sturdiness = min(1.3, 0.5 + situation.health_left(figure) / 8)
        found = []
        for enemy in situation.enemies:
            task = situation.enemy_assigned.get(enemy.id)
            if task and task.leads and not situation.passes_enemies(enemy):
                slices = task.way.lane(slack=3)
                widths = Counter(left for space, left in slices.items() if space not in held)
                worth = situation.pace(task) * situation.alarm * situation.style.blocking
                found.append(Lane(slices, widths, worth * sturdiness))
        return found

    def _spaces_that_friends_need(self) -> dict[Space, float]:
        """What it costs to stop where a friend must stand for its errand."""
        situation, found = self._situation, dict[Space, float]()
        taken = positions.occupied(situation.game.figures, self._figure)
        for friend in situation.friends:
            task = situation.assigned.get(friend.id)
            if task and task.leads and friend is not self._figure and task.way.length:
                free = task.errand.spaces - taken
                for space in free:
                    found[space] = found.get(space, 0) + 2 * situation.pace(task) / len(free) ** 2
        return found


def _blocking(lane: Lane, spaces: Footprint) -> float:
    """What it is worth to fill these spaces of a lane. Half a wall is worth far less than half."""
    filled = [lane.slices[space] for space in spaces if space in lane.slices]
    if not filled:
        return 0.0
    share = max([filled.count(left) / max(1, lane.widths[left]) for left in filled])
    return float(lane.worth * share**1.5)
