"""What damage, healing, conditions and bonuses are worth, in points of damage."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import Protocol

from rules import dice
from rules.board.grid import crow_flies
from rules.cards.schema.power_types import BoostVerb, Modifier
from rules.cards.values import Condition, Kind
from rules.cards.verbs.figure_verbs import Suffer
from rules.cards.vocabulary import Moment, SideName, Stat
from rules.dice import SIDES, Die, Symbols
from rules.figures import conditions
from rules.player.thinking import Thinking
from rules.state import Figure, Game

FATIGUE = 0.45
OVERLORD_CARD = 1.3
SURGE = 0.8
ACTION = 2.5
STANDING_UP = 3.5
UNKNOWN_HEALTH = 10
FIGHTING_DISTANCE = 5
"""Enemies this near are taken to be able to attack each other within a round."""

_DEFEAT = {Kind.HERO: 4.0, Kind.ALLY: 4.0, Kind.LIEUTENANT: 4.0, Kind.MASTER: 3.0}
_OTHER_DEFEAT = 2.0
_WOUNDS_IN_A_TURN = 2
_CONDITIONS = {
    Condition.STUNNED: 1.8,
    Condition.IMMOBILIZED: 1.2,
    Condition.POISONED: 1.3,
    Condition.BURNING: 1.3,
    Condition.WEAKENED: 1.3,
    Condition.CURSED: 0.6,
    Condition.TERRIFIED: 0.8,
}
_OTHER_CONDITION = 1.0

IN_ATTACK = {
    Stat.DAMAGE: 1.0,
    Stat.HEARTS: 1.0,
    Stat.PIERCE: 0.6,
    Stat.SURGES: SURGE,
    Stat.RANGE: 0.15,
    Stat.RANGE_NEEDED: -0.3,
    Stat.SORCERY: 0.5,
    Stat.LEAST_DAMAGE: 0.3,
    Stat.UNBLOCKED_DAMAGE: 0.4,
    Stat.ATTACK_DICE: 1.0,
    Stat.OPTION: 0.5,
    Stat.SURGES_TO_HIT: -1.3,
    Stat.NO_SURGES: -0.8,
    Stat.NO_ATTACKS: -2.0,
}
"""About how much damage one point of each stat adds to its figure's attack."""
IN_DEFENSE = {
    Stat.SHIELDS: 0.8,
    Stat.BLANK_SHIELDS: 0.3,
    Stat.DEFENSE_DICE: 0.8,
    Stat.UNAFFECTED: 1.5,
    Stat.UNTARGETABLE: 0.7,
    Stat.LAST_TARGET: 0.7,
    Stat.NO_DEFENSE: -1.3,
}
"""About how much damage one point of each stat takes from an attack on its figure."""


def strength(symbols: Symbols) -> float:
    """Rate one side of a die."""
    return symbols.hearts + symbols.shields + SURGE * symbols.surges


@cache
def mean_strength(die: Die) -> float:
    return fmean(map(strength, SIDES[die]))


def size_of(bonus: Modifier | BoostVerb, amount: int) -> float:
    """How many points of its stat a bonus gives, counting dice by their mean."""
    if bonus.dice:
        return amount * sum(map(mean_strength, dice.parse_pool(bonus.dice)))
    if bonus.surge and amount == 1:
        return max(1, bonus.surge.damage)
    return amount


def health_left(game: Game, figure: Figure) -> int:
    left = game.health_left(figure)
    return UNKNOWN_HEALTH if left is None else left


def share_hurt(game: Game, figure: Figure) -> float:
    return figure.damage / max(1, figure.damage + health_left(game, figure))


def within_fight(one: Figure, other: Figure) -> bool:
    if not (one.spaces and other.spaces):
        return False
    return crow_flies(one.spaces, other.spaces) <= FIGHTING_DISTANCE


def enemies_near(game: Game, figure: Figure) -> list[Figure]:
    return [f for f in game.standing if f.opposes(figure) and within_fight(f, figure)]


def _per_fatigue(game: Game, figure: Figure) -> float:
    """The cost of 1 fatigue. It is tiny for a hero whose rest is about to clear it."""
    turn = game.turn
    return FATIGUE / 10 if turn and turn.figure == figure.id and turn.resting else FATIGUE


