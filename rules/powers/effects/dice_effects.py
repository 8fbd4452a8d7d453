"""The verbs that roll a card's dice, and that reroll or replace an attack's."""

import re

from msgspec import structs

from rules import dice
from rules.attack import typed_rolls
from rules.cards.schema import power_types as verbs
from rules.cards.vocabulary import Moment
from rules.dice import MAX_ATTACK_DICE, Face
from rules.errors import Choice
from rules.figures.selectors import Selector
from rules.hints import Hint
from rules.powers.effects.attack_effects import changeable_attack, defenders_meant
from rules.powers.effects.run import Run, perform, possible
from rules.state import Attack
from rules.state.steps import PendingEffects

_FACE = re.compile(f"#[0-9]+ ({'|'.join(dice.Die)})")
"""The name of a number that holds a rolled die, such as "#0 red"."""
RolledDie = tuple[str, list[Face], int]
"""A rolled die: its label, the list of faces that holds it, and its index there."""


def ask_roll(run: Run, key: str, pool: dice.Pool) -> dice.Symbols:
    """Ask players who roll their own dice what these dice show."""
    results = dice.results(pool)
    prompt = f"{run.card}: roll {dice.spell(pool)}. What does it show?"
    return results[run.ctx.pick(key, prompt, [dice.describe(result) for result in results])]


def ask_which_die(run: Run, faces: list[Face]) -> int:
    """Ask which of these dice to roll again, and return its index."""
    labels = [f"{face.die}: {dice.describe(face.symbols)}" for face in faces]
    return run.ctx.pick("d", f"{run.card}: which die?", labels)


@perform.register
def roll(effect: verbs.Roll, run: Run) -> None:
    ctx, pool, numbers = run.ctx, dice.parse_pool(effect.dice), run.scope.numbers
    if typed := typed_rolls.take(run.scope):
        shown = dice.Symbols(hearts=typed.hearts, surges=typed.surges, shields=sum(typed.shields))
    elif ctx.own_dice:
        shown = ask_roll(run, "r", pool)
    else:
        _keep_faces(numbers, faces := ctx.roll(run.card, pool))
        shown, owner = dice.total(faces), next(iter(run.selector.role("owner")), None)
        ctx.trigger(Moment.ROLLS, owner, about=[run.card], overlord=run.scope.side == "overlord")
    _remember_symbols(numbers, shown)


def _remember_symbols(numbers: dict[str, int], shown: dice.Symbols) -> None:
    numbers |= {"hearts": shown.hearts, "surges": shown.surges, "shields": shown.shields}


def _keep_faces(numbers: dict[str, int], faces: list[Face]) -> None:
    """Store rolled faces in the scope's numbers, as "#0 red", so that a card can reroll one."""
    for name in [name for name in numbers if _FACE.fullmatch(name)]:
        del numbers[name]
    numbers |= {f"#{place} {face.die}": face.side for place, face in enumerate(faces)}


def _kept_faces(numbers: dict[str, int]) -> list[Face]:
    found = ((_FACE.fullmatch(name), side) for name, side in numbers.items())
    return [Face(dice.Die(match[1]), side) for match, side in found if match]


@perform.register
def redo(effect: verbs.RedoVerb, run: Run) -> None:
    """Reroll one die that another card's effect has rolled."""
    ctx = run.ctx
    for step in reversed(ctx.quest.steps):
        if not (isinstance(step, PendingEffects) and step.scope.card in run.scope.about):
            continue
        if faces := _kept_faces(step.scope.numbers):
            place = ask_which_die(run, faces)
            [faces[place]] = ctx.roll(step.scope.card, (faces[place].die,))
            _keep_faces(step.scope.numbers, faces)
            _remember_symbols(step.scope.numbers, dice.total(faces))
            return


def _rerollable_dice(
    effect: verbs.RerollVerb, attack: Attack, selector: Selector
) -> list[RolledDie]:
    pools = [] if effect.roll == "defense" else [("", attack.faces)]
    if effect.roll != "attack":
        pools += [(f"{t.name}’s ", t.faces) for t in defenders_meant(attack, selector, effect.who)]
    return [
        (f"{owner}{face.die} ({dice.describe(face.symbols)})", faces, index)
        for owner, faces in pools
        for index, face in enumerate(faces)
        if face.die in effect.colors or not effect.colors
    ]


@possible.register
def has_dice(effect: verbs.RerollVerb, selector: Selector) -> bool:
    attack = changeable_attack(selector.game)
    return attack is not None and bool(attack.typed or _rerollable_dice(effect, attack, selector))


