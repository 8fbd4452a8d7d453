"""The events that a move produces. All text is plain: the interface escapes whole lines.

A `Deed` is something a figure or player did, and the code that does it records it. A `Change` is a
difference in the public game, which `changes.py` finds by comparing snapshots. Events refer to
figures by name, because a figure may have left the game.
"""

from msgspec import Struct

from rules.board.model import BarrierKind, Edge, Footprint, Space, Token
from rules.cards.vocabulary import SideName
from rules.dice import Face
from rules.hints import Hint


class Said(Struct, frozen=True):
    """A line of text that everyone sees."""

    text: str
    hint: Hint | None = None


class Outcome(Said, frozen=True):
    """Who has won an encounter or a quest. It is told after its cause, in a message that stays."""


class Noted(Said, frozen=True):
    """A line that recaps keep, because no `Change` tells it. A quest's story is one."""

    figure: str = ""
    """Whom it is about, if it has a `gist`."""
    gist: str = ""
    """A shorter form, as the words after the figure's name."""


class Walked(Said, frozen=True, kw_only=True):
    """The line that tells a walk, with its path. The `Moved` that follows has only its ends."""

    figure: str
    entered: tuple[Space, ...]


class Rolled(Struct, frozen=True):
    text: str
    faces: tuple[Face, ...]


class Did(Struct, frozen=True):
    """An action that the changes alone would not explain, such as resting or searching."""

    figure: str
    gist: str
    """The words after the figure's name, such as "rests" or "revives Avric"."""


class Attacked(Struct, frozen=True):
    """An attack is resolved against one target. What the target suffers follows as changes."""

    figure: str
    target: str
    dealt: int | None
    """The damage dealt, or None for a miss."""
    dice: tuple[Face, ...] = ()
    defense: tuple[Face, ...] = ()


class CardPlayed(Struct, frozen=True):
    figure: str
    """Empty for the overlord."""
    card: str


class CardDiscarded(Struct, frozen=True):
    """An Overlord card went face up to the discards without being played."""

    card: str


class EncounterBegan(Struct, frozen=True):
    """A new encounter was set up. The move then reports no other changes."""

    quest: str
    number: int


class Arrived(Struct, frozen=True):
    """A figure came into play. It is unhurt, unless further changes follow."""

    figure: str
    spaces: Footprint


class Left(Struct, frozen=True):
    """A figure left play without being defeated."""

    figure: str


class Renamed(Struct, frozen=True):
    figure: str
    name: str


class Moved(Struct, frozen=True):
    """A figure moved. `origin` or `spaces` is empty if that end of the move is off the map."""

    figure: str
    origin: Footprint
    spaces: Footprint


THE_ATTACK = "the attack"
"""The cause of damage that an attack deals."""


class Suffered(Struct, frozen=True):
    figure: str
    amount: int
    damage: int
    """The figure's total damage afterwards."""
    health: int | None
    cause: str = ""


class Recovered(Struct, frozen=True):
    figure: str
    amount: int
    damage: int
    """The figure's total damage afterwards."""
    health: int | None


class Defeated(Struct, frozen=True):
    """A figure was defeated. It loses its conditions, and leaves the map unless knocked out."""

    figure: str
    knocked_out: bool
    spaces: Footprint = ()
    """Where it last stood."""


class StoodUp(Struct, frozen=True):
    figure: str


class FatigueChanged(Struct, frozen=True):
    figure: str
    before: int
    now: int


class ConditionGained(Struct, frozen=True):
    figure: str
    condition: str
    """A condition's label, or "hidden"."""


class ConditionLost(Struct, frozen=True):
    figure: str
    condition: str


class Counted(Struct, frozen=True):
    """A quest counter, or the number of a figure's tokens, changed."""

    figure: str
    """Who holds these tokens. Empty for one of the quest's counters."""
    counter: str
    before: int
    now: int


class DoorChanged(Struct, frozen=True):
    """A door or another barrier changed. None means that there is no barrier."""

    edge: Edge
    before: BarrierKind | None
    now: BarrierKind | None
    figure: str = ""
    """Who did it, if a figure did."""


class TokenChanged(Struct, frozen=True):
    """A token was put down, turned, picked up, dropped or removed."""

    before: Token | None
    now: Token | None
    carrier: str


class HealthChanged(Struct, frozen=True):
    """The most damage that a figure can take has changed, as by new armor."""

    figure: str
    before: int | None
    now: int | None


class GoldChanged(Struct, frozen=True):
    before: int
    now: int


class ItemMoved(Struct, frozen=True):
    """An item or a relic changed hands. `giver` is empty for a gain, and `taker` for a loss."""

    item: str
    giver: str
    taker: str


class Equipped(Struct, frozen=True):
    figure: str
    item: str
    in_use: bool
    """False if it was put away."""


class Whispered(Struct, frozen=True):
    """Text that only one side can read. It is kept until the quest ends."""

    side: SideName
    text: str


class Revealed(Struct, frozen=True):
    """Somebody has learnt a secret, which an undo cannot make them forget."""


class Notice(Struct, frozen=True):
    """A new message that pings these users, who need not have seats."""

    text: str
    users: tuple[int, ...]
    hint: Hint | None = None


Deed = Did | Attacked | CardPlayed
FigureChange = (
    Arrived
    | Left
    | Renamed
    | Moved
    | Suffered
    | Recovered
    | Defeated
    | StoodUp
    | FatigueChanged
    | ConditionGained
    | ConditionLost
    | HealthChanged
    | Equipped
)
TableChange = DoorChanged | TokenChanged | CardDiscarded | GoldChanged | ItemMoved | EncounterBegan
Change = FigureChange | Counted | TableChange
Event = Said | Rolled | Deed | Change | Whispered | Revealed | Notice
