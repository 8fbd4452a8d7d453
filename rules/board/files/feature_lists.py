"""The lists of a map file: doors and walls, tokens, figures and areas."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import get_args

from msgspec import structs

from rules.board.files import quoting
from rules.board.files.drawn_rows import PLACE, Line
from rules.board.grid import Grid
from rules.board.model import (
    MAX_AREAS,
    MAX_BARRIERS,
    MAX_SIDE,
    MAX_STARTS,
    MAX_TOKENS,
    Area,
    Barrier,
    BarrierKind,
    Board,
    Color,
    Edge,
    MapFile,
    Space,
    Start,
    Terrain,
    Token,
    TokenKind,
    as_space,
    rectangle,
)
from rules.errors import Refusal
from rules.text import names

_BARRIERS = {kind.value: kind for kind in BarrierKind} | {
    "open": BarrierKind.OPEN,
    "locked": BarrierKind.LOCKED,
    "thin wall": BarrierKind.WALL,
}
_TOKENS = {kind.value: kind for kind in TokenKind} | {
    "unique": TokenKind.SEARCH,
    "unique search": TokenKind.SEARCH,
}
_FIGURES = ("figure", "monster", "hero", "ally", "lieutenant", "group", "near")
_AREAS = ("area", "exit")
_ONLY_BELOW = ("group", "near", *_AREAS)
"""The keywords that start a list only below the drawing.

Above it they are part of the heading, as in "Exit E1", which released map files rely on.
"""
_LONGEST_FIRST = sorted((*_BARRIERS, *_TOKENS, *_FIGURES, *_AREAS), key=len, reverse=True)
_KEYWORD = re.compile(
    rf"[-\s,;|\"'*•]*({'|'.join(_LONGEST_FIRST)})(?:e?s)?\b".replace(" ", r"\W+"), re.IGNORECASE
)
_RANKS = ("master", "minion")
_FILLER = ("token", "tokens", "at")
_COLORS: dict[str, Color] = {color: color for color in get_args(Color)}
_WORD = re.compile(rf"{PLACE.pattern}|[^\s,;|:\"]+")
_WORD_OR_QUOTED = re.compile(rf"{PLACE.pattern}|{quoting.QUOTED}|[^\s,;|:\"]+")
_MAX_AREA_SPACES = MAX_AREAS * MAX_SIDE * MAX_SIDE


def is_list(line: Line, on_top: bool = False) -> bool:
    """Whether the line lists doors, tokens, figures or areas.

    `on_top` marks the file's first line, where one like "Search for the Tomb E1" is a title.
    """
    keyword = _KEYWORD.match(line.text)
    if not (keyword and PLACE.search(line.text)):
        return False
    wordy = re.search(r"[^\W\d]", PLACE.sub("", line.text[keyword.end() :]))
    return not (on_top and wordy) or keyword[1].casefold() == "figure"


def only_below(line: Line) -> bool:
    """Whether the line's keyword starts a list only below the drawing."""
    keyword = _KEYWORD.match(line.text)
    return keyword is not None and _spelling(keyword) in _ONLY_BELOW


def check_not_meant_as_list(line: Line) -> None:
    """Refuse a line that names spaces without a keyword, or has a keyword and no spaces."""
    if place := PLACE.search(line.text):
        raise line.error(
            line.column(place.start()),
            "a line that names spaces must start with door, open, locked, wall, overgrowth, "
            "elevation, search, unique, objective, figure, group, near, area, exit or tile.",
        )
    if line.cells is None and (keyword := _KEYWORD.match(line.text)):
        raise line.error(1, f"“{keyword[1]}” needs spaces after it, named like C4 or C4-D4.")


def read(board: Board, lines: list[Line]) -> MapFile:
    """Return the map made by adding everything that the lines list to the board."""
    lists = _Lists(board)
    for line in lines:
        lists.read(line)
    return lists.finish()


def _spelling(keyword: re.Match[str]) -> str:
    """Return the matched keyword in its standard spelling.

    It goes through upper case because a case-blind pattern also matches the Turkish dotless i.
    """
    return " ".join(names.words(keyword[1].upper()))


