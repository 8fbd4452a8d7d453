"""The words for a choice of allies: one name, two joined by "and", or the other ally."""

import re

from rules.cards.library import built_in
from rules.cards.schema.card_types import Cards
from rules.cards.values import OTHER_ALLY
from rules.errors import Refusal
from rules.quests.quest_types import THEIR_ALLY
from rules.text import names

_AND = " and "
_FILLERS = {"the", "ally", "allies"}


def together(allies: list[str]) -> str:
    """Write some allies as one choice, such as `Serena and Raythen`."""
    return _AND.join(dict.fromkeys(filter(None, allies)))


def members(choice: str, cards: Cards) -> list[str]:
    """List the allies of a choice that `together` wrote."""
    return [choice] if choice in cards.ally else list(filter(None, choice.split(_AND)))


def pair(typed: str, cards: Cards) -> str:
    """Read "both" or two names as one choice. Returns "" for any other words."""
    if any(names.fold(typed) == names.fold(name) for name in cards.ally):
        return ""
    if set(names.words(typed)) - _FILLERS == {"both"}:
        return together(list(built_in().cards.ally))
    parts = re.split(r"(?i)\band\b|[&+]", typed)
    if len(parts) > 2:
        raise Refusal("An encounter has at most two allies.")
    if len(parts) == 1:
        return ""
    return together([names.match(part.strip(), cards.ally, "ally") for part in parts])


def means_the_other(typed: str) -> bool:
    return set(names.words(typed)) - _FILLERS == {"other"}


def names_the_other(typed: str) -> bool:
    """Like `means_the_other`, where a bare "other" could be part of a figure's name."""
    return means_the_other(typed) and "ally" in names.words(typed)


def other_than(own: list[str]) -> list[str]:
    """List the built-in allies apart from these."""
    return [name for name in built_in().cards.ally if name not in own]


def allowed(choices: tuple[str, ...], own: str, cards: Cards) -> list[str]:
    """List what an encounter's `ally` lets a party choose from, given the party's own ally."""
    if choices == (OTHER_ALLY,):
        return other_than([own])
    if choices != (THEIR_ALLY,):
        return list(choices)
    return [own] if own else list(cards.ally)
