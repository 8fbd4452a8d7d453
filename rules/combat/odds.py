"""The exact odds of an attack, with surges spent for the most damage."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from rules.cards.powers import Weapon
from rules.combat import outcome
from rules.dice import SIDES, Pool


class Odds(NamedTuple):
    hit: Fraction
    dealt: dict[int, Fraction]
    """The chance of each amount of damage. A miss deals 0."""

    def at_least(self, damage: int) -> Fraction:
        return sum((p for amount, p in self.dealt.items() if amount >= damage), Fraction())

    @property
    def mean(self) -> Fraction:
        return sum((amount * p for amount, p in self.dealt.items()), Fraction())


def exact(
    weapon: Weapon, defense: Pool, distance: int = 0, hearts_lost: int = 0, shields_lost: int = 0
) -> Odds:
    """Count the ways of every total, instead of visiting all 6ⁿ rolls."""
    needed = distance if weapon.type == "ranged" else 0
    useful = [s for s in weapon.surges if s.damage or s.pierce or (s.range and needed)]
    budget = sum(surge.cost for surge in useful)
    boosts = [
        {outcome.boost(weapon, (useful[i] for i in spent)) for spent in outcome.spends(useful, n)}
        for n in range(budget + 1)
    ]
    # Rolls that leave the same surge choices are told apart by their hearts alone.
    hearts_by_choice: dict[frozenset[outcome.Boost], Counter[int]] = {}
    for (surges, reach), hearts in _attack_totals(weapon.pool, budget, needed).items():
        if choices := _unbeaten({b for b in boosts[surges] if reach + b.range >= needed}):
            hearts_by_choice.setdefault(choices, Counter()).update(hearts)
    shields = _shield_totals(defense)
    ways: Counter[int] = Counter()
    for choices, hearts in hearts_by_choice.items():
        for rolled, attack_ways in hearts.items():
            for blocked, defense_ways in shields.items():
                best = max(
                    [
                        outcome.dealt(rolled - hearts_lost, blocked - shields_lost, b)
                        for b in choices
                    ]
                )
                ways[best] += attack_ways * defense_ways
    rolls, hits = 6 ** (len(weapon.pool) + len(defense)), ways.total()
    ways[0] += rolls - hits
    chances = {amount: Fraction(ways[amount], rolls) for amount in sorted(ways) if ways[amount]}
    return Odds(Fraction(hits, rolls), chances)


def _unbeaten(boosts: set[outcome.Boost]) -> frozenset[outcome.Boost]:
    """A point of damage does all that a point of Pierce can, so most spends need no trying."""
    kept, most = [], -1
    for boost in sorted(boosts, reverse=True):
        if boost.damage + boost.pierce > most:
            most = boost.damage + boost.pierce
            kept.append(outcome.Boost(boost.damage, boost.pierce, 0))
    return frozenset(kept)


def _attack_totals(pool: Pool, surges: int, reach: int) -> dict[tuple[int, int], dict[int, int]]:
    """Ways to roll each number of hearts, by surges and range, both capped at what can matter."""
    totals = {(0, 0): {0: 1}}
    for die in pool:
        before, totals = totals, {}
        for side in SIDES[die]:
            if side.miss:
                continue
            for (s, r), hearts in before.items():
                key = min(surges, s + side.surges), min(reach, r + side.range)
                into = totals.setdefault(key, {})
                for count, ways in hearts.items():
                    into[count + side.hearts] = into.get(count + side.hearts, 0) + ways
    return totals


def _shield_totals(pool: Pool) -> dict[int, int]:
    totals = {0: 1}
    for die in pool:
        before, totals = totals, {}
        for side in SIDES[die]:
            for count, ways in before.items():
                totals[count + side.shields] = totals.get(count + side.shields, 0) + ways
    return totals
