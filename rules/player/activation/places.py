"""What it is worth to a figure to end its activation in each place."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from rules.board.bitboards import Lattice
from rules.board.model import Footprint, Space, Terrain, TokenKind
from rules.cards.values import Kind
from rules.player.activation import blocking, lateness
from rules.player.activation.assignments import Assignment, speed_of
from rules.player.activation.distances import (
    BLOCKADE_COST,
    DOOR_COST,
    FAR,
    Distances,
    Way,
    nearest,
    walked_from,
)
from rules.player.activation.exposure import Exposure
from rules.player.activation.situation import HIGHEST_STAKE, Situation
from rules.player.activation.targets import Target
from rules.player.activation.walls import Wall
from rules.player.goals import Errand
from rules.powers.route_warnings import RouteWarnings
from rules.state import Figure
from rules.tokens import map_tokens

IDLE_STEP, KEENEST_FIGHTER = 0.25, 0.8
"""The least and the most that a step toward a fight is worth."""
STEP_AWAY, OUT_OF_REACH = 0.7, 14
"""What each step from its pursuers is worth to a monster that hides, and how many steps count."""
STEP_TO_AN_AMBUSH, AMBUSH_WIDTH = 0.5, 3
"""What each step toward an ambush is worth, and how near to its middle is near enough."""
CLOSE_BY = 2
"""How near to an errand a figure waits, if it is not ready or a friend leads it."""
MOST_FIGHT_HEADINGS = 3
"""The most enemies that a figure considers walking toward."""
TERRAIN_HARM = {Terrain.LAVA: 50.0, Terrain.PIT: 6.0, Terrain.SLUDGE: 2.0}
"""What it costs to stop there. Ending a turn in lava is a defeat."""


@lru_cache(maxsize=1024)
def _terrain_harm(lattice: Lattice, spaces: Footprint) -> float:
    return min([TERRAIN_HARM.get(lattice.terrain(space), 0) for space in spaces])


class Heading(NamedTuple):
    """Where a figure is going, and what each movement point toward it is worth."""

    way: Way
    costs: Distances
    per_point: float
    near_enough: int = 0
    arriving: float = 0
    """What being there is worth, for comparing it with other headings."""

    def worth(self, spaces: Footprint) -> float:
        left = nearest(self.costs, spaces) - self.near_enough
        return self.arriving - self.per_point * left if left > 0 else self.arriving


class Places:
    """Rates each place where one figure could stop. Only the differences mean anything."""

    def __init__(self, situation: Situation, figure: Figure, targets: Sequence[Target]) -> None:
        self._situation, self._figure = situation, figure
        self._speed = speed_of(situation.game, figure)
        self._known: dict[Footprint, float] = {}
        self._is_hunted = figure.is_monster and any(f is figure for f, _ in situation.hunted)
        self._pursuit = self._ways_of_pursuers()
        self._wall = Wall(situation, figure)
        self._warnings = RouteWarnings(situation.thinking.table, figure)
        self._headings = self._choose_headings(targets)
        self.heading = next(iter(self._headings), None)
        self._standing_errand = self._errand_done_by_standing()
        self.exposure = Exposure(situation, figure)
        self._lanes = blocking.lanes(situation, figure)
        self._wanted = blocking.spaces_that_friends_need(situation, figure)

    def worth(self, spaces: Footprint) -> float:
        if spaces not in self._known:
            self._known[spaces] = self._worth(spaces)
        return self._known[spaces]

    def _worth(self, spaces: Footprint) -> float:
        total = max([heading.worth(spaces) for heading in self._headings], default=0.0)
        if self._standing_errand and not self._standing_errand.spaces.isdisjoint(spaces):
            total += self._standing_errand.worth
        total -= self.exposure.cost(spaces)
        if self._lanes:
            total += max([lane.worth_of_filling(spaces) for lane in self._lanes])
        total += self._wall.worth(spaces) + self._worth_of_hiding(spaces)
        if not self._wanted.keys().isdisjoint(spaces):
            total -= max([self._wanted.get(space, 0) for space in spaces])
        if self._warnings.possible and self._warnings.defeats_at(spaces[0]):
            return total - TERRAIN_HARM[Terrain.LAVA]
        return total - _terrain_harm(self._situation.grid.lattice, spaces)

    def _ways_of_pursuers(self) -> list[Distances]:
        """How far each enemy must walk, if this is a hunted monster that need only survive.

        That is so if a friend runs its errand, or if its side only has to wait.
        """
        situation = self._situation
        task = situation.assigned.get(self._figure.id)
        is_spare = not task.leads if task else situation.thinking.goals.wins_by_waiting
        if not (situation.style.blocking and self._is_hunted and is_spare):
            return []
        lattice = situation.grid.lattice
        return [walked_from(lattice, enemy.spaces, frozenset()) for enemy in situation.enemies]

    def _worth_of_hiding(self, spaces: Footprint) -> float:
        if not self._pursuit:
            return 0.0
        steps = [min(OUT_OF_REACH, nearest(way, spaces)) for way in self._pursuit]
        return STEP_AWAY * (min(steps) + fmean(steps)) / 2

    def _errand_done_by_standing(self) -> Errand | None:
        task = self._situation.assigned.get(self._figure.id)
        if not (task and task.leads and task.errand.ready):
            return None
        return None if task.errand.power or task.errand.action else task.errand

    def _choose_headings(self, targets: Sequence[Target]) -> list[Heading]:
        """Its errand or the fight, whichever pays better for each step.

        A monster that the heroes must defeat does not leave its errand to look for them. Nor does
        it look for them if its side only has to wait.
        """
        errand, is_hunted = self._errand_heading(), self._is_hunted
        if self._pursuit:
            return [errand._replace(near_enough=self._speed)] if errand else []
        if errand and (is_hunted or errand.per_point >= KEENEST_FIGHTER):
            return [errand]
        if is_hunted and self._situation.thinking.goals.wins_by_waiting:
            return []
        if gaps := self._wall.best_spaces():
            way = self._situation.way_to(self._figure, gaps)
            if way.length + way.detour(self._situation.enemy_spaces) <= 2 * self._speed:
                return [Heading(way, way.costs, IDLE_STEP)]
        if not errand and (ambush := self._situation.ambush):
            way = self._situation.way_to(self._figure, ambush)
            if way.length < FAR:
                return [Heading(way, way.costs, STEP_TO_AN_AMBUSH, AMBUSH_WIDTH)]
        fights = self._fight_headings(targets)
        if errand and not (fights and fights[0].per_point > errand.per_point):
            return [errand]
        return fights or self._search_headings()

    def _search_headings(self) -> list[Heading]:
        """With nothing else to do, a hero heads for a search token."""
        situation, figure = self._situation, self._figure
        tokens = map_tokens.on_map(situation.game, TokenKind.SEARCH)
        if figure.kind is not Kind.HERO or not tokens:
            return []
        way = situation.way_to(figure, frozenset(token.at for token in tokens))
        return [Heading(way, way.costs, IDLE_STEP, near_enough=1)] if way.length < FAR else []

    def _errand_heading(self) -> Heading | None:
        situation = self._situation
        task = situation.assigned.get(self._figure.id)
        if task is None:
            return None
        costs, enemies = task.way.costs, situation.enemy_spaces
        if not situation.passes_enemies(self._figure) and task.way.detour(enemies) < BLOCKADE_COST:
            costs = task.way.round_enemies(enemies)
        per_point = situation.pace(task) * situation.haste / self._speed
        return Heading(task.way, costs, per_point, self._near_enough(task))

    def _near_enough(self, task: Assignment) -> int:
        """How near to its errand it need get. An ally keeps only a round ahead of the party."""
        situation, figure = self._situation, self._figure
        if task.errand.ready:
            return 0 if task.leads else CLOSE_BY
        if figure.kind is Kind.ALLY and not lateness.is_late(situation, figure):
            return max(CLOSE_BY, situation.steps_until_ready(task.errand) - 2 * self._speed)
        return CLOSE_BY

    def _fight_headings(self, targets: Sequence[Target]) -> list[Heading]:
        """The ways to the enemies that are worth most for the time that it takes to get there."""
        situation, figure = self._situation, self._figure
        attacks = [situation.usual_damage(figure, t.figure) * t.per_damage for t in targets]
        if not any(attacks):
            return []
        per_point = max(IDLE_STEP, min(KEENEST_FIGHTER, 0.4 * max(attacks) / self._speed))
        bounties = situation.thinking.goals.bounties
        if bounties:
            per_point *= max(1, situation.haste)
        reach, found = situation.striking_range(figure), []
        for target, attack in zip(targets, attacks, strict=True):
            way = situation.way_to(figure, self._where_to_meet(target.figure))
            if way.length < FAR:
                near_enough = 0 if way.through_doors else reach
                arriving = 0.45 * attack - per_point * DOOR_COST * way.through_doors
                # A figure that the quest wants defeated is worth a long walk past easier prey.
                bounty = min(HIGHEST_STAKE, bounties.get(target.figure.id, 0))
                arriving += 0.4 * bounty * situation.haste * situation.style.focus
                found.append(Heading(way, way.costs, per_point, near_enough, arriving))
        return sorted(found, key=lambda heading: -heading.worth(figure.spaces))[
            :MOST_FIGHT_HEADINGS
        ]

    def _where_to_meet(self, enemy: Figure) -> frozenset[Space]:
        """Where the enemy stands or, if it is running an errand, where its next move takes it."""
        situation = self._situation
        task = situation.enemy_assigned.get(enemy.id)
        if situation.style.blocking and task and task.leads and task.errand.ready:
            lane = task.way.lane(slack=1)
            left_then = max(0, task.way.length - speed_of(situation.game, enemy))
            if ahead := frozenset(space for space in lane if 0 <= lane[space] - left_then <= 1):
                return ahead
        return frozenset(enemy.spaces)
