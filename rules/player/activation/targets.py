"""What wounding or defeating each enemy is worth."""

from typing import NamedTuple

from rules.attack.damage_odds import Odds
from rules.cards.values import Kind
from rules.player.activation import distances
from rules.player.activation.assignments import speed_of
from rules.player.activation.situation import Situation
from rules.state import Figure

KNOCK_OUT = 3.0
"""What knocking out a hero gains besides the lost turn: the overlord draws a card."""
PAID_BY_WOUNDS = 0.65
"""The share of a defeat's worth that is earned bit by bit, by the wounds that lead to it."""


class Target(NamedTuple):
    figure: Figure
    health_left: int
    per_damage: float
    """What each point of damage is worth, up to its remaining Health."""
    finishing: float
    """What its defeat is worth on top of that."""

    def worth(self, odds: Odds) -> float:
        """What an attack with these odds is worth."""
        total = 0.0
        for dealt, chance in odds.dealt.items():
            suffered = min(self.figure.would_suffer(dealt), self.health_left)
            gain = suffered * self.per_damage + (suffered == self.health_left) * self.finishing
            total += gain * chance.numerator / chance.denominator
        return total


def size_up(situation: Situation, attacker: Figure, enemy: Figure) -> Target:
    """Weigh an enemy by the harm that it does, its part in the quest, and how hurt it is."""
    defeat = 1 + situation.usual_damage(enemy) + KNOCK_OUT * (enemy.kind is Kind.HERO)
    defeat += situation.thinking.goals.bounties.get(enemy.id, 0)
    defeat += situation.in_the_way.get(enemy.id, 0)
    if (task := situation.enemy_assigned.get(enemy.id)) and task.leads:
        irreplaceable = len(task.errand.doers) == 1
        defeat += situation.pace(task) * situation.alarm * (2 if irreplaceable else 1)
    defeat += _threat_to(situation, enemy, [h for h in situation.hunted if h[0] is not attacker])
    defeat *= situation.style.focus
    left = situation.health_left(enemy)
    # Dividing by less than its whole Health makes a wounded figure the better target.
    per_damage = 0.7 + PAID_BY_WOUNDS * defeat / ((situation.health(enemy) + left) / 2)
    # A hunted attacker is made safer only by the finishing blow.
    relief = _threat_to(situation, enemy, [h for h in situation.hunted if h[0] is attacker])
    return Target(enemy, left, per_damage, (1 - PAID_BY_WOUNDS) * defeat + 0.5 * relief)


def _threat_to(situation: Situation, enemy: Figure, hunted: list[tuple[Figure, float]]) -> float:
    """What the enemy's next attack would cost, if it is near a friend that has a bounty on it."""
    total = 0.0
    for friend, stake in hunted:
        away = distances.counted_from(situation.grid.lattice, enemy.spaces)
        reach = situation.striking_range(enemy) + speed_of(situation.game, enemy)
        if distances.nearest(away, friend.spaces) <= reach + speed_of(situation.game, friend):
            share = situation.usual_damage(enemy, friend) / situation.health_left(friend)
            total += stake * min(0.5, share)
    return total
