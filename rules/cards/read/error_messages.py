"""Telling a file's author what is wrong, where it is, and what to write instead."""

import difflib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import inspect

from rules.cards.read import field_types
from rules.cards.schema.card_types import Ability, AnyCard, Item, kind_name
from rules.errors import Refusal
from rules.text import names

_PLAIN_WORDS = {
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
    "`int | str`": "a whole number or a word",
    "`int | null`": "a whole number",
    "`str | null`": "text",
    "`object | null`": "a table",
}
_PLAIN_LIMITS = {
    r"^expected .* of length >= 1$": "it cannot be empty",
    r"text of length ([<>]= \d+)$": r"text \1 characters",
    r"of length ([<>]= \d+)$": r"\1 entries",
    r"^(expected .*)>=": r"\1of at least",
    r"^(expected .*)<=": r"\1of at most",
}
"""Patterns in msgspec's errors about a limit, and what replaces them, in this order."""
_ABILITY_KINDS_BY_FIELD = {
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
"""The kinds of ability that read each field. A field that is not here is never warned of."""
_MAX_CHOICES_LISTED = 50
_WEAPON_AND_ARMOR_FIELDS = ("defense", "health", "speed_cap", "immune")


class Mistake(Exception):
    """Something wrong in a file, at a path like `attack.surges[0].area`."""

    def __init__(self, problem: str, path: str = "") -> None:
        super().__init__(problem, path)
        self.problem, self.path = problem, path


@contextmanager
def mistakes_in(title: str) -> Iterator[None]:
    """Turn a Mistake into a refusal that starts with the title of the card or quest."""
    try:
        yield
    except Mistake as mistake:
        path = re.sub(r"\[(\d+)\]", lambda index: f" no. {int(index[1]) + 1}", mistake.path)
        where = f"{title}, field “{path}”" if path else title
        raise Refusal(f"{where}: {mistake.problem}") from None


@contextmanager
def in_field(path: str) -> Iterator[None]:
    """Turn a refusal into a Mistake in this field."""
    try:
        yield
    except Refusal as refusal:
        raise Mistake(refusal.text, path) from None


def explain(error: str, struct: type, fields: dict[str, Any]) -> Mistake:
    """Put one of msgspec's validation errors into plain words."""
    problem, _, path = error.partition(" - at `$.")
    path = path.rstrip("`")
    lists_choices = problem.startswith(("Invalid", "Object contains unknown field"))
    for jargon, plain in _PLAIN_WORDS.items():
        problem = problem.replace(jargon, plain)
    for pattern, plain in _PLAIN_LIMITS.items():
        problem = re.sub(pattern, plain, problem)
    problem = re.sub("`(.*?)`", r"“\1”", problem[:300]).rstrip(".")
    if not problem.endswith("?"):
        problem += "."
    if lists_choices and (choices := _choices(struct, path, fields)):
        problem += f" {_advice(error, choices)}"
    return Mistake(problem, path)


def _advice(error: str, choices: list[str]) -> str:
    """Suggest the choices that resemble the wrong word, and list all of them."""
    wrong = re.search("['`](.{1,60}?)['`]", error.partition(" - at ")[0])
    close = difflib.get_close_matches(wrong[1], choices, cutoff=0.75) if wrong else []
    guess = f"Did you mean {names.listed((f'“{c}”' for c in close), 'or')}? " if close else ""
    if len(choices) > _MAX_CHOICES_LISTED:
        return f"{guess}The manual’s page on powers lists all {len(choices)} choices."
    return f"{guess}Use {names.listed(choices, 'or')}."


def unused_fields(card: AnyCard, given: Iterable[str]) -> Iterator[str]:
    """Warn of each field that does nothing. Released files have some, so none is refused."""
    for field in given:
        if isinstance(card, Ability) and card.kind not in _ABILITY_KINDS_BY_FIELD.get(
            field, (card.kind,)
        ):
            kinds = names.listed(_ABILITY_KINDS_BY_FIELD[field], "or")
            yield f"“{field}” does nothing on a {card.kind}. It is for the kind {kinds}."
        elif isinstance(card, Item) and card.slot == "other" and field in _WEAPON_AND_ARMOR_FIELDS:
            yield f"“{field}” is shown but not applied. It is for the slot weapon or armor."


def _choices(root: type, path: str, fields: dict[str, Any]) -> list[str]:
    """List the fields or values that are allowed at a path."""
    here: inspect.Type = field_types.type_of(root)
    given: Any = fields
    for step in re.findall(r"\w+", path):
        if isinstance(here, inspect.VarTupleType):
            here, given = here.item_type, given[int(step)] if given else None
        elif step in field_types.TAG_FIELDS:
            structs = (o for o in field_types.options(here) if isinstance(o, inspect.StructType))
            return sorted(str(verb.tag) for verb in structs if verb.tag != "bind")
        elif struct := field_types.struct_for(given or {}, here):
            here = next(field.type for field in struct.fields if field.encode_name == step)
            given = (given or {}).get(step)
        else:
            return []
    if isinstance(given, dict) and (struct := field_types.struct_for(given, here)):
        return [field.encode_name for field in struct.fields]
    for option in field_types.options(here):
        if isinstance(option, inspect.LiteralType):
            return [str(value) for value in option.values]
        if isinstance(option, inspect.EnumType):
            return [member.value for member in option.cls]
    return []


def card_title(kind: str, name: str) -> str:
    return f"The {kind_name(kind)} “{name}”"
