"""Checking that the roles, numbers and cards named in a card's powers exist."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.inspect import IntType, LiteralType

from rules.cards.read.error_messages import Mistake
from rules.cards.read.field_types import ROLE_FIELDS, takes
from rules.cards.schema import power_types as verbs
from rules.cards.schema.card_types import Cards, Hero
from rules.cards.values import OTHER_ALLY, Condition
from rules.cards.verbs.board_verbs import Summon
from rules.cards.verbs.quest_verbs import JoinVerb
from rules.cards.vocabulary import Count, Fact, Moment, Term, Verb, Who
from rules.text import names

MAX_TERMS = 100
"""The most parts that one card's powers may have, since a table's cards are read at every click."""

ROLES = (
    "owner",
    "subject",
    "other",
    "familiar",
    "acting",
    "it",
    "chosen",
    "named",
    "attacker",
    "target",
    "targets",
    "hurt",
    "slain",
    "harmed",
    "healed",
    "passed",
    "failed",
    "crossed",
    "summoned",
    "affected",
    "party",
)
NUMBERS = (
    "amount",
    "hearts",
    "surges",
    "shields",
    "dealt",
    "missed",
    "passed",
    "left",
    "moved",
    "move actions",
    "empty",
    "walking",
    "stepped",
    "in melee",
    "discarded",
    "found",
    "event",
    "magic",
    "trap",
    "overlord",
)


class _Part(NamedTuple):
    """A text or struct somewhere in a card, with the struct and field that hold it."""

    path: str
    holder: Struct
    field: str
    value: Any


def _parts(holder: Struct, path: str = "") -> Iterator[_Part]:
    fields = zip(holder.__struct_fields__, holder.__struct_encode_fields__, strict=True)
    for attribute, field in fields:
        value = getattr(holder, attribute)
        here = f"{path}.{field}" if path else field
        places = [(here, value)]
        if isinstance(value, tuple):
            places = [(f"{here}[{index}]", item) for index, item in enumerate(value)]
        elif isinstance(value, dict):
            places = [(f"{here}.{key}", item) for key, item in value.items()]
        for place, item in places:
            if item and isinstance(item, str | Struct):
                yield _Part(place, holder, field, item)
            if isinstance(item, Struct):
                yield from _parts(item, place)


def verbs_in(holder: Struct) -> Iterator[Verb]:
    """Yield every effect on a card, including those inside other effects."""
    return (part.value for part in _parts(holder) if isinstance(part.value, Verb))


class PowerValidator:
    """Checks powers against the cards that a table has."""

    def __init__(self, cards: Cards) -> None:
        self._cards = cards

    def check(self, card: Struct) -> None:
        """Raise a Mistake for the first thing that is wrong with a card's powers."""
        parts = list(_parts(card))
        if (terms := sum(isinstance(part.value, Term) for part in parts)) > MAX_TERMS:
            raise Mistake(f"its powers have {terms} parts, and at most {MAX_TERMS} fit a card.")
        # A power that reacts to another card can use that card's roles and numbers.
        reacts = any(part.value is Moment.USES_CARD for part in parts)
        roles, numbers = _known_names(
            [*parts, *self._names_defined_by_any_card] if reacts else parts
        )
        for part in parts:
            if problem := self._problem(part, roles, numbers):
                raise Mistake(problem, part.path)

    @cached_property
    def _names_defined_by_any_card(self) -> list[_Part]:
        cards = (card for kind in self._cards.by_kind().values() for card in kind.values())
        return [part for card in cards for part in _parts(card) if part.field == "as"]

    def _problem(self, part: _Part, roles: list[str], numbers: list[str]) -> str:
        _, holder, field, value = part
        if isinstance(value, verbs.Bind):
            return "“bind” is the bot’s own. Use “pick” to give figures a role."
        if isinstance(value, Who) and value.pick and not _can_pick(holder, field):
            return "nobody can “pick” here. Pick in an effect, and then use the role “chosen”."
        if field == "archetype" and not isinstance(holder, Hero):
            known = (hero.archetype for hero in self._cards.hero.values() if hero.archetype)
            return _unknown("archetype", value, known)
        if not (isinstance(holder, Term) and isinstance(value, str)):
            return ""
        if field in ROLE_FIELDS and field != "as" and not takes(type(holder), field, LiteralType):
            return _unknown("role", value, roles)
        if field == "number":
            return _unknown("number", value, numbers)
        if takes(type(holder), field, IntType):
            return _unknown("number or fact", value, [*numbers, *Fact])
        if isinstance(holder, Count) and field == "name" and holder.fact is Fact.CONDITION:
            return _unknown("condition", value, Condition)
        if names_a_card(holder, field) and not _is_the_other_ally(holder, value):
            cards = self._cards.by_kind().values()
            return _unknown("card", value, (name for by_name in cards for name in by_name))
        return ""


def _is_the_other_ally(holder: Struct, name: str) -> bool:
    return name == OTHER_ALLY and isinstance(holder, JoinVerb | Summon)


def names_a_card(holder: Struct, field: str) -> bool:
    if isinstance(holder, Count):
        return field == "name" and holder.fact in (Fact.CARD, Fact.EXHAUSTED)
    return field == "card" or (field == "ally" and isinstance(holder, JoinVerb))


def _can_pick(holder: Struct, field: str) -> bool:
    """Whether players can be asked to pick here. They cannot in a moment, modifier or count."""
    return isinstance(holder, Verb) and field != "among"


def _known_names(parts: list[_Part]) -> tuple[list[str], list[str]]:
    """Return the built-in roles and numbers, and those that these parts define with `as`."""
    roles, numbers = list(ROLES), list(NUMBERS)
    for part in parts:
        if part.field == "as":
            (numbers if isinstance(part.holder, verbs.Remember) else roles).append(part.value)
    return roles, numbers


def _unknown(what: str, typed: str, known: Iterable[str]) -> str:
    """Say that a word is unknown and what to use, or return "" if it is known."""
    choices = list(dict.fromkeys(map(str, known)))
    if typed in choices:
        return ""
    if what != "card":
        return f"there is no {what} “{typed}”. Use {names.listed(choices, 'or')}."
    close = names.near_misses(typed, choices)
    hint = f"Did you mean {names.listed(close, 'or')}?" if close else "Add it to the file."
    return f"there is no card “{typed}”. {hint}"
