"""Map files: an optional title, a drawing or tiles, then lists of doors and figures."""

import re
import unicodedata
from contextlib import suppress
from importlib import resources

from msgspec import structs

from rules.board import tiles
from rules.board.files import d2emap, drawn_rows, feature_lists, quoting, tile_lines
from rules.board.files.drawn_rows import Line
from rules.board.files.mapwriter import write
from rules.board.model import Board, MapFile, Start, Terrain
from rules.errors import Refusal
from rules.text import decoding, names

__all__ = ["MAX_BYTES", "MapFile", "Start", "built_in", "read", "write"]

MAX_BYTES = 256 * 1024
"""The size limit for any map file.

It is high because D2eMap's JSON is wordy, and an editor may indent it and save it as UTF-16.
"""
MAX_TYPED_BYTES = 64 * 1024
MAX_HEADING = 100

_COMMENT = re.compile(r"(?m)^[\" ]*//.*")
_QUOTED_TITLE = re.compile(r'\s*"?title[ ,;\t]"+([^"\n]+)"+[ ,;\t]*$', re.IGNORECASE | re.MULTILINE)


def built_in() -> dict[str, bytes]:
    """Return the contents of each built-in map file, by title."""
    paths = sorted((resources.files("rules.board") / "maps").iterdir(), key=lambda p: p.name)
    return {p.name.split(".")[0].replace("-", " ").title(): p.read_bytes() for p in paths}


def read(data: bytes) -> MapFile:
    """Read a map in our own format or D2eMap's, telling them apart by what the file holds."""
    text = decoding.read_text(data, MAX_BYTES, "map file")
    if not d2emap.recognises(_COMMENT.sub("", text)):
        decoding.check_size(len(data), MAX_TYPED_BYTES, "typed map")
        return _read_typed(text)
    try:
        return d2emap.read(text)
    except Refusal:
        # It may be a typed map after all, whose heading mentions a link.
        with suppress(Refusal):
            decoding.check_size(len(data), MAX_TYPED_BYTES, "typed map")
            return _read_typed(text)
        raise


def _read_typed(text: str) -> MapFile:
    text = unicodedata.normalize("NFKC", text)
    name = ""
    if quoted := _QUOTED_TITLE.match(text):
        name = names.clean(quoting.unescape(quoted[1])[: names.MAX_NAME], what="The title")
        text = "\n" * quoted[0].count("\n") + text[quoted.end() :]
    lines = [line for line in drawn_rows.split(text) if not drawn_rows.is_ruler(line)]
    lines = tile_lines.from_spreadsheet(lines)
    top = None if name else next((line for line in lines if not line.blank), None)
    lists = [line for line in lines if feature_lists.is_list(line, line is top)]
    listed = {line.number for line in lists}
    rest = [line for line in lines if line.number not in listed or feature_lists.only_below(line)]
    heading = range(min(len(rest), MAX_HEADING))
    drawn = next((i for i in heading if drawn_rows.looks_drawn(rest[i], rest[i + 1 :])), None)
    tiled = [i for i, line in enumerate(rest) if tile_lines.is_tile(line, line is top)]
    # Whatever is above a drawing is its heading, even if it reads like a tile or an area.
    if tiled and (drawn is None or drawn <= tiled[-1]):
        body = [line for line in rest if not line.blank and line.number not in listed]
        return _read_tiled(name, body, rest[tiled[0]], lists)
    if drawn is None or rest[drawn].number in listed:
        raise Refusal(
            "The file has no rows of spaces. Draw floor as . and walls as #, "
            "or list tiles like: tile 12A C4 90."
        )
    titles = [line for line in rest[:drawn] if not line.blank]
    above = {line.number for line in titles}
    file = _read_drawn(
        name or _title(titles),
        [line for line in rest[drawn:] if line.number not in listed],
        [line for line in lists if line.number not in above],
    )
    if skipped := [line for line in titles if line.number in listed and line is not top]:
        warning = f"Line {skipped[0].number} is read as a heading. To list it, move it to the end."
        return structs.replace(file, warnings=(warning,))
    return file


def _title(heading: list[Line]) -> str:
    if not heading:
        return ""
    line = heading[0]
    text = ", ".join(filter(None, line.cells)) if line.cells else line.text
    return " ".join(text.strip("#= ").split())[: names.MAX_NAME]


def _read_drawn(name: str, body: list[Line], lists: list[Line]) -> MapFile:
    for line in body:
        feature_lists.check_not_meant_as_list(line)
    rows, tokens = drawn_rows.read(body)
    if not any(mark not in (Terrain.WALL, Terrain.OBSTACLE) for row in rows for mark in row):
        raise Refusal("The map has no floor. Draw floor as . and walls as #.")
    return feature_lists.read(Board(name, rows, tokens=tuple(tokens)), lists)


def _read_tiled(name: str, lines: list[Line], first_tile: Line, lists: list[Line]) -> MapFile:
    start = lines.index(first_tile)
    heading, body = (
        [line for line in lines[:start] if not tile_lines.is_header(line)],
        lines[start:],
    )
    # A title such as "Pit, Water" can pass for a row, so lines with words are not checked.
    _check_no_drawing([line for line in heading if not re.search(r"\w\w", line.text)])
    for line in lines[:start]:
        tile_lines.check_not_meant_as_tile(line)
    for line in body:
        if not tile_lines.is_tile(line):
            _check_no_drawing([line])
            feature_lists.check_not_meant_as_list(line)
            raise line.error(1, tile_lines.HOW_TO_WRITE)
    placements = tile_lines.read(body)
    assembly = tiles.assemble(name or _title(heading), placements)
    warnings = tiles.layout_warnings(assembly)
    if lists and assembly.shift != (0, 0):
        first, moved = placements[0], assembly.board.tiles[0]
        warnings += (
            f"A1 is the top left of the tiles, so tile {first.tile} is at {moved.at}, not "
            f"{first.at}. The spaces in the lists count from that A1.",
        )
    return structs.replace(feature_lists.read(assembly.board, lists), warnings=warnings)


def _check_no_drawing(lines: list[Line]) -> None:
    for line in lines:
        if drawn_rows.looks_drawn(line, []):
            raise line.error(1, "a map has either a drawing or tiles, and this one has both.")
