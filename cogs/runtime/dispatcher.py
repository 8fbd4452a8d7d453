"""The one path of a move: lock, load, check the version, play, commit, unlock, answer."""

import asyncio
import weakref
from collections.abc import Awaitable, Callable, Sequence

import discord
from discord.ext import commands

from cogs.runtime import commit_move, permissions
from cogs.runtime.bot.runner import BotRunner
from cogs.runtime.bot.thinkers import Thinker
from cogs.runtime.commit_move import CommittedMove
from cogs.runtime.concurrency_limit import ConcurrencyLimit
from cogs.runtime.lost_whispers import LostWhispers
from cogs.runtime.move_message import MoveMessage
from cogs.runtime.sending.outbox import Outbox
from cogs.runtime.sending.reply import FAILURES, Audience, Reply
from cogs.runtime.sending.uploads import send_with_fallback
from cogs.ui import messages, refusals
from cogs.ui.components.ids import Screen
from cogs.ui.messages import Message
from cogs.ui.threads import run_in_thread
from db import move_summaries, pins
from db.drafts import Drafts
from db.records import Record
from db.shelf import Shelf
from db.store import Store
from rules import bot_seats, work_limit
from rules.dice import Roller
from rules.engine import which_ally
from rules.engine.referee import Command
from rules.errors import Answer, Question, Refusal
from rules.moves.base import Move
from rules.moves.campaign.campaign_phase import Ready
from rules.moves.table.history import Forget
from rules.moves.table.party import Claim
from rules.secrets import view
from rules.secrets.undo_consent import ConsentNeeded

OUTDATED = "The game has moved on since that button was made. Here are the current buttons."


def _is_current(record: Record, move: Move, version: int | None) -> bool:
    """Whether a button made at `version` may still be used."""
    if version is None or version == record.version:
        return True
    if move.FROM_HAND and not move.SECRET:
        return version >= record.history.hand_played  # A second tap must not play a second copy.
    # Several players take seats or say "ready" at once, and neither depends on the version.
    return move.SECRET or isinstance(move, Claim | Ready)


def _audience(question: Question) -> Audience:
    if isinstance(question, view.PrivateQuestion):
        return Audience.AUTHOR
    return Audience.TABLE if isinstance(question, ConsentNeeded) else Audience.SAME


