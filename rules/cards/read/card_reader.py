"""Reading cards from TOML, with errors that name the card and the field."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, get_args

import msgspec

from rules.cards.read import error_messages, normalize_cards, parse_toml
from rules.cards.read.validate_powers import PowerValidator
from rules.cards.schema.card_types import Ability, AnyCard, Cards
from rules.errors import Refusal
from rules.text import decoding, names

MAX_BYTES = 64 * 1024
MAX_CARDS = 100

_TYPES = {
    re.sub("(?<=.)(?=[A-Z])", "_", card.__name__.removesuffix("Card")).lower(): card
    for card in get_args(AnyCard)
}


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
            entries += _entries(parse_toml.parse(text), Cards())
        except Refusal as refusal:
            raise Refusal(f"{name}: {refusal.text}") from None
    return _cards(entries, Cards(), Cards())


def proofread(added: Cards, known: Cards) -> None:
    proofreader = PowerValidator(known | added)
    for kind, by_name in added.by_kind().items():
        for name, card in by_name.items():
            for path, problem in proofreader.mistakes(card):
                raise Refusal(
                    f"{error_messages.title(kind, name)}{error_messages.located(path, problem)}"
                )


def _read(text: str, printed: Cards, own: Cards) -> Reading:
    entries = list(_entries(parse_toml.parse(text), printed | own))
    if not entries:
        raise Refusal("The file holds no cards. A card starts with a line like [ally.Mira].")
    if len(entries) > MAX_CARDS and printed:
        raise Refusal(f"A table holds at most {MAX_CARDS} homebrew cards, not {len(entries)}.")
    reading = _cards(entries, printed, own)
    proofread(reading.cards, printed | own)
    return reading


def _cards(entries: list[_Entry], printed: Cards, own: Cards) -> Reading:
    index = normalize_cards.Index(printed | own)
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
            raise Refusal(f"{error_messages.title(kind, name)} is in the file twice.")
        seen.add((kind, names.identity(name)))
        originals = printed.by_kind()[kind]
        tidy = {}
        try:
            tidy = normalize_cards.normalize(fields, "", index, 0) | {"name": name}
            card = _card(kind, tidy, originals.get(name), own.by_kind()[kind].get(name))
        except (msgspec.ValidationError, Refusal) as error:
            problem = error_messages.explain(str(error), _TYPES[kind], tidy)
            if name not in originals and (close := names.near_misses(name, originals)):
                problem += f" To correct {close[0]}, use that exact name."
            raise Refusal(f"{error_messages.title(kind, name)}{problem}") from None
        cards.by_kind()[kind][name] = card
        for warning in (*index.take_guesses(), *error_messages.unused_fields(card, tidy)):
            warnings.append(f"{error_messages.title(kind, name)}: {warning}")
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
        if kind == "ability"
        and name in printed.ability
        and "kind" in map(normalize_cards.normalize_key, fields)
        if names.identity(name) in wanted or _kept_apart(name) in own.ability
    }


def _abilities_named(fields: dict[str, Any], depth: int) -> Iterator[str]:
    for key, value in fields.items():
        if normalize_cards.normalize_key(key) == "abilities" and isinstance(value, list):
            yield from map(str, value[: normalize_cards.MAX_LIST])
        elif isinstance(value, dict) and depth < parse_toml.MAX_DEPTH:
            yield from _abilities_named(value, depth + 1)


def _entries(document: dict[str, Any], base: Cards) -> Iterator[_Entry]:
    for heading, section in document.items():
        kind = (
            "ability"
            if normalize_cards.normalize_key(heading) == "abilities"
            else normalize_cards.normalize_key(heading)
        )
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
    if not isinstance(new, dict) or old is None:
        return new
    if not isinstance(old, dict):
        # One figure for every party size, corrected for some of them.
        old = dict.fromkeys("234", old) if set(new) <= set("234") else {}
    return old | {key: _merge(old.get(key), value) for key, value in new.items()}
