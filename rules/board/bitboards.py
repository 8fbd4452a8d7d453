"""A map as sets of points, so that one `&` tests a whole line of sight.

Every space, edge and corner is a point, numbered row by row. A set of points is an int, with
one bit for each.

    corner  edge   corner
    edge    space  edge
    corner  edge   corner
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from rules.board.model import MAX_SIDE, Barrier, BarrierKind, Space, Terrain

Corner = tuple[int, int]
"""Corner (x, y) is the top left corner of space (x, y)."""

ROW = 2 * (MAX_SIDE + 2)
"""Points in a row, with a border of wall one space wide."""
POINTS = ROW * ROW
EVERYWHERE = (1 << POINTS) - 1
AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))

_KINDS = (None, *BarrierKind)
_TERRAIN = {terrain.value: terrain for terrain in Terrain}
_EVEN_COLUMNS = int("01" * (ROW // 2), 2)
_CORNERS = sum(_EVEN_COLUMNS << row * ROW for row in range(0, ROW, 2))
_SPACES = _CORNERS << ROW + 1
_NINE_POINTS = 0b111 | 0b111 << ROW | 0b111 << 2 * ROW


def point(space: Space) -> int:
    """Return the number of the bit that stands for a space."""
    return (2 * space[1] + 3) * ROW + 2 * space[0] + 3


@cache
def space_at(point: int) -> Space:
    row, column = divmod(point, ROW)
    return Space(column // 2 - 1, row // 2 - 1)


def points(spaces: Iterable[Space]) -> int:
    """Return these spaces as a set of points."""
    found = 0
    for space in spaces:
        found |= 1 << point(space)
    return found


def spaces_in(found: int) -> Iterator[Space]:
    """Yield the spaces in a set of points."""
    while found:
        last = found.bit_length() - 1
        yield space_at(last)
        found ^= 1 << last


def find_in_rings(rings: Iterable[int], wanted: int) -> Iterator[tuple[int, int]]:
    """Yield the number of each ring that has `wanted` points, with those points.

    It reads no more rings once it has found them all.
    """
    for number, ring in enumerate(rings):
        if reached := ring & wanted:
            yield number, reached
            wanted ^= reached
        if not wanted:
            return


def touches(found: int, space: Space) -> bool:
    """Whether the set has this space, or one of its edges or corners."""
    return bool(found >> point(space) - ROW - 1 & _NINE_POINTS)


class Stops(NamedTuple):
    """The points that block a line or a step, as one set for each direction.

    The sets differ because a corner can block one direction and not another.
    """

    horizontal: int
    vertical: int
    falling: int
    """The points that block a line from top left to bottom right, or back."""
    rising: int
    """The points that block a line from bottom left to top right, or back."""

    def on_line(self, start: Corner, end: Corner, bodies: int) -> int:
        """Return the blocking points and the points of `bodies` that lie between two corners."""
        (x0, y0), (x1, y1) = (start, end) if start[1] <= end[1] else (end, start)
        if y0 == y1:
            stops = self.horizontal
        elif x0 == x1:
            stops = self.vertical
        else:
            stops = self.falling if x0 < x1 else self.rising
        line = _line(x1 - x0, y1 - y0) << (2 * y0 + 1) * ROW + 2 * min(x0, x1) + 1
        return line & stops | line & bodies


@cache
def _line(across: int, down: int) -> int:
    """Return the points on a line between two corners that are this far apart.

    They are placed in a box with a margin of one point above and to the left.
    """
    width = abs(across)
    if down == 0:
        beside = _bit_range(2, 2 * width) & _EVEN_COLUMNS
        return beside | _bit_range(2, 2 * width) << ROW | beside << 2 * ROW
    if across == 0:
        vertical = sum(1 << row * ROW + 1 for row in range(2, 2 * down + 1))
        return vertical | sum(0b101 << row * ROW for row in range(2, 2 * down + 1, 2))
    line, entry = 0, 2 * width if across < 0 else 0
    start = entry
    for row in range(down):
        # It leaves the row by a corner if this divides evenly, and otherwise by an edge.
        whole, part = divmod((row + 1) * across, down)
        leaving = start + 2 * whole + (1 if part else 0)
        left, right = (entry, leaving) if across > 0 else (leaving, entry)
        passed = _bit_range(left | 1, right - 1 | 1)
        if row + 1 < down:
            passed |= 1 << ROW + leaving
        line |= passed << (2 * row + 2) * ROW + 1
        entry = leaving
    return line


def _bit_range(first: int, last: int) -> int:
    """Return an int with the bits from `first` to `last` set."""
    return (2 << last) - (1 << first)


Ways = tuple[tuple[int, str], ...]
"""A table of blocked steps, with one entry for each direction in AROUND.

