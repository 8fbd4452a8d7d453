"""The button and the page for applying what a hero's or monster's card leaves to the players."""

from collections.abc import Iterator

from cogs.panel.availability import is_available
from cogs.panel.bookkeeping import DAMAGE_AND_CONDITIONS, FATIGUE
from cogs.panel.offer_types import Offer, Page
from rules.cards import by_hand
from rules.moves.play import attack_roll
from rules.state.table import Table

APPLY_BY_HAND = Offer("Apply a card…", Page("apply by hand"))
_TOOLS = (
    Offer("Add to the roll…", attack_roll.AddToRoll()),
    Offer("Reroll…", attack_roll.Reroll()),
    *DAMAGE_AND_CONDITIONS,
    *FATIGUE,
)


def left_to_players(table: Table) -> list[str]:
    """A line for each effect that players must apply, of any figure in this encounter.

    A defeated figure counts, since its card may take effect as it falls.
    """
    return [f"{name}: {text}" for name, text in dict.fromkeys(_effects(table))]


def any_left_to_players(table: Table) -> bool:
    return any(_effects(table))


def _effects(table: Table) -> Iterator[tuple[str, str]]:
    for figure in table.game.figures:
        yield from by_hand.on_sheet(table.game.sheet(figure))


def tools(table: Table) -> list[Offer]:
    """The ways to apply an effect by hand that can be taken now."""
    place = [Offer("Move a figure…", Page("place figure"))] if table.game.board else []
    return [*(offer for offer in _TOOLS if is_available(table, offer)), *place]
