"""What conditions and terrain do as a figure's turn starts and ends (COND-5 to 14)."""

from rules.board.model import Terrain
from rules.cards.schema import power_types as verbs
from rules.cards.values import Attribute, Condition, Kind
from rules.cards.verbs import figure_verbs
from rules.cards.vocabulary import LAVA
from rules.context import Context
from rules.figures import health, positions
from rules.state import Figure
from rules.state.steps import PendingEffects, Scope

TESTED = {
    Condition.POISONED: Attribute.MIGHT,
    Condition.DISEASED: Attribute.WILLPOWER,
    Condition.CURSED: Attribute.KNOWLEDGE,
}
SHAKEN_OFF = (Condition.STUNNED, Condition.BLEEDING, Condition.BURNING)
"""The conditions that a figure can discard by spending an action."""

SUMMARY = {
    Condition.POISONED: "tests Might as each turn starts; failing costs 1 damage",
    Condition.DISEASED: "tests Willpower as each turn starts; failing costs 1 fatigue",
    Condition.CURSED: "cannot use action skills, and tests Knowledge as each turn starts",
    Condition.STUNNED: "must spend the next action to discard this",
    Condition.IMMOBILIZED: "cannot take move actions until the turn ends",
    Condition.BURNING: "ends each turn with 1 damage, adjacent friends too; an action puts it out",
    Condition.WEAKENED: "rolls 1 heart and 1 shield fewer, until a rest",
    Condition.BLEEDING: "suffers 1 fatigue for each action, until one is spent on this",
    Condition.DOOMED: "suffers 1 more whenever damaged; a surge discards this",
    Condition.TERRIFIED: "cannot spend surges until a turn ends with no enemy in sight",
}


_FAILED: dict[Condition, tuple[verbs.Effect, ...]] = {
    Condition.POISONED: (figure_verbs.Suffer(damage=1),),
    Condition.DISEASED: (figure_verbs.Suffer(fatigue=1),),
}


def start_of_turn(ctx: Context, figure: Figure) -> None:
    """Queue the tests for the figure's conditions, as effects that cards can react to."""
    for condition, attribute in TESTED.items():
        if condition in figure.conditions:
            cure, failed = figure_verbs.Cure(conditions=(condition,)), _FAILED.get(condition, ())
            test = verbs.Test(attributes=(attribute,), passed=(cure,), failed=failed)
            ctx.then(PendingEffects([test], Scope(condition.label, None, {"owner": [figure.id]})))


def end_of_turn(ctx: Context, figure: Figure) -> None:
    """Apply Burning and lava, and discard the conditions that end with the turn."""
    if Condition.BURNING in figure.conditions:
        friends = [f for f in ctx.game.standing if f is not figure and not f.opposes(figure)]
        prompt = f"{figure.name} is Burning. Which friends are adjacent?"
        for victim in (figure, *positions.within(ctx, figure, 1, friends, f"b{figure.id}", prompt)):
            health.suffer(ctx, victim, 1, "Burning")
    health.discard(ctx, figure, Condition.IMMOBILIZED)
    if Condition.TERRIFIED in figure.conditions and not _sees_an_enemy(ctx, figure):
        health.discard(ctx, figure, Condition.TERRIFIED)
    if not positions.stands_in(ctx.game, figure, Terrain.LAVA):
        return
    if health.immune(ctx.game, figure, LAVA):
        return
    if figure.standing:
        ctx.say(f"{figure.name} ends the turn in lava.")
        with ctx.caused_by("lava"):
            health.defeat(ctx, figure)
    if figure.kind is Kind.HERO:
        free = positions.nearest_empty(ctx.game, figure.spaces)
        prompt = f"{figure.name} falls in lava. Where does their token go?"
        labels = [str(space) for space in free]
        figure.spaces = (free[ctx.pick(f"lv{figure.id}", prompt, labels)],) if free else ()


def _sees_an_enemy(ctx: Context, figure: Figure) -> bool:
    seen = [positions.sees(ctx.game, figure, f) for f in ctx.game.standing if f.opposes(figure)]
    if any(seen) or (seen and None not in seen):
        return any(seen)
    prompt = f"{figure.name} is Terrified. Is an enemy in its line of sight?"
    return ctx.pick(f"e{figure.id}", prompt, ("Yes", "No")) == 0
