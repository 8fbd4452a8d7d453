"""What an attack is worth once its dice are rolled: its surges, bonuses and rerolls."""

from collections.abc import Callable, Sequence
from statistics import fmean

from msgspec import structs

from rules.attack import bonuses, outcome
from rules.cards.schema.power_types import BoostVerb, Effect, ReplaceDice, RerollVerb, Surge
from rules.cards.values import Condition
from rules.cards.vocabulary import Stat
from rules.dice import SIDES, Face, describe, parse_pool
from rules.player.cards import expected_attack, prices
from rules.player.cards.imagined_game import ImaginedGame
from rules.player.cards.prices import Prices
from rules.state import Attack, Figure, Target
from rules.state.steps import Scope

MOST_SPENDS = 64
TYPICAL_SHIELDS = 1
_GOOD_LUCK = 0.4
"""A die that has done this much better than its mean is not worth trying each side of."""
EffectsWorth = Callable[[Sequence[Effect], ImaginedGame], float]


class RolledAttacks:
    """Prices the open attack of an imagined game, supposing that its surges are spent well."""

    def __init__(self, price: Prices, effects_worth: EffectsWorth) -> None:
        self._price, self._effects_worth = price, effects_worth

    def worth(self, now: ImaginedGame, attack: Attack) -> float:
        return self.best_spend(now, attack)[0]

    def best_spend(self, now: ImaginedGame, attack: Attack) -> tuple[float, list[int]]:
        """The surges that the attacker's side does best to spend, with the attack's worth then."""
        attacker = now.game.find(attack.attacker)
        terrified = Condition.TERRIFIED in attacker.conditions
        free = [] if terrified else outcome.affordable(attack, attack.spent)
        left = max(0, outcome.surges_left(attack))
        extras = outcome.surge_combinations([attack.surges[index] for index in free], left)
        spends = [
            [*attack.spent, *(free[index] for index in extra)]
            for extra, _ in zip(extras, range(MOST_SPENDS), strict=False)
        ]
        sign = self._price.sign(attack.by or attacker.side)
        priced = ((self.spend_worth(now, attack, spent), spent) for spent in spends)
        return max(priced, key=lambda pair: sign * pair[0])

    def spend_worth(self, now: ImaginedGame, attack: Attack, spent: list[int]) -> float:
        result = outcome.calculate(attack, spent)
        if result.miss:
            return 0.0
        game, price = now.game, self._price
        attacker, surges = game.find(attack.attacker), [attack.surges[index] for index in spent]
        struck = [(game.find(target.figure), n) for target, n in result.dealt if target.figure]
        if any(attack.surges[i].area == "blast" and i not in attack.spent for i in spent):
            hearts = outcome.hearts(structs.replace(attack, spent=spent))
            caught = expected_attack.in_the_blast(game, [figure for figure, _ in struck])
            struck += [(figure, max(0, hearts - TYPICAL_SHIELDS)) for figure in caught]
        worth = sum(self._blow(now, figure, dealt, surges) for figure, dealt in struck)
        total = sum(dealt for _, dealt in struck)
        for index, surge in zip(spent, surges, strict=True):
            worth += price.healing(game, attacker, surge.mend + total * surge.drain)
            worth += price.rest(game, attacker, surge.recover_fatigue)
            if surge.discard and surge.discard in attacker.conditions:
                worth += price.cure(game, attacker, surge.discard)
            if surge.area == "chosen" and index not in attack.spent:
                worth += price.sign(attacker.side) * prices.SURGE
            if surge.effects and not (surge.at_once and index in attack.spent):
                worth += self._effects_worth(surge.effects, _after(now, attack, struck))
        return worth

    def _blow(self, now: ImaginedGame, figure: Figure, dealt: int, surges: list[Surge]) -> float:
        game, price = now.game, self._price
        worth = price.damage(game, figure, dealt)
        if figure.would_suffer(dealt) >= prices.health_left(game, figure):
            return worth
        for surge in surges:
            if surge.inflict_fatigue:
                worth += price.fatigue(game, figure, surge.inflict_fatigue)
            if dealt or surge.even_unhurt:
                named = filter(None, (surge.condition, *surge.condition_choice))
                worth += max((price.affliction(game, figure, c) for c in named), key=abs, default=0)
        return worth

    def rerolls(self, effect: RerollVerb, now: ImaginedGame) -> list[float]:
        """What rerolling each die would gain, in the order in which the card offers them."""
        attack = now.attack
        if attack is None or attack.stage != "open":
            return []
        before, offered = self.worth(now, attack), _offered_dice(effect, now, attack)
        if effect.sets_result:
            best = max if self._price.sign(now.scope.side) > 0 else min
            return [best(self.results(effect, now, n).values()) for n in range(len(offered))]
        return [
            self._reroll(now, attack, holder, index, before, effect.keep_better)
            for holder, index in offered
        ]

    def results(self, effect: RerollVerb, now: ImaginedGame, place: int) -> dict[str, float]:
        """What each result would gain, by its label, on one of the dice that the card offers."""
        attack = now.attack
        assert attack
        holder, index = _offered_dice(effect, now, attack)[place]
        before, sides = self.worth(now, attack), SIDES[holder.faces[index].die]
        return {
            describe(symbols): self.worth(now, _turned(attack, holder, index, side)) - before
            for side, symbols in enumerate(sides)
        }

    def _reroll(
        self,
        now: ImaginedGame,
        attack: Attack,
        holder: Attack | Target,
        index: int,
        before: float,
        keep_better: bool,
    ) -> float:
        die, sides = holder.faces[index].die, SIDES[holder.faces[index].die]
        sign, shown = self._price.sign(now.scope.side), holder.faces[index].symbols
        attacks = now.scope.side == (attack.by or now.game.find(attack.attacker).side)
        luck = prices.strength(shown) - prices.mean_strength(die)
        luck *= 1 if attacks == isinstance(holder, Attack) else -1
        if luck > _GOOD_LUCK and not outcome.calculate(attack, attack.spent).miss:
            return -sign * luck
        gains = {shown: 0.0}
        for side, symbols in enumerate(sides):
            if symbols not in gains:
                gains[symbols] = self.worth(now, _turned(attack, holder, index, side)) - before
        return fmean(
            0.0 if keep_better and sign * gains[symbols] < 0 else gains[symbols]
            for symbols in sides
        )


