"""Map files: an optional title, a drawing or tiles, then lists of doors and figures."""

import re
import unicodedata
from importlib import resources

from msgspec import structs

from rules.board import drawing, listing, quoting, tilelist, tiles
from rules.board.drawing import Line
from rules.board.mapwriter import write
from rules.board.model import Board, MapFile, Start, Terrain
from rules.errors import Refusal
from rules.text import decoding, names

__all__ = ["MAX_BYTES", "MapFile", "Start", "built_in", "read", "write"]

MAX_BYTES = 64 * 1024
MAX_HEADING = 100

_QUOTED_TITLE = re.compile(r'title "([^"]+)"\s*')


def built_in() -> dict[str, bytes]:
    paths = sorted((resources.files("rules.board") / "maps").iterdir(), key=lambda p: p.name)
    return {p.name.split(".")[0].replace("-", " ").title(): p.read_bytes() for p in paths}


def read(data: bytes) -> MapFile:
    text = decoding.read_text(data, MAX_BYTES, "map file")
    lines = drawing.split(unicodedata.normalize("NFKC", text))
    lines = [line for line in lines if not drawing.is_ruler(line)]
    top = next((line for line in lines if not line.blank), None)
    name = ""
    if top and (quoted := _QUOTED_TITLE.fullmatch(top.text)):
        name = names.clean(quoting.unescape(quoted[1])[: names.MAX_NAME], what="The title")
        lines.remove(top)
        top = None
    lists: list[Line] = []
    rest: list[Line] = []
    for line in lines:
        is_list = listing.is_list(line, line is top) and not listing.only_below(line)
        (lists if is_list else rest).append(line)
    heading = range(min(len(rest), MAX_HEADING))
    drawn = next((i for i in heading if drawing.looks_drawn(rest[i], rest[i + 1 :])), None)
    tiled = [i for i, line in enumerate(rest) if tilelist.is_tile(line, line is top)]
    # Whatever is above a drawing is its heading, even if it reads like a tile.
    if tiled and (drawn is None or drawn <= tiled[-1]):
        first, read_body = tiled[0], _tiled
    elif drawn is not None:
        first, read_body = drawn, _drawn
    else:
        raise Refusal(
            "The file has no rows of spaces. Draw floor as . and walls as #, "
            "or list tiles like: tile 12A C4 90."
        )
    titles = [line for line in rest[:first] if not line.blank]
    if read_body is _tiled:
        _check_no_drawing(titles[1:])
        titles = [line for line in titles if not tilelist.is_header(line)]
    lists += [line for line in rest[first:] if listing.is_list(line)]
    body = [line for line in rest[first:] if not listing.is_list(line)]
    lists.sort(key=lambda line: line.number)
    file = read_body(name or (_title(titles[0]) if titles else ""), body, lists)
    skipped = [line for line in titles if line is not top and listing.is_list(line)]
    if skipped:
        warning = f"Line {skipped[0].number} is read as a heading. To list it, move it to the end."
        return structs.replace(file, warnings=(*file.warnings, warning))
    return file


def _title(line: Line) -> str:
    text = ", ".join(filter(None, line.cells)) if line.cells else line.text
    return " ".join(text.strip("#= ").split())[: names.MAX_NAME]


def _drawn(name: str, body: list[Line], lists: list[Line]) -> MapFile:
    for line in body:
        listing.check_not_meant_as_list(line)
    if all(line.blank for line in body):
        raise Refusal("The file has no rows of spaces. Draw floor as . and walls as #.")
    rows, tokens = drawing.read(body)
    if not any(mark not in (Terrain.WALL, Terrain.OBSTACLE) for row in rows for mark in row):
        raise Refusal("The map has no floor. Draw floor as . and walls as #.")
    return listing.read(Board(name, rows, tokens=tuple(tokens)), lists)


def _tiled(name: str, body: list[Line], lists: list[Line]) -> MapFile:
    body = [line for line in body if not line.blank]
    for line in body:
        if not tilelist.is_tile(line):
            _check_no_drawing([line])
            listing.check_not_meant_as_list(line)
            raise line.error(1, "write a tile like: tile 12A C4 90. Start a comment with //.")
    placements = tilelist.read(body)
    assembly = tiles.assemble(name, placements)
    warnings = tiles.slips(assembly)
    if lists and assembly.shift != (0, 0):
        first, moved = placements[0], assembly.board.tiles[0]
        warnings += (
            f"A1 is the top left of the tiles, so tile {first.tile} is at {moved.at}, not "
            f"{first.at}. The spaces in the lists count from that A1.",
        )
    return structs.replace(listing.read(assembly.board, lists), warnings=warnings)


def _check_no_drawing(lines: list[Line]) -> None:
    for line in lines:
        if drawing.looks_drawn(line, []):
            raise line.error(1, "a map has either a drawing or tiles, and this one has both.")
