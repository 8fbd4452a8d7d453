"""What a move tells the table. All text is plain: the interface escapes whole lines."""

from msgspec import Struct

from rules.cards.vocabulary import Party
from rules.dice import Face


class Said(Struct, frozen=True):
    text: str


class Rolled(Struct, frozen=True):
    text: str
    faces: tuple[Face, ...]


class Did(Struct, frozen=True):
    """The gist of what a figure did, for the one line that its activation leaves behind."""

    figure: str
    gist: str
    """To follow the name: "→ Avric, 4 damage, 8/12", or "opens the door"."""


class Whispered(Struct, frozen=True):
    """For one side alone, until the quest ends."""

    side: Party
    text: str


class Revealed(Struct, frozen=True):
    """Somebody has learnt a secret, which an undo cannot make them forget."""


class Notice(Struct, frozen=True):
    """News for these users, who need not be seated, in a new message that pings them."""

    text: str
    users: tuple[int, ...]


Event = Said | Rolled | Did | Whispered | Revealed | Notice
