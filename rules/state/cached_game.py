"""A game that is only looked at, so that what its cards add up to is worked out once."""

from functools import cached_property

from msgspec import structs

from rules.board.model import Footprint
from rules.cards.schema.power_types import Modifier
from rules.cards.schema.sheet import CardInPlay, Sheet
from rules.state.figure import Figure
from rules.state.game import Game, SomeStats


class CachedGame(Game):
    """It shares its parts with the game that it was made from. Neither may change meanwhile."""

    @classmethod
    def of(cls, game: Game) -> "CachedGame":
        if isinstance(game, CachedGame):
            return game
        still = cls(*structs.astuple(game))
        still.library = game.library
        return still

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
        """Where a figure stands changes no sheet, so what is known stays so."""
        moved = structs.replace(figure, spaces=spaces)
        figures = [moved if other.id == figure.id else other for other in self.figures]
        imagined = structs.replace(self, figures=figures)
        imagined.library, imagined.known_sheets = self.library, self.known_sheets
        imagined._known_modifiers = self._known_modifiers
        return imagined
