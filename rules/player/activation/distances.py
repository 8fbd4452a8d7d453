"""Distances over the whole map. They are cached, since they outlast many moves."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import islice

from rules.board.bitboards import Lattice, points, spaces_in
from rules.board.grid import SOLID, UNWALKABLE
from rules.board.model import BarrierKind, Footprint, Space
from rules.board.pathfinding import Mover

FAR = 999
"""The distance from a space that has no way to the goal."""
DOOR_COST = 4
"""About how many movement points the action to open a door would have bought."""
BLOCKADE_COST = 7
"""About how many movement points it costs to fight through figures that bar the way."""

Distances = Mapping[Space, int]


def nearest(distances: Distances, spaces: Footprint) -> int:
    """The distance of a figure that stands on these spaces."""
    if len(spaces) == 1:
        return distances.get(spaces[0], FAR)
    return min([distances.get(space, FAR) for space in spaces], default=FAR)


@lru_cache(maxsize=128)
def counted_from(lattice: Lattice, spaces: Footprint) -> Distances:
    """The distance to each space, counted as for range."""
    rings = enumerate(lattice.rings(points(spaces), SOLID))
    return {space: steps for steps, ring in rings for space in spaces_in(ring)}


@lru_cache(maxsize=256)
def _costs(
    lattice: Lattice, goal: frozenset[Space], flies: bool, through_doors: bool, shunned: int
) -> Distances:
    barriers = SOLID if flies else UNWALKABLE
    if through_doors:
        barriers -= {BarrierKind.DOOR}
    rings = enumerate(lattice.rings_by_cost(points(goal), barriers, flies, shunned))
    return {space: cost for cost, ring in rings for space in spaces_in(ring)}


def walked_from(lattice: Lattice, spaces: Footprint, blocked: frozenset[Space]) -> Distances:
    """About the movement points to each space, without passing through the blocked ones."""
    return _costs(lattice, frozenset(spaces), False, False, points(blocked))


class Way:
    """The way from one figure to a goal, however many turns it takes.

    It goes round lava, pits, closed doors and enemies, unless going through is much shorter.
    """

    def __init__(
        self,
        lattice: Lattice,
        start: Footprint,
        goal: frozenset[Space],
        flies: bool = False,
        has_doors: bool = False,
    ) -> None:
        self._lattice, self._start, self._goal, self._flies = lattice, start, goal, flies
        self._shunned = 0 if flies else lattice.lava | lattice.pits
        self.through_doors = False
        if self._shunned and nearest(self._with(doors=has_doors), start) == FAR:
            self._shunned = lattice.pits if self._crosses_lava(has_doors) else 0
        self.costs = self._with(doors=False)
        """The movement points from each space, as if no figure were on the map."""
        self.length = nearest(self.costs, start)
        if has_doors and nearest(short := self._with(doors=True), start) + DOOR_COST < self.length:
            self.costs, self.through_doors = short, True
            self.length = nearest(short, start) + DOOR_COST

    def _crosses_lava(self, doors: bool) -> bool:
        costs = _costs(self._lattice, self._goal, False, doors, self._lattice.pits)
        return nearest(costs, self._start) < FAR

    def _with(self, doors: bool, enemies: int = 0) -> Distances:
        return _costs(self._lattice, self._goal, self._flies, doors, self._shunned | enemies)

    def round_enemies(self, enemies: frozenset[Space]) -> Distances:
        """The movement points from each space, without passing through these ones."""
        return self._with(self.through_doors, points(enemies))

    def detour(self, enemies: frozenset[Space]) -> int:
        """How many movement points these enemies add to the way."""
        direct = nearest(self.costs, self._start)
        return min(BLOCKADE_COST, nearest(self.round_enemies(enemies), self._start) - direct)

    def lane(self, slack: int) -> dict[Space, int]:
        """The spaces ahead on routes at most `slack` longer than the best, with the cost left."""
        back = _costs(
            self._lattice, frozenset(self._start), self._flies, self.through_doors, self._shunned
        )
        direct = nearest(self.costs, self._start)
        return {
            space: left
            for space, left in self.costs.items()
            if left < direct and left + back.get(space, FAR) <= direct + slack
        }


def within_walk(lattice: Lattice, mover: Mover, spaces: Footprint, movement: int) -> int:
    """The set of points that a figure could walk to unharmed. Water may put it out by one."""
    shunned = points(mover.blocked) | (0 if mover.flies else lattice.lava | lattice.pits)
    barriers = SOLID if mover.flies else UNWALKABLE
    found = 0
    rings = lattice.rings_by_cost(points(spaces), barriers, mover.flies, shunned)
    for ring in islice(rings, movement + 1):
        found |= ring
    return found & ~shunned
