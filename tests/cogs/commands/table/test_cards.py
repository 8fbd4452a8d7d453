from types import SimpleNamespace

from cogs.panel.offer_types import Page
from cogs.runtime.clicks import Clicks, PageRequest
from tests.support.game import ANN, Play


async def test_a_word_that_is_also_a_card_shows_both(server):
    answer = await server.room.slash("card", name="water")
    assert "Water (terrain): Entering a water space costs 2" in answer
    assert answer.message.embeds[0].title == "Water"


async def test_suggestions_include_words_labels_and_cards_not_in_play(room):
    await room.slash("monster add", name="zombie")
    zombie = (await room.game()).find("Zo1").name
    assert (await room.suggest("card", "name", "poisoned"))[0] == "Poisoned"
    assert (await room.suggest("card", "name", "zo1"))[0] == zombie
    assert (await room.suggest("attack", "target", "zo1"))[0] == zombie
    assert await room.suggest("odds", "attack", "leor") == ["Leoric of the Book"]
    assert "Backstrike" in await room.suggest("odds", "with", "back")


async def test_the_card_page_takes_a_name_or_a_figure(server):
    page, play = server.bot.get_cog(Clicks.__name__).pages["card"], Play()
    for about, title in (("pierce", "Pierce"), (play.ally.id, "Serena")):
        visit = PageRequest(SimpleNamespace(table=play.table), ANN, Page("card", about))
        assert page(visit).embed.title == title
