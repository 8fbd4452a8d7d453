"""Whether a card would do anything, so that none is offered or played in vain."""

from collections.abc import Sequence

from rules import work_limit
from rules.cards.schema import power_types as verbs
from rules.cards.verbs import figure_verbs
from rules.cards.verbs.special_verbs import Nearby
from rules.cards.vocabulary import Who
from rules.figures.selectors import Selector
from rules.powers import effects
from rules.powers.special import nearby

_WORK_PER_TRY = 3


def would_do_anything(
    steps: Sequence[verbs.Effect], selector: Selector, on: int | None = None
) -> bool:
    """Whether the first real effect could work for some choice of figure.

    If `on` is given, only the figure with that id may be chosen.
    """
    if not work_limit.spend(selector.scope.card, _WORK_PER_TRY):
        return False
    match steps:
        case [verbs.Pick(who=Who(pick=1) as who, role=role), *rest]:
            ids = [figure.id for figure in selector.figures(who) if on in (None, figure.id)]
            return any(would_do_anything(rest, _with_role(selector, role, [one])) for one in ids)
        case [verbs.Pick(who=who, role=role), *rest]:
            ids = [figure.id for figure in selector.figures(who)]
            return would_do_anything(rest, _with_role(selector, role, ids), on)
        case [verbs.Repeat(effects=repeated), *_]:
            return would_do_anything(repeated, selector, on)
        case [first, *_]:
            return effects.possible(first, selector)
    return True


def helps_nobody(steps: Sequence[verbs.Effect], selector: Selector) -> bool:
    """Whether the effects are meant to heal, and would change nothing whoever is picked."""
    if not any(isinstance(step, figure_verbs.Recover | Nearby) for step in steps):
        return False
    selector = Selector(selector.game, selector.scope.copy())
    for step in steps:
        match step:
            case verbs.Pick(who=Who(but=excluded)) if "chosen" in excluded:
                return False  # Who is left depends on the players' earlier choice.
            case verbs.Pick(who=who, role=role):
                selector.scope.roles[role] = [figure.id for figure in selector.figures(who)]
            case Nearby():
                if (reached := nearby.may_reach(step, selector)) is None:
                    return False
                selector.scope.roles["chosen"] = [figure.id for figure in reached]
            case verbs.Roll():
                pass
            case figure_verbs.TokenVerb(amount=int(amount)) if amount < 0:
                pass  # A token that is given up is the card's price.
            case figure_verbs.Recover():
                if _anyone_would_recover(step, selector):
                    return False
            case figure_verbs.Suffer() | figure_verbs.Cure():
                if effects.possible(step, selector):
                    return False
            case _:
                return False
    return True


def _anyone_would_recover(effect: figure_verbs.Recover, selector: Selector) -> bool:
    figures = selector.figures(effect.who)
    hurt = any(figure.damage or figure.defeated for figure in figures)
    tired = any(figure.fatigue for figure in figures)
    return bool((effect.damage and hurt) or (effect.fatigue and tired))


def _with_role(selector: Selector, role: str, ids: list[int]) -> Selector:
    scope = selector.scope.copy()
    scope.roles[role] = ids
    return Selector(selector.game, scope)
