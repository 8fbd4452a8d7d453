"""Component ids. Each carries the table's version and a whole move, so buttons outlive restarts.

    2 p 19b5a1c2d3e 4 to ["Walk",{"actor":3},{"fp":"B3–B4"},["ALLY-6"]]

That is the format, the screen, the version, a number that keeps the id unique, the key of the
question that a select answers, and the command: tag, fields, answers so far and rules to bend.
A control that only opens a page has `>["log",120]` in the command's place.
Everything goes by name, so a later release can add moves, fields and choices.
"""

import hashlib
import secrets
from collections.abc import Sequence
from enum import StrEnum
from itertools import cycle
from typing import NamedTuple

import msgspec

from cogs.panel.offer_types import Page
from rules.engine.referee import Command
from rules.errors import Answer
from rules.moves.base import Move
from rules.moves.registry import MOVES, tag_of

PREFIX = "2 "
LIMIT = 100
STAMP = 2
ANY = "*"
"""Before a question's key: the select takes any number of values."""
PAGE, SO_FAR = "#", "+"
"""After a question's key: the page that its list is at, and what was chosen on earlier ones."""
_DRAFT, _OPEN = "#", ">"
_stamps = cycle(range(16**STAMP))


class Screen(StrEnum):
    """Which panel a click redraws."""

    PLAY = "p"
    SETUP = "s"


class Click(NamedTuple):
    screen: Screen
    version: int
    asked: Command | Page | None
    """None for an id that cannot be read."""


UNREADABLE = Click(Screen.PLAY, -1, None)


class _Packed(msgspec.Struct, array_like=True):
    tag: str
    fields: msgspec.Raw
    answers: dict[str, Answer] = {}
    anyway: bool | tuple[str, ...] = False


class IdMaker:
    """Makes the ids of one message."""

    def __init__(self, screen: Screen, version: int) -> None:
        self.screen, self.version = screen, version
        self.drafts: dict[str, bytes] = {}
        """Commands too long for their ids, to be stored before the message is sent."""
        self._count = 0

    def make(self, asked: Move | Command | Page, key: str = "") -> str:
        """Make the id of a button or select.

        `key` names the question that a select's values answer. A select without a key has a packed
        command as each value.
        """
        self._count += 1
        return self._id(asked, str(self._count), key)

    def make_for_form(self, page: Page) -> str:
        """Make an id that never repeats, since phones show a form as it first was under its id."""
        return self._id(page, secrets.token_urlsafe(6), "")

    def _id(self, asked: Move | Command | Page, unique: str, key: str) -> str:
        head = f"{PREFIX}{self.screen} {self.version:x} {unique} {key} "
        return head + self.pack(asked, LIMIT - len(head))

    def pack(self, asked: Move | Command | Page, room: int = LIMIT - STAMP) -> str:
        """Encode a command or page.

        If it is longer than `room`, keep it as a draft and return its key.
        """
        encoded = encode(asked)
        if len(encoded) <= room:
            return encoded.decode()
        key = _DRAFT + hashlib.blake2s(encoded, digest_size=12).hexdigest()
        self.drafts[key] = encoded
        return key


def encode(asked: Move | Command | Page) -> bytes:
    if isinstance(asked, Page):
        return _OPEN.encode() + msgspec.json.encode(asked if asked.menu else asked[:2])
    command = asked if isinstance(asked, Command) else Command(asked)
    parts = [tag_of(type(command.move)), command.move, command.answers, command.anyway]
    while len(parts) > 2 and not parts[-1]:
        parts.pop()
    return msgspec.json.encode(parts)


def decode(packed: str) -> Command | Page:
    if packed.startswith(_OPEN):
        return msgspec.json.decode(packed.removeprefix(_OPEN), type=Page)
    parts = msgspec.json.decode(packed, type=_Packed)
    move = msgspec.json.decode(parts.fields, type=MOVES[parts.tag])
    return Command(move, parts.anyway, parts.answers)


def stamp() -> str:
    """Return a fresh prefix for a select's values.

    Without it, a client may remember a choice and ignore it the second time.
    """
    return f"{next(_stamps):0{STAMP}x}"


def _split(custom_id: str, values: Sequence[str]) -> tuple[str, str, str, str]:
    _, screen, version, _, key, packed = custom_id.split(" ", 5)
    return screen, version, key, values[0][STAMP:] if values and not key else packed


def draft_key(custom_id: str, values: Sequence[str]) -> str | None:
    """The key of the stored draft that `read` will need, if any."""
    try:
        *_, packed = _split(custom_id, values)
    except ValueError:
        return None
    return packed if packed.startswith(_DRAFT) else None


def read(custom_id: str, values: Sequence[str], draft: bytes | None = None) -> Click:
    """Decode a click from its id and values, or return `UNREADABLE`."""
    try:
        screen, version, key, packed = _split(custom_id, values)
        asked = decode(draft.decode() if draft else packed)
        if isinstance(asked, Command):
            asked = with_values(asked, key, values)
        return Click(Screen(screen), int(version, 16), asked)
    except (ValueError, LookupError):
        return UNREADABLE


def with_values(command: Command, key: str, values: Sequence[str]) -> Command:
    """The command, with what a select chose as the answer to `key`."""
    if not key:
        return command
    chosen = [msgspec.json.decode(value[STAMP:], type=int | str) for value in values]
    if not key.startswith(ANY):
        return command.answered(key, chosen[0])
    key = key.removeprefix(ANY)
    earlier = command.answers.get(key.removesuffix(SO_FAR) + SO_FAR)
    return command.answered(key, [*earlier, *chosen] if isinstance(earlier, list) else chosen)
