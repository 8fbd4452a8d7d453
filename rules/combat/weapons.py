"""What a figure attacks with."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from rules.cards.powers import Attack, Weapon
from rules.cards.schema import Ability
from rules.cards.sheet import Sheet
from rules.cards.vocabulary import Moment
from rules.state import Figure, Game
from rules.state.attack import Granted
from rules.text import names

PLAIN = Ability(name="attack", kind="strike")
MOST_SWEPT = 12


class Armed(NamedTuple):
    weapon: Weapon | None
    """None until the players have said what the figure wields."""
    ability: Ability = PLAIN
    item: str = ""
    turned: bool = False
    """A card lets it strike its own side."""
    first: int | None = None
    """Its first target, while a second is chosen."""
    granted: Sequence[Granted] = ()


def strikes(sheet: Sheet) -> dict[str, Ability]:
    """The abilities that an attack can be made with."""
    plain = {ability.name: ability for ability in sheet.abilities if ability.kind == "strike"}
    return plain | sweeps(sheet)


def sweeps(sheet: Sheet) -> dict[str, Ability]:
    """Actions that attack several figures, as strikes for a table that names them all itself."""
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
        if power.when is Moment.ACTION and isinstance(effect, Attack) and effect.targets
    }


def held(game: Game, figure: Figure) -> list[str]:
    """The weapon cards that it has equipped."""
    items = (card.name for card in game.sheet(figure).cards if card.kind == "item")
    return list(dict.fromkeys(name for name in items if game.cards.item[name].attack))


def armed(game: Game, sheet: Sheet, using: str = "", items: bool = True) -> Armed:
    """The figure's own attack, or the named ability or weapon."""
    weapon, ability, item = sheet.attack, PLAIN, ""
    if using:
        known = [*strikes(sheet), *(game.library.items("weapon") if items else ())]
        name = names.match(using, known, "weapon or attack" if items else "attack skill")
        if name in strikes(sheet):
            ability = strikes(sheet)[name]
        else:
            weapon, item = game.cards.item[name].attack, name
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
    return Armed(weapon, ability, item)
