"""What the cards in play add to an attack, as plain values, for the attack and its odds alike."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from rules import dice
from rules.cards.schema.power_types import BoostVerb, Modifier, Surge, Weapon
from rules.cards.text import stats_text
from rules.cards.values import MAX_SMALL, Condition
from rules.cards.vocabulary import SPARE_RANGE_ONLY, Stat
from rules.figures import modifiers
from rules.figures.modifiers import AppliedModifier, AttackOnTarget
from rules.figures.selectors import PositionOracle, Selector
from rules.state import Figure, Game
from rules.state.attack import Bonuses, GrantedModifier, TargetBonuses
from rules.state.sheet_index import SomeStats
from rules.state.steps import Scope

PER_ATTACK = frozenset(
    (Stat.RANGE, Stat.SURGES, Stat.ATTACK_DICE, Stat.OPTION, Stat.HEARTS, Stat.SURGES_TO_HIT)
) | {Stat.BLAST, Stat.NO_SURGES, Stat.SURGE_FATIGUE_BONUS, Stat.RANGE_NEEDED, Stat.SORCERY}
"""The attacker's stats that count once per attack, however many figures it affects."""
PER_TARGET = frozenset((Stat.DAMAGE, Stat.PIERCE, Stat.LEAST_DAMAGE, Stat.UNBLOCKED_DAMAGE))
"""The attacker's stats that count separately against each target."""
OF_DEFENSE = frozenset(
    (Stat.DEFENSE_DICE, Stat.NO_DEFENSE, Stat.SHIELDS, Stat.BLANK_SHIELDS, Stat.UNAFFECTED)
)
STATS = PER_ATTACK | PER_TARGET | OF_DEFENSE
DICE = frozenset((Stat.ATTACK_DICE, Stat.DEFENSE_DICE, Stat.NO_DEFENSE))
"""The stats that decide which dice are rolled, and so must be known before the roll."""

_CANCELS_PIERCE = -99
_WORDS = {
    Stat.DAMAGE: "{:+} damage",
    Stat.PIERCE: "Pierce {}",
    Stat.RANGE: "{:+} range",
    Stat.SURGES: "{:+} surge{s}",
    Stat.HEARTS: "{:+} heart{s}, to no fewer than 1",
    Stat.SURGES_TO_HIT: "{} surge{s} to pay, or the attack misses",
    Stat.RANGE_NEEDED: "{} more range needed, or the attack misses",
    Stat.SORCERY: "up to {} range becomes damage, or damage becomes range",
    Stat.LEAST_DAMAGE: "at least {} damage",
    Stat.UNBLOCKED_DAMAGE: "{:+} damage if no shield is left",
    Stat.BLAST: "Blast",
    Stat.NO_SURGES: "no surge can be spent",
    Stat.SURGE_FATIGUE_BONUS: "{:+} fatigue recovered by a surge",
    Stat.NO_DEFENSE: "no defense dice",
    Stat.SHIELDS: "{:+} shield{s}",
    Stat.BLANK_SHIELDS: "{:+} shield{s} if a defense die is blank",
    Stat.UNAFFECTED: "not affected",
}


class AttackContext(NamedTuple):
    """The facts about an attack that modifiers depend on."""

    attacker: Figure
    targets: Sequence[Figure | None]
    """None is a figure that the bot does not track."""
    made_with: Collection[str] = ()
    in_melee: bool = False
    granted: Sequence[GrantedModifier] = ()
    named: int | None = None
    """How many of `targets` are targeted. Any after those are only affected, as by Blast."""
    turned: bool = False
    """The other side controls the attack, so a familiar gets no bonus from its hero's cards."""


class CandidateModifier(NamedTuple):
    """A modifier that may apply to an attack."""

    modifier: Modifier
    scope: Scope
    target: int | None
    """The index of the target that it concerns, or None for the whole roll."""
    granted: bool


ActiveModifier = tuple[CandidateModifier, AppliedModifier]


def weapon_keywords(game: Game, attacker: Figure, weapon: Weapon, item: str = "") -> list[str]:
    """The weapon's card, its traits, and `melee` or `ranged`."""
    card = game.cards.item.get(item or attacker.weapon)
    if card is None or card.attack is None:
        return [weapon.type]
    words = [card.name, *card.traits, weapon.type]
    gained = modifiers.active_on(
        game, attacker, (Stat.WEAPON_TRAIT,), AttackOnTarget(attacker, None, words)
    )
    return list(dict.fromkeys(words + [g.modifier.name for g in gained if g.modifier.name]))


