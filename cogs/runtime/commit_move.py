"""Playing a move on a loaded table, and storing it with its log line and its messages."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

import discord
from msgspec import msgpack, structs

from cogs.runtime import permissions, whom_to_ping
from cogs.runtime.move_message import MoveMessage, compose_move_message
from cogs.ui import messages, narration, recap
from cogs.ui.components.ids import Screen
from cogs.ui.messages import Message
from cogs.ui.threads import run_in_thread
from db import displaced_overlord, history, personal_data, pins, private_log, unsent_whispers
from db.database import Statement
from db.records import Change, LogLine, MoveSummaries, Post, PostKind, Record, Summary
from db.store import Store, replace_secrets
from rules import changes
from rules.dice import Roller
from rules.engine import referee
from rules.engine.referee import Command
from rules.events import Event, Notice, Outcome, Revealed, Rolled, Whispered
from rules.moves.base import Move
from rules.moves.play.activation_order import PickCompanion, PickMonster
from rules.moves.table.history import Forget, HistoryMove
from rules.moves.table.seat_bot import LendTurn
from rules.moves.table.settings import ChangeSettings
from rules.player import duties
from rules.secrets import undo_consent, view
from rules.state import Game
from rules.state.table import Player, Table


class CommittedMove(NamedTuple):
    public_message: MoveMessage | None
    """The move's public message, or None for a secret move."""
    posts: list[Post]
    """The posts owed to the channel: the reply, then any ping for the next player."""
    whispers: tuple[str, ...] = ()
    """What only the player who moved is told."""
    panel: asyncio.Task[Message] | None = None
    """The answer with its panel, as it is being drawn. None if a hand-over brings the panel."""


class TableBefore(NamedTuple):
    """What must be remembered of a table before a move changes it."""

    waiting: whom_to_ping.Waiting
    turn: object
    had_cards: bool
    round: int
    """0 outside a quest."""

    @classmethod
    async def at(cls, table: Table) -> "TableBefore":
        """As `of`, for a caller on the event loop."""
        return await run_in_thread(table.game, lambda: cls.of(table))

    @classmethod
    def of(cls, table: Table) -> "TableBefore":
        waiting = whom_to_ping.Waiting.at(table)
        round = table.game.quest.round if table.game.quest else 0
        return cls(waiting, _current_turn(table.game), table.overlord_has_cards, round)


def now() -> int:
    """The current time, in milliseconds since 1970."""
    return int(discord.utils.utcnow().timestamp() * 1000)


def player_of(user: discord.User | discord.Member) -> Player:
    return Player(user.id, user.display_name)