class _Lists:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.grid = Grid(board)
        self.barriers: list[Barrier] = []
        self.edges: dict[Edge, None] = {}
        self.tokens = list(board.tokens)
        self.unique: list[Token] = []
        self.starts: list[Start] = []
        self.areas: dict[str, tuple[str, set[Space]]] = {}
        self.area_spaces = 0

    def read(self, line: Line) -> None:
        found = _KEYWORD.match(line.text)
        assert found
        keyword, known = _spelling(found), len(self.edges)
        label: list[str] = []
        placed, column = False, 1
        for word in _words(line, found.end(), quotes=keyword in (*_TOKENS, *_AREAS)):
            column = line.column(word.start())
            try:
                if corners := [text for text in word.group(1, 2) if text]:
                    where = f"Line {line.number}, column {column}"
                    self._place(keyword, label, corners, where, typed=found[1])
                elif keyword in _BARRIERS or keyword == "exit":
                    raise _not_a_space(word[0])
                elif keyword in _TOKENS and word[0].casefold() in _FILLER:
                    continue
                elif placed and keyword in _TOKENS and not _starts_a_label(word[0]):
                    raise _not_a_space(word[0])
                elif placed:
                    # A new name, or another rank of the same monster.
                    same = word[0].casefold() in _RANKS
                    label = [part for part in label if same and part.casefold() not in _RANKS]
                    label.append(word[0])
                else:
                    label.append(word[0])
            except Refusal as refusal:
                raise line.error(column, refusal.text) from None
            placed = bool(corners)
        if not placed and label and keyword not in _FIGURES:
            raise line.error(column, _not_a_space(label[-1]).text)
        if keyword in _BARRIERS:
            runs = _runs(list(self.edges)[known:])
            self.barriers += [Barrier(_BARRIERS[keyword], run) for run in runs]
        self._check_limits(self.barriers, [*self.tokens, *self.unique])

    def _place(
        self, keyword: str, label: list[str], texts: list[str], where: str, typed: str
    ) -> None:
        if keyword in _AREAS:
            self._area("Exit" if keyword == "exit" else _name(label), texts)
            return
        corners = tuple(_on_map(self.grid, text) for text in texts)
        if keyword in _BARRIERS:
            self._edge(corners)
        elif keyword in _TOKENS:
            tokens = self.unique if keyword.startswith("unique") else self.tokens
            tokens += [_token(_TOKENS[keyword], self.grid.require(at), label) for at in corners]
        else:
            if len(self.starts) == MAX_STARTS:
                raise Refusal(f"a map has at most {MAX_STARTS} starting figures.")
            around, whole_group = keyword in ("group", "near"), keyword == "group"
            if around and not label:
                raise Refusal(f"name the figure first, as in: {keyword} Zombie C4.")
            name = names.clean(quoting.unescape(" ".join(label)) or typed)
            corners = tuple(map(self.grid.require, corners))
            self.starts.append(Start(name, corners, where, around, whole_group))

    def _edge(self, corners: tuple[Space, ...]) -> None:
        if len(corners) != 2 or len(rectangle(*corners)) != 2:
            raise Refusal("name an edge by the two spaces that share it, like C4-D4.")
        edge = min(corners), max(corners)
        if edge in self.edges:
            raise Refusal(f"the edge {edge[0]}-{edge[1]} is listed twice.")
        self.edges[edge] = None

    def _area(self, name: str, texts: list[str]) -> None:
        if not name:
            raise Refusal("name the area first, as in: area Crypt C4-F7.")
        corners = [_space(text) for text in texts]
        for corner in corners:
            if corner.x >= self.board.width or corner.y >= self.board.height:
                self.grid.require(corner)
        covered = rectangle(corners[0], corners[-1])
        inside = {space for space in covered if self.grid.terrain(space) is not Terrain.WALL}
        if not inside:
            raise Refusal(f"there is only wall at {'-'.join(texts)}.")
        _, spaces = self.areas.setdefault(names.fold(name), (name, set()))
        spaces |= inside
        self.area_spaces += len(covered)
        if len(self.areas) > MAX_AREAS or self.area_spaces > _MAX_AREA_SPACES:
            raise Refusal(f"a map has at most {MAX_AREAS} areas, each no larger than the map.")

    def _check_limits(self, barriers: list[Barrier], tokens: list[Token]) -> None:
        if len(barriers) > MAX_BARRIERS or len(tokens) > MAX_TOKENS:
            raise Refusal(
                f"A map has at most {MAX_BARRIERS} doors and walls, and {MAX_TOKENS} tokens."
            )

    def finish(self) -> MapFile:
        # What is listed takes the place of a wall or an elevation line that the tiles gave.
        barriers = [each for each in self.board.barriers if each.edges[0] not in self.edges]
        barriers += self.barriers
        tokens = self.tokens
        if self.unique:
            # Sort the tokens, so that their order does not reveal which are unique.
            tokens = sorted((*tokens, *self.unique), key=lambda token: (token.at, token.kind))
        self._check_limits(barriers, tokens)
        board = structs.replace(
            self.board,
            barriers=tuple(barriers),
            tokens=tuple(dict.fromkeys(tokens)),
            unique=len(set(self.unique)),
            areas=tuple(Area(name, tuple(sorted(each))) for name, each in self.areas.values()),
        )
        return MapFile(board, tuple(self.starts))


