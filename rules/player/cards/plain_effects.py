"""Prices the verbs that go only one way. A verb that is not known here is worth nothing."""

from collections.abc import Sequence
from statistics import fmean

from rules import dice
from rules.board.grid import crow_flies
from rules.cards.schema import power_types as verbs
from rules.cards.schema.power_types import Effect, Modifier
from rules.cards.values import Condition
from rules.cards.verbs import board_verbs, deck_verbs, figure_verbs, quest_verbs, special_verbs
from rules.cards.vocabulary import Stat, Who
from rules.figures import counters, facts
from rules.odds.attribute_odds import chance_to_pass
from rules.player.cards import prices, rolled_attack
from rules.player.cards.expected_attack import ExpectedAttacks
from rules.player.cards.imagined_game import ImaginedGame
from rules.player.cards.places import STEP_TO_AN_ERRAND, PlaceRatings
from rules.player.cards.prices import Prices
from rules.player.cards.rolled_attack import EffectsWorth, RolledAttacks
from rules.powers import effects as engine
from rules.powers.special import card_effects, nearby
from rules.state import Figure
from rules.state.steps import PendingDamage, PendingTest
from rules.text import names

WIN = 100.0
PASSED_TEST = 2.0
TOKEN = 0.6
GOLD = 0.05
CARD_SEEN = 0.25
ITEM = 4.0
RESTORED_CARD = 3.0
NEW_FIGURE = 4.0
RECOVERY_ROLL = 4
MOST_AFFECTED = 3
"""How many figures a lasting effect is expected to matter for."""

_FOR_THE_CARDS_SIDE: dict[type, float] = {
    board_verbs.SearchVerb: prices.ACTION,
    deck_verbs.Dig: 0.4,
    deck_verbs.Keep: 1.0,
    quest_verbs.Take: 2.0,
    quest_verbs.Flip: 2.0,
    quest_verbs.JoinVerb: 6.0,
    special_verbs.Awaken: NEW_FIGURE,
    special_verbs.Promote: 3.0,
    special_verbs.Activate: prices.ACTION,
    special_verbs.Refresh: 0.6,
    special_verbs.Show: 0.2,
    special_verbs.Fetch: 2.0,
    special_verbs.Control: 1.2,
    verbs.RedoVerb: 0.3,
}
"""The verbs that have one price, whenever they can do anything at all."""
Priced = tuple[float, ImaginedGame]


