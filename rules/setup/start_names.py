"""What the name of a map's starting figure means, such as "Zombie master" or "open group"."""

from collections.abc import Collection
from string import capwords

from rules.board.model import Space, Start
from rules.cards import box_contents
from rules.cards.schema.card_types import Cards
from rules.cards.values import Kind
from rules.figures import roster
from rules.text import names

_RANKS = ("master", "minion", "lieutenant")


def is_open_group(start: Start) -> bool:
    return start.whole_group and names.fold(start.name) == "opengroup"


def rank(start: Start) -> Kind:
    return Kind.MASTER if "master" in names.words(start.name) else Kind.MINION


def without_rank(name: str) -> str:
    return " ".join(word for word in name.split() if names.fold(word) not in _RANKS)


def plain_words(name: str) -> str:
    """Return the name as it is matched: in lower case, with no rank, accents or punctuation."""
    return " ".join(word for word in names.words(name) if word not in _RANKS)


def cardless_name(name: str) -> str:
    """Return the name for a monster with no card: without its rank, but with accents kept."""
    return names.clean(capwords(without_rank(name)))


def matching_names(name: str, known: Collection[str], cards: Cards) -> list[str]:
    """Return the known names that match `name`, which may be partial, plural or have a rank."""
    name = plain_words(name)
    known = box_contents.nameable_on_a_map(name, known, cards)
    return names.matches(name, known) or names.matches(name.removesuffix("s"), known)


def monster_card(cards: Cards, start: Start) -> str:
    """Return the one monster or lieutenant card that the start names, or "" if there is none."""
    found = matching_names(start.name, (*cards.monster, *cards.lieutenant), cards)
    return found[0] if len(found) == 1 else ""


def names_a_monster(cards: Cards, start: Start) -> bool:
    """Whether the start's rank shows that it is a monster, even if a friend has the same name."""
    ranks = set(names.words(start.name)).intersection(_RANKS)
    return "lieutenant" in ranks or bool(ranks and monster_card(cards, start))


def has_no_card(cards: Cards, start: Start) -> bool:
    """Whether this start would become a monster with no card.

    It assumes that every hero at the table has a card.
    """
    if not start.around or is_open_group(start) or roster.kind_of(start.name) is not Kind.MINION:
        return False
    friends = ("hero", "ally", *cards.hero)
    return not (monster_card(cards, start) or matching_names(start.name, friends, cards))


def no_card_warning(cardless: list[Start]) -> str:
    """Return the warning that lists the starting figures that have no card."""
    first: dict[str, Space] = {}
    for start in cardless:
        first.setdefault(without_rank(start.name), start.corners[0])
    listed = names.listed(f"{name} at {space}" for name, space in first.items())
    return f"I have no card for {listed}. Such figures are usually fan-made or misspelt."
