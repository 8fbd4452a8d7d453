"""A card's fields as they were typed, made ready to decode."""

from typing import Any

from rules.cards.read import normalize_powers, parse_toml
from rules.cards.schema.card_types import Cards, kind_name
from rules.errors import Refusal
from rules.text import names

MAX_LIST = 30
_SPELLINGS = {
    "classes": "hero_class",
    "class": "hero_class",
    "allies": "ally",
    "heroes": "hero",
    **{f"{kind}s": kind for kind in ("skill", "monster", "lieutenant", "item")},
    **{f"{kind}s": kind for kind in ("relic", "class_skill", "familiar")},
}
_KEYWORDS = {
    "kind",
    "type",
    "when",
    "slot",
    "size",
    "area",
    "discard",
    "immune",
    "condition",
    "condition_choice",
}
_REFERENCES = {
    "ally": "ally",
    "abilities": "ability",
    "allows": "ability",
    "after": "ability",
    "modifies": "ability",
    "hero_class": "hero_class",
    "gear": "item",
    "overlord_side": "relic",
}
"""By each field that names another card, that card's kind."""


class Index:
    """The cards that a file may name."""

    def __init__(self, cards: Cards) -> None:
        self._names = {
            kind: {names.identity(name): name for name in by_name}
            for kind, by_name in cards.by_kind().items()
        }
        self._guesses: dict[str, str] = {}

    def add(self, kind: str, name: str, called: str) -> None:
        self._names[kind] |= {names.identity(name): name, names.identity(called): name}

    def find(self, kind: str, typed: str) -> str:
        """Part of a name is taken, since released files use those, but never in silence."""
        if name := self._names[kind].get(names.identity(typed)):
            return name
        name = names.match(typed, dict.fromkeys(self._names[kind].values()), kind_name(kind))
        self._guesses[typed] = (
            f"no {kind_name(kind)} is called “{typed}”, so it has {name}. If you meant another, "
            f'add [{kind}."{typed}"] to the file and upload it again.'
        )
        return name

    def spelt(self, typed: str) -> str:
        """The name of a card of any kind, or else what was typed."""
        found = (by_identity.get(names.identity(typed)) for by_identity in self._names.values())
        return next(filter(None, found), typed)

    def take_guesses(self) -> list[str]:
        guesses, self._guesses = self._guesses, {}
        return list(guesses.values())


def normalize_key(key: str) -> str:
    plain = normalize_powers.key(key)
    return _SPELLINGS.get(plain, plain)


def normalize(value: Any, key: str, index: Index, depth: int) -> Any:
    """Forgive case, spelling, dice written as a list, and how another card's name is typed."""
    if normalize_powers.holds_powers(key):
        return _with_names(normalize_powers.tidy_powers(value, key), index)
    if depth > parse_toml.MAX_DEPTH:
        raise Refusal(f"`{key[:40]}` is nested too deeply")
    if isinstance(value, dict):
        tidy = {
            normalize_key(k): normalize(v, normalize_key(k), index, depth + 1)
            for k, v in value.items()
        }
        if len(tidy) < len(value):
            raise Refusal("a field is given twice, in different spellings")
        return tidy
    if isinstance(value, list):
        if key in ("dice", "defense", "2", "3", "4") and all(isinstance(v, str) for v in value):
            return " ".join(value)
        if len(value) > MAX_LIST:
            raise Refusal(f"`{key[:40]}` lists too many: {len(value)}")
        return [normalize(item, key, index, depth + 1) for item in value]
    if not isinstance(value, str) or not value.strip():
        return value
    if key in _REFERENCES:
        try:
            return index.find(_REFERENCES[key], value[: names.MAX_TEXT])
        except Refusal as refusal:
            raise Refusal(f"`{key}`: {refusal.text}") from None
    if key in ("traits", "archetype"):
        return normalize_powers.word(value)
    return normalize_key(value) if key in _KEYWORDS else " ".join(value.split())


def _with_names(value: Any, index: Index) -> Any:
    """Powers, with each condition and card that they name spelt as it is known."""
    if isinstance(value, list):
        return [_with_names(item, index) for item in value]
    if not isinstance(value, dict):
        return value
    table = {key: _with_names(item, index) for key, item in value.items()}
    name, fact = table.get("name"), table.get("fact")
    if isinstance(name, str) and fact in ("condition", "equipped", "at"):
        table["name"] = normalize_powers.word(name)
    elif isinstance(name, str) and fact in ("card", "exhausted"):
        table["name"] = index.spelt(name)
    if isinstance(table.get("card"), str):
        table["card"] = index.spelt(table["card"])
    if "stat" in table and isinstance(table.get("weapon"), list):
        table["weapon"] = [normalize_powers.word(str(word)) for word in table["weapon"]]
    return table
