"""An attack's damage by icepool, written from the rules and sharing none of our arithmetic."""

from itertools import product

import icepool

from rules.dice import SIDES


def damage(weapon, defense, distance):
    """The distribution of damage dealt, with -1 for a miss."""
    attack = sum(
        icepool.Die([icepool.Vector((s.miss, s.range, s.hearts, s.surges)) for s in SIDES[die]])
        for die in weapon.pool
    )
    shields = sum(
        (icepool.Die([s.shields for s in SIDES[die]]) for die in defense), icepool.Die([0])
    )

    def best(roll, shields):
        missed, reach, hearts, surges = roll
        results = [-1]
        for used in () if missed else product((False, True), repeat=len(weapon.surges)):
            spent = [surge for surge, use in zip(weapon.surges, used, strict=True) if use]
            far = reach + weapon.range + sum(surge.range for surge in spent)
            if sum(s.cost for s in spent) <= surges and (weapon.type == "melee" or far >= distance):
                pierce = weapon.pierce + sum(surge.pierce for surge in spent)
                total = hearts + weapon.damage + sum(surge.damage for surge in spent)
                results.append(max(0, total - max(0, shields - pierce)))
        return max(results)

    return icepool.map(best, attack, shields, star=False)
