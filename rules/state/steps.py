"""What is under way and not finished, as a stack that is saved with the game.

A move starts steps, and rules/engine/stack.py runs them until none is left or the top one must
wait.
"""

from typing import Annotated, Literal

from msgspec import Meta

from rules.board.model import Space
from rules.cards.schema.power_types import Effect, Modifiers, Powers
from rules.cards.values import Attribute, Name, OptionalName, Text
from rules.cards.verbs.board_verbs import MoveVerb
from rules.cards.vocabulary import Moment, SideName
from rules.dice import Face
from rules.errors import Answer, Choice
from rules.state.limits import MAX_FIGURES, Bonus, Count, Id, Saved

MAX_STEPS = 200
MAX_EFFECTS = 2000


class Step(Saved, tag_field="step", tag=True):
    pass


class Scope(Saved):
    """What the words of a power refer to."""

    card: OptionalName = ""
    side: SideName | None = None
    """Who makes its choices."""
    roles: dict[Name, Annotated[list[Id], Meta(max_length=MAX_FIGURES)]] = {}
    numbers: dict[Name, Bonus] = {}
    about: list[Name] = []
    """The name, kind and traits of the card or token that its moment was about."""

    def copy(self) -> "Scope":
        roles = {role: list(figures) for role, figures in self.roles.items()}
        return Scope(self.card, self.side, roles, dict(self.numbers), list(self.about))


class LastingEffect(Saved):
    """What a `lasting` effect left behind."""

    number: int
    scope: Scope
    modifiers: Modifiers
    powers: Powers
    until: list[Moment]
    whose: list[Id]


class DeferredMove(Step, tag="Playing"):
    """A move that had to let something else happen first."""

    move: Name
    fields: str
    anyway: bool | tuple[str, ...] = False
    bent: list[Name] = []


class PendingEffects(Step, tag="Resolving"):
    """The effects of a power that are still to come."""

    effects: Annotated[list[Effect], Meta(max_length=MAX_EFFECTS)]
    scope: Scope
    card: list[Name] = []
    """The name, kind and traits of the card, if other powers can follow from its use."""
    text: str = ""
    """What the card says, to go with its questions."""
    answers: dict[str, str] = {}
    """Those that were given as the card was armed."""
    clicks: Count = 0
    """The answers and attacks that it has asked of the players so far."""


class Window(Step, tag="Window"):
    """A moment at which powers can be used."""

    moment: Moment
    scope: Scope
    newest: int = 0
    """The last lasting effect that there was as it opened. It cannot end a later one."""
    done: list[str] = []
    """The powers that have been used or passed over."""
    awaits: SideName | None = None
    """The side that play waits for."""
    offered_to: SideName | None = None
    """The side that alone may go on past the cards on offer, if it is not for anyone."""


class PendingQuestion(Step, tag="Asking"):
    """The step below has a question, and keeps its dice and its other answers meanwhile."""

    key: str
    prompt: str
    choices: list[Choice]
    most: Count
    side: SideName | None
    answers: dict[str, Answer]
    rolled: list[Face]
    private: bool = False
    """Its prompt and choices are secret, so they are not saved but asked for again."""


class TurnChange(Step, tag="Turning"):
    """A turn that begins or ends once everything before it is done."""

    stage: Literal["start", "end", "end round", "begin round", "settle"]
    figure: Id | None = None


class PendingTest(Step, tag="Testing"):
    figure: Id
    attribute: Attribute
    why: Text = ""
    faces: Annotated[list[Face], Meta(max_length=2)] = []
    shields: Bonus = 0
    """Beyond those on `faces`."""
    typed: bool = False
    typed_shields: Count = 0
    """How many of `shields` are a roll that was typed in."""
    told: bool | None = None
    """Whether it passed, by the word of a table with its own dice."""
    rolled: bool = False


class PendingDamage(Step, tag="Suffering"):
    """Damage that a card may yet divert."""

    figure: Id
    amount: Count
    cause: Text = ""
    attacker: Id | None = None


class PendingDefeat(Step, tag="Falling"):
    """A defeat that a card may yet answer."""

    figure: Id
    attacker: Id | None = None


class WalkInProgress(Step, tag="Walking"):
    """A move in mid-path."""

    figure: Id
    path: Annotated[list[Space], Meta(max_length=200)]
    """The spaces still to enter."""
    filling: Annotated[tuple[Space, ...], Meta(max_length=6)] = ()
    """How it is to stand at the end."""
    stood: Annotated[tuple[Space, ...], Meta(max_length=6)] = ()
    """Where this move last put it. It stays there while it passes through another's space."""
    trail: Annotated[list[Space], Meta(max_length=201)] = []
    """The space that it set out from, and those entered since."""
    told: Count = 0
    """How many of those entered have been announced."""
    leaving: bool = False
    """Cards have had their chance at its leaving the last of them."""
    left: Count | None = None
    """Its points or spaces, if they are not the running turn's."""
    crossed: Annotated[list[Id], Meta(max_length=MAX_FIGURES)] = []
    halted: bool = False
    immobilized: bool = False
    """It set out in spite of that."""
    verb: MoveVerb | None = None
    """The effect that moves it, if that is no ordinary move."""
    card: OptionalName = ""
    side: SideName | None = None
    """Who moves it, if not its own side."""
    unmapped: bool = False
    """There is no path to follow, and `left` is the distance, if that is known."""

    @property
    def by_points(self) -> bool:
        return self.verb is None or self.verb.points
