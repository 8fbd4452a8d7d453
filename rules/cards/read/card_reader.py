"""Reading cards from TOML, with errors that name the card and the field."""

import re
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, get_args

import msgspec

from rules.cards.read import decode, error_messages, parse_toml, spelling
from rules.cards.read.card_names import CardNames
from rules.cards.read.error_messages import Mistake, card_title, mistakes_in
from rules.cards.read.validate_powers import PowerValidator
from rules.cards.schema.card_types import Ability, AnyCard, Cards
from rules.errors import Refusal
from rules.text import decoding, names

MAX_BYTES = 64 * 1024
MAX_CARDS = 100
_ABILITY_SEARCH_DEPTH = 8
"""How many tables deep to look for the abilities that a card lists."""

_TYPES = {
    re.sub("(?<=.)(?=[A-Z])", "_", card.__name__.removesuffix("Card")).lower(): card
    for card in get_args(AnyCard)
}
"""Each kind of card by its heading in a file, such as `class_skill` for `ClassSkill`."""
_HEADING = re.compile(r"""^[ \t]*+\[[ \t"']*+([\w -]{1,20}+)[ \t"']*+[.\]]""", re.MULTILINE)

CardKeys = Container[tuple[str, str]]
"""Some cards, each as its kind and name."""


class Reading(NamedTuple):
    """The cards of a file, and the warnings for whoever uploaded it."""

    cards: Cards
    warnings: tuple[str, ...]


class Shipped(NamedTuple):
    """The built-in cards, their warnings, and the file of each card by its kind and name."""

    cards: Cards
    warnings: tuple[str, ...]
    file_of: dict[tuple[str, str], str]


class _Entry(NamedTuple):
    """One card as it was typed."""

    kind: str
    name: str
    fields: dict[str, Any]


def read_upload(data: bytes, printed: Cards, own: Cards, replaceable: CardKeys = ()) -> Reading:
    """Read a file for a table that has its `own` homebrew beside the `printed` cards.

    A card with the name of an existing one need only give the fields that differ. If that one is
    `replaceable` and the new card is complete, the new card takes no fields from it.
    """
    text = decoding.read_text(data, MAX_BYTES, "card file")
    entries = list(_entries(parse_toml.parse(text), printed | own))
    if not entries:
        raise Refusal("The file holds no cards. A card starts with a line like [ally.Mira].")
    if len(entries) > MAX_CARDS and printed:
        raise Refusal(f"A table holds at most {MAX_CARDS} homebrew cards, not {len(entries)}.")
    reading = _build_cards(entries, printed, own, replaceable)
    check_powers(reading.cards, printed | own)
    return reading


def read_built_in(files: Mapping[str, str]) -> Shipped:
    """Read the shipped files. Their powers are checked by the tests, to keep start-up quick."""
    entries: list[_Entry] = []
    file_of: dict[tuple[str, str], str] = {}
    for name, text in files.items():
        try:
            in_file = list(_entries(parse_toml.parse(text), Cards()))
        except Refusal as refusal:
            raise Refusal(f"{name}: {refusal.text}") from None
        entries += in_file
        file_of |= {(entry.kind, entry.name): name for entry in in_file}
    return Shipped(*_build_cards(entries, Cards(), Cards()), file_of)


def check_powers(added: Cards, known: Cards) -> None:
    """Refuse the added cards if one has a mistake in its powers."""
    validator = PowerValidator(known | added)
    for kind, by_name in added.by_kind().items():
        for name, card in by_name.items():
            with mistakes_in(card_title(kind, name)):
                validator.check(card)


def has_cards(text: str) -> bool:
    """Whether some line of a file starts a card."""
    return any(spelling.field_name(word, _TYPES) in _TYPES for word in set(_HEADING.findall(text)))


