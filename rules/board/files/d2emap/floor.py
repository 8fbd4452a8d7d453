"""Assembling the tiles of a D2eMap map, with warnings about any that look misplaced."""

import re

from rules.board import tiles
from rules.board.files.d2emap.entries import Entry
from rules.board.model import Placement, Turn
from rules.errors import Refusal
from rules.text import names

_UNNUMBERED = {
    "entrance": "Entrance",
    "exit": "Exit",
    "end": "End",
    "manorend": "End",
    "extension1x2": "Extension",
    "extension2x2": "Transition",
}
_TURNS: dict[str, Turn] = {"": 0, "0": 0, "90": 90, "180": 180, "270": 270}


def assemble(entries: list[Entry]) -> tiles.Assembly:
    if not entries:
        raise Refusal("This D2eMap map has no tiles. If it should have, copy the whole link again.")
    _check_known(entries)
    # Numbered tiles go first, to win any overlap: a small piece is likelier to be misplaced.
    entries = sorted(entries, key=lambda entry: entry.key in _UNNUMBERED)
    placements = [Placement(_name(e), e.at, _TURNS.get(e.text("angle"), 0)) for e in entries]
    assembly = tiles.assemble("", placements)
    warnings = list(tiles.layout_warnings(assembly))
    for entry, placed in zip(entries, assembly.board.tiles, strict=True):
        if entry.text("side").upper() not in ("A", "B") or entry.text("angle") not in _TURNS:
            warnings.append(f"Tile {placed.tile} at {placed.at} has an unclear side or angle.")
    return assembly._replace(warnings=tuple(warnings))


def _name(entry: Entry) -> str:
    side = "B" if entry.text("side").upper() == "B" else "A"
    if entry.key in _UNNUMBERED:
        return f"{_UNNUMBERED[entry.key]} {side}"
    return entry.title.lstrip("0") + side


def _check_known(entries: list[Entry]) -> None:
    unknown = [entry for entry in entries if _name(entry) not in tiles.catalog()]
    ours = "I know the tiles of the base game and Labyrinth of Ruin."
    if strange := [f"“{e.title}”" for e in unknown if not re.fullmatch("S?[0-9]{1,2}", e.title)]:
        raise Refusal(
            f"There is no tile called {names.short_list(strange)}. {ours} Draw the map instead."
        )
    if unknown:
        others = names.short_list([_name(entry) for entry in unknown])
        raise Refusal(f"This map needs {others} from another expansion. {ours} Draw it instead.")
