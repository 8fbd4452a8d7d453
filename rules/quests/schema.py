"""What a quest file can say (docs/quests.md)."""

from typing import Annotated, Literal

from msgspec import Meta, field

from rules.cards.deck_verbs import Icon
from rules.cards.powers import Modifiers, Power
from rules.cards.values import Name, Names, OptionalName, Small, Text
from rules.cards.vocabulary import Number, Term

Story = Annotated[str, Meta(max_length=1000)]


class Group(Term, frozen=True, kw_only=True):
    """Monsters at the party's size, or a lieutenant."""

    at: Name
    """An area of the map."""
    card: OptionalName = ""
    """With none it is an open group, which the overlord chooses."""
    traits: Names = ()
    """An open group has one of these."""
    called: OptionalName = ""
    """An open group's name in this encounter's `summon` effects."""


class Hidden(Term, frozen=True, kw_only=True):
    """Objective tokens, shuffled face down. Only the overlord knows which is where."""

    at: Names
    faces: Names


class Part(Term, frozen=True, kw_only=True):
    """What one side must do, and its special rules."""

    goal: Text = ""
    powers: Annotated[tuple[Power, ...], Meta(max_length=20)] = ()
    modifiers: Modifiers = ()


class Encounter(Term, frozen=True, kw_only=True):
    story: Story = ""
    map: str = ""
    """The text of a map file, or a D2eMap link."""
    ally: Name = "none"
    """`none`, `theirs`, or an ally's name."""
    groups: Annotated[tuple[Group, ...], Meta(max_length=10)] = ()
    counters: Annotated[dict[Name, Number], Meta(max_length=10)] = {}
    hidden: Annotated[tuple[Hidden, ...], Meta(max_length=4)] = ()
    heroes: Part = field(default_factory=Part)
    overlord: Part = field(default_factory=Part)


class Reward(Term, frozen=True, kw_only=True):
    """Beside the 1 XP that every quest gives everyone."""

    story: Story = ""
    gold: Annotated[int, Meta(ge=0, le=999)] = 0
    """For each hero."""
    hero_xp: Small = 0
    overlord_xp: Small = 0
    ally: OptionalName = ""
    ally_skills: Names = ()
    """The heroes choose one of these that their ally can learn."""
    hero_relic: OptionalName = ""
    overlord_relic: OptionalName = ""
    overlord_card: OptionalName = ""


class QuestFile(Term, frozen=True, kw_only=True):
    name: Name
    about: Text = ""
    act: Literal[1, 2] | None = None
    route: Annotated[tuple[Icon, ...], Meta(max_length=8)] = ()
    encounters: Annotated[tuple[Encounter, ...], Meta(min_length=1, max_length=4)] = field(
        name="encounter"
    )
    rewards: dict[Literal["heroes", "overlord", "always"], Reward] = {}
    """By who wins."""
