"""Reading the drawing in a map file: rows of spaces, typed or saved from a spreadsheet."""

import csv
import re
from itertools import pairwise
from typing import NamedTuple

from rules.board.model import MAX_SIDE, Space, Terrain, Token, TokenKind, column_name
from rules.errors import Refusal

SPACE = r"\b[A-Za-z]{1,2}[0-9]{1,3}\b"
PLACE = re.compile(rf"({SPACE})(?:\s*[-–—/:]\s*({SPACE}))?")
"""A space, or two with a dash between them."""

_TOKENS = {"?": TokenKind.SEARCH, "!": TokenKind.OBJECTIVE}
_RULER = "".join(map(column_name, range(2 * MAX_SIDE)))
_MARKS = {
    **{terrain.value.lower(): terrain.value for terrain in Terrain},
    **{terrain.name.lower(): terrain.value for terrain in Terrain},
    **{kind.value: mark for mark, kind in _TOKENS.items()},
    **{mark: mark for mark in _TOKENS},
    **{"f": ".", "·": ".", "w": "~", "o": "X", "hazard": "L"},
}


class Line(NamedTuple):
    number: int
    text: str
    cells: list[str] | None
    """The line's cells, or None if it has no separators and each character is a map space."""

    def error(self, column: int, problem: str) -> Refusal:
        return Refusal(f"Line {self.number}, column {column}: {problem}")

    def column(self, offset: int) -> int:
        """Return the column of the character at this offset, counted in cells if there are any."""
        if self.cells is None:
            return offset + 1
        return max(self.text.count(separator, 0, offset) for separator in ",;\t|") + 1

    @property
    def blank(self) -> bool:
        return not any(self.cells) if self.cells is not None else not self.text.strip()

    def marks(self) -> list[tuple[int, str]]:
        """Return each cell with its column, counted in cells or else in characters."""
        if self.cells is not None:
            return list(enumerate(self.cells, 1))
        found = re.finditer(r"^\s*[0-9]+|\S", self.text)
        return [(mark.start() + 1, mark[0].strip()) for mark in found]


def split(text: str) -> list[Line]:
    """Split a file into lines and their cells, leaving out comments."""
    lines = []
    for number, raw in enumerate(text.split("\n"), 1):
        # Excel names its separator on a first line like "sep=;".
        if re.fullmatch(r'"?sep=."?\W*', raw, re.IGNORECASE) or raw.lstrip('" ').startswith("//"):
            continue
        separator = max(",;\t|", key=raw.strip("\t ").count)
        if separator not in raw.strip("\t ") and "\t" in raw.rstrip():
            separator = "\t"
        if separator in raw.rstrip() or raw.startswith('"'):
            cells = next(csv.reader([raw], delimiter=separator, skipinitialspace=True))
            cells = [cell.strip().strip("'") for cell in cells]
            filled = [cell for cell in cells if cell]
            # A whole typed row in one cell, as when a text file is saved through a spreadsheet.
            if len(filled) == 1 and len(filled[0]) > 1 and not _whole_cell(filled[0]):
                lines.append(Line(number, filled[0], None))
            else:
                lines.append(Line(number, raw, cells))
        else:
            word = raw.strip()
            lines.append(Line(number, raw, [word] if len(word) > 1 and _whole_cell(word) else None))
    return lines


def _whole_cell(text: str) -> bool:
    return text.casefold() in _MARKS or text.isdigit()


def is_ruler(line: Line) -> bool:
    """Whether the line is a row of column letters, which only helps the map's author."""
    letters = "".join(mark for _, mark in line.marks()).upper()
    return len(letters) > 1 and _RULER.startswith(letters)


def looks_drawn(line: Line, below: list[Line]) -> bool:
    """Whether the line is the first row of a drawing, even with a typo, rather than a title."""
    marks = [mark.casefold() for _, mark in line.marks() if mark]
    following = next((other for other in below if not other.blank), line)
    if marks == ["1"]:
        return True  # A numbered row of nothing but wall.
    marks = marks[1:] if marks and marks[0].isdigit() else marks
    if len(marks) > 2 and set(marks[:3]) <= {".", "~", "#"} and "." in marks[:3]:
        return True  # It starts like a row, so any unknown mark in it should be reported.
    if line.cells is not None:
        known = [mark for mark in marks if mark in _MARKS]
        if all(len(mark) > 1 for mark in known) and not {"wall", "floor"} & set(known):
            # Nothing but words, such as "Lava" or "Pit, Water".
            return len(known) == len(marks) > 1 and following.cells is not None
        return len(known) * 2 >= len(marks)
    if re.search(r"[a-z]{2} +\w|# +[a-z]{2}", line.text.casefold()):
        return False
    if sum(mark in ".#~·" for mark in marks) * 3 >= len(marks) > 0:
        return True
    if _is_word(line) and not following.text.strip().isalpha():
        return False
    spaced = len(line.text.split()) >= len(marks)
    return (
        bool(marks)
        and set(marks) <= set(_MARKS)
        and (spaced or (len(marks) == len(following.marks()) and not line.text.strip().istitle()))
    )


