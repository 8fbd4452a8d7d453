"""The pages of a server's shelf: saving, choosing, exporting and removing."""

import msgspec
from msgspec import structs

from cogs.commands import shelf_files
from cogs.commands.campaign import quests
from cogs.commands.options import Subject
from cogs.commands.shelf_files import Attached, Saving
from cogs.panel.maps import load_map_label, load_map_move, why_no_map
from cogs.panel.offer_types import Group, Offer, Page, Tone
from cogs.runtime.clicks import Look, Outcome, PageRequest
from cogs.runtime.commit_move import now
from cogs.ui import hints, messages
from cogs.ui.components.button_rows import Layout
from cogs.ui.messages import Message
from cogs.ui.threads import in_thread
from db import shelf
from db.shelf import Member, ShelfEntry
from rules.board.files import mapfile
from rules.board.files.mapfile import MapFile
from rules.moves.manual.maps import require_map
from rules.text import names

_BACK = Offer("The whole shelf", Page("shelf"))


def _member(visit: PageRequest) -> Member:
    return Member(visit.player.id, visit.manages_server)


def _page(visit: PageRequest, text: str, *groups: Group) -> Message:
    """Build a shelf page.

    Its buttons keep working after moves, since the shelf belongs to the server.
    """
    message = messages.notice(text)
    message.view = Layout.of(visit.record.version, groups, home=visit.page)
    message.outlasts_moves = True
    return message


def _as_file(name: str, kind: shelf.Kind, text: str) -> Message:
    stem = "-".join(filter(str.isalnum, names.words(name))) or kind
    if kind == "quest":
        hint, suffix = "/quest start takes this file, on any copy of this bot.", "toml"
    else:
        hint, suffix = "/map load takes this file, on any copy of this bot.", "txt"
    return Message(hint, file=(f"{stem}.{suffix}", text.encode(), ""))


def _entry_page(visit: PageRequest, entry: ShelfEntry, text: str) -> Message:
    game, play, offers = visit.record.table.game, Page("play shelved", entry.name), []
    if entry.kind == "quest" and game.quest:
        text += f" It can start once {game.quest.name} has ended."
    elif obstacle := why_no_map(visit.record.table):
        text += f" {hints.worded(obstacle.text, obstacle.hint)}"
    else:
        label = "Start it" if entry.kind == "quest" else load_map_label(game)
        offers.append(Offer(label, play, Tone.ONWARD))
    offers.append(Offer("Export", Page("export map", entry.name)))
    if entry.may_be_changed_by(_member(visit)):
        offers.append(Offer("Remove…", Page("unshelve", entry.name)))
    return _page(visit, text, Group(offers), Group([_BACK]))


async def shelve(visit: PageRequest, kept: shelf.Shelf, saving: Saving) -> Message:
    """Save a file on the shelf, or ask first if that would replace an entry."""
    member = _member(visit)
    if (there := await kept.find(saving.name)) and not saving.replacing:
        there.check_may_be_changed_by(member)
        replace = Offer("Replace it", structs.replace(saving, replacing=True).page, Tone.HOSTILE)
        text = f"The shelf already has a {there.kind} called “{there.name}”. Replace it?"
        return _page(visit, text, Group([replace, Offer("Keep it", Page("shelved", there.name))]))
    await kept.put(saving.name, saving.kind, saving.text, member, now())
    text = f"The {saving.kind} “{saving.name}” is saved for every table of this server."
    return _entry_page(visit, await kept.require(saving.name), text)


