"""What wounding or defeating each enemy is worth."""

from typing import NamedTuple

from rules.attack.damage_odds import Odds
from rules.cards.values import Kind
from rules.legal import turn_limits
from rules.player.activation import distances
from rules.player.activation.assignments import speed_of
from rules.player.activation.situation import Situation
from rules.state import Figure

KNOCK_OUT = 3.0
"""What knocking out a hero gains besides the lost turn: the overlord draws a card."""
PAID_BY_WOUNDS = 0.65
"""The share of a defeat's worth that is earned bit by bit, by the wounds that lead to it."""
GONE_FOR_GOOD = 12.0
"""What defeating an ally gains because it never stands up again."""
WOUNDS_THAT_HEAL = 0.35
"""The share of their worth that wounds lose if they cannot lead to a defeat this turn."""
RUNNER_TO_A_GUARD = 0.3
"""The share of its worth that stopping an errand has for monsters who have friends to guard."""
ABOUT_TO_SCORE = 5.0
"""What defeating an enemy gains because it could do an errand in its next turn."""
STEPS_BY_FATIGUE = 2
"""About how far beyond its Speed an enemy can go in one move action."""
BYSTANDER = 0.25
"""The share of its usual worth that an attack has on an enemy who is out of the race."""


class Target(NamedTuple):
    """An enemy, with what it is worth to wound and to defeat."""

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
    style = situation.style
    defeat = 1 + situation.usual_damage(enemy) + KNOCK_OUT * (enemy.kind is Kind.HERO)
    defeat += situation.thinking.goals.bounties.get(enemy.id, 0)
    defeat += situation.in_the_way.get(enemy.id, 0)
    is_guard = style.watches_the_quest and situation.hunted
    if (task := situation.enemy_assigned.get(enemy.id)) and task.leads:
        irreplaceable = len(task.errand.doers) == 1
        hindrance = situation.pace(task) * situation.alarm * (2 if irreplaceable else 1)
        defeat += hindrance * (RUNNER_TO_A_GUARD if is_guard else 1)
    guarded = [*situation.hunted, *situation.escorted]
    defeat += _threat_to(situation, enemy, [g for g in guarded if g[0] is not attacker])
    if enemy.kind is Kind.ALLY and not is_guard:
        defeat += _losing_the_ally(situation, enemy)
    if style.watches_the_quest and _is_about_to_score(situation, enemy):
        defeat += ABOUT_TO_SCORE
    defeat *= style.focus
    left = situation.health_left(enemy)
    # Dividing by less than its whole Health makes a wounded figure the better target.
    per_damage = 0.7 + PAID_BY_WOUNDS * defeat / ((situation.health(enemy) + left) / 2)
    if style.finishes_together:
        # Wounds count in full if the monsters yet to attack can finish the work this turn.
        sure = min(1.0, _damage_to_come(situation, enemy) / left) ** 2
        per_damage += sure * (0.7 + PAID_BY_WOUNDS * defeat / left - per_damage)
        per_damage -= (1 - sure) * WOUNDS_THAT_HEAL * (per_damage - 0.7)
    if style.watches_the_quest and _is_a_bystander(situation, enemy):
        per_damage, defeat = BYSTANDER * per_damage, BYSTANDER * defeat
    # A hunted attacker is made safer only by the finishing blow.
    relief = _threat_to(situation, enemy, [h for h in situation.hunted if h[0] is attacker])
    return Target(enemy, left, per_damage, (1 - PAID_BY_WOUNDS) * defeat + 0.5 * relief)


def _losing_the_ally(situation: Situation, ally: Figure) -> float:
    """What the ally's defeat gains. It is more if the heroes' goal needs the ally."""
    thinking, style = situation.thinking, situation.style
    is_needed = any(errand.doers == {ally.id} for errand in thinking.enemy_goals.errands)
    if style.watches_the_quest:
        return GONE_FOR_GOOD * (3 if is_needed else 1)
    is_counted_already = ally.id in thinking.goals.bounties
    return style.needed_ally if is_needed and not is_counted_already else 0.0


def _is_about_to_score(situation: Situation, enemy: Figure) -> bool:
    """Whether the enemy could get to a ready errand and do it in its next turn."""
    task = situation.enemy_assigned.get(enemy.id)
    reach = speed_of(situation.game, enemy) + STEPS_BY_FATIGUE
    return task is not None and task.errand.ready and task.way.length <= reach


def _is_a_bystander(situation: Situation, enemy: Figure) -> bool:
    """Whether the quest is being decided elsewhere, with this enemy too far behind to matter."""
    task = situation.enemy_assigned.get(enemy.id)
    if task is None or len(task.errand.doers) == 1 or enemy.id in situation.in_the_way:
        return False
    if enemy.id in situation.thinking.goals.bounties or situation.hunted:
        return False
    speed = speed_of(situation.game, enemy)
    if task.leads and task.errand.ready and task.way.length <= 2 * speed:
        return False
    nearest = min(other.way.length for other in situation.enemy_assigned.values())
    return task.way.length > nearest + speed


def _damage_to_come(situation: Situation, enemy: Figure) -> float:
    """The mean damage from all the friends that can still get to the enemy and attack this turn."""
    game = situation.game
    away = distances.counted_from(situation.grid.lattice, enemy.spaces)
    return sum(
        situation.usual_damage(friend, enemy)
        for friend in situation.friends
        if not friend.acted and turn_limits.may_attack(game, friend)
        if distances.nearest(away, friend.spaces)
        <= situation.striking_range(friend) + speed_of(game, friend)
    )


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