async def commit(
    store: Store,
    roller: Roller,
    interaction: discord.Interaction,
    record: Record,
    command: Command,
    screen: Screen,
) -> CommittedMove:
    """Play a command and store the result. The caller must hold the channel's lock."""
    move, player, table = command.move, player_of(interaction.user), record.table
    map_before, playing = _map_fingerprint(table.game), table.players()
    table.seats.key = table.seats.key or secrets.token_hex(16)
    overlord = table.seats.overlord
    seated = {each.id for each in table.seats.taken.values()}
    manager = interaction.permissions.manage_channels

    def play() -> tuple[TableBefore, list[Event], list[Notice]]:
        before = TableBefore.of(table)
        events = referee.play(table, command, player, roller, manager)
        # A secret move calls nobody. An undo or redo does, once the store has changed the table.
        if move.SECRET or isinstance(move, HistoryMove):
            return before, events, []
        return before, events, _notices_after(record, before, move, player.id, events)

    before, events, news = await run_in_thread(table.game, play)
    own_turn = move.IN_GAME and player.id in (before.waiting.players or playing)
    whispers = tuple(view.whispers_for(table, player.id, events))
    unsent = unsent_whispers.keep(record.channel, player.id, interaction.id, whispers)
    if move.SECRET:
        private_lines = keep_whispers(record.channel, record.history.line, events)
        await store.commit_secret(record, interaction.id, [*private_lines, *unsent])
        return CommittedMove(None, [], whispers=whispers or ("Noted.",))
    if not manager:
        displaced_overlord.note(record, overlord, player.id)
    undone: dict[int, bool] = {}
    restored: list[Summary] = []
    author = player.name
    if isinstance(move, HistoryMove):
        earlier, author = (
            changes.snapshot(table.game),
            undo_consent.asker(table, player, command.answers),
        )
        answers = command.answers
        said, undone = await history.undo_or_redo(
            store.database, record, move, player, answers, manager
        )
        events += said
        news = await run_in_thread(
            table.game, lambda: _notices_after(record, before, move, player.id, events)
        )
        restored = [] if table.live else recap.restored(changes.resolve(earlier, (), table.game))
    lines = narration.narrate(events) or [narration.fallback_line(table.game)]
    if isinstance(move, Forget):
        await store.forget(record.channel)
        return CommittedMove(MoveMessage(narration.in_full(lines), interaction.id), [])

    also = [*unsent, *history.mark(record.channel, undone)]
    if seated - {each.id for each in table.seats.taken.values()}:
        also.append(personal_data.forget_turns(record.channel, table.seats))
    if undone:
        also.append(replace_secrets(record))
    lacking = permissions.missing(interaction, table.settings)
    known, record.history.missing_permissions = record.history.missing_permissions, lacking
    if set(known) - set(lacking) or (isinstance(move, ChangeSettings) and move.pin):
        also.append(pins.try_again(record.channel))
    entry, private_lines, revealed = log_move(record, before, move, author, lines, events, news)
    also += private_lines
    record.history.stood_in_for = []
    if isinstance(move, LendTurn):
        record.history.lent_at = record.step
    # Warnings go out with the reply, the one message that needs no permission.
    lines += permissions.explain([name for name in lacking if name not in known])
    posts = [Post(record.channel, record.version, PostKind.REPLY, "\n".join(lines))]
    if news:
        posts.append(hand_over(record, news))

    rolled = any(isinstance(event, Rolled) for event in events)
    if undone:
        gists = [narration.note(lines[0]), *restored]
    else:
        gists = gists_of(table, before, move, events)
    shown = narration.with_dice_once(lines, events, table.game)
    public_message = await compose_move_message(
        store.database, interaction, record, shown, gists, undone
    )
    # The message with a result must not be the one with the buttons, or a click would replace it.
    bot_is_next = record.history.bot_run is not None
    if not (news or bot_is_next) and any(isinstance(event, Outcome) for event in events):
        public_message = public_message.without_buttons()
    told = MoveSummaries(gists, public_message.told_in, player.id if own_turn else None)
    guild = interaction.guild_id or 0
    change = Change(guild, interaction.id, entry, posts, move.IN_GAME, rolled, told, revealed)
    if news or bot_is_next:
        await store.commit_move(record, change, also)
        return CommittedMove(public_message, posts, whispers)
    with_map = interaction.message is not None or map_before != _map_fingerprint(table.game)
    public = structs.replace(record, table=view.public(table))
    draw = partial(messages.panel, public, public_message.content, screen, with_map)
    panel = await _commit_and_draw(store, record, change, also, draw)
    return CommittedMove(public_message, posts, whispers, panel)


async def _commit_and_draw(
    store: Store,
    record: Record,
    change: Change,
    also: list[Statement],
    draw: Callable[[], Awaitable[Message]],
) -> asyncio.Task[Message]:
    """Commit a move, and start to draw its panel while the disk syncs.

    Drawing any sooner would hold up the commit, whose thread needs the GIL for each statement.
    """
    syncing = asyncio.Event()

    async def draw_during_the_sync() -> Message:
        await syncing.wait()
        return await draw()

    drawing = asyncio.create_task(draw_during_the_sync())
    try:
        await store.commit_move(record, change, also, syncing)
    except BaseException:
        drawing.cancel()
        raise
    return drawing


