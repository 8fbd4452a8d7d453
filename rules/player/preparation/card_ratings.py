"""What a card's powers and modifiers are usually worth, before any position is known.

The numbers are our own rough estimates, in points of damage. They serve only to rank cards.
"""

from collections.abc import Iterable

from rules.cards.schema import power_types as verbs
from rules.cards.schema.power_types import Effect, Modifier, Power, Surge
from rules.cards.values import Kind
from rules.cards.verbs import board_verbs, deck_verbs, figure_verbs
from rules.cards.vocabulary import Amount, Count, Fact, Moment, SideName, Stat, Whom
from rules.dice import SIDES, Pool, parse_pool

ATTACK = 2.5
CONDITION = 1.2
FATIGUE = 0.4
MOVEMENT_POINT = 0.25
OVERLORD_CARD = 1.5
CONDITIONS_HOLD = 0.6
"""How often a power's or a modifier's conditions are met."""

_STATS = {
    Stat.DAMAGE: 0.8,
    Stat.HEARTS: 0.8,
    Stat.PIERCE: 0.45,
    Stat.SURGES: 0.8,
    Stat.SURGES_TO_HIT: -1.0,
    Stat.RANGE: 0.15,
    Stat.SHIELDS: 0.7,
    Stat.BLAST: 1.5,
    Stat.EXTRA_TARGETS: 1.5,
    Stat.NO_DEFENSE: -1.3,
    Stat.NO_ATTACKS: -ATTACK,
    Stat.ACTIONS: 1.5,
    Stat.ATTACKS_TWICE: 1.5,
    Stat.IMMUNE: 0.1,
    Stat.BARRED_TRAIT: 0.0,
}
_OTHER_STAT = 0.3
_VERBS = {
    "afflict": CONDITION,
    "defeat": 2.0,
    "revive": 3.0,
    "summon": 3.0,
    "activate": 4.0,
    "control": 4.0,
    "promote": 2.0,
    "fetch": 2.0,
    "search": 1.0,
    "halt": 1.2,
    "reroll": 0.8,
    "affect": 1.5,
    "place": 0.7,
}
_OTHER_VERB = 0.5
_WITHOUT_EFFECT = {"pick", "bind", "remember", "roll", "say", "tell", "return", "show", "nearby"}
_TIMES_A_ROUND = {
    Moment.ACTION: 0.7,
    Moment.ENCOUNTER_STARTS: 0.15,
    Moment.WOULD_FALL: 0.15,
    Moment.FALLS: 0.25,
    Moment.RISES: 0.15,
    Moment.RESTS: 0.25,
    Moment.RESTED: 0.25,
    Moment.TESTS: 0.4,
    Moment.SEARCHES: 0.2,
    Moment.SEARCHED: 0.2,
    Moment.WOULD_DRAW: 0.2,
    Moment.DRAWS_CARD: 0.2,
    Moment.OPENS_DOOR: 0.15,
    Moment.USES_CARD: 0.5,
    Moment.ENTERS_SPACE: 0.6,
}
"""How often a moment comes for one figure. Any other comes about once a round."""
_MOST_A_ROUND = {"encounter": 0.15, "quest": 0.08}
_ENEMY_ROLES = {"other", "targets", "hurt", "failed", "victim"}


def worth_a_round(power: Power, side: SideName) -> float:
    """Rate a power that its figure keeps, by what one use gains and how often it is used."""
    gain = _effects(power.effects, side) - FATIGUE * power.fatigue
    if power.when is Moment.ACTION:
        gain = max(gain - 0.7 * ATTACK, 0.2 * gain)  # The action could have been a plain attack.
    times = min(_TIMES_A_ROUND.get(power.when, 1.0), _MOST_A_ROUND.get(power.once or "", 1.0))
    gain *= times * (CONDITIONS_HOLD if power.only_if else 1)
    return gain if power.compulsory else max(0.0, gain)


def worth_when_played(powers: Iterable[Power]) -> float:
    """Rate an Overlord card by its best power, less if it may wait long for its moment."""
    return max(
        (
            _effects(power.effects, "overlord")
            * min(1.0, 0.5 + _TIMES_A_ROUND.get(power.when, 1.0))
            * (0.8 if power.only_if else 1)
            for power in powers
        ),
        default=0.0,
    )


def modifier_worth(modifier: Modifier, side: SideName) -> float:
    """Rate a modifier for one round, or for one attack."""
    worth = _stat(modifier.stat, modifier.amount, modifier.dice, modifier.surge)
    is_enemy = _is_enemy(modifier.who, side)
    if is_enemy or (is_enemy is None and worth < 0):
        worth = -worth  # A penalty on a figure that the card picks is meant for an enemy.
    if modifier.only_if or modifier.against:
        worth *= CONDITIONS_HOLD
    return worth * _how_many(modifier.who)


