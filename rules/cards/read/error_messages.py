"""Telling a card's author what is wrong with it, and what could stand there instead."""

import difflib
import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import inspect

from rules.cards.read import normalize_powers
from rules.cards.schema.card_types import Ability, AnyCard, Item, kind_name
from rules.text import names

_PLAIN = {
    "Object missing required field": "it needs the field",
    "Object contains unknown field": "there is no field",
    "Invalid enum value": "it cannot be",
    "Invalid value": "it cannot be",
    "Expected": "expected",
    "`int`": "a whole number",
    "`str`": "text",
    "`bool`": "true or false",
    "`float`": "a decimal number",
    "`array`": "a list",
    "`object`": "a table",
    "`int | object`": "a whole number or a table by hero count",
    "`str | object`": "text or a table",
    "`int | str | object`": "a whole number, a name or a count",
    "`int | str | object | null`": "a whole number, a name or a count",
    "`str | object | null`": "a role or a table",
    "`int | null`": "a whole number",
    "`str | null`": "text",
    "`object | null`": "a table",
}
_KINDS_THAT_READ = {
    "radius": ("heal", "hurt", "search"),
    "damage": ("strike", "heal", "hurt"),
    "fatigue": ("heal",),
    "attack": ("strike",),
    "condition": ("strike",),
    "flank": ("strike",),
    "extra_targets": ("strike", "passive"),
    "extra_radius": ("strike", "passive"),
    "crowd": ("hide",),
    "allows": ("hide",),
    "once": ("strike", "heal", "hurt", "search", "hide", "reminder"),
    "when": ("strike", "heal", "hurt", "search", "hide", "reminder"),
}
_MOST_LISTED = 50
_NEED_EQUIPPING = ("defense", "health", "speed_cap", "immune")


def explain(error: str, card_type: type, fields: dict[str, Any]) -> str:
    """A validation error in plain words, to follow the card's name."""
    problem, _, path = error.partition(" - at `$.")
    path = path.rstrip("`")
    lists_choices = problem.startswith(("Invalid", "Object contains unknown field"))
    for jargon, plain in _PLAIN.items():
        problem = problem.replace(jargon, plain)
    problem = re.sub("`(.*?)`", r"“\1”", problem[:300]).rstrip(".")
    if not problem.endswith("?"):
        problem += "."
    if lists_choices and (choices := _choices(card_type, path, fields)):
        problem += f" {_advice(error, choices)}"
    return located(path, problem)


def _advice(error: str, choices: list[str]) -> str:
    """The choice that is spelt like the wrong word, or else what the choices are."""
    wrong = re.search("['`](.{1,60}?)['`]", error.partition(" - at ")[0])
    close = difflib.get_close_matches(wrong[1], choices, cutoff=0.75) if wrong else []
    guess = f"Did you mean {names.listed((f'“{c}”' for c in close), 'or')}? " if close else ""
    if len(choices) > _MOST_LISTED:
        return f"{guess}The manual’s page on powers lists all {len(choices)} choices."
    return f"{guess}Use {names.listed(choices, 'or')}."


def located(path: str, problem: str) -> str:
    if not path:
        return f": {problem}"
    path = re.sub(r"\[(\d+)\]", lambda index: f" no. {int(index[1]) + 1}", path)
    return f", field “{path}”: {problem}"


def unused_fields(card: AnyCard, given: Iterable[str]) -> Iterator[str]:
    """These are warnings and not refusals, because released files have such fields."""
    for field in given:
        if isinstance(card, Ability) and card.kind not in _KINDS_THAT_READ.get(field, (card.kind,)):
            kinds = names.listed(_KINDS_THAT_READ[field], "or")
            yield f"“{field}” does nothing on a {card.kind}. It is for the kind {kinds}."
        elif isinstance(card, Item) and card.slot == "other" and field in _NEED_EQUIPPING:
            yield f"“{field}” is shown but not applied. It is for the slot weapon or armor."


def _choices(card_type: type, path: str, fields: dict[str, Any]) -> list[str]:
    """The fields or values that the schema allows at a path like `attack.surges[0].area`."""
    here: inspect.Type = normalize_powers.type_of(card_type)
    given: Any = fields
    for step in re.findall(r"\w+", path):
        if isinstance(here, inspect.VarTupleType):
            here, given = here.item_type, given[int(step)] if given else None
        elif step == "do":
            structs = (
                o for o in normalize_powers.options(here) if isinstance(o, inspect.StructType)
            )
            return sorted(str(verb.tag) for verb in structs if verb.tag != "bind")
        elif struct := normalize_powers.struct_for(given or {}, here):
            here = next(field.type for field in struct.fields if field.encode_name == step)
            given = (given or {}).get(step)
        else:
            return []
    if isinstance(given, dict) and (struct := normalize_powers.struct_for(given, here)):
        return [field.encode_name for field in struct.fields]
    for option in normalize_powers.options(here):
        if isinstance(option, inspect.LiteralType):
            return [str(value) for value in option.values]
        if isinstance(option, inspect.EnumType):
            return [member.value for member in option.cls]
    return []


def title(kind: str, name: str) -> str:
    return f"The {kind_name(kind)} “{name}”"
