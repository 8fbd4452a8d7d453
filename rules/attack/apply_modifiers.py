"""Applies the modifiers in play to an attack.

Without a map, players are asked about a position only if the answer could change the result.
"""

from collections.abc import Sequence

from msgspec import structs

from rules.attack import bonuses, declaration, outcome
from rules.attack.bonuses import ActiveModifier, AttackContext, CandidateModifier
from rules.cards.schema.power_types import Surge
from rules.cards.values import MAX_SMALL, Kind
from rules.cards.vocabulary import Stat
from rules.context import Context
from rules.figures import selectors
from rules.figures.selectors import PositionOracle, assume_no, assume_yes
from rules.state import Attack, Figure, Game
from rules.state.attack import MAX_SURGES, Bonuses, TargetBonuses


def context_of(game: Game, attack: Attack) -> AttackContext:
    """The facts about an attack that modifiers depend on."""
    struck = [declaration.figure_of(game, target) for target in attack.targets]
    attacker = game.find(attack.attacker)
    turned = attack.by not in (None, attacker.side) and not attack.spends_all
    made_with, granted = attack.made_with, attack.granted
    return AttackContext(
        attacker, struck, made_with, attack.in_melee, granted, attack.named, turned
    )


def remembered_positions(
    attack: Attack, otherwise: PositionOracle, keep: bool = False
) -> PositionOracle:
    """An oracle that reuses the players' answers in this attack before asking `otherwise`.

    With `keep`, new answers are stored on the attack.
    """

    def oracle(key: str, position: str, figures: list[Figure]) -> list[Figure]:
        new = [figure for figure in figures if f"{key} {figure.id}" not in attack.vouched]
        there = otherwise(key, position, new) if new else []
        if keep:
            attack.vouched |= {f"{key} {figure.id}": figure in there for figure in new}
        return [f for f in figures if attack.vouched.get(f"{key} {f.id}", f in there)]

    return oracle


def _ask_positions(
    ctx: Context, attack: Attack, attack_context: AttackContext, candidate: CandidateModifier
) -> list[ActiveModifier]:
    oracle = remembered_positions(
        attack, selectors.ask_players(ctx, candidate.scope.card), keep=True
    )
    return bonuses.active_modifiers(ctx.game, attack_context, [candidate], oracle)


def before_rolling(
    ctx: Context, attack: Attack, target: int | None
) -> tuple[Bonuses, tuple[TargetBonuses, ...]]:
    """The bonuses that decide which dice are rolled.

    `target` is a target's index for its defense dice, or None for the attack dice.
    """
    attack_context = context_of(ctx.game, attack)
    candidates = (
        each
        for each in bonuses.candidate_modifiers(ctx.game, attack_context, bonuses.DICE)
        if each.target == target
    )
    found = [
        each
        for candidate in candidates
        for each in _ask_positions(ctx, attack, attack_context, candidate)
    ]
    _announce_new(ctx, attack, found)
    return bonuses.add_up(attack_context, found)


def refresh(ctx: Context, attack: Attack) -> None:
    """Recompute the attack's bonuses from the cards in play, and announce any new ones."""
    game, attack_context = ctx.game, context_of(ctx.game, attack)
    candidates = list(
        bonuses.candidate_modifiers(game, attack_context, bonuses.STATS - {Stat.ATTACK_DICE})
    )
    candidates = [
        candidate for candidate in candidates if candidate.modifier.stat is not Stat.DEFENSE_DICE
    ]
    map_tells_all = game.board and all(figure.last_spaces for figure in game.figures)
    if candidates and not (attack.shows_a_miss or map_tells_all):
        _ask_what_matters(ctx, attack, attack_context, candidates)
    found = bonuses.active_modifiers(
        game, attack_context, candidates, remembered_positions(attack, assume_no)
    )
    apply_to_attack(attack, attack_context, found)
    if not attack.shows_a_miss:
        _announce_new(ctx, attack, found)
        if attack.bonuses.need_exact_range:
            _ask_range(ctx, attack)
    keep_affordable(ctx, attack)


def _ask_range(ctx: Context, attack: Attack) -> None:
    """Ask for the distance and the range rolled, if the bot has not been told them."""
    distance, rolled = attack.distance, attack.range
    if attack.weapon.type == "ranged" and distance is None:
        distance = ctx.ask_number("far", "How far away is the target?", range(1, 16))
    if attack.typed and not rolled:
        rolled = ctx.ask_number("rg", "How much range did the dice show?", range(1, 15))
    attack.distance, attack.range = distance, rolled


