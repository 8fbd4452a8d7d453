"""A read-only game that caches its figures' sheets and modifiers."""

from functools import cached_property

from msgspec import structs

from rules.board.model import Footprint
from rules.cards.schema.sheet import Sheet
from rules.state.figure import Figure
from rules.state.game import Game
from rules.state.quest import Quest
from rules.state.sheet_index import SheetIndex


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
        cached.library, cached._index = game.library, game.sheet_index()
        cached.known_sheets = cached._index.sheets
        return cached

    @cached_property
    def known_sheets(self) -> dict[int, Sheet]:
        return super().sheet_index().sheets

    @cached_property
    def _index(self) -> SheetIndex:
        return SheetIndex({figure.id: self.known_sheets[figure.id] for figure in self.figures})

    def sheet(self, figure: Figure) -> Sheet:
        return self.known_sheets.get(figure.id) or super().sheet(figure)

    def sheet_index(self) -> SheetIndex:
        return self._index

    def with_quest(self, quest: Quest) -> "CachedGame":
        """Return a copy of the game with other turns or steps. The act must be the same."""
        return self._with_same_sheets(structs.replace(self, quest=quest))

    def with_figure_at(self, figure: Figure, spaces: Footprint) -> "CachedGame":
        """Return a copy of the game in which `figure` stands on `spaces`.

        The copy shares this game's caches, because no sheet depends on where a figure stands.
        """
        moved = structs.replace(figure, spaces=spaces)
        figures = [moved if other.id == figure.id else other for other in self.figures]
        return self._with_same_sheets(structs.replace(self, figures=figures))

    def _with_same_sheets(self, imagined: "CachedGame") -> "CachedGame":
        imagined.library, imagined.known_sheets = self.library, self.known_sheets
        imagined._index = self._index
        return imagined
