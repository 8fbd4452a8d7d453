"""The result of an attack roll (COMBAT-4 to 11), for any choice of surges."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeGuard

from msgspec import structs

from rules import dice, work_limit
from rules.attack import damage_math
from rules.attack.damage_math import WeaponBonus, dealt, hearts_with, shields_with, spendable_surges
from rules.cards.schema import power_types as verbs
from rules.cards.schema.power_types import Surge, Weapon
from rules.cards.values import Condition, Kind
from rules.cards.verbs import figure_verbs
from rules.state import Attack, Figure, Game, Target

CATCH_BREATH = Surge(recover_fatigue=1)
SHED_DOOM = Surge(discard=Condition.DOOMED)
SURGE_SEARCH = "the search for the best surges"


class Outcome(NamedTuple):
    miss: str
    """Why it missed; empty for a hit."""
    range: int
    dealt: list[tuple[Target, int]]
    converted: int = 0
    """The range that Sorcery turned into damage. If negative, damage turned into range."""


def weapon_bonus(weapon: Weapon, spent: Iterable[Surge]) -> WeaponBonus:
    """The damage, Pierce and range of a weapon together with these spent surges."""
    sources: list[Weapon | Surge] = [weapon, *spent]
    return WeaponBonus(
        sum(source.damage for source in sources),
        sum(source.pierce for source in sources),
        sum(source.range for source in sources),
    )


def surge_combinations(
    surges: Sequence[Surge], most: int, targets: int = 1
) -> Iterator[tuple[int, ...]]:
    """Yield every affordable set of surge abilities, as indexes, smallest set first.

    It stops early if the work limit is reached.
    """
    for count in range(min(most, len(surges)) + 1):
        for chosen in combinations(range(len(surges)), count):
            if sum(surges[index].cost for index in chosen) <= most:
                if chosen and not work_limit.spend(SURGE_SEARCH, 4 + 4 * targets):
                    return
                yield chosen


def surge_options(weapon: Weapon, attacker: Figure | None, target: Figure | None) -> list[Surge]:
    """The surge abilities that this attacker can use with this weapon on this target."""
    options = [s for s in weapon.surges if not (s.only_wounded and target and not target.damage)]
    if attacker and attacker.kind is Kind.HERO:
        options.append(CATCH_BREATH)
    if attacker and Condition.DOOMED in attacker.conditions:
        options.append(SHED_DOOM)
    return options


def _surges_rolled(attack: Attack) -> int:
    return dice.total(attack.faces).surges + attack.extra_surges


def rolled(attack: Attack) -> dice.Symbols:
    """The attack's total symbols: its dice, plus anything typed or added by cards."""
    shown, bonuses = dice.total(attack.faces), attack.bonuses
    return dice.Symbols(
        range=max(0, shown.range + attack.range),
        hearts=hearts_with(max(0, shown.hearts + attack.hearts), bonuses),
        surges=max(0, _surges_rolled(attack) + bonuses.surges),
        miss=attack.shows_a_miss,
    )


def shields(target: Target) -> int:
    """The target's total shields, with card bonuses."""
    faces = [] if target.against.no_defense else target.faces
    shown = dice.total(faces).shields + (target.typed or 0)
    if target.instead is not None:
        shown = target.instead
    any_blank = any(not face.symbols.shields for face in faces)
    return shields_with(shown + target.shields, any_blank, target.against)


def surges_left(attack: Attack) -> int:
    """The surges not yet spent, after paying any that are needed to hit."""
    spendable = max(0, rolled(attack).surges - attack.bonuses.toll)
    return spendable - sum(attack.surges[index].cost for index in attack.spent)


def affordable(attack: Attack, spent: Sequence[int]) -> list[int]:
    """The surge abilities that could be added to these."""
    if attack.shows_a_miss or attack.bonuses.no_surges:
        return []
    left = surges_left(structs.replace(attack, spent=list(spent)))
    return [i for i, surge in enumerate(attack.surges) if i not in spent and surge.cost <= left]


def hearts(attack: Attack) -> int:
    """The attack's total damage against its first target, before defense."""
    added = weapon_bonus(attack.weapon, (attack.surges[index] for index in attack.spent))
    return max(0, rolled(attack).hearts + added.damage + attack.targets[0].against.damage)


def affected(attack: Attack, spent: Sequence[int]) -> list[Target]:
    """The targets that the attack affects if these surges are spent."""
    return [target for target in attack.affected(spent) if not target.against.unaffected]


def calculate(attack: Attack, spent: Sequence[int]) -> Outcome:
    """The attack's result if these surges are spent."""
    roll = rolled(attack)
    added = weapon_bonus(attack.weapon, (attack.surges[index] for index in spent))
    reach = max(0, roll.range + added.range + attack.bonuses.range)
    if roll.miss:
        return Outcome("a miss", reach, [])
    if spendable_surges(_surges_rolled(attack), attack.bonuses) is None:
        return Outcome("a miss: it has no surge to pay with", reach, [])
    ranged = attack.weapon.type == "ranged"
    needed = damage_math.range_to_reach(ranged, attack.distance, attack.bonuses)
    gained = damage_math.converted(reach - needed, roll.hearts + added.damage, attack.bonuses)
    if gained is None:
        return Outcome(f"a miss: range {reach} falls short of {needed}", reach, [])
    added = WeaponBonus(added.damage + gained, added.pierce, added.range)
    hit = [(t, dealt(roll.hearts, shields(t), added, t.against)) for t in affected(attack, spent)]
    return Outcome("", reach - gained, hit, gained)


def attacks_again(surge: Surge) -> bool:
    """Whether the surge ability grants another attack."""
    return any(isinstance(effect, verbs.AttackVerb) for effect in surge.effects)


def hurts_attacker(effect: verbs.Effect) -> TypeGuard[figure_verbs.Suffer]:
    """Whether this effect of a surge ability gives the attacker damage or fatigue."""
    return isinstance(effect, figure_verbs.Suffer) and effect.who == "owner"


def defeats_attacker(game: Game, attack: Attack, spent: Sequence[int]) -> bool:
    """Whether these surges cost the attacker all its health, which ends the attack (COMBAT-16)."""
    surges = [attack.surges[index] for index in spent]
    costs = [e for s in surges if not s.at_once for e in s.effects if hurts_attacker(e)]
    if not costs or attack.last_blow:
        return False
    attacker = game.find(attack.attacker)
    if (left := game.health_left(attacker)) is None:
        return False
    tired = max(0, attacker.fatigue - sum(surge.recover_fatigue for surge in surges))
    spare = max(0, (game.sheet(attacker).stamina or 0) - tired)
    damage = sum(e.damage for e in costs if isinstance(e.damage, int))
    damage += max(0, sum(e.fatigue for e in costs if isinstance(e.fatigue, int)) - spare)
    if SHED_DOOM not in surges:
        damage = attacker.would_suffer(damage)
    return damage >= left + min(attacker.damage, sum(surge.mend for surge in surges))
