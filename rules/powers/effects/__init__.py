"""Performing effects. Each module here registers the verbs of one subject."""

from rules.powers.effects import (
    attacking,
    dealing,
    flow,
    handling,
    harm,
    journeying,
    moving,
    questing,
    searching,
    summoning,
)
from rules.powers.effects.run import possible, resolve

__all__ = [
    "attacking",
    "dealing",
    "flow",
    "handling",
    "harm",
    "journeying",
    "moving",
    "possible",
    "questing",
    "resolve",
    "searching",
    "summoning",
]
