"""Building a map from tiles, one step at a time. The map's top left is always kept at A1."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar, get_args

from msgspec import Struct, structs

from rules.board import tiles
from rules.board.grid import Grid
from rules.board.model import (
    MAX_AREAS,
    MAX_SIDE,
    MAX_TILES,
    MAX_TOKENS,
    Area,
    Barrier,
    BarrierKind,
    Board,
    Edge,
    Placement,
    Space,
    Token,
    TokenKind,
    Turn,
)
from rules.board.tiles import Connector
from rules.errors import Refusal
from rules.text import names

MAX_STEPS = 300
TURNS: tuple[Turn, ...] = get_args(Turn)
SPARE_PIECES = ("End", "Extension", "Transition")
"""The tiles that the box has several of. Any other tile can be used once, on one side."""


class LayTile(Struct, frozen=True, tag="tile"):
    placement: Placement
    opening: int = 0
    """The index of the open connector that the tile was joined to."""
    way: int = 0
    """The index of the chosen position, among those in which the tile fits there."""


class AddEndCaps(Struct, frozen=True, tag="caps"):
    placements: tuple[Placement, ...]


class SetBarrier(Struct, frozen=True, tag="door"):
    edges: tuple[Edge, ...]
    kind: BarrierKind | None


class SetTokens(Struct, frozen=True, tag="tokens"):
    """A step that sets all of the map's tokens, replacing any earlier ones."""

    tokens: tuple[Token, ...]
    unique: int = 0


class NameArea(Struct, frozen=True, tag="area"):
    area: Area


Step = LayTile | AddEndCaps | SetBarrier | SetTokens | NameArea
Build = tuple[Step, ...]


class Opening(NamedTuple):
    tile: str
    connector: Connector


class Join(NamedTuple):
    tiles: tuple[str, str]
    edges: tuple[Edge, ...]
    door: BarrierKind | None


_Place = TypeVar("_Place", Opening, Join)
_Lying = TypeVar("_Lying", Placement, Token)


def placements(build: Build) -> list[Placement]:
    laid: list[Placement] = []
    for step in build:
        if isinstance(step, LayTile):
            laid.append(step.placement)
        elif isinstance(step, AddEndCaps):
            laid += step.placements
    return laid


def latest_tokens(build: Build) -> SetTokens:
    """Return the latest step that set the tokens, or an empty one."""
    return next((step for step in reversed(build) if isinstance(step, SetTokens)), SetTokens(()))


def board(build: Build) -> Board:
    bare, marked = tiles.assemble("", placements(build)).board, latest_tokens(build)
    doors = [Barrier(join.door, join.edges) for join in joins(build) if join.door]
    barriers = (*bare.barriers, *doors)
    named = {names.fold(s.area.name): s.area for s in build if isinstance(s, NameArea)}
    areas = tuple(area for area in named.values() if area.spaces)
    return structs.replace(
        bare, barriers=barriers, tokens=marked.tokens, unique=marked.unique, areas=areas
    )


def openings(build: Build) -> list[Opening]:
    """Return the connectors that are not joined yet, except those blocked by another tile."""
    if not build:
        return []
    taken = _covered_spaces(placements(build))
    return [
        Opening(placement.tile, connector)
        for placement, connector in tiles.assemble("", placements(build)).loose
        if taken.isdisjoint(connector.mate.spaces)
    ]


def joins(build: Build) -> list[Join]:
    """Return each place where two tiles connect, with its door if it has one."""
    owners = {c: p.tile for p in placements(build) for c in tiles.laid(p).connectors}
    doors = {step.edges: step.kind for step in build if isinstance(step, SetBarrier)}
    found = []
    for connector, tile in owners.items():
        if connector.mate in owners and connector.spaces < connector.mate.spaces:
            edges = tuple(zip(connector.spaces, connector.mate.spaces, strict=True))
            found.append(Join((tile, owners[connector.mate]), edges, doors.get(edges)))
    return found


def fitting(build: Build, opening: int = 0) -> dict[str, list[Placement]]:
    """Return each tile that fits at an opening, with its possible placements.

    On an empty map, every tile fits.
    """
    return _fitting(build, opening, tiles.catalog())


def _fitting(build: Build, opening: int, among: Iterable[str]) -> dict[str, list[Placement]]:
    laid = placements(build)
    if len(laid) >= MAX_TILES:
        return {}
    used = {_piece(placement.tile) for placement in laid} - set(SPARE_PIECES)
    unused = [tile for tile in among if tile in tiles.catalog() and _piece(tile) not in used]
    if laid:
        connector, taken = _nth(openings(build), opening).connector, _covered_spaces(laid)
        ways = {tile: _placements_at(tile, connector, taken) for tile in unused}
    else:
        ways = {tile: _distinct(_rotations(tile)) for tile in unused}
    return {tile: found for tile, found in ways.items() if found}


def lay(build: Build, tile: str, opening: int = 0, way: int = 0) -> Build:
    """Add a tile at an opening, in the placement that `way` selects."""
    ways = _fitting(build, opening, [tile]).get(tile)
    if not ways:
        raise Refusal(f"Tile {tile} is already used, or does not fit there.")
    way %= len(ways)
    return _add_step(build, LayTile(ways[way], opening, way))


def count_last_placements(build: Build) -> int:
    """Count the possible placements of the tile just laid, or 0 if the last step laid none."""
    if not build or not isinstance(last := build[-1], LayTile):
        return 0
    tile = last.placement.tile
    return len(_fitting(take_back(build), last.opening, [tile]).get(tile, ()))


