"""What an attack does once its surges are spent: to each target, to the attacker, and to cards."""

from rules.attack import aimed_spaces, declaration, kept_aims, outcome, own_dice
from rules.cards.schema.power_types import Surge
from rules.cards.text import stats_text
from rules.cards.values import Condition
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.events import Attacked
from rules.figures import conditions, health
from rules.state import MAX_COUNT, Attack, Game, Target
from rules.state.steps import PendingEffects, Scope
from rules.text import names


def _spent(attack: Attack) -> list[Surge]:
    return [attack.surges[index] for index in attack.spent]


def store_damage(ctx: Context, attack: Attack) -> None:
    """Work out and store the damage for every target.

    Doing it all at once means that defeating the first target changes nothing for the rest.
    """
    attacker, result = ctx.game.find(attack.attacker), outcome.calculate(attack, attack.spent)
    attack.stage = "resolved"
    if result.miss:
        attack.missed = True
        ctx.say(f"{attacker.name}’s attack is {result.miss}.")
        return
    if attack.bonuses.toll:
        ctx.say(f"{attacker.name} pays {names.counted(attack.bonuses.toll, 'surge')} to hit.")
    if attack.spent:
        ctx.say(f"Surges spent: {'; '.join(map(stats_text.surge, _spent(attack)))}.")
    if result.converted:
        old, new = ("range", "damage") if result.converted > 0 else ("damage", "range")
        ctx.say(f"{attacker.name} turns {abs(result.converted)} {old} into {new}.")
    on_trust = attack.weapon.type == "ranged" and attack.distance is None
    if on_trust and (attack.faces or attack.range):
        ctx.say(f"The attack reaches {names.counted(result.range, 'space')}.")
    for surge in _spent(attack):
        if surge.discard:
            conditions.discard(ctx, attacker, surge.discard)
    for target, amount in result.dealt:
        target.dealt = min(amount, MAX_COUNT)


def damage_next_target(ctx: Context, attack: Attack) -> None:
    """Deal damage to the next target. Cards can react before `after_damage` runs."""
    game, attacker = ctx.game, ctx.game.find(attack.attacker)
    if attack.missed:
        missed = names.listed(target.name for target in attack.targets)
        ctx.record(Attacked(attacker.name, missed, None, tuple(attack.faces)))
        attack.stage = "ended"
        return
    if not attack.surges_applied:
        _apply_early_surge_effects(ctx, attack)
        return
    if not (attack.landed or attacker.standing or attack.last_blow or attack.on_paper):
        ctx.say("The attacker is down, so the attack ends.")
        for target in attack.targets:
            target.dealt = None
        attack.missed, attack.stage = True, "ended"
        return
    if attack.landed >= len(attack.targets):
        attack.stage = "ending"
        return
    target = attack.targets[attack.landed]
    figure, attack.stage = declaration.figure_of(game, target), "struck"
    if figure and (figure.vanished or not figure.standing):
        target.dealt = None
        return
    if target.dealt is None and attack.on_paper:
        attack.stage, ctx.quest.set_aside = "resolved", attack
        ctx.quest.steps.pop()
        return
    if target.dealt is None and not (attack.faces or attack.typed):
        own_dice.ask_further_damage(ctx, attack, target)
    if target.dealt is None:
        return
    target.inflicted = _conditions(ctx, attack, target)
    rolled = tuple(attack.faces), tuple(target.faces)
    ctx.record(Attacked(attacker.name, (figure or target).name, target.dealt, *rolled))
    if figure is None:
        return
    # Conditions come before damage (COMBAT-10), but only for Doomed does the order matter.
    if Condition.DOOMED in target.inflicted and not conditions.immune(
        game, figure, Condition.DOOMED
    ):
        conditions.afflict(ctx, figure, Condition.DOOMED)
    if target.dealt:
        health.suffer(ctx, figure, target.dealt, attacker=attacker)
    else:
        ctx.say(f"{game.show(figure)} is dealt no damage.")


def after_damage(ctx: Context, attack: Attack) -> None:
    """Apply conditions to the target that was just dealt damage. Doomed is on it already."""
    game, target = ctx.game, attack.targets[attack.landed]
    attack.landed, attack.stage = attack.landed + 1, "resolved"
    if target.dealt is None:
        return
    if (figure := declaration.figure_of(game, target)) is None:
        effects = "".join(f" and is {condition.label}" for condition in target.inflicted)
        ctx.say(f"{target.name} is dealt {target.dealt} damage{effects}.")
    elif figure.standing:
        for condition in target.inflicted:
            if conditions.immune(game, figure, condition):
                ctx.say(f"{figure.name} cannot be {condition.label}.")
            elif condition is not Condition.DOOMED:
                conditions.afflict(ctx, figure, condition)


def _conditions(ctx: Context, attack: Attack, target: Target) -> list[Condition]:
    """The conditions that the attack inflicts. Most need at least 1 damage dealt (COMBAT-11)."""
    if attack.on_paper:
        return own_dice.ask_conditions(ctx, attack, target)
    found = [attack.condition] if target.dealt else []
    for index, surge in enumerate(_spent(attack)):
        if target.dealt or surge.even_unhurt:
            found.append(surge.condition)
            if options := surge.condition_choice:
                found.append(ctx.pick_labelled(f"c{index}", "Which condition?", options))
    return [condition for condition in dict.fromkeys(found) if condition]


