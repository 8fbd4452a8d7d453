"""Finding the places on the map that a quest names: areas, terrain and tokens."""

import re
from functools import lru_cache

from rules.board import areas
from rules.board.grid import grid_of
from rules.board.model import Board, Footprint, Space, Terrain, Token, as_space
from rules.text import names

FACE_DOWN = "face down"
_TERRAIN = {terrain.name.lower(): terrain for terrain in Terrain}


def face(token: Token) -> str:
    """Return the token's color and name, or "" if it is face down."""
    if token.face_down:
        return ""
    return f"{token.color or ''} {token.name}".strip()


def label(token: Token) -> str:
    """Return what to call a token, such as `red relic`, `red token` or `face-down token`."""
    if token.face_down:
        return "face-down token"
    return face(token) if token.name else f"{token.color or token.kind} token"


def means(word: str, token: Token) -> bool:
    """Whether `word` refers to this token, by its kind or by what it visibly shows."""
    shown = [FACE_DOWN] if token.face_down else [token.color or "", token.name, face(token)]
    return names.identity(word) in map(names.identity, filter(None, (token.kind, *shown)))


@lru_cache(maxsize=256)
def spaces(board: Board, word: str) -> Footprint:
    """Return the spaces of the area, terrain or tokens that `word` names, tried in that order."""
    return _area_or_terrain(board, word) or tuple(t.at for t in board.lying if means(word, t))


def each(board: Board, word: str) -> list[Footprint]:
    """Like `spaces`, but return a list of places, in which each token is a separate place."""
    if ground := _area_or_terrain(board, word):
        return [ground]
    return [(space,) for space in dict.fromkeys(spaces(board, word))]


def _area_or_terrain(board: Board, word: str) -> Footprint:
    if area := areas.spaces(board, word):
        return area
    terrain = _TERRAIN.get(names.fold(word))
    return tuple(grid_of(board).spaces(terrain)) if terrain else ()


def in_a_sentence(word: str) -> str:
    """Return what to call a place in a sentence: `the Barge`, `tile 12A` or `C4-D5`."""
    if word[:1].isdigit():
        return f"tile {word}"
    names_spaces = all(map(as_space, re.split("[-–—]", word)))
    return word if names_spaces or word.casefold().startswith("the ") else f"the {word}"


def from_the_middle(board: Board, word: str) -> list[Space]:
    """Return the spaces of a place that are not walls or obstacles, most central first."""
    grid = grid_of(board)
    floor = [space for space in spaces(board, word) if grid.holds(space)]
    count, x, y = len(floor), sum(s.x for s in floor), sum(s.y for s in floor)
    return sorted(floor, key=lambda s: ((s.x * count - x) ** 2 + (s.y * count - y) ** 2, s))


def labels(board: Board) -> dict[str, str]:
    """Return the names of a map's areas, exit, entrance and numbered tiles, each with its label."""
    numbered = (placed.tile for placed in board.tiles if placed.tile[0].isdigit())
    tiles = sorted(numbered, key=lambda tile: (len(tile), tile))
    found: dict[str, str] = {}
    for name in (*(area.name for area in board.areas), "exit", "entrance", *tiles):
        if from_the_middle(board, name):
            found.setdefault(names.fold(name), name)
    return {n: f"Tile {n}" if n[0].isdigit() else names.capitalized(n) for n in found.values()}
