"""Attacks that a card grants: which weapons they can use, and whom they can target."""

from rules.attack import (
    bonuses,
    card_reminders,
    declaration,
    kept_aims,
    legal_targets,
    typed_rolls,
    weapons,
)
from rules.attack.choose_targets import UNTRACKED, TargetChooser, confirm_cover, without_the_hidden
from rules.attack.declaration import DeclaredTarget
from rules.attack.weapons import ChosenWeapon
from rules.cards.schema import power_types as verbs
from rules.cards.vocabulary import Who
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.figures import selectors
from rules.figures.selectors import Selector
from rules.state import MAX_TARGETS, Attack, Figure, Game
from rules.state.attack import AttackGrant, GrantedModifier
from rules.text import names

_DECLINE = Choice("No attack", "none")


def matching_weapons(game: Game, attacker: Figure, effect: verbs.AttackVerb) -> list[ChosenWeapon]:
    """The attacker's weapons that are of the kind that the effect asks for."""
    if effect.weapon:
        return [ChosenWeapon(effect.weapon)]
    sheet, held = game.sheet(attacker), weapons.held(game, attacker)
    each = [weapons.choose_weapon(game, sheet, item) for item in held if len(held) > 1]
    return [
        arms
        for arms in each or [weapons.choose_weapon(game, sheet)]
        if not effect.using or _has_trait(game, attacker, arms, effect.using)
    ]


def _has_trait(game: Game, attacker: Figure, arms: ChosenWeapon, traits: tuple[str, ...]) -> bool:
    made_with = (
        bonuses.weapon_keywords(game, attacker, arms.weapon, arms.item) if arms.weapon else []
    )
    return not set(traits).isdisjoint(made_with)


def check_typed(
    selector: Selector, effect: verbs.Effect, typed: list[kept_aims.TypedTarget], defense_rolls: int
) -> None:
    """Refuse typed targets or shields that do not fit the attack with which a card begins."""
    if not isinstance(effect, verbs.AttackVerb) or effect.who != "owner" or effect.targets:
        return
    game, card, named = selector.game, selector.scope.card, [figure for figure, _ in typed]
    if defense_rolls > effect.count:
        targets_hit = names.counted(effect.count, "target")
        raise Refusal(f"That is {defense_rolls} defense rolls for {targets_hit}.")
    for attacker in selector.role("owner") if named else ():
        origin = next(iter(selector.role(effect.origin)), attacker)
        viewer = declaration.seen_from(attacker, origin)
        granted = [GrantedModifier(modifier, selector.scope) for modifier in effect.modifiers]
        ways = [arms._replace(granted=granted) for arms in matching_weapons(game, attacker, effect)]
        legal = [
            figure for arms in ways for figure in possible_targets(selector, viewer, arms, effect)
        ]
        if not any(figure in legal for figure in named):
            raise Refusal(
                f"{attacker.name} cannot attack {named[0].name} with {card} from here. "
                "Choose another target, or move first."
            )
        for figure, space in typed:
            objections = [
                legal_targets.space_objection(game, viewer, a, figure, space) for a in ways
            ]
            if all(objections) and objections[0]:
                raise Refusal(objections[0][0])


def usable_weapons(
    selector: Selector, attacker: Figure, effect: verbs.AttackVerb
) -> list[ChosenWeapon]:
    """The matching weapons with which the attacker has a target."""
    game = selector.game
    if attacker.away or attacker.vanished or legal_targets.disarmed(game, attacker):
        return []
    origin = next(iter(selector.role(effect.origin)), attacker)
    viewer = declaration.seen_from(attacker, origin)
    granted = [GrantedModifier(modifier, selector.scope) for modifier in effect.modifiers]
    return [
        arms
        for arms in matching_weapons(game, attacker, effect)
        if _may_be_untracked(game, viewer, effect)
        or possible_targets(selector, viewer, arms._replace(granted=granted), effect)
    ]


def _may_be_untracked(game: Game, attacker: Figure, effect: verbs.AttackVerb) -> bool:
    if effect.by or any(isinstance(w, str) for w in (effect.targets, effect.among)):
        return False
    # A card's description of its target can be checked only against tracked figures.
    described = effect.targets or effect.among
    return legal_targets.may_be_untracked(game, attacker) and not (described and game.monsters)


