"""The `affect` verb. One built-in card uses its `who`, and one its `path`."""

from rules.attack import aimed_spaces, blast, breath_path, declaration
from rules.cards.schema import power_types as verbs
from rules.figures import positions
from rules.powers.effects.attack_effects import has_an_attack
from rules.powers.effects.run import Run, perform, possible
from rules.state import Attack, Figure
from rules.text import names

LONGEST_PATH = 6
"""A longer path has too many routes to list, so the players say who is on it."""

possible.register(verbs.Affect, has_an_attack)


@perform.register
def affect(effect: verbs.Affect, run: Run) -> None:
    """Add more figures to those that the attack affects."""
    attack = run.ctx.quest.latest_attack
    if attack is None or not attack.targets:
        return
    others = blast.unaffected_yet(run.ctx, attack)
    if effect.who:
        others = [figure for figure in run.figures(effect.who) if figure in others]
    caught = _on_a_path(run, attack, effect.path, others) if effect.path else others
    if caught:
        run.ctx.say(f"{run.card} also affects {names.listed(figure.name for figure in caught)}.")
    blast.add_targets(run.ctx, attack, caught)


def _on_a_path(run: Run, attack: Attack, length: int, others: list[Figure]) -> list[Figure]:
    ctx, first = run.ctx, declaration.figure_of(run.game, attack.targets[0])
    prompt = f"{run.card}: who else is on the path of {names.counted(length, 'space')}?"
    if not (first and (grid := positions.grid(run.game, first)) and length <= LONGEST_PATH):
        picked = ctx.ask_many("p", prompt, ctx.choices(others), min(len(others), length - 1))
        return [others[index] for index in picked]
    start = aimed_spaces.space_of(ctx, attack, attack.targets[0])
    assert start
    sets = breath_path.coverable_figures(grid, (start,), length, others)
    labels = [names.listed(figure.name for figure in caught) or "Nobody else" for caught in sets]
    return sets[ctx.pick("p", prompt, labels)]
