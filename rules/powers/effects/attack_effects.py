"""The verbs that make an attack or redirect it, and finding the attack that a card changes."""

from msgspec import structs

from rules.attack import declaration, granted_attacks, rolling, typed_rolls, weapons
from rules.attack.declaration import DeclaredTarget
from rules.cards.schema import power_types as verbs
from rules.cards.vocabulary import Verb, Whom
from rules.figures import unknown_stats
from rules.figures.selectors import Selector
from rules.powers.effects import extra_actions
from rules.powers.effects.run import OWNER_STOOD, Run, perform, possible
from rules.state import Attack, Game, Target
from rules.state.attack import AttackGrant, GrantedModifier


@possible.register
def can_attack(effect: verbs.AttackVerb, selector: Selector) -> bool:
    game = selector.game
    return any(
        granted_attacks.usable_weapons(selector, attacker, effect)
        or (effect.optional and granted_attacks.matching_weapons(game, attacker, effect))
        for attacker in selector.figures(effect.who)
        if not (effect.extra_action and extra_actions.stopped_by_stun(game, attacker))
    )


@perform.register
def attack(effect: verbs.AttackVerb, run: Run) -> None:
    ctx, game, attackers = run.ctx, run.game, run.figures(effect.who)
    if len(attackers) > 1:
        run.for_each(attackers, "striker", [structs.replace(effect, who="striker")])
        return
    # The attack refills `targets` and other roles, so it reads them from a copy.
    scope = run.scope.copy()
    typed_rolls.take(run.scope)  # Only the copy keeps the typed roll, for this attack.
    run.scope.roles |= {"targets": [], "hurt": [], "slain": []}
    run.scope.numbers |= {"dealt": 0, "missed": 0}
    run.ask_of(effect.by)
    for attacker in attackers:
        if attacker.defeated and scope.numbers.get(OWNER_STOOD):
            return  # Only a card that is used on falling lets a defeated figure attack.
        if not (effect.weapon or game.sheet(attacker).attack or effect.using):
            unknown_stats.ask_weapon(ctx, attacker)
        ways = granted_attacks.usable_weapons(Selector(game, scope), attacker, effect)
        ways = [arms for arms in ways if arms.weapon]
        if not ways or (effect.extra_action and extra_actions.stopped_by_stun(game, attacker)):
            ctx.say(f"{attacker.name} has no attack to make for {run.card}.")
            return
        prompt = f"{run.card}: which weapon does {attacker.name} attack with?"
        arms = ways[ctx.pick("wp", prompt, [arms.item for arms in ways])]
        assert arms.weapon
        if effect.extra_action:
            extra_actions.take(run, attacker)
        made = declaration.new_attack(game, attacker, arms.weapon, arms)
        if effect.weapon:
            made.made_with = [effect.weapon.type]
        if run.card and run.card not in weapons.held(game, attacker):
            made.made_with.append(run.card)
        made.order, made.by = AttackGrant(effect, scope), effect.by
        made.last_blow = attacker.defeated
        made.granted = [GrantedModifier(modifier, scope.copy()) for modifier in effect.modifiers]
        if effect.unranged:
            made.distance = 0
        ctx.then(made)


def changeable_attack(game: Game) -> Attack | None:
    """The latest attack, if cards can still change it."""
    latest = game.require_quest().latest_attack
    return latest if latest and (latest.stage == "open" or not latest.is_rolled) else None


def defenders_meant(attack: Attack, selector: Selector, whom: Whom) -> list[Target]:
    """The attack's targets that `whom` selects, or all of them if it selects only the attacker."""
    meant = {figure.id for figure in selector.figures(whom)}
    affected = attack.affected(attack.spent)
    found = [target for target in affected if target.figure in meant]
    return affected if not found and attack.attacker in meant else found


def has_an_attack(effect: Verb, selector: Selector) -> bool:
    """Whether there is an attack that a card can change, and that has not rolled a miss."""
    attack = changeable_attack(selector.game)
    return attack is not None and not (attack.stage == "open" and attack.shows_a_miss)


def _replaced_index(attack: Attack, selector: Selector) -> int:
    """The index of the target to replace: the moment's subject, or else the first target."""
    struck = [target.figure for target in attack.targets]
    return next((struck.index(f.id) for f in selector.role("subject") if f.id in struck), 0)


@possible.register
def has_a_stand_in(effect: verbs.Retarget, selector: Selector) -> bool:
    attack = changeable_attack(selector.game)
    if attack is None or not attack.targets:
        return False
    replaced = attack.targets[_replaced_index(attack, selector)].figure
    return any(figure.id != replaced for figure in selector.figures(effect.to))


@perform.register
def retarget(effect: verbs.Retarget, run: Run) -> None:
    """Redirect the attack to another figure. One that is already a target is hit twice."""
    attack = changeable_attack(run.game)
    if attack is None or not attack.targets:
        return
    index = _replaced_index(attack, run.selector)
    replaced = attack.targets[index].figure
    others = [f for f in run.figures(effect.to) if f.standing and f.id != replaced]
    if not others:
        return
    other = run.ctx.ask_figure("rt", f"{run.card}: who takes the attack?", others)
    declaration.measure_range(run.game, attack)
    old, new = attack.targets[index], declaration.as_target(DeclaredTarget(other.name, other))
    attack.targets[index], attack.aim, attack.redirected = new, None, True
    new.surge = old.surge
    run.ctx.say(f"{other.name} takes the attack in place of {old.name}.")
    if attack.stage == "open":
        rolling.defend(run.ctx, attack, index)
