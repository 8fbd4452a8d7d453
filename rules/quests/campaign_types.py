"""What a campaign is: its quests by name, their routes, and the stages that they come in."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from rules.cards.verbs.deck_verbs import Icon

Winners = Mapping[str, str]
"""Who won each quest that was played."""


class _Entry(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Wins(_Entry, frozen=True):
    """A condition on how many of these quests the heroes won. An unplayed quest is no win."""

    of: tuple[str, ...]
    at_least: int = 0
    at_most: int | None = None

    def hold(self, winners: Winners) -> bool:
        won = sum(winners.get(quest) == "heroes" for quest in self.of)
        return won >= self.at_least and (self.at_most is None or won <= self.at_most)


class CampaignQuest(_Entry, frozen=True):
    name: str
    route: tuple[Icon, ...] | None = None
    """The travel icons on the way to it, or None if we do not know them."""
    ally: str = ""
    """The ally that it gives."""
    branch: str = ""
    """The quest that it must follow."""
    wins: Wins | None = None


class Stage(_Entry, frozen=True):
    quests: tuple[CampaignQuest, ...]
    kind: Literal["introduction", "quest", "interlude", "finale"] = "quest"
    act: Literal[1, 2] = 1
    plays: int = 1
    """How many of its quests are played."""
    disputed: bool = False
    """Whether sources differ on what opens its quests. If so, all are offered, likeliest first."""

    def played(self, winners: Winners) -> int:
        return sum(quest.name in winners for quest in self.quests)


class Tree(_Entry, frozen=True):
    name: str
    stages: tuple[Stage, ...]

    @property
    def quests(self) -> list[CampaignQuest]:
        return [quest for stage in self.stages for quest in stage.quests]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(quest.name for quest in self.quests)

    def due(self, winners: Winners, act: int, ally: str) -> tuple[str, ...]:
        """List the quests that can be played next. `winners` may start mid-campaign."""
        stage = self._stage_due(winners, act, ally)
        if stage is None:
            return ()
        forks = [quest for quest in self.quests if quest.ally]
        taken = [q.name for q in forks if q.name in winners] or [
            q.name for q in forks if q.ally == ally
        ]
        left = [quest for quest in stage.quests if quest.name not in winners]
        if taken:
            left = [quest for quest in left if quest.branch in ("", *taken)]
        opened = [quest.name for quest in left if not quest.wins or quest.wins.hold(winners)]
        if stage.disputed:
            opened += [quest.name for quest in left if quest.name not in opened]
        return tuple(opened)

    def _stage_due(self, winners: Winners, act: int, ally: str) -> Stage | None:
        if self.stages[-1].played(winners):
            return None
        stages = [stage for stage in self.stages if stage.act == act]
        due = 0
        for index, stage in enumerate(stages):
            # In a record that starts mid-campaign, an ally shows that its quest was played.
            gave_ally = ally and any(quest.ally == ally for quest in stage.quests)
            if gave_ally and not self.stages[0].played(winners):
                due = index + 1
            elif played := stage.played(winners):
                due = index + 1 if played >= stage.plays else index
        return stages[min(due, len(stages) - 1)]
