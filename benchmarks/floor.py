"""The least that a bot can do for a move: commit one row, and reply."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiosqlite
import discord

COUNT = "INSERT INTO moves VALUES (?, 1) ON CONFLICT DO UPDATE SET made = made + 1 RETURNING made"


@asynccontextmanager
async def open_database() -> AsyncIterator[aiosqlite.Connection]:
    async with aiosqlite.connect(os.environ["ALLYBOT_DB"], isolation_level=None) as database:
        await database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE IF NOT EXISTS moves (channel INTEGER PRIMARY KEY, made INTEGER)"
        )
        yield database


async def main() -> None:
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)
    async with open_database() as database, client:

        @tree.command()
        async def floor(interaction: discord.Interaction) -> None:
            [(made,)] = await database.execute_fetchall(COUNT, (interaction.channel_id,))
            await interaction.response.send_message(f"Move {made}")

        await client.login(os.environ["DISCORD_TOKEN"])
        await tree.sync()
        await client.connect()


if __name__ == "__main__":
    asyncio.run(main())
