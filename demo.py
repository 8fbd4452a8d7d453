"""Serves a bot on a simulated Discord in the browser, with a quest under way."""

import asyncio
import webbrowser
from typing import Any

import discord
import simcord

SKILLS = {"Serena": "Holy Hammer", "Raythen": "Backstrike"}


def opening(ally: str, with_map: bool) -> list[tuple[str, dict[str, Any]]]:
    """The commands that a group would have used to get here."""
    field: list[tuple[str, dict[str, Any]]] = (
        [("map load", {"name": "Drowned Chapel"}), ("map entrance", {})]
        if with_map
        else [("monster add", {"name": "Zombie"}), ("monster add", {"name": "Goblin Archer"})]
    )
    return [
        ("campaign start", {}),
        ("party add", {"hero": "Syndrael"}),
        ("party add", {"hero": "Widow Tarha"}),
        ("figure set", {"figure": "Syndrael", "weapon": "Iron Longsword"}),
        ("figure set", {"figure": "Tarha", "weapon": "Arcane Bolt"}),
        ("reward ally", {"name": ally}),
        ("reward skill", {"name": SKILLS[ally]}),
        ("quest start", {"name": "The Drowned Chapel"}),
        *field,
        ("damage", {"figure": "Syndrael", "amount": 3}),
    ]


async def serve(
    bot: discord.Client, ally: str, with_map: bool, port: int | None, open_browser: bool
) -> None:
    async with simcord.run(bot, shard_count=1) as env:
        try:
            guild = env.create_guild("Demo")
            channel = guild.create_text_channel("labyrinth-of-ruin")
            player, guest = (
                guild.add_member(env.create_user(name)) for name in ("Player", "Guest")
            )
            await env.settle()
            await player.slash(channel, "settings", pin=False)
            for command, options in opening(ally, with_map):
                await player.slash(channel, command, **options)
            for message in channel.history():
                await message.delete()
            await player.slash(channel, "status")
            async with env.preview(
                channel, viewers=[player, guest], layout="channel", port=port
            ) as page:
                print(f"The demo is at {page.url}")
                print("Press its buttons, or type / for commands. Ctrl-C stops it.", flush=True)
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, page.url)
                await page.wait_closed()
        finally:
            await bot.close()
