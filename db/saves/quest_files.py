"""A quest's file as it is stored: once for a table, apart from the snapshots of its progress."""

import hashlib
import zlib
from functools import lru_cache
from typing import NamedTuple

from msgspec import json

from rules.quests.quest_types import QuestFile


class Packed(NamedTuple):
    digest: bytes
    file: bytes


def pack(file: QuestFile) -> Packed:
    return _pack(json.encode(file))


@lru_cache(maxsize=64)
def _pack(encoded: bytes) -> Packed:
    packed = zlib.compress(encoded)
    unpack(packed)  # What could not be loaded again must never be stored.
    return Packed(hashlib.blake2b(encoded, digest_size=16).digest(), packed)


@lru_cache(maxsize=64)
def unpack(packed: bytes) -> QuestFile:
    return json.decode(zlib.decompress(packed), type=QuestFile)
