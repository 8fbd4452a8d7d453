"""An attack's damage by icepool, written from the rules and sharing none of our arithmetic."""

from itertools import product

import icepool

from rules.dice import SIDES
from rules.state.attack import NO_BONUSES, NOTHING_AGAINST


def damage(weapon, defense, distance, cards=NO_BONUSES, against=NOTHING_AGAINST):
    """The distribution of damage dealt, with -1 for a miss. The last two only carry numbers."""
    attack = sum(
        icepool.Die([icepool.Vector((s.miss, s.range, s.hearts, s.surges)) for s in SIDES[die]])
        for die in (*weapon.pool, *cards.dice)
    )
    abilities = (*weapon.surges, *cards.options)

    def best(roll, shields):
        missed, reach, hearts, surges = roll
        surges = 0 if cards.no_surges else max(0, surges + cards.surges)
        if missed or surges < cards.toll:
            return -1
        if hearts + cards.hearts >= 1:
            hearts += cards.hearts
        elif hearts:
            hearts = 1
        results = [-1]
        for used in product((False, True), repeat=len(abilities)):
            spent = [surge for surge, use in zip(abilities, used, strict=True) if use]
            far = reach + weapon.range + cards.range + sum(surge.range for surge in spent)
            if cards.toll + sum(surge.cost for surge in spent) > surges:
                continue
            if weapon.type == "ranged" and distance and far < distance:
                continue
            pierce = weapon.pierce + against.pierce + sum(surge.pierce for surge in spent)
            total = hearts + weapon.damage + against.damage + sum(surge.damage for surge in spent)
            total += against.unblocked_damage if pierce >= shields else pierce - shields
            results.append(0 if against.unaffected else max(0, total, against.least_damage))
        return max(results)

    return icepool.map(best, attack, _shields(defense, against), star=False)


def _shields(defense, against):
    pool = () if against.no_defense else (*defense, *against.dice)
    dice = (
        icepool.Die([icepool.Vector((s.shields, s.shields == 0)) for s in SIDES[d]]) for d in pool
    )

    def counted(shields, blanks):
        return max(0, shields + against.shields + (against.blank_shields if blanks else 0))

    return sum(dice, icepool.Die([icepool.Vector((0, 0))])).map(counted, star=True)
