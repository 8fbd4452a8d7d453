"""An attack reduced to the plain values that its odds depend on."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from rules.attack import bonuses, legal_targets, outcome
from rules.attack.bonuses import ActiveModifier, AttackContext
from rules.attack.damage_odds import Odds, exact
from rules.cards.schema.power_types import Weapon
from rules.cards.schema.sheet import Sheet
from rules.cards.vocabulary import Fact, Term, Who
from rules.dice import Pool
from rules.figures import positions
from rules.state import Figure, Game
from rules.state.attack import Bonuses, TargetBonuses


class Matchup(NamedTuple):
    """All that the odds depend on, as plain values, so that equal attacks share one answer."""

    weapon: Weapon
    defense: Pool
    distance: int
    hearts_lost: int
    bonuses: Bonuses
    against: TargetBonuses
    across_elevation: bool


def matchup_of(
    game: Game,
    attack_context: AttackContext,
    found: list[ActiveModifier],
    weapon: Weapon,
    target: Figure,
    defense: Pool,
    distance: int | None = None,
) -> Matchup:
    """Build the matchup. With no `distance`, a ranged attack's is measured on the map."""
    attacker = attack_context.attacker
    roll_bonuses, (against,) = bonuses.add_up(attack_context, found)
    if weapon.type == "melee":
        distance = 0
    elif distance is None:
        distance = _range_needed(game, attack_context, target)
        if distance is None and roll_bonuses.need_exact_range:
            distance = 1
    offered = structs.replace(weapon, surges=weapon.surges + roll_bonuses.options)
    surges = () if roll_bonuses.no_surges else tuple(outcome.surge_options(offered, None, target))
    return Matchup(
        structs.replace(weapon, surges=surges),
        defense,
        distance or 0,
        hearts_lost=attacker.weakness,
        bonuses=structs.replace(roll_bonuses, options=()),
        against=structs.replace(against, shields=against.shields - target.weakness),
        across_elevation=legal_targets.crosses_elevation(game, attacker, weapon, target),
    )


@lru_cache(maxsize=512)
def odds_of(matchup: Matchup) -> Odds:
    return exact(*matchup)


def _range_needed(game: Game, attack_context: AttackContext, target: Figure) -> int | None:
    """The distance to the target's nearest visible space, or None without a map."""
    attacker = attack_context.attacker
    grid = positions.grid(game, attacker, target)
    if grid is None:
        return None
    aims = target.spaces
    if len(aims) > 1:
        past = legal_targets.seen_past(
            game, attacker, attack_context.made_with, attack_context.granted
        )
        lines = positions.sightlines(game, ignoring=[attacker, *past])
        aims = tuple(aim for aim in aims if lines.sees_from(attacker.spaces, (aim,))) or aims
    return grid.distance(aims, attacker.spaces)


def context_for(
    game: Game, attacker: Figure, weapon: Weapon, item: str, target: Figure
) -> AttackContext:
    """The facts that modifiers depend on, for an attack that is only being considered."""
    in_melee = weapon.type == "melee" and not weapon.reach
    return AttackContext(
        attacker, [target], bonuses.weapon_keywords(game, attacker, weapon, item), in_melee
    )


def card_of(game: Game, sheet: Sheet, weapon: Weapon) -> str:
    """The name of the sheet's item that has this attack, or an empty string."""
    items = (game.cards.item[card.name] for card in sheet.cards if card.kind == "item")
    return next((item.name for item in items if item.attack == weapon), "")


@lru_cache(maxsize=1024)
def depends_on_position(term: Hashable) -> bool:
    """Whether a modifier, or any part of it, depends on where figures stand or on moving."""
    if isinstance(term, Who) and (term.adjacent or term.in_sight or term.within is not None):
        return True
    if isinstance(term, Term):
        return any(map(depends_on_position, structs.astuple(term)))
    if isinstance(term, tuple):
        return any(map(depends_on_position, term))
    return term in (Fact.MOVED, Fact.AT, Fact.TOKEN_DISTANCE)
