"""Candidates for equipping and trading. The caller keeps those that are legal now."""

from collections.abc import Iterator

from rules.figures import gear
from rules.moves.campaign import equipment
from rules.state import Figure, Game


def equipping(game: Game, hero: Figure) -> Iterator[equipment.Equip]:
    """Taking up each spare item, and putting away each equipped one."""
    for name in dict.fromkeys(item.name for item in gear.spare(game, hero)):
        yield equipment.Equip(hero.id, name)
    for name in dict.fromkeys(gear.equipped(game, hero)):
        yield equipment.Equip(hero.id, name, off=True)


def trades(game: Game, hero: Figure) -> Iterator[equipment.Give]:
    """Giving each of the hero's items to another hero, and taking each of the others'."""
    for ware in equipment.wares(game):
        takers = [h for h in game.heroes if h is not hero] if ware.holder is hero else [hero]
        yield from (equipment.Give(ware.name, taker.id, ware.source) for taker in takers)
