"""The exact odds of an attack, with surges spent for the most damage."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from msgspec import structs

from rules import names, strike, targeting, where
from rules.board.grid import UNREACHABLE
from rules.cards.library import Build, Kind, Sheet
from rules.cards.schema import Condition, Weapon
from rules.dice import SIDES, Die, Pool, PoolKind, parse_pool, spell
from rules.errors import Refusal
from rules.state import Figure, Game


class Odds(NamedTuple):
    hit: Fraction
    dealt: dict[int, Fraction]
    """The chance of each amount of damage. A miss deals 0."""

    def at_least(self, damage: int) -> Fraction:
        return sum((p for amount, p in self.dealt.items() if amount >= damage), Fraction())

    @property
    def mean(self) -> Fraction:
        return sum((amount * p for amount, p in self.dealt.items()), Fraction())


class Forecast(NamedTuple):
    title: str
    odds: Odds
    defeat: Fraction | None
    notes: list[str]


def exact(
    weapon: Weapon, defense: Pool, distance: int = 0, hearts_lost: int = 0, shields_lost: int = 0
) -> Odds:
    """Count the ways of every total, instead of visiting all 6ⁿ rolls."""
    needed = distance if weapon.type == "ranged" else 0
    useful = [s for s in weapon.surges if s.damage or s.pierce or (s.range and needed)]
    budget = sum(surge.cost for surge in useful)
    boosts = [
        {strike.boost(weapon, (useful[i] for i in spent)) for spent in strike.spends(useful, n)}
        for n in range(budget + 1)
    ]
    # Rolls that leave the same surge choices are told apart by their hearts alone.
    hearts_by_choice: dict[frozenset[strike.Boost], Counter[int]] = {}
    for (surges, reach), hearts in _attack_totals(weapon.pool, budget, needed).items():
        if choices := _unbeaten({b for b in boosts[surges] if reach + b.range >= needed}):
            hearts_by_choice.setdefault(choices, Counter()).update(hearts)
    shields = _shield_totals(defense)
    ways: Counter[int] = Counter()
    for choices, hearts in hearts_by_choice.items():
        for rolled, attack_ways in hearts.items():
            for blocked, defense_ways in shields.items():
                best = max(
                    [strike.dealt(rolled - hearts_lost, blocked - shields_lost, b) for b in choices]
                )
                ways[best] += attack_ways * defense_ways
    rolls, hits = 6 ** (len(weapon.pool) + len(defense)), ways.total()
    ways[0] += rolls - hits
    chances = {amount: Fraction(ways[amount], rolls) for amount in sorted(ways) if ways[amount]}
    return Odds(Fraction(hits, rolls), chances)


def _unbeaten(boosts: set[strike.Boost]) -> frozenset[strike.Boost]:
    """A point of damage does all that a point of Pierce can, so most spends need no trying."""
    kept, most = [], -1
    for boost in sorted(boosts, reverse=True):
        if boost.damage + boost.pierce > most:
            most = boost.damage + boost.pierce
            kept.append(strike.Boost(boost.damage, boost.pierce, 0))
    return frozenset(kept)


def _attack_totals(pool: Pool, surges: int, reach: int) -> dict[tuple[int, int], dict[int, int]]:
    """Ways to roll each number of hearts, by surges and range, both capped at what can matter."""
    totals = {(0, 0): {0: 1}}
    for die in pool:
        before, totals = totals, {}
        for side in SIDES[die]:
            if side.miss:
                continue
            for (s, r), hearts in before.items():
                key = min(surges, s + side.surges), min(reach, r + side.range)
                into = totals.setdefault(key, {})
                for count, ways in hearts.items():
                    into[count + side.hearts] = into.get(count + side.hearts, 0) + ways
    return totals


def _shield_totals(pool: Pool) -> dict[int, int]:
    totals = {0: 1}
    for die in pool:
        before, totals = totals, {}
        for side in SIDES[die]:
            for count, ways in before.items():
                totals[count + side.shields] = totals.get(count + side.shields, 0) + ways
    return totals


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
    weapon = targeting.armed(game, a.sheet, using, a.name not in game.cards.ally).weapon
    if weapon is None or d.sheet.defense is None:
        lacking = f"{a.name}’s weapon" if weapon is None else f"{d.name}’s defense dice"
        raise Refusal(f"I do not know {lacking}. Name the dice instead, or use /figure set.")
    pool, notes = d.sheet.defense_pool, []
    if a.figure and d.figure:
        distance = where.distance(game, a.figure, d.figure) if distance is None else distance
        if targeting.uphill(game, a.figure, weapon, d.figure):
            pool += (Die.BLACK,)
    if distance == UNREACHABLE:
        distance = None
    if weapon.type == "ranged":
        notes.append(f"At a distance of {distance}." if distance else "Range is taken as enough.")
    elif distance:
        notes.append("Melee ignores distance: the target is taken to be in reach.")
    surges = () if a.has(Condition.TERRIFIED) else strike.surge_options(weapon, None, d.figure)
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
