"""Finding a figure by any of the names that the bot prints for it."""

from rules.state import Figure, Game
from rules.text import names


def in_play(game: Game) -> list[Figure]:
    """Return the figures in the encounter, the standing ones first."""
    present = (figure for figure in game.figures if not figure.away)
    return sorted(present, key=lambda figure: figure.defeated)


def called(game: Game, typed: str) -> Figure | None:
    """Find a figure by its whole name, alone or with its Health as in "Serena 5/8"."""
    for figure in in_play(game):
        if names.identity(figure.name) == names.identity(typed):
            return figure
    return next((f for f in in_play(game) if game.show(f).casefold() == typed.casefold()), None)


def labelled(game: Game, typed: str) -> Figure | None:
    """Find a figure by its label on the map."""
    return next((f for f in in_play(game) if f.label.casefold() == names.fold(typed)), None)


def resembling(game: Game, typed: str) -> list[Figure]:
    """Find figures by part of a name. Defeated ones count only if no other matches."""
    figures = {figure.name: figure for figure in in_play(game)}
    found = [figures[name] for name in names.matches(typed, figures)]
    return [figure for figure in found if figure.standing] or found
