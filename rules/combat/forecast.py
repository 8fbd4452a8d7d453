"""The odds between two sides as players name them: figures, cards or bare dice."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from rules.board.grid import UNREACHABLE
from rules.board.model import Footprint
from rules.cards.library import Build, Kind, Sheet
from rules.cards.schema import Condition, Weapon
from rules.combat import outcome, targets, weapons
from rules.combat.odds import Odds, exact
from rules.dice import Die, Pool, PoolKind, parse_pool, spell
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


class _Matchup(NamedTuple):
    """All that the odds depend on, as plain values, so that equal attacks share one answer."""

    weapon: Weapon
    defense: Pool
    distance: int
    hearts_lost: int
    shields_lost: int


def to_wound(
    game: Game, attacker: Figure, weapon: Weapon, target: Figure, spaces: Footprint
) -> Fraction | None:
    """The chance to deal any damage from `spaces`, or None if the defense is not known."""
    sheet = game.sheet(target)
    if sheet.defense is None:
        return None
    moved = structs.replace(attacker, spaces=spaces)
    odds = _odds(_matchup(game, moved, weapon, target, sheet.defense_pool))
    return Fraction(1) - odds.dealt.get(0, 0)


@lru_cache(maxsize=512)
def _odds(matchup: _Matchup) -> Odds:
    return exact(*matchup)


def _matchup(
    game: Game,
    attacker: Figure | None,
    weapon: Weapon,
    target: Figure | None,
    defense: Pool,
    distance: int | None = None,
) -> _Matchup:
    if attacker and target and targets.uphill(game, attacker, weapon, target):
        defense += (Die.BLACK,)
    if weapon.type == "melee":
        distance = 0
    elif distance is None and attacker and target:
        distance = _range_needed(game, attacker, target)
    surges = outcome.surge_options(weapon, None, target)
    if _has(attacker, Condition.TERRIFIED):
        surges = []
    return _Matchup(
        structs.replace(weapon, surges=tuple(surges)),
        defense,
        distance or 0,
        hearts_lost=int(_has(attacker, Condition.WEAKENED)),
        shields_lost=int(_has(target, Condition.WEAKENED)),
    )


def _range_needed(game: Game, attacker: Figure, target: Figure) -> int | None:
    """As in a real attack, a large target is aimed at in its nearest space that is in sight."""
    grid = positions.grid(game, attacker, target)
    if grid is None:
        return None
    aims = target.spaces
    if len(aims) > 1:
        lines = positions.sightlines(game, ignoring=[attacker])
        aims = tuple(aim for aim in aims if lines.sees_from(attacker.spaces, (aim,))) or aims
    steps = grid.distance(attacker.spaces, aims)
    return None if steps == UNREACHABLE else steps


def _has(figure: Figure | None, condition: Condition) -> bool:
    return figure is not None and condition in figure.conditions


def forecast(
    game: Game, attack: str, defense: str, distance: int | None = None, using: str = ""
) -> Forecast:
    """The odds for two typed sides, each a figure, a card or a bare pool."""
    a, d = _side(game, attack, "attack"), _side(game, defense, "defense")
    weapon = weapons.armed(game, a.sheet, using, a.name not in game.cards.ally).weapon
    if weapon is None or d.sheet.defense is None:
        lacking = f"{a.name}’s weapon" if weapon is None else f"{d.name}’s defense dice"
        raise Refusal(f"I do not know {lacking}. Name the dice instead, or use /figure set.")
    matchup = _matchup(game, a.figure, weapon, d.figure, d.sheet.defense_pool, distance)
    odds, notes = _odds(matchup), []
    if weapon.type == "ranged":
        far = matchup.distance
        notes.append(f"At a distance of {far}." if far else "Range is taken as enough.")
    elif distance or (a.figure and d.figure and positions.grid(game, a.figure, d.figure)):
        notes.append("Melee ignores distance: the target is taken to be in reach.")
    left = game.health_left(d.figure) if d.figure else d.sheet.health
    defeat = odds.at_least(max(1, left - _has(d.figure, Condition.DOOMED))) if left else None
    notes.append(f"{spell(weapon.pool).capitalize()} against {spell(matchup.defense)}.")
    if matchup.weapon.surges:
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
