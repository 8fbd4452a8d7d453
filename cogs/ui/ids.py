"""Component ids. Each carries the table's version and a whole move, so buttons outlive restarts.

    2 p 19b5a1c2d3e 4 to ["Walk",{"actor":3},{"fp":"B3–B4"},["ALLY-6"]]

That is the format, the screen, the version, a number that keeps the id unique, the key of the
question that a select answers, and the command: tag, fields, answers so far and rules to bend.
Everything goes by name, so a later release can add moves, fields and choices.
"""

import hashlib
from collections.abc import Sequence
from enum import StrEnum
from itertools import cycle
from typing import NamedTuple

import msgspec

from rules.errors import Answer
from rules.moves.registry import MOVES
from rules.referee import Command

PREFIX = "2 "
LIMIT = 100
STAMP = 2
_DRAFT, _NOTHING = "#", "-"
_TAGS = {move: tag for tag, move in MOVES.items()}
_stamps = cycle(range(16**STAMP))


class Screen(StrEnum):
    """Which panel a click redraws."""

    PLAY = "p"
    SETUP = "s"


class Click(NamedTuple):
    screen: Screen
    version: int
    command: Command | None
    """None for "Back"."""


UNREADABLE = Click(Screen.PLAY, -1, None)


class _Packed(msgspec.Struct, array_like=True):
    tag: str
    fields: msgspec.Raw
    answers: dict[str, Answer] = {}
    anyway: bool | tuple[str, ...] = False


class Maker:
    """Makes the ids of one message."""

    def __init__(self, screen: Screen, version: int) -> None:
        self.screen, self.version = screen, version
        self.drafts: dict[str, bytes] = {}
        """Commands too long for their ids, to be stored before the message is sent."""
        self._count = 0

    def make(self, command: Command | None, key: str = "") -> str:
        """`key` names the question that a select's values answer; `*` before it takes them all.

        A select without a key has a packed command as each value.
        """
        self._count += 1
        head = f"{PREFIX}{self.screen} {self.version:x} {self._count} {key} "
        return head + (self.pack(command, LIMIT - len(head)) if command else _NOTHING)

    def pack(self, command: Command, room: int = LIMIT - STAMP) -> str:
        parts = [_TAGS[type(command.move)], command.move, command.answers, command.anyway]
        while len(parts) > 2 and not parts[-1]:
            parts.pop()
        encoded = msgspec.json.encode(parts)
        if len(encoded) <= room:
            return encoded.decode()
        key = _DRAFT + hashlib.blake2s(encoded, digest_size=12).hexdigest()
        self.drafts[key] = encoded
        return key


def stamp() -> str:
    """Starts a select's values, or a client may remember a choice and ignore it a second time."""
    return f"{next(_stamps):0{STAMP}x}"


def _split(custom_id: str, values: Sequence[str]) -> tuple[str, str, str, str]:
    _, screen, version, _, key, packed = custom_id.split(" ", 5)
    return screen, version, key, values[0][STAMP:] if values and not key else packed


def draft_key(custom_id: str, values: Sequence[str]) -> str | None:
    """The draft that `read` will need, if any."""
    try:
        *_, packed = _split(custom_id, values)
    except ValueError:
        return None
    return packed if packed.startswith(_DRAFT) else None


def read(custom_id: str, values: Sequence[str], draft: bytes | None = None) -> Click:
    try:
        screen, version, key, packed = _split(custom_id, values)
        command = None
        if packed != _NOTHING:
            parts = msgspec.json.decode(draft or packed, type=_Packed)
            move = msgspec.json.decode(parts.fields, type=MOVES[parts.tag])
            command = with_values(Command(move, parts.anyway, parts.answers), key, values)
        return Click(Screen(screen), int(version, 16), command)
    except (ValueError, LookupError):
        return UNREADABLE


def with_values(command: Command, key: str, values: Sequence[str]) -> Command:
    """The command, with what a select chose as the answer to `key`."""
    if not key:
        return command
    chosen = [msgspec.json.decode(value[STAMP:], type=int | str) for value in values]
    if key.startswith("*"):
        return command.answered(key[1:], chosen)
    return command.answered(key, chosen[0])
