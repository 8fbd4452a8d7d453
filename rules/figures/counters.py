"""The numbers that an encounter keeps, such as an alarm or the villagers saved."""

from rules.context import Context
from rules.errors import Refusal
from rules.quests.quest_types import MAX_COUNTERS
from rules.state import Quest
from rules.state.limits import MAX_COUNT
from rules.text import names

MOST = MAX_COUNT


def known_as(quest: Quest, name: str) -> str:
    """The stored spelling of a counter's name, or `name` itself if there is no such counter."""
    same = (own for own in quest.counters if names.identity(own) == names.identity(name))
    return next(same, name)


def value(quest: Quest, name: str) -> int:
    return quest.counters.get(known_as(quest, name), 0)


def set_to(ctx: Context, name: str, number: int) -> None:
    """Set a counter, creating it if needed, and announce any change."""
    counters, name = ctx.quest.counters, known_as(ctx.quest, name)
    if name not in counters and len(counters) == MAX_COUNTERS:
        raise Refusal(f"An encounter has at most {MAX_COUNTERS} counters. Remove one first.")
    before, counters[name] = counters.get(name), max(-MOST, min(number, MOST))
    if counters[name] != before:
        ctx.say(f"{names.capitalized(name)}: now {counters[name]}.")
