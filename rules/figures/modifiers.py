"""Finds the modifiers that apply to a figure: from auras, gear and lasting effects."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from rules import work_limit
from rules.cards.schema.power_types import Modifier
from rules.cards.values import Kind
from rules.cards.vocabulary import Stat, Who
from rules.figures.selectors import PositionOracle, Selector, assume_no
from rules.state import Figure, Game
from rules.state.sheet_index import SomeStats
from rules.state.steps import Scope


class AppliedModifier(NamedTuple):
    modifier: Modifier
    amount: int
    scope: Scope
    """Names its card and its owner."""


class AttackOnTarget(NamedTuple):
    """The attack that a modifier is asked about."""

    attacker: Figure
    target: Figure | None
    weapon: Collection[str] = ()
    """Its card's name, its traits, and `melee` or `ranged`."""
    in_melee: bool = False


def matches_keywords(wanted: Collection[str], weapon: Collection[str], card: str) -> bool:
    """Whether `weapon` has one of the `wanted` keywords, or none is wanted. "this" means `card`."""
    return not wanted or any((card if word == "this" else word) in weapon for word in wanted)


def in_play(
    game: Game, stats: SomeStats, about: Collection[int] | None = None
) -> Iterator[tuple[Modifier, Scope]]:
    """Yield the modifiers of these stats that are in play, each with its scope.

    If `about` lists figure ids, modifiers that other figures have only for themselves are left out.
    """
    for owner, card, modifier in game.modifiers(stats):
        if about is not None and modifier.who == "owner" and owner.id not in about:
            continue
        if owner.away or (owner.defeated and owner.kind is not Kind.HERO):
            continue
        # A fallen hero's cards still help others, but not by being near (CLASS-3).
        if not (owner.defeated and _depends_on_distance_from_owner(modifier)) and work_limit.spend(
            card.name, 1
        ):
            yield modifier, Scope(card.name, owner.side, {"owner": [owner.id]})
    for lasting in game.quest.in_force if game.quest else ():
        for modifier in lasting.modifiers:
            if modifier.stat in stats and work_limit.spend(lasting.scope.card, 1):
                yield modifier, lasting.scope.copy()


def _depends_on_distance_from_owner(modifier: Modifier) -> bool:
    return any(
        isinstance(who, Who) and who.of == "owner" and (who.adjacent or who.within is not None)
        for who in (modifier.who, modifier.against)
    )


def active_on(
    game: Game,
    figure: Figure,
    stats: SomeStats,
    attack_on_target: AttackOnTarget | None = None,
    oracle: PositionOracle = assume_no,
) -> list[AppliedModifier]:
    """The modifiers of these stats that apply to the figure, as attacker or as target."""
    found = []
    for modifier, scope in in_play(game, stats, (figure.id,)):
        if applied := applies(Selector(game, scope, oracle), modifier, figure, attack_on_target):
            found.append(applied)
    return found


def applies(
    selector: Selector, modifier: Modifier, figure: Figure, attack_on_target: AttackOnTarget | None
) -> AppliedModifier | None:
    """The modifier with its amount if it applies to the figure, or else None."""
    scope, pairs = selector.scope, [(modifier.who, figure)]
    if not work_limit.spend(scope.card, 2):
        return None
    if not matches_keywords(
        modifier.weapon, attack_on_target.weapon if attack_on_target else (), scope.card
    ):
        return None
    if attack_on_target:
        scope.roles["attacker"] = [attack_on_target.attacker.id]
        scope.roles["target"] = [attack_on_target.target.id] if attack_on_target.target else []
        scope.numbers["in melee"] = attack_on_target.in_melee
    if modifier.against and modifier.stat is not Stat.SEES_PAST:
        other = attack_on_target and (
            attack_on_target.target
            if figure is attack_on_target.attacker
            else attack_on_target.attacker
        )
        if not other:
            return None
        pairs.append((modifier.against, other))
    if selector.asks and not all(selector.may_include(*pair) for pair in pairs):
        return None
    if not (selector.holds(modifier.only_if) and all(selector.includes(*pair) for pair in pairs)):
        return None
    return AppliedModifier(modifier, selector.amount(modifier.amount), scope)


def total(game: Game, figure: Figure, stat: Stat) -> int:
    """The sum of the figure's modifiers to one stat."""
    found = active_on(game, figure, (stat,))
    return sum(applied.amount for applied in found) if found else 0
