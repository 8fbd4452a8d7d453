"""Getting the outbox into channels, and keeping each pinned status current."""

import asyncio
import hashlib
import logging
import math
from collections import deque
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import discord

from cogs.pacing import PER_SECOND, Pacer, Priority
from cogs.reply import FAILURES
from cogs.ui import messages, status, text
from cogs.ui.messages import Message
from db.database import StorageError
from db.records import Post, PostKind
from db.store import Store

log = logging.getLogger(__name__)

MESSAGE_GONE = 10008
UNREACHABLE = (10003, 10004, 50001)
"""The channel or server is gone, or closed to the bot."""
CANNOT_PIN = (50013, 30003)
PIN_HEADING = "Table status, kept up to date. /status brings the buttons."
NO_PIN = (
    "I may not pin messages here, so I will do without a pinned status; /status always works. "
    "After giving me Pin Messages, use /settings pin:True."
)


class Pace(NamedTuple):
    per_second: float = PER_SECOND
    lull: float = 2.0
    """Seconds that a status edit waits, so that a flurry of moves costs one."""


UNPACED = Pace(per_second=math.inf, lull=0)
"""For a simulated Discord, which has no rate limit and waits for every timer."""


def _hopeless(error: discord.HTTPException) -> bool:
    """Trying again would only repeat a refusal, and enough of those get the host blocked."""
    return error.status < 500 and error.status != 429


class Courier:
    def __init__(self, client: discord.Client, store: Store, pace: Pace) -> None:
        self._client, self._store, self._lull = client, store, pace.lull
        self._pacer = Pacer(pace.per_second)
        self._outbox: dict[int, deque[tuple[Post, discord.Webhook | None]]] = {}
        self._posting: set[int] = set()
        self._stale_pins: dict[int, bool] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A delivery failed", exc_info=error)

    async def close(self) -> None:
        """Whatever is still unsent stays in the outbox for the next start."""
        self._pacer.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def post(self, posts: Iterable[Post], follow_up: discord.Webhook | None = None) -> None:
        """Send committed posts, in order within each channel, by `follow_up` if nothing else."""
        for post in posts:
            self._outbox.setdefault(post.channel, deque()).append((post, follow_up))
            self._start(post.channel)

    def retry(self) -> None:
        for channel in self._outbox:
            self._start(channel)

    def _start(self, channel: int) -> None:
        if channel not in self._posting:
            self._posting.add(channel)
            self._spawn(self._drain(channel))

    async def _drain(self, channel: int) -> None:
        queue = self._outbox[channel]
        try:
            while queue:
                await self._deliver(*queue[0], last=len(queue) == 1)
                self._store.announced(queue.popleft()[0])
            del self._outbox[channel]
            self.refresh_pin(channel)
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

    def _channel(self, channel: int) -> discord.PartialMessageable:
        """Needs no cache, which lacks archived threads."""
        return self._client.get_partial_messageable(channel)

    def refresh_pin(self, channel: int) -> None:
        if channel not in self._stale_pins:
            self._spawn(self._keep_pin(channel))
        self._stale_pins[channel] = True

    async def _keep_pin(self, channel: int) -> None:
        try:
            while self._stale_pins[channel]:
                await asyncio.sleep(self._lull)
                await self._store.database.flush()
                await self._pacer.turn(Priority.PIN)
                self._stale_pins[channel] = False
                await self._update_pin(channel)
        except (*FAILURES, StorageError) as error:
            log.warning("The status in channel %s waits for the next move: %s", channel, error)
        finally:
            del self._stale_pins[channel]

    async def _update_pin(self, channel: int) -> None:
        record = await self._store.load(channel)
        pinned, refused = await self._store.pin(channel)
        if not record.table.settings.pin:
            if pinned:
                await self._unpin(channel, pinned)
            return
        shown = Message(PIN_HEADING, status.status(record.table))
        if pinned:
            try:
                await self._channel(channel).get_partial_message(pinned).edit(**shown.to_edit())
            except discord.NotFound as error:
                if error.code != MESSAGE_GONE:
                    raise
                await self._pin(channel, shown)
        elif record.table.game.quest and not refused:
            await self._pin(channel, shown)

    async def _pin(self, channel: int, shown: Message) -> None:
        try:
            sent = await self._channel(channel).send(**shown.to_send(), silent=True)
        except discord.Forbidden:
            await self._store.set_pin(channel, None)
            raise
        await self._store.set_pin(channel, sent.id)
        await self._pacer.turn(Priority.PIN)
        try:
            await sent.pin()
        except discord.HTTPException as error:
            if error.code not in CANNOT_PIN:
                await self._unpin(channel, sent.id)
                raise
            await self._store.set_pin(channel, None)
            await sent.edit(**Message(NO_PIN).to_edit())

    async def _unpin(self, channel: int, message: int) -> None:
        await self._store.clear_pin(channel)
        with suppress(*FAILURES):
            await self._channel(channel).get_partial_message(message).delete()

    def remove_pin(self, channel: int, message: int | None) -> None:
        if message:
            self._spawn(self._unpin(channel, message))


def _content(post: Post) -> str:
    if post.kind is PostKind.REPLY:
        return text.story(["Catching up on a move that went unannounced:", *post.text.split("\n")])
    mentions = " ".join(f"<@{user}>" for user in post.pings)
    return text.fit([*map(text.bold, post.text.split("\n")), mentions], text.CONTENT_LIMIT)
