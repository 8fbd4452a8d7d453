"""The plain values that cards are made of."""

from enum import Enum, StrEnum, auto
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Meta, Struct, structs

from rules.dice import PoolKind, parse_pool
from rules.errors import Refusal
from rules.text.names import MAX_NAME, MAX_TEXT

MAX_HEALTH = 99
MAX_SPEED = 12
MAX_SMALL = 12


class Mark(Enum):
    """What a field's text stands for. A type carries it, as in `Annotated[Name, Mark.ROLE]`."""

    WORD = auto()
    """A word that is read in lower case, as roles, numbers and archetypes also are."""
    ROLE = auto()
    NEW_ROLE = auto()
    """A role that this field fills, so that the card can use it elsewhere."""
    NUMBER = auto()
    NEW_NUMBER = auto()
    """A number that this field remembers, so that the card can use it elsewhere."""
    NUMBER_OR_FACT = auto()
    ARCHETYPE = auto()
    CARD = auto()
    """The name of a card of any kind."""
    OR_OTHER_ALLY = auto()
    """`OTHER_ALLY` may stand in place of the card's name."""
    FACT_NAME = auto()
    """The token, condition, card or trait that a fact is about."""
    NO_PICK = auto()
    """A verb's description of figures that may not use `pick`."""
    DICE = auto()
    ACT = auto()
    COMMA_LIST = auto()
    """A list that can also be typed as one text with commas."""


class CardOfKind(NamedTuple):
    """Marks a field that names another card. The kind is a field of `Cards`."""

    kind: str


Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
OptionalName = Annotated[str, Meta(max_length=MAX_NAME)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Names = Annotated[tuple[Name, ...], Meta(max_length=6)]
Small = Annotated[int, Meta(ge=0, le=MAX_SMALL)]
Speed = Annotated[int, Meta(ge=0, le=MAX_SPEED)]
Health = Annotated[int, Meta(ge=1, le=MAX_HEALTH)]
Score = Annotated[int, Meta(ge=0, le=7)]
Size = Literal["1x1", "1x2", "2x2", "2x3"]
Dice = Annotated[Text, Mark.DICE]
Act = Annotated[Literal[1, 2], Mark.ACT]
Traits = Annotated[Names, Mark.WORD, Mark.COMMA_LIST]
T = TypeVar("T")

OTHER_ALLY = "the other ally"
"""In place of a card's name: the ally that the party does not own, or its lieutenant."""


class Condition(StrEnum):
    POISONED = "poisoned"
    DISEASED = "diseased"
    STUNNED = "stunned"
    IMMOBILIZED = "immobilized"
    CURSED = "cursed"
    BURNING = "burning"
    WEAKENED = "weakened"
    BLEEDING = "bleeding"
    DOOMED = "doomed"
    TERRIFIED = "terrified"

    @property
    def label(self) -> str:
        return self.capitalize()


Conditions = Annotated[tuple[Condition, ...], Meta(max_length=10)]


class Attribute(StrEnum):
    MIGHT = "might"
    KNOWLEDGE = "knowledge"
    WILLPOWER = "willpower"
    AWARENESS = "awareness"

    @property
    def label(self) -> str:
        return self.capitalize()


class Value(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """The base of card data. It is immutable, so every table can share the built-in cards."""


class ByHeroes(Value, Generic[T], frozen=True, rename={"two": "2", "three": "3", "four": "4"}):
    """A value that depends on the number of heroes."""

    two: T
    three: T
    four: T


def for_party(value: T | ByHeroes[T], heroes: int) -> T:
    """Return the value that applies to a party of this many heroes."""
    if isinstance(value, ByHeroes):
        if heroes <= 2:
            return value.two
        return value.three if heroes == 3 else value.four
    return value


def given(changes: Struct) -> dict[str, Any]:
    """Return the fields of `changes` that are not None, for overriding another struct."""
    return {key: value for key, value in structs.asdict(changes).items() if value is not None}


def check_dice(field: str, dice: str | ByHeroes[str] | None, kind: PoolKind) -> None:
    """Raise a ValueError if the dice are invalid. msgspec adds the location to the error."""
    if dice is None:
        return
    try:
        for pool in structs.astuple(dice) if isinstance(dice, ByHeroes) else (dice,):
            parse_pool(pool, kind)
    except Refusal as refusal:
        raise ValueError(f"`{field}`: {refusal.text}") from None


class Kind(StrEnum):
    HERO = "hero"
    ALLY = "ally"
    MINION = "minion"
    MASTER = "master"
    LIEUTENANT = "lieutenant"
    VILLAGER = "villager"
    FAMILIAR = "familiar"


MONSTERS = (Kind.MINION, Kind.MASTER, Kind.LIEUTENANT)