def _is_word(line: Line) -> bool:
    """Whether a line of terrain letters is spelt like a word: POOLS is, and XXEESS is not."""
    word = line.text.strip().casefold()
    starts_like_one = re.match(r"(?:[flpsw]|[fps]l|s[pw]|spl)?[eo]", word)
    has_a_run = re.search(r"^(.)\1|xx|ww|(.)\2\2", word)
    return word.isalpha() and len(set(word)) > 2 and bool(starts_like_one) and not has_a_run


def read(lines: list[Line]) -> tuple[tuple[str, ...], list[Token]]:
    """Return the rows of terrain, padded to one width with wall, and the tokens drawn on them."""
    last = max(index for index, line in enumerate(lines) if not line.blank)
    rows = _aligned(lines[: last + 1])
    if len(rows) > MAX_SIDE:
        raise rows[MAX_SIDE][0].error(1, f"a map has at most {MAX_SIDE} rows.")
    drawn, tokens = [], []
    for y, (line, marks) in enumerate(rows):
        if len(marks) > MAX_SIDE:
            raise line.error(marks[MAX_SIDE][0], f"a map has at most {MAX_SIDE} columns.")
        row = ""
        for x, (column, typed) in enumerate(marks):
            mark = _MARKS.get(typed.casefold() or "#")
            if mark is None:
                raise line.error(
                    column,
                    f"“{typed[:20]}” is not a kind of space. Use . floor, # wall, E entrance, "
                    "~ water, L lava, P pit, S sludge, X obstacle, ? search or ! objective.",
                )
            if mark in _TOKENS:
                tokens.append(Token(_TOKENS[mark], Space(x, y)))
            row += "." if mark in _TOKENS else mark
        drawn.append(row)
    width = max(1, *map(len, drawn))
    return tuple(row.ljust(width, "#") for row in drawn), tokens


def _aligned(lines: list[Line]) -> list[tuple[Line, list[tuple[int, str]]]]:
    """Drop row numbers, margins and stray blank lines, so that A1 is the first mark's place."""
    rows = [(line, [] if line.blank else line.marks()) for line in lines]
    for _, marks in rows:
        while marks and not marks[-1][1]:
            marks.pop()
    _drop_margin(rows)
    if rows[0][1][0][1].isdigit():
        rows = [row for row in rows if row[1]]
        for expected, (line, marks) in enumerate(rows, 1):
            column, number = marks.pop(0)
            if number.lstrip("0") != str(expected):
                raise line.error(column, f"this is row {expected}, but it starts “{number[:9]}”.")
    else:
        _check_gaps([row for row in rows if row[1] and row[0].cells is None])
        # If empty cells stand for walls, an empty row is a row of wall. Otherwise it is skipped.
        walls_are_empty = any(not mark for _, marks in rows for _, mark in marks) or not any(
            _MARKS.get(mark.casefold()) == "#" for _, marks in rows for _, mark in marks
        )
        rows = [(line, marks) for line, marks in rows if marks or (walls_are_empty and line.cells)]
    return rows


def _drop_margin(rows: list[tuple[Line, list[tuple[int, str]]]]) -> None:
    filled = [marks for _, marks in rows if marks]
    margin = min(next(i for i, (_, mark) in enumerate(marks) if mark) for marks in filled)
    for marks in filled:
        del marks[:margin]


def _check_gaps(rows: list[tuple[Line, list[tuple[int, str]]]]) -> None:
    """Refuse a drawing whose blanks seem to stand for walls, since blanks only separate marks."""
    ragged = len({len(marks) for _, marks in rows}) > 1
    for line, marks in rows:
        gaps = {b - a: a + 1 for (a, _), (b, _) in pairwise(marks)}
        uneven = len(gaps) > 1 and (ragged or 1 in gaps)
        if uneven or (ragged and marks[0][0] != rows[0][1][0][0]):
            column = gaps[max(gaps)] if uneven else 1
            raise line.error(column, "blanks shift this row. Write # for each wall or gap.")
