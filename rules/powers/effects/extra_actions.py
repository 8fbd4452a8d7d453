"""Actions that a card gives on top of a figure's own. Conditions treat them like any other."""

from rules.cards.schema.power_types import Bind
from rules.cards.values import Condition
from rules.cards.verbs.figure_verbs import Suffer
from rules.powers.effects.run import Run
from rules.state import Figure, Game
from rules.turns import action_limits


def stopped_by_stun(game: Game, figure: Figure) -> bool:
    """Whether the figure is Stunned in its own turn, with no action left to discard it (COND-7)."""
    turn = action_limits.running_turn(game, figure)
    if turn is None or Condition.STUNNED not in figure.conditions:
        return False
    return not action_limits.actions_left(turn)


def take(run: Run, figure: Figure) -> None:
    """Discard Stunned before the action, and suffer for Bleeding after it (COND-7, COND-12)."""
    if turn := action_limits.running_turn(run.game, figure):
        action_limits.shake_off_stun(run.ctx, figure, turn)
    if Condition.BLEEDING in figure.conditions:
        run.ctx.say(f"{figure.name} is Bleeding, so this action costs 1 fatigue.")
        run.next([Bind(role="bleeding", figures=(figure.id,)), Suffer(who="bleeding", fatigue=1)])
