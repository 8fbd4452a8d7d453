"""Finding the safest and cheapest route to each space (MOVE-1 to 15)."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from rules.board import bitboards
from rules.board.bitboards import AROUND, Lattice, point, space_at, spaces_in
from rules.board.grid import SOLID, UNWALKABLE, Grid, crow_flies
from rules.board.model import BarrierKind, Space, Terrain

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
    ignores_lava: bool = False
    extra_costs: frozenset[tuple[Space, int]] = frozenset()
    """The spaces that cost more because of a figure beside them, each with its extra cost."""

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
    if goal is None:
        return _search(grid, mover, starts, points, None)
    route = _route_to(grid, mover, tuple(starts), points, goal)
    return {goal: route} if route else {}


@lru_cache(maxsize=8)
def _route_to(
    grid: Grid, mover: Mover, starts: tuple[Route, ...], points: int, goal: Space
) -> Route | None:
    """Find one route. It is cached, since a walk is planned to check it and again to make it."""
    return _search(grid, mover, starts, points, goal).get(goal)


def _search(
    grid: Grid, mover: Mover, starts: Iterable[Route], points: int, goal: Space | None
) -> dict[Space, Route]:
    """Dijkstra's search, best route first. It queues plain tuples, which are quicker to make."""
    nobody: frozenset[Space] = frozenset()
    alone = mover._replace(
        blocked=nobody, occupied=nobody, crossing=nobody, crossing_cost=0, extra_costs=frozenset()
    )
    extra_costs = {} if mover.counts_spaces else dict(mover.extra_costs)
    exits = _exits_for(grid.lattice, alone)
    blocked, crossing_cost = mover.blocked, 0 if mover.counts_spaces else mover.crossing_cost
    best: dict[Space, Route] = {}
    cheapest: dict[int, int] = {}
    queued: dict[int, tuple[int, int, int]] = {}
    over_budget = points + 1
    queue = sorted((*route, point(route.end)) for route in starts)
    while queue:
        damage, cost, diagonals, steps, here = heappop(queue)
        # A route that hurts more is still worth extending if it leaves more points.
        if cheapest.get(here, over_budget) <= cost:
            continue
        cheapest[here], end = cost, steps[-1]
        if goal is None:
            if end not in best:
                best[end] = Route(damage, cost, diagonals, steps)
        elif end == goal:
            return {goal: Route(damage, cost, diagonals, steps)}
        elif cost + crow_flies((end,), (goal,)) > points:
            continue
        if cost == points:
            continue
        for there, space, hurt, price, diagonal in exits(here):
            total = cost + price
            if crossing_cost and space in mover.crossing:
                total += crossing_cost
            if extra_costs:
                total += extra_costs.get(space, 0)
            if cheapest.get(there, over_budget) <= total or space in blocked:
                continue
            rank = damage + hurt, total, diagonals + diagonal
            rival = queued.get(there)
            if rival and rival < rank and rival[1] <= total:
                continue
            queued[there] = rank
            heappush(queue, (rank[0], total, rank[2], (*steps, space), there))
    return best


_Exit = tuple[int, Space, int, int, int]
"""A step to a neighbor: its point, its space, the damage, the cost, and 1 if it is diagonal."""


@lru_cache(maxsize=16)
def _exits_for(lattice: Lattice, mover: Mover) -> Callable[[int], list[_Exit]]:
    """Return a function that lists the steps from a point, as if no figure were on the map."""
    ways = lattice.ways(SOLID if mover.flies else UNWALKABLE, over_obstacles=mover.flies)
    headings = [(*way, 1 if dx and dy else 0) for way, (dx, dy) in zip(ways, AROUND, strict=True)]
    stuck_in_pits = mover.steps_into_pits and not mover.counts_spaces

    @cache
    def entering(there: int) -> tuple[int, Space, int, int]:
        return there, space_at(there), *entry_cost(lattice, mover, space_at(there))

    @cache
    def exits(here: int) -> list[_Exit]:
        if stuck_in_pits and lattice.terrain(space_at(here)) is Terrain.PIT:
            return []
        return [
            (*entering(here + 2 * half_step), diagonal)
            for half_step, closed, diagonal in headings
            if closed[here + half_step] == closed[here + 2 * half_step] == "0"
        ]

    return exits


def costs_to(
    grid: Grid, mover: Mover, goal: Iterable[Space], starts: Iterable[Space], safely: bool = True
) -> dict[Space, int]:
    """The movement points from each start that has a way to `goal`, however many turns it takes.

    Figures are ignored, since they will have moved. A safe way enters no lava and no pit.
    """
    rings = grid.lattice.rings_by_cost(bitboards.points(goal), *_limits(grid, mover, safely))
    return _costs_of(starts, rings)


def costs_from(
    grid: Grid, mover: Mover, origin: Iterable[Space], goals: Iterable[Space], safely: bool = True
) -> dict[Space, int]:
    """The movement points from `origin` to each goal that it has a way to, as in `costs_to`."""
    rings = grid.lattice.rings_by_cost_from(bitboards.points(origin), *_limits(grid, mover, safely))
    return _costs_of(goals, rings)


def _limits(grid: Grid, mover: Mover, safely: bool) -> tuple[frozenset[BarrierKind], bool, int]:
    """The barriers that stop the mover, whether it flies, and the points that it keeps out of."""
    board, harmful = grid.lattice, 0
    if safely and not mover.flies:
        harmful = board.lava | (board.pits if mover.steps_into_pits else 0)
    return SOLID if mover.flies else UNWALKABLE, mover.flies, harmful


def _costs_of(spaces: Iterable[Space], rings: Iterable[int]) -> dict[Space, int]:
    """The number of the ring that each space is in."""
    found = bitboards.find_in_rings(rings, bitboards.points(spaces))
    return {space: cost for cost, reached in found for space in spaces_in(reached)}


def stops(grid: Grid, mover: Mover, found: dict[Space, Route]) -> dict[Space, Route]:
    """Keep the routes that move at least one space and end where the figure has room."""
    if mover.shape == (1, 1) and not mover.flies:  # It has entered only spaces that can hold it.
        return {s: route for s, route in found.items() if route.cost and s not in mover.occupied}
    return {
        space: route
        for space, route in found.items()
        if route.cost and any(grid.footprints(space, mover.shape, mover.occupied))
    }


def entry_cost(grid: Grid | Lattice, mover: Mover, space: Space) -> tuple[int, int]:
    """The damage and the movement points for entering a space."""
    terrain, damage, cost = grid.terrain(space), 0, 1
    if not mover.flies:
        if terrain is Terrain.LAVA:
            damage = 0 if mover.ignores_lava else LAVA_DAMAGE
        elif terrain is Terrain.PIT and mover.steps_into_pits:
            damage = PIT_DAMAGE
        elif terrain in SLOW:
            cost = 2
    if space in mover.crossing:
        cost += mover.crossing_cost
    cost += dict(mover.extra_costs).get(space, 0)
    return damage, 1 if mover.counts_spaces else cost
