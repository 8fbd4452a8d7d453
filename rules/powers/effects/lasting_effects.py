"""The verbs that leave something in play: tokens on figures, and effects that last."""

from rules.cards.schema import power_types as verbs
from rules.cards.verbs import figure_verbs
from rules.cards.vocabulary import Moment
from rules.errors import Refusal
from rules.powers.effects.run import Run, perform
from rules.state import MAX_COUNT
from rules.state.steps import MAX_STEPS, LastingEffect
from rules.text import names

MAX_TOKEN_KINDS = 30
"""The most kinds of token that one figure can have."""


@perform.register
def token(effect: figure_verbs.TokenVerb, run: Run) -> None:
    """Give tokens to figures, or take them away."""
    game, name = run.game, effect.name
    for figure in run.figures(effect.who):
        had = figure.tokens.get(name, 0)
        left = effect.supply - sum(other.tokens.get(name, 0) for other in game.figures)
        change = max(-had, min(run.amount(effect.amount), max(0, left), MAX_COUNT - had))
        if change > 0 and figure.standing and len(figure.tokens) < MAX_TOKEN_KINDS:
            figure.tokens[name] = had + change
            run.ctx.say(f"{figure.name} gains {change} {name}, and has {had + change}.")
            run.ctx.trigger(Moment.GAINS_TOKEN, figure, about=[name], amount=change)
        elif change < 0:
            figure.tokens[name] = had + change
            run.ctx.say(f"{figure.name} gives up {-change} {name}, and has {had + change}.")
            if not figure.tokens[name]:
                del figure.tokens[name]
        elif run.amount(effect.amount) > 0 and left <= 0:
            run.ctx.say(f"All {names.counted(effect.supply, f'{name} token')} are in use.")


@perform.register
def lasting(effect: verbs.Lasting, run: Run) -> None:
    """Put modifiers and powers in force until a later moment."""
    quest, scope = run.ctx.quest, run.scope.copy()
    if len(quest.in_force) == MAX_STEPS:
        raise Refusal(f"At most {MAX_STEPS} effects can last at once.")
    quest.last_lasting += 1
    whose = scope.roles.get(effect.whose, [])
    until = list(effect.until)
    quest.in_force.append(
        LastingEffect(
            quest.last_lasting, scope, effect.modifiers, effect.powers, until, list(whose)
        )
    )
