"""Saying what a figure means to do: it walks there, and does it."""

from typing import Literal

from rules.context import Context
from rules.moves import actions
from rules.moves.attack import DeclareAttack
from rules.moves.base import Action
from rules.moves.walk import Walk
from rules.state import Figure, Ref

Deed = Literal["attack", "ability", "door", "search", "objective", "revive"]


class Approach(Action, frozen=True):
    """Two ordinary moves in one choice. If either is refused, neither is made."""

    deed: Deed
    to: str
    fatigue: int = 0
    about: Ref = ""
    """The figure or the space that the deed is done to."""
    using: str = ""

    def walk(self) -> Walk:
        return Walk(self.actor, to=self.to, fatigue=self.fatigue)

    def action(self) -> Action:
        match self.deed:
            case "attack":
                return DeclareAttack(self.actor, self.using, self.about)
            case "ability":
                return actions.UseAbility(self.actor, self.using)
            case "door":
                return actions.UseDoor(self.actor, str(self.about))
            case "search":
                return actions.Search(self.actor, str(self.about))
            case "objective":
                return actions.Special(self.actor, f"the objective at {self.about}")
            case "revive":
                return actions.Revive(self.actor, self.about)

    def check_act(self, ctx: Context, figure: Figure) -> None:
        """Each half is checked as it is made, since the second depends on the first."""

    def apply(self, ctx: Context) -> None:
        walk, action = self.walk(), self.action()
        walk.check(ctx)
        walk.apply(ctx)
        if not ctx.game.find(self.actor).standing:
            return
        action.check(ctx)
        action.apply(ctx)
