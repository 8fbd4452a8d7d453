"""Finding the safest and cheapest route to each space (MOVE-1 to 15)."""

import heapq
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from rules.board import bitboards
from rules.board.bitboards import AROUND, point, space_at, spaces_in
from rules.board.grid import SOLID, UNWALKABLE, Grid, crow_flies
from rules.board.model import Space, Terrain

SLOW = (Terrain.WATER, Terrain.SLUDGE)
LAVA_DAMAGE = 1
PIT_DAMAGE = 2


class Mover(NamedTuple):
    """What pathfinding needs to know about the moving figure."""

    shape: tuple[int, int] = (1, 1)
    blocked: frozenset[Space] = frozenset()
    """Spaces it cannot pass through."""
    occupied: frozenset[Space] = frozenset()
    """Spaces it cannot stop in."""
    flies: bool = False
    crossing: frozenset[Space] = frozenset()
    """Enemies' spaces that cost `crossing_cost` more."""
    crossing_cost: int = 0
    counts_spaces: bool = False
    """Whether a card moves it by spaces, so that each costs 1 whatever its terrain (MOVE-6)."""

    @property
    def steps_into_pits(self) -> bool:
        """Whether the figure falls as soon as it enters a pit space.

        Large and flying figures fall only if they stop entirely on pit spaces.
        """
        return self.shape == (1, 1) and not self.flies


class Route(NamedTuple):
    """A path with its damage and cost.

    Routes sort best first: safest, then cheapest, then straightest.
    """

    damage: int
    cost: int
    diagonals: int
    steps: tuple[Space, ...]

    @property
    def end(self) -> Space:
        return self.steps[-1]


def start(spaces: Iterable[Space]) -> list[Route]:
    """Return a route of no steps at each of these spaces, to pass to `routes`."""
    return [Route(0, 0, 0, (space,)) for space in spaces]


def routes(
    grid: Grid, mover: Mover, starts: list[Route], points: int, goal: Space | None = None
) -> dict[Space, Route]:
    """Return the best route to each space within `points` movement points, or only to `goal`."""
    ways = grid.lattice.ways(SOLID if mover.flies else UNWALKABLE, over_obstacles=mover.flies)
    headings = [(*way, 1 if dx and dy else 0) for way, (dx, dy) in zip(ways, AROUND, strict=True)]

    @cache
    def entering(there: int) -> tuple[Space, int, int, int]:
        """Return the space, its damage, its cost, and the most a route to it may cost."""
        space = space_at(there)
        still_to_go = crow_flies((space,), (goal,)) if goal else 0
        most = 0 if space in mover.blocked else points - still_to_go
        return space, *entry_cost(grid, mover, space), most

    best: dict[Space, Route] = {}
    cheapest: dict[int, int] = {}
    queued: dict[int, tuple[int, int, int]] = {}
    queue = sorted(starts)
    while queue:
        route = heapq.heappop(queue)
        damage, cost, diagonals, steps = route
        here = point(steps[-1])
        # A route that hurts more is still worth extending if it leaves more points.
        if cheapest.get(here, points + 1) <= cost:
            continue
        cheapest[here] = cost
        if goal is None:
            best.setdefault(steps[-1], route)
        elif steps[-1] == goal:
            return {goal: route}
        in_pit = mover.steps_into_pits and grid.terrain(steps[-1]) is Terrain.PIT
        if cost == points or (in_pit and not mover.counts_spaces):
            continue
        for half_step, closed, diagonal in headings:
            there = here + 2 * half_step
            if cheapest.get(there, points + 1) <= cost + 1:
                continue
            if closed[here + half_step] == "1" or closed[there] == "1":
                continue
            space, hurt, price, most = entering(there)
            if cost + price > most:
                continue
            rank = damage + hurt, cost + price, diagonals + diagonal
            rival = queued.get(there)
            if rival and rival < rank and rival[1] <= rank[1]:
                continue
            queued[there] = rank
            heapq.heappush(queue, Route(*rank, (*steps, space)))
    return best


def costs_to(
    grid: Grid, mover: Mover, goal: Iterable[Space], starts: Iterable[Space], safely: bool = True
) -> dict[Space, int]:
    """The movement points from each start that has a way to `goal`, however many turns it takes.

    Figures are ignored, since they will have moved. A safe way enters no lava and no pit.
    """
    board, harmful = grid.lattice, 0
    if safely and not mover.flies:
        harmful = board.lava | (board.pits if mover.steps_into_pits else 0)
    barriers, wanted = SOLID if mover.flies else UNWALKABLE, bitboards.points(starts)
    found: dict[Space, int] = {}
    rings = board.rings_by_cost(bitboards.points(goal), barriers, mover.flies, harmful)
    for cost, ring in enumerate(rings):
        found |= dict.fromkeys(spaces_in(ring & wanted), cost)
        wanted &= ~ring
        if not wanted:
            break
    return found


def stops(grid: Grid, mover: Mover, found: dict[Space, Route]) -> dict[Space, Route]:
    """Keep the routes that move at least one space and end where the figure has room."""
    return {
        space: route
        for space, route in found.items()
        if route.cost and any(grid.footprints(space, mover.shape, mover.occupied))
    }


def entry_cost(grid: Grid, mover: Mover, space: Space) -> tuple[int, int]:
    """The damage and the movement points for entering a space."""
    terrain, damage, cost = grid.terrain(space), 0, 1
    if not mover.flies:
        if terrain is Terrain.LAVA:
            damage = LAVA_DAMAGE
        elif terrain is Terrain.PIT and mover.steps_into_pits:
            damage = PIT_DAMAGE
        elif terrain in SLOW:
            cost = 2
    if space in mover.crossing:
        cost += mover.crossing_cost
    return damage, 1 if mover.counts_spaces else cost
