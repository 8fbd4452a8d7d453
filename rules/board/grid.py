"""Adjacency and distance (SPACE-1 to 4), and where a figure fits."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from rules.board.model import BarrierKind, Board, Footprint, Space, Terrain, rectangle
from rules.errors import Refusal

SOLID = frozenset({BarrierKind.WALL, BarrierKind.DOOR, BarrierKind.LOCKED})
OPAQUE = SOLID | {BarrierKind.OVERGROWTH}
UNWALKABLE = SOLID | {BarrierKind.ELEVATION}
UNREACHABLE = 9999
"""The distance between spaces with no way between them."""

_AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
_TERRAIN = {terrain.value: terrain for terrain in Terrain}


class Grid:
    """A board, indexed for questions. Get one from `grid_of`."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._rows = board.rows
        self._edges = {
            pair: barrier.kind
            for barrier in board.barriers
            for a, b in barrier.edges
            for pair in ((a, b), (b, a))
        }

    def terrain(self, space: Space) -> Terrain:
        x, y = space
        if 0 <= y < len(self._rows) and 0 <= x < len(self._rows[y]):
            return _TERRAIN[self._rows[y][x]]
        return Terrain.WALL

    def holds(self, space: Space) -> bool:
        """Whether a figure could stand here."""
        return self.terrain(space) not in (Terrain.WALL, Terrain.OBSTACLE)

    def require(self, space: Space) -> Space:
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
        return bool(spaces) and all(self.terrain(space) is terrain for space in spaces)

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

    def around(self, space: Space) -> Iterator[Space]:
        return (Space(space.x + dx, space.y + dy) for dx, dy in _AROUND)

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

    def distance(self, a: Iterable[Space], b: Iterable[Space], limit: int = UNREACHABLE) -> int:
        """UNREACHABLE also when the distance is over `limit`, which spares the search."""
        goal = set(b)
        for steps, ring in enumerate(self.rings(a)):
            if not goal.isdisjoint(ring):
                return steps
            if steps == limit:
                break
        return UNREACHABLE

    def fits(self, spaces: Footprint, occupied: Collection[Space]) -> bool:
        """A large figure cannot stand astride a wall, a closed door or overgrowth."""
        return all(self.holds(space) and space not in occupied for space in spaces) and not any(
            self._edges.get((a, b)) in OPAQUE for a in spaces for b in spaces
        )

    def footprints(
        self, space: Space, shape: tuple[int, int], occupied: Collection[Space]
    ) -> Iterator[Footprint]:
        """Each way for a figure to cover `space` (MOVE-15), those that start at it first."""
        for width, height in dict.fromkeys((shape, shape[::-1])):
            for corner in reversed(rectangle(space.step(1 - width, 1 - height), space)):
                spaces = rectangle(corner, corner.step(width - 1, height - 1))
                if self.fits(spaces, occupied):
                    yield spaces


@lru_cache(maxsize=64)
def grid_of(board: Board) -> Grid:
    return Grid(board)
