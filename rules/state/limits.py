"""Limits on the size of a game's state, and the base class of its structs."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

ACTIONS = 2
MIN_HEROES, MAX_HEROES = 2, 4
MAX_ALLIES = 2
MAX_FIGURES = 50
MAX_TARGETS = 20
MAX_AMOUNT = 99
MAX_COUNT = 999
MAX_GOLD = 99_999
MAX_ITEMS = 60
MAX_NOTES = 5
MAX_QUESTS = 60

Id = Annotated[int, Meta(ge=1, le=10**9)]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Bonus = Annotated[int, Meta(ge=-MAX_COUNT, le=MAX_COUNT)]
Act = Literal[1, 2]


class Saved(Struct, forbid_unknown_fields=True):
    """The base of the structs in a saved game. Decoding one rejects unknown fields."""
