"""A hero's carried and equipped items, and the limits on what can be equipped (GEAR-1).

`Figure.weapon` and `Figure.armor` name the wielded weapon and the armor, which a table can set
without recording that the hero owns them. `Owned.equipped` marks everything else in use.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules.cards.library import BARE_HANDS
from rules.cards.schema.card_types import Item
from rules.cards.vocabulary import LIFTS_THE_BAN, Stat
from rules.errors import Refusal
from rules.figures import modifiers
from rules.hints import Hint
from rules.state import MAX_ITEMS, Figure, Game, Owned

HANDS = OTHER_ITEMS = 2
WORN_ONCE = ("helmet", "boots")


class Crowding(NamedTuple):
    """Equipped items, of which at least one must go to make room."""

    items: list[str]
    limit: str


def carried(game: Game, hero: Figure) -> list[Owned]:
    return [item for item in game.campaign.items if item.hero == hero.id]


def equipped(game: Game, hero: Figure) -> list[str]:
    others = [item.name for item in carried(game, hero) if item.equipped]
    return [name for name in (hero.weapon, hero.armor, *others) if name]


def may_have(game: Game, figure: Figure, name: str) -> bool:
    """Whether the figure could have this item.

    Only a hero with a class has all their gear recorded, so anyone else could have any item.
    """
    if not figure.hero_class or name == BARE_HANDS:
        return True
    return name in equipped(game, figure) or any(i.name == name for i in carried(game, figure))


def spare(game: Game, hero: Figure) -> list[Owned]:
    """The items that the hero carries but has not equipped."""
    unmarked = [item for item in carried(game, hero) if not item.equipped]
    for name in (hero.weapon, hero.armor):
        if copy := next((item for item in unmarked if item.name == name), None):
            unmarked.remove(copy)
    return unmarked


def starting(game: Game, hero: Figure) -> tuple[str, ...]:
    """The starting gear of the hero's class, less any that a shop copy has replaced."""
    if not hero.hero_class:
        return ()
    replaced = [item.name for item in game.campaign.replaced_gear if item.hero == hero.id]
    gear = game.cards.hero_class[hero.hero_class].gear
    return tuple(name for name in gear if name not in replaced)


def earned(game: Game, hero: Figure) -> list[str]:
    """The items that the hero carries, apart from their class's starting gear."""
    found = [item.name for item in carried(game, hero)]
    for name in starting(game, hero):
        if name in found:
            found.remove(name)
    return found


def all_earned(game: Game) -> list[str]:
    """All the party's items, apart from class starting gear."""
    unheld = [item.name for item in game.campaign.items if item.hero is None]
    return unheld + [name for hero in game.heroes for name in earned(game, hero)]


def add(game: Game, name: str, hero: Figure | None) -> None:
    """Give an earned item to a hero, or to the party.

    A shop copy of starting gear that the hero has given up is recorded as a shop card.
    """
    if hero and name in starting(game, hero):
        is_gone = all(item.name != name for item in carried(game, hero))
        if is_gone and game.cards.item[name].act:
            game.campaign.replaced_gear.append(Owned(name, hero.id))
    issue(game, name, hero)


def check_room(game: Game) -> None:
    if len(game.campaign.items) == MAX_ITEMS:
        raise Refusal(f"A party holds at most {MAX_ITEMS} items.", hint=Hint.GIVE_UP_REWARD)


def issue(game: Game, name: str, hero: Figure | None) -> None:
    """Add an item to the party's inventory, with no check on where it came from."""
    check_room(game)
    game.campaign.items.append(Owned(name, hero.id if hero else None))


def crowding(game: Game, hero: Figure, name: str) -> Crowding | None:
    """The equipment limit that equipping this item would break, or None if it fits."""
    new, worn = game.cards.item[name], _cards(game, equipped(game, hero))
    in_hand = [item for item in worn if item.hands]
    if new.hands + sum(item.hands for item in in_hand) > HANDS and new.hands:
        return _crowding(in_hand, "two hands")
    if new.slot == "armor" and hero.armor:
        return Crowding([hero.armor], "one armor")
    for trait in set(WORN_ONCE) & set(new.traits):
        if alike := [item for item in worn if trait in item.traits]:
            return _crowding(alike, f"one {trait} item")
    others = [item for item in worn if _is_other(item)]
    if _is_other(new) and len(others) >= OTHER_ITEMS:
        return _crowding(others, "two other items")
    return None


