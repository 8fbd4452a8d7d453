"""The lines of a map file that lay tiles, like `tile 12A C4 90`."""

import re
from typing import get_args

from rules.board import tiles
from rules.board.drawing import Line
from rules.board.model import MAX_TILES, Placement, Turn, as_space
from rules.errors import Refusal

_KEYWORD = re.compile(r"[-\s,;|\"'*•]*tiles?(?![^\W\d])", re.IGNORECASE)
_NAME = re.compile(r"\W*([0-9]|entrance|exit|end|cap|extension|transition)", re.IGNORECASE)
_SPACE = re.compile(r"\b[A-Za-z]{1,2}[0-9]{1,3}\b")
_DEGREES = re.compile(
    r"(?:turn(?:ed)?|rotated?)?(-?[0-9]{1,3})(?:deg(?:rees)?|o)?(?:clockwise|cw)?"
)
_TURNS: dict[int, Turn] = {turn: turn for turn in get_args(Turn)}


def is_tile(line: Line, on_top: bool = False) -> bool:
    """On top, "Tiles of Doom E1" is a title. A row that heads a spreadsheet has no digit."""
    keyword = _KEYWORD.match(line.text)
    if not (keyword and re.search("[0-9]", line.text)):
        return False
    return not on_top or bool(_NAME.match(line.text, keyword.end()))


def is_header(line: Line) -> bool:
    return line.cells is not None and line.cells[0].casefold() == "tile"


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
