"""The attacks that a figure on a map can make, each from the best place that it can walk to."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile

from cogs.panel.move_and_act import Approaches, price, worth_offering
from cogs.panel.offer_types import Offer
from rules.attack import legal_targets
from rules.board import bitboards
from rules.board.model import Footprint, Space
from rules.cards.schema.power_types import Weapon
from rules.dice import SIDES
from rules.figures import positions
from rules.movement.action_positions import ActionPosition
from rules.odds import forecast
from rules.state import Figure

_Rank = tuple[bool, int, Fraction, int]
"""The hopeless last; else least fatigue first, then the best chance, then the shortest walk."""


def target_offers(approaches: Approaches, weapons: dict[str, Weapon]) -> list[Offer]:
    """`weapons` go by the name of their skill, the plain attack's being empty."""
    game, figure = approaches.game, approaches.figure
    grid, chances = positions.grid(game), forecast.OddsBySpace(game, figure)
    assert grid
    walk = max(stand.moves for stand in approaches.stands) + max(game.sheet(figure).shape)
    trodden = bitboards.points(approaches.spaces)
    found: list[tuple[_Rank, Offer]] = []
    enemies = legal_targets.enemies(game, figure)
    bodies = bitboards.points(space for enemy in enemies for space in enemy.spaces)
    for using, weapon in weapons.items():
        reach = _longest_reach(weapon)
        # From wherever it can stand, since a flier crosses what distances go around.
        near = grid.distances(approaches.spaces, reach, among=bodies)
        for target in enemies:
            if any(space in near for space in target.spaces):
                limit = reach if weapon.type == "melee" else reach + 2 * walk
                away = grid.distances(target.spaces, limit, among=trodden)
                found += _Aim(approaches, chances, target, using, weapon, away).offers()
    return [offer for _, offer in sorted(found, key=lambda ranked: ranked[0])]


@dataclass
class _Aim:
    """One weapon at one target."""

    approaches: Approaches
    chances: forecast.OddsBySpace
    target: Figure
    using: str
    weapon: Weapon
    away: dict[Space, int]
    """From the target, for the spaces that the attacker can get to."""

    def __post_init__(self) -> None:
        self.plan = self.approaches.plan("attack", self.target.id, self.using)
        self.lines = positions.sightlines(self.approaches.game, ignoring=[self.approaches.figure])
        self._tried: dict[Footprint, bool] = {}
        self._odds: dict[Footprint, Fraction | None] = {}

    def offers(self) -> Iterator[tuple[_Rank, Offer]]:
        label = f"{self.using}: {self.target.name}" if self.using else self.target.name
        for stand in self._to_strike() if self.weapon.type == "melee" else self._to_shoot():
            odds = self._chance(stand)
            facts = [] if odds is None else [f"{round(100 * odds)}% to wound"]
            facts.append(price(stand))
            if steps := self._distance(stand):
                facts.append(f"distance {steps}")
            rank = odds == 0, stand.fatigue, -(odds or Fraction()), stand.moves
            offer = self.approaches.offer(label, self.plan, stand, facts)
            yield rank, offer._replace(target=self.target.id)

    def _to_strike(self) -> list[ActionPosition]:
        here, reach = self.approaches.stands[0], 2 if self.weapon.reach else 1
        if self._works(here):
            return [here]
        beside = (space for space, steps in self.away.items() if 0 < steps <= reach)
        return worth_offering(self.approaches.on_any_of(beside), self._first_that_works)

    def _to_shoot(self) -> list[ActionPosition]:
        """Fatigue is spent only to make an attack possible, never to improve it."""
        here, *elsewhere = self.approaches.stands
        guide = self.chances.by_distance(self.weapon, self.target, set(self.away.values()))
        in_sight = self._works(here)
        if in_sight:
            elsewhere = list(takewhile(lambda stand: not stand.fatigue, elsewhere))
        ranked = [(s.fatigue, -guide.get(self._distance(s), 0), s) for s in elsewhere]
        hopeful = [stand for _, promise, stand in sorted(ranked) if promise]
        if not in_sight:
            return worth_offering(hopeful, self._first_that_works)
        better = self._first_that_works(hopeful)
        if better and (self._chance(better) or 0) > (self._chance(here) or 0):
            return [here, better]
        return [here]

    def _first_that_works(self, options: list[ActionPosition]) -> ActionPosition | None:
        return next(filter(self._works, options), None)

    def _works(self, stand: ActionPosition) -> bool:
        if stand.spaces not in self._tried:
            seen = self.lines.sees_from(stand.spaces, self.target.spaces)
            self._tried[stand.spaces] = seen and self.approaches.works(self.plan, stand)
        return self._tried[stand.spaces]

    def _chance(self, stand: ActionPosition) -> Fraction | None:
        if stand.spaces not in self._odds:
            self._odds[stand.spaces] = self.chances.to_wound(self.weapon, self.target, stand.spaces)
        return self._odds[stand.spaces]

    def _distance(self, stand: ActionPosition) -> int:
        """0 if it is too far to matter."""
        if len(stand.spaces) == 1:
            return self.away.get(stand.spaces[0], 0)
        return min((self.away[space] for space in stand.spaces if space in self.away), default=0)


def _longest_reach(weapon: Weapon) -> int:
    """With room for what cards add. A typed attack can still name a target beyond it."""
    if weapon.type == "melee":
        return 2
    rolled = sum(max(side.range for side in SIDES[die]) for die in weapon.pool)
    return rolled + weapon.range + sum(surge.range for surge in weapon.surges) + 4
