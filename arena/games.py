"""Playing seeded games, on as many cores as are allowed."""

import random
import signal
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import Pool
from typing import NamedTuple

from msgspec import structs

from arena.game_log import GameLog
from rules.cards.box_contents import box_of
from rules.cards.boxes import in_order
from rules.cards.vocabulary import SideName
from rules.player.arena.lineups import HeroPool, Lineup, choose_lineup, choose_lineup_with_own_ally
from rules.player.arena.match import Fault, FavoriteGroup, IdleAlly, Match, Strategy
from rules.player.levels import Level
from rules.player.preparation.veterans import GOLD_FOR_EACH_HERO, veteran_table
from rules.quests.quest_types import Encounter, QuestFile


class Conditions(NamedTuple):
    """How far into a campaign the games are played, and who takes part."""

    quests_played: int = 0
    ally_skills: int = 0
    idle_ally: bool = False
    boxes: tuple[str, ...] = ()
    """The other boxes that heroes and open groups are drawn from."""
    hero: str = ""
    """A hero who is in every party."""
    group: str = ""
    """The monsters of each encounter's first open group. Their box counts as owned."""
    gold: int = GOLD_FOR_EACH_HERO
    """What each hero has gained from each quest played."""


NEW_PARTY = Conditions()


class Result(NamedTuple):
    """How one game went."""

    seed: int
    lineup: Lineup
    winner: SideName | None
    """None if the game did not finish."""
    encounter_winners: list[SideName]
    faults: list[Fault]
    log: list[str]
    rounds: Sequence[int] = ()
    """How many each finished encounter took."""


def set_up(
    quest: QuestFile, heroes: Level, overlord: Level, seed: int, conditions: Conditions = NEW_PARTY
) -> tuple[Lineup, Match]:
    """Set up one game. The seed alone decides its party and its shuffles, whatever the levels."""
    dice, choices = random.Random(f"dice {seed}"), random.Random(f"choices {seed}")

    def roll(_die: object) -> int:
        return dice.randrange(6)

    played, skills, idle_ally, boxes, hero, group, gold = conditions
    if group:
        quest = structs.replace(quest, encounters=tuple(map(_open_to_any_group, quest.encounters)))
    choose = choose_lineup_with_own_ally if played or skills else choose_lineup
    party, ally, own_ally = lineup = choose(quest, seed, choices.randrange, HeroPool(boxes, hero))
    key = f"shuffles {seed}"
    table = veteran_table(quest, party, roll, played, ally, key, own_ally, skills, gold)
    table.settings.boxes = in_order({*boxes, box_of("monster", group)})
    for_heroes = IdleAlly(heroes) if idle_ally else Strategy(heroes)
    for_overlord = FavoriteGroup(overlord, group) if group else Strategy(overlord)
    match = Match(table, {"heroes": for_heroes, "overlord": for_overlord}, roll, choices.randrange)
    return lineup, match


def _open_to_any_group(encounter: Encounter) -> Encounter:
    """Drop the traits of the encounter's first open group."""
    first = next((group for group in encounter.groups if not group.card), None)
    groups = (structs.replace(g, traits=()) if g is first else g for g in encounter.groups)
    return structs.replace(encounter, groups=tuple(groups))


def play_game(
    quest: QuestFile,
    heroes: Level,
    overlord: Level,
    logged: bool,
    seed: int,
    conditions: Conditions = NEW_PARTY,
) -> Result:
    """Set up one game, and play it to its end."""
    lineup, match = set_up(quest, heroes, overlord, seed, conditions)
    return play_out(match, lineup, seed, logged)


def play_out(match: Match, lineup: Lineup, seed: int, logged: bool) -> Result:
    """Play a match to its end."""
    log = GameLog(match)
    for played in match.moves():
        if logged:
            log.add(played)
    lines = log.lines if logged else []
    return Result(seed, lineup, match.winner, match.winners, match.faults, lines, match.rounds)


def play_games(play: Callable[[int], Result], seeds: range, jobs: int) -> list[Result]:
    """Play a game for each seed, with a progress bar if there is a terminal to show it."""
    jobs = min(jobs, len(seeds))
    if jobs == 1:
        return _collect(map(play, seeds), len(seeds))
    with Pool(jobs, _start_worker, (play,)) as pool:
        return _collect(pool.imap(_play_in_worker, seeds), len(seeds))


_workers_play: Callable[[int], Result]


def _start_worker(play: Callable[[int], Result]) -> None:
    """Keep `play` for all the worker's games, so that what is cached for its quest is reused."""
    global _workers_play
    _workers_play = play
    # Ctrl+C is for the main process alone, which then ends the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play_in_worker(seed: int) -> Result:
    return _workers_play(seed)


def _collect(results: Iterator[Result], count: int) -> list[Result]:
    # Imported here, so that a running bot does not hold these 2 MB.
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as progress:
        return list(progress.track(results, count, description="Playing"))
