"""The types of cards, built-in and homebrew alike (docs/file-formats.md)."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from rules.cards.schema.power_types import Effects, Modifiers, Power, Powers, Weapon
from rules.cards.values import (
    Act,
    ByHeroes,
    CardOfKind,
    Condition,
    Conditions,
    Dice,
    Health,
    Mark,
    Name,
    Names,
    OptionalName,
    Score,
    Size,
    Small,
    Speed,
    Text,
    Traits,
    Value,
    check_dice,
)
from rules.cards.verbs.deck_verbs import Icon

MonsterGlyph = Literal[
    "aquatic",
    "armored",
    "beast",
    "brute",
    "caster",
    "dragon",
    "elemental",
    "flier",
    "goblin",
    "spider",
    "spirit",
    "undead",
]
Copies = Annotated[int, Meta(ge=1, le=6)]
Abilities = Annotated[Names, CardOfKind("ability")]
OptionalAbility = Annotated[OptionalName, CardOfKind("ability")]


class Card(Value, frozen=True, kw_only=True):
    name: Name
    doubt: Text = ""
    """A note on what players should check against their printed card."""


class Powered(Card, frozen=True, kw_only=True):
    """A card that can have powers and modifiers."""

    powers: Powers = ()
    modifiers: Modifiers = ()


class Ability(Powered, frozen=True, kw_only=True):
    """A named ability, written as powers and modifiers or as one of seven shorthand kinds.

    Each shorthand kind reads only its own fields.
    """

    kind: Literal["powers", "strike", "heal", "hurt", "search", "hide", "passive", "reminder"] = (
        "powers"
    )
    text: Text = ""
    when: Literal["action", "activate", "attack", "defend", "defeat", "move"] = "action"
    radius: Small = 1
    damage: Small = 0
    fatigue: Small = 0
    once: bool = False
    after: OptionalAbility = ""
    attack: Weapon | None = None
    condition: Condition | None = None
    flank: bool = False
    extra_targets: Small = 0
    extra_radius: Small | None = None
    crowd: Small = 3
    allows: Abilities = ()
    reach: bool = False
    flies: bool = False
    passes_enemies: bool = False
    attacks_twice: bool = False
    immune: Conditions = ()
    party_of: Small = 0
    """The party size at which every hero with a class has this ability, or 0 for none."""

    def __post_init__(self) -> None:
        if self.kind == "powers" and not (self.powers or self.modifiers):
            raise ValueError("it needs a `kind`, or `powers` or `modifiers`")


class Attributes(Value, frozen=True, kw_only=True):
    might: Score
    knowledge: Score
    willpower: Score
    awareness: Score


class Body(Value, frozen=True, kw_only=True):
    """The stats and abilities printed for a figure that is not a hero."""

    speed: Speed | ByHeroes[Speed]
    health: Health | ByHeroes[Health]
    defense: Dice | ByHeroes[Dice]
    abilities: Abilities = ()

    def __post_init__(self) -> None:
        check_dice("defense", self.defense, "defense")


class Profile(Body, frozen=True, kw_only=True):
    """A body with an attack of its own."""

    attack: Weapon


class Ally(Profile, frozen=True, kw_only=True):
    name: Name
    attributes: Attributes
    doubt: Text = ""


class Skill(Card, frozen=True, kw_only=True):
    """An ally's skill card."""

    ally: Annotated[Name, CardOfKind("ally")]
    health: Small = 0
    speed: Small = 0
    defense: Dice = ""
    abilities: Abilities = ()
    modifies: OptionalAbility = ""
    radius: Small | None = None

    def __post_init__(self) -> None:
        check_dice("defense", self.defense, "defense")
        if bool(self.modifies) == (self.radius is None):
            raise ValueError("`modifies` and `radius` go together")


class Hero(Powered, frozen=True, kw_only=True):
    speed: Speed
    health: Health
    stamina: Small
    defense: Dice
    attributes: Attributes
    archetype: Annotated[OptionalName, Mark.WORD] = ""
    ability: Text = ""
    when: Literal["activate", "attack", "defend", "move"] = "activate"
    feat: Text = ""
    immune: Conditions = ()

    def __post_init__(self) -> None:
        check_dice("defense", self.defense, "defense")


def is_feat(power: Power) -> bool:
    """Whether a power on a hero's card is the heroic feat, which is used once per encounter."""
    return power.once == "encounter"


class Ranks(Value, frozen=True):
    minion: Profile
    master: Profile


