"""Reading cards from TOML, with errors that name the card and the field."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, get_args

import msgspec

from rules.cards import mistakes, spelling, syntax
from rules.cards.proofreading import Proofreader
from rules.cards.schema import (
    Ability,
    Ally,
    AnyCard,
    Cards,
    ClassSkill,
    Familiar,
    HeroClass,
    Item,
    Lieutenant,
    Monster,
    Profile,
    Skill,
    kind_name,
)
from rules.errors import Refusal
from rules.text import decoding, names

MAX_BYTES = 64 * 1024
MAX_CARDS = 100
MAX_LIST = 30

_TYPES = {
    re.sub("(?<=.)(?=[A-Z])", "_", card.__name__.removesuffix("Card")).lower(): card
    for card in get_args(AnyCard)
}
_SPELLINGS = {
    "classes": "hero_class",
    "class": "hero_class",
    "allies": "ally",
    "heroes": "hero",
    **{f"{kind}s": kind for kind in ("skill", "monster", "lieutenant", "item")},
    **{f"{kind}s": kind for kind in ("relic", "class_skill", "familiar")},
}
_KEYWORDS = {"kind", "type", "when", "slot", "size", "area", "discard", "immune"}
_KEYWORDS |= {"condition", "condition_choice"}
_REFERENCES = {"ally": "ally", "abilities": "ability", "allows": "ability"}
_REFERENCES |= {"after": "ability", "modifies": "ability"}
_REFERENCES |= {"hero_class": "hero_class", "gear": "item", "overlord_side": "relic"}


class Reading(NamedTuple):
    cards: Cards
    warnings: tuple[str, ...]


class _Entry(NamedTuple):
    kind: str
    name: str
    fields: dict[str, Any]


def read_file(data: bytes, base: Cards) -> Cards:
    return read_upload(data, base, Cards()).cards


def read_upload(data: bytes, printed: Cards, own: Cards) -> Reading:
    """A file's cards, for a table that already has `own` beside the `printed` ones."""
    return _read(decoding.read_text(data, MAX_BYTES, "card file"), printed, own)


def read(text: str, base: Cards) -> Cards:
    """The cards in `text`. One named like a card in `base` need only give what differs."""
    return _read(text, base, Cards()).cards


def read_built_in(files: Mapping[str, str]) -> Reading:
    """The shipped files, by name. The tests proofread them, so that starting up need not."""
    entries: list[_Entry] = []
    for name, text in files.items():
        try:
            entries += _entries(syntax.parse(text), Cards())
        except Refusal as refusal:
            raise Refusal(f"{name}: {refusal.text}") from None
    return _cards(entries, Cards(), Cards())


def proofread(added: Cards, known: Cards) -> None:
    proofreader = Proofreader(known | added)
    for kind, by_name in added.by_kind().items():
        for name, card in by_name.items():
            for path, problem in proofreader.mistakes(card):
                raise Refusal(f"{_title(kind, name)}{mistakes.located(path, problem)}")


def _title(kind: str, name: str) -> str:
    return f"The {kind_name(kind)} “{name}”"


def _read(text: str, printed: Cards, own: Cards) -> Reading:
    entries = list(_entries(syntax.parse(text), printed | own))
    if not entries:
        raise Refusal("The file holds no cards. A card starts with a line like [ally.Mira].")
    if len(entries) > MAX_CARDS and printed:
        raise Refusal(f"A table holds at most {MAX_CARDS} homebrew cards, not {len(entries)}.")
    reading = _cards(entries, printed, own)
    proofread(reading.cards, printed | own)
    return reading


def _cards(entries: list[_Entry], printed: Cards, own: Cards) -> Reading:
    index = _Index(printed | own)
    warnings = []
    namesakes = _namesakes(entries, printed, own)
    for position, entry in enumerate(entries):
        name = entry.name
        if entry.kind == "ability" and entry.name in namesakes:
            name = _kept_apart(entry.name)
            entries[position] = entry._replace(name=name)
            warnings.append(f"A built-in ability is called {entry.name}, so yours is {name}.")
        index.add(entry.kind, name, called=entry.name)
    cards = Cards()
    seen = set()
    for kind, name, fields in entries:
        if (kind, names.identity(name)) in seen:
            raise Refusal(f"{_title(kind, name)} is in the file twice.")
        seen.add((kind, names.identity(name)))
        originals = printed.by_kind()[kind]
        tidy = {}
        try:
            tidy = _tidy(fields, "", index, 0) | {"name": name}
            card = _card(kind, tidy, originals.get(name), own.by_kind()[kind].get(name))
        except (msgspec.ValidationError, Refusal) as error:
            problem = mistakes.explain(str(error), _TYPES[kind], tidy)
            if name not in originals and (close := names.near_misses(name, originals)):
                problem += f" To correct {close[0]}, use that exact name."
            raise Refusal(f"{_title(kind, name)}{problem}") from None
        cards.by_kind()[kind][name] = card
        for warning in (*index.take_guesses(), *mistakes.unused_fields(card, tidy)):
            warnings.append(f"{_title(kind, name)}: {warning}")
    return Reading(cards, tuple(warnings))


def _card(
    kind: str, fields: dict[str, Any], printed: AnyCard | None, own: AnyCard | None
) -> AnyCard:
    """An upload replaces the table's own card, unless it is too little to be a card by itself."""

    def laid_over(old: AnyCard | None) -> AnyCard:
        if isinstance(old, Ability) and fields.get("kind", old.kind) != old.kind:
            # Another kind is another way to apply it, in place of the old one.
            whole = _merge(msgspec.to_builtins(old) | {"powers": (), "modifiers": ()}, fields)
        else:
            whole = _merge(msgspec.to_builtins(old), fields)
        card: AnyCard = msgspec.convert(whole, _TYPES[kind], strict=False)
        return card

    try:
        return laid_over(printed)
    except msgspec.ValidationError:
        if own is None:
            raise
        return laid_over(own)


