"""Forgiving how the words of a card are typed: case, spaces, and British spelling."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import inspect

from rules.cards.schema.power_types import Effects, Modifiers, Powers
from rules.errors import Refusal

MAX_DEPTH = 30
"""Lists and tables inside one another. An effect inside another takes two."""

_SPELLINGS = {
    "defence": "defense",
    "armour": "armor",
    "immobilised": "immobilized",
    "colours": "colors",
    "grey": "gray",
}
_FIELDS = {"powers": Powers, "modifiers": Modifiers, "effects": Effects}
ROLE_FIELDS = frozenset(
    {
        "who",
        "subject",
        "other",
        "against",
        "role",
        "of",
        "but",
        "as",
        "whose",
        "from",
        "to",
        "targets",
        "among",
        "dice_of",
        "with",
        "like",
    }
)
NUMBER_FIELDS = frozenset(
    {
        "amount",
        "number",
        "at_least",
        "at_most",
        "pick",
        "times",
        "up_to",
        "less",
        "count",
        "damage",
        "fatigue",
        "spaces",
        "movement",
    }
)
_WORD_FIELDS = ROLE_FIELDS | NUMBER_FIELDS | {"using", "archetype"}

type_of = cache(inspect.type_info)


def word(typed: str) -> str:
    """In lower case, with single spaces."""
    parts = re.split(r"[\s_-]+", unicodedata.normalize("NFKC", typed).strip().casefold())
    return " ".join(_SPELLINGS.get(part, part) for part in parts)


def key(typed: str) -> str:
    return word(typed).replace(" ", "_")


def holds_powers(field: str) -> bool:
    return field in _FIELDS


def tidy_powers(value: Any, field: str) -> Any:
    """What has the wrong shape is left for decoding to refuse."""
    return _tidy(value, type_of(_FIELDS[field]), field, 0)


def options(expected: inspect.Type) -> Iterable[inspect.Type]:
    return expected.types if isinstance(expected, inspect.UnionType) else (expected,)


def struct_for(table: dict[str, Any], expected: inspect.Type) -> inspect.StructType | None:
    """Among verbs, the one that the table's `do` names."""
    for option in options(expected):
        if isinstance(option, inspect.StructType) and option.tag in (None, table.get("do")):
            return option
    return None


def _tidy(value: Any, expected: inspect.Type, field: str, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise Refusal(f"`{field}` is nested too deeply")
    if isinstance(expected, inspect.VarTupleType):
        items = value if isinstance(value, list) else [value]
        return [_tidy(item, expected.item_type, field, depth + 1) for item in items]
    if isinstance(value, dict):
        return _tidy_table(value, expected, depth)
    if field == "dice" and isinstance(value, list) and all(isinstance(v, str) for v in value):
        return " ".join(value)
    if not isinstance(value, str):
        return value
    if field in NUMBER_FIELDS and re.fullmatch(r"\s*[+-]?[0-9]{1,4}\s*", value):
        return int(value)
    listed = any(isinstance(o, inspect.LiteralType | inspect.EnumType) for o in options(expected))
    return word(value) if listed or field in _WORD_FIELDS else " ".join(value.split())


def _tidy_table(typed: dict[str, Any], expected: inspect.Type, depth: int) -> dict[str, Any]:
    table = {key(field): value for field, value in typed.items()}
    if len(table) < len(typed):
        raise Refusal("a field is given twice, in different spellings")
    if isinstance(table.get("do"), str):
        table["do"] = word(table["do"])
    struct = struct_for(table, expected)
    for field in struct.fields if struct else ():
        if (name := field.encode_name) in table:
            table[name] = _tidy(table[name], field.type, name, depth + 1)
    return table
