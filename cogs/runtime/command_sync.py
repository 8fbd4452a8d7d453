"""Giving Discord our list of commands, and telling whether it has the same one."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

from cogs.runtime.sending.failures import is_permanent
from cogs.runtime.sending.reply import FAILURES

log = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 1, 15 * 60
COMPARED = (
    "name",
    "type",
    "description",
    "contexts",
    "integration_types",
    "nsfw",
    "required",
    "autocomplete",
    "value",
    "channel_types",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
)


async def until_accepted(tree: app_commands.CommandTree[Any]) -> None:
    """Sync the slash commands, retrying until Discord accepts or rejects them.

    Run this in the background: meanwhile tables play on with the commands that Discord has.
    """
    pause = FIRST_PAUSE
    while True:
        try:
            await tree.sync()
            return
        except FAILURES as error:
            if isinstance(error, discord.HTTPException) and is_permanent(error):
                log.error("Discord refused the commands. Run `allybot doctor`. %s", error)
                return
            log.warning("Could not sync the commands; trying again in %d s: %s", pause, error)
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)


def differences(
    ours: Iterable[Mapping[str, Any]], theirs: Iterable[Mapping[str, Any]]
) -> dict[str, list[str]]:
    """Compare our commands with Discord's, and name the missing, outdated and left-over ones."""
    wanted = {command["name"]: _comparable_fields(command) for command in ours}
    held = {command["name"]: _comparable_fields(command) for command in theirs}
    found = {
        "missing": [name for name in wanted if name not in held],
        "outdated": [name for name in wanted if name in held and held[name] != wanted[name]],
        "left over": [name for name in held if name not in wanted],
    }
    return {fault: sorted(names) for fault, names in found.items() if names}


def _comparable_fields(part: Mapping[str, Any]) -> dict[str, Any]:
    """Reduce a command, option or choice to the fields that can be compared.

    Discord adds ids, and omits values that are false or empty.
    """
    kept = {key: part.get(key) for key in COMPARED}
    for key in ("options", "choices"):
        kept[key] = [_comparable_fields(child) for child in part.get(key) or ()]
    return {
        key: value
        for key, value in kept.items()
        if value is not None and value is not False and value != []
    }