def _needs_the_damage(surge: Surge) -> bool:
    effects = PendingEffects(list(surge.effects), Scope())
    return any(effects.reads(word) for word in ("hurt", "slain", "dealt"))


def _has_effects_to_queue(surge: Surge) -> bool:
    return bool(surge.effects) and not (surge.at_once or outcome.attacks_again(surge))


def _apply_early_surge_effects(ctx: Context, attack: Attack) -> None:
    """Apply the spent surges' healing and other effects, which come before a hit's damage."""
    attacker, surges = ctx.game.find(attack.attacker), _spent(attack)
    attack.surges_applied = True
    mended = sum(surge.mend for surge in surges)
    rested = sum(surge.recover_fatigue for surge in surges)
    if (mended or rested) and attacker.standing:
        health.recover(ctx, attacker, mended, rested)
    if fatigue := sum(surge.inflict_fatigue for surge in surges):
        for target in outcome.affected(attack, attack.spent):
            figure = declaration.figure_of(ctx.game, target)
            if figure and figure.standing and not target.fatigued:
                health.suffer_fatigue(ctx, figure, fatigue)
    for surge in surges:
        if _has_effects_to_queue(surge) and not _needs_the_damage(surge):
            queue_surge_effects(ctx, attack, surge)


def apply_late_surge_effects(ctx: Context, attack: Attack) -> None:
    """Apply those of the spent surges' effects that depend on the damage dealt."""
    attacker, surges = ctx.game.find(attack.attacker), _spent(attack)
    attack.stage = "ended"
    drained = sum(_total_dealt(attack) * surge.drain for surge in surges)
    if drained and attacker.standing:
        health.recover(ctx, attacker, drained, 0)
    for surge in surges:
        if _has_effects_to_queue(surge) and _needs_the_damage(surge):
            queue_surge_effects(ctx, attack, surge)
        elif surge.name and surge.text and not (surge.area or surge.effects):
            ctx.say(f"Reminder, {surge.name}: {surge.text}")


def queue_surge_effects(ctx: Context, attack: Attack, surge: Surge) -> None:
    """Queue the effects of a surge ability."""
    attacker = ctx.game.find(attack.attacker)
    scope = _with_result(ctx.game, attack, attack.scope(attacker.id, attack.targets[0].figure))
    scope.card = surge.name or attack.item or attacker.weapon or "The surge"
    scope.side, scope.roles["owner"] = attack.by or attacker.side, [attacker.id]
    for target in attack.targets[: attack.named] if aimed_spaces.pushes(surge) else ():
        if figure := declaration.figure_of(ctx.game, target):
            kept_aims.keep(scope, figure, aimed_spaces.space_of(ctx, attack, target))
    ctx.then(PendingEffects(list(surge.effects), scope))


def _total_dealt(attack: Attack) -> int:
    return min(MAX_COUNT, sum(target.dealt or 0 for target in attack.targets))


def _with_result(game: Game, attack: Attack, scope: Scope, to: Target | None = None) -> Scope:
    """Add who was hurt and slain to the scope, with the damage dealt in all or `to` one target."""
    hurt = list(dict.fromkeys(t.figure for t in attack.targets if t.figure and t.dealt))
    scope.roles |= {"hurt": hurt, "slain": [id for id in hurt if game.find(id).defeated]}
    scope.numbers["dealt"] = (to.dealt or 0) if to else _total_dealt(attack)
    return scope


def conclude(ctx: Context, attack: Attack) -> None:
    """Report a finished attack to the power that made it, and then let cards react to it."""
    game, attacker, below = ctx.game, attack.attacker, ctx.quest.steps[-1:]
    if game.turn and game.turn.figure == attacker:
        game.turn.attacks_ended = min(MAX_COUNT, game.turn.attacks_ended + 1)
        by_ability = attack.order and attack.order.scope.card in game.cards.ability
        if by_ability and game.find(attacker).is_monster:
            # An ability that attacks only sometimes uses up the monster's one attack when it does.
            game.turn.attacks = max(1, game.turn.attacks)
    scope = _with_result(game, attack, attack.scope(attacker, attack.targets[0].figure))
    if attack.order and below and isinstance(power := below[0], PendingEffects):
        power.scope.roles |= {r: list(scope.roles[r]) for r in ("targets", "hurt", "slain")}
        power.scope.numbers |= {number: scope.numbers[number] for number in ("dealt", "missed")}
    known = not attack.missed and (attack.faces or attack.typed)
    scope.numbers["hearts"] = min(MAX_COUNT, outcome.hearts(attack)) if known else 0
    ctx.open(Moment.ATTACK_ENDS, scope)
    for target in outcome.affected(attack, attack.spent):
        if target.figure:
            about = attack.scope(target.figure, attacker)
            about.numbers["hearts"] = min(MAX_COUNT, outcome.rolled(attack).hearts)
            about.numbers["shields"] = min(MAX_COUNT, outcome.shields(target))
            ctx.open(Moment.WAS_ATTACKED, _with_result(game, attack, about, target))
    for surge in _spent(attack):
        if outcome.attacks_again(surge) and not (surge.at_once or attack.missed):
            queue_surge_effects(ctx, attack, surge)
