"""Which of the enemy's cards, such as Web, a walk would set off on its way."""

from collections import Counter
from itertools import pairwise

from rules.board.grid import crow_flies
from rules.board.model import Space
from rules.board.pathfinding import Route
from rules.cards.verbs.figure_verbs import Defeat
from rules.cards.vocabulary import Moment, Who
from rules.figures.selectors import Selector
from rules.powers import triggers
from rules.state import Figure
from rules.state.cached_game import CachedGame
from rules.state.steps import Scope, Window
from rules.state.table import Table


class RouteWarnings:
    """Warnings for one figure's routes. They are valid until the game changes.

    Only public cards are checked, never the overlord's hand.
    """

    def __init__(self, table: Table, figure: Figure) -> None:
        self._game, self._figure = CachedGame.of(table.game), figure
        self._sources = {
            moment: [
                source
                for source in triggers.sources(table, moment, [figure.id])
                if source.power.compulsory
                and source.owner
                and source.owner.standing
                and source.owner.opposes(figure)
            ]
            for moment in (Moment.LEAVES_SPACE, Moment.ENTERS_SPACE, Moment.TURN_ENDS)
        }
        self.possible = any(self._sources.values())
        """Whether any such card is in play."""
        self._known: dict[tuple[Moment, Space], list[triggers.Source]] = {}
        self._by_step: dict[tuple[Space, Space], list[triggers.Source]] = {}

    def along(self, route: Route) -> str:
        """The warning for a route, such as `⚠️ sets off Web ×2`, or an empty string."""
        cards = Counter(source.label for source in self.set_off_by(route))
        counted = [card if times == 1 else f"{card} ×{times}" for card, times in cards.items()]
        return f"⚠️ sets off {', '.join(counted)}" if counted else ""

    def set_off_by(self, route: Route) -> list[triggers.Source]:
        """The powers that a route sets off, each as often as it does so."""
        if not self.possible:
            return []
        # A climb out of a pit is a route of one space, the one that it leads to.
        steps = route.steps if len(route.steps) > 1 else (self._figure.spaces[0], route.end)
        found = []
        for step in pairwise(steps):
            if step not in self._by_step:
                leaving = self._set_off(Moment.LEAVES_SPACE, step[0])
                self._by_step[step] = leaving + self._set_off(Moment.ENTERS_SPACE, step[1])
            found += self._by_step[step]
        return found

    def defeats_at(self, space: Space) -> bool:
        """Whether a card would defeat the figure for ending its turn in this space."""
        powers = (source.power for source in self._set_off(Moment.TURN_ENDS, space))
        return any(Defeat(who="subject") in power.effects for power in powers)

    def _set_off(self, moment: Moment, space: Space) -> list[triggers.Source]:
        if (moment, space) not in self._known:
            near = [source for source in self._sources[moment] if not _is_too_far(source, space)]
            self._known[moment, space] = self._matching(moment, space, near) if near else []
        return self._known[moment, space]

    def _matching(
        self, moment: Moment, space: Space, sources: list[triggers.Source]
    ) -> list[triggers.Source]:
        game = self._game.with_figure_at(self._figure, (space,))
        numbers = {"empty": 1, "walking": 1, "stepped": 1}
        window = Window(moment, Scope("", None, {"subject": [self._figure.id]}, numbers))
        return [
            match.source
            for match in triggers.matching(game, window, sources)
            if Selector(game, match.scope).may_hold(match.source.power.only_if)
        ]


def _is_too_far(source: triggers.Source, space: Space) -> bool:
    """Whether the power works only near its one owner, and the space is plainly farther away."""
    who, owner = source.power.subject, source.owner
    if not (isinstance(who, Who) and who.of == "owner" and owner and owner.spaces):
        return False
    radius = 1 if who.adjacent else who.within
    if radius is None or source.scope.roles["owner"] != [owner.id]:
        return False
    return crow_flies(owner.spaces, (space,)) > radius
