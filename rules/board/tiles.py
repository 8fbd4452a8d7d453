"""The map tiles, and assembling them into a board."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import resources
from typing import NamedTuple

from msgspec import Struct, structs, toml

from rules.board.model import (
    MAX_BARRIERS,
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
from rules.text import names

Facing = tuple[int, int]
_FACINGS: dict[str, Facing] = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


class Tile(Struct, frozen=True, forbid_unknown_fields=True):
    rows: tuple[str, ...]
    connectors: tuple[str, ...]
    elevation: tuple[str, ...] = ()
    outdoors: str = ""
    """The outdoor spaces of a partly outdoor tile. By default, side A is outdoors and B indoors."""


class Connector(NamedTuple):
    facing: Facing
    spaces: tuple[Space, ...]

    @property
    def mate(self) -> "Connector":
        """The connector that would join this one."""
        dx, dy = self.facing
        return Connector((-dx, -dy), tuple(space.step(dx, dy) for space in self.spaces))


class Laid(NamedTuple):
    """A tile's spaces and connectors, after it is rotated and moved into place."""

    marks: dict[Space, str]
    connectors: tuple[Connector, ...]
    elevation: tuple[Edge, ...]
    outdoors: frozenset[Space]


class Assembly(NamedTuple):
    board: Board
    shift: tuple[int, int]
    """The offset that was added to every position to bring the map's top left to A1."""
    loose: tuple[tuple[Placement, Connector], ...]
    """The connectors that nothing joins."""
    warnings: tuple[str, ...]


@cache
def catalog() -> dict[str, Tile]:
    data = (resources.files("rules.board") / "tiles.toml").read_bytes()
    return toml.decode(data, type=dict[str, Tile])


def named(typed: str) -> str:
    """Return the catalog's name for a typed tile side, such as `12 a`, `012A` or `end cap B`."""
    sides = {names.fold(side): side for side in catalog()}
    wanted = re.sub("^(end)?cap", "end", names.fold(typed).lstrip("0")).replace("side", "")
    if wanted in sides:
        return sides[wanted]
    if f"{wanted}a" in sides:
        choices = f"{sides[f'{wanted}a']} (outdoors) or {sides[f'{wanted}b']} (indoors)"
        raise Refusal(f"Say which side of the tile: {choices}.")
    shown = " ".join(re.findall(r"\w+", typed))[:20]
    if re.fullmatch("[0-9]{2}[ab]?", wanted):
        raise Refusal(
            f"Tile {shown} is from another expansion, or is mistyped. The bot has 1 to 30 from the "
            "base game, and 36 to 43 from Labyrinth of Ruin."
        )
    raise Refusal(
        f"There is no tile called “{shown}”. Give a number, Entrance, Exit, End, Extension or "
        "Transition, then the side, as in 12A or End B."
    )


def laid(placement: Placement) -> Laid:
    """Return a tile's spaces and connectors, rotated and moved as the placement says."""
    marks, connectors, elevation, outdoors = turned(placement.tile, placement.turn)
    put = placement.at.step
    return Laid(
        {put(*space): mark for space, mark in marks.items()},
        tuple(Connector(way, tuple(put(*space) for space in spaces)) for way, spaces in connectors),
        tuple((put(*one), put(*other)) for one, other in elevation),
        frozenset(put(*space) for space in outdoors),
    )


@cache
def turned(name: str, degrees: int) -> Laid:
    """Return a tile rotated clockwise, with its top left at A1."""
    tile, quarters = catalog()[name], degrees // 90

    def put(space: Space) -> Space:
        (x, y), width, height = space, len(tile.rows[0]), len(tile.rows)
        for _ in range(quarters):
            x, y, width, height = height - 1 - y, x, height, width
        return Space(x, y)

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
    outdoors = frozenset(marks) if name.endswith("A") else frozenset()
    return Laid(marks, connectors, elevation, outdoors)


def assemble(name: str, placements: Sequence[Placement]) -> Assembly:
    """Build a board from placed tiles.

    Tiles join at facing connectors, and have a thin wall wherever else they touch.
    """
    if not 1 <= len(placements) <= MAX_TILES:
        raise Refusal(f"A map has 1 to {MAX_TILES} tiles, not {len(placements)}.")
    for placement in placements:
        if placement.tile not in catalog():
            raise Refusal(f"There is no tile called “{placement.tile}”.")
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
    walls = [edge for edge in _edges_between_tiles(owners) if edge not in joins]
    drops = [
        edge
        for index, tile in enumerate(tiles)
        for edge in tile.elevation
        if owners[edge[0]] == owners[edge[1]] == index
    ]
    barriers = [Barrier(BarrierKind.WALL, (edge,)) for edge in walls]
    barriers += [Barrier(BarrierKind.ELEVATION, (edge,)) for edge in drops]
    if len(barriers) > MAX_BARRIERS:
        raise Refusal(
            f"These tiles make {len(barriers)} thin walls and elevation lines. A map has at most "
            f"{MAX_BARRIERS}: lay fewer tiles side by side."
        )
    board = Board(name, rows, tuple(barriers), tiles=tuple(placements))
    return Assembly(board, shift, loose, tuple(warnings))


def layout_warnings(assembly: Assembly) -> tuple[str, ...]:
    """Return warnings about a finished map: overlaps, loose connectors and separate parts."""
    found = list(assembly.warnings[: names.MAX_LISTED])
    if more := len(assembly.warnings[names.MAX_LISTED :]):
        found.append(f"Overlaps not listed here: {more}.")
    if assembly.loose:
        places = [f"{span(each.spaces)} (tile {on.tile})" for on, each in assembly.loose]
        found.append(f"Nothing joins the connector at {names.short_list(places, 'or')}.")
    if len(firsts := _separate_parts(assembly.board.tiles)) > 1:
        places = [f"tile {first.tile} at {first.at}" for first in firsts]
        found.append(
            f"The map is in {len(firsts)} separate parts, with {names.short_list(places, 'and')}."
        )
    return tuple(found)


def _separate_parts(placements: Sequence[Placement]) -> list[Placement]:
    """Return the first tile of each connected part of the map."""
    waiting = {placement: laid(placement).connectors for placement in placements}
    firsts = []
    while waiting:
        firsts.append(next(iter(waiting)))
        reached = firsts[-1:]
        while reached:
            mates = {connector.mate for each in reached for connector in waiting.pop(each)}
            reached = [each for each, connectors in waiting.items() if mates & set(connectors)]
    return firsts


def board_problems(board: Board) -> Iterator[str]:
    """Yield what is wrong with the tiles and areas of a board that was loaded from a save."""
    for placement in board.tiles:
        if placement.tile not in catalog():
            yield f"The map has an unknown tile, “{placement.tile}”."
        elif not _within(board, laid(placement).marks):
            yield f"Tile {placement.tile} at {placement.at} lies outside the map."
    for area in board.areas:
        if not _within(board, area.spaces):
            yield f"The area “{area.name}” lies outside the map."


def _within(board: Board, spaces: Iterable[Space]) -> bool:
    return all(space.x < board.width and space.y < board.height for space in spaces)


def _edges_between_tiles(owners: dict[Space, int]) -> Iterator[Edge]:
    for space, owner in sorted(owners.items()):
        for neighbour in (space.step(1, 0), space.step(0, 1)):
            if owners.get(neighbour, owner) != owner:
                yield space, neighbour
