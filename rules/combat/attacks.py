"""The one combat procedure for ally, hero and monster: open an attack, then resolve it."""

from typing import NamedTuple

from rules import dice
from rules.board.grid import UNREACHABLE
from rules.board.model import Space
from rules.cards import describe
from rules.cards.powers import Surge, Weapon
from rules.cards.values import Condition
from rules.combat import outcome, targets, weapons
from rules.combat.weapons import Armed
from rules.context import Context
from rules.dice import Die
from rules.errors import Refusal
from rules.figures import health, positions, unknown_stats
from rules.state import MAX_TARGETS, Attack, Figure, Game, Target
from rules.text import names


class Foe(NamedTuple):
    """A declared target: a figure, or only a name."""

    name: str
    figure: Figure | None = None
    defense: str = ""
    aim: Space | None = None


def require(game: Game) -> Attack:
    attack = game.require_quest().attack
    if attack is None:
        raise Refusal("No attack is open. Start one with /ally attack or /attack.")
    return attack


def show_dice(ctx: Context, attacker: Figure, weapon: Weapon, arms: Armed) -> None:
    """All that a table with its own dice needs."""
    ctx.say(f"Roll: {describe.weapon(weapon)}.")
    if arms.ability.name != weapons.PLAIN.name:
        ctx.say(f"{arms.ability.name}: {describe.effect(arms.ability)}")
    for condition in (Condition.WEAKENED, Condition.TERRIFIED, Condition.DOOMED):
        if condition in attacker.conditions:
            ctx.say(f"Reminder: {attacker.name} is {condition.label}.")


def open_attack(
    ctx: Context,
    attacker: Figure,
    weapon: Weapon,
    arms: Armed,
    foes: list[Foe],
    distance: int | None,
    typed: dice.Typed | None,
) -> None:
    game, first = ctx.game, foes[0]
    attack = Attack(
        attacker.id,
        weapon,
        outcome.surge_options(weapon, attacker, first.figure),
        targets=[],
        hearts=-(Condition.WEAKENED in attacker.conditions),
        distance=distance,
        condition=arms.ability.condition,
    )
    # An aim makes the map the judge of distance, unless the players have given their own word.
    if first.figure and distance is None:
        attack.aim = first.aim or next(iter(targets.aims(game, attacker, first.figure)), None)
    if typed is None:
        for index, foe in enumerate(foes):
            _defense_dice(
                ctx, foe, f"d{index}"
            )  # Asked for now, while the move can still be withdrawn.
        attack.faces = ctx.roll(f"{attacker.name}’s attack", weapon.pool)
    else:
        attack.missed, attack.extra_surges = typed.miss, typed.surges
        attack.hearts, attack.range = attack.hearts + typed.hearts, typed.range or 0
        measured = weapon.type == "ranged" and (distance or attack.aim)
        if measured and typed.range is None and not typed.miss:
            attack.range = ctx.ask_number("rg", "How much range did the dice show?", range(15))
    given = list(typed.shields) if typed else []
    if len(given) > len(foes):
        raise Refusal(
            f"That is {len(given)} defense rolls for {names.counted(len(foes), 'target')}."
        )
    for foe in foes:
        _defend(ctx, attack, foe, given.pop(0) if given else 0 if attack.missed else None)
    if weapon.blast:
        spread(ctx, attack, None)
    ctx.then(attack)


def _defense_dice(ctx: Context, foe: Foe, key: str) -> dice.Pool:
    if foe.figure and not foe.defense:
        return unknown_stats.defense(ctx, foe.figure)
    return dice.parse_pool(foe.defense or unknown_stats.ask_defense(ctx, key, foe.name), "defense")


def _defend(ctx: Context, attack: Attack, foe: Foe, shields: int | None) -> Target:
    if len(attack.targets) == MAX_TARGETS:
        raise Refusal(f"An attack can affect at most {MAX_TARGETS} figures.")
    figure, key = foe.figure, f"d{len(attack.targets)}"
    target = Target(foe.name, figure.id if figure else None)
    if shields is None and ctx.own_dice:
        shields = ctx.ask_shields(key, foe.name)
    if shields is None:
        pool = _defense_dice(ctx, foe, key)
        if figure and targets.uphill(
            ctx.game, ctx.game.find(attack.attacker), attack.weapon, figure
        ):
            pool += (Die.BLACK,)
            ctx.say(f"{foe.name} adds a black die against melee across an elevation line.")
        target.faces = ctx.roll(f"{foe.name}’s defense", pool)
    target.shields = (shields or 0) - bool(figure and Condition.WEAKENED in figure.conditions)
    attack.targets.append(target)
    return target


def measure(game: Game, attack: Attack) -> None:
    """Range is judged where the figures stand now, not where they stood (COMBAT-15)."""
    attacker, target = game.find(attack.attacker), attack.targets[0].figure
    if (
        attack.aim
        and target
        and (grid := positions.grid(game, attacker, figure := game.find(target)))
    ):
        if attack.aim not in figure.spaces:
            attack.aim = targets.aims(game, attacker, figure)[0]
        steps = grid.distance(attacker.spaces, (attack.aim,))
        attack.distance = None if steps == UNREACHABLE else steps