def _build_cards(
    entries: list[_Entry], printed: Cards, own: Cards, replaceable: CardKeys = ()
) -> Reading:
    known = CardNames(printed | own, replaceable)
    warnings = []
    clashing = _clashing_abilities(entries, printed, own, replaceable)
    for position, entry in enumerate(entries):
        name = entry.name
        if entry.kind == "ability" and entry.name in clashing:
            name = _homebrew_name(entry.name)
            entries[position] = entry._replace(name=name)
            warnings.append(f"A built-in ability is called {entry.name}, so yours is {name}.")
        known.add(entry.kind, name, called=entry.name)
    cards = Cards()
    seen = set()
    for kind, name, fields in entries:
        if (kind, names.identity(name)) in seen:
            raise Refusal(f"{card_title(kind, name)} is in the file twice.")
        seen.add((kind, names.identity(name)))
        originals = printed.by_kind()[kind]
        with mistakes_in(card_title(kind, name)):
            try:
                given = decode.normalize(fields, _TYPES[kind], known.respell) | {"name": name}
                original, earlier = originals.get(name), own.by_kind()[kind].get(name)
                if (kind, name) in replaceable:
                    card = _build_card(kind, given, None, earlier, original)
                else:
                    card = _build_card(kind, given, original, earlier)
            except Mistake as mistake:
                usual = (each for each in originals if (kind, each) not in replaceable)
                if name not in originals and (close := names.near_misses(name, usual)):
                    mistake.problem += f" To correct {close[0]}, use that exact name."
                raise
        cards.by_kind()[kind][name] = card
        for warning in (*known.take_warnings(), *error_messages.unused_fields(card, given)):
            warnings.append(f"{card_title(kind, name)}: {warning}")
    return Reading(cards, tuple(warnings))


def _build_card(
    kind: str, fields: dict[str, Any], first: AnyCard | None, *others: AnyCard | None
) -> AnyCard:
    """Build a card from the typed fields, and fill in the missing ones from the card `first`.

    If `first` is None, nothing is filled in. If the result is not a valid card, each of the
    `others` is tried in its place.
    """

    def merged_with(old: AnyCard | None) -> AnyCard:
        old_fields = msgspec.to_builtins(old)
        if isinstance(old, Ability) and fields.get("kind", old.kind) != old.kind:
            # A new kind replaces what the ability did before.
            old_fields |= {"powers": (), "modifiers": ()}
        card: AnyCard = decode.convert(_merge(old_fields, fields), _TYPES[kind])
        return card

    *earlier, last = first, *filter(None, others)
    for old in earlier:
        with suppress(Mistake):
            return merged_with(old)
    return merged_with(last)


def _homebrew_name(ability: str) -> str:
    return f"{ability} (homebrew)"


def _clashing_abilities(
    entries: list[_Entry], printed: Cards, own: Cards, replaceable: CardKeys
) -> set[str]:
    """Find the abilities that a new card brings and that share a built-in ability's name."""
    wanted = {
        names.identity(ability)
        for entry in entries
        if entry.name not in printed.by_kind()[entry.kind]
        or (entry.kind, entry.name) in replaceable
        for ability in _abilities_named(entry.fields, 0)
    }
    return {
        name
        for kind, name, fields in entries
        if kind == "ability"
        and name in printed.ability
        and (kind, name) not in replaceable
        and "kind" in map(spelling.field_name, fields)
        if names.identity(name) in wanted or _homebrew_name(name) in own.ability
    }


def _abilities_named(fields: dict[str, Any], depth: int) -> Iterator[str]:
    for key, value in fields.items():
        if spelling.field_name(key) == "abilities":
            yield from map(str, value[: decode.MAX_LIST] if isinstance(value, list) else [value])
        elif isinstance(value, dict) and depth < _ABILITY_SEARCH_DEPTH:
            yield from _abilities_named(value, depth + 1)


def _entries(document: dict[str, Any], base: Cards) -> Iterator[_Entry]:
    for heading, section in document.items():
        kind = spelling.field_name(heading, _TYPES)
        if kind not in _TYPES:
            kinds = names.listed(_TYPES, "or")
            raise Refusal(f"“{heading[:40]}” is not a kind of card. Use {kinds}.")
        existing = {names.identity(name): name for name in base.by_kind()[kind]}
        if not isinstance(section, dict) or not all(isinstance(f, dict) for f in section.values()):
            raise Refusal(f'Start each {kind} with a line like [{kind}."Its Name"].')
        for name, fields in section.items():
            name = names.clean(name, what=f"The name of the {kind} “{name[:20]}”")
            yield _Entry(kind, existing.get(names.identity(name), name), fields)


def _merge(old: Any, new: Any) -> Any:
    """Lay new fields over old ones, table by table."""
    if not isinstance(new, dict) or old is None:
        return new
    if not isinstance(old, dict):
        # The old number was for every party size, and the new ones may be for only some.
        old = dict.fromkeys("234", old) if set(new) <= set("234") else {}
    return old | {key: _merge(old.get(key), value) for key, value in new.items()}
