"""Map files: an optional title, a drawing, then lists of doors and figures."""

import re
import unicodedata
from collections.abc import Iterator
from importlib import resources
from itertools import pairwise

from msgspec import Struct

from rules.board import drawing
from rules.board.drawing import Line
from rules.board.grid import Grid
from rules.board.model import (
    MAX_BARRIERS,
    MAX_SIDE,
    MAX_TOKENS,
    Barrier,
    BarrierKind,
    Board,
    Edge,
    Space,
    Terrain,
    Token,
    TokenKind,
    as_space,
    rectangle,
)
from rules.errors import Refusal
from rules.text import decoding, names

MAX_BYTES = 64 * 1024
MAX_HEADING = 100
MAX_STARTS = 100

_KEYWORDS: dict[str, BarrierKind | TokenKind | None] = {
    **{kind.value: kind for kind in (*BarrierKind, *TokenKind)},
    **{"open": BarrierKind.OPEN, "locked": BarrierKind.LOCKED, "thin wall": BarrierKind.WALL},
    **dict.fromkeys(("unique search", "unique"), TokenKind.SEARCH),
    **dict.fromkeys(("figure", "monster", "hero", "ally", "lieutenant")),
}
_KEYWORD = re.compile(
    rf"[-\s,;|\"'*•]*({'|'.join(sorted(_KEYWORDS, key=len, reverse=True))})(?:e?s)?\b".replace(
        " ", r"\W+"
    ),
    re.IGNORECASE,
)
_RANKS = ("master", "minion")
_SPACE = r"\b[A-Za-z]{1,2}[0-9]{1,3}\b"
_PLACE = re.compile(rf"({_SPACE})(?:\s*[-–—/:]\s*({_SPACE}))?")
_WORD = re.compile(rf"{_PLACE.pattern}|[^\s,;|:\"]+")


class Start(Struct, frozen=True):
    """Where a figure starts: one space, or two opposite corners of a large figure."""

    name: str
    corners: tuple[Space, ...]
    where: str
    around: bool = False
    """If it does not fit there, it takes the nearest spaces."""
    whole_group: bool = False
    """It stands for its group, at the party's size."""


class MapFile(Struct, frozen=True):
    board: Board
    starts: tuple[Start, ...] = ()
    warnings: tuple[str, ...] = ()


def built_in() -> dict[str, bytes]:
    paths = sorted((resources.files("rules.board") / "maps").iterdir(), key=lambda p: p.name)
    return {p.name.split(".")[0].replace("-", " ").title(): p.read_bytes() for p in paths}


def read(data: bytes) -> MapFile:
    lines = drawing.split(
        unicodedata.normalize("NFKC", decoding.read_text(data, MAX_BYTES, "map file"))
    )
    lines = [line for line in lines if not drawing.is_ruler(line)]
    top = next((line for line in lines if not line.blank), None)
    lists: list[Line] = []
    rest: list[Line] = []
    for line in lines:
        (lists if _is_list(line, line is top) else rest).append(line)
    heading = range(min(len(rest), MAX_HEADING))
    first = next((i for i in heading if drawing.looks_drawn(rest[i], rest[i + 1 :])), None)
    if first is None:
        raise Refusal("The file has no rows of spaces. Draw floor as . and walls as #.")
    titles = [line for line in rest[:first] if not line.blank]
    for line in rest[first:]:
        if place := _PLACE.search(line.text):
            raise line.error(
                _column(line, place.start()),
                "a line that names spaces must start with door, open, locked, wall, overgrowth, "
                "elevation, search, unique, objective or figure.",
            )
        if line.cells is None and (keyword := _KEYWORD.match(line.text)):
            raise line.error(1, f"“{keyword[1]}” needs spaces after it, named like C4 or C4-D4.")
    rows, tokens = drawing.read(rest[first:])
    name = _title(titles[0]) if titles else ""
    grid = Grid(Board(name, rows))
    if not any(mark not in (Terrain.WALL, Terrain.OBSTACLE) for row in rows for mark in row):
        raise Refusal("The map has no floor. Draw floor as . and walls as #.")
    barriers: list[Barrier] = []
    starts: list[Start] = []
    taken: set[Edge] = set()
    unique: list[Token] = []
    for line in lists:
        _read_list(line, grid, barriers, unique if _is_unique(line) else tokens, starts, taken)
    if unique:
        # In the file's order, their place in the list would give them away.
        tokens = sorted((*tokens, *unique), key=lambda token: (token.at, token.kind))
    if len(barriers) > MAX_BARRIERS or len(tokens) > MAX_TOKENS:
        raise Refusal(f"A map has at most {MAX_BARRIERS} doors and walls, and {MAX_TOKENS} tokens.")
    board = Board(name, rows, tuple(barriers), tuple(dict.fromkeys(tokens)), len(set(unique)))
    return MapFile(board, tuple(starts))


