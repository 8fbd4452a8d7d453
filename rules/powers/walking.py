"""A move in mid-path, as a step."""

from rules.context import Context
from rules.state.steps import Walking


def run(ctx: Context, step: Walking) -> None:
    if step.path:
        ctx.game.find(step.figure).spaces = (step.path[-1],)
