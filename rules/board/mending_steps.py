"""Turning a player's request, such as to turn a tile, into edits for `mending`."""

import re

from msgspec import Struct, structs

from rules.board import areas, mending, tile_builder, tiles
from rules.board.grid import Grid
from rules.board.mending import AreaEdit, DoorEdit, Edit, Mended, Point, TileEdit, TokenEdit
from rules.board.model import Area, Barrier, Board, Edge, Placement, Space, Token, span
from rules.board.tile_builder import MAX_STEPS, TURNS
from rules.errors import Refusal
from rules.text import names

DIRECTIONS = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}
NEW_DOOR = "+"


class Draft(Struct, frozen=True):
    """A player's edits that have not reached the table."""

    rows: tuple[str, ...] = ()
    tiles: tuple[Placement, ...] = ()
    """With `rows`, these tell which map the edits are for."""
    steps: tuple[tuple[Edit, ...], ...] = ()

    @property
    def edits(self) -> tuple[Edit, ...]:
        return tuple(edit for step in self.steps for edit in step)

    def on(self, board: Board) -> "Draft":
        """Return this draft if it is for that board, or else an empty one that is."""
        same = (self.rows, self.tiles) == (board.rows, board.tiles)
        return self if same else Draft(board.rows, board.tiles)


def change(draft: Draft, board: Board, key: str, verb: str, value: str = "") -> Draft:
    """Add a step to the draft, or take the last one back."""
    if verb == "back":
        return structs.replace(draft, steps=draft.steps[:-1])
    mended = mending.mend(board, draft.edits)
    piece = mended.pieces.get(key)
    step: list[Edit]
    if verb == "area":
        area = read_area(mended.board, key, value)
        step = [AreaEdit(area.name, tuple(_point(mended, space) for space in area.spaces))]
    elif verb == "join" and (piece or key == NEW_DOOR):
        edges = next((j.edges for j in joins(mended.board) if span(j.edges[0]) == value), ())
        step = [_door(mended, key if piece else f"{NEW_DOOR}{len(draft.steps)}", edges)]
    elif isinstance(piece, Placement):
        step = _change_tile(mended, key, piece, verb, value)
    elif isinstance(piece, Barrier):
        step = [DoorEdit(key) if verb == "remove" else _door(mended, key, _edges(piece, verb))]
    elif isinstance(piece, Token):
        step = [TokenEdit(key) if verb == "remove" else _move_token(mended, key, piece, verb)]
    else:
        raise Refusal("That piece is no longer on the map.")
    if len(draft.steps) >= MAX_STEPS:
        raise Refusal(f"A map is mended in at most {MAX_STEPS} steps at a time.")
    draft = structs.replace(draft, steps=(*draft.steps, tuple(step)))
    mending.mend(board, draft.edits)  # It refuses a map that is past a limit.
    return draft


def joins(board: Board) -> list[tile_builder.Join]:
    """Return the places where two tiles connect and nothing stands between them."""
    taken = {edge for barrier in board.barriers for edge in barrier.edges}
    found = tile_builder.joins(tuple(map(tile_builder.LayTile, board.tiles)))
    return [join for join in found if taken.isdisjoint(join.edges)]


def replacements(board: Board, old: Placement) -> list[str]:
    """Return the tiles that could replace one, first those that would join up best."""
    others = {c.mate for p in board.tiles if p != old for c in tiles.laid(p).connectors}

    def misfit(tile: str) -> tuple[int, int, bool]:
        own = set(tiles.laid(structs.replace(old, tile=tile)).connectors)
        return -len(own & others), len(own - others), tile[-1] != old.tile[-1]

    return sorted((tile for tile in tiles.catalog() if tile != old.tile), key=misfit)


def read_area(board: Board, name: str, places: str) -> Area:
    """Read an area from tiles, spaces and rectangles, as in `12A, C4-F7`."""
    spaces: set[Space] = set()
    for part in filter(None, map(str.strip, re.split("[,;\n]", places))):
        words = [part] if areas.spaces(board, part) else part.split()
        for word in words:
            floor = [s for s in areas.spaces(board, word) if mending.is_floor(board, s)]
            if not floor:
                raise Refusal(
                    f"“{word[:20]}” is not on this map. Give tiles or spaces, like: 12A, C4-F7."
                )
            spaces.update(floor)
    name = names.clean(name, what="The area’s name")
    if not spaces and all(names.fold(area.name) != names.fold(name) for area in board.areas):
        raise Refusal(f"Say where {name} is. Give tiles or spaces, like: 12A, C4-F7.")
    return Area(name, tuple(sorted(spaces)))


def _point(mended: Mended, space: Space) -> Point:
    return space.x - mended.shift[0], space.y - mended.shift[1]


def _change_tile(mended: Mended, key: str, old: Placement, verb: str, value: str) -> list[Edit]:
    if verb == "remove":
        return [TileEdit(key)]
    if verb == "turn":
        changed = {key: structs.replace(old, turn=TURNS[(TURNS.index(old.turn) + 1) % 4])}
    elif verb in ("flip", "swap"):
        other_side = old.tile[:-1] + ("B" if old.tile.endswith("A") else "A")
        changed = {key: structs.replace(old, tile=tiles.named(value or other_side))}
    else:
        mates = {connector.mate for connector in tiles.laid(old).connectors}
        changed = {
            each: structs.replace(piece, at=piece.at.step(*DIRECTIONS[verb]))
            for each, piece in mended.pieces.items()
            if isinstance(piece, Placement)
            if each == key
            or (piece.tile.startswith("End") and mates & set(tiles.laid(piece).connectors))
        }
    return [TileEdit(each, p.tile, _point(mended, p.at), p.turn) for each, p in changed.items()]


def _edges(door: Barrier, verb: str) -> tuple[Edge, ...]:
    """Return a door's edges after it is turned about its first space, or moved by one."""
    if verb == "turn":
        x, y = door.edges[0][0]
        return tuple(
            (Space(x + a.y - y, y + a.x - x), Space(x + b.y - y, y + b.x - x))
            for a, b in door.edges
        )
    return tuple((a.step(*DIRECTIONS[verb]), b.step(*DIRECTIONS[verb])) for a, b in door.edges)


def _door(mended: Mended, key: str, edges: tuple[Edge, ...]) -> DoorEdit:
    if not edges or not all(mending.is_floor(mended.board, s) for edge in edges for s in edge):
        raise Refusal("A door stands between two spaces, and it would be in a wall there.")
    others = (p for each, p in mended.pieces.items() if each != key and isinstance(p, Barrier))
    if other := next((door for door in others if set(door.edges) & set(edges)), None):
        raise Refusal(f"The {other} is in the way.")
    return DoorEdit(key, tuple((_point(mended, a), _point(mended, b)) for a, b in edges))


def _move_token(mended: Mended, key: str, token: Token, verb: str) -> TokenEdit:
    """Move a token to the next free space in a direction, over any wall or other token."""
    board, space = mended.board, token.at
    grid, taken = Grid(board), {*(each.at for each in board.lying), *board.carried}
    for _ in range(max(board.width, board.height)):
        space = space.step(*DIRECTIONS[verb])
        if mending.can_stand(grid, space) and space not in taken:
            return TokenEdit(key, _point(mended, space))
    raise Refusal("There is no free space that way.")
