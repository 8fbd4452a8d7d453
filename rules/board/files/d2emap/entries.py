"""Reading the entries of a D2eMap document into one form.

Real maps mix the tool's versions, so each entry is read by the fields that it has.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from rules.board.files.d2emap.link import Document
from rules.board.model import Space
from rules.errors import Refusal
from rules.text import names

MAX_ENTRIES = 200
_MAX_TITLE = 26
"""The longest title kept, which leaves room in a figure's name for its rank and number."""


class Entry(NamedTuple):
    """One piece on a D2eMap map, such as a tile, door, token or figure."""

    title: str
    at: Space
    """Its position on the tool's canvas, before the map is shifted to start at A1."""
    fields: Document

    @property
    def key(self) -> str:
        return names.fold(self.title)

    @property
    def vertical(self) -> bool:
        if direction := self.text("direction"):
            return direction.upper() == "V"
        return self.flag("vertical")

    def text(self, field: str) -> str:
        return _text(self.fields.get(field))

    def flag(self, field: str) -> bool:
        return self.text(field).casefold() == "true"


def listed(document: Document, *lists: str) -> list[Entry]:
    """Return the entries of the named lists, skipping the unfinished rows that the tool saves."""
    entries = []
    for name in lists:
        rows = document.get(name) or []
        if not isinstance(rows, list) or not all(isinstance(row, dict | None) for row in rows):
            raise Refusal(f"This D2eMap map is damaged: its {name} are not a list of pieces.")
        if len(rows) > MAX_ENTRIES:
            raise Refusal(f"A D2eMap map can list at most {MAX_ENTRIES} {name}, not {len(rows)}.")
        for row in filter(None, rows):
            title, x, y = (_text(row.get(field)) for field in ("title", "x", "y"))
            if not (title and x and y):
                continue
            if not all(re.fullmatch(r"-?[0-9]{1,3}", number) for number in (x, y)):
                raise Refusal(f"This D2eMap map is damaged: “{title}” is at “{x}, {y}”.")
            entries.append(Entry(title, Space(int(x), int(y)), row))
    return entries


def heroes(document: Document) -> list[Entry]:
    """Return the heroes' entries, which each have a key of their own. A damaged one is skipped."""
    found = []
    for key in ("hero1", "hero2", "hero3", "hero4"):
        with suppress(Refusal):
            found += listed({key: [document.get(key)]}, key)
    return found


def monster(entry: Entry) -> tuple[str, str]:
    """Return a monster's group and rank. Older maps give the rank as a flag, not in the title."""
    group, _, rank = entry.title.rpartition(" ")
    if group and rank.casefold() in ("master", "minion"):
        return group[:_MAX_TITLE].strip(), rank.casefold()
    return short_title(entry), "master" if entry.flag("master") else "minion"


def short_title(entry: Entry) -> str:
    return entry.title[:_MAX_TITLE].strip()


def _text(value: object) -> str:
    if not isinstance(value, str | int | float):
        return ""
    visible = "".join(filter(str.isprintable, " ".join(str(value).split())))
    return visible[: names.MAX_NAME].strip()
