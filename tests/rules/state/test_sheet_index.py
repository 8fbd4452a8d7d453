"""The sheets that a game remembers are always those that its cards give."""

import pytest
from msgspec import structs

from rules import api
from rules.cards.schema.sheet import Stats
from rules.cards.values import Kind
from rules.state.campaign import Owned
from rules.state.decks import KeptCard


def hero(game):
    return game.heroes[0]


def a_skill(game):
    return next(name for name in game.cards.class_skill if name not in hero(game).skills)


def an_ally_skill(game):
    return game.library.skills_of("Serena")[0]


CHANGES = {
    "act": lambda game: setattr(game.quest, "act", 2),
    "party size": lambda game: game.figures.remove(hero(game)),
    "rank": lambda game: setattr(
        next(f for f in game.figures if f.kind is Kind.MINION), "kind", Kind.MASTER
    ),
    "card": lambda game: setattr(hero(game), "card", game.heroes[1].card),
    "weapon": lambda game: setattr(hero(game), "weapon", "Crossbow"),
    "armor": lambda game: setattr(hero(game), "armor", "Chainmail"),
    "corrected stats": lambda game: setattr(hero(game), "changes", Stats(speed=1)),
    "class skill": lambda game: hero(game).skills.append(a_skill(game)),
    "relic": lambda game: game.monsters[0].relics.append(next(iter(game.cards.relic))),
    "ally skill": lambda game: game.campaign.skills.append(an_ally_skill(game)),
    "gear": lambda game: game.campaign.items.append(Owned("Iron Shield", hero(game).id, True)),
    "search card": lambda game: game.campaign.decks.found.append(
        KeptCard("search", "Health Potion", hero(game).id)
    ),
}


@pytest.mark.parametrize("what", CHANGES)
def test_sheets_follow_each_thing_that_they_depend_on(what):
    party = {"Syndrael": "Knight", "Jain": "Thief", "Avric": "Disciple"}
    game = api.new_table("The Marsh Beacon", party, lambda _: 3, "Serena").game
    before = game.sheet_index()
    hero(game).damage += 1
    assert game.sheet_index() is before
    CHANGES[what](game)
    derived_afresh = structs.replace(game).sheet_index()
    assert game.sheet_index().sheets == derived_afresh.sheets != before.sheets
