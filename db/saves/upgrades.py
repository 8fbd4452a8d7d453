"""Turning a save of one format into the next."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, get_origin

import msgspec
from msgspec import Struct, inspect

from db.saves import format_1
from rules.cards.library import built_in
from rules.cards.schema import Ability, Cards
from rules.cards.vocabulary import Term
from rules.state import Attack, Game

_type_of = cache(inspect.type_info)


def add_new_fields(game: dict[str, Any]) -> dict[str, Any]:
    """Give every field that format 1 lacked its default.

    A homebrew correction saved the whole card, so it takes the built-in card's value instead.
    A field that format 1 had is never filled: a file without it is damaged.
    """
    quest = game.get("quest")
    if isinstance(quest, dict) and "attack" in quest:
        # The open attack is now the one step under way.
        attack = quest.pop("attack")
        game = _fill_struct(game, _type_of(Game), None)
        if isinstance(attack, dict):
            attack = _fill_struct(attack, _type_of(Attack), None)
            game["quest"]["steps"] = [{"step": "Attack", **attack}]
        return game
    return _fill_struct(game, _type_of(Game), None)


UPGRADES: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {1: add_new_fields}
"""By format: turns that format's `game` object into the next format's."""


def _fill(saved: Any, expected: inspect.Type, printed: Any) -> Any:
    """`printed` is the same part of the built-in card, if `saved` is part of a correction.

    What does not have the expected shape is left for decoding to refuse.
    """
    match expected, saved:
        case inspect.Metadata(type=inner), _:
            return _fill(saved, inner, printed)
        case inspect.UnionType(types=choices), _:
            for choice in choices:
                saved = _fill(saved, choice, printed)
        case inspect.StructType(), dict():
            return _fill_struct(saved, expected, printed)
        case inspect.DictType(value_type=inner), dict():
            by_name = printed or {}
            return {key: _fill(value, inner, by_name.get(key)) for key, value in saved.items()}
        case inspect.CollectionType(item_type=inner), list():
            return [_fill_item(item, inner, printed or ()) for item in saved]
    return saved


def _fill_struct(saved: dict[str, Any], expected: Any, printed: Any) -> dict[str, Any]:
    struct = get_origin(expected.cls) or expected.cls
    old_fields = format_1.FIELDS.get(struct.__name__)
    if old_fields is None or issubclass(struct, Term):  # Some verbs share a struct's name.
        return saved
    if not isinstance(printed, struct):
        printed = None
    if isinstance(printed, Ability) and printed.kind != saved.get("kind"):
        if saved.get("kind") == "reminder" and printed.kind == "powers":
            saved = saved | {"kind": printed.kind}  # What was only recalled is now applied.
        else:
            printed = None  # The table applies it in a way of its own.
    corrected = built_in().cards if struct is Cards else printed
    filled = dict(saved)
    for field in expected.fields:
        key = field.encode_name
        if key in saved:
            filled[key] = _fill(saved[key], field.type, getattr(corrected, field.name, None))
        elif key not in old_fields:
            value = _default(field) if printed is None else getattr(printed, field.name)
            if value is not msgspec.NODEFAULT:
                filled[key] = msgspec.json.decode(msgspec.json.encode(value))
    return filled


def _fill_item(saved: Any, expected: inspect.Type, printed_items: Any) -> Any:
    """A correction replaces a list whole, so an item inherits only by name, or if left alone."""
    for printed in printed_items:
        if isinstance(printed, Struct):
            filled = _fill(saved, expected, printed)
            name = getattr(printed, "name", "")
            if name and isinstance(saved, dict) and saved.get("name") == name:
                return filled
            with suppress(msgspec.ValidationError):
                if msgspec.convert(filled, type(printed)) == printed:
                    return filled
    return _fill(saved, expected, None)


def _default(field: inspect.Field) -> Any:
    if field.default_factory is msgspec.NODEFAULT:
        return field.default
    return field.default_factory()
