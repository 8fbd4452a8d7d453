"""Map tiles, and the board that some of them make when laid together."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import resources
from typing import NamedTuple

from msgspec import Struct, structs, toml

from rules.board.model import (
    MAX_SIDE,
    MAX_TILES,
    Barrier,
    BarrierKind,
    Board,
    Edge,
    Placement,
    Space,
    Terrain,
    parse_spaces,
    span,
)
from rules.errors import Refusal

Facing = tuple[int, int]
_FACINGS: dict[str, Facing] = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


class Tile(Struct, frozen=True, forbid_unknown_fields=True):
    rows: tuple[str, ...]
    connectors: tuple[str, ...]
    elevation: tuple[str, ...] = ()
    outdoors: str = ""
    """For a tile that is partly so. Otherwise side A is outdoors and side B indoors."""


class Connector(NamedTuple):
    facing: Facing
    spaces: tuple[Space, ...]

    @property
    def mate(self) -> "Connector":
        """The connector that would join this one."""
        dx, dy = self.facing
        return Connector((-dx, -dy), tuple(space.step(dx, dy) for space in self.spaces))


class Laid(NamedTuple):
    """A tile, turned and in its place."""

    marks: dict[Space, str]
    connectors: tuple[Connector, ...]
    elevation: tuple[Edge, ...]
    outdoors: frozenset[Space]


class Assembly(NamedTuple):
    board: Board
    shift: tuple[int, int]
    """What was added to every place, to bring the top left of the tiles to A1."""
    loose: tuple[tuple[Placement, Connector], ...]
    """The connectors that nothing joins."""
    warnings: tuple[str, ...]


@cache
def catalog() -> dict[str, Tile]:
    data = (resources.files("rules.board") / "tiles.toml").read_bytes()
    return toml.decode(data, type=dict[str, Tile])


def laid(placement: Placement) -> Laid:
    """Turned clockwise, with the top left of its turned outline at the placement's space."""
    tile, quarters = catalog()[placement.tile], placement.turn // 90

    def put(space: Space) -> Space:
        (x, y), width, height = space, len(tile.rows[0]), len(tile.rows)
        for _ in range(quarters):
            x, y, width, height = height - 1 - y, x, height, width
        return placement.at.step(x, y)

    def spaces(text: str) -> tuple[Space, ...]:
        return tuple(sorted(map(put, parse_spaces(text))))

    def facing(letter: str) -> Facing:
        return _FACINGS["NESW"[("NESW".index(letter) + quarters) % 4]]

    marks = {
        put(Space(x, y)): mark
        for y, row in enumerate(tile.rows)
        for x, mark in enumerate(row)
        if mark != Terrain.WALL
    }
    connectors = tuple(Connector(facing(text[0]), spaces(text[2:])) for text in tile.connectors)
    elevation = tuple((one, other) for one, other in map(spaces, tile.elevation))
    if tile.outdoors:
        return Laid(marks, connectors, elevation, frozenset(spaces(tile.outdoors)))
    outdoors = frozenset(marks) if placement.tile.endswith("A") else frozenset()
    return Laid(marks, connectors, elevation, outdoors)


def assemble(name: str, placements: Sequence[Placement]) -> Assembly:
    """Tiles join at facing connectors, and have a thin wall wherever else they touch."""
    if not 1 <= len(placements) <= MAX_TILES:
        raise Refusal(f"A map has 1 to {MAX_TILES} tiles, not {len(placements)}.")
    shift = (-min(p.at.x for p in placements), -min(p.at.y for p in placements))
    placements = [structs.replace(p, at=p.at.step(*shift)) for p in placements]
    tiles = [laid(placement) for placement in placements]
    marks: dict[Space, str] = {}
    owners: dict[Space, int] = {}
    warnings = []
    for index, tile in enumerate(tiles):
        if shared := tuple(space for space in tile.marks if space in marks):
            under = placements[owners[shared[0]]].tile
            warnings.append(f"Tile {placements[index].tile} overlaps {under} at {span(shared)}.")
        marks = tile.marks | marks
        owners = dict.fromkeys(tile.marks, index) | owners
    width, height = (1 + max(space[axis] for space in marks) for axis in (0, 1))
    if max(width, height) > MAX_SIDE:
        raise Refusal(f"These tiles span {width} by {height}. A map has at most {MAX_SIDE} a side.")
    rows = tuple(
        "".join(marks.get(Space(x, y), Terrain.WALL) for x in range(width)) for y in range(height)
    )
    connectors = {connector for tile in tiles for connector in tile.connectors}
    loose = tuple(
        (placement, connector)
        for placement, tile in zip(placements, tiles, strict=True)
        for connector in tile.connectors
        if connector.mate not in connectors
    )
    joins = {
        (space, space.step(*connector.facing))
        for connector in connectors
        if connector.mate in connectors
        for space in connector.spaces
    }
    walls = [edge for edge in _borders(owners) if edge not in joins]
    drops = [
        edge
        for index, tile in enumerate(tiles)
        for edge in tile.elevation
        if owners[edge[0]] == owners[edge[1]] == index
    ]
    barriers = [Barrier(BarrierKind.WALL, (edge,)) for edge in walls]
    barriers += [Barrier(BarrierKind.ELEVATION, (edge,)) for edge in drops]
    board = Board(name, rows, tuple(barriers), tiles=tuple(placements))
    return Assembly(board, shift, loose, tuple(warnings))


def _borders(owners: dict[Space, int]) -> Iterator[Edge]:
    for space, owner in sorted(owners.items()):
        for neighbour in (space.step(1, 0), space.step(0, 1)):
            if owners.get(neighbour, owner) != owner:
                yield space, neighbour
