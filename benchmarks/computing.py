"""Odds against icepool, the picture against its encoding, and a huge map against a usual one."""

import time
from collections.abc import AsyncIterator, Callable
from functools import partial
from statistics import median

from benchmarks.serving import Row
from cogs.ui.map import key, palette, picture, terrain
from rules.board import mapfile
from rules.cards.library import built_in
from rules.combat import odds
from rules.dice import Die, parse_pool
from rules.moves.maps import LoadMap, PlaceParty
from rules.moves.rounds import StartTurn
from rules.offers.panel import offers
from rules.state.attack import Against, Bonuses
from rules.state.table import Table
from tests.support import halls, oracle
from tests.support.game import OLGA, Play


def _in_turns(repeats: int, *works: Callable[[], object]) -> list[float]:
    times: list[list[float]] = [[] for _ in works]
    for _ in range(repeats):
        for work, taken in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            taken.append((time.perf_counter() - start) * 1000)
    return [median(taken) for taken in times]


def _odds(name: str, defense: str, distance: int, modified: bool = False) -> Row:
    cards, bonuses, against = built_in().cards, Bonuses(), Against()
    if modified:
        bonuses = Bonuses(range=1, hearts=-1, toll=1, dice=(Die.GREEN,))
        against = Against(damage=1, dice=(Die.BROWN,), blank_shields=1)
    question = (cards.ally | cards.item)[name].attack, parse_pool(defense, "defense"), distance
    ours, theirs = _in_turns(
        30,
        lambda: odds.exact(*question, bonuses=bonuses, against=against),
        lambda: oracle.damage(*question, bonuses, against),
    )
    what = (
        f"Odds of {name} against {defense}{', with modifiers' if modified else ''} (ms) / icepool"
    )
    return what, ours, theirs, f"{theirs / ours:.0f} times faster; target 30"


async def exact_odds() -> AsyncIterator[Row]:
    yield _odds("Raythen", "gray", 4)
    yield _odds("Rune of Misery", "black gray", 4)
    yield _odds("Staff of the Wild", "black gray gray", 5)
    yield _odds("Rune of Misery", "black gray", 4, modified=True)


def _picture(name: str) -> list[Row]:
    play, view = Play(heroes=4), picture.View()
    play.do(LoadMap(mapfile.read(mapfile.built_in()[name])))
    play.do(PlaceParty())
    image = picture.paint(play.game, view)

    def uncached() -> None:
        terrain.layer.cache_clear()
        key.paint.cache_clear()
        picture.draw(play.game, view)

    cold, warm, encoding = _in_turns(
        40, uncached, lambda: picture.draw(play.game, view), lambda: palette.encode(image)
    )
    return [
        (f"Picture of {name} (ms) / encoding it", warm, encoding, "target 2×"),
        ("The same, with its terrain not yet cached", cold, encoding, "target 2×"),
    ]


async def pictures() -> AsyncIterator[Row]:
    for name in mapfile.built_in():
        for row in _picture(name):
            yield row


def _in_a_turn(play: Play, monsters: bool) -> Table:
    """Only a figure's own panel works out its attacks and their odds."""
    if monsters:
        play.to_overlord()
        play.do(StartTurn(play.game.monsters[0].id), OLGA)
    else:
        play.do(StartTurn(play.ally.id))
    return play.table


async def panels() -> AsyncIterator[Row]:
    builds = (halls.largest_hall, halls.hall)
    tables = [_in_a_turn(build(), monsters) for monsters in (False, True) for build in builds]
    [first] = _in_turns(1, lambda: offers(tables[0]))
    times = _in_turns(15, *(partial(offers, table) for table in tables))
    remark = f"target 5×; {first:.0f} ms the first time in a process"
    what = "Slowest panel, 60×60 with 50 figures (ms) / 25×20 with 20"
    yield what, max(times[0::2]), max(times[1::2]), remark
