"""Distance, sight and routes worked out a space at a time, to check the quick versions by."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise, product

from rules.board.bitboards import Corner
from rules.board.grid import OPAQUE, SOLID, UNWALKABLE, Grid
from rules.board.model import BarrierKind, Board, Footprint, Space, Terrain
from rules.board.pathfinding import LAVA_DAMAGE, PIT_DAMAGE, SLOW, Mover, Route
from rules.board.sight import Sight


class SlowGrid(Grid):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._edges = {
            pair: barrier.kind
            for barrier in board.barriers
            for a, b in barrier.edges
            for pair in ((a, b), (b, a))
        }

    def barrier(self, a: Space, b: Space) -> BarrierKind | None:
        return self._edges.get((a, b))

    def joined(self, a: Space, b: Space, barriers: Collection[BarrierKind] = SOLID) -> bool:
        """Whether two touching spaces are on the same side of every wall and given barrier.

        A diagonal needs one of its two ways round the corner to be open.
        """
        if a.x != b.x and a.y != b.y:
            return any(
                self.joined(a, corner, barriers) and self.joined(corner, b, barriers)
                for corner in (Space(a.x, b.y), Space(b.x, a.y))
            )
        return (
            self._edges.get((a, b)) not in barriers
            and self.terrain(a) is not Terrain.WALL
            and self.terrain(b) is not Terrain.WALL
        )

    def rings(self, origin: Iterable[Space]) -> Iterator[list[Space]]:
        """The spaces at distance 0, 1, 2 and so on, counted around walls and obstacles."""
        ring = list(origin)
        seen = set(ring)
        while ring:
            yield ring
            inner, ring = ring, []
            for space in inner:
                for other in self.around(space):
                    if other not in seen and self.holds(other) and self.joined(space, other):
                        seen.add(other)
                        ring.append(other)


def look(grid: Grid, viewer: Footprint, target: Footprint, figures: Collection[Space]) -> Sight:
    """Sight between two figures or spaces. `figures` is every space with a figure in it."""
    bodies = {*viewer, *target}
    in_pit = [s for s in (viewer, target) if grid.wholly(s, Terrain.PIT) and s[0] in figures]
    blocked = bodies | {space for space in figures if grid.terrain(space) is not Terrain.PIT}
    blockers: Counter[tuple[Space, ...]] = Counter()
    for a, b in sorted(product(viewer, target), key=_gap):
        if _gap((a, b)) <= 2:
            if a == b or grid.joined(a, b, OPAQUE):
                return Sight(True)
            blockers[a, b] += 1
        elif in_pit:
            return Sight(False, blocker=in_pit[0][:1])
        else:
            for line in sorted(product(_corners(a), _corners(b)), key=_gap):
                blocker = _blocker(grid, a, b, line, blocked)
                if not blocker:
                    return Sight(True, line)
                # Lines through the two figures themselves explain nothing.
                blockers[blocker] += 0 if len(blocker) == 1 and blocker[0] in bodies else 1
    return Sight(False, blocker=blockers.most_common(1)[0][0])


def _gap(pair: tuple[Corner, Corner]) -> int:
    (ax, ay), (bx, by) = pair
    return (ax - bx) ** 2 + (ay - by) ** 2


def _corners(space: Space) -> list[Corner]:
    return [(space.x + dx, space.y + dy) for dx in (0, 1) for dy in (0, 1)]


def _blocker(
    grid: Grid, a: Space, b: Space, line: tuple[Corner, Corner], blocked: Collection[Space]
) -> tuple[Space, ...]:
    """Walk the line as steps from `a` to `b`. A line along the grid has a space on each side."""
    (x0, y0), (x1, y1) = line
    walk = _along(line) if x0 == x1 or y0 == y1 else _across(line)
    previous: tuple[Space, ...] = (a,)
    for spaces in walk:
        for space in spaces:
            if space in blocked or not grid.holds(space):
                return (space,)
        if barrier := _parted(grid, previous, spaces):
            return barrier
        for one, other in pairwise(spaces):
            if grid.barrier(one, other) in OPAQUE:
                return one, other
        previous = spaces
    return _parted(grid, previous, (b,))


def _parted(grid: Grid, here: tuple[Space, ...], there: tuple[Space, ...]) -> tuple[Space, ...]:
    """The barrier between two steps. Only the shortest ways count (LOS-9)."""
    pairs = list(product(here, there))
    shortest = min(map(_gap, pairs))
    ways = [pair for pair in pairs if _gap(pair) == shortest]
    return () if any(grid.joined(*way, OPAQUE) for way in ways) else tuple(sorted(ways[0]))


def _along(line: tuple[Corner, Corner]) -> Iterator[tuple[Space, ...]]:
    (x0, y0), (x1, y1) = line
    if y0 == y1:
        for x in range(x0, x1) if x0 < x1 else reversed(range(x1, x0)):
            yield Space(x, y0 - 1), Space(x, y0)
    else:
        for y in range(y0, y1) if y0 < y1 else reversed(range(y1, y0)):
            yield Space(x0 - 1, y), Space(x0, y)


def _across(line: tuple[Corner, Corner]) -> Iterator[tuple[Space, ...]]:
    (x0, y0), (x1, y1) = line
    width, height = abs(x1 - x0), abs(y1 - y0)
    i = j = 0
    while (i, j) != (width, height):
        yield (Space(x0 + i if x1 > x0 else x0 - 1 - i, y0 + j if y1 > y0 else y0 - 1 - j),)
        # Which grid line comes next: (i + 1) / width against (j + 1) / height, cross-multiplied.
        to_column, to_row = (i + 1) * height, (j + 1) * width
        i += to_column <= to_row
        j += to_row <= to_column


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
