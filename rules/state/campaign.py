"""What lasts from quest to quest."""

from typing import Annotated, Literal

from msgspec import Meta, field

from rules.cards.values import Name, OptionalName
from rules.state.decks import Decks
from rules.state.limits import (
    MAX_GOLD,
    MAX_HEROES,
    MAX_ITEMS,
    MAX_QUESTS,
    Act,
    Count,
    Id,
    Saved,
)

MAX_RELICS = 30
Winner = Literal["heroes", "overlord", "nobody"]
Step = Literal["rewards", "relics", "shop", "xp", "quest"]


class Played(Saved):
    quest: Name
    winner: Winner


class Owned(Saved):
    name: Name
    hero: Id | None = None
    equipped: bool = False
    """In a hand or another slot, beside the figure's own weapon and armor."""


class OverlordRelic(Saved):
    name: Name
    wielder: Annotated[str, Meta(max_length=100)] = ""
    """The lieutenant who has it for this quest, in whichever encounters they appear."""
    out: bool = False
    """Its wielder was defeated in this quest."""


class CampaignPhase(Saved):
    """Where the table is between two quests, or in buying a one-off quest's head start."""

    step: Step = "rewards"
    whole_decks: Annotated[list[Act], Meta(max_length=2)] = []
    """The acts of which the shop shows every item left, in place of five (CAMP-8)."""
    dealt: bool = False
    """The shop's five have been shown, and coming back to it shows no others."""
    ready: Annotated[dict[str, Count], Meta(max_length=MAX_HEROES + 1)] = {}
    """The seats that are ready for the next quest, with the XP that each chose to save."""


class Campaign(Saved):
    """What the party has earned. A one-off game keeps its picks here too, with `running` off."""

    running: bool = False
    name: Name = "Labyrinth of Ruin"
    act: Act = 1
    ally: OptionalName = ""
    skills: list[Name] = []
    """Of every ally the party has had: a skill serves only the ally it belongs to (LOR-10)."""
    gold: Annotated[int, Meta(ge=0, le=MAX_GOLD)] = 0
    overlord_xp: Count = 0
    items: Annotated[list[Owned], Meta(max_length=MAX_ITEMS)] = []
    history: Annotated[list[Played], Meta(max_length=MAX_QUESTS)] = []
    relics: Annotated[list[OverlordRelic], Meta(max_length=MAX_RELICS)] = []
    decks: Decks = field(default_factory=Decks)
    phase: CampaignPhase | None = None
    replaced_gear: Annotated[list[Owned], Meta(max_length=MAX_ITEMS)] = []
    """Starting gear that is gone, where its hero has since had the shop's card of that name."""
    sold_gear: Annotated[list[Owned], Meta(max_length=MAX_ITEMS)] = []
    """Starting gear that its hero sold. Leaving the class takes those sales back."""

    @property
    def head_start(self) -> bool:
        """A one-off game is spending the XP and gold that it starts with."""
        return self.phase is not None and not self.running

    @property
    def counts_xp(self) -> bool:
        return self.running or self.head_start