def _words(line: Line, start: int, quotes: bool) -> Iterator[re.Match[str]]:
    """Yield the line's words and places, keeping a quoted name as one word.

    Quotes are ignored if a spreadsheet put them round every cell, or if they hold only places.
    """
    if not quotes or line.text.lstrip(" ,;|\t").startswith('"'):
        yield from _WORD.finditer(line.text, start)
        return
    for word in _WORD_OR_QUOTED.finditer(line.text, start):
        inner = list(_WORD.finditer(line.text, word.start(), word.end()))
        if all(each[1] for each in inner):
            yield from inner
        else:
            yield word


def _starts_a_label(word: str) -> bool:
    """Whether a word after a token's space starts a new label, being a color or a quoted name.

    Any other word there is more likely a mistyped space.
    """
    return word.casefold() in _COLORS or word.startswith(('"', "“"))


def _name(words: list[str]) -> str:
    text = " ".join(word[1:-1] if word.startswith("“") else word.strip('"') for word in words)
    return names.clean(quoting.unescape(text)) if text else ""


def _token(kind: TokenKind, at: Space, label: list[str]) -> Token:
    if names.fold(" ".join(label)) == "facedown" and label[0][0].isalpha():
        return Token(kind, at, face_down=True)
    if re.search(r"(?i)(^|\n)face[-\n]?down($|\n)", "\n".join(label)):
        raise Refusal("everyone can read a map, so a face-down token has no color or name here.")
    if label and (color := _COLORS.get(label[0].casefold())):
        return Token(kind, at, color, _name(label[1:]))
    if label and (color := _COLORS.get(label[-1].casefold())):
        return Token(kind, at, color, _name(label[:-1]))
    return Token(kind, at, name=_name(label))


def _not_a_space(word: str) -> Refusal:
    return Refusal(f"“{word[:20]}” is not a space. Name spaces like C4.")


def _space(text: str) -> Space:
    space = as_space(text)
    if space is None:
        raise Refusal(f"there is no space {text}: rows start at 1.")
    return space


def _on_map(grid: Grid, text: str) -> Space:
    space = _space(text)
    # An edge may run beside an obstacle, but not beside a wall space.
    return space if grid.terrain(space) is Terrain.OBSTACLE else grid.require(space)


def _runs(edges: list[Edge]) -> Iterator[tuple[Edge, ...]]:
    """Group the edges that are listed side by side, so that each group makes one door or wall."""
    run = edges[:1]
    for last, edge in pairwise(edges):
        vertical = last[0].y == last[1].y
        shifts = ((0, 1), (0, -1)) if vertical else ((1, 0), (-1, 0))
        beside = any(edge == (last[0].step(*s), last[1].step(*s)) for s in shifts)
        if not beside or len(run) == MAX_SIDE:
            yield tuple(run)
            run = []
        run.append(edge)
    if run:
        yield tuple(run)
