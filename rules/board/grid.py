"""Adjacency and distance (SPACE-1 to 4), and where a figure fits."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations, islice, tee

from rules import work_limit
from rules.board.bitboards import (
    AROUND,
    EVERYWHERE,
    Lattice,
    find_in_rings,
    lattice_of,
    points,
    spaces_in,
)
from rules.board.model import BarrierKind, Board, Footprint, Space, Terrain, rectangle
from rules.errors import Refusal

SOLID = frozenset({BarrierKind.WALL, BarrierKind.DOOR, BarrierKind.LOCKED})
"""The barriers that distance is counted around, and that even a flying figure cannot cross."""
OPAQUE = SOLID | {BarrierKind.OVERGROWTH}
UNWALKABLE = SOLID | {BarrierKind.ELEVATION}
UNREACHABLE = 9999
"""The distance between spaces with no way between them."""

_GRIDS_KEPT = 64
_NO_FLOOR = (Terrain.WALL, Terrain.OBSTACLE)


class Grid:
    """A board with methods for terrain, adjacency and distance. Get one from `grid_of`."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._rows = board.rows
        self.lattice = lattice_of(board.rows, board.barriers)
        self.terrain = self.lattice.terrain

    def holds(self, space: Space) -> bool:
        """Whether a figure could stand here."""
        return self.terrain(space) not in _NO_FLOOR

    def require(self, space: Space) -> Space:
        """Return the space, or raise a Refusal if no figure could stand there."""
        if space.x >= self.board.width or space.y >= self.board.height:
            last = Space(self.board.width - 1, self.board.height - 1)
            raise Refusal(f"{space} is off the map, which runs from A1 to {last}.")
        if not self.holds(space):
            what = "a wall" if self.terrain(space) is Terrain.WALL else "an obstacle"
            raise Refusal(f"{space} is {what}.")
        return space

    def spaces(self, terrain: Terrain) -> list[Space]:
        rows = enumerate(self._rows)
        return [Space(x, y) for y, row in rows for x, mark in enumerate(row) if mark == terrain]

    def wholly(self, spaces: Footprint, terrain: Terrain) -> bool:
        """Whether all of these spaces have this terrain. False if there are none."""
        for space in spaces:
            if self.terrain(space) is not terrain:
                return False
        return bool(spaces)

    def barrier(self, a: Space, b: Space) -> BarrierKind | None:
        return self.lattice.barrier(a, b)

    def joined(self, a: Space, b: Space, barriers: Collection[BarrierKind] = SOLID) -> bool:
        """Whether two touching spaces are on the same side of every wall and given barrier."""
        return self.lattice.joined(a, b, barriers)

    def around(self, space: Space) -> Iterator[Space]:
        """Yield the eight spaces around a space, ignoring walls and the edge of the map."""
        return (Space(space.x + dx, space.y + dy) for dx, dy in AROUND)

    def on_one_level(self, a: Footprint, b: Footprint) -> bool:
        """Whether a space of `a` touches one of `b`, with no wall, door or elevation between."""
        return any(
            two in self.around(one) and self.joined(one, two, UNWALKABLE) for one in a for two in b
        )

    def rings(self, origin: Iterable[Space]) -> Iterator[list[Space]]:
        """The spaces at distance 0, 1, 2 and so on, counted around walls and obstacles."""
        for ring in self.lattice.rings(points(origin), SOLID):
            work_limit.spend_on_step(3 * ring.bit_count())
            yield sorted(spaces_in(ring))

    def distances(
        self, origin: Iterable[Space], limit: int = UNREACHABLE, among: int = EVERYWHERE
    ) -> Mapping[Space, int]:
        """Return the distance to each space within `limit`, or only to the points in `among`."""
        return _distances(self.lattice, tuple(origin), limit, among)

    def distance(self, a: Iterable[Space], b: Iterable[Space], limit: int = UNREACHABLE) -> int:
        """Return the distance between two sets of spaces, counted around walls and obstacles.

        It is UNREACHABLE if there is no way, or if it is over `limit`, where the search stops.
        """
        return _distance(self.lattice, tuple(a), tuple(b), limit)

    def fits(self, spaces: Footprint, occupied: Collection[Space]) -> bool:
        """Whether a figure can stand on these spaces.

        A large figure cannot straddle a wall, a closed door or overgrowth.
        """
        return not any(space in occupied for space in spaces) and _has_room(self.lattice, spaces)

    def footprints(
        self, space: Space, shape: tuple[int, int], occupied: Collection[Space]
    ) -> Iterator[Footprint]:
        """Yield each position in which a figure of this shape covers `space` (MOVE-15).

        Of each orientation, the one with `space` at its top left comes first.
        """
        if shape == (1, 1):
            if self.holds(space) and space not in occupied:
                yield (space,)
            return
        taken = frozenset(occupied)
        yield from filter(taken.isdisjoint, _footprints(self.lattice, space, shape))


