"""The move action."""

import re

from rules.board.model import Footprint, Space, Terrain, parse_spaces
from rules.board.paths import Route
from rules.cards.library import Kind
from rules.cards.schema import Condition
from rules.context import Context
from rules.encounter import allowance, movement, setup
from rules.errors import Choice, Refusal
from rules.figures import health, positions, unknown_stats
from rules.moves.base import Action, check_amount
from rules.state import Figure, Game, Turn
from rules.text import names

MAX_WAYPOINTS = 12
DENY_A_MOVE = ("ALLY-6", "COND-7", "COND-8")
"""The rules that leave a figure no move action. With one of them bent, it has its Speed."""


class Walk(Action, frozen=True):
    """Spends what is left of a paused move, and takes one move action if that is too little."""

    spaces: int = 0
    to: str = ""
    fatigue: int = 0

    def _budget(self, game: Game, figure: Figure, turn: Turn) -> int:
        return movement.points(game, figure, turn) + self.fatigue

    def _filling(self, game: Game, figure: Figure) -> Footprint:
        """A large figure's last stop may be given as two corners."""
        if len(figure.spaces) > 1 and re.search(r"[-–]\s*\w+\s*$", self.to):
            return setup.footprint_at(game, figure, tuple(parse_spaces(self.to)[-2:]))
        return ()

    def _route(self, game: Game, figure: Figure, turn: Turn) -> Route:
        waypoints, budget = parse_spaces(self.to), self._budget(game, figure, turn)
        if len(waypoints) > MAX_WAYPOINTS:
            raise Refusal(f"A move has at most {MAX_WAYPOINTS} waypoints.")
        if filling := self._filling(game, figure):
            # It need only step into the nearest of those spaces, and expand from there.
            near = movement.reach(game, figure, turn, budget + movement.OVERREACH)
            goal = min(filling, key=lambda space: near[space][:2] if space in near else (99, 99))
            waypoints[-2:] = [goal]
        return movement.plan(game, figure, turn, waypoints, budget)

    def _takes_action(self, game: Game, figure: Figure, turn: Turn, cost: int | None) -> bool:
        """`cost` is None for a move of unsaid length: a whole action, if there is one to take."""
        if positions.stands_in(game, figure, Terrain.PIT):
            return True
        if cost is None:
            return not turn.movement or movement.points(game, figure, turn) > turn.movement
        return cost > turn.movement + self.fatigue

    def check_act(self, ctx: Context, figure: Figure) -> None:
        game, name = ctx.game, figure.name
        turn, on_map = allowance.turn_of(game, figure), positions.grid(game, figure) is not None
        speed = movement.speed(game, figure, turn)
        check_amount(self.spaces, 0)
        if self.fatigue:
            self._check_fatigue(ctx, figure)
        cost = self.spaces or None
        if on_map:
            cost = self._route(game, figure, turn).cost if self.to else None
        climbing = positions.stands_in(game, figure, Terrain.PIT)
        if self._takes_action(game, figure, turn, cost):
            if figure.kind is Kind.ALLY and turn.movement and not allowance.actions_left(turn):
                left = names.counted(turn.movement, "movement point")
                ctx.forbid(f"{name} has used both actions, and has only {left} left.", "ALLY-6")
            allowance.check_action(ctx, figure, doing="move")
            if Condition.IMMOBILIZED in figure.conditions and not climbing:
                ctx.forbid(f"{name} is Immobilized, and cannot take a move action.", "COND-8")
        most = turn.movement + self.fatigue + (speed or 0) + (1 if climbing else 0)
        if cost and speed is not None and cost > most:
            left = f" and {turn.movement} left over" if turn.movement else ""
            ctx.forbid(
                f"That takes {cost} movement points, and {name} has Speed {speed}{left}. "
                "Choose a nearer space.",
                "MOVE-1",
            )
        if on_map and not self.to and not self._reach(ctx, figure, turn, glance=True):
            raise Refusal(f"{name} has nowhere to move to.")

    def _check_fatigue(self, ctx: Context, figure: Figure) -> None:
        check_amount(self.fatigue)
        stamina = ctx.game.sheet(figure).stamina
        if figure.kind is not Kind.HERO:
            raise Refusal(f"{figure.name} has no Stamina, so cannot take fatigue to move.")
        if Condition.IMMOBILIZED in figure.conditions:
            ctx.forbid(f"{figure.name} is Immobilized, and cannot take fatigue to move.", "COND-8")
        if stamina is not None and figure.fatigue + self.fatigue > stamina:
            ctx.forbid(f"{figure.name} has {figure.fatigue} fatigue of {stamina} Stamina.", "FAT-1")

    def _reach(
        self, ctx: Context, figure: Figure, turn: Turn, glance: bool = False
    ) -> dict[Space, Route]:
        game = ctx.game
        budget = self._budget(game, figure, turn)
        if any(map(ctx.allows, DENY_A_MOVE)) or movement.speed(game, figure, turn) is None:
            budget = max(budget, movement.speed(game, figure, turn) or 1)
        nearby = movement.reach(game, figure, turn, min(budget, 1)) if glance else {}
        return nearby or movement.reach(game, figure, turn, budget)

    def _ask_route(self, ctx: Context, figure: Figure, turn: Turn) -> Route:
        game, reach = ctx.game, self._reach(ctx, figure, turn)
        grid = positions.grid(game, figure)
        assert grid
        if not reach:
            raise Refusal(f"{figure.name} has nowhere to move to.")
        beside: dict[Space, list[str]] = {}
        others = [other for other in game.figures if other is not figure]
        for other in others:
            for space in other.spaces:
                for near in grid.around(space):
                    if grid.joined(space, near) and other.label not in beside.setdefault(near, []):
                        beside[near].append(other.label)
        spaces = sorted(reach)
        choices = [
            Choice(str(s), str(s), _route_detail(reach[s], beside.get(s, []))) for s in spaces
        ]
        return reach[spaces[ctx.ask("to", f"Where does {figure.name} go?", choices)]]

    def act(self, ctx: Context, figure: Figure, turn: Turn) -> None:
        game, route, cost = ctx.game, None, self.spaces or None
        if positions.grid(game, figure):
            if game.sheet(figure).speed is None:
                unknown_stats.number(ctx, figure, "speed")
                if not self.still_possible(ctx, figure):
                    return
            route = (
                self._route(game, figure, turn) if self.to else self._ask_route(ctx, figure, turn)
            )
            cost = route.cost
        speed = movement.speed(game, figure, turn)
        climbing = positions.stands_in(game, figure, Terrain.PIT)
        points = turn.movement + self.fatigue
        if self._takes_action(game, figure, turn, cost):
            allowance.spend(ctx, figure, turn)
            points += 1 if climbing else speed or 0
            health.remind(ctx, figure, "move")
        if self.fatigue:
            health.tire(ctx, figure, self.fatigue)
        if route:
            movement.walk(ctx, figure, route, self._filling(game, figure))
            turn.paused_at = route.end if len(figure.spaces) > 1 else None
        else:
            far = ""
            if cost:
                far = names.counted(cost, "space")
            elif speed is not None:
                far = f"up to {names.counted(points, 'space')}"
            to = f"to {names.clean(self.to)}" if self.to else ""
            ctx.say(" ".join(filter(None, (figure.name, "moves", far, to))) + ".")
        turn.movement = max(0, points - (cost or points))
        if positions.stands_in(game, figure, Terrain.PIT):
            turn.movement = 0


def _route_detail(route: Route, beside: list[str]) -> str:
    parts = [
        names.counted(route.cost, "movement point"),
        f"{route.damage} damage" if route.damage else "",
        f"next to {', '.join(beside)}" if beside else "",
    ]
    return " · ".join(filter(None, parts))
