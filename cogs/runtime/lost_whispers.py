"""Sending a whisper again, after a kill or a failed call cut it off."""

from cogs.runtime.sending.reply import Reply
from cogs.ui import messages
from db import unsent_whispers
from db.store import Store

HEADING = "This may not have reached you earlier:"


class LostWhispers:
    """Only an interaction can be answered in private, so each waits for its player's next one."""

    def __init__(self, store: Store) -> None:
        self._store, self._database = store, store.database
        self._owed: dict[tuple[int, int], list[int]] = {}
        """By channel and player, the interactions whose whispers did not arrive."""

    async def load(self) -> None:
        for channel, player, interaction in await unsent_whispers.everyone_owed(self._database):
            self._owed.setdefault((channel, player), []).append(interaction)

    async def note(self, reply: Reply, arrived: bool) -> None:
        """Record whether the whisper of this reply's own move arrived."""
        await self._note(reply, reply.interaction.id, arrived)

    async def send_again(self, reply: Reply) -> None:
        """Follow an answer with whatever its player is still owed in this channel."""
        channel, player = _whose(reply)
        for interaction in self._owed.pop((channel, player), []):
            if lines := await unsent_whispers.read(self._database, channel, interaction):
                record = await self._store.load_public(channel)
                arrived = await reply.add_privately(messages.whisper(record, [HEADING, *lines]))
                await self._note(reply, interaction, arrived)

    async def _note(self, reply: Reply, interaction: int, arrived: bool) -> None:
        channel, player = _whose(reply)
        if arrived:
            await self._database.remember(unsent_whispers.drop(channel, interaction))
        else:
            self._owed.setdefault((channel, player), []).append(interaction)


def _whose(reply: Reply) -> tuple[int, int]:
    assert reply.interaction.channel_id
    return reply.interaction.channel_id, reply.interaction.user.id
