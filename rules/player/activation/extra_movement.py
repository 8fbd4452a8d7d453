"""Whether a monster would put a card's movement points to any use."""

from dataclasses import replace

from rules import api
from rules.api import Command
from rules.player.activation.plans import Planner
from rules.player.activation.situation import Situation
from rules.player.thinking import Thinking
from rules.state import Figure

LEAST_GAIN = 1.0
"""How much better its activation must become, for the card to be spent."""


def would_be_used(thinking: Thinking, monster: Figure, card: Command) -> bool:
    """Whether the monster's best plan is clearly better once this card is played.

    A card's price only supposes where the monster goes. A guard, for one, stays at its post.
    """
    if not api.is_legal(thinking.table, thinking.seat, card):
        return False
    table = api.copy(thinking.table)
    api.play(table, thinking.seat, card, lambda die: 0)
    if table.game.require_quest().steps:
        return True
    after = replace(thinking, table=table.cached())
    return _best_worth(after, monster) >= _best_worth(thinking, monster) + LEAST_GAIN


def _best_worth(thinking: Thinking, monster: Figure) -> float:
    monster = thinking.game.find(monster.id)
    plans = Planner(Situation(thinking), monster).plans() if monster.spaces else []
    return plans[0].worth if plans else 0.0