def barred(game: Game, hero: Figure, name: str) -> list[str]:
    """The hero's cards that forbid this item, or that this item forbids."""
    new = game.cards.item[name]
    bars = game.sheet(hero).modifiers.get(Stat.BARRED_TRAIT, ())
    lifted = {modifier.name for _, modifier in bars if modifier.amount == LIFTS_THE_BAN}
    own = _traits(game, hero, new) - lifted
    found = [card.name for card, modifier in bars if modifier.name in own]
    traits = {m.name for m in new.modifiers if m.stat is Stat.BARRED_TRAIT} - lifted
    worn = _cards(game, equipped(game, hero))
    found += [item.name for item in worn if traits & _traits(game, hero, item)]
    return list(dict.fromkeys(found))


def _traits(game: Game, hero: Figure, item: Item) -> set[str]:
    """The traits that the item has once this hero equips it."""
    added = modifiers.active_on(game, hero, (Stat.WEAPON_TRAIT,)) if item.slot == "weapon" else []
    return {*item.traits, *(applied.modifier.name for applied in added)}


def put_away_barred_weapons(game: Game, hero: Figure) -> list[str]:
    """Unequip the weapons that the hero's cards forbid, and return their names."""
    weapons = [item.name for item in _cards(game, equipped(game, hero)) if item.slot == "weapon"]
    forbidden = [name for name in weapons if barred(game, hero, name)]
    for name in forbidden:
        put_away(game, hero, name)
    return forbidden


def equip(game: Game, hero: Figure, name: str) -> None:
    """Equip a spare item. The caller has checked that there is room for it."""
    slot = game.cards.item[name].slot
    if slot == "armor":
        hero.armor = name
    elif slot == "weapon" and not (hero.weapon and game.cards.item[hero.weapon].hands):
        hero.weapon = name
    else:
        next(item for item in spare(game, hero) if item.name == name).equipped = True


def put_away(game: Game, hero: Figure, name: str) -> None:
    """Unequip an item. If it was the wielded weapon, a second equipped weapon replaces it."""
    marked = [item for item in carried(game, hero) if item.equipped]
    if copy := next((item for item in marked if item.name == name), None):
        copy.equipped = False
    elif hero.armor == name:
        hero.armor = ""
    elif hero.weapon == name:
        hero.weapon = ""
        if second := second_weapon(game, hero):
            hero.weapon, second.equipped = second.name, False


def second_weapon(game: Game, hero: Figure) -> Owned | None:
    weapons = game.library.items("weapon")
    return next((i for i in carried(game, hero) if i.equipped and i.name in weapons), None)


def wield(game: Game, hero: Figure, name: str) -> list[str]:
    """Attack with this weapon from now on, owned or not. Returns what had to be put away."""
    former, second = hero.weapon, second_weapon(game, hero)
    hero.weapon = name
    if second and second.name == name != former:
        second.equipped = False
        if kept := next((item for item in spare(game, hero) if item.name == former), None):
            kept.equipped = True
    free, dropped = HANDS - (game.cards.item[name].hands if name else 0), []
    for item in carried(game, hero):
        if item.equipped and item.name in game.cards.item:
            hands = game.cards.item[item.name].hands
            if hands > free:
                item.equipped = False
                dropped.append(item.name)
            else:
                free -= hands
    return dropped


def take_away(game: Game, hero: Figure, name: str) -> None:
    """Remove one copy of an item from the hero, a spare one if possible."""
    if not any(item.name == name for item in spare(game, hero)):
        put_away(game, hero, name)
    game.campaign.items.remove(Owned(name, hero.id))
    if name in hero.exhausted and not any(item.name == name for item in carried(game, hero)):
        hero.exhausted.remove(name)


def _cards(game: Game, items: Sequence[str]) -> list[Item]:
    return [game.cards.item[name] for name in items if name in game.cards.item]


def _crowding(items: Sequence[Item], limit: str) -> Crowding:
    return Crowding([item.name for item in items], limit)


def _is_other(item: Item) -> bool:
    return item.slot == "other" and not item.hands
