"""What a move's answer says, and in which message, so that no earlier line is lost."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import discord

from cogs.ui import narration, turn_report
from cogs.ui.text import CONTENT_LIMIT, clip, size
from db import move_summaries
from db.database import Database
from db.records import Record, Summary


class MoveMessage(NamedTuple):
    """The text that answers a move, and where it goes."""

    content: str
    told_in: int | None
    """The id of the message that keeps this move's summary above later moves, if any."""
    left_behind: str = ""
    """Text that stays in the clicked message. If there is any, `content` goes in a new one."""

    def without_buttons(self) -> "MoveMessage":
        """Keep the content in a message of its own, and put the panel in the next."""
        both = f"{self.left_behind}\n{self.content}".strip()
        return MoveMessage("", None, both if size(both) <= CONTENT_LIMIT else self.content)


async def compose_move_message(
    database: Database,
    interaction: discord.Interaction,
    record: Record,
    lines: Sequence[str],
    gists: Sequence[Summary],
    undone: Mapping[int, bool],
) -> MoveMessage:
    """Compose a move's message, below the summaries of earlier moves in the clicked message.

    `undone` holds the log lines that this move undoes or restores, which are not stored yet.
    """
    latest, clicked = narration.in_full(lines, gists), interaction.message
    if clicked is None or clicked.flags.ephemeral or turn_report.is_shown_in(clicked):
        return MoveMessage(latest, interaction.id)
    # A move is stored before its answer has an id, so the interaction's id stands in for it.
    message = (clicked.interaction_metadata or clicked).id
    earlier = await move_summaries.told_in(database, record.channel, message, undone)
    kept = narration.so_far(earlier, record.table.live)
    if not kept and narration.is_ping_with_recap(clicked.content):
        # Others who were called may not have read it yet.
        return MoveMessage(latest, interaction.id, left_behind=clicked.content)
    if not kept:
        return MoveMessage(latest, message)
    content = f"{kept}\n{latest}"
    kept_next = narration.so_far([*earlier, *gists], record.table.live)
    if max(size(content), size(kept_next)) <= CONTENT_LIMIT:
        return MoveMessage(content, message)
    return MoveMessage(latest, interaction.id, left_behind=clip(kept, CONTENT_LIMIT))
