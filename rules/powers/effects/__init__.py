"""Performing effects. Each module here registers the verbs of one subject."""

from rules.powers.effects import attacking, flow, harm, moving, searching
from rules.powers.effects.run import possible, resolve

__all__ = ["attacking", "flow", "harm", "moving", "possible", "resolve", "searching"]