def mean_symbols(pool: Pool) -> float:
    """Return the dice's average hearts and shields, with a surge as most of a heart."""
    return sum(s.hearts + s.shields + 0.7 * s.surges for die in pool for s in SIDES[die]) / 6


def surge_side_effects(surge: Surge) -> float:
    """Rate what a surge does besides adding damage, Pierce and range."""
    return (
        CONDITION * bool(surge.condition or surge.condition_choice)
        + 1.5 * bool(surge.area)
        + 0.5 * (surge.mend + surge.drain + bool(surge.effects))
        + FATIGUE * (surge.recover_fatigue + surge.inflict_fatigue)
    ) / surge.cost


def _stat(stat: Stat, amount: Amount, dice: str, surge: Surge | None) -> float:
    if surge:
        return 0.35 * (surge.damage + 0.5 * surge.pierce + surge_side_effects(surge))
    each = 0.75 * mean_symbols(parse_pool(dice)) if dice else _STATS.get(stat, _OTHER_STAT)
    return each * _usual(amount)


def _effects(effects: Iterable[Effect], side: SideName) -> float:
    return sum(_effect(effect, side) for effect in effects)


def _effect(effect: Effect, side: SideName) -> float:
    match effect:
        case verbs.If():
            return (_effects(effect.then, side) + _effects(effect.otherwise, side)) / 2
        case verbs.Each():
            return _how_many(effect.who) * _effects(effect.effects, side)
        case verbs.Repeat():
            return _usual(effect.times) * _effects(effect.effects, side)
        case verbs.Choose():
            best = max if effect.by in (None, side) else min
            return best(_effects(option.effects, side) for option in effect.options)
        case verbs.Test():
            outcomes = _effects((*effect.passed, *effect.failed), side)
            return _how_many(effect.who) * outcomes / 2
        case verbs.Lasting():
            powers = sum(_effects(power.effects, side) for power in effect.powers)
            return powers + sum(modifier_worth(m, side) for m in effect.modifiers)
        case verbs.AttackVerb():
            targets = _how_many(effect.targets) if effect.targets else (1 + effect.count) / 2
            return targets * (ATTACK + sum(modifier_worth(m, side) for m in effect.modifiers))
        case verbs.BoostVerb():
            return abs(_stat(effect.stat, effect.amount, effect.dice, effect.surge))
    return _plain_effect(effect, side)


def _plain_effect(effect: Effect, side: SideName) -> float:
    match effect:
        case figure_verbs.Suffer() | figure_verbs.Recover():
            points = _usual(effect.damage) + FATIGUE * _usual(effect.fatigue)
            is_a_price = isinstance(effect, figure_verbs.Suffer) and (
                _is_enemy(effect.who, side) is False
            )
            return _how_many(effect.who) * (-0.7 * points if is_a_price else points)
        case board_verbs.MoveVerb():
            return MOVEMENT_POINT * _usual(effect.spaces)
        case board_verbs.Gain():
            return MOVEMENT_POINT * abs(_usual(effect.movement))
        case deck_verbs.Draw():
            return OVERLORD_CARD * (effect.keep or _usual(effect.count))
        case deck_verbs.Discard():
            return OVERLORD_CARD * _usual(effect.count) * (-0.5 if side == "overlord" else 1)
    verb = str(effect.__struct_config__.tag)
    return 0.0 if verb in _WITHOUT_EFFECT else _VERBS.get(verb, _OTHER_VERB)


def _usual(amount: Amount) -> float:
    """Guess an amount that is known only in play."""
    if isinstance(amount, int):
        return amount
    if isinstance(amount, Count):
        counted = 4 if amount.fact is Fact.SPEED else 2
        return counted * amount.times / amount.per + amount.plus
    return 4 if amount == Fact.SPEED else 2


def _how_many(who: Whom) -> float:
    """Guess how many figures are meant."""
    if isinstance(who, str) or who.role:
        return 1
    if who.pick:
        return min(2, _usual(who.pick))
    return 1.3 if who.adjacent or who.within is not None or who.where else 2.5


def _is_enemy(who: Whom, side: SideName) -> bool | None:
    """Whether these figures are on the other side. None if only the rest of the card can say."""
    if isinstance(who, str):
        return False if who in ("owner", "familiar") else who in _ENEMY_ROLES or None
    if who.side or Kind.HERO in who.kinds:
        return (who.side == "monster") == (side == "heroes")
    return None
