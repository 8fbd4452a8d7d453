"""What a card can say. Built-in and homebrew cards share this schema (docs/file-formats.md)."""

from enum import StrEnum
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct, structs

from rules.dice import Pool, PoolKind, parse_pool
from rules.errors import Refusal
from rules.text.names import MAX_NAME, MAX_TEXT

MAX_HEALTH = 99
MAX_SPEED = 12

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
OptionalName = Annotated[str, Meta(max_length=MAX_NAME)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Names = Annotated[tuple[Name, ...], Meta(max_length=6)]
Small = Annotated[int, Meta(ge=0, le=12)]
Speed = Annotated[int, Meta(ge=0, le=MAX_SPEED)]
Health = Annotated[int, Meta(ge=1, le=MAX_HEALTH)]
Score = Annotated[int, Meta(ge=0, le=7)]
Size = Literal["1x1", "1x2", "2x2", "2x3"]
T = TypeVar("T")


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
    """Immutable, so that every table can share the built-in cards."""


class ByHeroes(Value, Generic[T], frozen=True, rename={"two": "2", "three": "3", "four": "4"}):
    two: T
    three: T
    four: T


def for_party(value: T | ByHeroes[T], heroes: int) -> T:
    if isinstance(value, ByHeroes):
        if heroes <= 2:
            return value.two
        return value.three if heroes == 3 else value.four
    return value


def given(changes: Struct) -> dict[str, Any]:
    """The fields that are not None, to lay over another struct."""
    return {key: value for key, value in structs.asdict(changes).items() if value is not None}


def check_dice(field: str, dice: str | ByHeroes[str] | None, kind: PoolKind) -> None:
    """Raise the ValueError that msgspec turns into a located error."""
    if dice is None:
        return
    try:
        for pool in structs.astuple(dice) if isinstance(dice, ByHeroes) else (dice,):
            parse_pool(pool, kind)
    except Refusal as refusal:
        raise ValueError(f"`{field}`: {refusal.text}") from None


class Surge(Value, frozen=True, kw_only=True):
    cost: Annotated[int, Meta(ge=1, le=5)] = 1
    name: OptionalName = ""
    damage: Small = 0
    range: Small = 0
    pierce: Small = 0
    mend: Small = 0
    recover_fatigue: Small = 0
    inflict_fatigue: Small = 0
    condition: Condition | None = None
    condition_choice: Conditions = ()
    even_unhurt: bool = False
    only_wounded: bool = False
    discard: Condition | None = None
    drain: bool = False
    area: Literal["blast", "chosen"] | None = None
    text: Text = ""


class Weapon(Value, frozen=True, kw_only=True):
    type: Literal["melee", "ranged"]
    dice: Text
    damage: Small = 0
    range: Small = 0
    pierce: Small = 0
    reach: bool = False
    blast: bool = False
    surges: Annotated[tuple[Surge, ...], Meta(max_length=6)] = ()

    def __post_init__(self) -> None:
        check_dice("dice", self.dice, "attack")

    @property
    def pool(self) -> Pool:
        return parse_pool(self.dice, "attack")


class Card(Value, frozen=True, kw_only=True):
    name: Name
    doubt: Text = ""


class Ability(Card, frozen=True, kw_only=True):
    """One of a closed set of kinds; each kind reads only its own fields."""

    kind: Literal["strike", "heal", "hurt", "search", "hide", "passive", "reminder"]
    text: Text = ""
    when: Literal["action", "activate", "attack", "defend", "defeat", "move"] = "action"
    radius: Small = 1
    damage: Small = 0
    fatigue: Small = 0
    once: bool = False
    after: OptionalName = ""
    attack: Weapon | None = None
    condition: Condition | None = None
    flank: bool = False
    extra_targets: Small = 0
    extra_radius: Small | None = None
    crowd: Small = 3
    allows: Names = ()
    reach: bool = False
    flies: bool = False
    passes_enemies: bool = False
    attacks_twice: bool = False
    immune: Conditions = ()

    @property
    def usable(self) -> bool:
        """Whether a player chooses to use it, rather than it happening by itself."""
        return self.kind != "passive" and self.when == "action" and not self.after


class Attributes(Value, frozen=True, kw_only=True):
    might: Score
    knowledge: Score
    willpower: Score
    awareness: Score


class Profile(Value, frozen=True, kw_only=True):
    speed: Speed | ByHeroes[Speed]
    health: Health | ByHeroes[Health]
    defense: Text | ByHeroes[Text]
    attack: Weapon
    abilities: Names = ()

    def __post_init__(self) -> None:
        check_dice("defense", self.defense, "defense")


class Ally(Profile, frozen=True, kw_only=True):
    name: Name
    attributes: Attributes
    doubt: Text = ""


class Skill(Card, frozen=True, kw_only=True):
    ally: Name
    health: Small = 0
    speed: Small = 0
    defense: Text = ""
    abilities: Names = ()
    modifies: OptionalName = ""
    radius: Small | None = None

    def __post_init__(self) -> None:
        check_dice("defense", self.defense, "defense")
        if bool(self.modifies) == (self.radius is None):
            raise ValueError("`modifies` and `radius` go together")


class Hero(Card, frozen=True, kw_only=True):
    speed: Speed
    health: Health
    stamina: Small
    defense: Text
    attributes: Attributes
    archetype: OptionalName = ""
    ability: Text = ""
    when: Literal["activate", "attack", "defend", "move"] = "activate"
    feat: Text = ""
    immune: Conditions = ()

    def __post_init__(self) -> None:
        check_dice("defense", self.defense, "defense")


class Ranks(Value, frozen=True):
    minion: Profile
    master: Profile


class Monster(Card, frozen=True, kw_only=True):
    minions: Small | ByHeroes[Small]
    masters: Small | ByHeroes[Small]
    size: Size = "1x1"
    act1: Ranks | None = None
    act2: Ranks | None = None

    def __post_init__(self) -> None:
        if not (self.act1 or self.act2):
            raise ValueError("`act1` or `act2` is needed")


class Lieutenant(Card, frozen=True, kw_only=True):
    attributes: Attributes
    size: Size = "1x1"
    act1: Profile | None = None
    act2: Profile | None = None

    def __post_init__(self) -> None:
        if not (self.act1 or self.act2):
            raise ValueError("`act1` or `act2` is needed")


class Item(Card, frozen=True, kw_only=True):
    slot: Literal["weapon", "armor", "other"]
    source: OptionalName = ""
    cost: Annotated[int, Meta(ge=0, le=9999)] = 0
    hands: Annotated[int, Meta(ge=0, le=2)] = 0
    attack: Weapon | None = None
    defense: Text = ""
    health: Small = 0
    speed_cap: Speed | None = None
    immune: Conditions = ()
    text: Text = ""

    def __post_init__(self) -> None:
        check_dice("defense", self.defense, "defense")
        if (self.slot == "weapon") != (self.attack is not None):
            raise ValueError("`attack` belongs on every weapon and on nothing else")


class Cards(Struct, forbid_unknown_fields=True):
    """A set of cards by kind and name: one file's, one table's or all the built-in ones."""

    ally: dict[str, Ally] = {}
    skill: dict[str, Skill] = {}
    ability: dict[str, Ability] = {}
    hero: dict[str, Hero] = {}
    monster: dict[str, Monster] = {}
    lieutenant: dict[str, Lieutenant] = {}
    item: dict[str, Item] = {}

    def by_kind(self) -> dict[str, dict[str, "AnyCard"]]:
        return {kind: getattr(self, kind) for kind in self.__struct_fields__}

    def __len__(self) -> int:
        return sum(map(len, self.by_kind().values()))

    def __or__(self, over: "Cards") -> "Cards":
        kinds = self.__struct_fields__
        return Cards(*(getattr(self, kind) | getattr(over, kind) for kind in kinds))


AnyCard = Ally | Skill | Ability | Hero | Monster | Lieutenant | Item
