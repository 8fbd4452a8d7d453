"""How far places are for a side that opens doors as it goes, and which locked ones stop it."""

from collections.abc import Iterable
from functools import lru_cache

from rules.board import named_places
from rules.board.bitboards import Lattice, points, spaces_in
from rules.board.grid import SOLID, UNWALKABLE, crow_flies, grid_of
from rules.board.model import Barrier, BarrierKind, Board, Footprint, Space, Terrain

Spaces = frozenset[Space]

_DOORS_OPEN = UNWALKABLE - {BarrierKind.DOOR}
_LOCKS_OPEN = _DOORS_OPEN - {BarrierKind.LOCKED}


@lru_cache(maxsize=256)
def around(lattice: Lattice, place: Footprint, within: int) -> Spaces:
    """Return the spaces that a figure can stand on within this distance of a place."""
    rings = zip(range(within + 1), lattice.rings(points(place), SOLID), strict=False)
    near = (space for _, ring in rings for space in spaces_in(ring))
    return frozenset(s for s in near if lattice.terrain(s) not in (Terrain.WALL, Terrain.OBSTACLE))


@lru_cache(maxsize=256)
def sites(board: Board, word: str, within: int) -> tuple[Spaces, ...]:
    """Return the spaces near each of the places that a word names."""
    lattice = grid_of(board).lattice
    return tuple(around(lattice, place, within) for place in named_places.each(board, word))


@lru_cache(maxsize=16)
def floor(lattice: Lattice, width: int, height: int) -> Spaces:
    """Return every space that a figure can stand on."""
    return around(lattice, tuple(Space(x, y) for x in range(width) for y in range(height)), 0)


@lru_cache(maxsize=256)
def costs_to(lattice: Lattice, goal: Spaces) -> dict[Space, int]:
    """Return the movement points to the goal from each space that has a way there."""
    rings = lattice.rings_by_cost(points(goal), _DOORS_OPEN, False, 0)
    return {space: cost for cost, ring in enumerate(rings) for space in spaces_in(ring)}


@lru_cache(maxsize=16)
def _regions(lattice: Lattice) -> dict[Space, int]:
    return {}


def _region(lattice: Lattice, space: Space) -> int:
    """The points that can be walked to from a space. All the spaces among them share the answer."""
    known = _regions(lattice)
    if space not in known:
        region = sum(lattice.rings(points([space]), _DOORS_OPEN))
        known |= dict.fromkeys(spaces_in(region), region)
    return known[space]


def gap(lattice: Lattice, origin: Iterable[Space], goal: Space) -> int | None:
    """Return the straight distance to the goal from the nearest origin that has a way there."""
    region = _region(lattice, goal)
    joined = tuple(space for space in origin if _region(lattice, space) == region)
    return crow_flies(joined, (goal,)) if joined else None


def locked_doors(board: Board, origin: Iterable[Space], goal: Spaces) -> list[Barrier]:
    """List the first locked door on each way from the origin to a goal that is out of reach."""
    locked = [door for door in board.barriers if door.kind is BarrierKind.LOCKED]
    if not locked:
        return []
    lattice = grid_of(board).lattice
    near = sum({_region(lattice, space) for space in origin})
    far = _beyond(lattice, goal, near)
    sides = ((door, points(space for edge in door.edges for space in edge)) for door in locked)
    return [door for door, both in sides if both & near and both & far]


@lru_cache(maxsize=64)
def _beyond(lattice: Lattice, goal: Spaces, near: int) -> int:
    """The points that lead to the goal through any doors, without going back through `near`."""
    return sum(lattice.rings_by_cost(points(goal), _LOCKS_OPEN, False, near)) & ~near
