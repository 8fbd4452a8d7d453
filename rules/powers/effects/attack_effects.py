"""The verbs that make and change attacks."""

from msgspec import structs

from rules import dice
from rules.attack import (
    bonuses,
    borrowed_dice,
    declaration,
    granted_attacks,
    rolling,
    typed_rolls,
    weapons,
)
from rules.attack.declaration import DeclaredTarget
from rules.cards.schema import power_types as verbs
from rules.cards.schema.power_types import Modifier
from rules.cards.text import stats_text
from rules.cards.vocabulary import Stat, Verb, Whom, as_number
from rules.dice import MAX_ATTACK_DICE, MAX_DEFENSE_DICE, Face
from rules.errors import Choice
from rules.figures import unknown_stats
from rules.figures.modifiers import AppliedModifier
from rules.figures.selectors import Selector
from rules.hints import Hint
from rules.powers.effects import extra_actions
from rules.powers.effects.run import Run, perform, possible
from rules.state import Attack, Game, Target
from rules.state.attack import MAX_SURGES, AttackGrant, GrantedModifier
from rules.state.steps import Scope
from rules.text import names

_SUMS = (Stat.DAMAGE, Stat.PIERCE, Stat.RANGE, Stat.SURGES, Stat.SHIELDS)

RolledDie = tuple[str, list[Face], int]
"""A rolled die: its label, the list of faces that holds it, and its index there."""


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
    # A power's own `targets` may be among the roles that this attack is about to fill.
    scope = run.scope.copy()
    typed_rolls.take(run.scope)  # The copy carries it to this attack alone.
    run.scope.roles |= {"targets": [], "hurt": [], "slain": []}
    run.scope.numbers |= {"dealt": 0, "missed": 0}
    run.ask_of(effect.by)
    for attacker in attackers:
        if attacker.defeated and scope.numbers.get("owner stood"):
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
        made = declaration.announce(game, attacker, arms.weapon, arms)
        if effect.weapon:
            made.made_with = [effect.weapon.type]
        if run.card and run.card not in weapons.held(game, attacker):
            made.made_with.append(run.card)
        made.order, made.by, made.last_blow = (
            AttackGrant(effect, scope),
            effect.by,
            attacker.defeated,
        )
        made.granted = [GrantedModifier(modifier, scope.copy()) for modifier in effect.modifiers]
        if effect.unranged:
            made.distance = 0
        ctx.then(made)


def changeable_attack(game: Game) -> Attack | None:
    """The latest attack, if cards can still change it."""
    latest = game.require_quest().latest_attack
    return latest if latest and (latest.stage == "open" or not latest.is_rolled) else None


def _defenders(attack: Attack, selector: Selector, whom: Whom) -> list[Target]:
    """The attack's targets that `whom` selects, or all of them if it selects only the attacker."""
    meant = {figure.id for figure in selector.figures(whom)}
    affected = attack.affected(attack.spent)
    found = [target for target in affected if target.figure in meant]
    return affected if not found and attack.attacker in meant else found


@possible.register(verbs.BoostVerb)
def has_an_attack(effect: Verb, selector: Selector) -> bool:
    attack = changeable_attack(selector.game)
    return attack is not None and not (attack.stage == "open" and attack.shows_a_miss)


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
    defenders = _defenders(attack, run.selector, effect.who)
    if effect.instead:
        for target in defenders:
            target.instead = max(0, amount)
            shields = names.counted(target.instead, "shield")
            run.ctx.say(f"{run.card}: {target.name} has {shields} in place of those rolled.")
    elif effect.stat is Stat.OPTION and effect.surge:
        surge = effect.surge
        if effect.amount != 1:
            surge = structs.replace(surge, damage=max(0, min(12, amount)))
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


def _ask_roll(run: Run, key: str, pool: dice.Pool) -> dice.Symbols:
    results = dice.results(pool)
    prompt = f"{run.card}: roll {dice.spell(pool)}. What does it show?"
    return results[run.ctx.pick(key, prompt, [dice.describe(result) for result in results])]


def _add_attack_dice(run: Run, attack: Attack, pool: dice.Pool) -> None:
    if not run.ctx.own_dice:
        attack.faces += run.ctx.roll(run.card, pool[: MAX_ATTACK_DICE - len(attack.faces)])
        return
    shown = _ask_roll(run, "r", pool)
    attack.hearts += shown.hearts
    attack.extra_surges += shown.surges
    attack.range += shown.range


def _add_defense_dice(run: Run, defenders: list[Target], pool: dice.Pool) -> None:
    for target in defenders:
        if run.ctx.own_dice:
            target.shields += _ask_roll(run, f"r{target.figure}", pool).shields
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


def _rerollable_dice(
    effect: verbs.RerollVerb, attack: Attack, selector: Selector
) -> list[RolledDie]:
    pools = [] if effect.roll == "defense" else [("", attack.faces)]
    if effect.roll != "attack":
        pools += [(f"{t.name}’s ", t.faces) for t in _defenders(attack, selector, effect.who)]
    return [
        (f"{owner}{face.die} ({dice.describe(face.symbols)})", faces, index)
        for owner, faces in pools
        for index, face in enumerate(faces)
        if face.die in effect.colors or not effect.colors
    ]


@possible.register
def has_dice(effect: verbs.RerollVerb, selector: Selector) -> bool:
    attack = changeable_attack(selector.game)
    return attack is not None and bool(attack.typed or _rerollable_dice(effect, attack, selector))


