"""The tiles of a D2eMap map, and what looks amiss in how they lie."""

import re
from collections.abc import Iterator
from typing import Literal

from rules.board import tiles
from rules.board.d2emap.entries import Entry
from rules.board.grid import Grid
from rules.board.model import BarrierKind, Board, Placement, Space, Terrain, span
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
_TURNS: dict[str, Literal[0, 90, 180, 270]] = {"": 0, "0": 0, "90": 90, "180": 180, "270": 270}
_MOST_NAMED = 6


def some(items: list[str]) -> str:
    """Enough of a long list to find the rest by."""
    items = list(dict.fromkeys(items))
    if len(items) > _MOST_NAMED:
        items = [*items[: _MOST_NAMED - 1], f"{len(items) - _MOST_NAMED + 1} more"]
    return names.listed(items)


def assemble(entries: list[Entry]) -> tiles.Assembly:
    if not entries:
        raise Refusal("This D2eMap map has no tiles. If it should have, copy the whole link again.")
    _check_known(entries)
    # Where two overlap the first one shows, and a stray piece is likelier than a stray room.
    entries = sorted(entries, key=lambda entry: entry.key in _UNNUMBERED)
    placements = [Placement(_name(e), e.at, _TURNS.get(e.text("angle"), 0)) for e in entries]
    assembly = tiles.assemble("", placements)
    warnings = list(assembly.warnings)
    for entry, placed in zip(entries, assembly.board.tiles, strict=True):
        if entry.text("side").upper() not in ("A", "B") or entry.text("angle") not in _TURNS:
            warnings.append(f"Tile {placed.tile} at {placed.at} has an unclear side or angle.")
    if loose := [f"{tile.tile} at {span(end.spaces)}" for tile, end in assembly.loose]:
        warnings.append(f"Nothing joins {some(loose)}. A tile may be misplaced or mistaken.")
    if len(parts := list(_separate_parts(assembly.board))) > 1:
        places = some([str(space) for space in parts])
        warnings.append(f"The map is in {len(parts)} separate parts, at {places}.")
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
        raise Refusal(f"There is no tile called {some(strange)}. {ours} Draw the map instead.")
    if unknown:
        others = some([_name(entry) for entry in unknown])
        raise Refusal(f"This map needs {others} from another expansion. {ours} Draw it instead.")


def _separate_parts(board: Board) -> Iterator[Space]:
    """One space of each part that no connector leads out of."""
    grid = Grid(board)
    left = {space for kind in Terrain if kind is not Terrain.WALL for space in grid.spaces(kind)}
    while left:
        reached = [min(left)]
        yield reached[0]
        left.remove(reached[0])
        for here in reached:
            for there in grid.around(here):
                if there in left and grid.joined(here, there, {BarrierKind.WALL}):
                    left.remove(there)
                    reached.append(there)