@perform.register
def reroll(effect: verbs.RerollVerb, run: Run) -> None:
    if (attack := changeable_attack(run.game)) is None:
        return
    ctx, rolled_dice = run.ctx, _rerollable_dice(effect, attack, run.selector)
    do, done = ("turn the dice", "turned") if effect.sets_result else ("reroll", "rerolled")
    if not rolled_dice and attack.typed:
        ctx.say(f"{run.card}: {do} at the table, and correct the result.", Hint.CHANGE_THE_ROLL)
    offered = rolled_dice
    labels = [label for label, _, _ in rolled_dice]
    picks_dice = effect.optional or (effect.keep_better and len(rolled_dice) > 1)
    if rolled_dice and effect.count == 1 and not effect.optional:
        rolled_dice = [rolled_dice[ctx.pick("d", f"{run.card}: which die is {done}?", labels)]]
    elif picks_dice or effect.count < len(rolled_dice):
        choices = [Choice(label, index) for index, label in enumerate(labels)]
        prompt, most = f"{run.card}: which dice are {done}?", min(effect.count, len(rolled_dice))
        rolled_dice = [rolled_dice[index] for index in ctx.ask_many("d", prompt, choices, most)]
    if effect.sets_result:
        _set_results(run, {n: die for n, die in enumerate(offered) if die in rolled_dice})
        return
    old = [faces[index] for _, faces, index in rolled_dice]
    new = [
        ctx.roll(f"{run.card} rerolls {label}", (faces[index].die,))[0]
        for label, faces, index in rolled_dice
    ]
    kept = _better_roll(run, old, new) if effect.keep_better else new
    for (_, faces, index), face in zip(rolled_dice, kept, strict=True):
        faces[index] = face


def _set_results(run: Run, chosen: dict[int, RolledDie]) -> None:
    """Ask which result each die is to show, and turn it. Its key in `chosen` names the question."""
    turned = []
    for place, (label, faces, index) in chosen.items():
        die = faces[index].die
        results = {dice.describe(shown): side for side, shown in enumerate(dice.SIDES[die])}
        prompt = f"{run.card}: which result does {label} become?"
        side = list(results.values())[run.ctx.pick(f"face{place}", prompt, list(results))]
        turned.append(Face(die, side))
    for (label, faces, index), face in zip(chosen.values(), turned, strict=True):
        if face.symbols != faces[index].symbols:
            faces[index] = face
            run.ctx.say(f"{run.card} turns {label} to {dice.describe(face.symbols)}.")


def _better_roll(run: Run, old: list[Face], new: list[Face]) -> list[Face]:
    """Compare the two rolls by their totals. The players choose if neither is plainly better."""

    def is_as_good(a: dice.Symbols, b: dice.Symbols) -> bool:
        amounts = zip(*((s.range, s.hearts, s.surges, s.shields) for s in (a, b)), strict=True)
        return b.miss or (not a.miss and all(mine >= theirs for mine, theirs in amounts))

    before, after = dice.total(old), dice.total(new)
    if is_as_good(after, before):
        return new
    if is_as_good(before, after):
        run.ctx.say(f"{run.card}: the first roll is kept.")
        return old
    labels = [dice.describe(before), dice.describe(after)]
    return (old, new)[run.ctx.pick("k0", f"{run.card}: which roll is kept?", labels)]


def _attack_dice(attack: Attack) -> list[dice.Die]:
    """The dice that the bot has rolled for the attack, or else those of its weapon."""
    return [face.die for face in attack.faces] or list(attack.weapon.pool)


def _replaceable_dice(effect: verbs.ReplaceDice, attack: Attack) -> dict[int, str]:
    """The labels of the attack dice that the effect can replace, by their place in the pool."""
    shown = [f" ({dice.describe(face.symbols)})" for face in attack.faces]
    return {
        place: f"{die}{shown[place] if shown else ''}"
        for place, die in enumerate(_attack_dice(attack))
        if die in effect.colors or not effect.colors
    }


@possible.register
def has_dice_to_replace(effect: verbs.ReplaceDice, selector: Selector) -> bool:
    attack = changeable_attack(selector.game)
    return attack is not None and bool(_replaceable_dice(effect, attack))


@perform.register
def replace_dice(effect: verbs.ReplaceDice, run: Run) -> None:
    ctx, attack = run.ctx, changeable_attack(run.game)
    if attack is None or not (left := _replaceable_dice(effect, attack)):
        return
    gone: list[int] = []
    while left and len(gone) < effect.count:
        labels = list(dict.fromkeys(left.values()))
        if len(left) > effect.count - len(gone):
            prompt = f"{run.card}: which die is {'replaced' if effect.dice else 'taken away'}?"
            labels = [labels[ctx.pick(f"d{len(gone)}", prompt, labels)]]
        gone.append(next(place for place, label in left.items() if label == labels[0]))
        del left[gone[-1]]
    old, new = _attack_dice(attack), dice.parse_pool(effect.dice) if effect.dice else ()
    kept = [place for place in range(len(old)) if place not in gone]
    new = new[: MAX_ATTACK_DICE - len(kept)]
    lost = dice.spell(old[n] for n in gone)
    told = f"{run.card}: {dice.spell(new) if new else 'a blank'} in place of {lost}."
    if attack.typed:
        ctx.say(f"{told} Roll at the table, and correct the result.", Hint.CHANGE_THE_ROLL)
        return
    ctx.say(told)
    if attack.faces:
        rolled = ctx.roll(run.card, new) if new else []
        attack.faces = [*(attack.faces[place] for place in kept), *rolled]
    elif kept or new:
        pool = dice.spell((*(old[place] for place in kept), *new))
        attack.weapon = structs.replace(attack.weapon, dice=pool)
