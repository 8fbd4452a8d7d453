"""The verbs that pick, choose, repeat and remember, and `say`, which leaves a part to players."""

from rules.attack import card_reminders
from rules.cards.schema import power_types as verbs
from rules.figures.selectors import Selector
from rules.powers.effects.attack_effects import changeable_attack
from rules.powers.effects.run import Run, perform, possible


@perform.register
def pick(effect: verbs.Pick, run: Run) -> None:
    run.bind(effect.role, run.figures(effect.who))


@perform.register
def bind(effect: verbs.Bind, run: Run) -> None:
    run.scope.roles[effect.role] = list(effect.figures)


@perform.register
def each(effect: verbs.Each, run: Run) -> None:
    run.for_each(run.figures(effect.who), effect.role, effect.effects)


@perform.register
def branch(effect: verbs.If, run: Run) -> None:
    run.next(effect.then if run.selector.holds(effect.checks) else effect.otherwise)


@perform.register
def repeat(effect: verbs.Repeat, run: Run) -> None:
    run.next(effect.effects * max(0, run.amount(effect.times)))


def _open_options(effect: verbs.Choose, selector: Selector) -> list[verbs.Option]:
    return [
        option
        for option in effect.options
        if selector.may_hold(option.only_if)
        and (not option.effects or possible(option.effects[0], selector))
    ]


@possible.register
def has_a_choice(effect: verbs.Choose, selector: Selector) -> bool:
    return any(option.effects for option in _open_options(effect, selector))


@perform.register
def choose(effect: verbs.Choose, run: Run) -> None:
    if options := _open_options(effect, Selector(run.game, run.scope)):
        run.ask_of(effect.by)
        about = "".join(f", for {figure.name}" for figure in run.selector.role("it"))
        labels = [option.label for option in options]
        early = run.early_answer(option.label for option in effect.options)
        prompt = f"{run.card}{about}: choose one."
        index = labels.index(early) if early in labels else run.ctx.pick("o", prompt, labels)
        run.next(options[index].effects)


@perform.register
def remember(effect: verbs.Remember, run: Run) -> None:
    """Store a number for later effects, asking the players if it is theirs to choose."""
    number = run.amount(effect.amount)
    if effect.up_to is not None:
        run.ask_of(effect.by)
        numbers = range(number, max(number, run.amount(effect.up_to)) + 1)
        number = run.ctx.ask_number("n", f"{run.card}: {effect.prompt or 'how many?'}", numbers)
    run.scope.numbers[effect.number] = number


@perform.register
def say(effect: verbs.Say, run: Run) -> None:
    run.leave_to_players(effect.text)
    line = card_reminders.not_in_best(run.card, run.card in run.game.cards.hero)
    if (attack := changeable_attack(run.game)) and line not in attack.noted:
        attack.noted.append(line)
