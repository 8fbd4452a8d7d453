"""What each level takes into account when it plans an activation."""

from typing import NamedTuple

from rules.cards.vocabulary import SideName
from rules.player.levels import Level


class Style(NamedTuple):
    """How one level of the bot weighs its plans. A weight of 0 ignores that factor."""

    breadth: int
    """How many first actions it follows to the end of the activation."""
    focus: float
    """The weight of finishing a figure off, and of the figures that matter to the quest."""
    caution: float
    """The weight of the damage that it risks where it stops."""
    blocking: float
    """The weight of standing in the enemy's way."""
    randomness: float
    """The most that chance adds to the worth of a plan."""
    teamwork: bool = False
    """Whether heroes put off a guarded errand, escort a friend and allow for delays."""
    lies_in_wait: bool = False
    """Whether monsters gather where the heroes must come, while time runs against the heroes."""
    watches_the_quest: bool = False
    """Whether monsters aim at whoever could decide the quest, and put guarding friends first."""
    finishes_together: bool = False
    """Whether monsters prefer a target that they can defeat between them in this turn."""
    needed_ally: float = 0
    """What defeating an ally gains, if the ally has an errand that no hero can run.

    A style that `watches_the_quest` has higher prices of its own.
    """


STYLES: dict[SideName, dict[Level, Style]] = {
    "heroes": {
        "easy": Style(breadth=0, focus=0.15, caution=0, blocking=0, randomness=1.5),
        "normal": Style(breadth=3, focus=0.3, caution=0.6, blocking=0, randomness=0),
        "hard": Style(breadth=10, focus=1.1, caution=1, blocking=0, randomness=0, teamwork=True),
    },
    "overlord": {
        "easy": Style(breadth=0, focus=0.15, caution=0, blocking=0, randomness=2),
        "normal": Style(
            breadth=3, focus=0.45, caution=0.6, blocking=0, randomness=0, needed_ally=5
        ),
        "hard": Style(
            breadth=10,
            focus=1,
            caution=0.8,
            blocking=1,
            randomness=0,
            lies_in_wait=True,
            watches_the_quest=True,
            finishes_together=True,
        ),
    },
}
