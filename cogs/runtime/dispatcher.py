"""The one path of a move: lock, load, check the version, play, commit, unlock, answer."""

import asyncio
import weakref
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord
from discord.ext import commands

from cogs.runtime import permissions
from cogs.runtime.outbox import Outbox
from cogs.runtime.reply import Audience, Reply
from cogs.ui import messages, refusals, text
from cogs.ui.ids import Screen
from cogs.ui.messages import Message
from db import history, pins
from db.database import Statement
from db.drafts import Drafts
from db.records import Change, LogLine, Post, PostKind, Record
from db.store import Store
from rules import referee
from rules.dice import Roller
from rules.encounter import turns
from rules.errors import Question, Refusal
from rules.events import HandOver, Notice, Rolled
from rules.moves.base import Move
from rules.moves.history import Forget, HistoryMove
from rules.moves.party import Claim
from rules.moves.settings import ChangeSettings
from rules.referee import Command
from rules.state import Game
from rules.state.table import Player, Table

AT_ONCE = 50
"""Moves played at a time. Otherwise a rush goes through each stage together, and all are late."""
OUTDATED = "The game has moved on since that button was made. This is where it stands."


class Played(NamedTuple):
    lines: list[str]
    posts: list[Post]
    """The reply, then any hand-over."""
    map_changed: bool = False


def now() -> int:
    return int(discord.utils.utcnow().timestamp() * 1000)


def player_of(user: discord.User | discord.Member) -> Player:
    return Player(user.id, user.display_name)


