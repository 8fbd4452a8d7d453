"""The verbs of damage, recovery, conditions and tests."""

from rules import dice
from rules.attack import typed_rolls
from rules.cards.schema import power_types as verbs
from rules.cards.values import Attribute, Condition, Kind
from rules.cards.verbs import figure_verbs
from rules.cards.vocabulary import Check, Moment
from rules.figures import attribute_tests, conditions, health, unknown_stats
from rules.figures.selectors import Selector
from rules.powers.effects.dice_effects import ask_which_die
from rules.powers.effects.run import LOWEST_ATTRIBUTE, Run, perform, possible
from rules.state import Figure
from rules.state.steps import PendingDamage, PendingTest


@perform.register
def suffer(effect: figure_verbs.Suffer, run: Run) -> None:
    ctx = run.ctx
    for figure in run.figures(effect.who):
        damage = run.selector.bound(it=[figure]).amount(effect.damage)
        if effect.defended and figure.standing:
            damage -= _roll_shields(run, figure)
            if damage <= 0:
                ctx.say(f"{ctx.game.show(figure)} is dealt no damage.")
        if damage > 0 and figure.standing:
            run.add("harmed", figure)
            health.suffer(ctx, figure, damage, run.card)
        if (fatigue := run.amount(effect.fatigue)) > 0:
            health.suffer_fatigue(ctx, figure, fatigue, run.card)


def _roll_shields(run: Run, figure: Figure) -> int:
    ctx = run.ctx
    if ctx.own_dice:
        shields = ctx.ask_shields(f"d{figure.id}", figure.name)
    else:
        faces = ctx.roll(f"{figure.name}’s defense", unknown_stats.defense(ctx, figure))
        shields = dice.total(faces).shields
    return max(0, shields - figure.weakness)


@perform.register
def recover(effect: figure_verbs.Recover, run: Run) -> None:
    figures = run.figures(effect.who)
    for figure in figures:
        damage, fatigue = max(0, run.amount(effect.damage)), max(0, run.amount(effect.fatigue))
        needed = (damage and figure.damage) or (fatigue and figure.fatigue and figure.standing)
        # Of the fallen, only a hero can recover. Any other figure is gone (ALLY-22).
        if (figure.standing or figure.kind is Kind.HERO) and (needed or len(figures) == 1):
            before, feat = (figure.damage, figure.fatigue), bool(run.scope.numbers.get("feat"))
            health.recover(run.ctx, figure, damage, fatigue, feat=feat)
            if (figure.damage, figure.fatigue) != before:
                run.add("healed", figure)


@perform.register
def divert(effect: figure_verbs.Divert, run: Run) -> None:
    """Reduce the damage that a figure is about to suffer, and pass it to others if named."""
    if pending := run.ctx.quest.topmost(PendingDamage):
        amount = max(0, min(pending.amount, run.amount(effect.amount)))
        pending.amount -= amount
        for other in run.figures(effect.to) if effect.to else ():
            run.ctx.then(PendingDamage(other.id, amount, run.card))


@perform.register
def afflict(effect: figure_verbs.Afflict, run: Run) -> None:
    for figure in (figure for figure in run.figures(effect.who) if figure.standing):
        listed = effect.conditions or tuple(Condition)
        open_to = [c for c in listed if not conditions.immune(run.game, figure, c)]
        if open_to:
            prompt = f"{run.card}: which condition for {figure.name}?"
            conditions.afflict(
                run.ctx, figure, run.ctx.pick_labelled(f"c{figure.id}", prompt, open_to)
            )
        else:
            run.ctx.say(f"{figure.name} cannot be {listed[0].label}.")


def _curable(effect: figure_verbs.Cure, figure: Figure) -> list[Condition]:
    return [c for c in figure.conditions if c in effect.conditions or not effect.conditions]


@possible.register
def has_a_condition(effect: figure_verbs.Cure, selector: Selector) -> bool:
    return any(_curable(effect, figure) for figure in selector.figures(effect.who))


@perform.register
def cure(effect: figure_verbs.Cure, run: Run) -> None:
    for figure in run.figures(effect.who):
        curable = _curable(effect, figure)
        if curable and not effect.all:
            prompt = f"{run.card}: which condition does {figure.name} discard?"
            curable = [run.ctx.pick_labelled(f"c{figure.id}", prompt, curable)]
        for condition in curable:
            conditions.try_discard(run.ctx, figure, condition)


@perform.register
def defeat(effect: figure_verbs.Defeat, run: Run) -> None:
    for figure in run.figures(effect.who):
        if figure.standing:
            health.defeat(run.ctx, figure)


@perform.register
def revive(effect: figure_verbs.ReviveVerb, run: Run) -> None:
    by = next(iter(run.selector.role("owner")), None)
    for hero in run.figures(effect.who):
        if hero.defeated and hero.kind is Kind.HERO:
            typed = typed_rolls.take(run.scope)
            rolled = f"{typed.hearts} hearts {typed.surges} surges" if typed else ""
            pool, feat = dice.parse_pool(effect.dice), bool(run.scope.numbers.get("feat"))
            health.recovery_roll(run.ctx, hero, rolled, by, pool, feat)


@perform.register
def test(effect: verbs.Test, run: Run) -> None:
    """Expand a test into a bare roll and an `if` for each figure, or start such a bare roll."""
    if effect.who != "it" or effect.passed or effect.failed:
        figures = [figure for figure in run.figures(effect.who) if figure.standing]
        roll = verbs.Test(
            who="it", attributes=effect.attributes, by=effect.by, shields=effect.shields
        )
        passed = (Check(number="passed"),)
        result = verbs.If(checks=passed, then=effect.passed, otherwise=effect.failed)
        run.bind("passed", ())
        run.bind("failed", ())
        run.for_each(figures, "it", (roll, result))
        return
    run.ask_of(effect.by)
    for figure in run.selector.role("it"):
        attribute = _attribute_to_test(run, figure, effect.attributes)
        run.ctx.then(PendingTest(figure.id, attribute, run.card, shields=effect.shields))


def _attribute_to_test(run: Run, figure: Figure, among: tuple[Attribute, ...]) -> Attribute:
    """The attribute that was chosen as the card was armed, or else the one chosen now."""
    early = run.early_answer(attribute.label for attribute in among)
    scores = [run.game.sheet(figure).score(attribute) for attribute in among]
    known = [score for score in scores if score is not None]
    if early == LOWEST_ATTRIBUTE and len(known) == len(among):
        return among[known.index(min(known))]
    chosen = [attribute for attribute in among if attribute.label == early]
    return run.ctx.pick_labelled("a", f"{run.card}: what does {figure.name} test?", chosen or among)


@perform.register
def retest(effect: figure_verbs.Retest, run: Run) -> None:
    """Reroll the attribute test that is under way."""
    if test := run.ctx.quest.topmost(PendingTest):
        if effect.fresh:
            test.shields = test.typed_shields = 0
        test.shields += run.amount(effect.shields)
        only = ask_which_die(run, test.faces) if effect.one_die and test.faces else None
        attribute_tests.roll(run.ctx, test, only)
        if effect.fresh:
            run.ctx.trigger(Moment.TESTS, run.game.find(test.figure), about=[test.attribute])