class Monster(Card, frozen=True, kw_only=True):
    minions: Small | ByHeroes[Small]
    masters: Small | ByHeroes[Small]
    size: Size = "1x1"
    traits: Traits = ()
    """The traits by which an encounter's open groups are chosen (OL-9)."""
    glyph: MonsterGlyph | None = None
    """Its drawing on the map. With none, one is chosen by its traits and size."""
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


class Item(Powered, frozen=True, kw_only=True):
    slot: Literal["weapon", "armor", "other"]
    source: OptionalName = ""
    cost: Annotated[int, Meta(ge=0, le=9999)] = 0
    hands: Annotated[int, Meta(ge=0, le=2)] = 0
    attack: Weapon | None = None
    defense: Dice = ""
    health: Small = 0
    speed_cap: Speed | None = None
    act: Act | None = None
    """The act whose shop deck holds the item."""
    copies: Copies = 1
    traits: Traits = ()
    overlord_side: Annotated[OptionalName, CardOfKind("relic")] = ""
    """For a relic, the name of its other side, which the overlord uses."""
    immune: Conditions = ()
    text: Text = ""

    def __post_init__(self) -> None:
        check_dice("defense", self.defense, "defense")
        if (self.slot == "weapon") != (self.attack is not None):
            raise ValueError("`attack` belongs on every weapon and on nothing else")


class Relic(Powered, frozen=True, kw_only=True):
    """The overlord's side of a relic, which a lieutenant wields."""

    text: Text = ""
    wielder: OptionalName = ""
    extra: bool = False
    """Whether a lieutenant can wield it in addition to another relic."""


class HeroClass(Card, frozen=True, kw_only=True):
    archetype: Annotated[Name, Mark.ARCHETYPE]
    gear: Annotated[Names, CardOfKind("item")] = ()


class ClassSkill(Powered, frozen=True, kw_only=True):
    hero_class: Annotated[Name, CardOfKind("hero_class")]
    xp: Small
    text: Text = ""


class Familiar(Body, frozen=True, kw_only=True):
    name: Name
    attack: Weapon | None = None
    heals: bool = True
    doubt: Text = ""


class OverlordCard(Powered, frozen=True, kw_only=True):
    deck: Name
    """A basic deck, a class, `Universal` or `Reward`."""
    trait: Literal["event", "magic", "trap"]
    text: Text = ""
    level: Annotated[int, Meta(ge=0, le=3)] = 0
    xp: Small = 0
    copies: Copies = 1


class SearchCard(Powered, frozen=True, kw_only=True):
    trait: Name
    text: Text = ""
    gold: Annotated[int, Meta(ge=0, le=9999)] = 0
    copies: Copies = 1


class TravelEvent(Value, frozen=True, kw_only=True):
    text: Text
    effects: Effects


class TravelCard(Powered, frozen=True, kw_only=True):
    """A travel card, with its events by icon. Its powers work for whoever keeps the card."""

    events: dict[Icon, TravelEvent] = {}
    text: Text = ""


class Cards(Struct, forbid_unknown_fields=True):
    """A set of cards by kind and name: one file's, one table's or all the built-in ones."""

    ally: dict[str, Ally] = {}
    skill: dict[str, Skill] = {}
    ability: dict[str, Ability] = {}
    hero: dict[str, Hero] = {}
    monster: dict[str, Monster] = {}
    lieutenant: dict[str, Lieutenant] = {}
    item: dict[str, Item] = {}
    relic: dict[str, Relic] = {}
    hero_class: dict[str, HeroClass] = {}
    class_skill: dict[str, ClassSkill] = {}
    familiar: dict[str, Familiar] = {}
    overlord: dict[str, OverlordCard] = {}
    search: dict[str, SearchCard] = {}
    travel: dict[str, TravelCard] = {}

    def by_kind(self) -> dict[str, dict[str, "AnyCard"]]:
        return {kind: getattr(self, kind) for kind in self.__struct_fields__}

    def __len__(self) -> int:
        return sum(map(len, structs.astuple(self)))

    def __or__(self, over: "Cards") -> "Cards":
        kinds = self.__struct_fields__
        return Cards(*(getattr(self, kind) | getattr(over, kind) for kind in kinds))


def kind_name(kind: str) -> str:
    """Return the players' word for a field of `Cards`, such as "class" for `hero_class`."""
    return kind.removeprefix("hero_").replace("_", " ")


AnyCard = (
    Ally
    | Skill
    | Ability
    | Hero
    | Monster
    | Lieutenant
    | Item
    | Relic
    | HeroClass
    | ClassSkill
    | Familiar
    | OverlordCard
    | SearchCard
    | TravelCard
)
