"""What a move tells the table. All text is plain: the interface escapes whole lines."""

from msgspec import Struct

from rules.dice import Face


class Said(Struct, frozen=True):
    text: str


class Rolled(Struct, frozen=True):
    text: str
    faces: tuple[Face, ...]


class HandOver(Struct, frozen=True):
    """Someone else must act now, and gets a new message that pings these seats."""

    text: str
    seats: tuple[str, ...]


Event = Said | Rolled | HandOver
