"""Checking that the roles, numbers and cards named in a card's powers exist."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from rules.cards.read.card_parts import Part, parts_of
from rules.cards.read.error_messages import Mistake
from rules.cards.schema import power_types as verbs
from rules.cards.schema.card_types import Cards
from rules.cards.values import OTHER_ALLY, Condition, Mark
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
"""The roles that moments and verbs fill. A card can add its own with `as`."""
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
    "rested",
    "empty",
    "walking",
    "stepped",
    "in melee",
    "standing up",
    "feat",
    "discarded",
    "found",
    "event",
    "magic",
    "trap",
    "overlord",
)
"""The numbers that moments and verbs remember. A card can add its own with `remember`."""
_DEFINING = {Mark.NEW_ROLE, Mark.NEW_NUMBER}


class PowerValidator:
    """Checks powers against the cards that a table has."""

    def __init__(self, cards: Cards) -> None:
        self._cards = cards

    def check(self, card: Struct) -> None:
        """Raise a Mistake for the first thing that is wrong with a card's powers."""
        parts = list(parts_of(card))
        if (terms := sum(isinstance(part.value, Term) for part in parts)) > MAX_TERMS:
            raise Mistake(f"its powers have {terms} parts, and at most {MAX_TERMS} fit a card.")
        # A power that reacts to another card can use that card's roles and numbers.
        reacts = any(part.value is Moment.USES_CARD for part in parts)
        defining = [*parts, *self._names_defined_by_any_card] if reacts else parts
        roles = [*ROLES, *(part.value for part in defining if Mark.NEW_ROLE in part.marked)]
        numbers = [*NUMBERS, *(part.value for part in defining if Mark.NEW_NUMBER in part.marked)]
        for part in parts:
            if problem := self._problem(part, roles, numbers):
                raise Mistake(problem, part.path)

    @cached_property
    def _names_defined_by_any_card(self) -> list[Part]:
        cards = (card for kind in self._cards.by_kind().values() for card in kind.values())
        return [part for card in cards for part in parts_of(card) if part.marked & _DEFINING]

    def _problem(self, part: Part, roles: list[str], numbers: list[str]) -> str:
        _, holder, marked, value = part
        if isinstance(value, verbs.Bind):
            return "“bind” is only for the bot’s own use. Use “pick” to give figures a role."
        can_pick = isinstance(holder, Verb) and Mark.NO_PICK not in marked
        if isinstance(value, Who) and value.pick and not can_pick:
            return "nobody can “pick” here. Pick in an effect, and then use the role “chosen”."
        if not isinstance(value, str) or (Mark.OR_OTHER_ALLY in marked and value == OTHER_ALLY):
            return ""
        if Mark.ARCHETYPE in marked:
            known = (hero.archetype for hero in self._cards.hero.values() if hero.archetype)
            return _unknown("archetype", value, known)
        if Mark.ROLE in marked:
            return _unknown("role", value, roles)
        if Mark.NUMBER in marked:
            return _unknown("number", value, numbers)
        if Mark.NUMBER_OR_FACT in marked:
            return _unknown("number or fact", value, [*numbers, *Fact])
        # What a count's name stands for depends on its fact.
        fact = holder.fact if isinstance(holder, Count) and Mark.FACT_NAME in marked else None
        if fact is Fact.CONDITION:
            return _unknown("condition", value, Condition)
        if fact is Fact.ROLLED:
            return _unknown("symbol", value, ("hearts", "surges", "range", "miss"))
        if Mark.CARD in marked or fact in (Fact.CARD, Fact.EXHAUSTED):
            cards = self._cards.by_kind().values()
            return _unknown("card", value, (name for by_name in cards for name in by_name))
        return ""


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
