"""The long run: whole campaigns over many seeds, and who wins our two quests.

Ctrl+C stops it with the figures so far, unless it is against the bot.
"""

import argparse
import asyncio
import os
import sys
import traceback
from collections import Counter, defaultdict
from contextlib import nullcontext, suppress
from functools import partial
from itertools import product
from typing import get_args

import arena.report
from arena.command import find_quest
from arena.games import play_games
from bot import collect_garbage_seldom
from rules.player.levels import Level
from tests.campaign import against_the_bot
from tests.campaign.campaign import BRANCHES, OURS, Campaign, quests
from tests.campaign.channel import opened
from tests.campaign.shortcut import Shortcut, no_pictures

COUNTED = {
    "interactions": "interactions",
    "EndQuest": "quests",
    "restarts": "restarts",
    "Undo": "undos",
    "ImportGame": "imports",
}


async def play(seed, ally, size, options, wins):
    """Whether the campaign came to its end without a fault."""
    async with nullcontext(Shortcut(seed)) if options.balance else opened(seed) as channel:
        habits = {"whims": 0, "calm": 0} if options.balance else {}
        campaign, fault = Campaign(channel, seed, ally, **habits), ""
        try:
            await campaign.set_up(size, a_player_each=True)
            for name in quests(ally)[: options.quests or (len(OURS) if options.balance else None)]:
                await campaign.play(name)
                await campaign.between_quests()
        except Exception:
            fault = traceback.format_exc(-3)
    for name, encounter, side in campaign.winners:
        wins[name, encounter, ally, size][side] += 1
    if fault or not options.balance:
        counts = ", ".join(f"{channel.auditor.tally[key]} {word}" for key, word in COUNTED.items())
        print(f"Seed {seed}, {ally}, {size} heroes: {counts}. {fault or 'No fault.'}", flush=True)
    return not fault


def report(wins):
    print(f"\n{'Quest':18} Encounter  {'Ally':8} Heroes  Games  Heroes win  Overlord wins")
    for (name, encounter, ally, size), won in sorted(wins.items()):
        games = won.total()
        shares = f"{won['heroes'] / games:10.0%}  {won['overlord'] / games:13.0%}"
        print(f"{name:18} {encounter:9}  {ally:8} {size:6}  {games:5}  {shares}")


def play_against_the_bot(options):
    """Whether every game came to its end without a fault."""
    clean, seeds = True, range(options.first, options.first + options.games)
    for quest in map(find_quest, [options.quest] if options.quest else OURS):
        print(f"{quest.name}: the bot plays {options.bot}, at {options.level}.", flush=True)
        game = partial(against_the_bot.play_game, quest, options.bot, options.level, options.log)
        results = play_games(game, seeds, options.jobs)
        print(*arena.report.lines(results), sep="\n", flush=True)
        clean &= not any(result.faults for result in results)
    return clean


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.campaign", description=__doc__)
    add = parser.add_argument
    add("--seeds", type=int, default=1, help="how many; each is played with each ally and party")
    add("--first", type=int, default=0, help="the first seed")
    add("--quests", type=int, help="stop after this many")
    add("--ally", choices=BRANCHES, nargs="+", default=list(BRANCHES))
    add("--heroes", type=int, choices=(2, 3, 4), nargs="+", default=[2, 4])
    add("--balance", action="store_true", help="only our quests, with no Discord or random clicks")
    add("--no-pictures", action="store_true", help="faster, and implied by --balance")
    add = parser.add_argument_group("against the bot, with a new party for each quest").add_argument
    add("--bot", choices=("heroes", "overlord", "nobody"), help="the side that the bot takes")
    add("--level", choices=get_args(Level), default="hard")
    add("--games", type=int, default=12, help="for each quest, with seeds from --first up")
    add("--quest", help="only this one of ours")
    add("--jobs", type=int, default=os.cpu_count(), help="how many games to play at once")
    add("--log", action="store_true", help="print each game, move by move")
    options, wins, clean = parser.parse_args(), defaultdict(Counter), True
    collect_garbage_seldom()
    if options.bot:
        return 0 if play_against_the_bot(options) else 1
    seeds = range(options.first, options.first + options.seeds)
    pictures = no_pictures() if options.balance or options.no_pictures else nullcontext()
    with pictures, suppress(KeyboardInterrupt):
        for seed, ally, size in product(seeds, options.ally, options.heroes):
            clean &= asyncio.run(play(seed, ally, size, options, wins))
    report(wins)
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())