def candidate_modifiers(
    game: Game, attack_context: AttackContext, stats: SomeStats = STATS
) -> Iterator[CandidateModifier]:
    """The modifiers of these stats that may apply, before their conditions are checked."""
    about = [figure.id for figure in (attack_context.attacker, *attack_context.targets) if figure]
    held = [(modifier, scope, False) for modifier, scope in modifiers.in_play(game, stats, about)]
    held += [
        (g.modifier, g.scope.copy(), True)
        for g in attack_context.granted
        if g.modifier.stat in stats
    ]
    for modifier, scope, granted in held:
        if attack_context.turned and modifier.who == "familiar" and modifier.stat not in OF_DEFENSE:
            continue
        if modifier.stat in PER_ATTACK:
            yield CandidateModifier(modifier, scope, None, granted)
        else:
            yield from (
                CandidateModifier(modifier, scope, n, granted)
                for n in range(len(attack_context.targets))
            )


def active_modifiers(
    game: Game,
    attack_context: AttackContext,
    among: Iterable[CandidateModifier],
    oracle: PositionOracle,
) -> list[ActiveModifier]:
    """The candidate modifiers whose conditions hold, each with its amount."""
    judged = ((candidate, _applied(game, attack_context, candidate, oracle)) for candidate in among)
    return [(candidate, applied) for candidate, applied in judged if applied]


def _applied(
    game: Game, attack_context: AttackContext, candidate: CandidateModifier, oracle: PositionOracle
) -> AppliedModifier | None:
    modifier, attacker = candidate.modifier, attack_context.attacker
    if candidate.target is None:
        # An attack that targets nobody still has the bonuses that need no target.
        judged = list(enumerate(attack_context.targets[: attack_context.named])) or [(0, None)]
    else:
        judged = [(candidate.target, attack_context.targets[candidate.target])]
    for index, target in judged:
        scope = candidate.scope.copy()
        scope.roles.setdefault(
            "targets", [f.id for f in attack_context.targets[: attack_context.named] if f]
        )
        figure = target if modifier.stat in OF_DEFENSE else attacker
        if candidate.granted and modifier.who == "owner":
            # It was given to this attack, whoever makes it and whoever defends.
            figure = figure or attacker
            modifier, scope.roles["bearer"] = structs.replace(modifier, who="bearer"), [figure.id]
        if figure is None:
            continue
        # Only the first target of a melee attack is known to be adjacent.
        attack_on_target = AttackOnTarget(
            attacker, target, attack_context.made_with, attack_context.in_melee and index == 0
        )
        applied = modifiers.applies(
            Selector(game, scope, oracle), modifier, figure, attack_on_target
        )
        if applied and applied.amount:
            return applied
        modifier = candidate.modifier
    return None


def add_up(
    attack_context: AttackContext, among: Sequence[ActiveModifier]
) -> tuple[Bonuses, tuple[TargetBonuses, ...]]:
    """Total the active modifiers into bonuses for the roll and bonuses for each target."""
    roll = [applied for candidate, applied in among if candidate.target is None]
    each = ([a for b, a in among if b.target == n] for n in range(len(attack_context.targets)))
    roll_bonuses = _roll_bonuses(roll) if roll else Bonuses()
    if Condition.TERRIFIED in attack_context.attacker.conditions:
        roll_bonuses = structs.replace(roll_bonuses, no_surges=True)
    return roll_bonuses, tuple(
        _target_bonuses(applied) if applied else TargetBonuses() for applied in each
    )


def _roll_bonuses(applied: list[AppliedModifier]) -> Bonuses:
    total = _totals(applied)
    tolls = {a.scope.card: a.amount for a in applied if a.modifier.stat is Stat.SURGES_TO_HIT}
    return Bonuses(
        range=total[Stat.RANGE],
        surges=total[Stat.SURGES],
        hearts=total[Stat.HEARTS],
        toll=max(0, sum(tolls.values())),
        breath=total[Stat.SURGE_FATIGUE_BONUS],
        range_needed=max(0, total[Stat.RANGE_NEEDED]),
        sorcery=max(0, total[Stat.SORCERY]),
        spare_range_only=any(_spare_range_only(each.modifier) for each in applied),
        blast=total[Stat.BLAST] > 0,
        no_surges=total[Stat.NO_SURGES] > 0,
        dice=_dice(applied, Stat.ATTACK_DICE),
        options=tuple(filter(None, (granted_surge(a.modifier, a.amount) for a in applied))),
    )


