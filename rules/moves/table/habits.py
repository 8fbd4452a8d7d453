"""A player's habit for one card: always use it, only offer it, or wait for it."""

from typing import Literal

from rules.cards.schema.card_types import is_feat
from rules.cards.schema.power_types import Power
from rules.context import Context
from rules.moves.base import Move, side_of
from rules.powers import reactions, triggers
from rules.state import Figure, Game, Ref
from rules.state.table import Habit, Side, Table
from rules.text import names


class SetHabit(Move, frozen=True):
    """Set whether a card's optional powers are always used, only offered, or waited for."""

    IN_GAME = False
    UNDER_HOLD = True
    figure: Ref
    card: str
    habit: Habit | Literal["usual"]

    def side(self, game: Game) -> Side:
        return side_of(game.find(self.figure))

    def apply(self, ctx: Context) -> None:
        owner = ctx.game.find(self.figure)
        card = names.match(self.card, reacting_cards(ctx.game, owner), "card that reacts")
        key, habits = reactions.habit_key(ctx.game, owner, card), ctx.table.seats.habits
        if self.habit == "usual" or self.habit == usual_habit(ctx.table):
            habits.pop(key, None)
        else:
            habits[key] = self.habit
        ctx.say(f"{reaction_name(ctx.game, owner, card)} {HABITS[self.habit]}.")


HABITS: dict[Habit | Literal["usual"], str] = {
    "usual": "follows its player’s choice under My defenses",
    "always": "is used whenever it can be",
    "offer": "gets a button at its moment, but play does not wait",
    "wait": "stops play at its moment, and pings its player",
}


def usual_habit(table: Table) -> Literal["usual", "offer"]:
    """Return the habit of a card whose player has not set one."""
    return "usual" if table.waits_for_reactions else "offer"


def reaction_name(game: Game, figure: Figure, card: str) -> str:
    """Return the card's name, or for a hero's own card, "hero ability" or "heroic feat"."""
    held = next(each for each in game.sheet(figure).cards if each.name == card)
    if held.kind != "hero":
        return card
    parts = ("heroic feat" if is_feat(p) else "hero ability" for p in held.powers if _reacts(p))
    return f"{figure.name}’s {names.listed(dict.fromkeys(parts), 'or')}"


def _reacts(power: Power) -> bool:
    return not power.compulsory and power.when not in triggers.IN_A_TURN


def reacting_cards(game: Game, figure: Figure) -> list[str]:
    """Return the names of the figure's cards that have an optional reaction."""
    return [card.name for card in game.sheet(figure).cards if any(map(_reacts, card.powers))]
