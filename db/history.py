"""Undo and redo: moving a table to another of its snapshots."""

from collections.abc import Mapping
from textwrap import shorten

from db import displaced_overlord
from db.database import Database, Statement
from db.records import Record
from db.store import SNAPSHOT_COLUMNS, UNDO_DEPTH, unpack, unpack_secrets
from rules.errors import Answer, Refusal
from rules.events import Said
from rules.moves.table.history import HistoryMove, Undo
from rules.secrets import redeal, undo_consent
from rules.state.table import Player
from rules.text import names


async def undo_or_redo(
    database: Database,
    record: Record,
    move: HistoryMove,
    player: Player,
    answers: Mapping[str, Answer],
    manager: bool = False,
) -> tuple[list[Said], dict[int, bool]]:
    """Apply an undo or a redo to `record`.

    Returns the lines to announce, and for each affected log line whether it is now undone.
    """
    history, back = record.history, isinstance(move, Undo)
    if isinstance(move, Undo):
        step = await _undo_target(database, record, move)
        history.redo.append(record.step)
        history.undone_after = record.version
    elif history.redo:
        step = history.redo.pop()
    else:
        raise Refusal("There is nothing to redo. /redo works only straight after an /undo.")
    crossed = await database.read(
        "SELECT line, text, rolled, revealed, by_bot FROM snapshots JOIN log USING (channel, line)"
        " WHERE channel = ? AND step > ? AND step <= ? ORDER BY step",
        record.channel,
        *sorted((step, record.step)),
    )
    moves, agreed = names.counted(len(crossed), "move"), [player.name]
    revealed = any(revealed for *_, revealed, _ in crossed)
    if revealed:
        wish = f"{'take back' if back else 'restore'} {moves}, from line {crossed[0][0]}"
        agreed = undo_consent.obtain(record.table, player, answers, wish)
    made_by_line = await _restore(database, record, step)
    if not manager:
        displaced_overlord.check_restored(record, made_by_line)
    lines = [f"{agreed[0]} {'takes back' if back else 'restores'} {moves}:"]
    lines += [
        f"Line {line}: {shorten(text, 120, placeholder=' …')}" for line, text, *_ in crossed[:5]
    ]
    if len(crossed) > 5:
        lines.append(f"…and {len(crossed) - 5} more.")
    if back and any(rolled for _, _, rolled, *_ in crossed):
        lines.append("This takes back a dice roll.")
    if revealed:
        by = f", with the consent of {names.listed(agreed[1:])}" if agreed[1:] else ""
        lines.append(f"This goes past a hidden card or token that was seen{by}.")
    if (back and any(by_bot for *_, by_bot in crossed)) or (revealed and record.table.bot_seats):
        lines.append("The bot agrees.")
    return list(map(Said, lines)), {line: back for line, *_ in crossed}


async def _restore(database: Database, record: Record, step: int) -> int:
    """Put the table at that step, and return the log line that made it."""
    rows = await database.read(
        f"SELECT line, {SNAPSHOT_COLUMNS} FROM snapshots WHERE channel = ? AND step = ?",
        record.channel,
        step,
    )
    line, save, stored, *files = rows[0] if rows else (0, None, None)
    table, secrets = record.table, unpack_secrets(stored)
    redeal.keep_armed(table.secrets, secrets)
    table.game, table.secrets, record.step = unpack(save, *files), secrets, step
    table.upgrade_seats()  # The restored game may have a hero whom the loaded one lacked.
    return int(line)


def mark(channel: int, undone: dict[int, bool]) -> list[Statement]:
    """Build the statements that mark log lines as undone or restored."""
    sql = "UPDATE log SET undone = ? WHERE channel = ? AND line = ?"
    return [(sql, (back, channel, line)) for line, back in undone.items()]


async def _undo_target(database: Database, record: Record, move: Undo) -> int:
    """Find the step that an undo goes back to.

    It is always just before a person's move, since the bot would at once make its own again.
    """
    history = record.history
    if record.step == history.oldest:
        raise Refusal("There is nothing to undo.")
    rows = await database.read(
        "SELECT step FROM snapshots WHERE channel = ? AND by_bot", record.channel
    )
    by_bot = {step - 1 for (step,) in rows}
    stops = [step for step in range(history.oldest, record.step) if step not in by_bot]
    if not stops:
        raise Refusal("There is nothing to undo: every move that undo can reach is the bot’s.")
    if move.line is not None:
        if not 1 <= move.line <= history.line:
            raise Refusal(f"The log has lines 1 to {history.line}. See /log.")
        asked = await _step_at(database, record, move.line)
        step = max((stop for stop in stops if stop <= asked), default=None)
    else:
        step = stops[-move.steps] if 0 < move.steps <= len(stops) else None
    if step is None:
        reach = names.counted(len(stops), "move")
        raise Refusal(f"Undo can go back {reach} from here, and never more than {UNDO_DEPTH}.")
    return step


async def _step_at(database: Database, record: Record, line: int) -> int:
    """The earlier step that holds the game as `line` left it."""
    [(step, undone)] = await database.read(
        "SELECT step_after, undone FROM log WHERE channel = ? AND line = ?", record.channel, line
    )
    [(first_after,)] = await database.read(
        "SELECT min(step) FROM snapshots WHERE channel = ? AND line > ? AND step <= ?",
        record.channel,
        line,
        record.step,
    )
    latest = record.step if first_after is None else first_after - 1
    if step is None:  # A line from before the log kept steps.
        step = latest
    # A step past `latest` was undone, and may since have been given to another move.
    if undone or step > latest:
        raise Refusal(f"Line {line} was taken back. Choose one that is not struck out in /log.")
    if step == record.step:
        raise Refusal(f"The game has not changed since line {line}.")
    return int(step)
