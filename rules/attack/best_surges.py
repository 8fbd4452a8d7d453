"""The best way to spend the surges of an attack that has been rolled."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from msgspec import structs

from rules import dice
from rules.attack import damage_odds, outcome
from rules.cards.schema import power_types as verbs
from rules.cards.schema.power_types import Surge
from rules.cards.values import Condition
from rules.cards.vocabulary import Stat
from rules.state import Attack, Figure, Game
from rules.state.attack import Bonuses, TargetBonuses

SpendScore = tuple[int | Fraction, ...]
"""Compared in order: a hit, damage, effects, cards set off, and range."""


def best_spend(game: Game, attack: Attack) -> list[int]:
    """The best surges to spend: first to hit, then for damage, then for other effects.

    A surge that affects other figures, or cannot be taken back, is never chosen for the players.
    """
    attacker = game.find(attack.attacker)
    if Condition.TERRIFIED in attacker.conditions:
        return attack.spent
    options = list(_ways_to_spend(attack))
    score = partial(_score_spend, game, attack, attacker)
    if attack.spends_all:
        # An opponent who controls the surges wants the worst result, but may not force a miss.
        full = [spent for spent in options if not _choosable(attack, spent)]
        hitting = [spent for spent in full if not outcome.calculate(attack, spent).miss]
        if not hitting and attack.spent and can_hit(attack):
            return best_spend(game, structs.replace(attack, spent=_irreversible_surges(attack)))
        return min(hitting or full, key=score, default=[])
    return max(options, key=score, default=[])


def can_hit(attack: Attack) -> bool:
    """Whether any choice of the surges that can still be changed makes it a hit."""
    fixed = structs.replace(attack, spent=_irreversible_surges(attack))
    return any(not outcome.calculate(attack, spent).miss for spent in _ways_to_spend(fixed))


def _ways_to_spend(attack: Attack) -> Iterator[list[int]]:
    """Yield the surges already spent, with each affordable choice of further ones."""
    free = _choosable(attack, attack.spent)
    surges, left = [attack.surges[index] for index in free], outcome.surges_left(attack)
    for extra in outcome.surge_combinations(surges, left, len(attack.targets)):
        yield [*attack.spent, *(free[index] for index in extra)]


def _choosable(attack: Attack, spent: list[int]) -> list[int]:
    """The surge abilities that could be added to these on the players' behalf."""
    return [i for i in outcome.affordable(attack, spent) if _can_be_auto_chosen(attack.surges[i])]


def _irreversible_surges(attack: Attack) -> list[int]:
    return [index for index in attack.spent if attack.surges[index].at_once]


def _can_be_auto_chosen(surge: Surge) -> bool:
    return not (surge.area or surge.at_once)


def _score_spend(game: Game, attack: Attack, attacker: Figure, spent: list[int]) -> SpendScore:
    """Score one way to spend the surges. Higher is better."""
    result = outcome.calculate(attack, spent)
    if result.miss:
        return (0,)
    if outcome.defeats_attacker(game, attack, spent):
        return (-1,)
    surges = [attack.surges[index] for index in spent]
    damage = effects = 0
    side = attack.by if attack.by and not attack.spends_all else attacker.side
    roles: set[str] = set()
    for target, amount in result.dealt:
        figure = game.find(target.figure) if target.figure else None
        left = game.health_left(figure) if figure else None
        had = figure.conditions if figure else []
        suffered = figure.would_suffer(amount) if figure else amount
        friend = figure and target is not attack.targets[0] and figure.side == side
        damage += min(suffered, suffered if left is None else left) * (-1 if friend else 1)
        if not friend and (left is None or suffered < left):
            roles |= {"target", "targets", "affected", "other", "hurt" if amount else "target"}
            effects += sum(
                bool(s.inflict_fatigue) + ((amount > 0 or s.even_unhurt) and _afflicts(s, had))
                for s in surges
            )
        elif not friend:
            roles.add("slain")
    effects += sum(
        bool(attacker.damage and (s.mend or (s.drain and damage)))
        + bool(attacker.fatigue and s.recover_fatigue)
        + (s.discard in attacker.conditions)
        - _cost_to_attacker(s)
        for s in surges
    )
    # When the distance is unknown, more range can only help.
    reach = result.range if attack.weapon.type == "ranged" and attack.distance is None else 0
    in_all = damage + sum(_extra_attack_damage(game, attack, surge, result) for surge in surges)
    return 1, in_all, effects, sum(_affects_someone(surge, roles) for surge in surges), reach


def _cost_to_attacker(surge: Surge) -> int:
    """The damage and fatigue that a surge ability costs the attacker."""
    own = filter(outcome.hurts_attacker, surge.effects)
    return sum(n for effect in own for n in (effect.damage, effect.fatigue) if isinstance(n, int))


def _extra_attack_damage(
    game: Game, attack: Attack, surge: Surge, result: outcome.Outcome
) -> Fraction:
    """The mean damage of a further attack that the surge buys, if made on the same target."""
    if not (outcome.attacks_again(surge) and result.dealt):
        return Fraction()
    target, amount = result.dealt[0]
    effect = next(effect for effect in surge.effects if isinstance(effect, verbs.AttackVerb))
    more = " ".join(m.dice for m in effect.modifiers if m.stat is Stat.ATTACK_DICE)
    extra = Bonuses(dice=dice.parse_pool(more, "attack") if more else ())
    defense = tuple(face.die for face in target.faces)
    figure = game.find(target.figure) if target.figure else None
    left, against = dice.MAX_RESULT, TargetBonuses()
    if figure:
        defense = defense or game.sheet(figure).defense_pool
        left = max(0, (game.health_left(figure) or left) - figure.would_suffer(amount))
        against = TargetBonuses(shields=-figure.weakness)
    weapon, lost = effect.weapon or attack.weapon, game.find(attack.attacker).weakness
    try:
        odds = damage_odds.exact(weapon, defense, attack.distance or 0, lost, extra, against)
    except damage_odds.TooMuchWork:
        return Fraction()
    suffered = ((figure.would_suffer(n) if figure else n, p) for n, p in odds.dealt.items())
    return sum((min(damage, left) * chance for damage, chance in suffered), Fraction())


def _affects_someone(surge: Surge, roles: set[str]) -> bool:
    """Whether a surge's effects would have a figure to affect, given the roles that are filled."""
    if not surge.effects or _cost_to_attacker(surge):
        return False
    whom = getattr(surge.effects[0], "who", None) or "owner"
    role = whom if isinstance(whom, str) else whom.role
    return role in roles or role not in ("target", "targets", "affected", "other", "hurt", "slain")


def _afflicts(surge: Surge, had: list[Condition]) -> bool:
    """Whether the surge ability inflicts a condition that the target does not have yet."""
    return any(c and c not in had for c in (surge.condition, *surge.condition_choice))
