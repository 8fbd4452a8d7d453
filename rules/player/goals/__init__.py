"""What a quest wants of each side, read from the quest's own powers."""

from rules.player.goals.goal_types import Errand, Goals
from rules.player.goals.reading import read_goals

__all__ = ["Errand", "Goals", "read_goals"]
