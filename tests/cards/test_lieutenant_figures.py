"""The lieutenants' printed figures."""

import pytest

from rules.cards.values import Kind
from tests.support import printed
from tests.support.game import HEROES
from tests.support.scene import Scene

FIGURES = {
    "Baron Zachareth": {
        "attributes": (4, 3, 3, 4),
        1: (
            "melee blue red | pierce 2, Subdue | Dominion",
            ["4 10 black", "4 13 black", "4 16 black"],
        ),
        2: (
            "melee blue red red | pierce 2, Subdue | Dominion, Shadow Bolt",
            ["4 16 black gray", "4 18 black gray brown", "4 20 black gray gray"],
        ),
    },
    "Belthir": {
        "attributes": (4, 3, 4, 1),
        1: (
            "melee blue red | poisoned | Fly, Reach",
            ["4 9 gray", "4 11 gray brown", "4 15 gray brown"],
        ),
        2: (
            "melee blue red red | poisoned | Cry Havoc, Fly, Reach",
            ["4 13 gray brown", "4 15 gray gray", "4 18 gray gray brown"],
        ),
    },
    "Lady Eliza Farrow": {
        "attributes": (1, 3, 3, 5),
        1: (
            "ranged blue yellow | Blood Call | Sacrifice, Seduce",
            ["5 7 brown", "5 9 gray", "5 12 gray"],
        ),
        2: (
            "ranged blue red yellow | Blood Call | Sacrifice, Seduce, Wail",
            ["5 9 gray", "5 11 gray brown", "5 15 gray brown"],
        ),
    },
    "Lord Merick Farrow": {
        "attributes": (2, 4, 2, 3),
        1: (
            "ranged blue red | damage 1 | Aftershock, Ignite",
            ["4 8 gray", "4 11 gray", "4 13 gray brown"],
        ),
        2: (
            "ranged blue red yellow | Wither, damage 1 | Aftershock, Ignite",
            ["4 10 gray brown", "4 12 gray gray", "4 15 black gray"],
        ),
    },
    "Sir Alric Farrow": {
        "attributes": (5, 1, 2, 4),
        1: (
            "melee blue red | damage 1 | Overpower, Unmovable",
            ["3 10 gray brown", "3 14 gray brown", "3 16 gray gray"],
        ),
        2: (
            "melee blue red red | damage 2 | Overpower, Regeneration 1, Unmovable",
            ["3 12 gray gray", "3 15 black gray", "3 18 black gray brown"],
        ),
    },
    "Splig": {
        "attributes": (4, 3, 3, 2),
        1: (
            "melee blue red | Knockback, damage 1 | Not Me!",
            ["3 7 brown", "3 9 gray", "3 13 gray"],
        ),
        2: (
            "melee blue red yellow | Knockback, damage 2 | Not Me!, Promotion",
            ["3 10 gray", "3 12 gray brown", "3 16 gray brown"],
        ),
    },
    "Ariad": {
        "attributes": (2, 4, 2, 4),
        1: (
            "ranged blue green | damage 3 for 2 | Ancient Curse, Corrupted",
            ["4 12 gray", "4 14 gray brown", "4 16 black brown"],
        ),
        2: (
            "ranged blue green green | damage 3 for 2 | Ancient Curse, Corrupted, Cursed Blast",
            ["4 20 black gray", "4 24 black black", "4 28 black gray gray"],
        ),
    },
    "Queen Ariad": {
        "attributes": (3, 3, 3, 3),
        2: (
            "melee blue red green | damage 3 for 2 | Ancient Curse, Corrupted, Pincer Attack",
            ["3 20 black gray", "3 24 black black", "3 28 black gray gray"],
        ),
    },
    "Raythen": {
        "attributes": (3, 3, 3, 3),
        2: (
            "ranged blue red green | stunned, damage 3 for 2 | Opportunist, Pilfer",
            ["5 8 brown", "5 10 gray", "5 12 gray"],
        ),
    },
    "Serena": {
        "attributes": (3, 3, 3, 3),
        2: (
            "melee blue red green | damage 2 cursed, damage 2 diseased | Miasma, Strong Spirit",
            ["3 8 brown", "3 8 gray", "3 10 gray"],
        ),
    },
}
"""By act: attack | surges | abilities, then Speed Health defense against 2, 3 and 4 heroes."""


@pytest.mark.card(
    "Baron Zachareth",
    "Belthir",
    "Lady Eliza Farrow",
    "Lord Merick Farrow",
    "Sir Alric Farrow",
    "Splig",
    "Ariad",
    "Queen Ariad",
    "Raythen",
    "Serena",
)
@pytest.mark.parametrize("name", FIGURES)
def test_a_lieutenant_has_its_printed_figures(name):
    games = [Scene(dict.fromkeys(HEROES[:count], ""), map=None).game for count in (2, 3, 4)]
    card, found = games[0].cards.lieutenant[name], {}
    for act in (act for act, profile in ((1, card.act1), (2, card.act2)) if profile):
        sheets = [g.library.sheet(g.build(Kind.LIEUTENANT, name)._replace(act=act)) for g in games]
        found[act] = (printed.arms(sheets[0]), [printed.body(sheet) for sheet in sheets])
        found["attributes"] = printed.attributes(sheets[0])
    assert found == FIGURES[name]
    assert card.size == ("2x2" if name == "Queen Ariad" else "1x1")