class Dispatcher(commands.Cog):
    """Plays the moves of every command and click, one at a time in each channel."""

    def __init__(
        self,
        store: Store,
        outbox: Outbox,
        roller: Roller,
        thinker: Thinker | None = None,
        retries: Sequence[float] = (),
    ) -> None:
        self.store, self.outbox, self.roller = store, outbox, roller
        self.bot_runner = BotRunner(
            store, outbox, roller, self.lock, self.let_moves_finish, thinker or Thinker(), retries
        )
        self.drafts = Drafts(store.database)
        self.lost_whispers = LostWhispers(store)
        self._locks: weakref.WeakValueDictionary[int, asyncio.Lock] = weakref.WeakValueDictionary()
        self._concurrency_limit = ConcurrencyLimit()
        self._under_way: weakref.WeakSet[asyncio.Task[object]] = weakref.WeakSet()

    async def cog_unload(self) -> None:
        """Let the moves under way be answered before the bot stops."""
        await self.bot_runner.close()
        await self.let_moves_finish(5)

    async def let_moves_finish(self, seconds: float) -> None:
        """Wait, for no longer than this, until people's moves under way are answered."""
        if unfinished := [task for task in self._under_way if not task.done()]:
            await asyncio.wait(unfinished, timeout=seconds)

    def is_crowded(self) -> bool:
        """Whether more moves have arrived than are played at once."""
        return self._concurrency_limit.crowded_since is not None

    def lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    def shelf(self, guild: int | None) -> Shelf:
        assert guild
        return Shelf(self.store.database, guild, self.lock(guild))

    async def load(self, interaction: discord.Interaction) -> Record:
        """Load the channel's table without any secrets."""
        assert interaction.channel_id
        return await self.store.load_public(interaction.channel_id)

    async def load_own(self, interaction: discord.Interaction) -> Record:
        """Load the table with this player's secrets, for an answer that only they see."""
        assert interaction.channel_id
        record = await self.store.load(interaction.channel_id)
        record.table = view.seen_by(record.table, interaction.user.id)
        return record

    async def play(
        self,
        interaction: discord.Interaction,
        move: Move | Awaitable[Move],
        anyway: bool = False,
        screen: Screen = Screen.PLAY,
        ally: str = "",
    ) -> None:
        """Play a slash command's move and answer it. `ally` says which one "the ally" means.

        Pass an awaitable if building the move can be refused, as when it reads a file.
        """
        async with Reply(interaction, self.drafts) as reply:
            made = move if isinstance(move, Move) else await move
            answers: dict[str, Answer] = {which_ally.KEY: ally} if ally else {}
            await self.play_and_answer(reply, Command(made, anyway, answers), screen)

    async def show(
        self,
        interaction: discord.Interaction,
        look: Callable[[Record], Awaitable[Message] | Message],
        audience: Audience = Audience.TABLE,
    ) -> None:
        """Answer a command that changes nothing. Anyone may look."""
        async with Reply(interaction, self.drafts) as reply:
            record = await self.load(interaction)
            with work_limit.limit():
                message = await run_in_thread(record.table.game, lambda: look(record))
                shown = message if isinstance(message, Message) else await message
            if audience is Audience.TABLE and shown.view:
                await self._send(reply, shown)
            else:
                await reply.send(shown, audience)
            await self.lost_whispers.send_again(reply)

    async def outdated(self, reply: Reply, record: Record, screen: Screen) -> None:
        """Tell the player that their button is out of date, and show the current panel."""
        await reply.send(await messages.panel(record, OUTDATED, screen), Audience.AUTHOR)

    async def play_and_answer(
        self, reply: Reply, command: Command, screen: Screen, version: int | None = None
    ) -> None:
        """Play a command, and answer with its result, its refusal or its question.

        With a `version`, the move is played only if a button of that version may still be used.
        """
        interaction = reply.interaction
        assert interaction.channel_id
        permissions.check_unlocked(interaction)
        if task := asyncio.current_task():
            self._under_way.add(task)
        if self._concurrency_limit.crowded_since is not None:
            reply.count_from(self._concurrency_limit.crowded_since)
        try:
            # Never held while talking to Discord: twenty players would queue for round trips.
            async with self.lock(interaction.channel_id), self._concurrency_limit:
                record = await self.store.load(interaction.channel_id)
                if interaction.id in record.history.interactions:
                    return
                current = _is_current(record, command.move, version)
                played = (
                    await self._commit(interaction, record, command, screen) if current else None
                )
        except Refusal as refusal:
            record = await self.load(interaction)
            refused = refusals.refusal(record, command, refusal, interaction.user.id)
            await reply.send(refused, Audience.AUTHOR)
        except Question as question:
            # The half-played record may be drawn on the map. Its version is the one asked at.
            record.table = (await self.load(interaction)).table
            asked = await messages.question(record, command, question, reply.earlier, screen)
            await reply.send(asked, _audience(question))
        else:
            record.table = view.public(record.table)
            if played is None:
                await self.outdated(reply, record, screen)
            elif played.public_message is None:
                reply.saved = True
                whisper = messages.whisper(record, interaction.user.id, played.whispers)
                arrived = await reply.send(whisper, Audience.AUTHOR)
                await self.lost_whispers.send_again(reply)
                await self.lost_whispers.note(reply, arrived)
            else:
                await self._answer(reply, record, played, played.public_message)

    async def _commit(
        self, interaction: discord.Interaction, record: Record, command: Command, screen: Screen
    ) -> CommittedMove:
        forgetting = isinstance(command.move, Forget)
        pin = await pins.load(self.store.database, record.channel) if forgetting else pins.Pin()
        played = await commit_move.commit(
            self.store, self.roller, interaction, record, command, screen
        )
        self.outbox.pins.remove(record.channel, pin.message)
        return played

    async def _answer(
        self, reply: Reply, record: Record, played: CommittedMove, public_message: MoveMessage
    ) -> None:
        reply.saved = True
        unsent, (content, _, left_behind) = played.posts, public_message
        try:
            message = await played.panel if played.panel else Message(content)
            if left_behind:
                await self._send(reply, Message(left_behind))
                arrived = await self._send_follow_up(reply.interaction, record, message)
            else:
                arrived = await self._send(reply, message)
            if reply.posted_in_channel and reply.sent and unsent:
                await self.store.database.remember(
                    move_summaries.record_message(unsent[0], reply.sent)
                )
            if arrived and unsent:
                self.store.announced(unsent.pop(0))
                self.outbox.reopen(record.channel)
            await self.lost_whispers.send_again(reply)
            if played.whispers:
                whisper = messages.whisper(record, reply.interaction.user.id, played.whispers)
                arrived = await reply.add_privately(whisper)
                await self.lost_whispers.note(reply, arrived)
        finally:
            self.outbox.post(unsent, reply.interaction.followup)
            self.outbox.pins.refresh(record.channel, reply.interaction.followup)
            if bot_seats.levels(record.table):
                self.bot_runner.wake(record.channel, reply.interaction.followup)

    async def _send(self, reply: Reply, message: Message) -> bool:
        """Send a public answer, and return whether it arrived."""
        arrived = await reply.send(message)
        if reply.sent and reply.interaction.channel_id:
            self.outbox.old_panels.note(reply.interaction.channel_id, reply.sent, message)
        return arrived

    async def _send_follow_up(
        self, interaction: discord.Interaction, record: Record, message: Message
    ) -> bool:
        """Send a new message below one that is full, and return whether it arrived."""
        if message.view:
            await self.drafts.keep(record.channel, record.version, message.view.ids.drafts)
        try:
            sent = await send_with_fallback(
                lambda shown: interaction.followup.send(**shown.to_send(), wait=True), message
            )
        except FAILURES:
            return False
        self.outbox.old_panels.note(record.channel, sent.id, message)
        return True
