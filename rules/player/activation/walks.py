"""Where a figure can get to in the rest of its activation, and what it pays to get there."""

from math import ceil

from msgspec import Struct

from rules.board.grid import Grid
from rules.board.model import Footprint, Terrain
from rules.cards.values import Condition, Kind
from rules.cards.vocabulary import Stat
from rules.figures import modifiers
from rules.movement import walking
from rules.player.tolls import Toll, toll_of
from rules.powers.route_warnings import RouteWarnings
from rules.state import Figure
from rules.state.table import Table
from rules.turns import action_limits


class Walked(Struct, frozen=True, gc=False):
    """One way to pay for getting to a place."""

    spaces: Footprint
    cost: int
    move_actions: int
    fatigue: int
    damage: int
    forced_fatigue: int = 0
    """The fatigue that the enemy's cards add. Any that is beyond Stamina counts as damage."""


class Mobility:
    """What one figure has left to move with."""

    def __init__(self, table: Table, grid: Grid, figure: Figure) -> None:
        game = table.game
        self._warnings = RouteWarnings(table, figure)
        self._game, self._grid, self._figure = game, grid, figure
        self.turn = turn = action_limits.turn_of(game, figure)
        self.actions = action_limits.actions_left(turn)
        self.speed = walking.speed(game, figure, turn) or 0
        self.mover = walking.mover(game, figure)
        self.in_pit = grid.wholly(figure.spaces, Terrain.PIT)
        self._spare_stamina = walking.spare_stamina(game, figure)
        self.stamina = 0 if self.in_pit else self._spare_stamina
        self.per_fatigue = walking.per_fatigue(game, figure) if self.stamina else 1
        self.move_actions = self._move_actions_left()

    def _move_actions_left(self) -> int:
        figure = self._figure
        if self.in_pit:
            return min(1, self.actions)
        if Condition.IMMOBILIZED in figure.conditions or not self.speed:
            return 0
        limits = modifiers.active_on(self._game, figure, (Stat.MOST_MOVE_ACTIONS,))
        most = [limit.amount for limit in limits] + [1] * (figure.kind is Kind.FAMILIAR)
        return max(0, min([self.actions, *(n - self.turn.move_actions for n in most)]))

    def points(self, move_actions: int, fatigue: int = 0) -> int:
        """The movement points that it has in all, if it pays this."""
        return self.turn.movement + move_actions * self.speed + fatigue * self.per_fatigue

    def walks(self) -> list[Walked]:
        """Each place, with each number of move actions that is not wasted. Staying put is first."""
        found = [Walked(self._figure.spaces, 0, 0, 0, 0)]
        allowances = list(enumerate(map(self.points, range(self.move_actions + 1))))
        for spaces, (toll, cost) in self._routes().items():
            if self.in_pit:
                found.append(self._paying(toll, spaces, self.speed, 1, 0))
                continue
            for move_actions, points in allowances:
                fatigue = ceil((cost - points) / self.per_fatigue) if cost > points else 0
                if fatigue <= self.stamina:
                    found.append(self._paying(toll, spaces, cost, move_actions, fatigue))
                if not fatigue:
                    break
        return found

    def _paying(
        self, toll: Toll, spaces: Footprint, cost: int, move_actions: int, fatigue: int
    ) -> Walked:
        forced = min(toll.fatigue, self._spare_stamina - fatigue)
        damage = toll.damage + toll.fatigue - forced
        return Walked(spaces, cost, move_actions, fatigue, damage, forced)

    def _routes(self) -> dict[Footprint, tuple[Toll, int]]:
        """The toll and the cost of the best route to each other place."""
        budget = self.points(self.move_actions, self.stamina)
        if not budget:
            return {}
        routes = walking.reach(self._game, self._figure, self.turn, budget)
        if self.mover.shape == (1, 1):
            return {
                (space,): (toll_of(route, self._warnings), route.cost)
                for space, route in routes.items()
            }
        best: dict[Footprint, tuple[Toll, int]] = {}
        # With points in hand, a shift on the spot is free, and so could go on for ever.
        barred = self.mover.occupied.union(self._figure.spaces if self.turn.movement else ())
        for space, route in sorted(routes.items(), key=lambda item: item[1][:2]):
            for spaces in self._grid.footprints(space, self.mover.shape, barred):
                if spaces not in best:
                    best[spaces] = toll_of(route, self._warnings), route.cost
        return best
