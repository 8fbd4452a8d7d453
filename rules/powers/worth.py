"""Whether a card would do anything, so that an armed one does not waste itself."""

from collections.abc import Sequence

from rules import work
from rules.cards import powers as verbs
from rules.cards.vocabulary import Who
from rules.figures.selectors import Selector
from rules.powers import effects


def playing(steps: Sequence[verbs.Effect], selector: Selector, on: int | None = None) -> bool:
    """Whether some choice of figure lets the first real effect work. `on` settles that choice."""
    if not work.spend(selector.scope.card, 3):
        return False
    match steps:
        case [verbs.Pick(who=Who(pick=1) as who, role=role), *rest]:
            ids = [figure.id for figure in selector.figures(who) if on in (None, figure.id)]
            return any(playing(rest, _with(selector, role, [id])) for id in ids)
        case [verbs.Pick(who=who, role=role), *rest]:
            ids = [figure.id for figure in selector.figures(who)]
            return playing(rest, _with(selector, role, ids), on)
        case [verbs.Repeat(effects=repeated), *_]:
            return playing(repeated, selector, on)
        case [first, *_]:
            return effects.possible(first, selector)
    return True


def _with(selector: Selector, role: str, ids: list[int]) -> Selector:
    scope = selector.scope.copy()
    scope.roles[role] = ids
    return Selector(selector.game, scope)
