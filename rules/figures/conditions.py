"""Gaining and losing conditions, and what they and lava do in a figure's turn (COND-5 to 14)."""

from typing import Literal

from rules.board.model import Terrain
from rules.cards.schema import power_types as verbs
from rules.cards.values import Attribute, Condition, Kind
from rules.cards.verbs import figure_verbs
from rules.cards.vocabulary import LAVA, Stat
from rules.context import Context
from rules.figures import health, modifiers, positions, selectors
from rules.state import Figure, Game
from rules.state.steps import PendingEffects, Scope

TESTED = {
    Condition.POISONED: Attribute.MIGHT,
    Condition.DISEASED: Attribute.WILLPOWER,
    Condition.CURSED: Attribute.KNOWLEDGE,
}
DISCARDED_BY_AN_ACTION = (Condition.STUNNED, Condition.BLEEDING, Condition.BURNING)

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


def immune(game: Game, figure: Figure, condition: Condition | Literal["lava"]) -> bool:
    """Whether a card keeps the figure safe from this condition, or from lava."""
    found = modifiers.active_on(game, figure, (Stat.IMMUNE,))
    return any(applied.modifier.name.casefold() == condition for applied in found)


def afflict(ctx: Context, figure: Figure, condition: Condition) -> None:
    """Give the figure a condition."""
    if condition in figure.conditions:
        ctx.say(f"{figure.name} is already {condition.label}.")
        return
    figure.conditions.append(condition)
    ctx.say(f"{figure.name} is {condition.label}.")
    if condition is Condition.IMMOBILIZED:
        for turn in (*ctx.quest.turns, *ctx.quest.loose_turns) if ctx.game.quest else ():
            if turn.figure == figure.id:
                turn.movement = 0


def try_discard(ctx: Context, figure: Figure, condition: Condition) -> None:
    """Discard a condition, unless a card keeps it there."""
    kept = modifiers.active_on(
        ctx.game, figure, (Stat.KEEPS_CONDITION,), None, selectors.ask_players(ctx, condition.label)
    )
    if card := next((k.scope.card for k in kept if k.modifier.name == condition), None):
        ctx.say(f"{figure.name} stays {condition.label}, because of {card}.")
    else:
        discard(ctx, figure, condition)


def discard(ctx: Context, figure: Figure, condition: Condition) -> None:
    """Remove a condition from the figure, if it has it."""
    if condition in figure.conditions:
        figure.conditions.remove(condition)
        ctx.say(f"{figure.name} is no longer {condition.label}.")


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
    discard(ctx, figure, Condition.IMMOBILIZED)
    if Condition.TERRIFIED in figure.conditions and not _sees_an_enemy(ctx, figure):
        discard(ctx, figure, Condition.TERRIFIED)
    if not positions.stands_in(ctx.game, figure, Terrain.LAVA):
        return
    if immune(ctx.game, figure, LAVA):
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
