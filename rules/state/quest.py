"""A quest under way: its round, turns and map."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.board.model import Board, Space
from rules.cards.schema import Name, OptionalName, Text
from rules.state.attack import Attack, Unentered
from rules.state.limits import (
    MAX_COUNT,
    MAX_FIGURES,
    MAX_NOTES,
    Act,
    Count,
    Id,
    Saved,
)


class Turn(Saved):
    """A hero's turn, or an ally's or monster's activation."""

    figure: Id
    actions: Count = 0
    attacks: Count = 0
    movement: Count = 0
    """Movement points left over from a paused move."""
    paused_at: Space | None = None
    """The space a large monster had shrunk to (MOVE-16)."""
    used: Annotated[list[Name], Meta(max_length=MAX_COUNT)] = []
    slowed: bool = False
    resting: bool = False
    bleeding: Count = 0
    """Actions whose Bleeding is yet to be paid, once they are resolved."""
    stunned: bool = False
    """It began this turn Stunned."""
    down: bool = False
    """It began this turn knocked out, so being down does not end it."""


class Phase(StrEnum):
    HEROES = "heroes"
    LAST_CHANCE = "last chance"
    OVERLORD = "overlord"


class Quest(Saved):
    name: Name
    encounter: Annotated[int, Meta(ge=1, le=MAX_COUNT)] = 1
    round: Annotated[int, Meta(ge=1, le=MAX_COUNT)] = 1
    phase: Phase = Phase.HEROES
    turns: Annotated[list[Turn], Meta(max_length=2)] = []
    """The last is running. There are two only when the ally cut in `anyway`."""
    attack: Attack | None = None
    unentered: Unentered | None = None
    hold: Text | None = None
    notes: Annotated[list[Text], Meta(max_length=MAX_NOTES)] = []
    board: Board | None = None
    act: Act = 1
    former_ally: OptionalName = ""
    """An ally that the party gave up in mid-encounter, which it finishes with its skills."""
    picked: Id | None = None
    """A figure chosen to go next, which has started no turn. It may since have left the game."""
    arrivals: Annotated[dict[str, Space], Meta(max_length=MAX_FIGURES)] = {}
    """Where each group last came onto this map."""
