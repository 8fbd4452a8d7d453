"""The `nearby` verb, which finds whom a `heal` or `hurt` ability works on.

The allies use it at tables with no map, so it asks one question at most, and only if it matters.
"""

from collections.abc import Iterable

from rules.cards.schema.power_types import Effect
from rules.cards.text import stats_text
from rules.cards.verbs.special_verbs import Nearby
from rules.context import Context
from rules.errors import Refusal
from rules.figures import positions
from rules.figures.selectors import Selector
from rules.powers.effects.run import Run, perform, possible
from rules.state import Figure, Game


def _is_near(game: Game, owner: Figure, other: Figure, radius: int) -> bool | None:
    return radius != 1 if other is owner else positions.near(game, owner, other, radius)


def may_reach(effect: Nearby, selector: Selector) -> list[Figure] | None:
    """The figures that the map does not put out of reach. None if the owner is not on a map."""
    game, owner = selector.game, next(iter(selector.role("owner")), None)
    if owner is None or not positions.grid(game, owner):
        return None
    fitting = selector.figures(effect.who)
    return [other for other in fitting if _is_near(game, owner, other, effect.radius) is not False]


def check_named(
    ctx: Context, selector: Selector, effects: Iterable[Effect], named: list[Figure]
) -> None:
    """Refuse a named figure that none of the `nearby` verbs among the effects can reach."""
    verbs, card = [effect for effect in effects if isinstance(effect, Nearby)], selector.scope.card
    for other in named if verbs else ():
        verb = next((verb for verb in verbs if selector.includes(verb.who, other)), None)
        if verb is None:
            raise Refusal(f"{card} does not affect {other.name}.")
        if other not in selector.figures(verb.who):
            raise Refusal(f"{other.name} is down, and {card} affects only standing figures.")
        if (reached := may_reach(verb, selector)) is not None and other not in reached:
            ctx.forbid(f"{other.name} is not {stats_text.radius(verb.radius)}.", "SPACE-4")


@possible.register
def has_an_owner(effect: Nearby, selector: Selector) -> bool:
    """Whether the card has an owner. Nobody need be in reach, since some figures go untracked."""
    return bool(selector.role("owner"))


@perform.register
def nearby(effect: Nearby, run: Run) -> None:
    fitting, chosen = run.selector.figures(effect.who), []
    named = [figure for figure in run.selector.role("named") if figure in fitting]
    for owner in run.selector.role("owner")[:1]:
        if effect.to_heal:
            chosen = named or _to_heal(run, effect, owner, fitting)
        else:
            chosen = _to_hurt(run, effect, owner, fitting, named)
        if not chosen and effect.to_heal and positions.grid(run.game, owner):
            run.ctx.say(f"No {stats_text.noun(effect.who)} in range needs or wants healing.")
        elif not chosen and (words := stats_text.sentence([effect, *run.remaining[:1]])):
            run.ctx.say(f"{run.card}: {words}")
    run.bind("chosen", chosen)


def _which_are_near(run: Run, effect: Nearby) -> str:
    nouns = "monsters" if effect.who.side == "monster" else "heroes"
    return f"{run.card}: which {nouns} are {stats_text.radius(effect.radius)}"


def _to_heal(run: Run, effect: Nearby, healer: Figure, friends: list[Figure]) -> list[Figure]:
    ctx, prompt = run.ctx, f"{_which_are_near(run, effect)} and want it?"
    hurt = [friend for friend in friends if friend.damage or friend.fatigue or friend.defeated]
    others = [friend for friend in hurt if friend is not healer]
    found = positions.within(ctx, healer, effect.radius, others, "h", prompt)
    if healer in hurt and _is_near(run.game, healer, healer, effect.radius):
        found.append(healer)
    # A knocked-out hero may prefer not to stand up with 1 Health (ALLY-30).
    down = [hero for hero in found if hero.defeated and positions.grid(run.game, healer, hero)]
    willing = ctx.ask_figures(
        "k", f"Which knocked-out heroes want to be healed by {run.card}, and stand up?", down
    )
    return [friend for friend in found if friend not in down or friend in willing]


def _to_hurt(
    run: Run, effect: Nearby, owner: Figure, foes: list[Figure], named: list[Figure]
) -> list[Figure]:
    # If players named figures, nobody is asked. Others that the map has in range are still hurt.
    others = [foe for foe in foes if not named or positions.grid(run.game, owner, foe)]
    prompt = f"{_which_are_near(run, effect)}?"
    found = positions.within(run.ctx, owner, effect.radius, others, "m", prompt)
    return [foe for foe in foes if foe in (*named, *found)]
