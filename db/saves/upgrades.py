"""Turning a save of one format into the next."""

from collections.abc import Callable
from typing import Any

UPGRADES: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
"""By format: turns that format's `game` object into the next format's."""
