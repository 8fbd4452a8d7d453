"""The move action."""

import re

from msgspec import structs

from rules.board.model import Footprint, Space, Terrain, parse_spaces, span
from rules.board.pathfinding import Route
from rules.cards.values import Condition, Kind
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.figures import health, positions, unknown_stats
from rules.movement import destinations, walking
from rules.movement.walking import LegalMove
from rules.moves.base import Action, check_amount
from rules.powers.route_warnings import RouteWarnings
from rules.state import MAX_COUNT, Figure, Game, Turn
from rules.state.steps import WalkInProgress
from rules.text import names
from rules.turns import action_limits

MAX_WAYPOINTS = 12
DENY_A_MOVE = ("ALLY-6", "COND-7", "COND-8", "OL-6", "ROUND-7")
"""The rules that can forbid a move action. If one is overridden, the figure gets its Speed."""


class Walk(Action, frozen=True):
    """Move a figure, using leftover movement points first and a move action if it needs more."""

    spaces: int = 0
    to: str = ""
    fatigue: int = 0
    no_action: bool = False
    """Whether to offer only the moves that leftover points and a hero's fatigue can pay for."""

    def _points_from_fatigue(self, game: Game, figure: Figure) -> int:
        return self.fatigue and self.fatigue * walking.per_fatigue(game, figure)

    def _budget(self, game: Game, figure: Figure, turn: Turn) -> int:
        return walking.points(game, figure, turn) + self._points_from_fatigue(game, figure)

    def filling(self, game: Game, figure: Figure) -> Footprint:
        """Return the spaces that a large figure ends on, if `to` ends with two corners."""
        if len(figure.spaces) > 1 and re.search(r"[-–]\s*\w+\s*$", self.to):
            return positions.footprint_at(game, figure, tuple(parse_spaces(self.to)[-2:]))
        return ()

    def route(self, game: Game, figure: Figure, turn: Turn) -> Route:
        """Plan the route through the waypoints in `to`."""
        waypoints, budget = parse_spaces(self.to), self._budget(game, figure, turn)
        if len(waypoints) > MAX_WAYPOINTS:
            raise Refusal(f"A move has at most {MAX_WAYPOINTS} waypoints.")
        if filling := self.filling(game, figure):
            on_the_spot = walking.turns_on_the_spot(game, figure, turn)
            if len(waypoints) == 2 and filling in on_the_spot:
                return on_the_spot[filling]
            # It need only step into the nearest of those spaces, and expand from there.
            near = walking.reach(game, figure, turn, budget)
            if near.keys().isdisjoint(filling):
                near = walking.reach(game, figure, turn, budget + walking.OVERREACH)
            goal = min(filling, key=lambda space: near[space][:2] if space in near else (99, 99))
            waypoints[-2:] = [goal]
        return walking.plan(game, figure, turn, waypoints, budget)

    def takes_action(self, game: Game, figure: Figure, turn: Turn, cost: int | None) -> bool:
        """Whether the move needs a new move action.

        `cost` is None if no distance was given. Such a move takes a whole action, if there is one
        to take.
        """
        if positions.stands_in(game, figure, Terrain.PIT):
            return True
        if cost is None and self.no_action:
            return False
        if cost is None:
            return not turn.movement or walking.points(game, figure, turn) > turn.movement
        # A large figure turns on the spot for no points, but only while it has some.
        return max(1, cost) > turn.movement + self._points_from_fatigue(game, figure)

    def _in_move_action(self, game: Game, figure: Figure, turn: Turn, cost: int | None) -> bool:
        """Whether the walk starts a move action, or goes on with one that has points left."""
        if positions.stands_in(game, figure, Terrain.PIT):
            return False
        paused = turn.move_actions > 0 and turn.movement > 0
        return paused or self.takes_action(game, figure, turn, cost)

    def check_act(self, ctx: Context, figure: Figure) -> None:
        game, name = ctx.game, figure.name
        turn, on_map = action_limits.turn_of(game, figure), positions.grid(game, figure) is not None
        speed = walking.speed(game, figure, turn)
        check_amount(self.spaces, 0)
        if self.fatigue:
            self._check_fatigue(ctx, figure)
        if self.no_action and not turn.movement and not walking.spare_stamina(game, figure):
            raise Refusal(f"{name} has no movement points left, and can take no fatigue for more.")
        cost = self.spaces or None
        if on_map:
            cost = self.route(game, figure, turn).cost if self.to else None
        climbing = positions.stands_in(game, figure, Terrain.PIT)
        if self.takes_action(game, figure, turn, cost):
            if figure.kind is Kind.ALLY and turn.movement and not action_limits.actions_left(turn):
                left = names.counted(turn.movement, "movement point")
                ctx.forbid(f"{name} has used both actions, and has only {left} left.", "ALLY-6")
            action_limits.check_action(ctx, figure, doing="move")
            if Condition.IMMOBILIZED in figure.conditions and not climbing:
                ctx.forbid(f"{name} is Immobilized, and cannot take a move action.", "COND-8")
            if not climbing and (limit := action_limits.move_limit(game, figure, turn)):
                ctx.forbid(*limit)
        most = (
            turn.movement
            + self._points_from_fatigue(game, figure)
            + (speed or 0)
            + (1 if climbing else 0)
        )
        if cost and speed is not None and cost > most:
            left = f" and {turn.movement} left over" if turn.movement else ""
            ctx.forbid(
                f"That takes {cost} movement points, and {name} has Speed {speed}{left}. "
                "Choose a nearer space.",
                "MOVE-1",
            )
        if on_map and not self.to and not self._can_go(ctx, figure, turn):
            raise Refusal(f"{name} has nowhere to move to.")

    def _check_fatigue(self, ctx: Context, figure: Figure) -> None:
        check_amount(self.fatigue)
        stamina = ctx.game.sheet(figure).stamina
        if figure.kind is not Kind.HERO:
            raise Refusal(f"{figure.name} has no Stamina, so cannot take fatigue to move.")
        if Condition.IMMOBILIZED in figure.conditions:
            ctx.forbid(f"{figure.name} is Immobilized, and cannot take fatigue to move.", "COND-8")
        if stamina is not None and figure.fatigue + self.fatigue > stamina:
            ctx.forbid(
                f"{figure.name} has {figure.fatigue} fatigue and {stamina} Stamina, so cannot "
                f"take {self.fatigue} more.",
                "FAT-1",
            )

    def _can_go(self, ctx: Context, figure: Figure, turn: Turn) -> bool:
        """Whether the figure has anywhere to go. One step is tried first, as that is cheap."""
        game = ctx.game
        in_pit = positions.stands_in(game, figure, Terrain.PIT)
        has_points = self.no_action or self._budget(game, figure, turn) > 0
        if has_points and not in_pit and walking.reach(game, figure, turn, 1):
            return True
        return bool(self._destinations(ctx, figure, turn))

    def _destinations(self, ctx: Context, figure: Figure, turn: Turn) -> dict[Space, LegalMove]:
        """Return the destinations to offer.

        They are the legal moves, unless the command adds fatigue or overrides a rule.
        """
        game, speed = ctx.game, walking.speed(ctx.game, figure, turn)
        if self.no_action:
            return walking.legal_moves(game, figure, move_action=False)
        budget = self._budget(game, figure, turn)
        if any(map(ctx.allows, DENY_A_MOVE)) or speed is None:
            budget = max(budget, unknown_stats.HIGHEST_SPEED if speed is None else speed or 1)
        elif action_limits.can_act(game, figure) and not self.fatigue:
            return walking.legal_moves(game, figure)
        routes = walking.reach(game, figure, turn, budget)
        return {space: LegalMove(route) for space, route in routes.items()}

    def _ask_destination(
        self, ctx: Context, figure: Figure, turn: Turn
    ) -> tuple[LegalMove, Footprint]:
        """Return the chosen move and, if a large figure shifts on the spot, where it ends."""
        warn = RouteWarnings(ctx.table, figure).along
        ways = destinations.listed(
            ctx.game, figure, self._destinations(ctx, figure, turn), warn=warn
        )
        if not ways:
            raise Refusal(f"{figure.name} has nowhere to move to.")
        prompt = f"Where does {figure.name} go?"
        extra = action_limits.excess(ctx.game, figure, attack=False)
        if extra and not self.no_action and figure.kind is not Kind.ALLY:
            prompt += f" Another move would be a {extra}, which a card must allow."
        endings: list[tuple[LegalMove, Footprint]] = [(way, ()) for way, _ in ways]
        choices = [choice for _, choice in ways]
        if turn.movement if self.no_action else walking.points(ctx.game, figure, turn):
            for spaces, route in walking.turns_on_the_spot(ctx.game, figure, turn).items():
                endings.append((LegalMove(route), spaces))
                choices.append(Choice(span(spaces), span(spaces), "Shifts on the spot"))
        return endings[ctx.ask("to", prompt, choices)]

    def act(self, ctx: Context, figure: Figure, turn: Turn) -> None:
        game = ctx.game
        if not positions.grid(game, figure):
            self._act_off_the_map(ctx, figure, turn)
            return
        if walking.speed(game, figure, turn) is None:
            unknown_stats.number(ctx, figure, "speed")
            if not self.still_possible(ctx, figure):
                return
        if self.to:
            route, price, filling = self.route(game, figure, turn), 0, self.filling(game, figure)
        else:
            (route, price), filling = self._ask_destination(ctx, figure, turn)
        walk = structs.replace(self, fatigue=self.fatigue + price)
        move_action = walk._in_move_action(game, figure, turn, route.cost)
        points = walk._pay(ctx, figure, turn, route.cost)
        points = min(MAX_COUNT, max(points, route.cost))
        spaces = filling or walking.footprint(ctx, figure, route.end)
        walking.confirm_harm(ctx, figure, route, spaces)
        if route.cost and walking.interruptible(ctx):
            step, turn.movement = walking.as_step(figure, route, spaces), points
            step.move_action = move_action
            if turn is not action_limits.running_turn(game, figure):
                step.left = points
            ctx.then(step)
            return
        turn.movement = points - route.cost
        walking.walk(ctx, figure, route, spaces)
        turn.paused_at = route.end if len(figure.spaces) > 1 else None

    def _act_off_the_map(self, ctx: Context, figure: Figure, turn: Turn) -> None:
        walk = self
        if self.no_action and not turn.movement:
            spare = range(1, walking.spare_stamina(ctx.game, figure) + 1)
            prompt = "How many movement points, at 1 fatigue each?"
            if (each := walking.per_fatigue(ctx.game, figure)) > 1:
                prompt = f"How much fatigue, for {each} movement points each?"
            price = ctx.ask_number("ft", prompt, spare)
            walk = structs.replace(self, fatigue=price)
        move_action = walk._in_move_action(ctx.game, figure, turn, self.spaces or None)
        points = walk._pay(ctx, figure, turn, self.spaces or None)
        words = ["moves"]
        if self.spaces:
            words.append(names.counted(self.spaces, "space"))
        elif walking.speed(ctx.game, figure, turn) is not None:
            words.append(f"up to {names.counted(points, 'space')}")
        if self.to:
            words.append(f"to {names.clean(self.to)}")
        ctx.say(f"{figure.name} {' '.join(words)}.")
        ctx.did(figure, " ".join(words))
        turn.movement, turn.moved = max(0, points - (self.spaces or points)), True
        if walking.interruptible(ctx):
            left = self.spaces or None
            ctx.then(
                WalkInProgress(figure.id, [], left=left, unmapped=True, move_action=move_action)
            )

    def _pay(self, ctx: Context, figure: Figure, turn: Turn, cost: int | None) -> int:
        """Spend the action and the fatigue that the move takes. Returns its movement points."""
        game, points = ctx.game, turn.movement + self._points_from_fatigue(ctx.game, figure)
        if self.takes_action(game, figure, turn, cost):
            action_limits.spend(ctx, figure, turn)
            climbing = positions.stands_in(game, figure, Terrain.PIT)
            points += 1 if climbing else walking.speed(game, figure, turn) or 0
            health.remind(ctx, figure, "move")
            if not climbing:
                turn.move_actions = min(MAX_COUNT, turn.move_actions + 1)
                ctx.trigger(Moment.STARTS_MOVING, figure)
        if self.fatigue:
            health.suffer_fatigue(ctx, figure, self.fatigue)
            ctx.trigger(Moment.PAYS_TO_MOVE, figure, amount=self.fatigue)
        return points
