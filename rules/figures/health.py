"""Damage, fatigue, defeat and recovery (FAT-1 to 6, KO-3 to 7).

A defeat is only marked here. `turn_order.settle` ends the fallen figure's attack and turn.
"""

from rules import decks, dice
from rules.cards.values import Kind
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.dice import Die
from rules.errors import Refusal
from rules.events import THE_ATTACK
from rules.figures import positions, recovery, unknown_stats
from rules.state import MAX_COUNT, Figure, Game
from rules.state.steps import PendingDamage, PendingDefeat, Window
from rules.text import names

RECOVERY = (Die.RED, Die.RED)


def suffer(
    ctx: Context, figure: Figure, amount: int, cause: str = "", attacker: Figure | None = None
) -> None:
    """Deal damage to a figure. If a card could react first, the damage is queued as a step."""
    if amount <= 0 or not figure.standing:
        return
    step = PendingDamage(
        figure.id, min(amount, MAX_COUNT), cause, attacker.id if attacker else None
    )
    if ctx.table.any_power_answers(Moment.WOULD_SUFFER):
        about = [cause[: names.MAX_NAME]] if cause else []
        ctx.trigger(Moment.WOULD_SUFFER, figure, attacker, about, amount=step.amount)
        ctx.then(step)
    else:
        _wound(ctx, figure, step.amount, cause, attacker)


def run(ctx: Context, step: PendingDamage | PendingDefeat) -> None:
    """Apply a queued damage or defeat, once cards have had their chance to react."""
    figure = ctx.game.find(step.figure)
    attacker = next((other for other in ctx.game.figures if other.id == step.attacker), None)
    if not figure.standing:
        return
    if isinstance(step, PendingDefeat):
        if not ctx.game.health_left(figure):
            _fall(ctx, figure, "", attacker)
    elif step.amount:
        ctx.attempt.card = step.cause
        _wound(ctx, figure, step.amount, step.cause, attacker)


def _wound(ctx: Context, figure: Figure, amount: int, cause: str, attacker: Figure | None) -> None:
    health = unknown_stats.number(ctx, figure, "health")
    amount, dealt = figure.would_suffer(amount), amount
    with ctx.caused_by(cause or (THE_ATTACK if attacker else "")):
        figure.damage = min(health, figure.damage + amount)
    source = f" from {cause}" if cause else ""
    suffers = f"suffers {amount} damage{source}" + (
        " (1 of it for Doomed)" if amount > dealt else ""
    )
    if figure.damage < health:
        ctx.say(f"{figure.name} {suffers}, now {health_text(ctx.game, figure)}.")
        ctx.trigger(Moment.SUFFERS, figure, attacker, amount=amount)
    else:
        defeat(ctx, figure, f"{suffers} and ", attacker)


def health_text(game: Game, figure: Figure) -> str:
    """The figure's remaining Health in words, such as `5/8` or `knocked out`."""
    if figure.defeated:
        return "knocked out" if figure.kind is Kind.HERO else "defeated"
    return game.show(figure).removeprefix(figure.name).strip() or "unhurt"


def defeat(ctx: Context, figure: Figure, how: str = "", attacker: Figure | None = None) -> None:
    """Defeat a figure. If a card could react first, the defeat is queued as a step.

    `how` goes between the figure's name and the news, as in "suffers 2 damage and ".
    """
    figure.damage = ctx.game.sheet(figure).health or figure.damage
    if not ctx.table.any_power_answers(Moment.WOULD_FALL):
        _fall(ctx, figure, how, attacker)
    elif not any(
        isinstance(s, PendingDefeat) and s.figure == figure.id
        for s in (*ctx.quest.steps, *ctx.queued)
    ):
        ctx.say(f"{figure.name} {how}is about to fall.")
        ctx.trigger(Moment.WOULD_FALL, figure, attacker, _struck_with(ctx, attacker))
        ctx.then(PendingDefeat(figure.id, attacker.id if attacker else None))


