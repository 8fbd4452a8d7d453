"""The cheapest safe way to each space (MOVE-1 to 15)."""

import heapq
from collections.abc import Iterable
from typing import NamedTuple

from rules.board.grid import SOLID, UNWALKABLE, Grid
from rules.board.model import Space, Terrain

SLOW = (Terrain.WATER, Terrain.SLUDGE)
LAVA_DAMAGE = 1
PIT_DAMAGE = 2


class Mover(NamedTuple):
    shape: tuple[int, int] = (1, 1)
    blocked: frozenset[Space] = frozenset()
    """Spaces it cannot pass through."""
    occupied: frozenset[Space] = frozenset()
    """Spaces it cannot stop in."""
    flies: bool = False

    @property
    def steps_into_pits(self) -> bool:
        """Large and flying figures fall only if they stop with nothing but pit under them."""
        return self.shape == (1, 1) and not self.flies


class Route(NamedTuple):
    """Ordered so that the better route is the lesser: safest, then cheapest, then straightest."""

    damage: int
    cost: int
    diagonals: int
    steps: tuple[Space, ...]

    @property
    def end(self) -> Space:
        return self.steps[-1]


def start(spaces: Iterable[Space]) -> list[Route]:
    return [Route(0, 0, 0, (space,)) for space in spaces]


def routes(
    grid: Grid, mover: Mover, starts: list[Route], points: int, goal: Space | None = None
) -> dict[Space, Route]:
    """The best route to every space that `points` can enter, or until one reaches `goal`."""
    best: dict[Space, Route] = {}
    cheapest: dict[Space, int] = {}
    queue = sorted(starts)
    while queue:
        route = heapq.heappop(queue)
        here = route.end
        # A route that hurts more is still worth extending if it leaves more points.
        if cheapest.get(here, points + 1) <= route.cost:
            continue
        cheapest[here] = route.cost
        best.setdefault(here, route)
        if here == goal:
            break
        if mover.steps_into_pits and grid.terrain(here) is Terrain.PIT:
            continue
        for there in grid.around(here):
            if cheapest.get(there, points + 1) > route.cost + 1 and (
                longer := _extend(grid, mover, route, there)
            ):
                heapq.heappush(queue, longer)
    return best


def stops(grid: Grid, mover: Mover, found: dict[Space, Route]) -> dict[Space, Route]:
    """The routes that go somewhere and end where the figure has room."""
    return {
        space: route
        for space, route in found.items()
        if route.cost and any(grid.footprints(space, mover.shape, mover.occupied))
    }


def _extend(grid: Grid, mover: Mover, route: Route, there: Space) -> Route | None:
    here, terrain = route.end, grid.terrain(there)
    if there in mover.blocked or not grid.joined(here, there, SOLID if mover.flies else UNWALKABLE):
        return None
    cost, damage = 1, 0
    if not mover.flies:
        if terrain is Terrain.OBSTACLE:
            return None
        cost += terrain in SLOW
        damage += LAVA_DAMAGE * (terrain is Terrain.LAVA)
        damage += PIT_DAMAGE * (terrain is Terrain.PIT and mover.steps_into_pits)
    diagonal = here.x != there.x and here.y != there.y
    return Route(
        route.damage + damage, route.cost + cost, route.diagonals + diagonal, (*route.steps, there)
    )
