"""The state of the current quest: its round, turns and map."""

from enum import StrEnum
from typing import Annotated, TypeVar

from msgspec import Meta, field

from rules.board.model import Board, Space
from rules.cards.schema.power_types import Period, Power
from rules.cards.values import Name, OptionalName, Text
from rules.cards.vocabulary import SideName
from rules.quests.quest_types import MAX_COUNTERS, MAX_GROUPS, MonsterGroup
from rules.state.attack import Attack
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


def once_key(owner: int, card: str, power: Power) -> str:
    """Return the key in `Quest.used` of a once-only power on a card of the figure `owner`."""
    return f"{owner} {card} {power.name or card}"


class Turn(Saved):
    """A hero's turn, or an ally's or monster's activation."""

    figure: Id
    actions: Count = 0
    attacks: Count = 0
    movement: Count = 0
    """Movement points left over from a paused move."""
    paused_at: Space | None = None
    """The one space that a large monster counts as being in while its move pauses (MOVE-16)."""
    used: Annotated[list[Name], Meta(max_length=MAX_COUNT)] = []
    """The names of the abilities that the figure has hidden with in this turn."""
    slowed: bool = False
    """Whether the figure's Speed is limited to 1 for this turn."""
    resting: bool = False
    bleeding: Count = 0
    """How many actions will still cause Bleeding damage once they are resolved."""
    stunned: bool = False
    """Whether the figure began this turn Stunned."""
    down: bool = False
    """Whether the figure began this turn knocked out, so that being down does not end it."""
    move_actions: Count = 0
    card_actions: Count = 0
    free_powers: Count = 0
    """How many powers it has used that cost no action."""
    attacks_ended: Count = 0
    """How many attacks of any kind it has finished, including free ones."""
    settled: Count = 0
    """How many of its actions cards have already had the chance to respond to."""
    moved: bool = False
    unseen_by: Annotated[list[Id], Meta(max_length=MAX_FIGURES)] = []
    """The enemies that could not see the figure when this turn began."""
    more_actions: Bonus = 0
    """The actions that cards add to the usual two."""
    extra: bool = False
    """Whether this is an extra activation granted by a card."""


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
    """The stack of open turns, with the running one last.

    Below it may be the turn of a familiar's hero, or of a figure that was interrupted.
    """
    loose_turns: Annotated[list[Turn], Meta(max_length=MAX_FIGURES)] = []
    """This round's turns of villagers and of familiars with no hero, who can act at any time."""
    steps: Annotated[list[AnyStep], Meta(max_length=MAX_STEPS)] = []
    """The stack of unfinished steps, with the top one last."""
    in_force: Annotated[list[LastingEffect], Meta(max_length=MAX_STEPS)] = []
    """The lasting effects that have not ended yet."""
    last_lasting: int = 0
    """The number given to the newest lasting effect."""
    used: dict[str, Period] = {}
    """The powers that have been used, each with the period until it can be used again."""
    set_aside: Attack | None = field(default=None, name="unentered")
    """An attack on paper that lacks its damage. It is off the stack, so that play can go on.

    It is saved under its released name, because packed checkpoints are never upgraded.
    """
    hold: Text | None = None
    """The overlord's reason for pausing play, or None if play is not on hold."""
    notes: Annotated[list[Text], Meta(max_length=MAX_NOTES)] = []
    board: Board | None = None
    slips: Annotated[list[str], Meta(max_length=MAX_NOTES)] = []
    """The map's warnings about misplaced pieces. They are kept until the map is mended."""
    act: Act = 1
    former_ally: OptionalName = ""
    """An ally that the party gave up in mid-encounter.

    It keeps its skills until the encounter ends.
    """
    picked: Id | None = None
    """The figure chosen to go next, before its turn starts. It may since have left the game."""
    arrivals: Annotated[dict[str, Space], Meta(max_length=MAX_FIGURES)] = {}
    """The space at which each group last entered this map."""
    counters: Annotated[dict[Name, Bonus], Meta(max_length=MAX_COUNTERS)] = {}
    unchosen: Annotated[list[MonsterGroup], Meta(max_length=2 * MAX_GROUPS)] = []
    """The open groups that the overlord has yet to choose. Play waits for them."""
    open_groups: dict[Name, Name] = {}
    """The monster card chosen for each open group, by the quest's name for that group."""
    winner: SideName | None = None
    """The side that has won this encounter, or None while it is being played."""
    setting_up: bool = False
    """Whether the encounter is still being set up, so that play has not begun."""
    organizer: OptionalName = ""
    """The seat of the player who opened the set-up."""
    built_from: Count = 0
    """The first encounter that the players set up, if they build the quest's file. Else 0."""
    begun: bool = False
    """Whether this encounter had a set-up step, and Begin has ended it."""

    def topmost(self, kind: type[S]) -> S | None:
        """Return the step of this type that is nearest the top of the stack, if any."""
        return next((step for step in reversed(self.steps) if isinstance(step, kind)), None)

    @property
    def waits_for_begin(self) -> bool:
        """Whether the encounter is in set-up, with no card, question or win to settle first."""
        return self.setting_up and not (self.steps or self.winner)

    @property
    def awaits(self) -> SideName | None:
        """The side that the top step is waiting for, if any."""
        match self.steps[-1:]:
            case [PendingQuestion(side=side) | Window(awaits=side)]:
                return side
        return None

    @property
    def attack(self) -> Attack | None:
        """The attack that has been rolled and is waiting for its surges to be spent, if any."""
        top = self.steps[-1] if self.steps else None
        return top if isinstance(top, Attack) and top.stage == "open" else None

    @property
    def latest_attack(self) -> Attack | None:
        """The newest unfinished attack at any stage, even if other steps have interrupted it.

        This is the attack that cards refer to.
        """
        return self.topmost(Attack)
