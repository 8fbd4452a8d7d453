"""Stores the space of a figure that is aimed at with a card, until one of its effects needs it."""

from rules.board.model import Space
from rules.figures import positions
from rules.state import Figure, Game
from rules.state.steps import Scope

TypedTarget = tuple[Figure, Space | None]


def find(game: Game, typed: str) -> TypedTarget:
    """The figure that a player typed, and its space if they typed that in place of its name."""
    space = positions.typed_space(game, typed)
    if space and (there := positions.figure_at(game, space)):
        return there, space
    return game.find(typed), None


def keep(scope: Scope, figure: Figure, space: Space | None) -> None:
    """Store the space among the scope's numbers."""
    if space and space in figure.spaces:
        scope.numbers[f"aim {figure.id}"] = figure.spaces.index(space)


def take(scope: Scope, figure: Figure) -> Space | None:
    """Remove the figure's stored space and return it."""
    index = scope.numbers.pop(f"aim {figure.id}", None)
    return figure.spaces[index] if index is not None and index < len(figure.spaces) else None
