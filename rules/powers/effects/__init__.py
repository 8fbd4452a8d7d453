"""Performing effects. Each module here registers the verbs of one subject."""

from rules.powers.effects import (
    attack_effects,
    boost_effects,
    control_flow,
    deck_effects,
    dice_effects,
    door_effects,
    health_effects,
    lasting_effects,
    movement_effects,
    objective_effects,
    placing_effects,
    quest_effects,
    search_effects,
    summon_effects,
    travel_effects,
)
from rules.powers.effects.run import possible, resolve

__all__ = [
    "attack_effects",
    "boost_effects",
    "control_flow",
    "deck_effects",
    "dice_effects",
    "door_effects",
    "health_effects",
    "lasting_effects",
    "movement_effects",
    "objective_effects",
    "placing_effects",
    "possible",
    "quest_effects",
    "resolve",
    "search_effects",
    "summon_effects",
    "travel_effects",
]
