"""Which box each built-in card is in, and which cards a table's boxes give it."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from string import digits

from rules.cards.boxes import ALWAYS_OWNED, BOXES, OF_LABYRINTH
from rules.cards.library import built_in, shipped
from rules.cards.read import card_reader
from rules.cards.schema.card_types import Cards
from rules.text import names

_BOX_BY_FOLDER = {box.folder: box.name for box in BOXES}


def _folder(kind: str, name: str) -> str:
    return shipped().file_of[kind, name].rpartition("/")[0]


def box_of(kind: str, name: str) -> str:
    """Return the box of a built-in card. It is "" for any other card, and for an ability."""
    if kind == "ability" or (kind, name) not in shipped().file_of:
        return ""
    if folder := _folder(kind, name):
        return _BOX_BY_FOLDER[folder]
    card = built_in().cards.by_kind()[kind][name]
    belongs_to = (getattr(card, field, "") for field in ("ally", "hero_class", "deck"))
    base_game, labyrinth = ALWAYS_OWNED
    is_base = OF_LABYRINTH.isdisjoint((name.rstrip(f"{digits} "), *belongs_to))
    return base_game if is_base else labyrinth


@lru_cache(maxsize=64)
def cards_of(boxes: tuple[str, ...] = ()) -> Cards:
    """Return the cards of these boxes, and of the two that every table has."""
    folders = {"", *(box.folder for box in BOXES if box.name in boxes)}
    owned = Cards()
    for kind, by_name in built_in().cards.by_kind().items():
        cards = {name: card for name, card in by_name.items() if _folder(kind, name) in folders}
        owned.by_kind()[kind].update(cards)
    return owned


@lru_cache(maxsize=64)
def _names_outside(boxes: tuple[str, ...]) -> frozenset[str]:
    """The names that only cards of other boxes have."""
    owned = {name for by_name in cards_of(boxes).by_kind().values() for name in by_name}
    return frozenset(name for _, name in shipped().file_of) - owned


def is_of_another_box(name: str, boxes: tuple[str, ...] = ()) -> bool:
    """Whether a card's name, or a title such as "Kobold master", is from none of these boxes."""
    return name.partition(" (")[0].removesuffix(" master") in _names_outside(boxes)


def _owned_or_named(typed: str, known: Iterable[str], boxes: tuple[str, ...] = ()) -> list[str]:
    """Drop the names from other boxes, except one that was typed whole, or in the plural."""
    whole = _singular(typed)
    return [n for n in known if not is_of_another_box(n, boxes) or _singular(n) == whole]


def owned_first(typed: str, known: Iterable[str], boxes: tuple[str, ...] = ()) -> list[str]:
    """Return the names to match against: those of the boxes owned if one fits, or else all.

    So "spider" is the Cave Spider at a table that has no Bane Spider, and "bane" still finds that.
    """
    known = list(known)
    owned = _owned_or_named(typed, known, boxes)
    return owned if names.matches(typed.removesuffix("s"), owned) else known


def nameable_on_a_map(typed: str, known: Collection[str], cards: Cards) -> list[str]:
    """Return the names to match a map's figure against, at a table that plays with `cards`.

    A card of another box matches only by its whole name, because a map may name a figure that has
    no card.
    """
    printed = built_in().cards.monster
    own = (name for name, card in cards.monster.items() if card is not printed.get(name))
    allowed = {*_owned_or_named(typed, known), *own}
    return [name for name in known if name in allowed]


def _singular(name: str) -> str:
    return names.fold(name).removesuffix("s")


@cache
def _of_other_boxes() -> frozenset[tuple[str, str]]:
    return frozenset(card for card in shipped().file_of if _folder(*card))


def read_homebrew(file: bytes, own: Cards) -> card_reader.Reading:
    """Read a card file for a table that has its `own` cards already."""
    return card_reader.read_upload(file, built_in().cards, own, _of_other_boxes())
