"""Line of sight (LOS-1 to 9). Corner (x, y) is the top left corner of space (x, y)."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from rules.board.grid import OPAQUE, Grid
from rules.board.model import Footprint, Space, Terrain

Corner = tuple[int, int]


class Sight(NamedTuple):
    seen: bool
    line: tuple[Corner, Corner] | None = None
    """A clear line, unless the two spaces touch."""
    blocker: tuple[Space, ...] = ()
    """What stops the most lines: a space, or the two spaces that a barrier parts."""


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
