"""/map build: each click changes the player's own stored build, and never the table."""

from collections.abc import Awaitable, Callable

from msgspec import json

from cogs.commands import shelf_files
from cogs.commands.options import Subject
from cogs.commands.table.shelf import shelve
from cogs.panel.maps import load_map_move
from cogs.panel.offer_types import Page
from cogs.runtime.clicks import Look, Outcome, PageRequest
from cogs.runtime.commit_move import now
from cogs.ui.components.button_rows import Layout
from cogs.ui.components.forms import Form, Text
from cogs.ui.messages import Message, notice
from cogs.ui.screens import map_builder
from cogs.ui.screens.map_builder import BUILD, FINISH, BuildChange
from cogs.ui.threads import in_thread
from db import map_builds
from db.map_builds import StoredBuild
from rules.board import tile_builder
from rules.board.files.mapfile import MapFile
from rules.board.model import MAX_TOKENS, Token, TokenKind, parse_spaces
from rules.board.tile_builder import Build
from rules.errors import Refusal

OUTDATED = "The map has changed since that button was made. This is where it stands."


def _apply_change(build: Build, change: BuildChange) -> Build:
    match change.verb:
        case "lay":
            return tile_builder.lay(build, change.tile, change.at)
        case "turn":
            return tile_builder.turn_last(build)
        case "back":
            return tile_builder.take_back(build)
        case "cap":
            return tile_builder.add_end_caps(build)
        case "door":
            return tile_builder.set_door(build, change.at, change.door)
        case "clear":
            return ()


def _tokens_form(build: Build) -> Form:
    marked = tile_builder.latest_tokens(build)

    def spaces(kind: TokenKind) -> Text:
        now_at = " ".join(str(token.at) for token in marked.tokens if token.kind is kind)
        return Text(kind, f"{kind.title()} tokens", "Their spaces, like: C4 F2", now_at, limit=400)

    hint = "Which ones is drawn in secret"
    unique = Text("unique", "Unique search tokens: how many", hint, str(marked.unique), limit=2)
    return Form("Tokens", [spaces(TokenKind.SEARCH), spaces(TokenKind.OBJECTIVE), unique])


def _with_tokens(build: Build, visit: PageRequest) -> Build:
    tokens: list[Token] = []
    for kind in (TokenKind.SEARCH, TokenKind.OBJECTIVE):
        if typed := visit.text(kind):
            tokens += [Token(kind, space) for space in parse_spaces(typed)]
    unique = visit.number("unique", "The number of unique tokens", 0, MAX_TOKENS)
    return tile_builder.set_tokens(build, tokens, unique or 0)


class MapBuilderCommands(Subject):
    def pages(self) -> dict[str, Look]:
        return {
            **dict.fromkeys(map_builder.NAMES, self._open_page),
            "build change": self._change,
            "build tokens": self._requiring_build(self._tokens),
            "build lay out": self._requiring_build(self._lay_out),
            "build save": self._requiring_build(self._save),
        }

    async def _load(self, visit: PageRequest) -> StoredBuild:
        return await map_builds.load(
            self.dispatcher.store.database, visit.record.channel, visit.player.id
        )

    async def _update(
        self, visit: PageRequest, change: Callable[[Build], Build], as_of: int | None = None
    ) -> StoredBuild:
        """Apply a change to the player's build and store it.

        With `as_of`, refuse if the build has changed since that time, so that a double tap counts
        once.
        """
        async with self.dispatcher.lock(visit.player.id):
            kept = await self._load(visit)
            if as_of not in (None, kept.at):
                raise Refusal(OUTDATED)
            kept = StoredBuild(await in_thread(change, kept.build), max(kept.at + 1, now()))
            await map_builds.keep(
                self.dispatcher.store.database, visit.record.channel, visit.player.id, kept
            )
        return kept

    async def _show(
        self, visit: PageRequest, kept: StoredBuild, page: Page, remark: str = ""
    ) -> Message:
        sheet = await in_thread(map_builder.builder_page, page, kept, visit.record.table)
        message = notice(f"{remark}\n{sheet.text}".strip())
        message.view = Layout.of(visit.record.version, sheet.groups, home=page)
        return await message.preview(sheet.board, sheet.marks) if sheet.board else message

    async def _open_page(self, visit: PageRequest) -> Message:
        return await self._show(visit, await self._load(visit), visit.page)

    async def _change(self, visit: PageRequest) -> Message:
        change = json.decode(str(visit.page.about), type=BuildChange)
        page = FINISH if change.finishing else BUILD
        try:
            kept = await self._update(
                visit, lambda build: _apply_change(build, change), change.as_of
            )
        except Refusal as refusal:
            return await self._show(visit, await self._load(visit), page, refusal.text)
        return await self._show(visit, kept, page)

    def _requiring_build(self, page: Callable[[PageRequest, Build], Awaitable[Outcome]]) -> Look:
        """Wrap a page that needs a build.

        If the build is gone, the player is asked for the first tile of a new one instead.
        """

        async def look(visit: PageRequest) -> Outcome:
            kept = await self._load(visit)
            if not kept.build:
                return await self._show(visit, kept, BUILD, "That map is gone.")
            return await page(visit, kept.build)

        return look

    async def _tokens(self, visit: PageRequest, build: Build) -> Outcome:
        if visit.entered is None:
            return _tokens_form(build)
        kept = await self._update(visit, lambda latest: _with_tokens(latest, visit))
        return await self._show(visit, kept, FINISH)

    async def _lay_out(self, visit: PageRequest, build: Build) -> Outcome:
        if shelf_files.may_replace_unseen_map(visit):
            return await self._show(visit, await self._load(visit), FINISH, shelf_files.MOVED_ON)
        board = await in_thread(tile_builder.board, build)
        return load_map_move(visit.record.table.game, MapFile(board))

    async def _save(self, visit: PageRequest, build: Build) -> Outcome:
        if visit.entered is None:
            return shelf_files.name_form("")
        board = await in_thread(tile_builder.board, build)
        saving = await shelf_files.saving_board(board, visit.text("name"))
        return await shelve(visit, self.dispatcher.shelf(visit.guild), saving)
