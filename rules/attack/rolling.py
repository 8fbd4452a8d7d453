"""Rolling an attack, and the defense of everyone whom it comes to affect."""

from rules import dice
from rules.attack import apply_modifiers, declaration
from rules.context import Context
from rules.figures import unknown_stats
from rules.state import Attack, Target


def roll(ctx: Context, attack: Attack) -> None:
    """Roll the attack dice and every target's defense dice."""
    # Every question comes before the first die, while the attack can still be withdrawn.
    roll_bonuses, _ = apply_modifiers.before_rolling(ctx, attack, None)
    pools = [_defense_pool(ctx, attack, index) for index in range(len(attack.targets))]
    if not attack.typed:
        pool = roll_bonuses.attack_pool(attack.weapon.pool)
        attack.faces = ctx.roll(f"{ctx.game.find(attack.attacker).name}’s attack", pool)
    for target, defense in zip(attack.targets, pools, strict=True):
        _roll_defense(ctx, attack, target, defense)
    attack.stage = "open"


def defend(ctx: Context, attack: Attack, index: int) -> None:
    """Roll defense for a figure that becomes a target after the attack was rolled."""
    _roll_defense(ctx, attack, attack.targets[index], _defense_pool(ctx, attack, index))


def _defense_pool(ctx: Context, attack: Attack, index: int) -> dice.Pool | None:
    """The dice that the bot rolls for a target, if it rolls any."""
    target = attack.targets[index]
    if target.typed is not None or (attack.typed and attack.missed):
        return None
    against = apply_modifiers.before_rolling(ctx, attack, index)[1][index]
    if against.no_defense:
        return None
    if ctx.own_dice:
        target.typed = ctx.ask_shields(f"d{index}", target.name)
        return None
    across_elevation = declaration.crosses_elevation(ctx.game, attack, target)
    return against.defense_pool(own_defense(ctx, target, index), across_elevation)


def own_defense(ctx: Context, target: Target, index: int) -> dice.Pool:
    """Return the target's defense dice before any card changes them, asking if they are unknown."""
    if (figure := declaration.figure_of(ctx.game, target)) and not target.defense:
        return unknown_stats.defense(ctx, figure)
    named = target.defense or unknown_stats.ask_defense(ctx, f"d{index}", target.name)
    return dice.parse_pool(named, "defense")


def _roll_defense(ctx: Context, attack: Attack, target: Target, pool: dice.Pool | None) -> None:
    if pool is None:
        return
    if declaration.crosses_elevation(ctx.game, attack, target):
        ctx.say(f"{declaration.elevation_note(target)}.")
    target.faces = ctx.roll(f"{target.name}’s defense", pool)
