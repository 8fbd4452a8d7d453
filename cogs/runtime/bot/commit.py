"""Storing what the bot does: a move, standing in for a player, and handing the table back.

Callers hold the channel's lock. Each function that stores returns the posts that are now owed.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cogs.runtime import commit_move, whom_to_ping
from cogs.runtime.commit_move import TableBefore
from cogs.ui import narration, ping_text, turn_lines
from cogs.ui.threads import run_in_thread
from db.records import UNTOLD, Change, MoveSummaries, Post, Record, Summary
from db.store import Store
from rules import api, bot_seats, work_limit
from rules.cards.values import Kind
from rules.dice import Roller
from rules.engine import referee
from rules.engine.referee import Command
from rules.events import Event, Notice, Rolled, Said
from rules.legal import strict
from rules.moves.base import Move
from rules.moves.play.rounds import EndTurn
from rules.moves.table.seat_bot import LendTurn
from rules.player import duties, standing_in
from rules.player.duties import Duty
from rules.state import Game
from rules.state.table import OVERLORD, Table

AUTHOR = "The bot"
NO_RULES = "The bot does not know how this quest is won, so it only fights."
STUCK = "The bot cannot go on. Take its seat with /party assign, or go back with /undo."
STUCK_WITH_SECRETS = (
    "The bot cannot go on. Go back with /undo, and try another move. It holds the overlord’s "
    "secrets, so /party assign gives that seat only to someone who plays no hero, unless a member "
    "who manages this channel types it."
)


class IllegalMove(Exception):
    """The bot's move was refused or broke off, and nothing was stored."""


class PlayedMove(NamedTuple):
    """A move of the bot's that has changed the table, and is yet to be stored."""

    move: Move
    before: TableBefore
    events: list[Event]
    duties_after: list[Duty]
    waiting: Sequence[Summary] = ()
    """The line for a hero or an ally whose whole turn this move passed up."""


async def play(roller: Roller, table: Table, seat: str, command: Command) -> PlayedMove:
    """Play a legal move of the seat's, and store nothing."""

    def play_strictly() -> PlayedMove:
        before = TableBefore.of(table)
        try:
            # As `api.play`, but with the other side's whispers, which the private log must keep.
            with work_limit.limit():
                strict.check(table.cached(), seat, command)
            waiting = _waiting_line(table.game, command.move)
            events = referee.play_legal_move(table, seat, command, roller)
        except Exception as error:
            raise IllegalMove(repr(command)) from error
        return PlayedMove(command.move, before, events, duties.at(table), waiting)

    return await run_in_thread(table.game, play_strictly)


def _waiting_line(game: Game, move: Move) -> list[Summary]:
    """Say that a hero or an ally does nothing, or the players would think it was forgotten."""
    if not isinstance(move, EndTurn) or move.who is None:
        return []
    figure = game.find(move.who)
    is_idle = figure.kind in (Kind.HERO, Kind.ALLY) and figure is not game.active
    return [Summary(figure.name, "waits")] if is_idle else []


async def store_move(store: Store, record: Record, played: PlayedMove) -> list[Post]:
    """Store a move that `play` has made on the record's table, as a person's is stored."""
    if played.move.SECRET:
        private_lines = commit_move.keep_whispers(
            record.channel, record.history.line, played.events
        )
        await store.commit_secret(record, None, private_lines)
        return []
    return await _store(store, record, played, _remarks(record))


async def stand_in(store: Store, record: Record) -> list[Post]:
    """Lend the bot the idle seats that the game waits for, for one turn."""
    table, history = record.table, record.history
    if not (seats := standing_in.idle_seats(table, history.stood_in_for)):
        await store.stop_standing_in(record.channel)
        return []
    before = await TableBefore.at(table)
    history.stood_in_for += standing_in.whole_turns(table, seats)
    history.lent_at = record.step
    for seat in seats:
        bot_seats.lend(table, seat)
    duties_after = await run_in_thread(table.game, lambda: duties.at(table))
    played = PlayedMove(LendTurn(seats[0]), before, [], duties_after)
    return await _store(store, record, played, [ping_text.standing_in(table, seats)])


async def hand_back(store: Store, record: Record, stuck: bool) -> list[Post]:
    """Store the message that reports the bot's moves and pings whoever is next.

    It is needed when the bot is stuck, or stops without a last move that stores one.
    """
    table, run = record.table, record.history.bot_run
    if stuck:
        call = Notice(_stuck_text(table), table.to_ping(None))
    elif run:
        call = whom_to_ping.after_the_bot(run, table)
    else:
        return []
    # A new version, since the last move may have a hand-over of its own.
    commit_move.raise_version(record)
    record.history.bot_run = None
    post = commit_move.hand_over(record, [call])
    await store.commit_hand_over(record, post)
    return [post]


def _stuck_text(table: Table) -> str:
    """Say what players can do now that the bot is stuck."""
    is_overlord = OVERLORD in table.seats.bots and OVERLORD in api.awaited(table).seats
    return STUCK_WITH_SECRETS if is_overlord and table.overlord_has_secrets else STUCK


async def _store(
    store: Store, record: Record, played: PlayedMove, remarks: Sequence[str]
) -> list[Post]:
    """Commit a move that the bot has played, with a hand-over if people are next."""
    table, history = record.table, record.history
    move, before, events, duties_after, waiting = played
    told = narration.narrate([*map(Said, remarks), *events])
    lines = told or [narration.fallback_line(table.game)]
    news = whom_to_ping.notices(events)
    history.bot_run = history.bot_run or before.waiting.handed_to_the_bot()
    if not duties_after:
        news.append(whom_to_ping.after_the_bot(history.bot_run, table))
        history.bot_run = None
    entry, also, revealed = commit_move.log_move(record, before, move, AUTHOR, lines, events, news)
    posts = [commit_move.hand_over(record, news)] if news else []
    gists = [*map(narration.note, remarks), *waiting]
    gists += commit_move.gists_of(table, before, move, events)
    if (quest := table.game.quest) and before.round and quest.round > before.round:
        gists.append(turn_lines.round_begins(quest.round))
    rolled = any(isinstance(event, Rolled) for event in events)
    # A lent turn's first move counts as a person's, so that undo goes back to before that turn.
    by_bot = history.lent_at != record.step
    if move.IN_GAME:
        history.lent_at = None
    summaries = MoveSummaries(gists, UNTOLD)
    change = Change(0, None, entry, posts, move.IN_GAME, rolled, summaries, revealed, by_bot)
    await store.commit_move(record, change, also)
    return posts


def _remarks(record: Record) -> list[str]:
    """Warn, with the bot's first move in a quest, if the quest has no rules to play for."""
    history, quest = record.history, record.table.game.quest
    if not quest or history.bot_read_quest == history.quest_began:
        return []
    history.bot_read_quest = history.quest_began
    return [] if _has_rules(record.table) else [NO_RULES]


def _has_rules(table: Table) -> bool:
    encounter = table.game.encounter
    return bool(encounter and any(part.powers for part in encounter.parts.values()))
