"""Attacks at a table that rolls real dice: the bot lists the bonuses and asks for the result.

An attack on paper joins the procedure where damage is dealt. No card is offered during it, since
the players apply their cards themselves.
"""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import structs

from rules import dice
from rules.attack import apply_modifiers, blast, bonuses, declaration, legal_targets
from rules.attack.declaration import DeclaredTarget
from rules.attack.weapons import ChosenWeapon
from rules.cards.schema.power_types import Surge, Weapon
from rules.cards.text import stats_text
from rules.cards.values import Condition
from rules.context import Context
from rules.errors import Choice
from rules.figures.selectors import assume_no, assume_yes
from rules.state import MAX_COUNT, Attack, Figure, Target
from rules.text import names

MOST_DAMAGE = 23
_MISS = Choice("A miss", "miss")
UNKNOWN_WEAPON = Weapon(type="melee", dice="blue")
"""Stands in for a weapon that an attack on paper did not name. It is never rolled or shown,
and no card matches it.
"""


class DiceSource(Enum):
    """Where the result of an attack comes from."""

    KNOWN = auto()  # The bot rolls, or the players typed their roll with the attack.
    ASK_ROLL = auto()
    ASK_RESULT = auto()
    PAPER = auto()  # The players resolve the attack, and may enter its damage afterward.


def source(ctx: Context, typed: bool) -> DiceSource:
    """Choose the dice source. The more cards the bot applies, the more it asks about a roll."""
    if typed or not ctx.own_dice:
        return DiceSource.KNOWN
    if ctx.table.bot_holds_decks:
        return DiceSource.ASK_ROLL
    return DiceSource.PAPER if ctx.table.plays_own_hero_cards else DiceSource.ASK_RESULT


def attack_on_paper(
    ctx: Context, attacker: Figure, arms: ChosenWeapon, foes: Sequence[DeclaredTarget]
) -> Attack:
    """Say which dice to roll, and return the attack at the stage where it needs their result."""
    game, struck = ctx.game, [foe.figure for foe in foes if foe.figure]
    if arms.weapon:
        ctx.say(f"Roll: {stats_text.weapon(arms.weapon)}.")
        ctx.did(attacker, f"attacks with {stats_text.weapon(arms.weapon)}")
        if arms.skill:
            ctx.say(f"{arms.skill}: {stats_text.sentence([arms.strike])}")
        for line in _condition_lines(attacker):
            ctx.say(f"Reminder: {line}.")
    for figure in struck:
        sheet = game.sheet(figure)
        pool = sheet.defense_pool
        if arms.weapon and legal_targets.crosses_elevation(game, attacker, arms.weapon, figure):
            pool += (dice.Die.BLACK,)
        with_dice = f" with {dice.spell(pool)}" if sheet.defense else ""
        ctx.say(f"{figure.name} defends{with_dice}. Choose below what gets through.")
    attack = declaration.new_attack(game, attacker, arms.weapon or UNKNOWN_WEAPON, arms)
    if not arms.weapon:
        attack.made_with = []
    for foe in foes:
        if foe.figure:
            declaration.add_target(attack, foe)
    attack.on_paper, attack.stage, attack.named = True, "resolved", len(attack.targets)
    if not foes:
        in_reach = legal_targets.legal(game, attacker, arms, legal_targets.enemies(game, attacker))
        attack.targets = [Target(figure.name, figure.id) for figure in in_reach]
    return attack


def ask_result(ctx: Context, attack: Attack) -> None:
    """Ask how much damage the first target takes, and which surges were spent.

    The dice to roll are part of the question, because other text shows only after the answer.
    """
    shown = _describe(ctx, attack)
    ctx.say(shown)
    attack.stage = "resolved"
    if not (attack.order or any(target.figure for target in attack.targets)):
        attack.stage = "ended"  # The players track this target's damage themselves.
        return
    first = attack.targets[0]
    first.dealt = _ask_damage(ctx, attack, first, shown)
    if first.dealt is None:
        attack.missed = True
        ctx.say(f"{ctx.game.find(attack.attacker).name}’s attack is a miss.")
        return
    _ask_surges(ctx, attack)
    if attack.weapon.blast or attack.bonuses.blast:
        blast.add_area_targets(ctx, attack, None)


def ask_roll(ctx: Context, attack: Attack) -> None:
    """Ask how many hearts and surges the dice show.

    The bot needs the roll itself when it holds the Overlord cards and must apply them.
    """
    lines = _describe(ctx, attack)
    pool = attack.bonuses.attack_pool(attack.weapon.pool)
    sides = [[side for side in dice.SIDES[die] if not side.miss] for die in pool]
    fewest = sum(min(side.hearts for side in each) for each in sides)
    most = sum(max(side.hearts for side in each) for each in sides)
    choices = [Choice(names.counted(n, "heart"), n) for n in range(fewest, most + 1)]
    index = ctx.ask("rh", f"{lines} How many hearts do the dice show?", [*choices, _MISS])
    if index == len(choices):
        declaration.enter_typed_roll(ctx, attack, dice.Typed(miss=True))
        return
    surges = ctx.ask_number("rs", "And how many surges?", range(len(pool) + 1))
    declaration.enter_typed_roll(ctx, attack, dice.Typed(hearts=fewest + index, surges=surges))


