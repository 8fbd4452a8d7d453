"""The action at an objective token that no rule of the quest deals with."""

from typing import Literal

from rules.board.model import Token
from rules.cards.values import Kind
from rules.context import Context
from rules.errors import Refusal
from rules.moves.base import Action
from rules.state import Figure, Game, Turn
from rules.tokens import carrying, covered, objectives
from rules.turns import action_limits

Handling = Literal["flip", "flip and take", "take", "remove"]


def ways_to_handle(token: Token) -> tuple[Handling, ...]:
    return ("flip", "flip and take", "take", "remove") if token.face_down else ("take", "remove")


class HandleToken(Action, frozen=True):
    """Spend an action to flip, take or remove a token in the figure's space or next to it."""

    at: str
    how: str
    """A `Handling`."""

    def check_act(self, ctx: Context, figure: Figure) -> None:
        if figure.kind is Kind.FAMILIAR:
            raise Refusal(f"{figure.name} cannot take a quest’s action.")
        self._tokens(ctx.game, figure)
        super().check_act(ctx, figure)

    def act(self, ctx: Context, figure: Figure, turn: Turn) -> None:
        token = objectives.ask(ctx, "Which token?", self._tokens(ctx.game, figure))
        action_limits.spend(ctx, figure, turn)
        ctx.say(f"{figure.name} takes a quest action at {self.at}.")
        ctx.did(figure, f"takes a quest action at {self.at}")
        if self.how in ("flip", "flip and take"):
            token = objectives.turn_up(ctx, token)
        if self.how in ("take", "flip and take"):
            carrying.take(ctx, figure, token)
        if self.how == "remove":
            objectives.remove(ctx, token)

    def _tokens(self, game: Game, figure: Figure) -> list[Token]:
        """The tokens in that space to which the figure can do this. Refuses if there is none."""
        there = [token for token in objectives.in_play(game) if str(token.at) == self.at]
        if not (near := objectives.near(game, figure, 1, there)):
            raise Refusal(
                f"{figure.name} is not next to a token at {self.at}, so the action is not spent."
            )
        if not (free := [token for token in near if not covered.by_the_rules(game, token)]):
            raise Refusal(f"The quest’s rules say what can be done with the token at {self.at}.")
        if not (fitting := [token for token in free if self.how in ways_to_handle(token)]):
            raise Refusal(f"The token at {self.at} is already face up.")
        return fitting
