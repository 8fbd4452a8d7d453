"""The lines of a map file that lay tiles, like `tile 12A C4 90`."""

import re
from typing import get_args

from rules.board import tiles
from rules.board.files import feature_lists
from rules.board.files.drawn_rows import SPACE, Line
from rules.board.model import MAX_TILES, Placement, Turn, as_space
from rules.errors import Refusal
from rules.text import names

_KEYWORD = re.compile(r"[-\s,;|\"'*•]*tiles?(?![^\W\d])", re.IGNORECASE)
_NAME = re.compile(r"\W*([0-9]|entrance|exit|end|cap|extension|transition)", re.IGNORECASE)
_SPACE = re.compile(SPACE)
_DEGREES = re.compile(
    r"(?:turn(?:ed)?|rotated?)?(-?[0-9]{1,3})(?:deg(?:rees)?|o)?(?:clockwise|cw)?"
)
_TURNS: dict[int, Turn] = {turn: turn for turn in get_args(Turn)}
_NAMED_TILES = ("entrance", "exit", "end", "extension", "transition")
_SIDE_AND_PLACE = re.compile(r"([0-9]+ ?|[a-z]+ (?:cap )?)[ab] (?:at )?[a-z]{1,2}[0-9]+( [0-9]+)?")
_COLUMNS = (
    ("tile", "tiles", "name", "number"),
    ("side",),
    ("place", "space", "position", "location", "at", "topleft"),
    ("turn", "rotation", "angle", "degrees"),
)
"""What a spreadsheet may call each part of a tile's line, in the line's order."""
HOW_TO_WRITE = "write a tile like: tile 12A C4 90. Start a comment with //."


def is_tile(line: Line, on_top: bool = False) -> bool:
    """Whether the line lays a tile.

    `on_top` marks the file's first line, where "Tiles of Doom E1" is a title. A line with no digit,
    such as a spreadsheet's header, lays none.
    """
    keyword = _KEYWORD.match(line.text)
    if not (keyword and re.search("[0-9]", line.text)):
        return False
    return not on_top or bool(_NAME.match(line.text, keyword.end()))


def is_header(line: Line) -> bool:
    return line.cells is not None and (line.cells[0].casefold() == "tile" or bool(_columns(line)))


def _columns(line: Line) -> list[int]:
    """Return the columns of a header row in the order tile, side, place, turn.

    The list is empty for any other line.
    """
    headings = [names.fold(cell) for cell in line.cells or ()]
    tile, side, place, turn = (
        [index for index, heading in enumerate(headings) if heading in spellings]
        for spellings in _COLUMNS
    )
    return [*tile[:1], *side, *place, *turn] if tile and place else []


def from_spreadsheet(lines: list[Line]) -> list[Line]:
    """Rewrite the rows under a header such as `Tile,Side,Place,Turn` as lines that lay tiles."""
    columns: list[int] = []
    rewritten = []
    for line in lines:
        if header := _columns(line):
            columns = header
        elif columns and line.cells and _is_tile_row(line):
            cells = [line.cells[index] for index in columns if index < len(line.cells)]
            line = Line(line.number, f"tile {','.join(cells)}", cells)
        rewritten.append(line)
    return rewritten


def _is_tile_row(line: Line) -> bool:
    """Whether a spreadsheet row is a tile, like `Exit,A,I2`, and not a list, like `exit,I2`."""
    if line.blank or _KEYWORD.match(line.text):
        return False
    words = names.words(line.text)
    return not feature_lists.is_list(line) or (
        words[0] == "exit" and not {"a", "b"}.isdisjoint(words)
    )


def check_not_meant_as_tile(line: Line) -> None:
    """Refuse a heading line that looks like a mistyped tile, so that it is not silently dropped."""
    first, *rest = names.words(line.text)
    if first != "title" and rest and names.near_misses(first, ["tile"]):
        named = rest[1:2] in (["a"], ["b"]) and names.near_misses(rest[0], _NAMED_TILES)
        meant = bool(named or _SIDE_AND_PLACE.fullmatch(" ".join(rest)))
    else:
        meant = bool(_NAME.match(first) and _SIDE_AND_PLACE.fullmatch(" ".join((first, *rest))))
    if meant:
        if _KEYWORD.match(line.text):
            _placement(line)  # Its refusal says what is wrong.
        raise line.error(1, HOW_TO_WRITE)


def read(lines: list[Line]) -> list[Placement]:
    if len(lines) > MAX_TILES:
        raise lines[MAX_TILES].error(1, f"a map has at most {MAX_TILES} tiles.")
    return [_placement(line) for line in lines]


def _placement(line: Line) -> Placement:
    keyword = _KEYWORD.match(line.text)
    assert keyword
    place = _SPACE.search(line.text, keyword.end())
    at = as_space(place[0]) if place else None
    if place is None or at is None:
        raise line.error(1, "a tile needs the space of its top left, as in: tile 12A C4 90.")
    name = line.text[keyword.end() : place.start()]
    try:
        tile = tiles.named(re.sub(r"(?i)\bat\b", "", name))
    except Refusal as refusal:
        offset = place.start() - len(name.lstrip(' \t,;|":'))
        raise line.error(line.column(offset), refusal.text) from None
    return Placement(tile, at, _turn(line, place.end()))


def _turn(line: Line, start: int) -> Turn:
    typed = line.text[start:].split("//")[0].rstrip().lstrip(' \t,;|":')
    bare = re.sub(r"[\s,;|\"':°()]|\.0+\b|\.$", "", typed.casefold().replace("−", "-"))
    degrees = _DEGREES.fullmatch(bare or "0")
    if not degrees or int(degrees[1]) % 90:
        raise line.error(
            line.column(line.text.index(typed, start)),
            f"“{typed[:20]}” is not a turn. A tile turns 0, 90, 180 or 270 degrees clockwise.",
        )
    return _TURNS[int(degrees[1]) % 360]
