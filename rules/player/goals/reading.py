"""Working back from `win` to the steps that can be taken now."""

from rules.cards.vocabulary import SideName
from rules.player.goals.goal_types import Goals
from rules.state.table import Table


def read_goals(table: Table, side: SideName) -> Goals:
    """Return the side's next steps, as far as this view of the table shows them."""
    return Goals()
