"""The odds between two sides as players name them: figures, cards or bare dice."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from rules.board.grid import UNREACHABLE
from rules.board.model import Footprint
from rules.cards.library import BARE_HANDS
from rules.cards.powers import Weapon
from rules.cards.values import Condition, Kind
from rules.combat import outcome, sides, targets, weapons
from rules.combat.odds import Odds, exact
from rules.dice import Die, Pool, spell
from rules.errors import Refusal
from rules.figures import positions
from rules.state import Figure, Game
from rules.text import names


class Forecast(NamedTuple):
    title: str
    odds: Odds
    defeat: Fraction | None
    notes: list[str]
    warning: str = ""
    """Why this is not an attack that could be made now, or perhaps not the one meant."""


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
    return grid.distance(attacker.spaces, aims)


def _has(figure: Figure | None, condition: Condition) -> bool:
    return figure is not None and condition in figure.conditions


def forecast(
    game: Game, attack: str, defense: str, distance: int | None = None, using: str = ""
) -> Forecast:
    """The odds for two typed sides, each a figure, a card or a bare pool."""
    attacker, target = sides.named(game, attack, "attack"), sides.named(game, defense, "defense")
    using, warning = using or attacker.using, ""
    if attacker.kind is Kind.HERO and not (using or attacker.sheet.attack):
        using = BARE_HANDS
        warning = f"I do not know {attacker.name}’s weapon. Name it in the “with” option."
    arms = weapons.armed(game, attacker.sheet, using, items=attacker.kind is not Kind.ALLY)
    if arms.weapon is None:
        raise _unknown(f"{attacker.name}’s weapon")
    if target.sheet.defense is None:
        raise _unknown(f"{target.name}’s defense dice")
    pool = target.sheet.defense_pool
    matchup = _matchup(game, attacker.figure, arms.weapon, target.figure, pool, distance)
    if matchup.distance == UNREACHABLE:
        raise Refusal(
            f"A wall or closed door shuts {target.name} off from {attacker.name}, so there is no "
            "range to count. Give a distance to see the odds once the way is open."
        )
    if attacker.figure and target.figure and distance is None and not warning:
        objection = targets.objection(game, attacker.figure, arms, target.figure)
        warning = objection[0] if objection else ""
    odds = _odds(matchup)
    title = _title(game, attacker, arms, target)
    notes = _notes(matchup, distance)
    if left_out := _reminders(attacker, "attack") + _reminders(target, "defend"):
        notes.append(f"Not counted: {names.listed(left_out)}.")
    return Forecast(title, odds, _to_defeat(game, odds, target), notes, warning)


def _reminders(side: sides.Side, when: str) -> list[str]:
    """Abilities that the players apply themselves, which may change the odds."""
    return [
        f"{ability.name}’s ability" if ability.name == side.name else ability.name
        for ability in side.sheet.abilities
        if ability.kind == "reminder" and ability.when == when and ability.text
    ]


def _unknown(what: str) -> Refusal:
    return Refusal(f"I do not know {what}. Name the dice instead, or use /figure set.")


def _title(game: Game, attacker: sides.Side, arms: weapons.Armed, target: sides.Side) -> str:
    who = attacker.name
    if arms.item:
        who += f" with {arms.item}"
    elif arms.ability.name != weapons.PLAIN.name:
        who += f" with {arms.ability.name}"
    return f"{who} against {game.show(target.figure) if target.figure else target.name}"


def _to_defeat(game: Game, odds: Odds, target: sides.Side) -> Fraction | None:
    left = game.health_left(target.figure) if target.figure else target.sheet.health
    if not left:
        return None
    if _has(target.figure, Condition.DOOMED):
        left = max(1, left - 1)
    return odds.at_least(left)


def _notes(matchup: _Matchup, typed_distance: int | None) -> list[str]:
    weapon, notes = matchup.weapon, []
    if matchup.distance:
        notes.append(f"At a distance of {matchup.distance}.")
    elif weapon.type == "ranged":
        notes.append("Range is taken as enough.")
    elif typed_distance:
        notes.append("Melee ignores distance: the target is taken to be in reach.")
    notes.append(f"{spell(weapon.pool).capitalize()} against {spell(matchup.defense)}.")
    if weapon.surges:
        notes.append("Surges are spent for the most damage.")
    return notes
