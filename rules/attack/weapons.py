"""What a figure attacks with."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import structs

from rules.cards.schema.power_types import AttackVerb, Power, Weapon
from rules.cards.schema.sheet import CardInPlay, Sheet
from rules.cards.schema.shorthands import Strike
from rules.cards.values import MAX_SMALL
from rules.cards.vocabulary import Moment, Stat
from rules.errors import Refusal
from rules.state import Figure, Game
from rules.state.attack import Attack, GrantedModifier
from rules.text import names

MOST_EXTRA_TARGETS = 12
"""The limit for an attack on everyone who fits a description."""
_NO_STRIKE = Strike()


class ChosenWeapon(NamedTuple):
    """The weapon and ability that an attack is made with."""

    weapon: Weapon | None
    """None until the players have said what the figure wields."""
    item: str = ""
    turned: bool = False
    """A card lets the attacker target its own side."""
    first: int | None = None
    """The id of the first target, while a second is being chosen."""
    granted: Sequence[GrantedModifier] = ()
    skill: str = ""
    """The name of the card that the attack is made with. Empty for a plain attack."""
    text: str = ""
    effect: AttackVerb | None = None
    """That card's attack."""
    extra_targets: int = 0

    @classmethod
    def of(cls, attack: Attack) -> "ChosenWeapon":
        """The weapon of an attack that is under way, with what cards have granted it."""
        return cls(attack.weapon, item=attack.item, granted=attack.granted)

    @property
    def strike(self) -> Strike:
        """What a strike adds to the attack. For any other attack, this adds nothing."""
        return self.effect if isinstance(self.effect, Strike) else _NO_STRIKE


def attack_abilities(sheet: Sheet) -> dict[str, tuple[CardInPlay, AttackVerb]]:
    """The abilities that an attack can be declared with: strikes, and attacks on everyone."""
    return {
        card.name: (card, effect)
        for card in sheet.cards
        if card.kind == "ability"
        for power in card.powers
        if power.when is Moment.ACTION
        for effect in power.effects
        if isinstance(effect, Strike) or (isinstance(effect, AttackVerb) and effect.targets)
    }


def strikes(sheet: Sheet) -> list[str]:
    """The names of the abilities that are used only by declaring an attack."""
    abilities = attack_abilities(sheet).values()
    return [card.name for card, effect in abilities if isinstance(effect, Strike)]


def attack_of(powers: Iterable[Power]) -> AttackVerb | None:
    """The attack that a card lets its owner make as an action."""
    effects = (e for power in powers if power.when is Moment.ACTION for e in power.effects)
    return next((e for e in effects if isinstance(e, AttackVerb) and e.who == "owner"), None)


def attack_skills(game: Game) -> list[str]:
    """The class skills that make an attack, such as Rage."""
    return [skill.name for skill in game.cards.class_skill.values() if attack_of(skill.powers)]


def match_name(game: Game, sheet: Sheet, typed: str) -> str:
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
    name = match_name(game, sheet, typed) if typed else ""
    return "" if name in attack_abilities(sheet) or name in game.library.items("weapon") else name


def held(game: Game, figure: Figure) -> list[str]:
    """The weapon cards that the figure has equipped."""
    items = (card.name for card in game.sheet(figure).cards if card.kind == "item")
    return list(dict.fromkeys(name for name in items if game.cards.item[name].attack))


def choose_weapon(game: Game, sheet: Sheet, using: str = "", items: bool = True) -> ChosenWeapon:
    """The figure's own attack, or the ability or weapon named in `using`.

    Without `items`, as for an ally, only an ability can be named.
    """
    arms = ChosenWeapon(sheet.attack, extra_targets=sheet.own_total(Stat.EXTRA_TARGETS))
    if using:
        abilities = attack_abilities(sheet)
        name = (
            match_name(game, sheet, using)
            if items
            else names.match(using, abilities, "attack skill")
        )
        if name in abilities:
            arms = _with_ability(sheet.attack, *abilities[name])
        elif name in game.library.items("weapon"):
            arms = arms._replace(weapon=game.cards.item[name].attack, item=name)
        else:
            raise Refusal(f"{name} is a class skill that this figure has not learnt.")
    if arms.weapon and sheet.own_total(Stat.REACH):
        return arms._replace(weapon=structs.replace(arms.weapon, reach=True))
    return arms


def _with_ability(weapon: Weapon | None, card: CardInPlay, effect: AttackVerb) -> ChosenWeapon:
    if effect.weapon:
        # An ability's own dice still have the figure's surges (SKILL-6).
        surges = effect.weapon.surges or (weapon.surges if weapon else ())
        weapon = structs.replace(effect.weapon, surges=surges)
    if weapon and isinstance(effect, Strike):
        weapon = structs.replace(weapon, damage=min(MAX_SMALL, weapon.damage + effect.damage))
    extra = MOST_EXTRA_TARGETS if effect.targets else effect.count - 1
    return ChosenWeapon(weapon, skill=card.name, text=card.text, effect=effect, extra_targets=extra)
