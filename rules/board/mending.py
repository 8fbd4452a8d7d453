"""Mending a loaded map: changing its tiles, doors, tokens and areas.

Edits count spaces from the loaded map's A1, so a position in one can be negative. Whatever is not
edited stays in its space, even if the tile under it moves.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct, structs

from rules.board import tiles
from rules.board.grid import Grid
from rules.board.model import (
    MAX_AREAS,
    MAX_BARRIERS,
    Area,
    Barrier,
    BarrierKind,
    Board,
    Edge,
    MapFile,
    Placement,
    Space,
    Terrain,
    Token,
    TokenKind,
    Turn,
    span,
)
from rules.board.named_places import label
from rules.errors import Refusal
from rules.text import names

Point = tuple[int, int]
_NOT_SLIPS = ("Your own party", "Familiars", "From another", "Stacked", "A1 is")
"""The beginnings of the warnings that are not about a misplaced piece."""


class TileEdit(Struct, frozen=True, tag="tile"):
    key: str
    tile: str = ""
    """Empty if the tile is removed."""
    at: Point = (0, 0)
    turn: Turn = 0


class DoorEdit(Struct, frozen=True, tag="door"):
    key: str
    """It starts with + if the door is new."""
    edges: tuple[tuple[Point, Point], ...] = ()


class TokenEdit(Struct, frozen=True, tag="token"):
    key: str
    at: Point | None = None


class AreaEdit(Struct, frozen=True, tag="area"):
    name: str
    spaces: tuple[Point, ...] = ()

    @property
    def key(self) -> str:
        return f"area {names.fold(self.name)}"


Edit = TileEdit | DoorEdit | TokenEdit | AreaEdit
"""Where one piece now lies. An edit with no place removes its piece."""
Piece = Placement | Barrier | Token


class Mended(NamedTuple):
    board: Board
    shift: Point
    """What was added to every position to keep the map's top left at A1."""
    pieces: dict[str, Piece]
    """The tiles, doors and lying tokens of the mended board, by the keys that edits use."""
    searches: dict[Space, Space]
    """The new space of each search token, by its old one."""
    remarks: list[str]
    """What had to move or go because its space is gone."""


def slips(file: MapFile) -> list[str]:
    """Return a tile map's warnings about misplaced pieces."""
    return [each for each in file.warnings if file.board.tiles and not each.startswith(_NOT_SLIPS)]


def pieces(board: Board) -> dict[str, Piece]:
    """Return the tiles, doors and lying tokens, each by a key that play leaves unchanged."""
    found: dict[str, Piece] = {f"t{index}": tile for index, tile in enumerate(board.tiles)}
    printed = tiles.assemble("", board.tiles).board.barriers if board.tiles else ()
    found |= {_door_key(each): each for each in board.barriers if each not in printed}
    return found | {key: token for key, token in _tokens(board).items() if token.carrier is None}


def describe(piece: Piece) -> str:
    if isinstance(piece, Placement):
        return f"tile {piece.tile} at {piece.at}"
    return str(piece) if isinstance(piece, Barrier) else f"{label(piece)} at {piece.at}"


def nearest(grid: Grid, to: Space, taken: Iterable[Space] = ()) -> list[Space]:
    """Return the floor that is not taken, nearest first in a straight line, and lava last."""
    board = grid.board
    every = {Space(x, y) for x in range(board.width) for y in range(board.height)}
    return sorted(
        filter(grid.holds, every.difference(taken)),
        key=lambda s: (grid.terrain(s) is Terrain.LAVA, (s.x - to.x) ** 2 + (s.y - to.y) ** 2, s),
    )


def is_floor(board: Board, space: Space) -> bool:
    """Whether the space is on the map and not a wall. It may hold an obstacle."""
    inside = 0 <= space.x < board.width and 0 <= space.y < board.height
    return inside and board.rows[space.y][space.x] != Terrain.WALL


def can_stand(grid: Grid, space: Space) -> bool:
    return is_floor(grid.board, space) and grid.holds(space)


def mend(board: Board, edits: Iterable[Edit]) -> Mended:
    """Return the board with the edits made. Of several edits to one piece, the last counts."""
    latest = {edit.key: edit for edit in edits}
    old = pieces(board)
    laid = {key: piece for key, piece in old.items() if isinstance(piece, Placement)}
    for key, edit in latest.items():
        if isinstance(edit, TileEdit) and key in laid:
            laid[key] = Placement(edit.tile, Space(*edit.at), edit.turn)
    laid = {key: placement for key, placement in laid.items() if placement.tile}
    bare, shift = Board(board.name, board.rows), (0, 0)
    if board.tiles:
        bare, shift, *_ = tiles.assemble(board.name, list(laid.values()))
    mended = Mended(bare, shift, dict(zip(laid, bare.tiles, strict=True)), {}, [])
    barriers = _mend_doors(old, latest, mended)
    tokens, carried = _mend_tokens(board, latest, mended)
    searches = sum(token.kind is TokenKind.SEARCH for token in tokens) + len(carried)
    whole = structs.replace(
        board,
        rows=bare.rows,
        tiles=bare.tiles,
        barriers=barriers,
        tokens=tokens,
        carried=carried,
        unique=min(board.unique, searches),
        areas=_mend_areas(board, latest, mended),
    )
    return mended._replace(board=whole)


def _door_key(door: Barrier) -> str:
    return f"d{door.edges[0][0]}{door.edges[0][1]}"


