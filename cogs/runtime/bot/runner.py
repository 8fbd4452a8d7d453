"""Playing the bot's seats: think with the table unlocked, then lock it, check and commit.

The bot thinks about its next move while it commits the last, but plays it only after that commit.

A move is dropped if the table's version changed while the bot thought. That is how a hold, an undo,
/forget or a change of seat stops the bot. While the bot is due to move, a person's move pings
nobody and gets no panel: the hand-over at the end of the bot's run does both.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import discord

from cogs.runtime.bot import commit
from cogs.runtime.bot.chooser import Chooser
from cogs.runtime.bot.thinkers import Thinker
from cogs.runtime.sending.outbox import Outbox
from cogs.ui.threads import run_in_thread, work_for
from db.database import StorageError
from db.records import Post, Record
from db.store import Store
from rules.dice import Roller
from rules.engine.referee import Command
from rules.player import duties, plain_moves
from rules.player.duties import Duty

log = logging.getLogger(__name__)

MOST_MOVES_IN_A_ROW = 2000
"""After this many moves with no person's move, the bot stops and says so."""
WAIT_FOR_PEOPLE = 0.05
"""The most seconds that the bot waits for people's moves, at any table, before work of its own."""
START_UP_PAUSE = 0.2
"""The most seconds that one table's turn keeps the next table waiting at start-up."""


class BotRunner:
    """Runs one task for each table at which the bot may have a move."""

    def __init__(
        self,
        store: Store,
        outbox: Outbox,
        roller: Roller,
        lock: Callable[[int], asyncio.Lock],
        let_people_finish: Callable[[float], Awaitable[None]],
        thinker: Thinker,
        retries: Sequence[float],
    ) -> None:
        self._store, self._outbox, self._retries = store, outbox, retries
        self._roller, self._lock, self._thinker = roller, lock, thinker
        self._let_people_finish, self._one_move_at_a_time = let_people_finish, asyncio.Lock()
        self._running: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        """Channels whose table has changed since their task last began to look."""
        self._failed: set[int] = set()
        self._follow_ups: dict[int, discord.Webhook] = {}
        self._resuming: list[asyncio.Task[None]] = []
        self._closed = False

    def wake(self, channel: int, follow_up: discord.Webhook | None = None) -> None:
        """Have the bot look at a table that has changed, and make any moves that it has there.

        `follow_up` is used if the bot may not post in the channel.
        """
        if self._closed:
            return
        self._woken.add(channel)
        self._failed.discard(channel)
        if follow_up:
            self._follow_ups[channel] = follow_up
        if channel not in self._running:
            self._running[channel] = asyncio.create_task(self._run(channel))

    def resume(self, channels: list[int]) -> None:
        """At start-up, wake the bot at these tables, one after another."""

        async def in_turn() -> None:
            for channel in channels:
                self.wake(channel)
                await asyncio.wait([self._running[channel]], timeout=START_UP_PAUSE)

        self._resuming = [asyncio.create_task(in_turn())] if channels else []

    def retry(self) -> None:
        """Wake the bot at each table where a database error stopped it."""
        for channel in list(self._failed):
            self.wake(channel)

    async def close(self) -> None:
        """Stop playing. A turn that is cut short goes on at the next start."""
        self._closed, tasks = True, [*self._resuming, *self._running.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._thinker.close()

    async def stand_in(self, channel: int, now: int) -> None:
        """Play one turn for the seats that have kept the table idle."""
        async with self._lock(channel):
            if await self._store.stand_ins_due(now, channel):
                self._post(await commit.stand_in(self._store, await self._store.load(channel)))
        self.wake(channel)

    async def _run(self, channel: int) -> None:
        work_for(channel)
        pauses = iter(self._retries)
        try:
            while channel in self._woken:
                self._woken.remove(channel)
                try:
                    async with Chooser(self._thinker, channel) as chooser:
                        await self._play_on(channel, chooser)
                except StorageError as error:
                    log.warning("The bot waits for the database in channel %s: %s", channel, error)
                    self._failed.add(channel)
                    if pause := next(pauses, None):
                        await asyncio.sleep(pause)
                        self.wake(channel)
        finally:
            del self._running[channel]
            self._follow_ups.pop(channel, None)

    async def _play_on(self, channel: int, chooser: Chooser) -> None:
        """Make moves until the bot has none, and then hand the table back."""
        record = await self._store.load(channel)
        try:
            await _start_choosing(chooser, record)
            for _ in range(MOST_MOVES_IN_A_ROW):
                choice = await chooser.choice()
                async with self._one_move_at_a_time:
                    await self._let_people_finish(WAIT_FOR_PEOPLE)
                    played = await self._play(chooser, record, *choice) if choice else None
                if not played:
                    await self._hand_back(record)
                    return
                record = played
            log.error("The bot has made too many moves in a row in channel %s", channel)
        except StorageError:
            raise
        except Exception:
            log.exception("The bot cannot go on in channel %s", channel)
        await self._hand_back(record, stuck=True)

    async def _play(
        self, chooser: Chooser, seen: Record, duty: Duty, chosen: Command | None
    ) -> Record | None:
        """Play the move unless the table has changed since it was `seen`.

        Returns the table, for which the next move is by then being chosen. If the move fails, a
        plain move is played in its place. With none needed, None is returned.
        """
        load = partial(self._store.load, seen.channel)
        async with self._lock(seen.channel):
            record = await load(reusing=seen)
            if record.version != seen.version:
                await _start_choosing(chooser, record)
                return record
            if chosen and await self._try(chooser, record, duty, chosen):
                return record
            if not duty.due:
                return None
            table = (await load()).table  # A move that failed may have left the game half changed.
            for plain in await run_in_thread(table.game, lambda: plain_moves.to_go_on(table, duty)):
                if await self._try(chooser, record := await load(), duty, plain):
                    return record
        raise commit.IllegalMove(f"No move lets the game go on for {duty}.")

    async def _try(self, chooser: Chooser, record: Record, duty: Duty, command: Command) -> bool:
        """Play and commit the move, and return whether it could be played."""
        table = record.table
        try:
            played = await commit.play(self._roller, table, duty.api_seat(table), command)
        except commit.IllegalMove:
            log.exception("The bot’s move failed in channel %s", record.channel)
            return False
        next_step = record.step + 1 if command.move.IN_GAME else record.step
        await chooser.start(table, played.duties_after, seed=next_step)
        self._post(await commit.store_move(self._store, record, played))
        return True

    async def _hand_back(self, seen: Record, stuck: bool = False) -> None:
        """Tell the players that the bot is done, unless the table changed after it was `seen`."""
        if not (stuck or seen.history.bot_run):
            return
        async with self._lock(seen.channel):
            record = await self._store.load(seen.channel)
            if record.version and record.version == seen.version:
                self._post(await commit.hand_back(self._store, record, stuck))

    def _post(self, posts: list[Post]) -> None:
        for post in posts:
            self._outbox.post([post], self._follow_ups.get(post.channel))


async def _start_choosing(chooser: Chooser, record: Record) -> None:
    table = record.table
    found = await run_in_thread(table.game, lambda: duties.at(table))
    await chooser.start(table, found, seed=record.step)
