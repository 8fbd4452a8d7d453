"""The verbs that quests are written with (docs/powers.md).

A `token` is an objective token's name or color, `objective` for any, `face down`, or `it` for the
one that the power last handled. A place is whatever rules/board/named_places.py knows.
"""

from typing import Annotated, Literal

from msgspec import field

from rules.cards.values import Mark, Name, OptionalName, Small, Text
from rules.cards.vocabulary import (
    LargeAmount,
    OptionalCard,
    OptionalRole,
    Role,
    SideName,
    Verb,
    Whom,
)

Color = Literal["red", "green", "blue", "white", "purple", "yellow"]


class Tally(Verb, frozen=True, kw_only=True, tag="count"):
    """Add to one of the encounter's counters."""

    name: Name
    amount: LargeAmount = 1
    set: bool = False
    """Whether the amount replaces the counter's value."""


class Win(Verb, frozen=True, kw_only=True, tag="win"):
    """Win the encounter for the power's own side, or the side named. The first win stands."""

    side: SideName | None = None
    because: Text = ""
    """The reason that is told with the win, as in "round 5 ends"."""


class Tell(Verb, frozen=True, kw_only=True, tag="tell"):
    """Show the quest's story text. A role in {braces} becomes its figures' names."""

    text: Text


class Take(Verb, frozen=True, kw_only=True, tag="take"):
    """Pick up one token, and carry it."""

    token: Name = "objective"
    who: Whom = "owner"
    within: Small = 1
    holder: OptionalRole = field(default="", name="from")
    """The role of the figure that the token is taken from, if it is not on the floor."""


class Drop(Verb, frozen=True, kw_only=True, tag="drop"):
    """Drop every matching token that the figure carries, in its space."""

    token: Name = "objective"
    who: Whom = "owner"


class PassToken(Verb, frozen=True, kw_only=True, tag="pass"):
    """Hand one carried token to another figure."""

    token: Name = "objective"
    who: Whom = "owner"
    to: Whom


class Flip(Verb, frozen=True, kw_only=True, tag="flip"):
    """Turn up one carried or nearby token. The number `found` stores whether it is `wanted`."""

    token: Name = "face down"
    who: Whom = "owner"
    within: Small = 1
    wanted: Name = field(default="objective", name="for")


class Put(Verb, frozen=True, kw_only=True, tag="put"):
    """Put a new objective token in the middle of a place, or else in the figure's space."""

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
    """Whether to remove every matching token, wherever it is."""


class JoinVerb(Verb, frozen=True, kw_only=True, tag="join"):
    """Bring in the named ally, or else the party's own, and give it the role `summoned`.

    It arrives at an area, or near the role `of`.
    """

    ally: Annotated[OptionalCard, Mark.OR_OTHER_ALLY] = ""
    second: bool = False
    """Whether it joins even beside an ally who is here, as "the other ally" always does."""
    area: OptionalName = ""
    of: Role = "owner"


QuestEffect = Tally | Win | Tell | JoinVerb | Take | Drop | PassToken | Flip | Put | Clear
