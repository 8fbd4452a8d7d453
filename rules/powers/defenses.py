"""Judges a reaction to the other side's move: could it matter, and does it plainly help?"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import structs

from rules.attack import outcome
from rules.cards.schema import power_types as verbs
from rules.cards.values import Condition
from rules.cards.verbs import figure_verbs, special_verbs
from rules.cards.vocabulary import Moment, Stat
from rules.figures import conditions, facts
from rules.figures.selectors import Selector
from rules.powers import triggers
from rules.powers.triggers import Match
from rules.state import Attack, Game
from rules.state.steps import PendingTest

_STRENGTHENS_AN_ATTACK = (Stat.DAMAGE, Stat.PIERCE, Stat.RANGE, Stat.SURGES, Stat.ATTACK_DICE)
_BLOCKING = (Stat.SHIELDS, Stat.UNAFFECTED)
_USED_UP = ("search", "travel", triggers.QUEST)
"""Kinds of card that do not come back next turn."""


class Threat(NamedTuple):
    """The worst that an open attack could do to one figure. Threats compare by damage first."""

    damage: int = 0
    surges: int = 0
    """The unspent surges, if they could buy something besides damage, such as a condition."""


def could_matter(game: Game, match: Match, others: Sequence[Match]) -> bool:
    """Whether the card could change anything, alone or with its side's cards in `others`."""
    attack, effects = game.require_quest().latest_attack, match.source.power.effects
    if attack and match.window.moment is Moment.DEFENSE_ROLLED:
        now = _threat(game, attack, match)
        together = [other for other in others if other.scope.side == match.scope.side]
        if all(_only_blocks(other) for other in together):
            return _threat(game, attack, match, together) < now
        return now > Threat()
    match effects:
        case []:
            return False
        case [verbs.BoostVerb(stat=stat, amount=int(amount))] if stat in _STRENGTHENS_AN_ATTACK:
            # Nobody adds to an attack that the other side has taken over.
            return not (attack and attack.by not in (None, match.scope.side) and amount > 0)
        case [figure_verbs.Afflict(who=who, conditions=listed)]:
            return any(
                condition not in figure.conditions
                and not conditions.immune(game, figure, condition)
                for figure in Selector(game, match.scope).figures(who)
                for condition in listed or Condition
            )
    return True


def plainly_helps(game: Game, match: Match) -> bool:
    """Whether any player would use it now: it costs nothing scarce, and needs no choice."""
    power = match.source.power
    if power.fatigue or power.once or power.repeatable or match.source.card.kind in _USED_UP:
        return False
    if not all(map(_harmless, power.effects)):
        return False
    attack = game.require_quest().latest_attack
    if attack and match.window.moment is Moment.DEFENSE_ROLLED:
        now = _threat(game, attack, match)
        if _blocks(match):
            return _threat(game, attack, match, [match]) < now
        return now.damage > 0 and not _chooses_dice(attack, match)
    if match.window.moment is Moment.TESTS:
        test = game.require_quest().topmost(PendingTest)
        own = test and match.scope.roles.get("owner") == [test.figure]
        return bool(test and own and not facts.passing(game, test))
    return bool(power.effects)


def _chooses_dice(attack: Attack, match: Match) -> bool:
    """Whether the card rerolls defense dice, and its owner has several to choose from."""
    rerolls = any(isinstance(effect, verbs.RerollVerb) for effect in match.source.power.effects)
    defenders = (t for t in attack.targets if t.figure in match.scope.roles["subject"])
    return rerolls and sum(len(target.faces) for target in defenders) > 1


def _harmless(effect: verbs.Effect) -> bool:
    """Whether the effect can only be good for the card's owner, and asks nothing."""
    match effect:
        case verbs.BoostVerb():
            return _is_a_block(effect)
        case verbs.RerollVerb(roll="defense", keep_better=True, optional=False):
            return effect.count > 1
        case verbs.Test(who="owner", attributes=[_], failed=[]):
            return bool(effect.passed) and all(map(_harmless, effect.passed))
        case verbs.Lasting(modifiers=[]):
            return all(_harmless(later) for power in effect.powers for later in power.effects)
        case (
            figure_verbs.Recover(who="owner")
            | special_verbs.Refresh()
            | figure_verbs.Retest(one_die=False, shields=0)
        ):
            return True
        case figure_verbs.TokenVerb(who="owner", amount=int(amount)):
            return amount > 0
    return False


def _is_a_block(effect: verbs.Effect) -> bool:
    """Whether it adds shields, cancels surges, or takes its figure out of the attack."""
    if not isinstance(effect, verbs.BoostVerb) or effect.who != "subject":
        return False
    cancels = isinstance(effect.amount, int) and effect.amount < 0
    return cancels if effect.stat is Stat.SURGES else effect.stat in _BLOCKING and not cancels


def _blocks(match: Match) -> list[verbs.BoostVerb]:
    effects = match.source.power.effects
    return [each for each in effects if isinstance(each, verbs.BoostVerb) and _is_a_block(each)]


def _only_blocks(match: Match) -> bool:
    """Whether the card only blocks, so that its effect on the attack is known in advance."""
    power = match.source.power
    rerolls = any(isinstance(effect, verbs.RerollVerb) for effect in power.effects)
    return bool(_blocks(match)) and not (rerolls or power.repeatable)


def _threat(game: Game, attack: Attack, to: Match, using: Iterable[Match] = ()) -> Threat:
    """The worst that the attack could do to the figure that `to` defends, after `using` cards."""
    defended = to.scope.roles["subject"]
    targets = [structs.replace(target) for target in attack.targets]
    mine = [target for target in targets if target.figure in defended]
    spent = [index for index in attack.spent if attack.surges[index].at_once]
    attack = structs.replace(attack, targets=targets, spent=spent)
    for match in using:
        for block in _blocks(match):
            amount = Selector(game, match.scope).amount(block.amount)
            if block.stat is Stat.SURGES:
                attack.extra_surges += amount
                continue
            for target in mine:
                if block.stat is Stat.UNAFFECTED:
                    target.against = structs.replace(target.against, unaffected=True)
                elif block.instead:
                    target.instead = max(0, amount)
                else:
                    target.shields += amount
    terrified = Condition.TERRIFIED in game.find(attack.attacker).conditions
    free = [] if terrified else outcome.affordable(attack, spent)
    surges, left = attack.surges, outcome.surges_left(attack)
    adding = [i for i in free if _changes_damage(surges[i])]
    dealt = [
        amount
        for extra in outcome.surge_combinations([surges[index] for index in adding], max(0, left))
        for target, amount in outcome.calculate(attack, [*spent, *(adding[i] for i in extra)]).dealt
        if target.figure in defended
    ]
    if not dealt:
        return Threat()
    worst = max(dealt)
    surges_matter = any(_does_more_than_damage(surges[i], worst > 0) for i in free)
    return Threat(worst, left if surges_matter else 0)


def _changes_damage(surge: verbs.Surge) -> bool:
    return bool(surge.damage or surge.pierce or surge.range or surge.area)


def _does_more_than_damage(surge: verbs.Surge, wounds: bool) -> bool:
    afflicts = (surge.condition or surge.condition_choice) and (wounds or surge.even_unhurt)
    return bool(afflicts or surge.inflict_fatigue or surge.effects or surge.text)
