"""Offers that walk somewhere and act there, in one click."""

from collections.abc import Callable, Iterable, Set
from functools import cached_property
from itertools import groupby, islice

from msgspec import structs

from cogs.panel.offer_types import Offer, Tone
from rules.attack import legal_targets
from rules.board import bitboards
from rules.board.model import Footprint, Space, as_space, span
from rules.board.pathfinding import Route
from rules.board.sight import Sightlines
from rules.figures.positions import sightlines
from rules.legal import move_and_act
from rules.movement import walking
from rules.movement.action_positions import ActionPosition
from rules.moves.play.move_and_act import Approach, Deed
from rules.moves.play.walk import Walk
from rules.powers.route_warnings import RouteWarnings
from rules.state import Figure, Ref
from rules.state.table import Table
from rules.text import names
from rules.turns import action_limits


class Approaches:
    """The positions that a figure can act from, cheapest first. The first is where it stands."""

    def __init__(self, table: Table, figure: Figure, positions: list[ActionPosition]) -> None:
        self.table = table.cached()
        self.game, self.figure, self.positions = self.table.game, figure, positions
        self._warnings = RouteWarnings(table, figure)
        self._by_space: dict[Space, list[int]] = {}
        """The positions that cover each space, by their place in `positions`."""
        for place, position in enumerate(positions):
            for space in position.spaces:
                self._by_space.setdefault(space, []).append(place)

    @property
    def spaces(self) -> Set[Space]:
        """Every space that is part of one of the positions."""
        return self._by_space.keys()

    @cached_property
    def points(self) -> int:
        """The same spaces, as a set of points."""
        return bitboards.points(self.spaces)

    @cached_property
    def points_by_fatigue(self) -> dict[int, int]:
        """The points of the positions that cost each amount of fatigue, from none upward."""
        return {
            fatigue: bitboards.points(space for position in alike for space in position.spaces)
            for fatigue, alike in groupby(self.positions, lambda position: position.fatigue)
        }

    def on_any_of(self, spaces: Iterable[Space]) -> list[ActionPosition]:
        """The positions that cover any of these spaces, cheapest first."""
        places = {place for space in spaces for place in self._by_space.get(space, ())}
        return [self.positions[place] for place in sorted(places)]

    @cached_property
    def best_sightlines(self) -> Sightlines:
        """The most that the figure could see after a walk, to rule out positions quickly."""
        past = legal_targets.might_be_seen_past(self.game, self.figure)
        return sightlines(self.game, ignoring=[self.figure, *past])

    def plan(self, deed: Deed, about: Ref, using: str = "") -> Approach:
        """A move that walks and then acts, with no destination yet. `offer` fills that in."""
        return Approach(self.figure.id, deed, "", about=about, using=using)

    def is_legal(self, plan: Approach, position: ActionPosition) -> bool:
        return move_and_act.can_act_from(self.table, self.figure, position, plan.action())

    @cached_property
    def _shifts(self) -> Set[Footprint]:
        """The other ways that a large figure can stand without spending a movement point."""
        turn = action_limits.turn_of(self.game, self.figure)
        return walking.turns_on_the_spot(self.game, self.figure, turn).keys()

    def cost_text(self, position: ActionPosition) -> str:
        """What the walk to a position costs, such as "3 moves: action and 1 fatigue"."""
        if not position.moves:
            return "no move"
        if position.spaces in self._shifts:
            return "shifts on the spot"
        moves = names.counted(position.moves, "move")
        if not position.fatigue:
            return moves
        if position.takes_action:
            return f"{moves}: action and {position.fatigue} fatigue"
        return f"{moves}: {position.fatigue} fatigue, no action"

    def detail(self, facts: list[str], walk: Walk) -> str:
        """The line under a label: a warning of any card that the walk sets off, then the facts."""
        if self._warnings.possible:
            facts = [self._warnings.along(self._route(walk)), *facts]
        return " · ".join(filter(None, facts))

    def _route(self, walk: Walk) -> Route:
        """The route that a walk takes, from the search that found the positions if possible."""
        end = as_space(walk.to)
        # A harmless route is the one taken, since more movement never finds a better one.
        if end and (way := self._ways.get(end)) and not way.route.damage:
            return way.route
        return walk.route(self.game, self.figure, action_limits.turn_of(self.game, self.figure))

    @cached_property
    def _ways(self) -> dict[Space, walking.LegalMove]:
        """The way to each space.

        A large figure has none here, since its route depends on the spaces that it will fill.
        """
        return walking.legal_moves(self.game, self.figure) if len(self.figure.spaces) == 1 else {}

    def offer(
        self, label: str, plan: Approach, position: ActionPosition, facts: list[str]
    ) -> Offer:
        """The menu entry that carries out the plan from this position."""
        if not position.moves:
            return Offer(f"{label}, from here", plan.action(), Tone.ACT, " · ".join(facts))
        to = span(position.spaces)
        move = structs.replace(plan, to=to, fatigue=position.fatigue)
        # The same space may be offered twice, by an action and by fatigue.
        price = f" 💧{position.fatigue}" if position.fatigue else ""
        return Offer(f"{label}, from {to}{price}", move, Tone.ACT, self.detail(facts, move.walk()))


def worth_offering(
    ranked: Iterable[ActionPosition], is_legal: Callable[[ActionPosition], bool]
) -> list[ActionPosition]:
    """Pick the first legal position and, if it takes a move action, the first that does not."""
    remaining = iter(ranked)
    best = next(filter(is_legal, remaining), None)
    if best is None or not best.takes_action:
        return [best] if best else []
    by_fatigue = (p for p in remaining if not p.takes_action and is_legal(p))
    return [best, *islice(by_fatigue, 1)]
