"""Writing a quest as the TOML text that reads back as the same quest.

The layout is that of a hand-written file, and no line is longer than the reader allows.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import structs

from rules.board.files import mapwriter
from rules.quests.quest_types import QuestFile

Table = dict[str, Any]

_SECTIONS = ("heroes", "overlord", "always", "after", "rewards")
_LISTS_OF_SECTIONS = ("encounter", "blocks", "powers", "modifiers")
_WIDTH = 80
_LONGEST_TEXT = 150
"""The most characters of a text that go on one line."""


def write(quest: QuestFile) -> str:
    """Return the text of a quest file. Blocks stay blocks, and are not compiled."""
    bare = tuple(structs.replace(each, map=None, compiled=None) for each in quest.encounters)
    document = msgspec.to_builtins(structs.replace(quest, encounters=bare))
    for table, encounter in zip(document["encounter"], quest.encounters, strict=True):
        table["map"] = encounter.map and mapwriter.write(encounter.map)
    return "\n".join(_lines(document, "")) + "\n"


def _lines(table: Table, path: str) -> Iterator[str]:
    """Yield a table's own values, and then the tables inside it under their headings."""
    for key, value in table.items():
        if key == "map" and value and "'''" not in value:
            yield f"map = '''\n{value}'''"
        elif key not in _SECTIONS + _LISTS_OF_SECTIONS and value is not None:
            yield f"{key} = {_value(value, '')}"
    for key, value in table.items():
        if key in _LISTS_OF_SECTIONS:
            for item in value:
                yield f"\n[[{path}{key}]]"
                yield from _lines(item, f"{path}{key}.")
        elif key in _SECTIONS and (lines := list(_lines(value, f"{path}{key}."))):
            if not lines[0].startswith("\n"):
                yield f"\n[{path}{key}]"
            yield from lines


def _value(value: Any, indent: str) -> str:
    if isinstance(value, dict):
        given = ((key, item) for key, item in value.items() if item is not None)
        pairs = ", ".join(f"{_key(key)} = {_value(item, indent)}" for key, item in given)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        items = [_value(item, indent + "  ") for item in value]
        if sum(map(len, items)) <= _WIDTH:
            return f"[{', '.join(items)}]"
        return "[\n" + "".join(f"{indent}  {item},\n" for item in items) + f"{indent}]"
    if isinstance(value, str) and len(value) > _LONGEST_TEXT:
        # TOML drops the spaces that start a continued line, so they stay on the line before.
        pieces = re.findall(rf"(?s).{{1,{_LONGEST_TEXT}}}(?: +|\Z)|.{{1,{_LONGEST_TEXT}}}", value)
        return '"""' + "\\\n".join(_plain(piece)[1:-1] for piece in pieces) + '"""'
    return _plain(value)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _plain(key)


def _plain(value: str | int) -> str:
    """A text, number or truth value. TOML spells these as JSON does, but escapes DEL too."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