def _tokens(board: Board) -> dict[str, Token]:
    stacked: Counter[Space] = Counter()
    found = {}
    for token in board.tokens:
        stacked[token.at] += 1
        found[f"k{token.at}.{stacked[token.at]}"] = token
    return found


def _mend_doors(
    old: dict[str, Piece], edits: dict[str, Edit], mended: Mended
) -> tuple[Barrier, ...]:
    bare, shift = mended.board, mended.shift
    doors = {key: piece for key, piece in old.items() if isinstance(piece, Barrier)}
    for key, edit in edits.items():
        if isinstance(edit, DoorEdit) and (key in doors or key.startswith("+")):
            kind = doors[key].kind if key in doors else BarrierKind.DOOR
            doors[key] = Barrier(kind, tuple((Space(*a), Space(*b)) for a, b in edit.edges))
    kept: list[Barrier] = []
    taken: set[Edge] = set()
    for key, door in doors.items():
        edges = [(one.step(*shift), other.step(*shift)) for one, other in door.edges]
        free = tuple(e for e in edges if e not in taken and all(is_floor(bare, s) for s in e))
        if free:
            taken.update(free)
            kept.append(Barrier(door.kind, free))
            mended.pieces[key] = kept[-1]
        elif edges:
            mended.remarks.append(f"The {door.kind} has no place on the map now, and is removed.")
    barriers = (*(each for each in bare.barriers if each.edges[0] not in taken), *kept)
    if len(barriers) > MAX_BARRIERS:
        raise Refusal(f"A map has at most {MAX_BARRIERS} doors and walls.")
    return barriers


def _mend_tokens(
    board: Board, edits: dict[str, Edit], mended: Mended
) -> tuple[tuple[Token, ...], tuple[Space, ...]]:
    """Return the tokens, and the spaces that stand for search tokens that were carried off."""
    grid, tokens = Grid(mended.board), _tokens(board)
    off_the_map = {f"c{at}": Token(TokenKind.SEARCH, at) for at in board.carried}
    wanted: dict[str, Space] = {}
    for key, token in (tokens | off_the_map).items():
        edit = edits.get(key)
        if at := edit.at if isinstance(edit, TokenEdit) else token.at:
            wanted[key] = Space(*at).step(*mended.shift)
    for key, space in wanted.items():
        token = tokens.get(key) or off_the_map[key]
        lying = key in tokens and token.carrier is None
        if not can_stand(grid, space):
            if not (free := nearest(grid, space, wanted.values())):
                raise Refusal("The map would be too small for its tokens. Remove some first.")
            wanted[key] = free[0]
            if lying:
                mended.remarks.append(f"The {describe(token)} lost its space: now at {free[0]}.")
        if lying:
            mended.pieces[key] = structs.replace(token, at=wanted[key])
        if token.kind is TokenKind.SEARCH:
            mended.searches[token.at] = wanted[key]
    return (
        tuple(structs.replace(t, at=wanted[key]) for key, t in tokens.items() if key in wanted),
        tuple(wanted[key] for key in off_the_map),
    )


def _mend_areas(board: Board, edits: dict[str, Edit], mended: Mended) -> tuple[Area, ...]:
    named = [AreaEdit(area.name, area.spaces) for area in board.areas]
    named += [edit for edit in edits.values() if isinstance(edit, AreaEdit)]
    areas = []
    for area in {each.key: each for each in named}.values():
        moved = (Space(*point).step(*mended.shift) for point in area.spaces)
        if spaces := tuple(space for space in moved if is_floor(mended.board, space)):
            areas.append(Area(area.name, spaces))
        elif area.spaces:
            mended.remarks.append(f"The area {area.name} has no space left, and is removed.")
    if len(areas) > MAX_AREAS:
        raise Refusal(f"A map has at most {MAX_AREAS} areas.")
    return tuple(areas)


def changes(board: Board, mended: Mended, edits: Iterable[Edit]) -> list[str]:
    """Say what the edits did, a sentence for each piece."""
    old, lines = pieces(board), []
    for key, edit in {edit.key: edit for edit in edits}.items():
        before, now = old.get(key), mended.pieces.get(key)
        if isinstance(edit, AreaEdit):
            area = next((a for a in mended.board.areas if a.name == edit.name), None)
            lines.append(f"The area {edit.name} is {span(area.spaces) if area else 'removed'}.")
        elif isinstance(before, Placement) and isinstance(now, Placement):
            if done := _done_to_tile(before, now, mended.shift):
                lines.append(f"The {describe(before)} is {names.listed(done)}.")
        elif before and now:
            lines.append(f"The {describe(before)} is now the {describe(now)}.")
        elif now and not before:
            lines.append(f"There is a new {describe(now)}.")
        elif before and not now:
            lines.append(f"The {describe(before)} is removed.")
    return lines


def _done_to_tile(before: Placement, now: Placement, shift: Point) -> list[str]:
    dx, dy = now.at.x - shift[0] - before.at.x, now.at.y - shift[1] - before.at.y
    moves = {"left": -dx, "right": dx, "up": -dy, "down": dy}
    done = [f"moved {spaces} {way}" for way, spaces in moves.items() if spaces > 0]
    if now.turn != before.turn:
        done.append(f"turned {(now.turn - before.turn) % 360}°")
    if now.tile != before.tile:
        done.append(f"changed for {now.tile}")
    return done