An entry holds the offset from a space to its edge or corner that way, and a string with "1" at
every blocked point.
"""


class Lattice:
    """A board's terrain and barriers as sets of points.

    Boards that differ only in name or tokens share one.
    """

    def __init__(self, rows: tuple[str, ...], barriers: tuple[Barrier, ...]) -> None:
        self._rows, self.barriers = rows, barriers
        self._kinds = bytearray(POINTS)
        self._ways: dict[tuple[frozenset[BarrierKind], bool], Ways] = {}
        self._stops: dict[frozenset[BarrierKind], Stops] = {}
        self._open: dict[tuple[frozenset[BarrierKind], bool], list[tuple[int, int, int]]] = {}
        for barrier in barriers:
            kind = _KINDS.index(barrier.kind)
            for (ax, ay), (bx, by) in barrier.edges:
                self._kinds[(ay + by + 3) * ROW + ax + bx + 3] = kind

    def terrain(self, space: Space) -> Terrain:
        x, y = space
        if 0 <= y < len(self._rows) and 0 <= x < len(self._rows[y]):
            return _TERRAIN[self._rows[y][x]]
        return Terrain.WALL

    def barrier(self, a: Space, b: Space) -> BarrierKind | None:
        (ax, ay), (bx, by) = a, b
        if abs(ax - bx) + abs(ay - by) == 1 and 0 <= ax < MAX_SIDE and 0 <= ay < MAX_SIDE:
            return _KINDS[self._kinds[(ay + by + 3) * ROW + ax + bx + 3]]
        return None

    def joined(self, a: Space, b: Space, barriers: Collection[BarrierKind]) -> bool:
        """Whether two touching spaces are on the same side of every wall and given barrier.

        A diagonal needs one of its two ways round the corner to be open.
        """
        if a.x != b.x and a.y != b.y:
            return any(
                self.joined(a, corner, barriers) and self.joined(corner, b, barriers)
                for corner in (Space(a.x, b.y), Space(b.x, a.y))
            )
        return (
            self.barrier(a, b) not in barriers
            and self.terrain(a) is not Terrain.WALL
            and self.terrain(b) is not Terrain.WALL
        )

    def _spaces(self, *terrain: Terrain) -> int:
        digits = {ord(each): "01" if each in terrain else "00" for each in Terrain}
        rows = (int(row[::-1].translate(digits), 2) for row in self._rows)
        return sum(row << point(Space(0, y)) for y, row in enumerate(rows))

    @cached_property
    def walls(self) -> int:
        return _SPACES & ~self._spaces(*(set(Terrain) - {Terrain.WALL}))

    @cached_property
    def obstacles(self) -> int:
        return self._spaces(Terrain.OBSTACLE)

    @cached_property
    def pits(self) -> int:
        return self._spaces(Terrain.PIT)

    @cached_property
    def lava(self) -> int:
        return self._spaces(Terrain.LAVA)

    @cached_property
    def slow(self) -> int:
        """The spaces that cost 2 movement points to enter."""
        return self._spaces(Terrain.WATER, Terrain.SLUDGE)

    def _closed(self, barriers: Collection[BarrierKind]) -> Stops:
        """The edges and corners that walls and these barriers close, as in `joined`."""
        digits = "".join("1" if kind in barriers else "0" for kind in _KINDS).encode().ljust(256)
        edges, walls = int(self._kinds[::-1].translate(digits), 2), self.walls
        edges |= walls << 1 | walls >> 1 | walls << ROW | walls >> ROW
        above, below, left, right = edges << ROW, edges >> ROW, edges << 1, edges >> 1
        return Stops(
            horizontal=edges | _CORNERS & above & below,
            vertical=edges | _CORNERS & left & right,
            falling=edges | _CORNERS & (above | right) & (below | left),
            rising=edges | _CORNERS & (above | left) & (below | right),
        )

    def stops(self, barriers: frozenset[BarrierKind]) -> Stops:
        """Return the points that block a line: walls, obstacles and these barriers."""
        if barriers not in self._stops:
            solid = self.walls | self.obstacles
            self._stops[barriers] = Stops(*(closed | solid for closed in self._closed(barriers)))
        return self._stops[barriers]

    def rings(self, origin: int, barriers: frozenset[BarrierKind]) -> Iterator[int]:
        """Yield the sets of spaces that are 0, 1, 2 and more steps from `origin`.

        Bit shifts move all the spaces of a ring at once.
        """
        ring, unseen = origin, _SPACES & ~origin
        steps = self._steps(barriers)
        while ring:
            yield ring
            ring = _one_step_from(ring, steps) & unseen
            unseen ^= ring

    def rings_by_cost(
        self, goal: int, barriers: frozenset[BarrierKind], flies: bool, avoided: int
    ) -> Iterator[int]:
        """Yield the sets of spaces from which `goal` costs 0, 1, 2 and more movement points.

        The paths never enter a space in `avoided`.
        """
        steps, slow = self._steps(barriers, over_obstacles=flies), 0 if flies else self.slow
        ring, unseen, delayed = goal, _SPACES & ~goal, 0
        while ring or delayed:
            yield ring
            entered = ring & ~avoided
            entered, delayed = entered & ~slow | delayed, entered & slow
            ring = _one_step_from(entered, steps) & unseen
            unseen ^= ring

    def rings_by_cost_from(
        self, origin: int, barriers: frozenset[BarrierKind], flies: bool, avoided: int
    ) -> Iterator[int]:
        """Yield the sets of spaces that cost 0, 1, 2 and more movement points from `origin`.

        The paths never enter a space in `avoided`.
        """
        steps, slow = self._steps(barriers, over_obstacles=flies), 0 if flies else self.slow
        ring, unseen, delayed = origin, _SPACES & ~(origin | avoided), 0
        while ring or delayed:
            yield ring
            entered = _one_step_from(ring, steps) & unseen
            unseen ^= entered
            ring, delayed = entered & ~slow | delayed, entered & slow

    def _steps(
        self, barriers: frozenset[BarrierKind], over_obstacles: bool = False
    ) -> list[tuple[int, int, int]]:
        """List the bit shift for each axis of movement, with the spaces open forward and back."""
        key = barriers, over_obstacles
        if key not in self._open:
            stops, found = self._closed(barriers) if over_obstacles else self.stops(barriers), []
            for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1)):
                half, closed = dy * ROW + dx, stops.falling if dx == dy else stops.rising
                onward = _SPACES & ~(closed >> half | closed >> 2 * half)
                back = _SPACES & ~(closed << half | closed << 2 * half)
                found.append((2 * half, onward, back))
            self._open[key] = found
        return self._open[key]

    def ways(self, barriers: frozenset[BarrierKind], over_obstacles: bool = False) -> Ways:
        """Return the points that block a step, as strings.

        Indexing a string is faster than picking one bit from a large int.
        """
        key = barriers, over_obstacles
        if key not in self._ways:
            stops = self._closed(barriers) if over_obstacles else self.stops(barriers)
            falling, rising = (f"{s:0{POINTS}b}"[::-1] for s in (stops.falling, stops.rising))
            self._ways[key] = tuple(
                (dy * ROW + dx, falling if dx == dy else rising) for dx, dy in AROUND
            )
        return self._ways[key]


def _one_step_from(spaces: int, steps: list[tuple[int, int, int]]) -> int:
    around = 0
    for shift, onward, back in steps:
        around |= (spaces & onward) << shift | (spaces & back) >> shift
    return around


lattice_of = lru_cache(maxsize=64)(Lattice)
