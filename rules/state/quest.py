"""A quest under way: its round, turns and map."""

from enum import StrEnum
from typing import Annotated, TypeVar

from msgspec import Meta

from rules.board.model import Board, Space
from rules.cards.schema.power_types import Period
from rules.cards.values import Name, OptionalName, Text
from rules.cards.vocabulary import SideName
from rules.quests.quest_types import MAX_COUNTERS, MAX_GROUPS, MonsterGroup
from rules.state.attack import Attack, AwaitingDamage
from rules.state.limits import (
    MAX_COUNT,
    MAX_FIGURES,
    MAX_NOTES,
    Act,
    Bonus,
    Count,
    Id,
    Saved,
)
from rules.state.steps import (
    MAX_STEPS,
    DeferredMove,
    LastingEffect,
    PendingDamage,
    PendingDefeat,
    PendingEffects,
    PendingQuestion,
    PendingTest,
    Step,
    TurnChange,
    WalkInProgress,
    Window,
)

MAX_TURNS = 4


class Turn(Saved):
    """A hero's turn, or an ally's or monster's activation."""

    figure: Id
    actions: Count = 0
    attacks: Count = 0
    movement: Count = 0
    """Movement points left over from a paused move."""
    paused_at: Space | None = None
    """The space a large monster had shrunk to (MOVE-16)."""
    used: Annotated[list[Name], Meta(max_length=MAX_COUNT)] = []
    slowed: bool = False
    resting: bool = False
    bleeding: Count = 0
    """Actions whose Bleeding is yet to be paid, once they are resolved."""
    stunned: bool = False
    """It began this turn Stunned."""
    down: bool = False
    """It began this turn knocked out, so being down does not end it."""
    move_actions: Count = 0
    card_actions: Count = 0
    attacks_ended: Count = 0
    """Of every kind, free ones too."""
    settled: Count = 0
    """The actions that cards have had their chance to answer."""
    moved: bool = False
    unseen_by: Annotated[list[Id], Meta(max_length=MAX_FIGURES)] = []
    """The enemies that could not see it as this turn began."""
    more_actions: Bonus = 0
    """What cards add to the usual two."""
    extra: bool = False
    """An activation that a card gave, beside the round's own."""


AnyStep = (
    DeferredMove
    | PendingEffects
    | Window
    | PendingQuestion
    | TurnChange
    | PendingTest
    | PendingDamage
    | PendingDefeat
    | WalkInProgress
    | Attack
)
S = TypeVar("S", bound=Step)


class Phase(StrEnum):
    HEROES = "heroes"
    LAST_CHANCE = "last chance"
    OVERLORD = "overlord"


class Quest(Saved):
    name: Name
    encounter: Annotated[int, Meta(ge=1, le=MAX_COUNT)] = 1
    round: Annotated[int, Meta(ge=1, le=MAX_COUNT)] = 1
    phase: Phase = Phase.HEROES
    turns: Annotated[list[Turn], Meta(max_length=MAX_TURNS)] = []
    """The last is running. Under it may be a familiar's keeper, or whoever was cut in on."""
    loose_turns: Annotated[list[Turn], Meta(max_length=MAX_FIGURES)] = []
    """This round's actions of villagers and keeperless familiars, who act at any time."""
    steps: Annotated[list[AnyStep], Meta(max_length=MAX_STEPS)] = []
    """The last is on top."""
    in_force: Annotated[list[LastingEffect], Meta(max_length=MAX_STEPS)] = []
    last_lasting: int = 0
    used: dict[str, Period] = {}
    """The powers that are spent until their period is over."""
    unentered: AwaitingDamage | None = None
    hold: Text | None = None
    notes: Annotated[list[Text], Meta(max_length=MAX_NOTES)] = []
    board: Board | None = None
    act: Act = 1
    former_ally: OptionalName = ""
    """An ally that the party gave up in mid-encounter, which it finishes with its skills."""
    picked: Id | None = None
    """A figure chosen to go next, which has started no turn. It may since have left the game."""
    arrivals: Annotated[dict[str, Space], Meta(max_length=MAX_FIGURES)] = {}
    """Where each group last came onto this map."""
    counters: Annotated[dict[Name, Bonus], Meta(max_length=MAX_COUNTERS)] = {}
    unchosen: Annotated[list[MonsterGroup], Meta(max_length=2 * MAX_GROUPS)] = []
    """The open groups that the overlord has yet to choose. Play waits for them."""
    open_groups: dict[Name, Name] = {}
    """The card of each that is chosen, by what the quest calls it."""
    winner: SideName | None = None
    """Of this encounter, which is then over."""

    def topmost(self, kind: type[S]) -> S | None:
        return next((step for step in reversed(self.steps) if isinstance(step, kind)), None)

    @property
    def awaits(self) -> SideName | None:
        """The side that a waiting step needs."""
        match self.steps[-1:]:
            case [PendingQuestion(side=side) | Window(awaits=side)]:
                return side
        return None

    @property
    def attack(self) -> Attack | None:
        """The open attack: rolled, and waiting for its surges to be spent."""
        top = self.steps[-1] if self.steps else None
        return top if isinstance(top, Attack) and top.stage == "open" else None

    @property
    def latest_attack(self) -> Attack | None:
        """The attack that cards speak of, whatever its stage and whatever has cut in."""
        return self.topmost(Attack)