def _struck_with(ctx: Context, attacker: Figure | None) -> list[str]:
    """The keywords of the attack that defeats a figure, which a power's `after` can name."""
    attack = ctx.quest.latest_attack
    return attack.made_with if attack and attacker else []


def _fall(ctx: Context, figure: Figure, how: str, attacker: Figure | None) -> None:
    sheet = ctx.game.sheet(figure)
    ctx.trigger(Moment.FALLS, figure, attacker, _struck_with(ctx, attacker))
    figure.defeated, figure.hidden, figure.conditions = True, False, []
    if figure.kind is Kind.HERO:
        figure.fatigue = sheet.stamina or figure.fatigue
        if ctx.table.bot_holds_decks:
            ctx.say(f"{figure.name} {how}is knocked out.")
            decks.draw(ctx)
        else:
            ctx.say(f"{figure.name} {how}is knocked out. The overlord may draw a card.")
        return
    figure.spaces, figure.left_at, figure.tokens = (), figure.spaces, {}
    if figure.kind is Kind.ALLY:
        ctx.say(
            f"{figure.name} {how}is defeated and leaves the map until the next encounter. "
            "The overlord draws no card for an ally."
        )
    else:
        ctx.say(f"{figure.name} {how}is defeated.")
    remind(ctx, figure, "defeat")


def out_of_health(game: Game) -> list[Figure]:
    """The standing figures whose Health has dropped to their damage or below (FAT-5)."""
    return [
        figure
        for figure, sheet in game.sheets()
        if figure.damage
        and sheet.health is not None
        and figure.damage >= sheet.health
        and figure.standing
    ]


def confirm_lower_health(ctx: Context) -> None:
    """Ask for confirmation if a change of cards leaves a figure with no Health."""
    if figures := out_of_health(ctx.game):
        who = names.listed(figure.name for figure in figures)
        ctx.confirm("defeat", f"That leaves {who} with no Health, and defeated.", "Go ahead")


def remind(ctx: Context, figure: Figure, when: str) -> None:
    """Remind the players of the figure's cards that they must apply at this moment."""
    for card in ctx.game.sheet(figure).cards:
        if (
            card.reminds_at == when
            and card.text
            and (ctx.table.plays_own_hero_cards or not card.applied)
        ):
            ctx.say(f"Reminder, {card.name}: {card.text}")


def recover(
    ctx: Context,
    figure: Figure,
    damage: int,
    fatigue: int = 0,
    *,
    standing_up: bool = False,
    feat: bool = False,
) -> None:
    """Heal a figure, as far as the cards in play allow."""
    allowed = recovery.allowed(ctx, figure, damage, standing_up, feat)
    if allowed or fatigue or not damage:
        heal(ctx, figure, allowed, fatigue)


def heal(ctx: Context, figure: Figure, damage: int, fatigue: int = 0) -> None:
    """Recover damage and fatigue. Recovering any damage stands a defeated figure up (KO-7)."""
    rises = figure.defeated and damage > 0
    if (
        figure.kind is Kind.FAMILIAR
        and figure.card
        and not ctx.game.cards.familiar[figure.card].heals
    ):
        ctx.say(f"{figure.name} cannot recover damage.")
        return
    health = ctx.game.sheet(figure).health
    figure.damage = min(figure.damage, health or figure.damage)
    damage = min(damage, figure.damage)
    fatigue = min(fatigue, figure.fatigue) if rises or not figure.defeated else 0
    figure.damage -= damage
    figure.fatigue -= fatigue
    if rises:
        figure.defeated = False
    gains, now = [], []
    if damage:
        gains.append(f"{damage} damage")
        now.append(health_text(ctx.game, figure))
    if fatigue:
        gains.append(f"{fatigue} fatigue")
        now.append(f"fatigue {figure.fatigue} of {ctx.game.sheet(figure).stamina}")
    if gains:
        ctx.say(f"{figure.name} recovers {names.listed(gains)}, now {names.listed(now)}.")
    elif not rises:
        ctx.say(f"{ctx.game.show(figure)} has nothing to recover.")
    if rises:
        stand_up(ctx, figure)
    if gains:
        ctx.trigger(Moment.RECOVERS, figure, amount=damage, rested=fatigue)


