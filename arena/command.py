"""The options of `allybot arena`, and running it."""

import argparse
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import get_args

from arena import games, report
from rules.cards import boxes
from rules.cards.library import built_in
from rules.errors import Refusal
from rules.player.levels import Level
from rules.player.preparation.veterans import ALLY_SKILLS, GOLD_FOR_EACH_HERO
from rules.quests import quest_reader
from rules.quests.quest_types import QuestFile
from rules.quests.shipped_quests import shipped
from rules.text import names

USUAL_GAMES = 100
MOST_GAMES = 100_000
MOST_JOBS = 61
"""The most worker processes that Windows allows."""
MOST_GOLD = 500
MOST_QUESTS_PLAYED = 20
LAST_SEED = 10**18


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("quest", metavar="QUEST", help="the name of a ready-made quest, or a quest file")
    add(
        "--games",
        type=_whole_number(1, MOST_GAMES),
        metavar="N",
        help=f"how many to play: by default {USUAL_GAMES}, or 1 with --log",
    )
    add(
        "--seed",
        type=_whole_number(0, LAST_SEED),
        default=0,
        metavar="S",
        help="the first game’s seed, by default 0; each further game takes the next number",
    )
    for side in ("heroes", "overlord"):
        add(
            f"--{side}",
            choices=get_args(Level),
            type=str.lower,
            default="normal",
            help=f"how well the bot plays the {side}: by default, normal",
        )
    add(
        "--after",
        type=_whole_number(0, MOST_QUESTS_PLAYED),
        default=0,
        metavar="N",
        help="give both sides the XP and gear of N quests played, and the party an ally of its own",
    )
    add(
        "--gold",
        type=_whole_number(0, MOST_GOLD),
        metavar="N",
        help=f"the gold that each of those quests paid each hero: by default, {GOLD_FOR_EACH_HERO}",
    )
    add(
        "--ally-skills",
        type=_whole_number(0, len(ALLY_SKILLS)),
        default=0,
        metavar="N",
        help="give the party’s own ally its first N skills, in the campaign’s order",
    )
    add(
        "--boxes",
        default="",
        metavar="NAMES",
        help="draw heroes and open groups from these boxes too, with commas between, or from all",
    )
    add("--hero", default="", metavar="NAME", help="put this hero, of any box, in every party")
    add(
        "--group",
        default="",
        metavar="NAME",
        help="make these monsters, of any box, each encounter’s first open group",
    )
    add("--idle-ally", action="store_true", help="skip every activation of every ally")
    add(
        "--jobs",
        type=_whole_number(1, MOST_JOBS),
        default=min(os.cpu_count() or 1, MOST_JOBS),
        metavar="N",
        help="how many games to play at once: by default, one on each core",
    )
    add("--log", action="store_true", help="print each game, move by move")


def run(options: argparse.Namespace) -> None:
    quest = find_quest(options.quest)
    count = options.games or (1 if options.log else USUAL_GAMES)
    seeds = range(options.seed, options.seed + count)
    conditions = games.Conditions(
        options.after,
        options.ally_skills,
        options.idle_ally,
        boxes.in_order(boxes.named(options.boxes)),
        options.hero and names.match(options.hero, built_in().cards.hero, "hero"),
        options.group and names.match(options.group, built_in().cards.monster, "monster"),
        GOLD_FOR_EACH_HERO if options.gold is None else options.gold,
    )
    if options.gold is not None and not conditions.quests_played:
        raise Refusal("--gold is what earlier quests paid, so it needs --after.")
    if conditions.group and all(g.card for each in quest.encounters for g in each.groups):
        raise Refusal(f"{quest.name} lists no open group, so it has no place for --group.")
    sides = f"{options.heroes} heroes", f"{options.overlord} overlord", *_in_words(conditions)
    print(
        f"{quest.name}: {', '.join(sides)}, "
        f"{names.counted(count, 'game')} from seed {options.seed}.",
        flush=True,
    )
    play = partial(
        games.play_game, quest, options.heroes, options.overlord, options.log, conditions=conditions
    )
    print(*report.lines(games.play_games(play, seeds, options.jobs)), sep="\n")


def _in_words(conditions: games.Conditions) -> Iterator[str]:
    if conditions.quests_played:
        yield f"after {names.counted(conditions.quests_played, 'quest')}"
    if conditions.gold != GOLD_FOR_EACH_HERO:
        yield f"{conditions.gold} gold a hero for each quest"
    if conditions.ally_skills:
        yield names.counted(conditions.ally_skills, "ally skill")
    if conditions.idle_ally:
        yield "idle ally"
    if conditions.boxes:
        yield "every box" if conditions.boxes == boxes.OTHER_BOXES else " + ".join(conditions.boxes)
    yield from (f"with {name}" for name in (conditions.hero, conditions.group) if name)


def find_quest(typed: str) -> QuestFile:
    """Read the file at this path, or else find the ready-made quest of this name."""
    path = Path(typed)
    if not path.is_file():
        if path.suffix or len(path.parts) > 1:
            raise Refusal(f"There is no quest file at {typed}.")
        return shipped()[names.match(typed, shipped(), "ready-made quest")]
    with path.open("rb") as file:
        quest = quest_reader.read(file.read(quest_reader.MAX_BYTES + 1))
    for number, encounter in enumerate(quest.encounters, 1):
        if encounter.map is None:
            raise Refusal(f"Encounter {number} has no map, and the bot needs one to play.")
    return quest


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most:,}")
        return int(text)

    return number