def _fatigue_from_wounds(game: Game, figure: Figure) -> int:
    """About how much fatigue the enemy's lasting effects will add to the figure's next wounds."""
    each = sum(
        effect.fatigue
        for lasting in game.require_quest().in_force
        if lasting.scope.side != figure.side
        for power in lasting.powers
        if power.when is Moment.SUFFERS and power.compulsory
        for effect in power.effects
        if isinstance(effect, Suffer)
        and effect.who == "subject"
        and isinstance(effect.fatigue, int)
    )
    return each and each * min(_WOUNDS_IN_A_TURN, len(enemies_near(game, figure)))


class WeighedEnemy(Protocol):
    """What a planner has decided that wounding and defeating an enemy are worth."""

    @property
    def figure(self) -> Figure: ...
    @property
    def per_damage(self) -> float: ...
    @property
    def finishing(self) -> float: ...


class Prices:
    """Prices changes to figures for the bot's side: what helps an enemy is worth less than 0."""

    def __init__(self, thinking: Thinking, enemies: Sequence[WeighedEnemy] = ()) -> None:
        self.thinking, self.side = thinking, thinking.side
        self._weighed = {enemy.figure.id: enemy for enemy in enemies}

    def sign(self, side: SideName | None) -> int:
        """1 for the bot's side, and -1 for the other."""
        return 1 if side in (None, self.side) else -1

    def bounty(self, figure: Figure) -> float:
        """What the quest gives the figure's enemies for defeating it."""
        ours = figure.side == self.side
        goals = self.thinking.enemy_goals if ours else self.thinking.goals
        return goals.bounties.get(figure.id, 0.0)

    def _per_point(self, game: Game, figure: Figure) -> float:
        """The worth of 1 damage. Half of a bounty is earned this way, and half by the last blow."""
        return 1 + self.bounty(figure) / 2 / max(1, figure.damage + health_left(game, figure))

    def damage(self, game: Game, figure: Figure, amount: float) -> float:
        if amount <= 0 or not figure.standing:
            return 0.0
        left = health_left(game, figure)
        amount += Condition.DOOMED in figure.conditions
        if enemy := self._weighed.get(figure.id):
            return min(amount, left) * enemy.per_damage + (amount >= left) * enemy.finishing
        worth = min(amount, left) * self._per_point(game, figure)
        if amount >= left:
            worth += _DEFEAT.get(figure.kind, _OTHER_DEFEAT) + self.bounty(figure) / 2
        return -self.sign(figure.side) * worth

    def healing(self, game: Game, figure: Figure, amount: int) -> float:
        """Price healing, which counts for more the worse the wound is."""
        healed = max(0, min(amount, figure.damage))
        worth = healed * (0.4 + 0.7 * share_hurt(game, figure)) * self._per_point(game, figure)
        if figure.defeated:
            worth = worth + STANDING_UP if healed and figure.kind is Kind.HERO else 0.0
        return self.sign(figure.side) * worth

    def fatigue(self, game: Game, figure: Figure, amount: int) -> float:
        """Price fatigue. Any beyond Stamina is damage, counting what the next wounds will add."""
        spare = max(0, (game.sheet(figure).stamina or 0) - figure.fatigue)
        taken = max(0, min(amount, spare))
        tiring = -self.sign(figure.side) * taken * _per_fatigue(game, figure)
        needed = _fatigue_from_wounds(game, figure)
        crowded_out = max(0, needed - (spare - taken)) - max(0, needed - spare)
        return tiring + self.damage(game, figure, amount - taken + crowded_out)

    def rest(self, game: Game, figure: Figure, amount: int) -> float:
        recovered = max(0, min(amount, figure.fatigue))
        return self.sign(figure.side) * recovered * _per_fatigue(game, figure)

    def affliction(self, game: Game, figure: Figure, condition: Condition) -> float:
        """Price a condition. It is worth nothing if the figure has it, is immune, or is down."""
        if condition in figure.conditions or not figure.standing:
            return 0.0
        if conditions.immune(game, figure, condition):
            return 0.0
        return -self.cure(game, figure, condition)

    def cure(self, game: Game, figure: Figure, condition: Condition) -> float:
        worth = _CONDITIONS.get(condition, _OTHER_CONDITION)
        if condition in (Condition.STUNNED, Condition.IMMOBILIZED):
            goals = self.thinking.goals if figure.side == self.side else self.thinking.enemy_goals
            if any(errand.doers == {figure.id} for errand in goals.errands):
                worth *= 4 if self.thinking.is_hard_overlord else 2
            elif not enemies_near(game, figure):
                worth /= 2
        return self.sign(figure.side) * worth
