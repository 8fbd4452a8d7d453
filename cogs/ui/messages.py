"""Whole messages: the panel, a question, a refusal."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from msgspec import structs

from cogs.panel.offer_types import PANEL, Group, Offer, Page
from cogs.panel.overlord_hand import MY_HAND
from cogs.panel.panel import offers, with_button
from cogs.panel.setup import setup_offers
from cogs.ui import hints
from cogs.ui.components import embeds
from cogs.ui.components.button_rows import Layout
from cogs.ui.components.ids import Screen
from cogs.ui.map import picture, preview, trails
from cogs.ui.status.panel_text import brief, party, status
from cogs.ui.text import CONTENT_LIMIT, bold, clip, escape, fit, size
from cogs.ui.threads import in_thread, run_in_thread
from db.records import Record, Summary
from rules import work_limit
from rules.board.model import Board
from rules.context import Context
from rules.engine import which_ally
from rules.engine.referee import Command
from rules.errors import Question
from rules.moves.base import Action
from rules.moves.manual.reinforcements import PlaceGroup, Reinforce
from rules.secrets.undo_consent import ConsentNeeded
from rules.secrets.view import sides
from rules.state import Game
from rules.state.table import Table

_MENU_DETAIL_LIMIT = 100

MAP_FILE = "map.png"
AUTHOR_LIMIT = 256
LOCK = "🔒"


class _Upload(discord.File):
    """A file that frees its contents once it is sent.

    discord.py leaves the buffer in a reference cycle, which would keep every picture until the next
    garbage collection.
    """

    def close(self) -> None:
        super().close()
        self.fp.close()


@dataclass
class Message:
    """A message's text, embeds, buttons and file, ready to be sent or to replace another."""

    content: str = ""
    embed: discord.Embed | None = None
    view: Layout | None = None
    file: tuple[str, bytes, str] | None = None
    """Name, contents and alt text. A discord.File can be sent only once."""
    pings: tuple[int, ...] = ()
    below: discord.Embed | None = None
    """A second embed, for what follows the picture."""
    outlasts_moves: bool = False
    """Whether its buttons may still work after the next move, so that their drafts must be kept."""
    reported: int | None = None
    """If it tells a turn of the bot's: the version of its hand-over."""
    is_checklist: bool = False
    """Whether it shows an encounter's set-up, which a later panel makes worthless."""

    def _embeds(self) -> list[discord.Embed]:
        return [embed for embed in (self.embed, self.below) if embed is not None]

    def _files(self) -> list[discord.File]:
        if self.file is None:
            return []
        name, data, description = self.file
        return [_Upload(io.BytesIO(data), name, description=description or None)]

    def to_send(self) -> dict[str, Any]:
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user) for user in self.pings] or False
        parts = {"content": self.content, "embeds": self._embeds() or None, "view": self.view}
        everything = parts | {"files": self._files() or None, "allowed_mentions": mentions}
        return {key: part for key, part in everything.items() if part is not None}

    def to_edit(self) -> dict[str, Any]:
        return {
            "content": self.content,
            "embeds": self._embeds(),
            "view": self.view,
            "attachments": self._files(),
            "allowed_mentions": discord.AllowedMentions.none(),
        }

    async def illustrate(self, game: Game, view: picture.View) -> "Message":
        """Attach the map as `illustrated` does, in a thread if the table is large."""
        return await run_in_thread(game, lambda: self.illustrated(game, view))

    def illustrated(self, game: Game, view: picture.View) -> "Message":
        """Attach a picture of the map, if there is one.

        A cropped map goes inside the embed. A whole map is a plain attachment, which Discord shows
        larger.
        """
        if game.board:
            if self.view is not None:
                view = view._replace(targets=self.view.targets)
            drawn = picture.draw(game, view)
            self.file = MAP_FILE, drawn.png, drawn.alt
            if self.embed is not None and view.cropped:
                self.embed.set_image(url=f"attachment://{MAP_FILE}")
        return self

    async def preview(self, board: Board, marks: Sequence[preview.Mark] = ()) -> "Message":
        """Attach a picture of a whole board with no game on it."""
        drawn = await in_thread(preview.draw, board, marks)
        self.file = MAP_FILE, drawn.png, drawn.alt
        return self


def _is_setup(table: Table, screen: Screen) -> bool:
    game = table.game
    if game.campaign.head_start:
        return False
    return not game.quest and (screen is Screen.SETUP or not game.campaign.history)


def controls(record: Record, screen: Screen = Screen.PLAY, home: Page = PANEL) -> Layout:
    """Build the panel's buttons and menus."""
    if not _is_setup(record.table, screen):
        return Layout.of(record.version, offers(record.table), home=home)
    questions, groups = setup_offers(record.table)
    return Layout.of(record.version, groups, screen=Screen.SETUP, questions=questions, home=home)


