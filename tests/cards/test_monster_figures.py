"""The monster groups' printed figures."""

import pytest

from rules.cards.values import Kind
from rules.figures import roster
from tests.support import printed
from tests.support.game import HEROES
from tests.support.scene import Scene

GROUPS = {
    "Barghest": ("1x2", [(1, 1), (2, 1), (3, 1)]),
    "Cave Spider": ("1x1", [(2, 1), (3, 1), (4, 1)]),
    "Elemental": ("2x2", [(1, 0), (0, 1), (1, 1)]),
    "Ettin": ("2x2", [(1, 0), (0, 1), (1, 1)]),
    "Flesh Moulder": ("1x1", [(1, 1), (2, 1), (3, 1)]),
    "Goblin Archer": ("1x1", [(2, 1), (3, 1), (4, 1)]),
    "Merriod": ("2x2", [(1, 0), (0, 1), (1, 1)]),
    "Shadow Dragon": ("2x3", [(1, 0), (0, 1), (1, 1)]),
    "Zombie": ("1x1", [(2, 1), (3, 1), (4, 1)]),
    "Arachyura": ("2x2", [(1, 0), (0, 1), (1, 1)]),
    "Carrion Drake": ("1x1", [(0, 1), (1, 1), (2, 1)]),
    "Goblin Witcher": ("1x1", [(1, 1), (2, 1), (3, 1)]),
    "Volucrix Reaver": ("1x1", [(2, 0), (2, 1), (3, 1)]),
}
"""Size, and minions and masters against 2, 3 and 4 heroes."""