class ShelfCommands(Subject):
    def pages(self) -> dict[str, Look]:
        return {
            "shelf": self._list,
            "shelved": self._show_entry,
            "play shelved": self._play,
            "save map": self._save_table_map,
            "shelve file": self._shelve_file,
            "shelve": self._shelve,
            "export map": self._export,
            "unshelve": self._ask_to_remove,
            "unshelve for good": self._remove,
        }

    def _shelf(self, visit: PageRequest) -> shelf.Shelf:
        return self.dispatcher.shelf(visit.guild)

    async def _entry(self, visit: PageRequest) -> ShelfEntry:
        return await self._shelf(visit).require(str(visit.page.about))

    async def _list(self, visit: PageRequest) -> Message:
        entries = await self._shelf(visit).entries()
        if not entries:
            text = "This server’s shelf is empty. /map save keeps a map or a quest file on it."
            return _page(visit, text, Group([Offer("Build a map…", Page("build"), Tone.ACT)]))
        menus = [
            Group(
                [Offer(e.name, Page("shelved", e.name)) for e in entries if e.kind == kind], title
            )
            for kind, title in (("quest", "Choose a quest"), ("map", "Choose a map"))
        ]
        used = shelf.kilobytes(sum(entry.size for entry in entries))
        text = (
            f"This server’s shelf: {len(entries)} of {shelf.MAX_ENTRIES} places taken, "
            f"and {used} of {shelf.kilobytes(shelf.MAX_BYTES)} KB."
        )
        return _page(visit, text, *menus)

    async def _show_entry(self, visit: PageRequest) -> Message:
        entry = await self._entry(visit)
        return _entry_page(
            visit, entry, f"“{entry.name}” is a {entry.kind} on this server’s shelf."
        )

    async def _play(self, visit: PageRequest) -> Outcome:
        entry = await self._entry(visit)
        if entry.kind == "quest":
            text = await self._shelf(visit).text(entry)
            return await quests.starting(text.encode(), visit.record.table.game.cards)
        if shelf_files.may_replace_unseen_map(visit):
            return _entry_page(visit, entry, shelf_files.MOVED_ON)
        file = await shelf_files.named_map(self._shelf(visit), entry.name)
        return load_map_move(visit.record.table.game, file)

    async def _save_table_map(self, visit: PageRequest) -> Outcome:
        board = require_map(visit.record.table.game).board
        if visit.entered is None and not visit.page.about:
            return shelf_files.name_form(board.name)
        name = str(visit.page.about) or visit.text("name")
        return await shelve(visit, self._shelf(visit), await shelf_files.saving_board(board, name))

    async def _shelve_file(self, visit: PageRequest) -> Message:
        attached = msgspec.json.decode(str(visit.page.about), type=Attached)
        cards = visit.record.table.game.cards
        saving = await in_thread(shelf_files.saving_file, attached, cards)
        return await shelve(visit, self._shelf(visit), saving)

    async def _shelve(self, visit: PageRequest) -> Message:
        saving = msgspec.json.decode(str(visit.page.about), type=Saving)
        return await shelve(visit, self._shelf(visit), saving)

    async def _export(self, visit: PageRequest) -> Message:
        if not visit.page.about:
            board = require_map(visit.record.table.game).board
            return _as_file(board.name, "map", await in_thread(mapfile.write, MapFile(board)))
        kept = self._shelf(visit)
        entries = {entry.name: entry for entry in await kept.entries()}
        entry = entries[names.match(str(visit.page.about), entries, "shelved map or quest")]
        return _as_file(entry.name, entry.kind, await kept.text(entry))

    async def _ask_to_remove(self, visit: PageRequest) -> Message:
        entry = await self._entry(visit)
        entry.check_may_be_changed_by(_member(visit))
        remove = Offer("Remove it", Page("unshelve for good", entry.name), Tone.HOSTILE)
        text = f"Remove “{entry.name}” for good? Tables that are playing it carry on."
        return _page(visit, text, Group([remove, Offer("Keep it", Page("shelved", entry.name))]))

    async def _remove(self, visit: PageRequest) -> Message:
        await self._shelf(visit).remove(str(visit.page.about), _member(visit))
        return _page(visit, f"“{visit.page.about}” is off the shelf.", Group([_BACK]))