def stand_up(ctx: Context, figure: Figure) -> None:
    """Put a defeated figure back in play, in the nearest empty space if its own is taken."""
    figure.defeated = False
    moved = ""
    if positions.occupied(ctx.game.figures, figure) & set(figure.spaces):
        free = positions.nearest_empty(ctx.game, figure.spaces, figure)
        prompt = f"{figure.name}’s space is taken. Where do they stand up?"
        labels = [str(space) for space in free]
        figure.spaces = (free[ctx.pick(f"up{figure.id}", prompt, labels)],) if free else ()
        moved = f", at {names.listed(figure.spaces)}" if free else ""
    ctx.say(f"{figure.name} is back in the fight{moved}.")


def may_be_down(ctx: Context, hero: Figure) -> bool:
    """Whether the hero is knocked out, or could be without the bot's knowing.

    A table with its own dice may keep some or all of a hero's damage on paper.
    """
    return hero.defeated or ctx.own_dice


def recovery_roll(
    ctx: Context,
    hero: Figure,
    rolled: str = "",
    by: Figure | None = None,
    pool: dice.Pool = RECOVERY,
    feat: bool = False,
) -> None:
    """Roll red dice and heal a hero who stands up or is revived (KO-5, KO-6)."""
    if rolled:
        typed = dice.parse_result(f"{rolled} hearts" if rolled.strip().isdigit() else rolled)
        hearts, surges = typed.hearts, typed.surges
        if not hearts:
            raise Refusal("Red dice always show hearts. Type the roll like “4 hearts 1 surge”.")
        if hero.damage and not hero.defeated:
            # The table entered only part of the damage that knocked the hero out.
            hero.damage = ctx.game.sheet(hero).health or hero.damage
    elif ctx.own_dice and not hero.defeated:
        ctx.say(f"{hero.name} rolls 2 red dice: hearts recover damage, surges recover fatigue.")
        return
    elif ctx.own_dice:
        results = dice.results(pool)
        prompt = f"Roll {len(pool)} red dice for {hero.name}. What do they show?"
        shown = results[ctx.pick(f"r{hero.id}", prompt, [dice.describe(r) for r in results])]
        hearts, surges = shown.hearts, shown.surges
    else:
        shown = dice.total(ctx.roll(f"{hero.name}’s recovery", pool))
        hearts, surges = shown.hearts, shown.surges
    recover(ctx, hero, hearts, surges, standing_up=by in (None, hero), feat=feat)
    if hero.standing:
        ctx.trigger(Moment.RISES, hero, by or hero)
    else:
        ctx.say(f"{hero.name} stays knocked out.")


def suffer_fatigue(ctx: Context, figure: Figure, amount: int, cause: str = "") -> None:
    """Give a figure fatigue. Any beyond its Stamina becomes damage (FAT-2, FAT-3).

    Only heroes have Stamina.
    """
    if not figure.standing:
        return
    if figure.kind is not Kind.HERO:
        suffer(ctx, figure, amount, f"{cause or 'fatigue'} (no Stamina)")
        return
    stamina = unknown_stats.number(ctx, figure, "stamina")
    taken = max(0, min(amount, stamina - figure.fatigue))
    figure.fatigue = min(MAX_COUNT, figure.fatigue + taken)
    if taken:
        _lessen_fatigue_recovered(ctx, figure, taken)
        source = f" from {cause}" if cause else ""
        ctx.say(
            f"{figure.name} suffers {taken} fatigue{source}, now {figure.fatigue} of {stamina}."
        )
    suffer(ctx, figure, amount - taken, "fatigue beyond Stamina")


def _lessen_fatigue_recovered(ctx: Context, figure: Figure, taken: int) -> None:
    """Take this fatigue off a recovery that it reacts to, so later cards see only what is left."""
    window = ctx.quest.topmost(Window)
    if window and window.moment is Moment.RECOVERS and window.scope.roles["subject"] == [figure.id]:
        window.scope.numbers["rested"] = max(0, window.scope.numbers["rested"] - taken)
