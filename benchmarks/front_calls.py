"""The CPU time of each thing that a program asks of the engine, over seeded random games."""

import random
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from functools import partial
from statistics import mean, quantiles

from benchmarks.random_play import PARTY, QUEST, WARM_UP
from benchmarks.serving import Row
from rules import api
from rules.attack import legal_targets
from rules.dice import Die
from rules.figures import positions
from rules.legal import figure_moves, move_and_act, walks
from rules.odds.by_space import OddsBySpace
from rules.player import random_player
from rules.state import Figure
from rules.state.table import Table

SEEDS = range(1, 4)
COPY = "api.copy"
Question = Callable[[], object]


def _about_the_active_figure(table: Table, figure: Figure) -> dict[str, Question]:
    game = table.game
    questions: dict[str, Question] = {
        "A figure’s walks": partial(walks.walks, table, figure),
        "The places that it can act from": partial(
            move_and_act.positions_to_act_from, table, figure
        ),
        "The distance to every space": partial(positions.distances, game, figure.spaces),
    }
    for enemy in legal_targets.enemies(game, figure)[:1]:
        questions["The distance to an enemy"] = partial(positions.distance, game, figure, enemy)
        questions["Sight of an enemy"] = partial(positions.sees, game, figure, enemy)
        for arms in figure_moves.usable_weapons(game, figure).values():
            if arms.weapon:
                odds = OddsBySpace(game, figure).odds
                questions["An attack’s odds"] = partial(odds, arms.weapon, enemy, figure.spaces)
    return questions


def _time_an_encounter(seed: int, taken: dict[str, list[float]]) -> None:
    """Play as a program would. A question may find what an earlier one left in a cache."""
    chance = random.Random(seed)

    def roll(die: Die) -> int:
        return chance.randrange(6)

    def timed(what: str, question: Question) -> None:
        start = time.thread_time()
        question()
        taken[what].append(1000 * (time.thread_time() - start))

    table = api.new_table(QUEST, PARTY, roll, "Serena", str(seed))
    while not (quest := table.game.require_quest()).winner:
        seat = (api.awaited(table).seats or list(table.seat_names()))[0]
        timed(COPY, partial(api.copy, table))
        timed("api.view", partial(api.view, table, seat))
        if (active := table.game.active) and active.spaces and not quest.steps:
            for what, question in _about_the_active_figure(table.cached(), active).items():
                timed(what, question)
        timed("api.legal_moves", partial(api.legal_moves, table, seat))
        if move := random_player.choose_move(table, seat, chance.randrange):
            timed("api.play", partial(api.play, table, seat, move, roll))
        else:
            random_player.play_next(table, roll, chance.randrange)


async def calls() -> AsyncIterator[Row]:
    taken: dict[str, list[float]] = defaultdict(list)
    _time_an_encounter(WARM_UP, defaultdict(list))
    for seed in SEEDS:
        _time_an_encounter(seed, taken)
    for what, times in taken.items():
        remark = f"one in twenty takes over {quantiles(times, n=20)[-1]:.2f} ms"
        yield f"{what} (ms) / a copy", mean(times), mean(taken[COPY]), remark