def spread(ctx: Context, attack: Attack, index: int | None) -> None:
    """Add the figures that Blast, or a surge like Fire Breath, also affects (COMBAT-12).

    They stay on the list if the surge is taken back, so that nobody gets a second defense roll.
    """
    if index is not None and any(target.surge == index for target in attack.targets):
        return
    game, first = ctx.game, attack.targets[0]
    others = [f for f in game.standing if all(t.figure != f.id for t in attack.targets)]
    if index is not None and attack.surges[index].area == "chosen":
        caught = ctx.ask_figures("s", f"{attack.surges[index].text} Who else is it?", others)
    else:
        centre = Figure(0, game.find(attack.attacker).kind, first.name, "")
        if first.figure:
            spaces = game.find(first.figure).spaces
            centre.spaces = (attack.aim,) if attack.aim else spaces[:1]
        caught = positions.within(ctx, centre, 1, others, "s", f"Who is adjacent to {first.name}?")
    for figure in caught:
        _defend(ctx, attack, Foe(figure.name, figure), None).surge = index


def preview(attack: Attack, spent: list[int]) -> str:
    result = outcome.of(attack, spent)
    if result.miss:
        return result.miss
    return f"{names.listed(amount for _, amount in result.dealt)} damage"


def resolve(ctx: Context, attack: Attack) -> None:
    game = ctx.game
    attacker, result = game.find(attack.attacker), outcome.of(attack, attack.spent)
    surges = [attack.surges[index] for index in attack.spent]
    ctx.quest.steps.pop()
    if result.miss:
        ctx.say(f"{attacker.name}’s attack is {result.miss}.")
        ctx.did(attacker, f"→ {names.listed(target.name for target in attack.targets)}, miss")
        return
    if surges:
        ctx.say(f"Surges spent: {'; '.join(map(describe.surge, surges))}.")
    if (
        attack.weapon.type == "ranged"
        and attack.distance is None
        and (attack.faces or attack.range)
    ):
        ctx.say(f"The attack reaches {names.counted(result.range, 'space')}.")
    for surge in surges:
        if surge.discard:
            health.discard(ctx, attacker, surge.discard)
    for target, amount in result.dealt:
        inflicted = _conditions(ctx, attack, surges, amount)
        if target.figure is None:
            effects = "".join(f" and is {condition.label}" for condition in inflicted)
            ctx.say(f"{target.name} is dealt {amount} damage{effects}.")
            ctx.did(attacker, f"→ {target.name}, {amount} damage")
        elif (figure := game.find(target.figure)).standing:
            land(ctx, figure, amount, inflicted, sum(s.inflict_fatigue for s in surges), attacker)
            ctx.did(attacker, gist(game, figure, amount, inflicted))
    total = sum(amount for _, amount in result.dealt)
    mended = sum(surge.mend + total * surge.drain for surge in surges)
    rested = sum(surge.recover_fatigue for surge in surges)
    if (mended or rested) and attacker.standing:
        health.heal(ctx, attacker, mended, rested)
    for surge in surges:
        if surge.name and surge.text and not surge.area:
            ctx.say(f"Reminder, {surge.name}: {surge.text}")


def gist(game: Game, target: Figure, dealt: int, inflicted: list[Condition]) -> str:
    """`→ Avric, 4 damage, 8/12`."""
    gained = [condition.label for condition in inflicted if condition in target.conditions]
    result = [f"{dealt} damage", health.left(game, target)] if dealt else ["no damage"]
    return ", ".join((f"→ {target.name}", *result, *gained))


def _conditions(ctx: Context, attack: Attack, surges: list[Surge], dealt: int) -> list[Condition]:
    """Conditions need at least 1 damage past the defense (COMBAT-11)."""
    found = [attack.condition] if dealt else []
    for index, surge in enumerate(surges):
        if dealt or surge.even_unhurt:
            found.append(surge.condition)
            if options := surge.condition_choice:
                found.append(ctx.pick_labelled(f"c{index}", "Which condition?", options))
    return [condition for condition in dict.fromkeys(found) if condition]


def land(
    ctx: Context,
    figure: Figure,
    amount: int,
    inflicted: list[Condition],
    fatigue: int,
    attacker: Figure,
) -> None:
    """Conditions attach before damage (COMBAT-10). Only for Doomed does that change anything."""
    immune = [c for c in inflicted if health.immune(ctx.game, figure, c)]
    landed = [c for c in inflicted if c not in immune]
    if Condition.DOOMED in landed:
        health.afflict(ctx, figure, landed.pop(landed.index(Condition.DOOMED)))
    if amount:
        health.suffer(ctx, figure, amount, attacker=attacker)
    else:
        ctx.say(f"{ctx.game.show(figure)} is dealt no damage.")
    for condition in landed if figure.standing else ():
        health.afflict(ctx, figure, condition)
    for condition in immune if figure.standing else ():
        ctx.say(f"{figure.name} cannot be {condition.label}.")
    if fatigue:
        health.tire(ctx, figure, fatigue)
