"""The verbs that quests are written with (docs/powers.md).

A `token` is an objective token's name or color, `objective` for any, `face down`, or `it` for the
one that the power last handled. A place is whatever rules/board/named_places.py knows.
"""

from typing import Literal

from msgspec import field

from rules.cards.values import Name, OptionalName, Small, Text
from rules.cards.vocabulary import Amount, SideName, Verb, Whom

Color = Literal["red", "green", "blue", "white", "purple", "yellow"]


class Tally(Verb, frozen=True, kw_only=True, tag="count"):
    """Add to one of the encounter's counters."""

    name: Name
    amount: Amount = 1
    set: bool = False
    """The amount replaces it."""


class Win(Verb, frozen=True, kw_only=True, tag="win"):
    """The encounter, for the power's own side unless another is named. The first win stands."""

    side: SideName | None = None


class Tell(Verb, frozen=True, kw_only=True, tag="tell"):
    """The quest's own story. A role in {braces} becomes its figures' names."""

    text: Text


class Take(Verb, frozen=True, kw_only=True, tag="take"):
    """Pick up one token, and carry it."""

    token: Name = "objective"
    who: Whom = "owner"
    within: Small = 1
    holder: OptionalName = field(default="", name="from")
    """The role that it is taken from, in place of the floor."""


class Drop(Verb, frozen=True, kw_only=True, tag="drop"):
    """Every such token, in the carrier's space."""

    token: Name = "objective"
    who: Whom = "owner"


class PassToken(Verb, frozen=True, kw_only=True, tag="pass"):
    """One carried token goes to another figure."""

    token: Name = "objective"
    who: Whom = "owner"
    to: Whom


class Flip(Verb, frozen=True, kw_only=True, tag="flip"):
    """Turn up one token that is carried or near. Remembers whether it `found` the one wanted."""

    token: Name = "face down"
    who: Whom = "owner"
    within: Small = 1
    wanted: Name = field(default="objective", name="for")


class Put(Verb, frozen=True, kw_only=True, tag="put"):
    """A new objective token, in the middle of a place or else in the figure's space."""

    name: OptionalName = ""
    color: Color | None = None
    at: OptionalName = ""
    who: Whom = "owner"


class Clear(Verb, frozen=True, kw_only=True, tag="clear"):
    """Take one token out of play: a carried one, or else one that is near."""

    token: Name = "objective"
    who: Whom = "owner"
    within: Small = 1
    all: bool = False
    """Every such token, wherever it is."""


class JoinVerb(Verb, frozen=True, kw_only=True, tag="join"):
    """The named ally, or else the party's own, comes to an area or the role `of`, as `summoned`."""

    ally: OptionalName = ""
    area: OptionalName = ""
    of: Name = "owner"


QuestEffect = (Tally | Win | Tell | JoinVerb) | (Take | Drop | PassToken | Flip | Put | Clear)