def _spare_range_only(modifier: Modifier) -> bool:
    return modifier.stat is Stat.SORCERY and modifier.name.lower() == SPARE_RANGE_ONLY


def _target_bonuses(applied: list[AppliedModifier]) -> TargetBonuses:
    total = _totals(applied)
    least = (a.amount for a in applied if a.modifier.stat is Stat.LEAST_DAMAGE)
    return TargetBonuses(
        damage=total[Stat.DAMAGE],
        pierce=total[Stat.PIERCE],
        least_damage=max(least, default=0),
        unblocked_damage=total[Stat.UNBLOCKED_DAMAGE],
        dice=_dice(applied, Stat.DEFENSE_DICE),
        removed_dice=tuple(die for each in applied for die in _removed_dice(each)),
        no_defense=total[Stat.NO_DEFENSE] > 0,
        shields=total[Stat.SHIELDS],
        blank_shields=total[Stat.BLANK_SHIELDS],
        unaffected=total[Stat.UNAFFECTED] > 0,
    )


def _totals(applied: list[AppliedModifier]) -> dict[Stat, int]:
    total: dict[Stat, int] = defaultdict(int)
    for each in applied:
        total[each.modifier.stat] += each.amount
    return total


def _dice(applied: list[AppliedModifier], stat: Stat) -> dice.Pool:
    pools = (extra_dice(a) for a in applied if a.modifier.stat is stat)
    return tuple(die for pool in pools for die in pool)


def extra_dice(applied: AppliedModifier) -> dice.Pool:
    """The dice that a modifier adds: its pool, repeated `amount` times."""
    defends = applied.modifier.stat is Stat.DEFENSE_DICE
    pool = dice.parse_pool(applied.modifier.dice) if applied.modifier.dice else ()
    return tuple(die for die in pool if die.defends == defends) * applied.amount


def _removed_dice(applied: AppliedModifier) -> dice.Pool:
    """The defense dice that a modifier with a negative amount takes away."""
    if applied.modifier.stat is not Stat.DEFENSE_DICE:
        return ()
    return extra_dice(applied._replace(amount=-applied.amount))


def granted_surge(bonus: Modifier | BoostVerb, amount: int) -> Surge | None:
    """The surge ability that a modifier or boost grants, if any. `amount` is its amount in play."""
    if bonus.stat is not Stat.OPTION or bonus.surge is None:
        return None
    if bonus.amount == 1:
        return bonus.surge
    return structs.replace(bonus.surge, damage=max(0, min(MAX_SMALL, amount)))


def note(applied: AppliedModifier) -> str:
    """Describe a modifier, such as `Shadow: 1 surge to pay, or the attack misses`."""
    if surge := granted_surge(applied.modifier, applied.amount):
        words = _describe_surge(surge, applied.scope.card)
    elif applied.modifier.stat is Stat.PIERCE and applied.amount <= _CANCELS_PIERCE:
        words = "Pierce does nothing"
    elif _spare_range_only(applied.modifier):
        words = f"up to {applied.amount} spare range becomes damage"
    elif applied.modifier.stat in _WORDS:
        ending = "" if abs(applied.amount) == 1 else "s"
        words = _WORDS[applied.modifier.stat].format(applied.amount, s=ending)
    elif removed := _removed_dice(applied):
        words = f"takes away {dice.spell(removed)}"
    else:
        words = f"adds {dice.spell(extra_dice(applied))}"
    return f"{applied.scope.card}: {words}"


def _describe_surge(surge: Surge, card: str) -> str:
    """Describe a granted surge ability, and explain the keyword on its button."""
    effects = stats_text.surge(surge).removeprefix(f"{card}, ")
    words = f"{'⚡' * surge.cost} can be spent for {effects}"
    if surge.mend:
        words += f" (the attacker recovers {surge.mend} damage)"
    return words
