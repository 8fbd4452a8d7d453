"""Reading cards from TOML, with errors that name the card and the field."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, get_args

import msgspec

from rules.cards.schema import Ability, Ally, AnyCard, Cards, Lieutenant, Monster, Profile, Skill
from rules.errors import Refusal
from rules.text import decoding, names

MAX_BYTES = 64 * 1024
MAX_CARDS = 100
MAX_LINE = 1000
MAX_DEPTH = 8

_TYPES = {card.__name__.lower(): card for card in get_args(AnyCard)}
_SPELLINGS = {
    "defence": "defense",
    "armour": "armor",
    "immobilised": "immobilized",
    "allies": "ally",
    "heroes": "hero",
    **{f"{kind}s": kind for kind in ("skill", "monster", "lieutenant", "item")},
}
_KEYWORDS = {"kind", "type", "when", "slot", "size", "area", "discard", "immune"}
_KEYWORDS |= {"condition", "condition_choice"}
_REFERENCES = {"ally": "ally", "abilities": "ability", "allows": "ability"}
_REFERENCES |= {"after": "ability", "modifies": "ability"}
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
    "`object | null`": "a table",
}


def read_file(data: bytes, base: Cards) -> Cards:
    return read(decoding.read_text(data, MAX_BYTES, "card file"), base)


def read(text: str, base: Cards) -> Cards:
    """The cards in `text`. One named like a card in `base` need only give what differs."""
    entries = list(_entries(_parse(text), base))
    if not entries:
        raise Refusal("The file holds no cards. A card starts with a line like [ally.Mira].")
    if len(entries) > MAX_CARDS and base:
        raise Refusal(f"A table holds at most {MAX_CARDS} homebrew cards, not {len(entries)}.")
    known = {kind: list(cards) for kind, cards in base.by_kind().items()}
    for kind, name, _ in entries:
        known[kind].append(name)
    cards = Cards()
    for kind, name, fields in entries:
        if names.fold(name) in map(names.fold, cards.by_kind()[kind]):
            raise Refusal(f"The {kind} “{name}” is in the file twice.")
        try:
            tidy = _tidy(fields, "", known, 0)
            old = msgspec.to_builtins(base.by_kind()[kind].get(name))
            whole = _merge(old, tidy) | {"name": name}
            cards.by_kind()[kind][name] = msgspec.convert(whole, _TYPES[kind], strict=False)
        except (msgspec.ValidationError, Refusal) as error:
            printed = base.by_kind()[kind]
            close = [] if name in printed else names.near_misses(name, printed)
            hint = f" To correct {close[0]}, use that exact name." if close else ""
            raise Refusal(f"The {kind} “{name}”{_explain(str(error))}{hint}") from None
    return cards


def check_references(cards: Cards) -> None:
    """Refuse a set in which a card names one that is not there."""
    for kind, by_name in cards.by_kind().items():
        for name, card in by_name.items():
            if name != card.name:
                raise Refusal(f"The {kind} “{card.name}” is filed under another name.")
            for wanted_kind, wanted in _references(card):
                if wanted and wanted not in cards.by_kind()[wanted_kind]:
                    raise Refusal(f"The {kind} “{name}” needs the {wanted_kind} “{wanted}”.")


def _references(card: AnyCard) -> list[tuple[str, str]]:
    profiles: list[Profile | None] = []
    match card:
        case Skill():
            return [
                ("ally", card.ally),
                *(("ability", n) for n in (*card.abilities, card.modifies)),
            ]
        case Ability():
            return [("ability", name) for name in (*card.allows, card.after)]
        case Ally():
            profiles = [card]
        case Lieutenant():
            profiles = [card.act1, card.act2]
        case Monster():
            profiles = [
                p for act in (card.act1, card.act2) if act for p in (act.minion, act.master)
            ]
    return [("ability", name) for profile in profiles if profile for name in profile.abilities]


def _parse(text: str) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE:
            raise Refusal(f"Line {number} is too long: a line has at most {MAX_LINE} characters.")
    # Phones and word processors curl quotes and harden spaces; a valid file is left as it is.
    straightened = text.translate(str.maketrans("“”„‘’\u00a0", '"""\'\' '))
    error: Exception | None = None
    for attempt in (text, straightened):
        try:
            return tomllib.loads(attempt)
        except (ValueError, RecursionError) as caught:
            error = caught
    raise Refusal(f"This is not valid TOML: {str(error)[:200]}.")


def _entries(document: dict[str, Any], base: Cards) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for heading, section in document.items():
        kind = "ability" if _key(heading) == "abilities" else _key(heading)
        if kind not in _TYPES:
            kinds = names.listed(_TYPES, "or")
            raise Refusal(f"“{heading[:40]}” is not a kind of card. Use {kinds}.")
        existing = {names.fold(name): name for name in base.by_kind()[kind]}
        if not isinstance(section, dict) or not all(isinstance(f, dict) for f in section.values()):
            raise Refusal(f'Start each {kind} with a line like [{kind}."Its Name"].')
        for name, fields in section.items():
            name = names.clean(name, what=f"The name of the {kind} “{name[:20]}”")
            yield kind, existing.get(names.fold(name), name), fields


def _key(key: str) -> str:
    plain = re.sub(r"[\s-]+", "_", key.strip().casefold())
    return _SPELLINGS.get(plain, plain)


def _tidy(value: Any, key: str, known: dict[str, list[str]], depth: int) -> Any:
    """Forgive case, spelling, dice written as a list, and how another card's name is typed."""
    if depth > MAX_DEPTH:
        raise Refusal(f"`{key[:40]}` is nested too deeply")
    if isinstance(value, dict):
        tidy = {_key(k): _tidy(v, _key(k), known, depth + 1) for k, v in value.items()}
        if len(tidy) < len(value):
            raise Refusal("a field is given twice, in different spellings")
        return tidy
    if isinstance(value, list):
        if key in ("dice", "defense", "2", "3", "4") and all(isinstance(v, str) for v in value):
            return " ".join(value)
        return [_tidy(item, key, known, depth + 1) for item in value]
    if not isinstance(value, str) or not value.strip():
        return value
    if key in _REFERENCES:
        kind = _REFERENCES[key]
        try:
            return names.match(value[: names.MAX_TEXT], dict.fromkeys(known[kind]), kind)
        except Refusal as refusal:
            raise Refusal(f"`{key}`: {refusal.text}") from None
    return _key(value) if key in _KEYWORDS else " ".join(value.split())


def _merge(old: Any, new: Any) -> Any:
    if not isinstance(new, dict) or old is None:
        return new
    if not isinstance(old, dict):
        # One figure for every party size, corrected for some of them.
        old = dict.fromkeys("234", old) if set(new) <= set("234") else {}
    return old | {key: _merge(old.get(key), value) for key, value in new.items()}


def _explain(error: str) -> str:
    problem, _, path = error.partition(" - at `$.")
    for jargon, plain in _PLAIN.items():
        problem = problem.replace(jargon, plain)
    path = re.sub(r"\[(\d+)\]", lambda index: f" no. {int(index[1]) + 1}", path.rstrip("`"))
    problem = re.sub("`(.*?)`", r"“\1”", problem[:300]).rstrip(".")
    return f"{f', field “{path}”' if path else ''}: {problem}{'' if problem[-1] == '?' else '.'}"
