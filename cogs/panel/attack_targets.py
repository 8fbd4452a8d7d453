"""The "attacks…" menu: each target with its odds, from the best place that can be walked to."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from cogs.panel.move_and_act import Approaches, worth_offering
from cogs.panel.offer_types import Offer, Tone
from rules.attack import legal_targets
from rules.board import bitboards
from rules.board.grid import Rings, crow_flies
from rules.board.model import Footprint
from rules.cards.schema.power_types import Weapon
from rules.dice import SIDES
from rules.figures import positions
from rules.legal import figure_moves
from rules.movement.action_positions import ActionPosition
from rules.odds.by_space import OddsBySpace
from rules.state import Figure
from rules.state.table import Table

MOST_TARGETS = 20
"""How many enemies the menu has for each weapon. The Attack button offers any others."""

_Rank = tuple[bool, int, Fraction, int]
"""Attacks that cannot wound go last. The rest go by fatigue, then chance, then length of walk."""


def offers_without_a_map(table: Table, figure: Figure, weapons: dict[str, Weapon]) -> list[Offer]:
    """The legal attacks with known weapons on the figures that the bot tracks."""
    game, offers = table.game, []
    chances = OddsBySpace(game, figure)
    for attack in figure_moves.attacks(table, figure):
        if attack.target is None or not (weapon := weapons.get(attack.using)):
            continue
        target, detail = game.find(attack.target), ""
        if (chance := chances.to_wound(weapon, target, ())) is not None:
            detail = _chance_text(chance)
            if weapon.type == "ranged":
                detail += ", if the range is enough"
        offers.append(Offer(_label(attack.using, game.show(target)), attack, Tone.ACT, detail))
    return offers


def _label(using: str, target: str) -> str:
    return f"{using}: {target}" if using else target


def _chance_text(chance: Fraction) -> str:
    return f"{round(100 * chance)}% to wound"


def offers_on_a_map(approaches: Approaches, weapons: dict[str, Weapon]) -> list[Offer]:
    """The attacks worth offering, best first. `weapons` are keyed by the attack's `using`."""
    game, figure = approaches.game, approaches.figure
    grid, chances = positions.grid(game), OddsBySpace(game, figure)
    assert grid
    walk = max(position.moves for position in approaches.positions) + max(game.sheet(figure).shape)
    found: list[tuple[_Rank, Offer]] = []
    enemies = legal_targets.enemies(game, figure)
    enemy_spaces = bitboards.points(space for enemy in enemies for space in enemy.spaces)
    for using, weapon in weapons.items():
        reach = _longest_reach(weapon, game.sheet(figure).melee_reach(weapon))
        # From wherever it can stand, since a flier crosses what distances go around.
        near = grid.distances(approaches.spaces, reach, among=enemy_spaces)
        in_range = [enemy for enemy in enemies if any(space in near for space in enemy.spaces)]
        limit = reach if weapon.type == "melee" else reach + 2 * walk
        for target in _nearest(figure, in_range):
            rings = Rings(grid.lattice, target.spaces, limit)
            found += _AttacksOnTarget(approaches, chances, target, using, weapon, rings).offers()
    return [offer for _, offer in sorted(found, key=lambda ranked: ranked[0])]


def _nearest(figure: Figure, enemies: list[Figure]) -> list[Figure]:
    """The `MOST_TARGETS` enemies that are nearest as the crow flies, in their usual order."""
    by_distance = sorted(enemies, key=lambda enemy: crow_flies(figure.spaces, enemy.spaces))
    left_out = {enemy.id for enemy in by_distance[MOST_TARGETS:]}
    return [enemy for enemy in enemies if enemy.id not in left_out]