def _kept_apart(ability: str) -> str:
    return f"{ability} (homebrew)"


def _namesakes(entries: list[_Entry], printed: Cards, own: Cards) -> set[str]:
    """Abilities written out for a new card, which only happen to have a built-in one's name."""
    wanted = {
        names.identity(ability)
        for entry in entries
        if entry.name not in printed.by_kind()[entry.kind]
        for ability in _abilities_named(entry.fields, 0)
    }
    return {
        name
        for kind, name, fields in entries
        if kind == "ability" and name in printed.ability and "kind" in map(_key, fields)
        if names.identity(name) in wanted or _kept_apart(name) in own.ability
    }


def _abilities_named(fields: dict[str, Any], depth: int) -> Iterator[str]:
    for key, value in fields.items():
        if _key(key) == "abilities" and isinstance(value, list):
            yield from map(str, value[:MAX_LIST])
        elif isinstance(value, dict) and depth < syntax.MAX_DEPTH:
            yield from _abilities_named(value, depth + 1)


class _Index:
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


def check_references(cards: Cards) -> None:
    """Refuse a set in which a card names one that is not there."""
    for kind, by_name in cards.by_kind().items():
        for name, card in by_name.items():
            if name != card.name:
                raise Refusal(f"The {kind} “{card.name}” is filed under another name.")
            for wanted_kind, wanted in _references(card):
                if wanted and wanted not in cards.by_kind()[wanted_kind]:
                    raise Refusal(
                        f"{_title(kind, name)} needs the {kind_name(wanted_kind)} “{wanted}”."
                    )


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
        case HeroClass():
            return [("item", name) for name in card.gear]
        case ClassSkill():
            return [("hero_class", card.hero_class)]
        case Item():
            return [("relic", card.overlord_side)]
        case Ally() | Familiar():
            profiles = [card]
        case Lieutenant():
            profiles = [card.act1, card.act2]
        case Monster():
            profiles = [
                p for act in (card.act1, card.act2) if act for p in (act.minion, act.master)
            ]
    return [("ability", name) for profile in profiles if profile for name in profile.abilities]


def _entries(document: dict[str, Any], base: Cards) -> Iterator[_Entry]:
    for heading, section in document.items():
        kind = "ability" if _key(heading) == "abilities" else _key(heading)
        if kind not in _TYPES:
            kinds = names.listed(_TYPES, "or")
            raise Refusal(f"“{heading[:40]}” is not a kind of card. Use {kinds}.")
        existing = {names.identity(name): name for name in base.by_kind()[kind]}
        if not isinstance(section, dict) or not all(isinstance(f, dict) for f in section.values()):
            raise Refusal(f'Start each {kind} with a line like [{kind}."Its Name"].')
        for name, fields in section.items():
            name = names.clean(name, what=f"The name of the {kind} “{name[:20]}”")
            yield _Entry(kind, existing.get(names.identity(name), name), fields)


def _key(key: str) -> str:
    plain = spelling.key(key)
    return _SPELLINGS.get(plain, plain)


def _tidy(value: Any, key: str, index: _Index, depth: int) -> Any:
    """Forgive case, spelling, dice written as a list, and how another card's name is typed."""
    if spelling.holds_powers(key):
        return _with_names(spelling.tidy_powers(value, key), index)
    if depth > syntax.MAX_DEPTH:
        raise Refusal(f"`{key[:40]}` is nested too deeply")
    if isinstance(value, dict):
        tidy = {_key(k): _tidy(v, _key(k), index, depth + 1) for k, v in value.items()}
        if len(tidy) < len(value):
            raise Refusal("a field is given twice, in different spellings")
        return tidy
    if isinstance(value, list):
        if key in ("dice", "defense", "2", "3", "4") and all(isinstance(v, str) for v in value):
            return " ".join(value)
        if len(value) > MAX_LIST:
            raise Refusal(f"`{key[:40]}` lists too many: {len(value)}")
        return [_tidy(item, key, index, depth + 1) for item in value]
    if not isinstance(value, str) or not value.strip():
        return value
    if key in _REFERENCES:
        try:
            return index.find(_REFERENCES[key], value[: names.MAX_TEXT])
        except Refusal as refusal:
            raise Refusal(f"`{key}`: {refusal.text}") from None
    if key in ("traits", "archetype"):
        return spelling.word(value)
    return _key(value) if key in _KEYWORDS else " ".join(value.split())


def _with_names(value: Any, index: _Index) -> Any:
    """Powers, with each condition and card that they name spelt as it is known."""
    if isinstance(value, list):
        return [_with_names(item, index) for item in value]
    if not isinstance(value, dict):
        return value
    table = {key: _with_names(item, index) for key, item in value.items()}
    name, fact = table.get("name"), table.get("fact")
    if isinstance(name, str) and fact in ("condition", "equipped", "at"):
        table["name"] = spelling.word(name)
    elif isinstance(name, str) and fact in ("card", "exhausted"):
        table["name"] = index.spelt(name)
    if isinstance(table.get("card"), str):
        table["card"] = index.spelt(table["card"])
    if "stat" in table and isinstance(table.get("weapon"), list):
        table["weapon"] = [spelling.word(str(word)) for word in table["weapon"]]
    return table


def _merge(old: Any, new: Any) -> Any:
    if not isinstance(new, dict) or old is None:
        return new
    if not isinstance(old, dict):
        # One figure for every party size, corrected for some of them.
        old = dict.fromkeys("234", old) if set(new) <= set("234") else {}
    return old | {key: _merge(old.get(key), value) for key, value in new.items()}
