"""Component ids. Each carries the table's version and a whole move, so buttons outlive restarts."""

import hashlib
from collections.abc import Sequence
from enum import StrEnum
from functools import reduce
from itertools import cycle
from operator import or_
from types import GenericAlias
from typing import NamedTuple

import msgspec

from rules.errors import Answer
from rules.moves.registry import MOVES
from rules.referee import Command

LIMIT = 100
STAMP = 2
STASH_BYTES = 8 * 1024 * 1024


class Screen(StrEnum):
    """Which panel a click redraws."""

    PLAY = "p"
    SETUP = "s"


class Click(NamedTuple):
    screen: Screen
    version: int
    command: Command | None
    """None for "Back", and for an id that can no longer be read."""


_decoder = msgspec.json.Decoder(
    GenericAlias(tuple, (reduce(or_, MOVES.values()), bool, dict[str, Answer]))
)

# A move with typed text or a file in it, waiting for an answer or for "anyway", does not fit in an
# id. It waits here instead; if a restart loses it, its button is merely outdated.
_stash: dict[str, bytes] = {}
_stamps = cycle(range(16**STAMP))


def pack(command: Command, room: int = LIMIT - STAMP) -> str:
    encoded = msgspec.json.encode((command.move, command.anyway, command.answers))
    if len(encoded) <= room:
        return encoded.decode()
    key = "#" + hashlib.blake2s(encoded, digest_size=12).hexdigest()
    _stash.pop(key, None)
    _stash[key] = encoded
    while len(_stash) > 2000 or sum(map(len, _stash.values())) > STASH_BYTES:
        del _stash[next(iter(_stash))]
    return key


def stamp() -> str:
    """Starts a select's values, or a client may remember a choice and ignore it a second time."""
    return f"{next(_stamps):0{STAMP}x}"


def make(screen: Screen, version: int, index: int, command: Command | None, key: str = "") -> str:
    """`key` names the question that a select's values answer; `*` before it takes them all.

    A select without a key has a packed command as each value.
    """
    head = f"{screen}{version:x} {index} {key} "
    return head + (pack(command, LIMIT - len(head)) if command else "-")


def read(custom_id: str, values: Sequence[str]) -> Click:
    values = [value[STAMP:] for value in values]
    try:
        head, _, key, packed = custom_id.split(" ", 3)
        screen, version = Screen(head[0]), int(head[1:], 16)
        if values and not key:
            packed = values[0]
        if packed == "-":
            return Click(screen, version, None)
        command = Command(*_decoder.decode(_stash.get(packed, packed)))
        if key:
            chosen = [msgspec.json.decode(value, type=int | str) for value in values]
            command = command.answered(key.lstrip("*"), chosen if key[0] == "*" else chosen[0])
    except (ValueError, IndexError):
        return Click(Screen.PLAY, -1, None)
    return Click(screen, version, command)
