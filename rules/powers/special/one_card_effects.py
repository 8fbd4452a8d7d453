"""Performs the verbs that only one built-in card uses."""

from rules.cards.text import stats_text
from rules.cards.verbs import special_verbs
from rules.figures.selectors import Selector
from rules.powers.effects.run import Run, perform, possible
from rules.turns import action_limits


@possible.register
def can_hide(effect: special_verbs.Hide, selector: Selector) -> bool:
    """A figure hides once, before it takes any action (SKILL-2)."""
    turns = (action_limits.turn_of(selector.game, owner) for owner in selector.role("owner"))
    return any(not turn.actions and selector.scope.card not in turn.used for turn in turns)


@perform.register
def hide(effect: special_verbs.Hide, run: Run) -> None:
    for owner in run.selector.role("owner"):
        owner.hidden = True
        turn = action_limits.turn_of(run.game, owner)
        if run.card not in turn.used:
            turn.used.append(run.card)
        run.ctx.say(f"{run.card}: {stats_text.sentence([effect])}")