@dataclass
class _AttacksOnTarget:
    """Finds the positions worth offering for one weapon and one target."""

    approaches: Approaches
    chances: OddsBySpace
    target: Figure
    using: str
    weapon: Weapon
    rings: Rings
    """The distances to the target, as far as an attack is worth considering."""

    def __post_init__(self) -> None:
        self.plan = self.approaches.plan("attack", self.target.id, self.using)
        self._tried: dict[Footprint, bool] = {}

    def offers(self) -> Iterator[tuple[_Rank, Offer]]:
        label = _label(self.using, self.target.name)
        for position in (
            self._melee_positions() if self.weapon.type == "melee" else self._ranged_positions()
        ):
            odds = self._chance(position)
            facts = [] if odds is None else [_chance_text(odds)]
            facts.append(self.approaches.cost_text(position))
            if steps := self._distance(position):
                facts.append(f"distance {steps}")
            rank = odds == 0, position.fatigue, -(odds or Fraction()), position.moves
            offer = self.approaches.offer(label, self.plan, position, facts)
            yield rank, offer._replace(target=self.target.id)

    def _melee_positions(self) -> list[ActionPosition]:
        sheet = self.approaches.game.sheet(self.approaches.figure)
        here, reach = self.approaches.positions[0], sheet.melee_reach(self.weapon)
        if self._distance(here) is not None and self._is_legal(here):
            return [here]
        rings = self.rings.among(self.approaches.points)
        in_reach = sum(points for steps, points in rings if 0 < steps <= reach)
        beside = self.approaches.on_any_of(bitboards.spaces_in(in_reach))
        return worth_offering(beside, self._is_legal)

    def _ranged_positions(self) -> list[ActionPosition]:
        """The positions to shoot from: where the figure stands, and one with better odds.

        A walk that costs fatigue is suggested only if there is no shot from where it stands.
        """
        here, by_fatigue = self.approaches.positions[0], self.approaches.points_by_fatigue
        if not self._is_legal(here):
            hopeful = (p for fatigue in by_fatigue for p in self._by_odds(fatigue))
            return worth_offering(hopeful, self._is_legal)
        better = next(filter(self._is_legal, self._by_odds(0)), None)
        if better and (self._chance(better) or 0) > (self._chance(here) or 0):
            return [here, better]
        return [here]

    def _by_odds(self, fatigue: int) -> Iterator[ActionPosition]:
        """The positions that cost this much fatigue and have a chance: best odds, then cheapest.

        They are found as they are asked for, since the first is usually legal.
        """
        rings = self.rings.among(self.approaches.points_by_fatigue[fatigue])
        nearer: set[ActionPosition] = set()
        for chance, alike in groupby(rings, lambda ring: self._chance_at(ring[0])):
            if chance == 0:
                return
            spaces = bitboards.spaces_in(sum(points for _, points in alike))
            found = self.approaches.on_any_of(spaces)
            # A large figure covers several distances, and the nearest one counts.
            yield from (p for p in found if p.moves and p.fatigue == fatigue and p not in nearer)
            nearer.update(found)

    def _chance_at(self, distance: int) -> float | None:
        return self.chances.to_wound_at(self.weapon, self.target, distance)

    def _is_legal(self, position: ActionPosition) -> bool:
        if position.spaces not in self._tried:
            may_see = self.approaches.best_sightlines.sees_from(position.spaces, self.target.spaces)
            self._tried[position.spaces] = may_see and self.approaches.is_legal(self.plan, position)
        return self._tried[position.spaces]

    def _chance(self, position: ActionPosition) -> Fraction | None:
        return self.chances.to_wound(self.weapon, self.target, position.spaces)

    def _distance(self, position: ActionPosition) -> int | None:
        """The distance to the target, or None if that is beyond the rings."""
        body = bitboards.points(position.spaces)
        return next((steps for steps, _ in self.rings.among(body)), None)


def _longest_reach(weapon: Weapon, in_melee: int) -> int:
    """How far away to look for targets, allowing a few spaces for cards that add range.

    A target that is farther away can still be chosen with the Attack button.
    """
    if weapon.type == "melee":
        return max(2, in_melee)
    rolled = sum(max(side.range for side in SIDES[die]) for die in weapon.pool)
    return rolled + weapon.range + sum(surge.range for surge in weapon.surges) + 4