async def panel(
    record: Record,
    content: str = "",
    screen: Screen = Screen.PLAY,
    with_map: bool = True,
    home: Page = PANEL,
    missed: Sequence[Summary] = (),
) -> Message:
    """Build the panel: the message with the state of play, the map and the buttons.

    The map has trails for the `missed` moves that are in its frame.
    """
    record = _with_cached_table(record)
    table, quest = record.table, record.table.game.quest
    pictured = bool(with_map and quest and quest.board and not quest.attack)

    def compose() -> Message:
        message = Message(content, brief(table, pictured), controls(record, screen, home))
        message.is_checklist = bool(quest and quest.setting_up)
        if not pictured:
            return message
        message.below = party(table) if table.game.heroes else None
        view = picture.View(happenings=trails.of(table.game, missed))
        return message.illustrated(table.game, view)

    return await run_in_thread(table.game, lambda: _within_the_work_limit(compose))


async def panel_after_turn(
    record: Record, content: str, told: Sequence[Summary], dice: Offer | None
) -> Message:
    """Build the panel that goes below the bot's turn, with a picture of all that it did.

    The picture is a plain attachment, which Discord shows larger and right below the turn's lines.
    """
    record = _with_cached_table(record)
    table, game = record.table, record.table.game

    def compose() -> Message:
        groups = with_button(dice, offers(table)) if dice else offers(table)
        pictured = bool(game.quest and game.board)
        message = Message(content, brief(table, pictured), Layout.of(record.version, groups))
        if game.quest and pictured:
            message.below = party(table) if game.heroes and not game.quest.attack else None
            view = picture.View(happenings=trails.of(game, told), of_turn=True)
            message.file = MAP_FILE, *picture.draw(game, view)
        return message

    return await run_in_thread(game, lambda: _within_the_work_limit(compose))


async def over_controls(record: Record, embed: discord.Embed) -> Message:
    """Build a message with an embed, and the panel's buttons below it."""
    return Message("", embed, await run_in_thread(record.table.game, lambda: controls(record)))


async def full_status(record: Record, with_controls: bool = True) -> Message:
    record = _with_cached_table(record)

    def compose() -> Message:
        message = Message("", status(record.table), controls(record) if with_controls else None)
        return message.illustrated(record.table.game, picture.View())

    return await run_in_thread(record.table.game, lambda: _within_the_work_limit(compose))


def _within_the_work_limit(compose: Callable[[], Message]) -> Message:
    """Compose a message under the work limit, and name any card that the limit cut short."""
    with work_limit.limit() as meter:
        message = compose()
    if meter.cut_short and message.embed is not None:
        message.embed.set_author(name=clip(work_limit.explain(meter.cut_short), AUTHOR_LIMIT))
    return message


def _with_cached_table(record: Record) -> Record:
    return structs.replace(record, table=record.table.cached())


def _long_choices_in_full(asked: Question) -> list[str]:
    """Spell out the choices whose text is too long for a menu, such as a skill's."""
    too_long = (choice for choice in asked.choices if size(choice.detail) > _MENU_DETAIL_LIMIT)
    return [f"{bold(choice.label)}: {escape(choice.detail)}" for choice in too_long]


async def question(
    record: Record, command: Command, asked: Question, content: str, screen: Screen
) -> Message:
    """Build the message that asks a command's question."""
    view = Layout.asking(record.version, command, asked, screen)
    lines = [escape(hints.worded(asked.prompt, asked.hint))]
    if asked.card_text and not record.table.live:
        lines.append(escape(asked.card_text))
    if not record.table.live:
        lines += _long_choices_in_full(asked)
    game, move = record.table.game, command.move
    actor = None
    if isinstance(move, Action) and asked.key != which_ally.KEY:
        actor = game.find(
            which_ally.settle(Context(record.table, answers=command.answers), move).actor
        ).id
    message = Message(content, embeds.embed("", lines, color=embeds.ALLY_GOLD), view)
    # Those in one room are asked in the clicked message, if it has a story to keep.
    in_place = record.table.in_one_room and content
    if isinstance(asked, ConsentNeeded) and asked.users and not in_place:
        mentions = " ".join(f"<@{user}>" for user in asked.users)
        message.content, message.pings = mentions, asked.users
    if isinstance(move, Reinforce | PlaceGroup):
        # Monsters may come in anywhere, so no part of the map can be left out.
        return await message.illustrate(game, picture.View(whole=True))
    return await message.illustrate(game, picture.View(actor)) if actor else message


def whisper(record: Record, player: int, lines: Iterable[str]) -> Message:
    """Build a private message of secret lines for one player."""
    message = Message(fit([f"{LOCK} {escape(line)}" for line in lines], CONTENT_LIMIT))
    if record.table.game.campaign.decks.in_hand and "overlord" in sides(record.table, player):
        message.view = Layout.of(record.version, [Group([MY_HAND])])
    return message


def notice(text: str, view: Layout | None = None) -> Message:
    """Build a message of plain text, escaped and cut to Discord's limit."""
    return Message(clip(escape(text), CONTENT_LIMIT), view=view)
