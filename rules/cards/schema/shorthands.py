"""Compiles an ability's `kind` into powers and modifiers, so that the engine knows only those.

Card files and saves keep the shorthand (docs/file-formats.md). Only this module gives it meaning.
"""

from collections.abc import Iterable

from rules.cards.schema.card_types import Ability
from rules.cards.schema.power_types import AttackVerb, Effect, Modifier, Power, Say
from rules.cards.values import Condition, Kind
from rules.cards.verbs.board_verbs import SearchVerb
from rules.cards.verbs.figure_verbs import Recover, Suffer
from rules.cards.verbs.special_verbs import Hide, Nearby
from rules.cards.vocabulary import Moment, Stat, Who

_MONSTERS = Who(side="monster")
_HEROES_AND_ALLY = Who(side="hero")
_HEROES_ONLY = Who(kinds=(Kind.HERO,), fallen="too")
"""Healing passes over the ally, and can stand a hero up (ALLY-30)."""


class Strike(AttackVerb, frozen=True, kw_only=True, tag="strike"):
    """An attack that players declare as they do a plain one, with their own dice if they like.

    `DeclareAttack` reads it from the card. It never runs as an effect, so no file or save has it.
    """

    damage: int = 0
    condition: Condition | None = None
    flank: bool = False
    """The target must be adjacent to a hero."""
    extra_radius: int | None = None
    """The further figures are within this many spaces of the target."""


def is_strike(power: Power) -> bool:
    return any(isinstance(effect, Strike) for effect in power.effects)


def powers(ability: Ability, of_monster: bool) -> tuple[Power, ...]:
    """The power that the ability's kind stands for, if it stands for one."""
    if ability.kind in ("powers", "passive"):
        return ()
    effects = _effects(ability, of_monster)
    if ability.after:
        if ability.kind == "strike":
            effects = (Say(text=ability.text or "an attack."),)
        after = (ability.after,)
        return (Power(when=Moment.USES_CARD, after=after, compulsory=True, effects=effects),)
    if ability.when != "action":
        return ()
    when = Moment.OWN_TURN if ability.kind == "hide" else Moment.ACTION
    return (Power(when=when, once="turn" if ability.once else None, effects=effects),)


def _effects(ability: Ability, of_monster: bool) -> tuple[Effect, ...]:
    match ability.kind:
        case "strike":
            strike = Strike(
                weapon=ability.attack,
                count=1 + ability.extra_targets,
                damage=ability.damage,
                condition=ability.condition,
                flank=ability.flank,
                extra_radius=ability.extra_radius,
            )
            return (strike,)
        case "heal":
            friends = _MONSTERS if of_monster else _HEROES_ONLY
            return (
                Nearby(who=friends, radius=ability.radius, to_heal=True),
                Recover(who="chosen", damage=ability.damage, fatigue=ability.fatigue),
            )
        case "hurt":
            return (
                Nearby(who=_HEROES_AND_ALLY if of_monster else _MONSTERS, radius=ability.radius),
                Suffer(who="chosen", damage=ability.damage, defended=True),
            )
        case "search":
            return (SearchVerb(within=ability.radius, closest_hero=True),)
        case "hide":
            return (Hide(crowd=ability.crowd, allows=ability.allows),)
    return (Say(text=ability.text),) if ability.text else ()


def modifiers(ability: Ability) -> tuple[Modifier, ...]:
    """The modifiers that the ability's passive fields stand for."""
    passive = ability.kind == "passive"
    amounts = {
        Stat.REACH: passive and ability.reach,
        Stat.FLIES: ability.flies,
        Stat.PASSES_ENEMIES: ability.passes_enemies,
        Stat.ATTACKS_TWICE: ability.attacks_twice,
        Stat.EXTRA_TARGETS: passive and ability.extra_targets,
    }
    given = (Modifier(stat=stat, amount=int(amount)) for stat, amount in amounts.items() if amount)
    return (*given, *immunities(ability.immune))


def immunities(conditions: Iterable[Condition]) -> tuple[Modifier, ...]:
    return tuple(Modifier(stat=Stat.IMMUNE, name=str(condition)) for condition in conditions)
