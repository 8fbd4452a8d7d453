"""Stopping cards that set each other off without end, or that never stop asking (GEN-5).

Only those cards' steps are dropped, so a turn or a round that was ending still ends.
"""

from collections import Counter

from rules import work_limit
from rules.state import Quest
from rules.state.quest import AnyStep
from rules.state.steps import MAX_STEPS, PendingEffects, TurnChange, Window
from rules.tokens import map_tokens

MAX_LAPS = 20
"""How often a loop of cards may come back to where it was."""
MAX_LAPS_WITH_CLICKS = 3
"""The same, in a move that answers a question or a card, where each lap may cost a click."""
MAX_CLICKS = 30
"""The answers and attacks that one use of a power may ask of the players."""
MAX_DEPTH = MAX_STEPS - 2
"""The most steps on the stack. It leaves room for a step that waits, and for its question."""


def card_behind(steps: list[AnyStep]) -> str:
    """Name the card that caused the top step. Empty if the game's own rules did."""
    return next(filter(None, map(_card_of, reversed(steps))), "")


def _card_of(step: AnyStep) -> str:
    return step.scope.card if isinstance(step, (PendingEffects, Window)) else ""


def count_clicks(quest: Quest, clicks: int) -> None:
    """Charge the players' clicks to every power that is under way."""
    for step in quest.steps if clicks else ():
        if isinstance(step, PendingEffects):
            step.clicks = min(step.clicks + clicks, MAX_CLICKS + 1)


def stop(quest: Quest, clicked: bool) -> None:
    """Cut short the cards that loop or ask too much, and drop the steps of every cut card."""
    steps = quest.steps
    for card in _looping(steps, MAX_LAPS_WITH_CLICKS if clicked else MAX_LAPS):
        work_limit.cut(card)
    for step in steps:
        too_deep = len(steps) > MAX_DEPTH
        if too_deep or (isinstance(step, PendingEffects) and step.clicks > MAX_CLICKS):
            work_limit.cut(_card_of(step))
    if cut := work_limit.cut_short():
        for step in steps:
            # The emptied step stays, because the steps above it store their results in it.
            if isinstance(step, PendingEffects) and step.scope.card in cut:
                step.effects, step.card = [], []
        steps[:] = [s for s in steps if not (isinstance(s, Window) and s.scope.card in cut)]
    if len(steps) > MAX_DEPTH:
        drop_all_but_turns(quest)


def drop_all_but_turns(quest: Quest) -> None:
    """Drop every step but the starts and ends of turns and rounds. This is the last resort."""
    quest.steps[:] = [step for step in quest.steps if isinstance(step, TurnChange)][:MAX_DEPTH]


def _looping(steps: list[AnyStep], most_laps: int) -> list[str]:
    """Name the cards in a loop. There is one if a card is on the stack too often for a figure."""
    if len(steps) <= most_laps:
        return []
    laps = Counter(filter(None, map(_place_in_a_loop, steps)))
    if max(laps.values(), default=0) <= most_laps:
        return []
    return [card for (card, _, _), count in laps.items() if count > 1]


def _place_in_a_loop(step: AnyStep) -> tuple[str, str, tuple[int, ...]] | None:
    """The card, moment and figures of a step, which are the same on each lap of a loop."""
    match step:
        case Window(scope=scope) if scope.card:
            return scope.card, step.moment, tuple(scope.roles.get("subject", ()))
        # A search under way is part of the card that began it, and no further lap.
        case PendingEffects(scope=scope) if not map_tokens.is_under_way(scope):
            return scope.card, "", tuple(scope.roles.get("owner", ()))
    return None
