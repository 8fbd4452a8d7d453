"""Sending a message whose file Discord may refuse."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from cogs.runtime.sending.failures import may_be_about_the_file
from cogs.ui.messages import MAP_FILE, Message
from cogs.ui.text import CONTENT_LIMIT, clip, size

log = logging.getLogger(__name__)
T = TypeVar("T")

PICTURE_REFUSED = "Discord refused the picture."
FILE_REFUSED = "Discord refused the file. Ask a moderator whether uploads are limited here."


async def send_with_fallback(send: Callable[[Message], Awaitable[T]], message: Message) -> T:
    """Send the message. If Discord refuses its file, send the words and buttons alone."""
    try:
        return await send(message)
    except discord.HTTPException as error:
        if not (message.file and may_be_about_the_file(error)):
            raise
        log.warning("Discord refused an upload: %s", error)
        note = PICTURE_REFUSED if message.file[0] == MAP_FILE else FILE_REFUSED
    content = message.content
    if note not in content:
        content = f"{clip(content, CONTENT_LIMIT - size(note) - 1)}\n{note}".lstrip()
    embed = message.embed and message.embed.copy().set_image(url=None)
    return await send(replace(message, content=content, embed=embed, file=None))