def _title(line: Line) -> str:
    text = ", ".join(filter(None, line.cells)) if line.cells else line.text
    return " ".join(text.strip("#= ").split())[: names.MAX_NAME]


def _is_list(line: Line, on_top: bool) -> bool:
    """On top, a line like "Search for the Tomb E1" is a title."""
    keyword = _KEYWORD.match(line.text)
    if not (keyword and _PLACE.search(line.text)):
        return False
    wordy = re.search(r"[^\W\d]", _PLACE.sub("", line.text[keyword.end() :]))
    return not (on_top and wordy) or keyword[1].casefold() == "figure"


def _is_unique(line: Line) -> bool:
    keyword = _KEYWORD.match(line.text)
    return keyword is not None and keyword[1].casefold().startswith("unique")


def _column(line: Line, offset: int) -> int:
    if line.cells is None:
        return offset + 1
    return max(map(line.text[:offset].count, ",;\t|")) + 1


def _read_list(
    line: Line,
    grid: Grid,
    barriers: list[Barrier],
    tokens: list[Token],
    starts: list[Start],
    taken: set[Edge],
) -> None:
    keyword = _KEYWORD.match(line.text)
    assert keyword
    kind = _KEYWORDS[" ".join(names.words(keyword[1]))]
    name: list[str] = []
    placed = False
    edges: list[Edge] = []
    for word in _WORD.finditer(line.text, keyword.end()):
        try:
            corners = tuple(_on_map(grid, text) for text in word.groups() if text)
            if not corners and kind is None:
                if placed:
                    # A new name, or another rank of the same monster.
                    same = word[0].casefold() in _RANKS
                    name = [part for part in name if same and part.casefold() not in _RANKS]
                name.append(word[0])
            elif not corners:
                raise Refusal(f"“{word[0][:20]}” is not a space. Name spaces like C4.")
            elif kind is None:
                if len(starts) == MAX_STARTS:
                    raise Refusal(f"a map has at most {MAX_STARTS} starting figures.")
                where = f"Line {line.number}, column {_column(line, word.start())}"
                who = names.clean(" ".join(name) or keyword[1])
                starts.append(Start(who, tuple(map(grid.require, corners)), where))
            elif isinstance(kind, TokenKind):
                tokens += [Token(kind, grid.require(space)) for space in corners]
            else:
                edges.append(_edge(corners, taken))
            placed = bool(corners)
        except Refusal as refusal:
            raise line.error(_column(line, word.start()), refusal.text) from None
    if isinstance(kind, BarrierKind):
        barriers += [Barrier(kind, run) for run in _runs(edges)]


def _on_map(grid: Grid, text: str) -> Space:
    space = as_space(text)
    if space is None:
        raise Refusal(f"there is no space {text}: rows start at 1.")
    # An edge may run beside an obstacle, but nothing can be on or beside mere wall.
    return space if grid.terrain(space) is Terrain.OBSTACLE else grid.require(space)


def _edge(corners: tuple[Space, ...], taken: set[Edge]) -> Edge:
    if len(corners) != 2 or len(rectangle(*corners)) != 2:
        raise Refusal("name an edge by the two spaces that share it, like C4-D4.")
    edge = min(corners), max(corners)
    if edge in taken:
        raise Refusal(f"the edge {edge[0]}-{edge[1]} is listed twice.")
    taken.add(edge)
    return edge


def _runs(edges: list[Edge]) -> Iterator[tuple[Edge, ...]]:
    """Edges listed side by side on one line make one door."""
    run = edges[:1]
    for last, edge in pairwise(edges):
        upright = last[0].y == last[1].y
        shifts = ((0, 1), (0, -1)) if upright else ((1, 0), (-1, 0))
        beside = any(edge == (last[0].step(*s), last[1].step(*s)) for s in shifts)
        if not beside or len(run) == MAX_SIDE:
            yield tuple(run)
            run = []
        run.append(edge)
    if run:
        yield tuple(run)
