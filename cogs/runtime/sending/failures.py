"""The ways that a call to Discord fails, and which of them are worth a retry."""

from enum import IntEnum

import discord


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_GUILD = 10004
    UNKNOWN_MESSAGE = 10008
    PINS_FULL = 30003
    OLD_MESSAGE_EDITS = 30046
    ALREADY_ANSWERED = 40060
    NO_ACCESS = 50001
    NO_PERMISSION = 50013
    NO_PINS_IN_CHANNEL = 50019
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005


UNREACHABLE = (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_GUILD, Code.NO_ACCESS)
THREAD_CLOSED = (Code.THREAD_ARCHIVED, Code.THREAD_LOCKED)


def may_be_about_the_file(error: discord.HTTPException) -> bool:
    """Whether the same message might be accepted without its file."""
    other_causes = (*UNREACHABLE, *THREAD_CLOSED, Code.ALREADY_ANSWERED, Code.OLD_MESSAGE_EDITS)
    return error.status in (400, 403, 413) and error.code not in other_causes


def is_permanent(error: discord.HTTPException) -> bool:
    """Whether a retry would fail in the same way.

    Too many refused requests get the host blocked by Discord.
    """
    return error.status < 500 and error.status != 429
