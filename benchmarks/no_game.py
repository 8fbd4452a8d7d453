"""A bot with no game, which answers a click by committing one row and sending the panel back.

It shows what discord.py takes to read and send a panel, which the floor does not do. It always
sends a live table's first panel, and builds its buttons only once. No target is set against it.
"""

import asyncio
import os
from typing import Any

import discord
from floor import COUNT, open_database  # Beside this script, which runs outside the package.


class Rows(discord.ui.View):
    """Buttons and menus that are kept as Discord's own payloads, as the bot's are."""

    rows: list[Any] = []

    def is_finished(self) -> bool:
        return True

    def to_components(self) -> list[Any]:
        return self.rows


async def main() -> None:
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    async with open_database() as database, client:

        @client.event
        async def on_interaction(interaction: discord.Interaction) -> None:
            [(made,)] = await database.execute_fetchall(COUNT, (interaction.channel_id,))
            panel = interaction.message
            Rows.rows = Rows.rows or [row.to_dict() for row in panel.components]
            await interaction.response.edit_message(
                content=f"Move {made}", embeds=panel.embeds, view=Rows(timeout=None)
            )

        await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main())
