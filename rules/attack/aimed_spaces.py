"""Which space of a large figure an attack is on (COMBAT-19)."""

from rules.attack import apply_modifiers, bonuses, declaration, legal_targets
from rules.attack.weapons import ChosenWeapon
from rules.board.model import Space
from rules.cards.schema import power_types as verbs
from rules.cards.schema.power_types import Surge
from rules.cards.verbs.board_verbs import MoveVerb
from rules.cards.vocabulary import Stat, Who
from rules.context import Context
from rules.errors import Choice
from rules.figures import positions
from rules.figures.selectors import assume_no
from rules.state import Attack, Figure, Game, Target

_CAN_NEED_A_SPACE = frozenset((Stat.BLAST, Stat.OPTION))


def choose(ctx: Context, attack: Attack) -> None:
    """Ask for the space of each large target, if the answer is needed before the roll.

    It is needed for Blast. If only a surge ability depends on the space, and every space needs the
    same range, the question waits until that surge is spent.
    """
    for target in attack.targets[: attack.named]:
        figure = declaration.figure_of(ctx.game, target)
        if figure and len(figure.spaces) > 1 and _is_needed_now(ctx.game, attack, figure):
            space_of(ctx, attack, target)
    if attack.aim:
        attack.aim = attack.targets[0].aim or attack.aim


def space_of(ctx: Context, attack: Attack, target: Target) -> Space | None:
    """The space in which a target is attacked, asked for if need be, or None without a map."""
    figure = declaration.figure_of(ctx.game, target)
    if not (figure and figure.spaces):
        return None
    if target.aim not in figure.spaces:
        ranges = _range_to_each_space(ctx.game, attack, figure)
        if attack.is_rolled:  # The range has been checked against the nearest.
            ranges = {space: 0 for space in ranges if ranges[space] == min(ranges.values())}
        choices = [
            Choice(f"{space}, at range {steps}" if steps else str(space), str(space))
            for space, steps in ranges.items()
        ]
        prompt = f"Which space of {figure.name} is attacked?"
        target.aim = list(ranges)[ctx.ask(f"at{figure.id}", prompt, choices)]
    return target.aim


def pushes(surge: Surge) -> bool:
    """Whether the surge ability moves a figure that is attacked."""
    struck = ("target", "targets", "affected")
    return any(isinstance(effect, MoveVerb) and effect.who in struck for effect in surge.effects)


def _is_needed_now(game: Game, attack: Attack, figure: Figure) -> bool:
    context = apply_modifiers.context_of(game, attack)
    candidates = bonuses.candidate_modifiers(game, context, _CAN_NEED_A_SPACE)
    active = bonuses.active_modifiers(game, context, candidates, assume_no)
    given, _ = bonuses.add_up(context, active)
    if attack.weapon.blast or given.blast:
        return True
    return (
        any(map(_depends_on_the_space, (*attack.surges, *given.options)))
        and len(set(_range_to_each_space(game, attack, figure).values())) > 1
    )


def _depends_on_the_space(surge: Surge) -> bool:
    has_a_path = any(isinstance(effect, verbs.Affect) and effect.path for effect in surge.effects)
    return surge.area == "blast" or has_a_path or pushes(surge)


def _range_to_each_space(game: Game, attack: Attack, figure: Figure) -> dict[Space, int]:
    """The figure's spaces that can be attacked, with the range needed, or 0 if none is measured."""
    attacker = declaration.attacker_at_origin(game, attack)
    grid = positions.grid(game, attacker, figure)
    if grid is None or len(figure.spaces) == 1:
        return dict.fromkeys(figure.spaces, 0)
    arms = ChosenWeapon.of(attack)
    spaces = legal_targets.attackable_spaces(game, attacker, arms, figure)
    steps = {space: grid.distance(attacker.spaces, (space,)) for space in spaces}
    whom = attack.order.effect.targets if attack.order else None
    if isinstance(whom, Who) and (radius := 1 if whom.adjacent else whom.within):
        steps = {space: far for space, far in steps.items() if far <= radius} or steps
    return steps if attack.aim and attack.weapon.type == "ranged" else dict.fromkeys(steps, 0)
