"""The whole map, under what the quest is about."""

from cogs.ui.components import embeds
from cogs.ui.map import picture
from cogs.ui.messages import Message
from cogs.ui.status.panel_text import goals
from cogs.ui.text import escape
from rules.state import Game


async def overview(game: Game) -> Message:
    quest, encounter = game.require_quest(), game.encounter
    title = (game.board.name if game.board else "") or quest.name
    lines = [encounter.story if encounter else "", picture.who_is_who(game)]
    made = embeds.embed(title, map(escape, filter(None, lines)), [("Goals", goals(game))])
    return await Message("", made).illustrate(game, picture.View(whole=True))
