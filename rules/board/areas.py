"""Finding the spaces that a name means on a board: an area, the entrance, a tile or a range."""

import re
from functools import lru_cache

from rules.board import tiles
from rules.board.model import Board, Footprint, Placement, Space, Terrain, as_space, rectangle
from rules.text import names


def spaces(board: Board, name: str) -> Footprint:
    """Return the spaces of the named place, or nothing if the board has no such place."""
    wanted = names.fold(name)
    for area in board.areas:
        if names.fold(area.name) == wanted:
            return area.spaces
    if wanted == "entrance":
        rows = enumerate(board.rows)
        return tuple(
            Space(x, y) for y, row in rows for x, mark in enumerate(row) if mark == Terrain.ENTRANCE
        )
    if on_tiles := _tile_spaces(board.tiles, wanted):
        return on_tiles
    parts = re.split("[-–—]", name, maxsplit=1)
    corners = [space for part in parts if (space := as_space(part))]
    if len(corners) < len(parts) or any(s.x >= board.width or s.y >= board.height for s in corners):
        return ()
    return rectangle(corners[0], corners[-1])


@lru_cache(maxsize=256)
def _tile_spaces(placements: tuple[Placement, ...], wanted: str) -> Footprint:
    """Return the spaces of the named tiles. The side is optional: `12A`, `12` or `exit`."""
    named = (p for p in placements if wanted in (names.fold(p.tile), names.fold(p.tile[:-1])))
    return tuple(space for placement in named for space in sorted(tiles.laid(placement).marks))
