"""Embeds that keep within Discord’s limits."""

from collections.abc import Iterable

import discord

from cogs.ui.text import clip, escape, fit, size

HEROES_BLUE, ALLY_GOLD, OVERLORD_RED, NEUTRAL = 0x0072B2, 0xE69F00, 0xD55E00, 0x999999

Section = tuple[str, Iterable[str]]


def embed(
    title: str, lines: Iterable[str], sections: Iterable[Section] = (), color: int = NEUTRAL
) -> discord.Embed:
    """Build an embed, cut to Discord's limits.

    The caller escapes the lines. The title and the headings are escaped here.
    """
    made = discord.Embed(title=clip(escape(title), 200), description=fit(lines, 1600), color=color)
    room = 3800
    for heading, body in sections:
        name, value = clip(escape(heading), 150), fit(body, 1024)
        room -= size(name + value) if value else 0
        if value and room >= 0 and len(made.fields) < 25:
            made.add_field(name=name, value=value, inline=False)
    return made