@perform.register
def reroll(effect: verbs.RerollVerb, run: Run) -> None:
    if (attack := changeable_attack(run.game)) is None:
        return
    ctx, rolled_dice = run.ctx, _rerollable_dice(effect, attack, run.selector)
    do, done = ("turn the dice", "turned") if effect.sets_result else ("reroll", "rerolled")
    if not rolled_dice and attack.typed:
        ctx.say(f"{run.card}: {do} at the table, and correct the result.", Hint.CHANGE_THE_ROLL)
    offered = rolled_dice
    labels = [label for label, _, _ in rolled_dice]
    picks_dice = effect.optional or (effect.keep_better and len(rolled_dice) > 1)
    if rolled_dice and effect.count == 1 and not effect.optional:
        rolled_dice = [rolled_dice[ctx.pick("d", f"{run.card}: which die is {done}?", labels)]]
    elif picks_dice or effect.count < len(rolled_dice):
        choices = [Choice(label, index) for index, label in enumerate(labels)]
        prompt, most = f"{run.card}: which dice are {done}?", min(effect.count, len(rolled_dice))
        rolled_dice = [rolled_dice[index] for index in ctx.ask_many("d", prompt, choices, most)]
    if effect.sets_result:
        _set_results(run, {n: die for n, die in enumerate(offered) if die in rolled_dice})
        return
    old = [faces[index] for _, faces, index in rolled_dice]
    new = [
        ctx.roll(f"{run.card} rerolls {label}", (faces[index].die,))[0]
        for label, faces, index in rolled_dice
    ]
    kept = _better_roll(run, old, new) if effect.keep_better else new
    for (_, faces, index), face in zip(rolled_dice, kept, strict=True):
        faces[index] = face


def _set_results(run: Run, chosen: dict[int, RolledDie]) -> None:
    """Ask which result each die is to show, and turn it. `chosen` is by place among the dice."""
    turned = []
    for place, (label, faces, index) in chosen.items():
        die = faces[index].die
        results = {dice.describe(shown): side for side, shown in enumerate(dice.SIDES[die])}
        prompt = f"{run.card}: which result does {label} become?"
        side = list(results.values())[run.ctx.pick(f"face{place}", prompt, list(results))]
        turned.append(Face(die, side))
    for (label, faces, index), face in zip(chosen.values(), turned, strict=True):
        if face.symbols != faces[index].symbols:
            faces[index] = face
            run.ctx.say(f"{run.card} turns {label} to {dice.describe(face.symbols)}.")


def _attack_dice(attack: Attack) -> list[dice.Die]:
    """The dice that the bot has rolled for the attack, or else those of its weapon."""
    return [face.die for face in attack.faces] or list(attack.weapon.pool)


def _replaceable_dice(effect: verbs.ReplaceDice, attack: Attack) -> dict[int, str]:
    """The labels of the attack dice that the effect can replace, by their place in the pool."""
    shown = [f" ({dice.describe(face.symbols)})" for face in attack.faces]
    return {
        place: f"{die}{shown[place] if shown else ''}"
        for place, die in enumerate(_attack_dice(attack))
        if die in effect.colors or not effect.colors
    }


@possible.register
def has_dice_to_replace(effect: verbs.ReplaceDice, selector: Selector) -> bool:
    attack = changeable_attack(selector.game)
    return attack is not None and bool(_replaceable_dice(effect, attack))


@perform.register
def replace_dice(effect: verbs.ReplaceDice, run: Run) -> None:
    ctx, attack = run.ctx, changeable_attack(run.game)
    if attack is None or not (left := _replaceable_dice(effect, attack)):
        return
    gone: list[int] = []
    while left and len(gone) < effect.count:
        labels = list(dict.fromkeys(left.values()))
        if len(left) > effect.count - len(gone):
            labels = [labels[ctx.pick(f"d{len(gone)}", f"{run.card}: which die goes?", labels)]]
        gone.append(next(place for place, label in left.items() if label == labels[0]))
        del left[gone[-1]]
    old, new = _attack_dice(attack), dice.parse_pool(effect.dice) if effect.dice else ()
    kept = [place for place in range(len(old)) if place not in gone]
    new = new[: MAX_ATTACK_DICE - len(kept)]
    lost = dice.spell(old[n] for n in gone)
    told = f"{run.card}: {dice.spell(new) if new else 'a blank'} in place of {lost}."
    if attack.typed:
        ctx.say(f"{told} Roll at the table, and correct the result.", Hint.CHANGE_THE_ROLL)
        return
    ctx.say(told)
    if attack.faces:
        rolled = ctx.roll(run.card, new) if new else []
        attack.faces = [*(attack.faces[place] for place in kept), *rolled]
    elif kept or new:
        pool = dice.spell((*(old[place] for place in kept), *new))
        attack.weapon = structs.replace(attack.weapon, dice=pool)


def _better_roll(run: Run, old: list[Face], new: list[Face]) -> list[Face]:
    """Compare the two rolls by their totals. The players choose if neither is plainly better."""

    def covers(a: dice.Symbols, b: dice.Symbols) -> bool:
        amounts = zip(*((s.range, s.hearts, s.surges, s.shields) for s in (a, b)), strict=True)
        return b.miss or (not a.miss and all(mine >= theirs for mine, theirs in amounts))

    before, after = dice.total(old), dice.total(new)
    if covers(after, before):
        return new
    if covers(before, after):
        run.ctx.say(f"{run.card}: the first roll is kept.")
        return old
    labels = [dice.describe(before), dice.describe(after)]
    return (old, new)[run.ctx.pick("k0", f"{run.card}: which roll is kept?", labels)]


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