def turn_last(build: Build) -> Build:
    """Switch the tile just laid to its next possible placement."""
    if not build or not isinstance(last := build[-1], LayTile):
        raise Refusal("Only the tile just laid can be turned.")
    return lay(take_back(build), last.placement.tile, last.opening, last.way + 1)


def take_back(build: Build) -> Build:
    return _shift_to_a1(build[:-1])


def end_caps(build: Build) -> list[Placement]:
    """Return an end cap for each opening that has room, outdoors or indoors to match its tile."""
    laid = placements(build)
    taken = _covered_spaces(laid)
    outdoors = {space for placement in laid for space in tiles.laid(placement).outdoors}
    caps = []
    for _, connector in openings(build):
        tile = "End A" if connector.spaces[0] in outdoors else "End B"
        if ways := _placements_at(tile, connector, taken):
            caps.append(ways[0])
            taken |= _covered_spaces(ways[:1])
    return caps[: MAX_TILES - len(laid)]


def add_end_caps(build: Build) -> Build:
    """Close every opening that has room with an end cap."""
    if not (caps := end_caps(build)):
        raise Refusal("No open connector has room for an end cap.")
    return _add_step(build, AddEndCaps(tuple(caps)))


def set_door(build: Build, join: int, kind: BarrierKind | None) -> Build:
    """Put a door or overgrowth across a join, or clear the join if `kind` is None."""
    return _add_step(build, SetBarrier(_nth(joins(build), join).edges, kind))


def set_tokens(build: Build, tokens: Iterable[Token], unique: int = 0) -> Build:
    """Set the map's tokens, and how many of the search tokens are unique."""
    grid = Grid(board(build))
    by_space: dict[Space, Token] = {}
    for token in tokens:
        if by_space.setdefault(grid.require(token.at), token) != token:
            raise Refusal(f"{token.at} is given two tokens. A space holds one.")
    if len(by_space) > MAX_TOKENS:
        raise Refusal(f"A map has at most {MAX_TOKENS} tokens, not {len(by_space)}.")
    searches = sum(token.kind is TokenKind.SEARCH for token in by_space.values())
    if unique > searches:
        raise Refusal(f"There are too few search tokens for {unique} to be unique.")
    return _add_step(build, SetTokens(tuple(by_space[space] for space in sorted(by_space)), unique))


def name_area(build: Build, area: Area) -> Build:
    """Add an area, in place of any with its name. An area with no spaces removes that one."""
    build = _add_step(build, NameArea(area))
    if len(board(build).areas) > MAX_AREAS:
        raise Refusal(f"A map has at most {MAX_AREAS} areas.")
    return build


def _add_step(build: Build, step: Step) -> Build:
    if len(build) >= MAX_STEPS:
        raise Refusal(f"A map is built in at most {MAX_STEPS} steps. Take some back first.")
    return _shift_to_a1((*build, step))


def _nth(places: Sequence[_Place], index: int) -> _Place:
    if not 0 <= index < len(places):
        raise Refusal("The map has changed, and that connector is gone. Choose another.")
    return places[index]


def _piece(tile: str) -> str:
    return tile[:-1].strip()


def _covered_spaces(laid: Iterable[Placement]) -> set[Space]:
    return {space for placement in laid for space in tiles.laid(placement).marks}


def _rotations(tile: str) -> list[Placement]:
    return [Placement(tile, Space(0, 0), turn) for turn in TURNS]


def _placements_at(tile: str, connector: Connector, taken: set[Space]) -> list[Placement]:
    wanted, ways = connector.mate, []
    for turned in _rotations(tile):
        for own in tiles.turned(tile, turned.turn).connectors:
            if own.facing == wanted.facing:
                to, start = wanted.spaces[0], own.spaces[0]
                ways.append(structs.replace(turned, at=to.step(-start.x, -start.y)))
    return _distinct(way for way in ways if _has_room(_covered_spaces([way]), taken))


def _has_room(spaces: set[Space], taken: set[Space]) -> bool:
    if not taken.isdisjoint(spaces):
        return False
    return all(max(axis) - min(axis) < MAX_SIDE for axis in zip(*spaces, *taken, strict=True))


def _distinct(ways: Iterable[Placement]) -> list[Placement]:
    """Drop placements that look the same as an earlier one, as a symmetrical tile's can."""
    seen: dict[object, Placement] = {}
    for way in ways:
        marks, connectors, elevation, outdoors = tiles.laid(way)
        looks = frozenset(marks.items()), frozenset(connectors), frozenset(elevation), outdoors
        seen.setdefault(looks, way)
    return list(seen.values())


def _shift_to_a1(build: Build) -> Build:
    corners = [placement.at for placement in placements(build)]
    if not corners:
        return ()
    dx, dy = -min(at.x for at in corners), -min(at.y for at in corners)
    return tuple(_shifted(step, dx, dy) for step in build)


def _shifted(step: Step, dx: int, dy: int) -> Step:
    def moved(thing: _Lying) -> _Lying:
        return structs.replace(thing, at=thing.at.step(dx, dy))

    match step:
        case LayTile():
            return structs.replace(step, placement=moved(step.placement))
        case AddEndCaps():
            return AddEndCaps(tuple(map(moved, step.placements)))
        case SetBarrier():
            edges = tuple((one.step(dx, dy), other.step(dx, dy)) for one, other in step.edges)
            return SetBarrier(edges, step.kind)
        case NameArea(area):
            return NameArea(Area(area.name, tuple(space.step(dx, dy) for space in area.spaces)))
        case SetTokens():
            return SetTokens(tuple(map(moved, step.tokens)), step.unique)
