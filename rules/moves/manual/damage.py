"""What cards and quests do to a figure: damage, fatigue, conditions and tests.

A field left empty is asked for, which is how these work by button.
"""

from collections.abc import Callable, Iterator
from typing import ClassVar

from rules.cards.values import Attribute, Condition, Kind
from rules.context import Context
from rules.errors import Refusal
from rules.figures import conditions, health
from rules.moves.base import Move, check_amount
from rules.state import Figure, Game, Ref
from rules.state.steps import PendingTest
from rules.turns import turn_checks


class _OnFigure(Move, frozen=True):
    PROMPT: ClassVar[str]
    figure: Ref | None = None

    def suits(self, game: Game, figure: Figure) -> bool:
        """Whether to list the figure when asking."""
        return figure.standing

    def who(self, ctx: Context) -> Figure:
        if self.figure is not None:
            return ctx.game.find(self.figure)
        suitable = [figure for figure in ctx.game.figures if self.suits(ctx.game, figure)]
        return ctx.ask_figure("f", self.PROMPT, suitable)

    def check(self, ctx: Context) -> None:
        ctx.game.require_quest()
        if self.figure is not None:
            self.check_figure(ctx, self.who(ctx))
        elif not any(self.suits(ctx.game, figure) for figure in ctx.game.figures):
            raise Refusal("No figure in play can be chosen for that just now.")

    def check_figure(self, ctx: Context, figure: Figure) -> None:
        turn_checks.check_standing(figure)


class _ByAmount(_OnFigure, frozen=True):
    HOW_MUCH: ClassVar[str]
    amount: int | None = None

    def give(self, ctx: Context, effect: Callable[[Context, Figure, int], None]) -> None:
        """Apply the effect to the figure, asking for the figure and the amount if not given."""
        figure, amount = self.who(ctx), self.amount
        if amount is None:
            prompt = self.HOW_MUCH.format(figure=ctx.game.show(figure))
            amount = ctx.ask_number("n", prompt, range(1, 11))
        check_amount(amount)
        effect(ctx, figure, amount)


class Damage(_ByAmount, frozen=True):
    """Make a figure suffer damage, with no defense roll (FAT-6)."""

    PROMPT = "Who suffers damage?"
    HOW_MUCH = "{figure} suffers damage: how much?"

    def apply(self, ctx: Context) -> None:
        self.give(ctx, health.suffer)


class Heal(_ByAmount, frozen=True):
    PROMPT = "Who recovers damage?"
    HOW_MUCH = "{figure} recovers damage: how much?"

    def suits(self, game: Game, figure: Figure) -> bool:
        return bool(figure.damage) and (figure.standing or figure.kind is Kind.HERO)

    def check_figure(self, ctx: Context, figure: Figure) -> None:
        if figure.defeated and figure.kind is Kind.ALLY:
            ctx.forbid(f"{figure.name} is defeated, and out until the next encounter.", "ALLY-22")
        elif figure.kind is not Kind.HERO:
            turn_checks.check_standing(figure)

    def apply(self, ctx: Context) -> None:
        self.give(ctx, health.heal)


class SufferFatigue(_ByAmount, frozen=True):
    PROMPT = "Who suffers fatigue?"
    HOW_MUCH = "{figure} suffers fatigue: how much?"

    def apply(self, ctx: Context) -> None:
        self.give(ctx, health.suffer_fatigue)


class RecoverFatigue(_ByAmount, frozen=True):
    PROMPT = "Who recovers fatigue?"
    HOW_MUCH = "{figure} recovers fatigue: how much?"

    def suits(self, game: Game, figure: Figure) -> bool:
        return figure.standing and figure.kind is Kind.HERO and bool(figure.fatigue)

    def check_figure(self, ctx: Context, figure: Figure) -> None:
        turn_checks.check_standing(figure)
        if figure.kind is not Kind.HERO:
            raise Refusal(f"{figure.name} has no Stamina, and so no fatigue to recover.")

    def apply(self, ctx: Context) -> None:
        self.give(ctx, lambda ctx, figure, amount: health.heal(ctx, figure, 0, amount))


def _ask_condition(ctx: Context, options: list[Condition]) -> Condition:
    return ctx.pick_labelled("c", "Which condition?", options)


def _possible_conditions(game: Game, figure: Figure) -> Iterator[Condition]:
    return (each for each in Condition if not conditions.immune(game, figure, each))


class AddCondition(_OnFigure, frozen=True):
    PROMPT = "Who gains a condition?"
    condition: Condition | None = None

    def suits(self, game: Game, figure: Figure) -> bool:
        return figure.standing and any(_possible_conditions(game, figure))

    def apply(self, ctx: Context) -> None:
        figure = self.who(ctx)
        open_to = list(_possible_conditions(ctx.game, figure))
        if not open_to and not self.condition:
            ctx.forbid(f"{figure.name}’s cards say that it cannot have any condition.", "GEN-1")
        condition = self.condition or _ask_condition(ctx, open_to or list(Condition))
        if condition not in open_to:
            ctx.forbid(f"{figure.name}’s cards say that it cannot be {condition.label}.", "GEN-1")
        conditions.afflict(ctx, figure, condition)
        ctx.say(f"{condition.label}: {conditions.SUMMARY[condition]}.")


class RemoveCondition(_OnFigure, frozen=True):
    PROMPT = "Who discards a condition?"
    condition: Condition | None = None

    def suits(self, game: Game, figure: Figure) -> bool:
        return figure.standing and bool(figure.conditions)

    def check_figure(self, ctx: Context, figure: Figure) -> None:
        if not figure.conditions or self.condition not in (None, *figure.conditions):
            lacking = f"is not {self.condition.label}" if self.condition else "has no conditions"
            raise Refusal(f"{figure.name} {lacking}.")

    def apply(self, ctx: Context) -> None:
        figure = self.who(ctx)
        conditions.discard(ctx, figure, self.condition or _ask_condition(ctx, figure.conditions))


class AttributeTest(_OnFigure, frozen=True):
    """Have a figure test an attribute. `shields` is the result, if the players rolled it."""

    PROMPT = "Who takes the test?"
    attribute: Attribute | None = None
    shields: int | None = None

    def apply(self, ctx: Context) -> None:
        check_amount(self.shields or 0, 0)
        figure = self.who(ctx)
        attribute = self.attribute or ctx.pick_labelled("a", "Which attribute?", list(Attribute))
        typed = self.shields or 0
        ctx.then(PendingTest(figure.id, attribute, "", [], typed, self.shields is not None, typed))
