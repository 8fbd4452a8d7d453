"""/map build: each click changes the player's own stored build, and never the table."""

from collections.abc import Awaitable, Callable

from msgspec import json

from cogs.commands import shelf_files
from cogs.commands.options import CommandCog
from cogs.commands.table.shelf import shelve
from cogs.panel.maps import load_map_move
from cogs.panel.offer_types import Page
from cogs.runtime.clicks import Outcome, PageHandler, PageRequest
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


def _with_tokens(build: Build, request: PageRequest) -> Build:
    tokens: list[Token] = []
    for kind in (TokenKind.SEARCH, TokenKind.OBJECTIVE):
        if typed := request.text(kind):
            tokens += [Token(kind, space) for space in parse_spaces(typed)]
    unique = request.number("unique", "The number of unique tokens", 0, MAX_TOKENS)
    return tile_builder.set_tokens(build, tokens, unique or 0)


class MapBuilderCommands(CommandCog):
    def pages(self) -> dict[str, PageHandler]:
        return {
            **dict.fromkeys(map_builder.NAMES, self._open_page),
            "build change": self._change,
            "build tokens": self._requiring_build(self._tokens),
            "build lay out": self._requiring_build(self._lay_out),
            "build save": self._requiring_build(self._save),
        }

    async def _load(self, request: PageRequest) -> StoredBuild:
        return await map_builds.load(
            self.dispatcher.store.database, request.record.channel, request.player.id
        )

    async def _update(
        self, request: PageRequest, change: Callable[[Build], Build], as_of: int | None = None
    ) -> StoredBuild:
        """Apply a change to the player's build and store it.

        With `as_of`, refuse if the build has changed since that time, so that a double tap counts
        once.
        """
        async with self.dispatcher.lock(request.player.id):
            kept = await self._load(request)
            if as_of not in (None, kept.at):
                raise Refusal(OUTDATED)
            kept = StoredBuild(await in_thread(change, kept.build), max(kept.at + 1, now()))
            await map_builds.keep(
                self.dispatcher.store.database, request.record.channel, request.player.id, kept
            )
        return kept

    async def _show(
        self, request: PageRequest, kept: StoredBuild, page: Page, remark: str = ""
    ) -> Message:
        sheet = await in_thread(map_builder.builder_page, page, kept, request.record.table)
        message = notice(f"{remark}\n{sheet.text}".strip())
        message.view = Layout.of(request.record.version, sheet.groups, home=page)
        return await message.preview(sheet.board, sheet.marks) if sheet.board else message

    async def _open_page(self, request: PageRequest) -> Message:
        return await self._show(request, await self._load(request), request.page)

    async def _change(self, request: PageRequest) -> Message:
        change = json.decode(str(request.page.about), type=BuildChange)
        page = FINISH if change.finishing else BUILD
        try:
            kept = await self._update(
                request, lambda build: _apply_change(build, change), change.as_of
            )
        except Refusal as refusal:
            return await self._show(request, await self._load(request), page, refusal.text)
        return await self._show(request, kept, page)

    def _requiring_build(
        self, page: Callable[[PageRequest, Build], Awaitable[Outcome]]
    ) -> PageHandler:
        """Wrap a page that needs a build.

        If the build is gone, the player is asked for the first tile of a new one instead.
        """

        async def look(request: PageRequest) -> Outcome:
            kept = await self._load(request)
            if not kept.build:
                return await self._show(request, kept, BUILD, "That map is gone.")
            return await page(request, kept.build)

        return look

    async def _tokens(self, request: PageRequest, build: Build) -> Outcome:
        if request.entered is None:
            return _tokens_form(build)
        kept = await self._update(request, lambda latest: _with_tokens(latest, request))
        return await self._show(request, kept, FINISH)

    async def _lay_out(self, request: PageRequest, build: Build) -> Outcome:
        if shelf_files.may_replace_unseen_map(request):
            return await self._show(
                request, await self._load(request), FINISH, shelf_files.MOVED_ON
            )
        board = await in_thread(tile_builder.board, build)
        return load_map_move(request.record.table.game, MapFile(board))

    async def _save(self, request: PageRequest, build: Build) -> Outcome:
        if request.entered is None:
            return shelf_files.name_form("")
        board = await in_thread(tile_builder.board, build)
        saving = await shelf_files.saving_board(board, request.text("name"))
        return await shelve(request, self.dispatcher.shelf(request.guild), saving)
