"""The odds between two sides as players name them: figures, cards or bare dice."""

from fractions import Fraction
from typing import NamedTuple

from msgspec import structs

from rules.board.grid import UNREACHABLE
from rules.cards.library import Build, Kind, Sheet
from rules.cards.schema import Condition, Weapon
from rules.combat import outcome, targets, weapons
from rules.combat.odds import Odds, exact
from rules.dice import Die, PoolKind, parse_pool, spell
from rules.errors import Refusal
from rules.figures import positions
from rules.state import Figure, Game
from rules.text import names


class Forecast(NamedTuple):
    title: str
    odds: Odds
    defeat: Fraction | None
    notes: list[str]


class _Side(NamedTuple):
    name: str
    sheet: Sheet
    figure: Figure | None = None

    def has(self, condition: Condition) -> bool:
        return self.figure is not None and condition in self.figure.conditions


def forecast(
    game: Game, attack: str, defense: str, distance: int | None = None, using: str = ""
) -> Forecast:
    """The odds for two typed sides, each a figure, a card or a bare pool."""
    a, d = _side(game, attack, "attack"), _side(game, defense, "defense")
    weapon = weapons.armed(game, a.sheet, using, a.name not in game.cards.ally).weapon
    if weapon is None or d.sheet.defense is None:
        lacking = f"{a.name}’s weapon" if weapon is None else f"{d.name}’s defense dice"
        raise Refusal(f"I do not know {lacking}. Name the dice instead, or use /figure set.")
    pool, notes = d.sheet.defense_pool, []
    if a.figure and d.figure:
        distance = positions.distance(game, a.figure, d.figure) if distance is None else distance
        if targets.uphill(game, a.figure, weapon, d.figure):
            pool += (Die.BLACK,)
    if distance == UNREACHABLE:
        distance = None
    if weapon.type == "ranged":
        notes.append(f"At a distance of {distance}." if distance else "Range is taken as enough.")
    elif distance:
        notes.append("Melee ignores distance: the target is taken to be in reach.")
    surges = () if a.has(Condition.TERRIFIED) else outcome.surge_options(weapon, None, d.figure)
    weapon = structs.replace(weapon, surges=tuple(surges))
    odds = exact(weapon, pool, distance or 0, a.has(Condition.WEAKENED), d.has(Condition.WEAKENED))
    left = game.health_left(d.figure) if d.figure else d.sheet.health
    defeat = odds.at_least(max(1, left - d.has(Condition.DOOMED))) if left else None
    notes.append(f"{spell(weapon.pool).capitalize()} against {spell(pool)}.")
    if surges:
        notes.append("Surges are spent for the most damage.")
    return Forecast(
        f"{a.name} against {game.show(d.figure) if d.figure else d.name}", odds, defeat, notes
    )


def _side(game: Game, typed: str, kind: PoolKind) -> _Side:
    figures = {figure.name: figure for figure in game.figures if not figure.away}
    cards = _cards(game, kind)
    try:
        dice = spell(parse_pool(typed, kind))
    except Refusal:
        # A slip in a pool is best explained as one; anything else is taken for a name.
        if not names.matches(typed, [*figures, *cards]) and _mentions_dice(typed):
            raise
    else:
        if kind == "defense":
            return _Side(dice, Sheet(defense=dice))
        return _Side(dice, Sheet(attack=Weapon(type="ranged", dice=dice)))
    if names.matches(typed, figures) or names.fold(typed) == "ally":
        figure = game.named(typed)
        return _Side(figure.name, game.sheet(figure), figure)
    name = names.match(typed, cards, "figure, card or die")
    return _Side(name, game.library.sheet(cards[name]))


def _mentions_dice(typed: str) -> bool:
    return any(word in (*Die, "grey") or len(word) == 1 for word in names.words(typed))


def _cards(game: Game, kind: PoolKind) -> dict[str, Build]:
    cards = game.cards
    builds = {name: game.build(Kind.LIEUTENANT, name) for name in cards.lieutenant}
    for name in cards.ally:
        if name in builds:
            builds[f"{name} lieutenant"] = builds[name]
        builds[name] = game.build(Kind.ALLY, name)
    for name in cards.monster:
        builds[name] = game.build(Kind.MINION, name)
        builds[f"{name} master"] = game.build(Kind.MASTER, name)
    if kind == "defense":
        return builds | {name: game.build(Kind.HERO, name) for name in cards.hero}
    return builds | {w: game.build(Kind.HERO, "", weapon=w) for w in game.library.items("weapon")}