FIGURES = {
    "Barghest": [
        "4 4 gray | melee blue red | damage 1 | Howl",
        "4 6 gray | melee blue red | damage 2 | Howl, Night Stalker",
        "4 6 black | melee blue red | damage 2 | Howl",
        "4 8 black | melee blue red yellow | damage 2 | Howl, Night Stalker",
    ],
    "Cave Spider": [
        "4 3 gray | melee blue yellow | poisoned, damage 1 |",
        "4 5 gray | melee blue yellow | poisoned, damage 2 | Web",
        "4 5 gray | melee blue yellow yellow | poisoned, damage 2 |",
        "4 7 gray | melee blue yellow yellow | poisoned, damage 2, damage 1 | Web",
    ],
    "Elemental": [
        "4 4 black | ranged blue red |  | Air, Earth, Fire, Water",
        "4 6 black | ranged blue red |  | Air, Earth, Fire, Water",
        "4 8 black brown | ranged blue red yellow |  | Air, Earth, Fire, Water",
        "4 10 black brown | ranged blue red yellow |  | Air, Earth, Fire, Water",
    ],
    "Ettin": [
        "3 5 gray gray | melee blue red | damage 2 | Reach",
        "3 8 gray gray | melee blue red | damage 3 | Reach, Throw",
        "3 7 black gray | melee blue red red | damage 1 | Reach",
        "3 9 black gray | melee blue red red | damage 2 | Reach, Throw",
    ],
    "Flesh Moulder": [
        "4 4 gray | ranged blue yellow | mend 1, damage 1 |",
        "4 5 gray | ranged blue yellow | mend 2, damage 2 | Heal",
        "4 5 gray brown | ranged blue yellow | mend 2, damage 2 |",
        "4 7 gray brown | ranged blue yellow yellow | mend 3, damage 3 | Heal",
    ],
    "Goblin Archer": [
        "5 2 gray | ranged blue yellow | range 1, damage 1 | Cowardly, Scamper",
        "5 4 gray | ranged blue yellow | range 2, damage 2 | Scamper",
        "5 4 gray | ranged blue yellow | range 2, damage 2 | Cowardly, Scamper",
        "5 6 gray | ranged blue yellow yellow | range 3, damage 2 | Scamper",
    ],
    "Merriod": [
        "3 5 black | melee blue red | immobilized, damage 1 | Reach",
        "3 7 black | melee blue red | immobilized, damage 2 | Flail, Reach",
        "3 7 gray gray | melee blue red yellow | immobilized, damage 2 | Reach",
        "3 9 gray gray | melee blue red yellow | immobilized, damage 3 | Flail, Reach",
    ],
    "Shadow Dragon": [
        "3 6 gray gray | melee blue red | damage 1 | Shadow",
        "3 9 gray gray | melee blue red | Fire Breath, damage 2 | Shadow",
        "3 8 black gray | melee blue red red | damage 2 | Shadow",
        "3 10 black gray | melee blue red red | Fire Breath, damage 3 | Shadow",
    ],
    "Zombie": [
        "3 3 brown | melee blue yellow | diseased, damage 1 | Shambling",
        "3 6 brown | melee blue yellow | diseased, damage 1 | Grab, Shambling",
        "3 5 brown | melee blue yellow | diseased, damage 2 | Shambling",
        "3 9 brown | melee blue red yellow | diseased, damage 2 | Grab, Shambling",
    ],
    "Arachyura": [
        "3 5 gray brown | melee blue red green | pierce 1 for 2 | Pincer Attack",
        "3 7 gray brown | melee blue red green | pierce 2 for 2 | Lingering Curse, Pincer Attack",
        "3 7 black | melee blue red green | pierce 2 for 2 | Pincer Attack",
        "3 9 black | melee blue red green | pierce 3 for 2 | Lingering Curse, Pincer Attack",
    ],
    "Carrion Drake": [
        "5 6 gray | melee blue yellow | diseased, damage 1 | Fly",
        "5 8 gray | melee blue yellow | diseased, damage 2 | Fly, Plagued",
        "5 7 gray brown | melee blue yellow green | diseased, damage 1, damage 1 | Fly",
        "5 10 gray gray | melee blue yellow green | diseased, damage 2 | Fly, Plagued",
    ],
    "Goblin Witcher": [
        "4 3 gray | ranged blue yellow | cursed, range 1 |",
        "4 5 gray | ranged blue yellow | cursed, range 2 | Bewitch",
        "4 6 gray | ranged blue yellow | cursed, range 2, damage 1 |",
        "4 8 gray | ranged blue yellow green | cursed, range 2, damage 2 | Bewitch",
    ],
    "Volucrix Reaver": [
        "4 3 gray | melee blue yellow | pierce 2 | Skirmish",
        "4 5 gray | melee blue yellow | pierce 2, damage 1 | Ravage, Skirmish",
        "4 4 gray brown | melee blue red | pierce 2 | Skirmish",
        "4 6 gray brown | melee blue red | pierce 3, damage 2 | Ravage, Skirmish",
    ],
}
"""Act I minion and master, then Act II: Speed Health defense | attack | surges | abilities."""


@pytest.mark.card(
    "Barghest",
    "Cave Spider",
    "Elemental",
    "Ettin",
    "Flesh Moulder",
    "Goblin Archer",
    "Merriod",
    "Shadow Dragon",
    "Zombie",
    "Arachyura",
    "Carrion Drake",
    "Goblin Witcher",
    "Volucrix Reaver",
)
@pytest.mark.parametrize("group", FIGURES)
def test_a_group_has_its_printed_figures(group):
    games = [Scene(dict.fromkeys(HEROES[:count], ""), map=None).game for count in (2, 3, 4)]
    game, ranks = games[0], (Kind.MINION, Kind.MASTER)
    builds = [game.build(rank, group)._replace(act=act) for act in (1, 2) for rank in ranks]
    sheets = [game.library.sheet(build) for build in builds]
    assert [f"{printed.body(s)} | {printed.arms(s)}" for s in sheets] == FIGURES[group]
    limits = [tuple(roster.group_limit(game, group, rank) for rank in ranks) for game in games]
    assert (sheets[0].size, limits) == GROUPS[group]