def _offered_dice(
    effect: RerollVerb, now: ImaginedGame, attack: Attack
) -> list[tuple[Attack | Target, int]]:
    """The dice that a reroll offers, each as who rolled it and its index there."""
    holders: list[Attack | Target] = [] if effect.roll == "defense" else [attack]
    if effect.roll != "attack":
        holders += defenders(attack, now.figures(effect.who))
    return [
        (holder, index)
        for holder in holders
        for index, face in enumerate(holder.faces)
        if face.die in effect.colors or not effect.colors
    ]


def _turned(attack: Attack, holder: Attack | Target, index: int, side: int) -> Attack:
    """The attack with one of its dice, or of a target's, showing another side."""
    faces = list(holder.faces)
    faces[index] = Face(faces[index].die, side)
    if isinstance(holder, Attack):
        return structs.replace(attack, faces=faces)
    return _with_targets(attack, [holder], lambda _: {"faces": faces})


def replacement_gain(effect: ReplaceDice, attack: Attack | None) -> float:
    """How much stronger the new dice are than the weakest that they can replace."""
    if attack is None:
        return 0.0
    shown = [(face.die, prices.strength(face.symbols)) for face in attack.faces]
    pool = shown or [(die, prices.mean_strength(die)) for die in attack.weapon.pool]
    old = sorted(strength for die, strength in pool if die in effect.colors or not effect.colors)
    lost = 0.0 if attack.shows_a_miss else sum(old[: effect.count])
    new = parse_pool(effect.dice) if effect.dice else ()
    return sum(map(prices.mean_strength, new)) - lost


def defenders(attack: Attack, meant: list[Figure]) -> list[Target]:
    """The targets among `meant`, or every target if there is none."""
    affected, ids = attack.affected(attack.spent), {figure.id for figure in meant}
    return [target for target in affected if target.figure in ids] or affected


def boosted(effect: BoostVerb, now: ImaginedGame, attack: Attack) -> Attack | None:
    """The attack with the bonus added, and dice at their mean. None for an unknown stat."""
    amount = now.amount(effect.amount)
    size, targets = (
        round(prices.size_of(effect, amount)),
        defenders(attack, now.figures(effect.who)),
    )
    if effect.instead:
        return _with_targets(attack, targets, lambda _: {"instead": max(0, amount)})
    match effect.stat:
        case Stat.DAMAGE | Stat.HEARTS | Stat.ATTACK_DICE:
            return structs.replace(attack, hearts=attack.hearts + size)
        case Stat.SURGES:
            return structs.replace(attack, extra_surges=attack.extra_surges + size)
        case Stat.RANGE:
            return structs.replace(attack, range=attack.range + size)
        case Stat.PIERCE:
            weapon = structs.replace(attack.weapon, pierce=attack.weapon.pierce + size)
            return structs.replace(attack, weapon=weapon)
        case Stat.OPTION if surge := bonuses.granted_surge(effect, amount):
            return structs.replace(attack, surges=[*attack.surges, surge])
        case Stat.SHIELDS | Stat.DEFENSE_DICE:
            return _with_targets(attack, targets, lambda t: {"shields": t.shields + size})
        case Stat.UNAFFECTED:
            return _with_targets(
                attack, targets, lambda t: {"against": structs.replace(t.against, unaffected=True)}
            )
    return None


def _with_targets(
    attack: Attack, targets: list[Target], changes: Callable[[Target], dict[str, object]]
) -> Attack:
    changed = [structs.replace(t, **changes(t)) if t in targets else t for t in attack.targets]
    return structs.replace(attack, targets=changed)


def _after(now: ImaginedGame, attack: Attack, struck: list[tuple[Figure, int]]) -> ImaginedGame:
    """The imagined game in which a surge's effects run, with the damage dealt."""
    roles = attack.scope(attack.attacker, attack.targets[0].figure).roles
    side = attack.by or now.game.find(attack.attacker).side
    after = ImaginedGame(now.game, Scope("", side, roles | {"owner": [attack.attacker]}), None)
    for figure, dealt in struck:
        after = after.after_damage(figure, dealt)
    hurt = [after.game.find(figure.id) for figure, dealt in struck if dealt]
    after = after.with_role("hurt", hurt).with_role("slain", (f for f in hurt if f.defeated))
    return after.with_numbers(dealt=sum(dealt for _, dealt in struck))