def _notices_after(
    record: Record, before: TableBefore, move: Move, mover: int, events: list[Event]
) -> list[Notice]:
    """List the notices of a person's move, and note in the record whether the bot is next.

    If it is, nobody is called until it stops.
    """
    table, history, run = record.table, record.history, record.history.bot_run
    if duties.is_due(table):
        history.bot_run = run or before.waiting.handed_to_the_bot(mover)
        return whom_to_ping.notices(events)
    if run:  # The move has stopped the bot, whose moves so far are yet to be told.
        history.bot_run = None
        return [*whom_to_ping.notices(events), whom_to_ping.after_the_bot(run, table)]
    return whom_to_ping.news(before.waiting, table, move, mover, events)


def log_move(
    record: Record,
    before: TableBefore,
    move: Move,
    author: str,
    lines: list[str],
    events: list[Event],
    news: list[Notice],
) -> tuple[LogLine, list[Statement], bool]:
    """Raise the record's version for a move that was played.

    Returns its log line, the statements for the private log, and whether it revealed a secret.
    """
    raise_version(record)
    logged, quest = "\n".join([*lines, *(event.text for event in news)]), record.table.game.quest
    entry = LogLine(record.history.line + 1, record.version, author, logged, undone=False)
    if move.IN_GAME and quest and before.turn is None:
        record.history.quest_began = entry.line
    if move.FROM_HAND:
        record.history.hand_played = record.version
    private_lines = keep_whispers(record.channel, entry.line, events)
    revealed = any(isinstance(event, Revealed) for event in events)
    if move.IN_GAME and before.turn is not None and quest is None:
        private_lines.append(private_log.open_all(record.channel, entry.line))
        revealed = revealed or before.had_cards
    return entry, private_lines, revealed


def raise_version(record: Record) -> None:
    """The version follows the clock, so that it also rises after /forget or a restored backup."""
    record.version = max(record.version + 1, now())


def keep_whispers(channel: int, line: int, events: list[Event]) -> list[Statement]:
    return private_log.keep(channel, line, (e for e in events if isinstance(e, Whispered)))


def hand_over(record: Record, news: list[Notice]) -> Post:
    call, pings = "\n".join(event.text for event in news), _pings(record.table, news)
    return Post(record.channel, record.version, PostKind.HAND_OVER, call, pings)


def gists_of(table: Table, before: TableBefore, move: Move, events: list[Event]) -> list[Summary]:
    rolled = any(isinstance(event, Rolled) for event in events)
    is_action = move.IN_GAME and not isinstance(move, PickMonster | PickCompanion)
    matters = is_action and _belongs_in_recap(table.game, before.turn, rolled)
    return narration.gists(events, matters, table.live)


def _current_turn(game: Game) -> object:
    """Whose turn it is, or None outside a quest."""
    if game.quest is None:
        return None
    return game.quest.round, game.quest.phase, game.turn and game.turn.figure


def _belongs_in_recap(game: Game, stage_before: object, rolled: bool) -> bool:
    """Whether a move belongs in a recap.

    An attack is left out until it is resolved, and so is a move that only passes the turn on.
    """
    if game.quest and game.quest.attack:
        return False
    stage = _current_turn(game)
    return rolled or stage == stage_before or None in (stage, stage_before)


def _map_fingerprint(game: Game) -> bytes:
    """Encode all that the map picture depends on, so that a change to it can be detected."""
    if not game.board:
        return b""
    return msgpack.encode((game.board, game.turn, [f for f in game.figures if f.spaces]))


def _pings(table: Table, news: list[Notice]) -> tuple[int, ...]:
    users = (user for notice in news for user in notice.users)
    return tuple(dict.fromkeys(users)) if table.settings.pings else ()
