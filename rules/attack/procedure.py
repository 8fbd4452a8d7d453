"""Takes an attack through its stages, for ally, hero and monster alike.

The attack stays on the step stack until it ends, so cards can refer to it and interrupt it. Only
an attack on paper leaves it sooner: it is set aside while it lacks a target's damage.
"""

from collections.abc import Callable

from rules.attack import (
    aimed_spaces,
    apply_modifiers,
    blast,
    declaration,
    granted_attacks,
    own_dice,
    resolution,
    rolling,
)
from rules.attack.own_dice import DiceSource
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.figures import health
from rules.state import Attack, Figure
from rules.state.attack import Stage


def begin(ctx: Context, attack: Attack) -> None:
    """Put an attack on the stack, and take it as far as it can go."""
    ctx.quest.steps.append(attack)
    _advance(ctx, attack)


def resolve(ctx: Context, attack: Attack) -> None:
    """Finish an open attack with the surges that are spent."""
    resolution.store_damage(ctx, attack)
    _advance(ctx, attack)


def enter_damage(ctx: Context, attack: Attack, figure: Figure, amount: int) -> None:
    """Continue the attack that was set aside, with this damage to one of its targets."""
    done, waiting = attack.targets[: attack.landed], attack.targets[attack.landed :]
    target = next(target for target in waiting if target.figure == figure.id)
    others = [other for other in waiting if attack.named and other is not target]
    attack.targets, target.dealt = [*done, target, *others], amount
    ctx.quest.set_aside = None
    begin(ctx, attack)


def run(ctx: Context, attack: Attack) -> None:
    """Continue an attack that has come to the top of the stack."""
    game, attacker = ctx.game, ctx.game.find(attack.attacker)
    ctx.quest.steps.append(attack)
    if attack.order or attack.by or attacker is game.active:
        ctx.attempt.side = attack.by or attacker.side
    if attack.stage == "open" or not attack.is_rolled:
        for figure in health.out_of_health(game):
            health.defeat(ctx, figure)
        if ctx.queued:
            return
        if not (attacker.standing or attack.last_blow):
            ctx.say("The attacker is down, so the attack ends.")
            ctx.quest.steps.pop()
            return
    if attack.stage == "open":
        _stay_open(ctx, attack)
    else:
        _advance(ctx, attack)


def _advance(ctx: Context, attack: Attack) -> None:
    """Run stages until a card interrupts, the players must choose, or the attack ends."""
    while not ctx.queued and attack.stage != "open" and ctx.quest.latest_attack is attack:
        _STAGES[attack.stage](ctx, attack)


def _announce(ctx: Context, attack: Attack) -> None:
    if not any(isinstance(step, Attack) for step in ctx.quest.steps[:-1]):
        ctx.quest.used = {key: until for key, until in ctx.quest.used.items() if until != "attack"}
    attack.stage = "aiming"
    ctx.open(Moment.AIMS, attack.scope(attack.attacker, None))


def _aim(ctx: Context, attack: Attack) -> None:
    if not attack.targets:
        granted_attacks.aim(ctx, attack)
    if attack.targets:
        attack.stage = "declared"
    else:
        ctx.quest.steps.pop()


def _declare(ctx: Context, attack: Attack) -> None:
    aimed_spaces.choose(ctx, attack)
    attack.stage = "rolling"
    ctx.open(Moment.ATTACKS, attack.scope(attack.attacker, attack.targets[0].figure))
    for target in attack.targets[: attack.named]:
        if target.figure:
            ctx.open(Moment.TARGETED, attack.scope(target.figure, attack.attacker))


def _roll(ctx: Context, attack: Attack) -> None:
    struck = [declaration.figure_of(ctx.game, target) for target in attack.targets]
    source = own_dice.source(ctx, attack.typed)
    if all(figure and (figure.vanished or not figure.standing) for figure in struck):
        ctx.say("The attack has no target left.")
        attack.missed, attack.stage = True, "ended"
    elif source is DiceSource.KNOWN or (source is DiceSource.ASK_ROLL and any(struck)):
        if source is DiceSource.ASK_ROLL:
            own_dice.ask_roll(ctx, attack)
        rolling.roll(ctx, attack)
        if attack.weapon.blast:
            blast.add_area_targets(ctx, attack, None)
    else:  # A card that grants an attack needs its result, even at a table that plays on paper.
        own_dice.ask_result(ctx, attack)
        for surge in (attack.surges[index] for index in attack.spent):
            if surge.at_once:
                resolution.queue_surge_effects(ctx, attack, surge)


def _stay_open(ctx: Context, attack: Attack) -> None:
    """Update an open attack's range and bonuses, and wait for the players.

    It runs after every move, because any move can change the result.
    """
    declaration.measure_range(ctx.game, attack)
    apply_modifiers.refresh(ctx, attack)
    if attack.bonuses.blast and not (attack.blasted or attack.shows_a_miss):
        blast.add_area_targets(ctx, attack, None)
        return
    if not attack.offered:
        for window in attack.after_the_roll():
            ctx.open(window.moment, window.scope)
    attack.offered = bool(ctx.queued)
    ctx.attempt.waits = not ctx.queued


def _end(ctx: Context, attack: Attack) -> None:
    ctx.quest.steps.pop()
    if not attack.on_paper:
        resolution.conclude(ctx, attack)


_STAGES: dict[Stage, Callable[[Context, Attack], None]] = {
    "coming": _announce,
    "aiming": _aim,
    "declared": _declare,
    "rolling": _roll,
    "resolved": resolution.damage_next_target,
    "struck": resolution.after_damage,
    "ending": resolution.apply_late_surge_effects,
    "ended": _end,
}
