"""The `boost` verb, which adds to the attack under way or to its defense."""

from msgspec import structs

from rules import dice
from rules.attack import bonuses, borrowed_dice, rolling
from rules.cards.schema import power_types as verbs
from rules.cards.schema.power_types import Modifier
from rules.cards.text import stats_text
from rules.cards.vocabulary import Stat, as_number
from rules.dice import MAX_ATTACK_DICE, MAX_DEFENSE_DICE
from rules.figures import unknown_stats
from rules.figures.modifiers import AppliedModifier
from rules.powers.effects.attack_effects import changeable_attack, defenders_meant, has_an_attack
from rules.powers.effects.dice_effects import ask_roll
from rules.powers.effects.run import Run, perform, possible
from rules.state import Attack, Target
from rules.state.attack import MAX_SURGES, GrantedModifier
from rules.state.steps import Scope
from rules.text import names

_SUMS = (Stat.DAMAGE, Stat.PIERCE, Stat.RANGE, Stat.SURGES, Stat.SHIELDS)
"""The stats for which two boosts from one card can be kept as their sum."""

possible.register(verbs.BoostVerb, has_an_attack)


@perform.register
def boost(effect: verbs.BoostVerb, run: Run) -> None:
    """Add a bonus, dice or a surge ability to the current attack or its defense."""
    if (attack := changeable_attack(run.game)) is None:
        return
    if effect.stat is Stat.ATTACK_DICE and effect.dice_of and effect.instead:
        borrowed_dice.borrow(run.ctx, attack, run.figures(effect.dice_of), run.card)
        return
    amount, pool = as_number(run.amount(effect.amount)), _with_lent_dice(effect, run)
    modifier = Modifier(stat=effect.stat, amount=amount, dice=pool, surge=effect.surge)
    scope = Scope(run.card, run.scope.side)
    defenders = defenders_meant(attack, run.selector, effect.who)
    if effect.instead:
        for target in defenders:
            target.instead = max(0, amount)
            shields = names.counted(target.instead, "shield")
            run.ctx.say(f"{run.card}: {target.name} has {shields} in place of those rolled.")
    elif surge := bonuses.granted_surge(effect, amount):
        attack.surges = [*attack.surges, surge][:MAX_SURGES]
        run.ctx.say(f"{run.card}: {'⚡' * surge.cost} {stats_text.surge(surge)}.")
    elif effect.stat is Stat.DEFENSE_DICE and amount == -1 and not attack.is_rolled:
        _remove_defense_die(run, defenders, dice.parse_pool(pool) if pool else ())
    elif effect.stat in (Stat.ATTACK_DICE, Stat.DEFENSE_DICE) and attack.stage == "open":
        added = bonuses.extra_dice(AppliedModifier(modifier, amount, scope))
        if effect.stat is Stat.ATTACK_DICE:
            _add_attack_dice(run, attack, added)
        else:
            _add_defense_dice(run, defenders, added)
    else:
        if effect.stat in bonuses.OF_DEFENSE and all(target.figure for target in defenders):
            scope.roles["it"] = [target.figure for target in defenders if target.figure]
            modifier = structs.replace(modifier, who="it")
        _grant(attack, GrantedModifier(modifier, scope))


def _with_lent_dice(effect: verbs.BoostVerb, run: Run) -> str:
    """The boost's own dice and the defense dice of its `dice_of`, as many as one roll can have."""
    lenders = run.figures(effect.dice_of) if effect.dice_of else []
    lent = [die for lender in lenders for die in unknown_stats.defense(run.ctx, lender)]
    if not lent:
        return effect.dice
    own = dice.parse_pool(effect.dice) if effect.dice else ()
    return dice.spell((*own, *lent)[:MAX_DEFENSE_DICE])


def _grant(attack: Attack, new: GrantedModifier) -> None:
    """Add a modifier to the attack, merging it with an equal one from the same card."""
    for index, old in enumerate(attack.granted):
        more, had = new.modifier.amount, old.modifier.amount
        alike = (
            old.scope == new.scope and structs.replace(old.modifier, amount=more) == new.modifier
        )
        if alike and new.modifier.stat in _SUMS and isinstance(more, int) and isinstance(had, int):
            merged = structs.replace(old.modifier, amount=as_number(had + more))
            attack.granted[index] = GrantedModifier(merged, old.scope)
            return
    attack.granted.append(new)


def _add_attack_dice(run: Run, attack: Attack, pool: dice.Pool) -> None:
    if not run.ctx.own_dice:
        attack.faces += run.ctx.roll(run.card, pool[: MAX_ATTACK_DICE - len(attack.faces)])
        return
    shown = ask_roll(run, "r", pool)
    attack.hearts += shown.hearts
    attack.extra_surges += shown.surges
    attack.range += shown.range


def _add_defense_dice(run: Run, defenders: list[Target], pool: dice.Pool) -> None:
    for target in defenders:
        if run.ctx.own_dice:
            target.shields += ask_roll(run, f"r{target.figure}", pool).shields
        else:
            room = max(0, MAX_DEFENSE_DICE - len(target.faces))
            target.faces += run.ctx.roll(f"{run.card}, for {target.name}", pool[:room])


def _remove_defense_die(run: Run, defenders: list[Target], colors: dice.Pool) -> None:
    """Take one die, of these colors or of any, out of each defender's pool before the roll."""
    pools = []
    for index, target in enumerate(defenders):
        pool = list(rolling.own_defense(run.ctx, target, index))
        if fitting := [die for die in dict.fromkeys(pool) if die in colors or not colors]:
            prompt = f"{run.card}: which die does {target.name} lose?"
            pools.append((target, pool, fitting[run.ctx.pick(f"x{index}", prompt, fitting)]))
    for target, pool, lost in pools:
        pool.remove(lost)
        target.defense = dice.spell(pool)
        run.ctx.say(f"{run.card}: {target.name} loses a {lost} die.")
