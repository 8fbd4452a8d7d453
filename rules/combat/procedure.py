"""An attack's stages, as a step."""

from rules.combat import attacks
from rules.context import Context
from rules.figures import health
from rules.state import Attack


def run(ctx: Context, attack: Attack) -> None:
    for figure in health.overcome(ctx.game):
        health.defeat(ctx, figure)
    if not ctx.game.find(attack.attacker).standing:
        ctx.say("The attack ends with its attacker.")
        return
    attacks.measure(ctx.game, attack)
    ctx.wait(attack)
