"""Getting the outbox into channels."""

import hashlib
import logging
from collections import deque
from collections.abc import Iterable
from contextlib import suppress

import discord

from cogs.runtime.pacing import Pacer, Priority
from cogs.runtime.pins import Pins
from cogs.runtime.reply import FAILURES
from cogs.ui import messages, text
from cogs.ui.messages import Message
from db.database import StorageError
from db.drafts import Drafts
from db.records import Post, PostKind
from db.store import Store

log = logging.getLogger(__name__)

UNREACHABLE = (10003, 10004, 50001)
"""The channel or server is gone, or closed to the bot."""


def _hopeless(error: discord.HTTPException) -> bool:
    """Trying again would only repeat a refusal, and enough of those get the host blocked."""
    return error.status < 500 and error.status != 429


class Outbox:
    def __init__(self, client: discord.Client, store: Store, pacer: Pacer) -> None:
        # A partial channel needs no cache, which lacks archived threads.
        self._channel, self._store, self._pacer = client.get_partial_messageable, store, pacer
        self._drafts = Drafts(store.database)
        self.pins = Pins(client, store, pacer)
        self._queues: dict[int, deque[tuple[Post, discord.Webhook | None]]] = {}
        self._posting: set[int] = set()

    def post(self, posts: Iterable[Post], follow_up: discord.Webhook | None = None) -> None:
        """Send committed posts, in order within each channel, by `follow_up` if nothing else."""
        for post in posts:
            self._queues.setdefault(post.channel, deque()).append((post, follow_up))
            self._start(post.channel)

    def retry(self) -> None:
        for channel in self._queues:
            self._start(channel)

    def _start(self, channel: int) -> None:
        if channel not in self._posting:
            self._posting.add(channel)
            self._pacer.spawn(self._drain(channel))

    async def _drain(self, channel: int) -> None:
        queue = self._queues[channel]
        try:
            while queue:
                await self._deliver(*queue[0], last=len(queue) == 1)
                self._store.announced(queue.popleft()[0])
            del self._queues[channel]
            self.pins.refresh(channel)
        except (*FAILURES, StorageError) as error:
            log.warning("Channel %s must wait for the next try: %s", channel, error)
        finally:
            self._posting.discard(channel)

    async def _deliver(self, post: Post, follow_up: discord.Webhook | None, last: bool) -> None:
        reminder = post.kind is PostKind.REMINDER
        await self._pacer.turn(Priority.REMINDER if reminder else Priority.HAND_OVER)
        # The panel is drawn now, not when the post was committed, so its buttons are current.
        record = await self._store.load(post.channel)
        undone = post.kind is PostKind.HAND_OVER and post.version <= record.history.undone_after
        if undone or not record.version:
            return
        message = await messages.panel(record, _content(post)) if last else Message(_content(post))
        message.pings = post.pings
        if message.view:
            await self._drafts.keep(post.channel, record.version, message.view.ids.drafts)
        # With the same nonce, Discord drops a repeat after a crash or a lost acknowledgement.
        nonce = hashlib.blake2s(repr(post[:3]).encode(), digest_size=12).hexdigest()
        try:
            await self._channel(post.channel).send(**message.to_send(), nonce=nonce)
        except discord.HTTPException as error:
            if not _hopeless(error):
                raise
            log.warning("Cannot post in channel %s: %s", post.channel, error)
            if error.code in UNREACHABLE:
                await self._store.stop_reminders(post.channel)
            if follow_up:
                # A follow-up needs no permission in the channel.
                with suppress(*FAILURES):
                    await follow_up.send(**message.to_send())


def _content(post: Post) -> str:
    if post.kind is PostKind.REPLY:
        return text.story(["Catching up on a move that went unannounced:", *post.text.split("\n")])
    mentions = " ".join(f"<@{user}>" for user in post.pings)
    return text.fit([*map(text.bold, post.text.split("\n")), mentions], text.CONTENT_LIMIT)
