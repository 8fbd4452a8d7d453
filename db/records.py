"""The records that the store reads and writes."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from msgspec import Struct, field

from rules.board.model import Footprint, Space
from rules.state.table import Seats, Settings, Table


class BotRun(Struct):
    """How a table stood when the bot began to move, which decides whom to ping when it stops."""

    stage: tuple[int, ...]
    mover: int | None = None
    """The person whose move handed the table to the bot."""
    called: list[int] = []
    """The people who already knew that it was their turn."""


class History(Struct):
    line: int = 0
    """The last line of the log."""
    oldest: int = 0
    """The earliest step that undo can reach."""
    redo: list[int] = []
    """The steps that redo can return to: one for each undo since the last move."""
    undone_after: int = 0
    """The version before the latest undo. Only hand-overs up to it can have been undone."""
    quest_began: int = 0
    """The line that started the latest quest. A recap goes no further back."""
    interactions: list[int] = []
    """The ids of the latest interactions played, since Discord may deliver one twice."""
    missing_permissions: list[str] = []
    """What the bot lacked in the channel at the last move. The table has been told of each."""
    hand_played: int = 0
    """The version after the latest move from the overlord's hand.

    Older hand buttons are refused.
    """
    displaced_overlords: list[tuple[int, int]] = []
    """The log line and the former player, for each time another player took the overlord's seat."""
    bot_run: BotRun | None = None
    """Set from when the table is handed to the bot until the hand-over that tells its moves."""
    bot_read_quest: int | None = None
    """The `quest_began` of the latest quest in which the bot has moved."""
    lent_at: int | None = None
    """The step at which a turn was lent to the bot, until its first move."""
    stood_in_for: list[str] = []
    """The seats whose turn the bot has played unasked since a person last moved."""


class Details(Struct):
    seats: Seats = field(default_factory=Seats)
    settings: Settings = field(default_factory=Settings)
    history: History = field(default_factory=History)


class Record(Struct):
    """A channel's table as stored. A channel with no table has version 0."""

    channel: int
    table: Table
    history: History
    version: int = 0
    step: int = 0


class PostKind(IntEnum):
    """In order of posting."""

    REPLY = 0
    HAND_OVER = 1
    REMINDER = 2


class Post(NamedTuple):
    """A message that the channel must get at least once."""

    channel: int
    version: int
    kind: PostKind
    text: str
    pings: tuple[int, ...] = ()


class LogLine(NamedTuple):
    line: int
    at: int
    player: str
    text: str
    undone: bool


class Summary(NamedTuple):
    """A short summary of what a figure did. With no figure, it is a line that stands alone."""

    figure: str
    text: str
    dice: str = ""
    """An attack's dice. The recap under a turn ping leaves them out."""
    trail: Sequence[Footprint] = ()
    """For a move on the map: where the figure stood, each space on its way, and where it ended."""
    target: str = ""
    """The figure that was attacked."""
    places: Sequence[Space] = ()
    """Other spaces that a picture of it must show, such as a door's."""
    fell: Footprint = ()
    """Where a figure stood that was defeated, and so left the map."""
    new_map: bool = False
    """Whether an encounter began, so that the spaces in earlier summaries are another map's."""


UNTOLD = 0
"""In place of a message's id: the bot made this move, and the next hand-over will tell it."""


class MoveSummaries(NamedTuple):
    """A move's summaries, and the message that shows them."""

    gists: Sequence[Summary] = ()
    message: int | None = None
    turn_of: int | None = None
    """The user who made the move, if it was their turn."""


class Change(NamedTuple):
    """What one move adds to the store, besides its table."""

    guild: int
    interaction: int | None
    entry: LogLine
    posts: list[Post]
    undoable: bool
    rolled: bool
    told: MoveSummaries = MoveSummaries()
    revealed: bool = False
    by_bot: bool = False
