"""The CPU time of random play through the engine's front, against release 5e607ed."""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.serving import Row
from rules import api
from rules.dice import Die
from rules.player import random_player

RELEASE = "5e607ed"
QUEST = "The Marsh Beacon"
PARTY = {"Syndrael": "Knight", "Jain": "Thief", "Leoric": "Runemaster", "Avric": "Disciple"}
WARM_UP, SEEDS = 0, range(1, 7)
HERE = Path(__file__).parent


class Played(NamedTuple):
    """The CPU time and the length of one or more games."""

    seconds: float
    moves: float
    rounds: float


def play_encounter(seed: int) -> Played:
    chance = random.Random(seed)

    def roll(die: Die) -> int:
        return chance.randrange(6)

    table = api.new_table(QUEST, PARTY, roll, "Serena", str(seed))
    moves, start = 0, time.process_time()
    while not table.game.require_quest().winner:
        random_player.play_next(table, roll, chance.randrange)
        moves += 1
    return Played(time.process_time() - start, moves, table.game.require_quest().round)


@contextmanager
def released_engine() -> Iterator[Callable[[int], Played]]:
    """Take the release's rules from git, and yield a function that plays a game on them."""
    archive = subprocess.check_output(["git", "archive", RELEASE, "rules"], cwd=HERE.parent)
    party = [f"{hero}={hero_class}" for hero, hero_class in PARTY.items()]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
        with subprocess.Popen(
            [sys.executable, HERE / "released_player.py", QUEST, *party],
            env={"PYTHONPATH": folder},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as player:

            def play(seed: int) -> Played:
                assert player.stdin
                assert player.stdout
                print(seed, file=player.stdin, flush=True)
                return Played(*map(float, player.stdout.readline().split()))

            yield play


async def rounds() -> AsyncIterator[Row]:
    with released_engine() as play_released:
        play_encounter(WARM_UP), play_released(WARM_UP)
        games = [(play_encounter(seed), play_released(seed)) for seed in SEEDS]
    ours, theirs = (Played(*map(sum, zip(*side, strict=True))) for side in zip(*games, strict=True))
    a, b = (1000 * side.seconds / side.rounds for side in (ours, theirs))
    yield f"A round of random play (ms) / {RELEASE}", a, b, f"{b / a:.1f} times as fast; target 3"
    a, b = (1000 * side.seconds / side.moves for side in (ours, theirs))
    lengths = (
        f"{ours.moves / ours.rounds:.0f} moves a round, against {theirs.moves / theirs.rounds:.0f}"
    )
    yield f"A move of random play (ms) / {RELEASE}", a, b, f"{b / a:.1f} times as fast; {lengths}"