def possible_targets(
    selector: Selector, attacker: Figure, arms: ChosenWeapon, effect: verbs.AttackVerb
) -> list[Figure]:
    """The figures that the effect lets the attacker strike with this weapon."""
    game, whom = selector.game, effect.targets or effect.among
    figures = selector.figures(whom) if whom else game.standing
    # Only enemies are targets, unless the card names a side, a role or its targets.
    if whom is None or (isinstance(whom, Who) and not (whom.side or whom.role or effect.targets)):
        side = effect.by or attacker.side
        figures = [f for f in figures if f.side != side and f.id != attacker.id]
    elif effect.by == "overlord" and effect.among == Who(side="hero") and not attacker.is_monster:
        # A hero whom the overlord runs is a monster to cards, and yet may be their own target.
        figures = [f for f in game.figures if f in figures or f.id == attacker.id]
    figures = [figure for figure in figures if figure.standing and not figure.vanished]
    if effect.targets:
        if _spares_the_hidden(attacker, effect):
            figures = [figure for figure in figures if not legal_targets.hidden(game, figure)]
        # Cards that answer an attack look at its first target, so enemies come first.
        return sorted(figures, key=lambda figure: not figure.opposes(attacker))
    figures = legal_targets.worth_offering(attacker, figures)
    if effect.unranged and effect.among:
        return figures
    return list(legal_targets.legal(game, attacker, arms._replace(turned=True), figures))


def _spares_the_hidden(attacker: Figure, effect: verbs.AttackVerb) -> bool:
    """Whether an attack on everyone skips hidden figures.

    It does if the overlord makes it, and it targets each figure instead of only affecting it
    (COMBAT-14).
    """
    return (attacker.is_monster or effect.by == "overlord") and not effect.untargeted


def aim(ctx: Context, attack: Attack) -> None:
    """Choose the targets of an attack that has none yet. The attack may end up with none."""
    game, attacker = ctx.game, ctx.game.find(attack.attacker)
    arms = ChosenWeapon.of(attack)
    if attack.order:
        foes = _as_ordered(ctx, attacker, attack.order, _choose(ctx, attack, arms))
    else:
        chooser = TargetChooser(ctx, attacker, arms)
        chooser.check_anyone()
        foes = [chooser.ask_first("")]
        confirm_cover(ctx, foes)
    if foes:
        own_weapon = not (attack.order and attack.order.effect.weapon)
        declaration.announce(
            ctx, attacker, foes, attack.item or (attacker.weapon if own_weapon else "")
        )
        declaration.declare(game, attack, foes)
        if attack.order and (typed := typed_rolls.take(attack.order.scope)):
            declaration.enter_typed_roll(
                ctx, attack, typed._replace(shields=typed.shields[: len(foes)])
            )
        card_reminders.give(ctx, attacker, arms, foes)


def _as_ordered(
    ctx: Context, attacker: Figure, order: AttackGrant, foes: list[DeclaredTarget]
) -> list[DeclaredTarget]:
    """Drop hidden targets. Give each of the rest its aimed space, and mark it if only affected."""
    if not order.effect.targets:
        confirm_cover(ctx, foes)
    elif _spares_the_hidden(attacker, order.effect):
        foes = without_the_hidden(ctx, foes)
    return [
        foe._replace(
            aim=kept_aims.take(order.scope, foe.figure) if foe.figure else None,
            only_affected=order.effect.untargeted,
        )
        for foe in foes
    ]


def _choose(ctx: Context, attack: Attack, arms: ChosenWeapon) -> list[DeclaredTarget]:
    """Choose the targets of a granted attack, asking the players if there is a choice."""
    assert attack.order
    game, effect, scope = ctx.game, attack.order.effect, attack.order.scope
    attacker, selector = declaration.attacker_at_origin(game, attack), Selector(game, scope)
    most, optional, whom = effect.count, effect.optional, effect.targets
    if isinstance(whom, Who) and whom.pick:
        most, optional = selector.amount(whom.pick), optional or whom.optional
    elif whom and not attacker.spaces and (named := selector.role("named")):
        return [
            DeclaredTarget(figure.name, figure) for figure in named[:MAX_TARGETS] if figure.standing
        ]
    elif whom:
        selector, most = Selector(game, scope, selectors.ask_players(ctx, scope.card)), 0
    legal = possible_targets(selector, attacker, arms, effect)
    untracked = _may_be_untracked(game, attacker, effect)
    prompt = f"{scope.card}: whom does {attacker.name} attack?"
    if named := [figure for figure in selector.role("named") if figure in legal][:most]:
        legal = named
    elif most > 1 and len(legal) > 1:
        picked = ctx.ask_many("t", f"{prompt} Up to {most}.", ctx.choices(legal), most)
        legal = [legal[index] for index in picked]
    elif (most and legal) or untracked:
        choices = ctx.choices(legal)
        if untracked:
            choices.append(UNTRACKED)
        if optional:
            choices.append(_DECLINE)
        index = ctx.ask("t", prompt, choices)
        if choices[index] is UNTRACKED:
            return [DeclaredTarget("the target")]
        legal = legal[index : index + 1]
    elif legal and optional:
        if ctx.pick("t", f"{scope.card}: does {attacker.name} attack?", ("Attack", "No attack")):
            return []
    elif not legal:
        ctx.say(f"{attacker.name} has nobody to attack.")
    return [DeclaredTarget(figure.name, figure) for figure in legal[:MAX_TARGETS]]