class Dispatcher(commands.Cog):
    def __init__(self, store: Store, outbox: Outbox, roller: Roller) -> None:
        self.store, self.outbox, self.roller = store, outbox, roller
        self.drafts = Drafts(store.database)
        self._locks: weakref.WeakValueDictionary[int, asyncio.Lock] = weakref.WeakValueDictionary()
        self._admitted = asyncio.Semaphore(AT_ONCE)
        self._under_way: weakref.WeakSet[asyncio.Task[object]] = weakref.WeakSet()

    async def cog_unload(self) -> None:
        """Let the moves under way be answered before the bot stops."""
        if unfinished := [task for task in self._under_way if not task.done()]:
            await asyncio.wait(unfinished, timeout=5)

    def lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    async def load(self, interaction: discord.Interaction) -> Record:
        assert interaction.channel_id
        return await self.store.load(interaction.channel_id)

    async def play(
        self,
        interaction: discord.Interaction,
        move: Move | Awaitable[Move],
        anyway: bool = False,
        screen: Screen = Screen.PLAY,
    ) -> None:
        """Play a command's move. One whose making can be refused, as with a file, is awaited."""
        async with Reply(interaction, self.drafts) as reply:
            made = move if isinstance(move, Move) else await move
            await self.make(reply, Command(made, anyway), screen)

    async def show(
        self,
        interaction: discord.Interaction,
        look: Callable[[Record], Awaitable[Message] | Message],
        audience: Audience = Audience.TABLE,
    ) -> None:
        """Answer a command that changes nothing. Anyone may look."""
        async with Reply(interaction, self.drafts) as reply:
            message = look(await self.load(interaction))
            await reply.send(message if isinstance(message, Message) else await message, audience)

    async def outdated(self, reply: Reply, record: Record, screen: Screen) -> None:
        await reply.send(await messages.panel(record, OUTDATED, screen), Audience.AUTHOR)

    async def make(
        self, reply: Reply, command: Command, screen: Screen, version: int | None = None
    ) -> None:
        """With a `version`, the move is made only if the table is still at it."""
        interaction = reply.interaction
        assert interaction.channel_id
        permissions.check_unlocked(interaction)
        if task := asyncio.current_task():
            self._under_way.add(task)
        try:
            # Never held while talking to Discord: twenty players would queue for round trips.
            async with self.lock(interaction.channel_id), self._admitted:
                record = await self.load(interaction)
                if interaction.id in record.history.interactions:
                    return
                # Several players reach for seats at once, and a seat is free or not regardless.
                current = version in (None, record.version) or isinstance(command.move, Claim)
                played = await self._commit(interaction, record, command) if current else None
        except Refusal as refusal:
            record = await self.load(interaction)
            refused = refusals.refusal(record, command, refusal, interaction.user.id)
            await reply.send(refused, Audience.AUTHOR)
        except Question as question:
            # The half-played record may be drawn on the map. Its version is the one asked at.
            record.table = (await self.load(interaction)).table
            asked = await messages.question(record, command, question, reply.earlier, screen)
            await reply.send(asked, Audience.SAME)
        else:
            if played:
                await self._answer(reply, record, played, screen)
            else:
                await self.outdated(reply, record, screen)

    async def _commit(
        self, interaction: discord.Interaction, record: Record, command: Command
    ) -> Played:
        move, player, channel = command.move, player_of(interaction.user), record.channel
        manager = interaction.permissions.manage_channels
        before = _layout(record.table.game)
        events = referee.play(record.table, command, player, self.roller, manager)
        also: list[Statement] = []
        if isinstance(move, HistoryMove):
            awaited = turns.must_act(record.table.game)
            said, also = await history.go(self.store.database, record, move, player.name)
            events += [*said, *_hand_back(record.table, awaited)]
        lines = text.narrate(events) or ["Nothing changes."]
        if isinstance(move, Forget):
            pin = await pins.load(self.store.database, channel)
            await self.store.forget(channel)
            self.outbox.pins.remove(channel, pin.message)
            return Played(lines, [])
        lacking = permissions.missing(interaction, record.table.settings)
        known, record.history.missing_permissions = record.history.missing_permissions, lacking
        warnings = permissions.explain([name for name in lacking if name not in known])
        if set(known) - set(lacking) or (isinstance(move, ChangeSettings) and move.pin):
            also.append(pins.try_again(channel))
        # By the clock, so that it also rises across /forget and a restored backup.
        record.version = max(record.version + 1, now())
        posts = [Post(channel, record.version, PostKind.REPLY, "\n".join(lines))]
        if news := [event for event in events if isinstance(event, HandOver | Notice)]:
            told = "\n".join(event.text for event in news)
            pings = _pings(record.table, news)
            posts.append(Post(channel, record.version, PostKind.HAND_OVER, told, pings))
        logged = "\n".join(post.text for post in posts)
        # Warnings go out with the reply, the one message that needs no permission.
        lines += warnings
        posts[0] = posts[0]._replace(text="\n".join(lines))
        entry = LogLine(record.history.line + 1, record.version, player.name, logged, undone=False)
        rolled = any(isinstance(event, Rolled) for event in events)
        change = Change(
            interaction.guild_id or 0, interaction.id, entry, posts, move.IN_GAME, rolled
        )
        await self.store.commit_move(record, change, also)
        return Played(lines, posts, before != _layout(record.table.game))

    async def _answer(self, reply: Reply, record: Record, played: Played, screen: Screen) -> None:
        reply.saved = True
        unsent, story = played.posts, text.story(played.lines, reply.earlier)
        try:
            if len(played.posts) == 1:
                with_map = reply.clicked is not None or played.map_changed
                message = await messages.panel(record, story, screen, with_map)
            else:
                message = Message(story)  # The hand-over that follows carries the panel.
            if await reply.send(message) and unsent:
                self.store.announced(unsent.pop(0))
                self.outbox.reopen(record.channel)
        finally:
            self.outbox.post(unsent, reply.interaction.followup)
            self.outbox.pins.refresh(record.channel, reply.interaction.followup)


def _hand_back(table: Table, awaited_before: list[str]) -> list[HandOver]:
    """After an undo or redo, call those who must act now and did not have to before."""
    awaited = turns.must_act(table.game)
    called = tuple(seat for seat in awaited if seat not in awaited_before)
    if not called:
        return []
    return [HandOver(f"The table is now waiting for {turns.awaited(table)}.", called)]


def _layout(game: Game) -> object:
    return game.board, [figure.spaces for figure in game.figures if figure.spaces]


def _pings(table: Table, news: list[HandOver | Notice]) -> tuple[int, ...]:
    """Of several hand-overs, only the last is still due."""
    users = [user for event in news if isinstance(event, Notice) for user in event.users]
    if hand_overs := [event for event in news if isinstance(event, HandOver)]:
        users += table.to_ping(list(hand_overs[-1].seats))
    return tuple(dict.fromkeys(users)) if table.settings.pings else ()
