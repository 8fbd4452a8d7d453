"""The log's private lines: each is for one side, until its quest ends."""

from collections.abc import Collection, Iterable

from db.database import Database, Statement
from rules.cards.vocabulary import SideName
from rules.decks import LEFT_OUT
from rules.events import Whispered

# Taking back the end of a quest closes its lines again.
_OPEN = """EXISTS (
    SELECT 1 FROM log WHERE channel = whispers.channel AND line = opened_by AND NOT undone
)"""


def keep(channel: int, line: int, whispers: Iterable[Whispered]) -> list[Statement]:
    """Build the statements that store private lines after the public `line`."""
    sql = "INSERT INTO whispers (channel, line, side, text) VALUES (?, ?, ?, ?)"
    return [(sql, (channel, line, whisper.side, whisper.text)) for whisper in whispers]


def open_all(channel: int, line: int) -> Statement:
    """Make a quest's private lines public, except those that name the cards left out."""
    sql = f"UPDATE whispers SET opened_by = ? WHERE channel = ? AND text NOT LIKE ? AND NOT {_OPEN}"
    return sql, (line, channel, f"{LEFT_OUT} %")


async def read(
    database: Database, channel: int, first: int, last: int, sides: Collection[SideName]
) -> dict[int, list[str]]:
    """What a player of these sides may read, by the public line that it follows."""
    rows = await database.read(
        f"SELECT line, side, text, {_OPEN} FROM whispers"
        " WHERE channel = ? AND line BETWEEN ? AND ? ORDER BY rowid",
        channel,
        first,
        last,
    )
    readable: dict[int, list[str]] = {}
    for line, side, text, is_open in rows:
        if is_open or side in sides:
            readable.setdefault(line, []).append(text)
    return readable
