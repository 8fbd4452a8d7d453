"""The campaigns that the bot can follow (LOR-1), read from the files in `campaigns`.

Only names, order and routes are known to us. Setups and most rewards are the table's to read from
its own book.
"""

from pathlib import Path

from msgspec import toml

from rules.cards.verbs.deck_verbs import Icon
from rules.quests.campaign_types import Stage, Tree, Winners

_FILES = sorted((Path(__file__).parent / "campaigns").glob("*.toml"))
_TREES = [toml.decode(path.read_bytes(), type=Tree) for path in _FILES]
_STAGES = [stage for tree in _TREES for stage in tree.stages]
_QUESTS = {quest.name: quest for tree in _TREES for quest in tree.quests}


def _names(stages: list[Stage]) -> tuple[str, ...]:
    return tuple(quest.name for stage in stages for quest in stage.quests)


CAMPAIGNS = {tree.name: tree for tree in _TREES}
USUAL = "Labyrinth of Ruin"
EVERY_QUEST = tuple(_QUESTS)
"""The quests of every campaign. The lists below also cover every campaign."""
INTRODUCTIONS = _names([stage for stage in _STAGES if stage.kind == "introduction"])
INTERLUDES = _names([stage for stage in _STAGES if stage.kind == "interlude"])
ACT_TWO = _names([stage for stage in _STAGES if stage.kind == "quest" and stage.act == 2])
FINALES = _names([stage for stage in _STAGES if stage.kind == "finale"])
ALLY_REWARDS = {quest.name: quest.ally for quest in _QUESTS.values() if quest.ally}


def route(quest: str) -> tuple[Icon, ...] | None:
    """The travel icons on the way to a quest, if we know them."""
    return _QUESTS[quest].route if quest in _QUESTS else None


def may_give_ally(quest: str, ally: str) -> bool:
    """Whether a quest can reward this ally.

    If our data names no ally, any quest but an introduction can, and the quest book decides.
    """
    if quest in ALLY_REWARDS:
        return ally == ALLY_REWARDS[quest]
    return quest not in INTRODUCTIONS


def followed(winners: Winners, campaign: str = "") -> Tree:
    """The campaign of the last known quest, or else the one of that name."""
    for quest in reversed(list(winners)):
        for tree in _TREES:
            if quest in tree.names:
                return tree
    return CAMPAIGNS.get(campaign, CAMPAIGNS[USUAL])


def suggested(winners: Winners, act: int, ally: str, campaign: str = "") -> tuple[str, ...]:
    """What comes next, given who won each quest played."""
    return followed(winners, campaign).due(winners, act, ally)
