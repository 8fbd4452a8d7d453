"""Work timed by itself: the odds, the map's picture, and the panel on the largest maps."""

import copy
import time
from collections.abc import AsyncIterator, Callable
from statistics import median

from msgspec import msgpack

from benchmarks import extremes
from benchmarks.serving import Row
from bot import collect_garbage_seldom
from cogs.ui import messages
from cogs.ui.map import legend, palette, picture, terrain
from db.records import History, Record
from rules.attack import damage_odds
from rules.board.files import mapfile
from rules.cards.library import built_in
from rules.dice import Die, parse_pool
from rules.moves.manual.maps import LoadMap, PlaceParty
from rules.moves.play.rounds import StartTurn
from rules.secrets.view import public
from rules.state.attack import Bonuses, TargetBonuses
from rules.state.table import Table
from tests.support import halls, oracle
from tests.support.game import ANN, OLGA, Play

PANEL_ROUNDS = 21


def _in_turns(repeats: int, *works: Callable[[], object]) -> list[float]:
    times: list[list[float]] = [[] for _ in works]
    for _ in range(repeats):
        for work, taken in zip(works, times, strict=True):
            start = time.thread_time()
            work()
            taken.append((time.thread_time() - start) * 1000)
    return [median(taken) for taken in times]


def _odds(name: str, defense: str, distance: int, modified: bool = False) -> Row:
    cards, bonuses, against = built_in().cards, Bonuses(), TargetBonuses()
    if modified:
        bonuses = Bonuses(range=1, hearts=-1, toll=1, dice=(Die.GREEN,))
        against = TargetBonuses(damage=1, dice=(Die.BROWN,), blank_shields=1)
    question = (cards.ally | cards.item)[name].attack, parse_pool(defense, "defense"), distance
    ours, theirs = _in_turns(
        15,
        lambda: damage_odds.exact(*question, bonuses=bonuses, against=against),
        lambda: oracle.damage(*question, bonuses, against),
    )
    what = f"Odds of {name} against {defense}{', with modifiers' if modified else ''}"
    remark = f"{theirs / ours:.0f} times as fast as a model that was not written for speed"
    return f"{what} (ms) / the tests’ brute-force oracle", ours, theirs, remark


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
        terrain.small_layer.cache_clear()
        terrain.large_layer.cache_clear()
        legend.paint.cache_clear()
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


def _each_turn(play: Play) -> list[bytes]:
    """Saved as each kind of figure starts its turn: only then are its attacks worked out."""
    game, saved, start = play.game, [], copy.deepcopy(play.table)
    kinds = {(figure.group, figure.kind): figure for figure in game.standing}
    for figure in kinds.values():
        play.table = copy.deepcopy(start)
        if figure.is_monster:
            play.to_overlord()
        play.do(StartTurn(figure.id), OLGA if figure.is_monster else ANN)
        saved.append(msgpack.encode(public(play.table)))
    return saved


async def _panel_time(saved: bytes) -> float:
    """The CPU milliseconds to build the bot's panel from a freshly loaded table, as for a click."""
    start = time.process_time()  # A large table's panel is built in another thread.
    await messages.panel(Record(0, msgpack.decode(saved, type=Table), History()))
    return (time.process_time() - start) * 1000


async def _slowest_panels(tables: dict[str, Play]) -> dict[str, float]:
    """The time of each table's slowest panel. The tables take turns, to share any slow spell."""
    turns = [(name, saved) for name, play in tables.items() for saved in _each_turn(play)]
    rounds = [[await _panel_time(saved) for _, saved in turns] for _ in range(PANEL_ROUNDS)]
    slowest = dict.fromkeys(tables, 0.0)
    for (name, _), times in zip(turns, zip(*rounds, strict=True), strict=True):
        slowest[name] = max(slowest[name], median(times))
    return slowest


async def panels() -> AsyncIterator[Row]:
    tables = {
        "usual": extremes.usual_table(),
        "45 monsters in sight": extremes.brawl(),
        "45 large monsters out of sight": halls.largest_hall(),
    }
    collect_garbage_seldom()  # As the bot does.
    slowest = await _slowest_panels(tables)
    usual = slowest.pop("usual")
    for name, worst in slowest.items():
        yield f"Slowest panel, 60×60 with {name} (ms) / a full table’s", worst, usual, "target 2×"
