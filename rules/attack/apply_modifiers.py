"""Keeping an attack's bonuses true to the cards in play, asking only what changes its result."""

from collections.abc import Sequence

from msgspec import structs

from rules.attack import bonuses, declaration, outcome
from rules.attack.bonuses import ActiveModifier, AttackContext, CandidateModifier
from rules.cards.schema.power_types import Surge
from rules.cards.values import Kind
from rules.cards.vocabulary import Stat
from rules.context import Context
from rules.figures import selectors
from rules.figures.selectors import PositionOracle, assume_no, assume_yes
from rules.state import Attack, Figure, Game
from rules.state.attack import MAX_SURGES, Bonuses, TargetBonuses


def context_of(game: Game, attack: Attack) -> AttackContext:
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
    """What the players have said in this attack, and another judge for the rest."""

    def judge(key: str, position: str, figures: list[Figure]) -> list[Figure]:
        new = [figure for figure in figures if f"{key} {figure.id}" not in attack.vouched]
        there = otherwise(key, position, new) if new else []
        if keep:
            attack.vouched |= {f"{key} {figure.id}": figure in there for figure in new}
        return [f for f in figures if attack.vouched.get(f"{key} {f.id}", f in there)]

    return judge


def _ask(
    ctx: Context, attack: Attack, matter: AttackContext, bearing: CandidateModifier
) -> list[ActiveModifier]:
    judge = remembered_positions(attack, selectors.ask_players(ctx, bearing.scope.card), keep=True)
    return bonuses.active_modifiers(ctx.game, matter, [bearing], judge)


def before_rolling(
    ctx: Context, attack: Attack, target: int | None
) -> tuple[Bonuses, tuple[TargetBonuses, ...]]:
    """What decides the attack's dice, or those of the target in this place."""
    matter = context_of(ctx.game, attack)
    among = (
        b for b in bonuses.candidate_modifiers(ctx.game, matter, bonuses.DICE) if b.target == target
    )
    found = [each for bearing in among for each in _ask(ctx, attack, matter, bearing)]
    _tell(ctx, attack, found)
    return bonuses.add_up(matter, found)


def refresh(ctx: Context, attack: Attack) -> None:
    game, matter = ctx.game, context_of(ctx.game, attack)
    among = list(bonuses.candidate_modifiers(game, matter, bonuses.STATS - {Stat.ATTACK_DICE}))
    among = [bearing for bearing in among if bearing.modifier.stat is not Stat.DEFENSE_DICE]
    if among and not attack.shows_a_miss:
        _ask_what_matters(ctx, attack, matter, among)
    found = bonuses.active_modifiers(game, matter, among, remembered_positions(attack, assume_no))
    apply_to_attack(attack, matter, found)
    if not attack.shows_a_miss:
        _tell(ctx, attack, found)
    keep_affordable(ctx, attack)


def _ask_what_matters(
    ctx: Context, attack: Attack, matter: AttackContext, among: list[CandidateModifier]
) -> None:
    def judged(
        bearings: Sequence[CandidateModifier], judge: PositionOracle
    ) -> list[ActiveModifier]:
        return bonuses.active_modifiers(
            ctx.game, matter, bearings, remembered_positions(attack, judge)
        )

    for bearing in among:
        without, including = judged([bearing], assume_no), judged([bearing], assume_yes)
        if [a.amount for _, a in without] == [a.amount for _, a in including]:
            continue
        rest = [other for other in among if other is not bearing]
        if any(
            _results(attack, matter, others + without)
            != _results(attack, matter, others + including)
            for others in (judged(rest, assume_no), judged(rest, assume_yes))
        ):
            _ask(ctx, attack, matter, bearing)


def _results(attack: Attack, matter: AttackContext, found: list[ActiveModifier]) -> set[object]:
    """All that the attack could come to with these modifiers, however its surges are spent."""
    trial = structs.replace(
        attack,
        targets=[structs.replace(target) for target in attack.targets],
        surges=list(attack.surges),
        options_from=list(attack.options_from),
        spent=[],
    )
    apply_to_attack(trial, matter, found)
    range_is_told = trial.weapon.type == "ranged" and trial.distance is None
    results: set[object] = set()
    budget = 0 if trial.bonuses.no_surges else outcome.surges_left(trial)
    for spent in outcome.surge_combinations(trial.surges, budget, len(trial.targets)):
        if not (result := outcome.of(trial, spent)).miss:
            amounts = tuple(amount for _, amount in result.dealt)
            reach = result.range if range_is_told else 0
            chosen = tuple(trial.surges[index] for index in spent)
            results.add((chosen, amounts, reach, trial.bonuses.blast))
    return results


def apply_to_attack(attack: Attack, matter: AttackContext, found: Sequence[ActiveModifier]) -> None:
    """A surge ability stays once it is granted, because buttons know it by its place."""
    usual = Surge(recover_fatigue=_breath(attack))
    whole, each = bonuses.add_up(matter, found)
    attack.bonuses = structs.replace(whole, options=())
    for target, against in zip(attack.targets, each, strict=True):
        target.against = against
    if matter.attacker.kind is Kind.HERO and usual in attack.surges:
        last = max(index for index, surge in enumerate(attack.surges) if surge == usual)
        attack.surges[last] = Surge(recover_fatigue=_breath(attack))
    for _, applied in found:
        if surge := bonuses.granted_surge(applied):
            source = f"{applied.scope.card} {applied.modifier.surge}"
            if source not in attack.options_from and len(attack.surges) < MAX_SURGES:
                attack.options_from.append(source)
                attack.surges.append(surge)


def _breath(attack: Attack) -> int:
    return max(1, min(12, outcome.CATCH_BREATH.recover_fatigue + attack.bonuses.breath))


def notes(attack: Attack, found: Sequence[ActiveModifier]) -> list[str]:
    lines = []
    for bearing, applied in found:
        line = bonuses.note(applied)
        if bearing.target is not None and len(attack.targets) > 1:
            line += f" ({attack.targets[bearing.target].name})"
        lines.append(line)
    return list(dict.fromkeys(lines))


def _tell(ctx: Context, attack: Attack, found: Sequence[ActiveModifier]) -> None:
    for line in notes(attack, found):
        if line not in attack.noted:
            attack.noted.append(line)
            ctx.say(f"{line}.")


def keep_affordable(ctx: Context, attack: Attack) -> None:
    if outcome.surges_left(attack) >= 0 and not attack.shows_a_miss:
        return
    spent, attack.spent = attack.spent, [i for i in attack.spent if attack.surges[i].at_once]
    if outcome.surges_left(attack) < 0:
        attack.spent = []
    if attack.spent != spent:
        ctx.say("The surges are no longer there, and must be chosen again.")
