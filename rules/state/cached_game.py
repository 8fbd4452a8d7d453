"""A read-only game that caches its figures' sheets and modifiers."""

from functools import cached_property

from msgspec import structs

from rules.board.model import Footprint
from rules.cards.schema.power_types import Modifier
from rules.cards.schema.sheet import CardInPlay, Sheet
from rules.state.figure import Figure
from rules.state.game import Game, SomeStats


class CachedGame(Game):
    """A game that works out each sheet and modifier list only once.

    It shares its parts with the game that it was made from, so neither may be changed while it is
    in use.
    """

    @classmethod
    def of(cls, game: Game) -> "CachedGame":
        """Wrap a game in a cache, unless it is cached already."""
        if isinstance(game, CachedGame):
            return game
        cached = cls(*structs.astuple(game))
        cached.library = game.library
        return cached

    @cached_property
    def known_sheets(self) -> dict[int, Sheet]:
        return {figure.id: sheet for figure, sheet in super().sheets()}

    @cached_property
    def _known_modifiers(self) -> dict[SomeStats, list[tuple[Figure, CardInPlay, Modifier]]]:
        return {}

    def sheet(self, figure: Figure) -> Sheet:
        return self.known_sheets.get(figure.id) or super().sheet(figure)

    def sheets(self) -> list[tuple[Figure, Sheet]]:
        known = self.known_sheets
        return [(figure, known[figure.id]) for figure in self.figures]

    def modifiers(self, stats: SomeStats) -> list[tuple[Figure, CardInPlay, Modifier]]:
        if stats not in self._known_modifiers:
            self._known_modifiers[stats] = super().modifiers(stats)
        return self._known_modifiers[stats]

    def with_figure_at(self, figure: Figure, spaces: Footprint) -> "CachedGame":
        """Return a copy of the game in which `figure` stands on `spaces`.

        The copy shares this game's caches, because no sheet depends on where a figure stands.
        """
        moved = structs.replace(figure, spaces=spaces)
        figures = [moved if other.id == figure.id else other for other in self.figures]
        imagined = structs.replace(self, figures=figures)
        imagined.library, imagined.known_sheets = self.library, self.known_sheets
        imagined._known_modifiers = self._known_modifiers
        return imagined