class Rings:
    """The spaces at each distance from `origin`, up to `limit`.

    Each ring is measured once, and only when it is first needed.
    """

    def __init__(self, lattice: Lattice, origin: Iterable[Space], limit: int) -> None:
        rings = lattice.rings(points(origin), SOLID)
        self._rings: Iterator[int] = islice(rings, max(0, limit + 1))

    def among(self, wanted: int) -> Iterator[tuple[int, int]]:
        """Yield each distance, nearest first, with the `wanted` points that are so far away."""
        # One copy stays unread, so that the next call starts from the first ring again.
        self._rings, rings = tee(self._rings)
        return find_in_rings(rings, wanted)


def _has_room(lattice: Lattice, spaces: Footprint) -> bool:
    return all(lattice.terrain(space) not in _NO_FLOOR for space in spaces) and not any(
        lattice.barrier(a, b) in OPAQUE for a, b in combinations(spaces, 2)
    )


@lru_cache(maxsize=1024)
def _footprints(lattice: Lattice, space: Space, shape: tuple[int, int]) -> tuple[Footprint, ...]:
    """The positions that cover `space`, as if no figure were on the map."""
    covering = (
        rectangle(corner, corner.step(width - 1, height - 1))
        for width, height in dict.fromkeys((shape, shape[::-1]))
        for corner in reversed(rectangle(space.step(1 - width, 1 - height), space))
    )
    return tuple(spaces for spaces in covering if _has_room(lattice, spaces))


@lru_cache(maxsize=256)
def _distances(lattice: Lattice, origin: Footprint, limit: int, among: int) -> Mapping[Space, int]:
    rings = Rings(lattice, origin, limit).among(among)
    return {space: steps for steps, ring in rings for space in spaces_in(ring)}


@lru_cache(maxsize=1024)
def _distance(lattice: Lattice, origin: Footprint, goal: Footprint, limit: int) -> int:
    if limit != UNREACHABLE and crow_flies(origin, goal) > limit:
        return UNREACHABLE
    wanted = points(goal)
    for steps, ring in enumerate(lattice.rings(points(origin), SOLID)):
        if ring & wanted:
            return steps
        if steps == limit:
            break
    return UNREACHABLE


def crow_flies(a: Footprint, b: Footprint) -> int:
    """The distance if nothing were in the way."""
    if len(a) == len(b) == 1:
        return max(abs(a[0].x - b[0].x), abs(a[0].y - b[0].y))
    gaps = [max(abs(ax - bx), abs(ay - by)) for ax, ay in a for bx, by in b]
    return min(gaps, default=UNREACHABLE)


_grids: dict[int, Grid] = {}


def grid_of(board: Board) -> Grid:
    """Return the cached `Grid` of a board.

    The cache is keyed by identity, because comparing two boards means reading every edge.
    """
    grid = _grids.get(id(board))
    if grid is None:
        if len(_grids) >= _GRIDS_KEPT:
            _grids.clear()
        # The grid keeps its board alive, so the id cannot pass to another.
        grid = _grids[id(board)] = Grid(board)
    return grid