class PlainEffects:
    """Prices one effect at a time, and says how it changes the imagined game."""

    def __init__(
        self,
        price: Prices,
        places: PlaceRatings,
        expected: ExpectedAttacks,
        rolled: RolledAttacks,
        effects_worth: EffectsWorth,
    ) -> None:
        self._price, self._places, self._effects_worth = price, places, effects_worth
        self._expected, self._rolled = expected, rolled

    def price(self, effect: Effect, now: ImaginedGame) -> Priced:
        """Return the effect's worth, and the imagined game after it."""
        match effect:
            case verbs.Pick():
                return 0.0, now.with_role(effect.role, now.figures(effect.who))
            case verbs.Bind():
                return 0.0, now.with_ids(effect.role, effect.figures)
            case special_verbs.Nearby():
                return 0.0, now.with_role("chosen", nearby.may_reach(effect, now.selector) or [])
            case verbs.Remember():
                return 0.0, now.with_numbers(**{effect.number: now.amount(effect.amount)})
            case verbs.Roll():
                pool = dice.parse_pool(effect.dice)
                symbols = ("hearts", "surges", "shields")
                return 0.0, now.with_numbers(**{name: _mean_of(name, pool) for name in symbols})
            case figure_verbs.Suffer():
                return self._suffer(effect, now)
            case figure_verbs.Recover():
                return self._recover(effect, now)
            case figure_verbs.Afflict():
                return self._afflict(effect, now)
            case verbs.BoostVerb():
                return self._boost(effect, now)
        return self._worth(effect, now), now

    def _count(self, effect: quest_verbs.Tally, now: ImaginedGame) -> float:
        """Price a counter's change by how much it brings our win nearer, or puts theirs off."""
        thinking, change = self._price.thinking, now.amount(effect.amount)
        if effect.set:
            change -= counters.value(now.game.require_quest(), effect.name)
        ours, theirs = (
            _progress(change, goals.counters.get(names.identity(effect.name), 0))
            for goals in (thinking.goals, thinking.enemy_goals)
        )
        return prices.ACTION * (ours - theirs)

    def _worth(self, effect: Effect, now: ImaginedGame) -> float:
        price, game = self._price, now.game
        ours, overlords = price.sign(now.scope.side), price.sign("overlord")
        match effect:
            case verbs.Lasting():
                return self._modifiers(effect.modifiers, now) + self._powers(effect.powers, now)
            case verbs.RerollVerb():
                gains = sorted(ours * gain for gain in self._rolled.rerolls(effect, now))[::-1]
                return ours * (sum(g for g in gains[: effect.count] if g > 0) or sum(gains[:1]))
            case verbs.ReplaceDice():
                return ours * rolled_attack.replacement_gain(effect, now.attack)
            case board_verbs.Summon():
                return ours * _summoning(effect, now)
            case verbs.Retarget():
                return self._retarget(effect, now)
            case verbs.Affect():
                return self._affect(effect, now)
            case figure_verbs.Divert():
                return self._divert(effect, now)
            case figure_verbs.Retest():
                return self._retest(effect, now)
            case deck_verbs.Draw(deck="overlord"):
                return overlords * prices.OVERLORD_CARD * (effect.keep or now.amount(effect.count))
            case deck_verbs.Draw():
                return -overlords * (prices.ACTION if effect.deck == "search" else ITEM)
            case deck_verbs.Discard():
                lost = min(now.amount(effect.count), game.campaign.decks.in_hand)
                return -overlords * prices.OVERLORD_CARD * lost
            case deck_verbs.Return(to="hand"):
                return overlords * prices.OVERLORD_CARD
            case deck_verbs.Look():
                return ours * CARD_SEEN * effect.count
            case deck_verbs.Gold():
                return -overlords * GOLD * now.amount(effect.amount)
            case quest_verbs.Win():
                return price.sign(effect.side or now.scope.side) * WIN
            case quest_verbs.Tally():
                return self._count(effect, now)
            case special_verbs.Hide():
                hiders = (f for f in now.figures("owner") if not self._must_act_for_the_quest(f))
                return sum(self._on_figure(effect, figure, now) for figure in hiders)
        if fixed := _FOR_THE_CARDS_SIDE.get(type(effect)):
            return ours * fixed * engine.possible(effect, now.selector)
        who = getattr(effect, "who", None)
        return (
            sum(self._on_figure(effect, figure, now) for figure in now.figures(who)) if who else 0
        )

    def _must_act_for_the_quest(self, figure: Figure) -> bool:
        """Whether the figure has an errand that takes an action, which hiding would forbid."""
        return any(
            errand.ready and figure.id in errand.doers and (errand.power or errand.action)
            for errand in self._price.thinking.goals.errands
        )

    def _on_figure(self, effect: Effect, figure: Figure, now: ImaginedGame) -> float:
        price, game, sign = self._price, now.game, self._price.sign(figure.side)
        match effect:
            case figure_verbs.Cure():
                had = [
                    c for c in figure.conditions if c in effect.conditions or not effect.conditions
                ]
                cures = [price.cure(game, figure, condition) for condition in had]
                return sum(cures) if effect.all else max(cures, key=abs, default=0.0)
            case figure_verbs.Defeat() | board_verbs.Remove(for_good=True):
                return price.damage(game, figure, prices.health_left(game, figure))
            case figure_verbs.ReviveVerb() if figure.defeated:
                return price.healing(game, figure, RECOVERY_ROLL)
            case figure_verbs.TokenVerb():
                # A card's tokens serve its own side, whoever bears them.
                change = max(now.amount(effect.amount), -figure.tokens.get(effect.name, 0))
                return price.sign(now.scope.side) * TOKEN * change
            case board_verbs.Gain():
                points = now.amount(effect.movement)
                if points <= 0:
                    return sign * STEP_TO_AN_ERRAND * points
                return sign * self._places.extra_movement(now, figure, points)
            case special_verbs.Restore() if card_effects.cards_to_restore(effect, game, figure):
                return sign * RESTORED_CARD
            case special_verbs.Halt():
                return -sign * self._places.lost_move(figure)
            case board_verbs.Remove() | special_verbs.Hide() if not figure.hidden:
                danger = min(MOST_AFFECTED, len(prices.enemies_near(game, figure)))
                return sign * (3 * danger * prices.share_hurt(game, figure) - prices.ACTION)
        return 0.0

    def _suffer(self, effect: figure_verbs.Suffer, now: ImaginedGame) -> Priced:
        damage, fatigue, worth = now.amount(effect.damage), now.amount(effect.fatigue), 0.0
        figures = [figure for figure in now.figures(effect.who) if figure.standing]
        for figure in figures:
            game, dealt = now.game, damage
            if effect.defended:
                dealt = max(0, damage - _mean_of("shields", game.sheet(figure).defense_pool))
            worth += self._price.damage(game, figure, dealt)
            now = now.after_damage(figure, dealt)
            if fatigue:
                figure = now.game.find(figure.id)
                worth += self._price.fatigue(now.game, figure, fatigue)
                now = now.with_change(figure, fatigue=figure.fatigue + fatigue)
        return worth, now.with_role("harmed", figures if damage else [])

    def _recover(self, effect: figure_verbs.Recover, now: ImaginedGame) -> Priced:
        damage, fatigue, worth = now.amount(effect.damage), now.amount(effect.fatigue), 0.0
        figures = [figure for figure in now.figures(effect.who) if figure.damage or figure.fatigue]
        for figure in figures:
            worth += self._price.healing(now.game, figure, damage)
            worth += self._price.rest(now.game, figure, fatigue)
            now = now.with_change(
                figure,
                damage=max(0, figure.damage - damage),
                fatigue=max(0, figure.fatigue - fatigue),
                defeated=figure.defeated and not damage,
            )
        return worth, now.with_role("healed", figures)

    def _afflict(self, effect: figure_verbs.Afflict, now: ImaginedGame) -> Priced:
        worth, sign = 0.0, self._price.sign(now.scope.side)
        for figure in now.figures(effect.who):
            listed = effect.conditions or Condition
            ways = {c: self._price.affliction(now.game, figure, c) for c in listed}
            chosen = max(ways, key=lambda condition: sign * ways[condition])
            worth += ways[chosen]
            now = now.with_change(figure, conditions=[*figure.conditions, chosen])
        return worth, now

    def _boost(self, effect: verbs.BoostVerb, now: ImaginedGame) -> Priced:
        attack = now.attack
        is_open = attack is not None and attack.stage == "open"
        if attack and is_open and (changed := rolled_attack.boosted(effect, now, attack)):
            gain = self._rolled.worth(now, changed) - self._rolled.worth(now, attack)
            return gain, now._replace(attack=changed)
        size = prices.size_of(effect, now.amount(effect.amount))
        if effect.dice_of:
            pools = (now.game.sheet(lender).defense_pool for lender in now.figures(effect.dice_of))
            size = sum(prices.mean_strength(die) for pool in pools for die in pool)
        gain = prices.IN_ATTACK.get(effect.stat, 0) - prices.IN_DEFENSE.get(effect.stat, 0)
        if attack is None:
            return self._price.sign(now.scope.side) * abs(gain * size), now
        return self._price.sign(attack.by or now.game.find(attack.attacker).side) * gain * size, now

    def _blow_on(self, figure: Figure, now: ImaginedGame) -> float:
        """What the attack under way would be worth if it were aimed at this figure."""
        if now.attack is None:
            return 0.0
        attacker = now.game.find(now.attack.attacker)
        effect = verbs.AttackVerb(unranged=True)
        return self._expected.blow(now, attacker, now.attack.weapon, figure, effect).worth

    def _retarget(self, effect: verbs.Retarget, now: ImaginedGame) -> float:
        spared = now.selector.role("subject")[:1]
        others = [figure for figure in now.figures(effect.to) if figure not in spared]
        if not (spared and others):
            return 0.0
        return max(self._blow_on(f, now) for f in others) - self._blow_on(spared[0], now)

    def _affect(self, effect: verbs.Affect, now: ImaginedGame) -> float:
        struck = now.selector.role("targets")
        others = now.figures(effect.who) if effect.who else now.game.standing
        others = [figure for figure in others if figure not in struck]
        if not effect.path:
            return sum(self._blow_on(figure, now) for figure in others)
        near = [
            figure
            for figure in others
            for first in struck[:1]
            if figure.side == first.side and figure.spaces and first.spaces
            if crow_flies(figure.spaces, first.spaces) < effect.path
        ]
        return sum(self._blow_on(figure, now) for figure in near[:2])

    def _divert(self, effect: figure_verbs.Divert, now: ImaginedGame) -> float:
        game, damage = now.game, self._price.damage
        if (pending := game.require_quest().topmost(PendingDamage)) is None:
            return 0.0
        figure, moved = game.find(pending.figure), min(now.amount(effect.amount), pending.amount)
        worth = damage(game, figure, pending.amount - moved) - damage(game, figure, pending.amount)
        takers = now.figures(effect.to) if effect.to else []
        return worth + max((damage(game, taker, moved) for taker in takers), default=0.0)

    def _retest(self, effect: figure_verbs.Retest, now: ImaginedGame) -> float:
        game = now.game
        if (test := game.require_quest().topmost(PendingTest)) is None:
            return self._price.sign(now.scope.side) * PASSED_TEST / 2
        figure, shields = game.find(test.figure), test.shields + now.amount(effect.shields)
        chance = chance_to_pass(game, figure, test.attribute, shields)
        return self._price.sign(figure.side) * PASSED_TEST * (chance - facts.passing(game, test))

    def _modifiers(self, modifiers: Sequence[Modifier], now: ImaginedGame) -> float:
        """Price each modifier for one attack by or on each bearer that has an enemy near."""
        worth = 0.0
        for modifier in modifiers:
            each = prices.IN_ATTACK.get(modifier.stat) or prices.IN_DEFENSE.get(modifier.stat, 0)
            if modifier.stat is Stat.ACTIONS:
                each = prices.ACTION
            only = modifier.against not in (None, "attacker", "target") and modifier.against
            against = {figure.id for figure in now.figures(only)} if only else None
            fighting = [
                bearer
                for bearer in now.figures(modifier.who)
                for foes in [{foe.id for foe in prices.enemies_near(now.game, bearer)}]
                if (foes if against is None else foes & against)
            ]
            size = each * prices.size_of(modifier, now.amount(modifier.amount))
            for side in ("heroes", "overlord"):
                count = min(MOST_AFFECTED, sum(bearer.side == side for bearer in fighting))
                # The card's own side chooses its fights, and so makes more of what it is given.
                likely = 1.0 if side == now.scope.side else 0.6
                worth += self._price.sign(side) * size * count * likely
        return worth

    def _powers(self, powers: Sequence[verbs.Power], now: ImaginedGame) -> float:
        """Price each lasting power as likely to fire once for each figure in a fight."""
        worth = 0.0
        for power in powers:
            subjects = now.figures(power.subject or "owner")
            if isinstance(power.subject, Who):
                subjects = [f for f in subjects if prices.enemies_near(now.game, f)]
            for subject in subjects[:MOST_AFFECTED]:
                fired = now.with_role("subject", [subject])._replace(attack=None)
                worth += 0.7 * self._effects_worth(power.effects, fired)
        return worth


def _summoning(effect: board_verbs.Summon, now: ImaginedGame) -> float:
    """Price a summons. A familiar adds nothing if it is in play, and less if far from a fight."""
    if not engine.possible(effect, now.selector):
        return 0.0
    if effect.card not in now.game.cards.familiar:
        return NEW_FIGURE
    if any(figure.card == effect.card for figure in now.selector.role("familiar")):
        return 0.0
    in_a_fight = any(prices.enemies_near(now.game, owner) for owner in now.selector.role("owner"))
    return NEW_FIGURE if in_a_fight else NEW_FIGURE / 2


def _mean_of(symbol: str, pool: dice.Pool) -> int:
    return round(sum(fmean(getattr(side, symbol) for side in dice.SIDES[die]) for die in pool))


def _progress(change: int, gap: int) -> int:
    """Return how much of a counter's gap a change closes. It is below 0 if the gap widens."""
    return min(change if gap > 0 else -change, abs(gap)) if gap else 0
