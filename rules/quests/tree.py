"""The nineteen quests of Labyrinth of Ruin and their branching order (LOR-1).

Only the tree is known to us. Setups and most rewards are the table's to read from its own book.
"""

from collections.abc import Mapping

INTRODUCTION = "Ruinous Whispers"
BRANCHES = {
    "Gathering Foretold": (
        ("Reclamation", "Fury of the Tempest"),
        ("Through the Mist", "Back from the Dead"),
    ),
    "Honor Among Thieves": (
        ("Barrow of Barris", "Fury of the Tempest"),
        ("Secrets in Stone", "Back from the Dead"),
    ),
}
ALLY_REWARDS = {"Gathering Foretold": "Serena", "Honor Among Thieves": "Raythen"}
INTERLUDES = ("Pilgrimage", "Fortune and Glory")
DECIDER = "Tipping the Scales"
ACT_TWO = (
    "Heart of the Wilds",
    "Fountain of Insight",
    "Web of Power",
    "Let the Truth be Buried",
    "Fire and Brimstone",
    DECIDER,
)
FINALES = ("Endless Night", "A Glimmer of Hope")


def _step(index: int, branches: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for branch in branches for name in BRANCHES[branch][index]))


ALL = (
    INTRODUCTION,
    *BRANCHES,
    *_step(0, list(BRANCHES)),
    *_step(1, list(BRANCHES)),
    *INTERLUDES,
    *ACT_TWO,
    *FINALES,
)


def may_give_ally(quest: str, ally: str) -> bool:
    """Where the tree does not say, the table's quest book does."""
    if quest in ALLY_REWARDS:
        return ally == ALLY_REWARDS[quest]
    return quest != INTRODUCTION


def suggested(winners: Mapping[str, str], act: int, ally: str) -> tuple[str, ...]:
    """What comes next, given who won each quest played. The record may start mid-campaign."""
    if any(name in winners for name in FINALES):
        return ()
    if act == 2:
        left = tuple(name for name in ACT_TWO if name not in winners)
        if len(ACT_TWO) - len(left) < 3:
            return left
        return FINALES[::-1] if winners.get(DECIDER) == "heroes" else FINALES
    branches = (
        [name for name in BRANCHES if name in winners]
        or [name for name in BRANCHES if ALLY_REWARDS[name] == ally]
        or list(BRANCHES)
    )
    steps = [(INTRODUCTION,), tuple(BRANCHES), _step(0, branches), _step(1, branches), INTERLUDES]
    reached = [index for index, step in enumerate(steps[:-1]) if any(n in winners for n in step)]
    # In a record that starts mid-campaign, an ally shows that its quest was played.
    if ally in ALLY_REWARDS.values() and INTRODUCTION not in winners:
        reached.append(1)
    return steps[max(reached, default=-1) + 1]