def ask_further_damage(ctx: Context, attack: Attack, target: Target) -> None:
    """Ask how much damage a further target takes."""
    if not target.against.unaffected:
        target.dealt = _ask_damage(ctx, attack, target, "")


def ask_conditions(ctx: Context, attack: Attack, target: Target) -> list[Condition]:
    """Ask which conditions an attack on paper inflicted, if its target is hurt and survives."""
    figure = declaration.figure_of(ctx.game, target)
    if not (figure and 0 < (target.dealt or 0) < (ctx.game.health_left(figure) or MAX_COUNT)):
        return []
    of_surges = (c for s in attack.weapon.surges for c in (s.condition, *s.condition_choice))
    possible = [c for c in dict.fromkeys((attack.condition, *of_surges)) if c]
    choices = [Choice(condition.label, condition) for condition in possible]
    chosen = ctx.ask_many("c", "Did the attack inflict any of these?", choices, len(choices))
    return [possible[index] for index in chosen]


def _describe(ctx: Context, attack: Attack) -> str:
    """Apply the modifiers that are certain, and return the dice and bonuses in words."""
    game = ctx.game
    attack_context = apply_modifiers.context_of(game, attack)
    candidates = list(bonuses.candidate_modifiers(game, attack_context))
    sure = bonuses.active_modifiers(game, attack_context, candidates, assume_no)
    apply_modifiers.apply_to_attack(attack, attack_context, sure)
    pool = attack.bonuses.attack_pool(attack.weapon.pool)
    weapon = structs.replace(attack.weapon, dice=dice.spell(pool))
    lines = [
        f"Roll: {stats_text.weapon(weapon)}",
        *(certain := apply_modifiers.notes(attack, sure)),
    ]
    perhaps = apply_modifiers.notes(
        attack, bonuses.active_modifiers(game, attack_context, candidates, assume_yes)
    )
    lines += [f"{line}, if in position" for line in perhaps if line not in certain]
    lines += [
        declaration.elevation_note(target)
        for target in attack.targets
        if declaration.crosses_elevation(game, attack, target) and not target.against.no_defense
    ]
    return ". ".join(lines + _condition_lines(attack_context.attacker)) + "."


def _condition_lines(attacker: Figure) -> list[str]:
    relevant = (Condition.WEAKENED, Condition.TERRIFIED, Condition.DOOMED)
    return [f"{attacker.name} is {c.label}" for c in relevant if c in attacker.conditions]


def _ask_damage(ctx: Context, attack: Attack, target: Target, shown: str) -> int | None:
    """Ask how much damage gets through, after the text in `shown`. None is a miss."""
    figure, defends = declaration.figure_of(ctx.game, target), ""
    if figure and ctx.game.sheet(figure).defense and not target.against.no_defense:
        across_elevation = declaration.crosses_elevation(ctx.game, attack, target)
        pool = target.against.defense_pool(ctx.game.sheet(figure).defense_pool, across_elevation)
        defends = f", who defends with {dice.spell(pool)}"
    prompt = f"{shown} How much gets through to {target.name}{defends}?".strip()
    choices = [Choice(f"{n} damage", n) for n in range(MOST_DAMAGE + 1)]
    if target is attack.targets[0]:
        choices.append(_MISS)
    amount = ctx.ask(f"n{target.figure or 0}", prompt, choices)
    return amount if amount <= MOST_DAMAGE else None


def _ask_surges(ctx: Context, attack: Attack) -> None:
    """Ask which surges were spent, offering only those that do more than change the damage."""
    choices = [
        Choice(stats_text.surge(surge), index)
        for index, surge in enumerate(attack.surges)
        if _has_other_effects(ctx, attack, surge)
    ]
    if attack.bonuses.no_surges:
        return
    chosen = ctx.ask_many("sp", "Were surges spent on any of these?", choices, len(choices))
    attack.spent = [int(choices[index].value) for index in chosen]
    for index in attack.spent:
        if attack.surges[index].area:
            blast.add_area_targets(ctx, attack, index)


def _has_other_effects(ctx: Context, attack: Attack, surge: Surge) -> bool:
    rest = structs.replace(surge, damage=0, range=0, pierce=0, only_wounded=False, name="")
    if not ctx.game.find(attack.attacker).fatigue:
        rest = structs.replace(rest, recover_fatigue=0)
    return rest != Surge(cost=surge.cost)
