"""What a figure attacks with."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import structs

from rules.cards.schema.card_types import Ability
from rules.cards.schema.power_types import AttackVerb, Power, Weapon
from rules.cards.schema.sheet import Sheet
from rules.cards.vocabulary import Moment
from rules.errors import Refusal
from rules.state import Figure, Game
from rules.state.attack import GrantedModifier
from rules.text import names

PLAIN = Ability(name="attack", kind="strike")
MOST_SWEPT = 12


class ChosenWeapon(NamedTuple):
    """The weapon and ability that an attack is made with."""

    weapon: Weapon | None
    """None until the players have said what the figure wields."""
    ability: Ability = PLAIN
    item: str = ""
    turned: bool = False
    """A card lets the attacker target its own side."""
    first: int | None = None
    """The id of the first target, while a second is being chosen."""
    granted: Sequence[GrantedModifier] = ()


def attack_abilities(sheet: Sheet) -> dict[str, Ability]:
    """The abilities that an attack can be made with."""
    plain = {ability.name: ability for ability in sheet.abilities if ability.kind == "strike"}
    return plain | multi_target_abilities(sheet)


def multi_target_abilities(sheet: Sheet) -> dict[str, Ability]:
    """Actions that attack several figures, recast as strikes whose targets players name."""
    return {
        ability.name: Ability(
            name=ability.name,
            kind="strike",
            text=ability.text,
            attack=effect.weapon,
            extra_targets=MOST_SWEPT,
        )
        for ability in sheet.abilities
        for power in ability.powers
        for effect in power.effects
        if power.when is Moment.ACTION and isinstance(effect, AttackVerb) and effect.targets
    }


def attack_of(powers: Iterable[Power]) -> AttackVerb | None:
    """The attack that a card lets its owner make as an action."""
    effects = (e for power in powers if power.when is Moment.ACTION for e in power.effects)
    return next((e for e in effects if isinstance(e, AttackVerb) and e.who == "owner"), None)


def attack_skills(game: Game) -> list[str]:
    """The class skills that make an attack, such as Rage."""
    return [skill.name for skill in game.cards.class_skill.values() if attack_of(skill.powers)]


def meant(game: Game, sheet: Sheet, typed: str) -> str:
    """Resolve a typed name to a weapon, a strike or a class skill.

    An exact name wins. Next comes a partial match among the figure's own cards.
    """
    if typed in attack_abilities(sheet) or typed in game.library.items("weapon"):
        return typed
    known = dict.fromkeys(
        (*attack_abilities(sheet), *game.library.items("weapon"), *attack_skills(game))
    )
    own = {*attack_abilities(sheet), *(card.name for card in sheet.cards)}
    if not any(names.fold(name) == names.fold(typed) for name in known):
        found = names.matches(typed, (name for name in known if name in own))
        if len(found) == 1:
            return found[0]
    return names.match(typed, known, "weapon or attack")


def skill_meant(game: Game, sheet: Sheet, typed: str) -> str:
    """The class skill that a player named, or nothing if they named a weapon or a strike."""
    name = meant(game, sheet, typed) if typed else ""
    return "" if name in attack_abilities(sheet) or name in game.library.items("weapon") else name


def held(game: Game, figure: Figure) -> list[str]:
    """The weapon cards that the figure has equipped."""
    items = (card.name for card in game.sheet(figure).cards if card.kind == "item")
    return list(dict.fromkeys(name for name in items if game.cards.item[name].attack))


def choose_weapon(game: Game, sheet: Sheet, using: str = "", items: bool = True) -> ChosenWeapon:
    """The figure's own attack, or the named ability or weapon."""
    weapon, ability, item = sheet.attack, PLAIN, ""
    if using:
        name = (
            meant(game, sheet, using)
            if items
            else names.match(using, attack_abilities(sheet), "attack skill")
        )
        if name in attack_abilities(sheet):
            ability = attack_abilities(sheet)[name]
        elif name in game.library.items("weapon"):
            weapon, item = game.cards.item[name].attack, name
        else:
            raise Refusal(f"{name} is a class skill that this figure has not learnt.")
    if ability.attack:
        # An ability's own dice still have the figure's surges (SKILL-6).
        surges = ability.attack.surges or (weapon.surges if weapon else ())
        weapon = structs.replace(ability.attack, surges=surges)
    passives = [other for other in sheet.abilities if other.kind == "passive"]
    if weapon and ability.damage:
        weapon = structs.replace(weapon, damage=min(12, weapon.damage + ability.damage))
    if weapon and any(passive.reach for passive in passives):
        weapon = structs.replace(weapon, reach=True)
    if ability is PLAIN and (extra := sum(passive.extra_targets for passive in passives)):
        ability = structs.replace(PLAIN, extra_targets=extra)
    return ChosenWeapon(weapon, ability, item)
