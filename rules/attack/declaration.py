"""Setting up an attack, for ally, hero and monster alike, and describing it to the players."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from rules import dice
from rules.attack import bonuses, legal_targets, outcome
from rules.attack.weapons import ChosenWeapon
from rules.board.grid import UNREACHABLE
from rules.board.model import Space
from rules.cards.schema.power_types import Weapon
from rules.context import Context
from rules.errors import Refusal
from rules.figures import positions
from rules.figures.selectors import Selector
from rules.hints import Hint
from rules.state import MAX_TARGETS, Attack, Figure, Game, Target
from rules.state.attack import MAX_SURGES
from rules.text import names


class DeclaredTarget(NamedTuple):
    """A declared target: a figure, or only a name."""

    name: str
    figure: Figure | None = None
    defense: str = ""
    aim: Space | None = None
    only_affected: bool = False
    """Whether the attack strikes it without targeting it. Such figures are listed last."""


def require_open_attack(game: Game) -> Attack:
    quest = game.require_quest()
    attack = quest.attack
    if attack is None and quest.latest_attack:
        who = f"the {quest.awaits}" if quest.awaits else "a player"
        raise Refusal(
            f"This attack is waiting for {who} to use a card, pass or answer.",
            hint=Hint.SEE_THE_MOVES,
        )
    if attack is None:
        raise Refusal("No attack is open.", hint=Hint.ATTACK)
    return attack


def new_attack(game: Game, attacker: Figure, weapon: Weapon, arms: ChosenWeapon) -> Attack:
    """Create an attack that has a weapon but no targets yet."""
    return Attack(
        attacker.id,
        weapon,
        surges=[],
        targets=[],
        hearts=-attacker.weakness,
        condition=arms.strike.condition,
        stage="coming",
        made_with=bonuses.weapon_keywords(game, attacker, weapon, arms.item),
        item=arms.item,
    )


def declare(game: Game, attack: Attack, foes: Sequence[DeclaredTarget]) -> None:
    """Give the attack its targets, its surge abilities and the space that it aims at."""
    attacker, first = game.find(attack.attacker), foes[0]
    for foe in foes:
        add_target(attack, foe)
    attack.named = sum(not foe.only_affected for foe in foes)
    options = outcome.surge_options(attack.weapon, attacker, first.figure)
    attack.surges = [*options, *attack.surges][:MAX_SURGES]
    # With a space to aim at, the map measures the distance, unless the players typed one.
    if first.figure and attack.distance is None:
        aims = _visible_spaces(game, attack, first.figure)
        attack.aim = first.aim or next(iter(aims), None)


def _visible_spaces(game: Game, attack: Attack, target: Figure) -> list[Space]:
    """The target's spaces that are in sight for this attack, nearest first."""
    arms = ChosenWeapon.of(attack)
    return legal_targets.visible_spaces(game, attacker_at_origin(game, attack), arms, target)


def announce(ctx: Context, attacker: Figure, foes: Sequence[DeclaredTarget], using: str) -> None:
    """Say who attacks whom, and with what."""
    shown = names.listed(ctx.game.show(foe.figure) if foe.figure else foe.name for foe in foes)
    parts = (attacker.name, "attacks", shown, f"with {using}" if using else "")
    ctx.say(" ".join(filter(None, parts)) + ".")


def add_target(attack: Attack, foe: DeclaredTarget) -> Target:
    if len(attack.targets) >= MAX_TARGETS:
        raise Refusal(f"An attack can affect at most {MAX_TARGETS} figures.")
    attack.targets.append(as_target(foe))
    return attack.targets[-1]


def as_target(foe: DeclaredTarget) -> Target:
    figure, shields = (foe.figure.id, -foe.figure.weakness) if foe.figure else (None, 0)
    return Target(foe.name, figure, shields=shields, defense=foe.defense, aim=foe.aim)


def enter_typed_roll(ctx: Context, attack: Attack, typed: dice.Typed) -> None:
    """Use the result that the players typed as the attack's roll."""
    if len(typed.shields) > len(attack.targets):
        counted = names.counted(len(attack.targets), "target")
        raise Refusal(f"That is {len(typed.shields)} defense rolls for {counted}.")
    attack.typed, attack.missed, attack.extra_surges = True, typed.miss, typed.surges
    attack.hearts, attack.range = attack.hearts + typed.hearts, typed.range or 0
    measured = attack.weapon.type == "ranged" and (attack.distance or attack.aim)
    if measured and typed.range is None and not typed.miss:
        attack.range = ctx.ask_number("rg", "How much range did the dice show?", range(15))
    for target, shields in zip(attack.targets, typed.shields, strict=False):
        target.typed = shields


def figure_of(game: Game, target: Target) -> Figure | None:
    return game.find(target.figure) if target.figure else None


def attacker_at_origin(game: Game, attack: Attack) -> Figure:
    """The attacker, as if it stood where the attack is made from."""
    attacker = game.find(attack.attacker)
    if attack.order is None:
        return attacker
    origins = Selector(game, attack.order.scope).role(attack.order.effect.origin)
    return seen_from(attacker, next(iter(origins), attacker))


def seen_from(attacker: Figure, origin: Figure) -> Figure:
    """The attacker as if it stood in the spaces of `origin`."""
    if origin.last_spaces == attacker.spaces:
        return attacker
    return structs.replace(attacker, spaces=origin.last_spaces)


def crosses_elevation(game: Game, attack: Attack, target: Target) -> bool:
    """Whether the target adds a black die for melee across an elevation line (MOVE-14)."""
    figure = figure_of(game, target)
    return figure is not None and legal_targets.crosses_elevation(
        game, attacker_at_origin(game, attack), attack.weapon, figure
    )


def elevation_note(target: Target) -> str:
    return f"{target.name} adds a black die against melee across an elevation line"


def measure_range(game: Game, attack: Attack) -> None:
    """Update the attack's distance from where the figures stand at this moment (COMBAT-15)."""
    if attack.aim is None:
        return
    attacker, first = attacker_at_origin(game, attack), figure_of(game, attack.targets[0])
    if not (first and (grid := positions.grid(game, attacker, first))):
        return
    if attack.aim not in first.spaces:
        attack.aim = _visible_spaces(game, attack, first)[0]
    aims = [attack.aim]
    for target in attack.targets[1 : attack.named]:  # The range must reach every target.
        if other := figure_of(game, target):
            chosen = [space for space in other.spaces if space == target.aim]
            aims += chosen or _visible_spaces(game, attack, other)[:1]
    steps = max(grid.distance(attacker.spaces, (aim,)) for aim in aims)
    attack.distance = None if steps == UNREACHABLE else steps


def preview(game: Game, attack: Attack, spent: list[int]) -> str:
    """Describe the result if these surges were spent, such as `3 damage` or `a miss`."""
    result = outcome.calculate(attack, spent)
    if result.miss:
        return result.miss
    if outcome.defeats_attacker(game, attack, spent):
        return "no damage, as the attacker falls"
    return f"{names.listed(amount for _, amount in result.dealt) or 'no'} damage"
