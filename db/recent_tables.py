"""What a table's latest move stored, kept so that its next move need not read it back.

Only a move that stores a snapshot is kept. After any other, such as an undo or a secret move, the
table is read from the database.
"""

from typing import NamedTuple

MOST_TABLES = 128
MOST_BYTES = 32 * 1024
"""The size of the largest table that is kept. With `MOST_TABLES`, it limits the memory used."""


class StoredTable(NamedTuple):
    """A table as the database has it. It stays encoded, so every load gets a copy of its own."""

    version: int
    step: int
    details: bytes
    save: bytes | None
    secrets: bytes | None
    quest_file: bytes | None
    campaign_file: bytes | None


class RecentTables:
    """The tables that were played last.

    Call `drop` before writing anything that a `StoredTable` holds, since a commit whose caller is
    cancelled is still written. Never `keep` what was only read: a commit may have overtaken it.
    """

    def __init__(self) -> None:
        self._by_channel: dict[int, StoredTable] = {}

    def get(self, channel: int) -> StoredTable | None:
        return self._by_channel.get(channel)

    def keep(self, channel: int, stored: StoredTable) -> None:
        """Keep a table that has just been committed, in place of the oldest if there is no room."""
        if sum(len(part) for part in stored if isinstance(part, bytes)) <= MOST_BYTES:
            self._by_channel[channel] = stored
        if len(self._by_channel) > MOST_TABLES:
            self.drop(next(iter(self._by_channel)))

    def drop(self, channel: int) -> None:
        self._by_channel.pop(channel, None)
