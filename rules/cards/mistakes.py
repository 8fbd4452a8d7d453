"""Telling a card's author what is wrong with it, and what could stand there instead."""

import re
from collections.abc import Iterable, Iterator

from msgspec import inspect

from rules.cards.schema import Ability, AnyCard, Item
from rules.text import names

_PLAIN = {
    "Object missing required field": "it needs the field",
    "Object contains unknown field": "there is no field",
    "Invalid enum value": "it cannot be",
    "Expected": "expected",
    "`int`": "a whole number",
    "`str`": "text",
    "`bool`": "true or false",
    "`float`": "a decimal number",
    "`array`": "a list",
    "`object`": "a table",
    "`int | object`": "a whole number or a table by hero count",
    "`str | object`": "text or a table by hero count",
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
_NEED_EQUIPPING = ("defense", "health", "speed_cap", "immune")


def explain(error: str, card_type: type) -> str:
    """A validation error in plain words, to follow the card's name."""
    problem, _, path = error.partition(" - at `$.")
    path = path.rstrip("`")
    lists_choices = problem.startswith(("Invalid enum value", "Object contains unknown field"))
    for jargon, plain in _PLAIN.items():
        problem = problem.replace(jargon, plain)
    problem = re.sub("`(.*?)`", r"“\1”", problem[:300]).rstrip(".")
    if not problem.endswith("?"):
        problem += "."
    if lists_choices and (choices := _choices(card_type, path)):
        problem += f" Use {names.listed(choices, 'or')}."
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


def _choices(card_type: type, path: str) -> list[str]:
    """The fields or values that the schema allows at a path like `attack.surges[0].area`."""
    here = _core(inspect.type_info(card_type))
    for step in re.findall(r"\w+", re.sub(r"\[\d+\]", "", path)):
        if not isinstance(here, inspect.StructType):
            return []
        here = _core(next(field.type for field in here.fields if field.encode_name == step))
    match here:
        case inspect.StructType():
            return [field.encode_name for field in here.fields]
        case inspect.LiteralType():
            return [str(value) for value in here.values]
        case inspect.EnumType():
            return [member.value for member in here.cls]
    return []


def _core(info: inspect.Type) -> inspect.Type:
    """The type that has choices, inside any list or union."""
    if isinstance(info, inspect.VarTupleType):
        return _core(info.item_type)
    if isinstance(info, inspect.UnionType):
        has_choices = (inspect.StructType, inspect.LiteralType, inspect.EnumType)
        return next((option for option in info.types if isinstance(option, has_choices)), info)
    return info