def _ask_what_matters(
    ctx: Context, attack: Attack, attack_context: AttackContext, candidates: list[CandidateModifier]
) -> None:
    """Ask the players about a position only where the answer could change the result."""

    def judged(
        to_check: Sequence[CandidateModifier], oracle: PositionOracle
    ) -> list[ActiveModifier]:
        return bonuses.active_modifiers(
            ctx.game, attack_context, to_check, remembered_positions(attack, oracle)
        )

    for candidate in candidates:
        without, including = judged([candidate], assume_no), judged([candidate], assume_yes)
        if [a.amount for _, a in without] == [a.amount for _, a in including]:
            continue
        rest = [other for other in candidates if other is not candidate]
        if any(
            _possible_results(attack, attack_context, others + without)
            != _possible_results(attack, attack_context, others + including)
            for others in (judged(rest, assume_no), judged(rest, assume_yes))
        ):
            _ask_positions(ctx, attack, attack_context, candidate)


def _possible_results(
    attack: Attack, attack_context: AttackContext, found: list[ActiveModifier]
) -> set[object]:
    """Every result that the attack could have with these modifiers, however surges are spent."""
    trial = structs.replace(
        attack,
        targets=[structs.replace(target) for target in attack.targets],
        surges=list(attack.surges),
        options_from=list(attack.options_from),
        spent=[],
    )
    apply_to_attack(trial, attack_context, found)
    range_is_told = trial.weapon.type == "ranged" and trial.distance is None
    results: set[object] = set()
    budget = 0 if trial.bonuses.no_surges else outcome.surges_left(trial)
    for spent in outcome.surge_combinations(trial.surges, budget, len(trial.targets)):
        if not (result := outcome.calculate(trial, spent)).miss:
            amounts = tuple(amount for _, amount in result.dealt)
            reach = result.range if range_is_told else 0
            chosen = tuple(trial.surges[index] for index in spent)
            results.add((chosen, amounts, reach, trial.bonuses.blast))
    return results


def apply_to_attack(
    attack: Attack, attack_context: AttackContext, found: Sequence[ActiveModifier]
) -> None:
    """Store the modifiers' totals on the attack, and add the surge abilities that they grant.

    A granted surge ability is never removed, because buttons refer to each by its index.
    """
    usual = Surge(recover_fatigue=_fatigue_recovered(attack))
    roll_bonuses, each = bonuses.add_up(attack_context, found)
    attack.bonuses = structs.replace(roll_bonuses, options=())
    for target, against in zip(attack.targets, each, strict=True):
        target.against = against
    if attack_context.attacker.kind is Kind.HERO and usual in attack.surges:
        last = max(index for index, surge in enumerate(attack.surges) if surge == usual)
        attack.surges[last] = Surge(recover_fatigue=_fatigue_recovered(attack))
    for _, applied in found:
        if surge := bonuses.granted_surge(applied.modifier, applied.amount):
            source = f"{applied.scope.card} {applied.modifier.surge}"
            if source not in attack.options_from and len(attack.surges) < MAX_SURGES:
                attack.options_from.append(source)
                attack.surges.append(surge)


def _fatigue_recovered(attack: Attack) -> int:
    return max(1, min(MAX_SMALL, outcome.CATCH_BREATH.recover_fatigue + attack.bonuses.breath))


def notes(attack: Attack, found: Sequence[ActiveModifier]) -> list[str]:
    """One line of text for each active modifier."""
    lines = []
    for candidate, applied in found:
        line = bonuses.note(applied)
        if candidate.target is not None and len(attack.targets) > 1:
            line += f" ({attack.targets[candidate.target].name})"
        lines.append(line)
    return list(dict.fromkeys(lines))


def _announce_new(ctx: Context, attack: Attack, found: Sequence[ActiveModifier]) -> None:
    for line in notes(attack, found):
        if line not in attack.noted:
            attack.noted.append(line)
            ctx.say(f"{line}.")


def keep_affordable(ctx: Context, attack: Attack) -> None:
    """Take back the chosen surges if the roll no longer has enough for them."""
    if outcome.surges_left(attack) >= 0 and not (attack.shows_a_miss or attack.bonuses.no_surges):
        return
    spent, attack.spent = attack.spent, [i for i in attack.spent if attack.surges[i].at_once]
    if outcome.surges_left(attack) < 0:
        attack.spent = []
    if attack.spent != spent:
        ctx.say("The roll no longer has enough surges for what you chose. Choose again.")
