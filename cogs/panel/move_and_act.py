"""Where a figure on a map could do something after walking, and how that is offered."""

from collections.abc import Callable, Iterable, Set

from msgspec import structs

from cogs.panel.offer_types import Offer, Tone
from rules.board.model import Space, span
from rules.engine.referee import allowed
from rules.movement import action_positions
from rules.movement.action_positions import ActionPosition
from rules.moves.play.move_and_act import Approach, Deed
from rules.moves.play.walk import Walk
from rules.powers.route_warnings import RouteWarnings
from rules.state import Figure, Ref
from rules.state.cached_game import CachedGame
from rules.state.table import Table
from rules.text import names
from rules.turns import action_limits


class Approaches:
    """Geometry only proposes a stand. The action's own `check` has the last word on it."""

    def __init__(self, table: Table, figure: Figure) -> None:
        self.table, self.game, self.figure = table, CachedGame.of(table.game), figure
        self.stands = action_positions.within_reach(self.game, figure)
        self._warnings = RouteWarnings(table, figure)
        self._by_space: dict[Space, list[ActionPosition]] = {}
        for stand in self.stands:
            for space in stand.spaces:
                self._by_space.setdefault(space, []).append(stand)

    @property
    def spaces(self) -> Set[Space]:
        """All that it could cover."""
        return self._by_space.keys()

    def on_any_of(self, spaces: Iterable[Space]) -> list[ActionPosition]:
        """Cheapest first."""
        return sorted({stand for space in spaces for stand in self._by_space.get(space, ())})

    def plan(self, deed: Deed, about: Ref, using: str = "") -> Approach:
        """An approach with its walk yet to be filled in."""
        return Approach(self.figure.id, deed, "", about=about, using=using)

    def works(self, plan: Approach, stand: ActionPosition) -> bool:
        there = self.game.with_figure_at(self.figure, stand.spaces)
        return allowed(structs.replace(self.table, game=there), plan.action())

    def warned(self, facts: list[str], walk: Walk) -> str:
        """An offer's detail: these facts, after a warning of the cards that the walk sets off."""
        if self._warnings.possible:
            route = walk.route(
                self.game, self.figure, action_limits.turn_of(self.game, self.figure)
            )
            facts = [self._warnings.along(route), *facts]
        return " · ".join(filter(None, facts))

    def offer(self, label: str, plan: Approach, stand: ActionPosition, facts: list[str]) -> Offer:
        if not stand.moves:
            return Offer(f"{label}, from here", plan.action(), Tone.ACT, " · ".join(facts))
        to = span(stand.spaces)
        move = structs.replace(plan, to=to, fatigue=stand.fatigue)
        # The same space may be offered twice, by an action and by fatigue.
        price = f" 💧{stand.fatigue}" if stand.fatigue else ""
        return Offer(f"{label}, from {to}{price}", move, Tone.ACT, self.warned(facts, move.walk()))


def worth_offering(
    options: list[ActionPosition], best: Callable[[list[ActionPosition]], ActionPosition | None]
) -> list[ActionPosition]:
    """The best stand and, if that takes a move action, the best that saves it by fatigue."""
    first = best(options)
    if first is None:
        return []
    if first.takes_action and (second := best([s for s in options if not s.takes_action])):
        return [first, second]
    return [first]


def price(stand: ActionPosition) -> str:
    if not stand.moves:
        return "no move"
    moves = names.counted(stand.moves, "move")
    if not stand.fatigue:
        return moves
    if stand.takes_action:
        return f"{moves}: action and {stand.fatigue} fatigue"
    return f"{moves}: {stand.fatigue} fatigue, no action"
