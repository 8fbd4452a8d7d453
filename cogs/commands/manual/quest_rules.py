"""The pages of /quest rules, and saving its quest on the server's shelf."""

from msgspec import structs

from cogs.commands.options import CommandCog
from cogs.commands.shelf_files import Saving
from cogs.commands.table.shelf import shelve
from cogs.pages.rule_builder import pages
from cogs.runtime.clicks import Outcome, PageHandler, PageRequest
from cogs.ui.components.forms import Form, Text
from cogs.ui.threads import in_thread
from rules.quests import quest_reader, quest_writer
from rules.setup import built_quest
from rules.state import Game
from rules.text import names


def _saving(game: Game, name: str) -> Saving:
    file = built_quest.file_with(game, built_quest.encounter_of(game))
    text = quest_writer.write(structs.replace(file, name=name))
    quest_reader.read(text.encode(), game.cards)  # Never keep what could not be started.
    return Saving(name, "quest", text)


class QuestRuleCommands(CommandCog):
    def pages(self) -> dict[str, PageHandler]:
        return {**pages.PAGES, pages.SAVE.name: self._save}

    async def _save(self, request: PageRequest) -> Outcome:
        game = request.record.table.game
        quest = game.require_quest()
        if request.entered is None:
            hint = "Every table of this server can then start it"
            name = Text("name", "Its name", hint, quest.name, required=True, limit=names.MAX_NAME)
            return Form("Save the quest", [name])
        saving = await in_thread(_saving, game, names.clean(request.text("name")))
        return await shelve(request, self.dispatcher.shelf(request.guild), saving)
