"""What every move has, and what every action of a figure has."""

from typing import ClassVar

from msgspec import Struct, json

from rules.cards.values import Kind
from rules.context import Context
from rules.errors import Refusal
from rules.state import MAX_AMOUNT, Figure, Game, Ref, Turn
from rules.state.steps import DeferredMove
from rules.state.table import Side
from rules.turns import action_limits, turn_checks, turn_order


class Move(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A move encodes as only the fields that it was given, so that it fits in a button's id."""

    SIDE: ClassVar[Side] = Side.SEATED
    IN_GAME: ClassVar[bool] = True
    """False for seats, settings and undo itself, which undo does not take back."""
    UNDER_HOLD: ClassVar[bool] = False
    """Whether the heroes' players may make it while the overlord holds the turn."""
    FROM_HAND: ClassVar[bool] = False
    """Even its refusal tells of the overlord's hand, so it is for that seat's holder alone.
    Its questions are private, and other players' moves do not outdate its buttons."""
    SECRET: ClassVar[bool] = False
    """As FROM_HAND, and it changes only the table's secrets, leaving no public trace."""

    def side(self, game: Game) -> Side:
        return self.SIDE

    def check_unmanaged(self, ctx: Context) -> None:
        """Refuse what only a member who manages the channel may do."""

    def check(self, ctx: Context) -> None:
        """Refuse what cannot be done, changing nothing. Buttons are offered by this too."""

    def apply(self, ctx: Context) -> None:
        raise NotImplementedError

    def as_step(self, ctx: Context) -> DeferredMove:
        """The move, to be checked and made once what comes before it is done."""
        return DeferredMove(
            type(self).__name__, json.encode(self).decode(), ctx.anyway, list(ctx.bent)
        )


def side_of(figure: Figure) -> Side:
    if figure.kind is Kind.VILLAGER:
        return Side.SEATED
    return Side.OVERLORD if figure.is_monster else Side.HEROES


def check_amount(amount: int, least: int = 1, most: int = MAX_AMOUNT) -> None:
    if not least <= amount <= most:
        raise Refusal(f"The amount must be from {least} to {most}, not {amount}.")


class Action(Move, frozen=True):
    """Something a figure does in its turn, which it starts if need be."""

    actor: Ref

    def side(self, game: Game) -> Side:
        return side_of(game.find(self.actor))

    def check(self, ctx: Context) -> None:
        figure = ctx.game.find(self.actor)
        turn_checks.check_unpaused(ctx, figure)
        turn_checks.check_standing(figure)
        if figure.kind is Kind.ALLY:
            turn_checks.check_ally_acts(ctx, figure)
        self.check_act(ctx, figure)

    def apply(self, ctx: Context) -> None:
        figure = ctx.game.find(self.actor)
        turn = turn_order.enter(ctx, figure)
        if ctx.queued:
            ctx.then(self.as_step(ctx))  # Poison or a card may yet stop it, as its turn starts.
        else:
            self.act(ctx, figure, turn)

    def still_possible(self, ctx: Context, figure: Figure) -> bool:
        """Check again once a missing value is known. Refusing would throw that answer away."""
        try:
            self.check_act(ctx, figure)
        except Refusal as refusal:
            ctx.say(f"Noted. {refusal.text}")
            return False
        return True

    def check_act(self, ctx: Context, figure: Figure) -> None:
        action_limits.check_action(ctx, figure)

    def act(self, ctx: Context, figure: Figure, turn: Turn) -> None:
        raise NotImplementedError
