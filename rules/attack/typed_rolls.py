"""Stores a roll that a player typed with a card, until one of its effects needs a roll."""

from rules.dice import Typed
from rules.state.steps import Scope

_PREFIX = "typed "


def keep(scope: Scope, typed: Typed) -> None:
    """Store the typed roll among the scope's numbers."""
    parts = {"hearts": typed.hearts, "surges": typed.surges, "miss": int(typed.miss)}
    parts |= {f"shields {place}": shields for place, shields in enumerate(typed.shields)}
    if typed.range is not None:
        parts["range"] = typed.range
    scope.numbers |= {_PREFIX + name: number for name, number in parts.items()}


def take(scope: Scope) -> Typed | None:
    """Remove the typed roll and return it, so that it stands for one roll only."""
    if f"{_PREFIX}hearts" not in scope.numbers:
        return None
    kept = [name for name in scope.numbers if name.startswith(_PREFIX)]
    parts = {name.removeprefix(_PREFIX): scope.numbers.pop(name) for name in kept}
    shields = tuple(number for name, number in parts.items() if name.startswith("shields"))
    return Typed(
        bool(parts.get("miss")),
        parts["hearts"],
        parts.get("surges", 0),
        parts.get("range"),
        shields,
    )
