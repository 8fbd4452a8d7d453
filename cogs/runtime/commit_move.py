"""Playing a move on a loaded table, and storing it with its log line and its messages."""

import secrets
from typing import NamedTuple

import discord
from msgspec import msgpack

from cogs.runtime import permissions, whom_to_ping
from cogs.runtime.move_message import MoveMessage, compose_move_message
from cogs.ui import narration, recap
from cogs.ui.threads import run_in_thread
from db import displaced_overlord, history, personal_data, pins, private_log, unsent_whispers
from db.records import Change, LogLine, MoveSummaries, Post, PostKind, Record, Summary
from db.store import Store, replace_secrets
from rules import changes
from rules.dice import Roller
from rules.engine import referee
from rules.engine.referee import Command
from rules.events import Notice, Outcome, Revealed, Rolled, Whispered
from rules.moves.play.activation_order import PickCompanion, PickMonster
from rules.moves.table.history import Forget, HistoryMove
from rules.moves.table.settings import ChangeSettings
from rules.secrets import undo_consent, view
from rules.state import Game
from rules.state.table import Player, Table


class CommittedMove(NamedTuple):
    telling: MoveMessage | None
    """The move's public message, or None for a secret move."""
    posts: list[Post]
    """The posts owed to the channel: the reply, then any ping for the next player."""
    map_changed: bool = False
    heard: tuple[str, ...] = ()
    """What only the player who moved is told."""


def now() -> int:
    """The current time, in milliseconds since 1970."""
    return int(discord.utils.utcnow().timestamp() * 1000)


def player_of(user: discord.User | discord.Member) -> Player:
    return Player(user.id, user.display_name)


async def commit(
    store: Store, roller: Roller, interaction: discord.Interaction, record: Record, command: Command
) -> CommittedMove:
    """Play a command and store the result. The caller must hold the channel's lock."""
    move, player, table = command.move, player_of(interaction.user), record.table
    map_before, stage = _map_fingerprint(table.game), _current_turn(table.game)
    waiting = await run_in_thread(table.game, lambda: whom_to_ping.Waiting.at(table))
    own_turn = move.IN_GAME and player.id in (waiting.players or table.players())
    table.seats.key = table.seats.key or secrets.token_hex(16)
    had_cards, overlord = table.overlord_has_cards, table.seats.overlord
    seated = {each.id for each in table.seats.taken.values()}
    manager = interaction.permissions.manage_channels
    events = await run_in_thread(
        table.game, lambda: referee.play(table, command, player, roller, manager)
    )
    whispered = [event for event in events if isinstance(event, Whispered)]
    heard = tuple(view.whispers_for(table, player.id, events))
    unsent = unsent_whispers.keep(record.channel, player.id, interaction.id, heard)
    if move.SECRET:
        private_lines = private_log.keep(record.channel, record.history.line, whispered)
        await store.commit_secret(record, interaction.id, [*private_lines, *unsent])
        return CommittedMove(None, [], heard=heard or ("Noted.",))
    if not manager:
        displaced_overlord.note(record, overlord, player.id)
    undone: dict[int, bool] = {}
    restored: list[Summary] = []
    author = player.name
    if isinstance(move, HistoryMove):
        before, author = (
            changes.snapshot(table.game),
            undo_consent.asker(table, player, command.answers),
        )
        answers = command.answers
        said, undone = await history.undo_or_redo(
            store.database, record, move, player, answers, manager
        )
        events += said
        restored = [] if table.live else recap.restored(changes.resolve(before, (), table.game))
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
    # The version follows the clock, so that it also rises after /forget or a restored backup.
    record.version = max(record.version + 1, now())
    news = await run_in_thread(
        table.game, lambda: whom_to_ping.news(waiting, table, move, player.id, events)
    )
    logged = "\n".join([*lines, *(event.text for event in news)])
    entry = LogLine(record.history.line + 1, record.version, author, logged, undone=False)
    if move.IN_GAME and table.game.quest and stage is None:
        record.history.quest_began = entry.line
    if move.FROM_HAND:
        record.history.hand_played = record.version
    also += private_log.keep(record.channel, entry.line, whispered)
    revealed = any(isinstance(event, Revealed) for event in events)
    if move.IN_GAME and stage is not None and table.game.quest is None:
        also.append(private_log.open_all(record.channel, entry.line))
        revealed = revealed or had_cards
    # Warnings go out with the reply, the one message that needs no permission.
    lines += permissions.explain([name for name in lacking if name not in known])
    posts = [Post(record.channel, record.version, PostKind.REPLY, "\n".join(lines))]
    if news:
        call, pings = "\n".join(event.text for event in news), _pings(table, news)
        posts.append(Post(record.channel, record.version, PostKind.HAND_OVER, call, pings))

    rolled = any(isinstance(event, Rolled) for event in events)
    is_action = move.IN_GAME and not isinstance(move, PickMonster | PickCompanion)
    if undone:
        gists = [narration.note(lines[0]), *restored]
    else:
        gists = narration.gists(
            events, is_action and _belongs_in_recap(table.game, stage, rolled), table.live
        )
    shown = narration.with_dice_once(lines, events, table.game)
    telling = await compose_move_message(store.database, interaction, record, shown, gists, undone)
    # The message with a result must not be the one with the buttons, or a click would replace it.
    if not news and any(isinstance(event, Outcome) for event in events):
        telling = telling.without_buttons()
    told = MoveSummaries(gists, telling.told_in, player.id if own_turn else None)
    guild = interaction.guild_id or 0
    change = Change(guild, interaction.id, entry, posts, move.IN_GAME, rolled, told, revealed)
    await store.commit_move(record, change, also)
    return CommittedMove(telling, posts, map_before != _map_fingerprint(table.game), heard)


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
