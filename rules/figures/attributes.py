"""Attribute tests (TEST-1)."""

from rules import dice
from rules.cards.library import Kind
from rules.cards.schema import Attribute
from rules.context import Context
from rules.dice import Die
from rules.figures import unknown_stats
from rules.state import Figure
from rules.text import names

POOL = (Die.GRAY, Die.BLACK)
HAVE_ATTRIBUTES = (Kind.HERO, Kind.ALLY, Kind.LIEUTENANT)


def attempt(
    ctx: Context, figure: Figure, attribute: Attribute, shields: int | None = None, why: str = ""
) -> bool:
    score = ctx.game.sheet(figure).score(attribute)
    reason = f" against {why}" if why else ""
    if score is None and figure.kind not in HAVE_ATTRIBUTES:
        ctx.say(f"{figure.name} has no {attribute.label}, and fails the test{reason}.")
        return False
    if shields is None and ctx.own_dice:
        limit = (
            f"at most {names.counted(score, 'shield')}"
            if score is not None
            else f"shields up to {attribute}"
        )
        prompt = f"{figure.name} tests {attribute.label}{reason}: gray and black, {limit}."
        passed = ctx.pick(f"t{attribute[0]}{figure.id}", prompt, ("Passed", "Failed")) == 0
        result = ""
    else:
        score = unknown_stats.number(ctx, figure, attribute)
        if shields is None:
            shields = dice.total(ctx.roll(f"{figure.name}’s {attribute.label}", POOL)).shields
        passed = shields <= score
        result = f": {names.counted(shields, 'shield')} against {score}"
    verdict = "passes" if passed else "fails"
    ctx.say(f"{figure.name} {verdict} the {attribute.label} test{reason}{result}.")
    return passed
