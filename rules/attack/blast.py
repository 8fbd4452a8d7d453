"""Which other figures an attack affects, by Blast or by another area effect (COMBAT-12)."""

from collections.abc import Iterable

from rules.attack import declaration, rolling
from rules.attack.declaration import DeclaredTarget
from rules.context import Context
from rules.figures import positions
from rules.state import Attack, Figure


def unaffected_yet(ctx: Context, attack: Attack) -> list[Figure]:
    """The standing figures that are not among the attack's targets."""
    struck = {target.figure for target in attack.targets}
    return [f for f in ctx.game.standing if f.id not in struck and not f.vanished]


def add_area_targets(ctx: Context, attack: Attack, index: int | None) -> None:
    """Add the figures that Blast, or a surge with an area, also affects (COMBAT-12).

    They stay on the list if the surge is taken back, so that nobody gets a second defense roll.
    """
    if index is None:
        attack.blasted = True
    elif any(target.surge == index for target in attack.targets):
        return
    game, first, others = ctx.game, attack.targets[0], unaffected_yet(ctx, attack)
    if index is not None and attack.surges[index].area == "chosen":
        caught = ctx.ask_figures("s", f"{attack.surges[index].text} Who else is it?", others)
    else:
        centre = Figure(0, game.find(attack.attacker).kind, first.name, "")
        if first.figure:
            spaces = game.find(first.figure).spaces
            centre.spaces = (attack.aim,) if attack.aim else spaces[:1]
        caught = positions.within(ctx, centre, 1, others, "s", f"Who is adjacent to {first.name}?")
    add_targets(ctx, attack, caught, index)


def add_targets(
    ctx: Context, attack: Attack, figures: Iterable[Figure], surge: int | None = None
) -> None:
    """Add figures to the attack's targets, and roll their defense if the attack is rolled."""
    for figure in figures:
        declaration.add_target(attack, DeclaredTarget(figure.name, figure)).surge = surge
        if attack.stage == "open":
            rolling.defend(ctx, attack, len(attack.targets) - 1)
