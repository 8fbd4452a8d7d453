"""What a panel can hold."""

from enum import Enum, auto
from typing import NamedTuple

from rules.moves.base import Move


class Tone(Enum):
    PLAIN = auto()
    ACT = auto()
    ONWARD = auto()
    """The usual way on."""
    HOSTILE = auto()


class Offer(NamedTuple):
    label: str
    move: Move
    tone: Tone = Tone.PLAIN


class Group(NamedTuple):
    """A row of buttons, or with a title, a menu. Earlier groups matter more."""

    offers: list[Offer]
    menu: str = ""
