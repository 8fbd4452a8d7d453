"""The exact odds of an attack, with surges spent for the most damage."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from rules import work_limit
from rules.attack import damage_math
from rules.cards.schema.power_types import Surge, Weapon
from rules.dice import SIDES, Pool
from rules.errors import Refusal
from rules.state.attack import MAX_SURGES, NO_BONUSES, NOTHING_AGAINST, Bonuses, TargetBonuses

ODDS = "the odds"
SUMS_PER_WORK = 8
"""How many additions count as one unit of `work_limit`."""


class TooMuchWork(Refusal):
    def __init__(self) -> None:
        super().__init__("there are too many dice and surge abilities to count the odds.")


def _spend(sums_to_do: int) -> None:
    if not work_limit.spend(ODDS, 1 + sums_to_do // SUMS_PER_WORK):
        raise TooMuchWork


class Odds(NamedTuple):
    hit: Fraction
    dealt: dict[int, Fraction]
    """The chance of each amount of damage. A miss deals 0."""

    def at_least(self, damage: int, suffered: Callable[[int], int] = int) -> Fraction:
        """The chance of this much damage or more, once `suffered` has adjusted what is dealt."""
        return sum((p for n, p in self.dealt.items() if suffered(n) >= damage), Fraction())

    @property
    def mean(self) -> Fraction:
        return sum((amount * p for amount, p in self.dealt.items()), Fraction())


def exact(
    weapon: Weapon,
    defense: Pool,
    distance: int = 0,
    hearts_lost: int = 0,
    bonuses: Bonuses = NO_BONUSES,
    against: TargetBonuses = NOTHING_AGAINST,
    across_elevation: bool = False,
) -> Odds:
    """Compute the exact chance to hit and of each amount of damage.

    It counts the ways to reach each total, instead of visiting all 6ⁿ rolls.
    """
    pool = bonuses.attack_pool(weapon.pool)
    defense = against.defense_pool(defense, across_elevation)
    to_reach = damage_math.range_to_reach(weapon.type == "ranged", distance, bonuses)
    needed = to_reach - bonuses.range if to_reach or bonuses.sorcery else 0
    shields = _shield_totals(defense, against)
    ways: Counter[int] = Counter()
    for choices, hearts in _hits(weapon, pool, needed, hearts_lost, bonuses, against).items():
        _spend(len(hearts) * len(shields) * (1 + len(choices)))
        for rolled, attack_ways in hearts.items():
            counted = damage_math.hearts_with(max(0, rolled - hearts_lost), bonuses)
            for blocked, defense_ways in shields.items():
                best = max([damage_math.dealt(counted, blocked, b, against) for b in choices])
                ways[best] += attack_ways * defense_ways
    rolls, hits = 6 ** (len(pool) + len(defense)), ways.total()
    ways[0] += rolls - hits
    chances = {amount: Fraction(ways[amount], rolls) for amount in sorted(ways) if ways[amount]}
    return Odds(Fraction(hits, rolls), chances)


def _hits(
    weapon: Weapon,
    pool: Pool,
    needed: int,
    hearts_lost: int,
    bonuses: Bonuses,
    against: TargetBonuses,
) -> dict[frozenset[damage_math.WeaponBonus], dict[int, int]]:
    """Count the ways to hit, by the bonuses that the surges can buy and then by hearts."""
    options = (*weapon.surges, *bonuses.options)[:MAX_SURGES]
    enough = max(0, needed + bonuses.sorcery)
    useful = [s for s in options if s.damage or s.pierce or (s.range and enough)]
    most = sum(surge.cost for surge in useful)
    costs = _surge_costs(weapon, useful, enough)
    hits: dict[frozenset[damage_math.WeaponBonus], dict[int, int]] = {}
    totals = _attack_totals(pool, max(0, most + bonuses.toll - bonuses.surges), enough)
    for (surges, reach), hearts in totals.items():
        budget = damage_math.spendable_surges(surges, bonuses)
        if budget is None:
            continue
        _spend(len(costs))
        affordable = [boost for boost, cost in costs.items() if cost <= budget]
        for hitting, rolls in _in_range(affordable, reach - needed, hearts, hearts_lost, bonuses):
            if not hitting:
                continue
            # Where clearing the last shield earns more, Pierce can be worth more than damage.
            choices = frozenset(hitting) if against.unblocked_damage else _undominated(hitting)
            into = hits.setdefault(choices, {})
            for count, ways in rolls.items():
                into[count] = into.get(count, 0) + ways
    return hits


def _in_range(
    boosts: list[damage_math.WeaponBonus],
    spare_range: int,
    hearts: dict[int, int],
    hearts_lost: int,
    bonuses: Bonuses,
) -> Iterator[tuple[set[damage_math.WeaponBonus], dict[int, int]]]:
    """Yield the boosts that have the range to hit, with the rolls of hearts for which they do.

    Sorcery can pay for range with hearts, so then each number of hearts is judged by itself.
    """
    if not bonuses.sorcery:
        yield {boost for boost in boosts if spare_range + boost.range >= 0}, hearts
        return
    _spend(len(boosts) * len(hearts))
    for rolled, ways in hearts.items():
        counted, hitting = damage_math.hearts_with(max(0, rolled - hearts_lost), bonuses), set()
        for boost in boosts:
            spare, damage = spare_range + boost.range, counted + boost.damage
            if (gained := damage_math.converted(spare, damage, bonuses)) is not None:
                hitting.add(boost._replace(damage=boost.damage + gained))
        yield hitting, {rolled: ways}


def _surge_costs(
    weapon: Weapon, surges: list[Surge], needed: int
) -> dict[damage_math.WeaponBonus, int]:
    """The fewest surges that buy each boost. Range counts only up to what is `needed`."""
    costs = {damage_math.WeaponBonus(weapon.damage, weapon.pierce, weapon.range): 0}
    for surge in surges:
        _spend(2 * len(costs))
        for (damage, pierce, reach), cost in list(costs.items()):
            further = min(needed, reach + surge.range)
            more = damage_math.WeaponBonus(damage + surge.damage, pierce + surge.pierce, further)
            costs[more] = min(cost + surge.cost, costs.get(more, cost + surge.cost))
    return _worth_their_cost(costs)


def _worth_their_cost(
    costs: dict[damage_math.WeaponBonus, int],
) -> dict[damage_math.WeaponBonus, int]:
    """Leave out each boost that gives less damage than another of its cost, Pierce and range."""
    best: dict[tuple[int, int, int], damage_math.WeaponBonus] = {}
    for boost, cost in sorted(costs.items()):
        best[cost, boost.pierce, boost.range] = boost
    return {boost: costs[boost] for boost in best.values()}


def _undominated(boosts: set[damage_math.WeaponBonus]) -> frozenset[damage_math.WeaponBonus]:
    """Drop each bonus that another always matches or beats.

    A point of damage is always at least as good as a point of Pierce.
    """
    kept: list[damage_math.WeaponBonus] = []
    most = 0
    for boost in sorted(boosts, reverse=True):
        if not kept or boost.damage + boost.pierce > most:
            most = boost.damage + boost.pierce
            kept.append(damage_math.WeaponBonus(boost.damage, boost.pierce, 0))
    return frozenset(kept)


def _attack_totals(pool: Pool, surges: int, reach: int) -> dict[tuple[int, int], dict[int, int]]:
    """Ways to roll each number of hearts, by surges and range, both capped at what can matter."""
    totals = {(0, 0): {0: 1}}
    for die in pool:
        before, totals = totals, {}
        _spend(3 * sum(map(len, before.values())))
        for side in SIDES[die]:
            if side.miss:
                continue
            for (s, r), hearts in before.items():
                key = min(surges, s + side.surges), min(reach, r + side.range)
                into = totals.setdefault(key, {})
                for count, ways in hearts.items():
                    into[count + side.hearts] = into.get(count + side.hearts, 0) + ways
    return totals


def _shield_totals(pool: Pool, against: TargetBonuses) -> dict[int, int]:
    totals = {(0, False): 1}
    for die in pool:
        before, totals = totals, {}
        for side in SIDES[die]:
            for (count, any_blank), ways in before.items():
                key = count + side.shields, any_blank or not side.shields
                totals[key] = totals.get(key, 0) + ways
    shields: dict[int, int] = {}
    for (count, any_blank), ways in totals.items():
        counted = damage_math.shields_with(count, any_blank, against)
        shields[counted] = shields.get(counted, 0) + ways
    return shields
