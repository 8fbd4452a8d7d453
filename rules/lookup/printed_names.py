"""The figures that a look-up means, by any name that the bot prints for them."""

from rules.state import Figure, Game
from rules.text import names


def in_play(game: Game) -> list[Figure]:
    """Those that are standing come first."""
    present = (figure for figure in game.figures if not figure.away)
    return sorted(present, key=lambda figure: figure.defeated)


def called(game: Game, typed: str) -> Figure | None:
    """By its whole name, alone or with its Health as in "Serena 5/8"."""
    for figure in in_play(game):
        if names.identity(figure.name) == names.identity(typed):
            return figure
    return next((f for f in in_play(game) if game.show(f).casefold() == typed.casefold()), None)


def labelled(game: Game, typed: str) -> Figure | None:
    return next((f for f in in_play(game) if f.label.casefold() == names.fold(typed)), None)


def resembling(game: Game, typed: str) -> list[Figure]:
    """By part of a name. The defeated count only if nobody else fits."""
    figures = {figure.name: figure for figure in in_play(game)}
    found = [figures[name] for name in names.matches(typed, figures)]
    return [figure for figure in found if figure.standing] or found
