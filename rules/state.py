"""A game as it is saved, and read-only questions about it.

These structs are the save format: db/saves.py says what changing one entails.
"""

from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from rules import names
from rules.board.model import Board, Space
from rules.cards.library import Build, Kind, Library, Sheet, Stats, built_in
from rules.cards.schema import Cards, Condition, Name, OptionalName, Surge, Text, Weapon
from rules.dice import MAX_ATTACK_DICE, MAX_DEFENSE_DICE, Face
from rules.errors import Refusal

ACTIONS = 2
MIN_HEROES, MAX_HEROES = 2, 4
MAX_FIGURES = 50
MAX_TARGETS = 20
MAX_AMOUNT = 99
MAX_COUNT = 999
MAX_GOLD = 99_999
MAX_ITEMS = 60
MAX_NOTES = 5
MAX_QUESTS = 60

MONSTERS = (Kind.MINION, Kind.MASTER, Kind.LIEUTENANT)
AS_PRINTED = Stats()
THE_ALLY = 0
Ref = int | str
"""A figure's id (from a button), a typed name, or THE_ALLY."""

Id = Annotated[int, Meta(ge=1, le=10**9)]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Bonus = Annotated[int, Meta(ge=-MAX_COUNT, le=MAX_COUNT)]
Act = Literal[1, 2]
Winner = Literal["heroes", "overlord", "nobody"]


class Saved(Struct, forbid_unknown_fields=True):
    pass


class Figure(Saved):
    id: Id
    kind: Kind
    name: Annotated[str, Meta(min_length=1, max_length=names.MAX_NAME + 20)]
    label: Annotated[str, Meta(pattern=r"^[A-Za-z0-9]{1,5}\Z")]
    """For the map, whose font has no other letters."""
    card: OptionalName = ""
    changes: Stats = AS_PRINTED
    weapon: OptionalName = ""
    armor: OptionalName = ""
    xp: Count = 0
    damage: Count = 0
    fatigue: Count = 0
    conditions: list[Condition] = []
    defeated: bool = False
    acted: bool = False
    """It has had this round's turn. For the ally: its card is face down."""
    hidden: bool = False
    away: bool = False
    """An ally that left mid-encounter is remembered, so that rejoining refreshes nothing."""
    spaces: Annotated[tuple[Space, ...], Meta(max_length=6)] = ()

    @property
    def is_monster(self) -> bool:
        return self.kind in MONSTERS

    @property
    def standing(self) -> bool:
        return not (self.defeated or self.away)

    def opposes(self, other: "Figure") -> bool:
        return self.is_monster != other.is_monster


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


class Target(Saved):
    name: Annotated[str, Meta(min_length=1, max_length=names.MAX_NAME + 20)]
    figure: Id | None = None
    faces: Annotated[list[Face], Meta(max_length=MAX_DEFENSE_DICE + 1)] = []
    shields: Bonus = 0
    """Beyond those on `faces`."""
    surge: Count | None = None
    """Affected only while this surge of the attack is spent."""


class Attack(Saved):
    """Rolled and not yet resolved."""

    attacker: Id
    weapon: Weapon
    surges: Annotated[list[Surge], Meta(max_length=8)]
    targets: Annotated[list[Target], Meta(min_length=1, max_length=MAX_TARGETS)]
    faces: Annotated[list[Face], Meta(max_length=MAX_ATTACK_DICE)] = []
    hearts: Bonus = 0
    extra_surges: Bonus = 0
    range: Bonus = 0
    missed: bool = False
    distance: Annotated[int, Meta(ge=0, le=9999)] | None = None
    """None when only the players know it."""
    aim: Space | None = None
    condition: Condition | None = None
    spent: list[Count] = []


class Phase(StrEnum):
    HEROES = "heroes"
    LAST_CHANCE = "last chance"
    OVERLORD = "overlord"


class Quest(Saved):
    name: Name
    encounter: Annotated[int, Meta(ge=1, le=MAX_COUNT)] = 1
    round: Annotated[int, Meta(ge=1, le=MAX_COUNT)] = 1
    phase: Phase = Phase.HEROES
    turns: Annotated[list[Turn], Meta(max_length=2)] = []
    """The last is running. There are two only when the ally cut in `anyway`."""
    attack: Attack | None = None
    hold: Text | None = None
    notes: Annotated[list[Text], Meta(max_length=MAX_NOTES)] = []
    board: Board | None = None
    act: Act = 1


class Played(Saved):
    quest: Name
    winner: Winner


class Owned(Saved):
    name: Name
    hero: Id | None = None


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


class Game(Saved, dict=True):
    campaign: Campaign = field(default_factory=Campaign)
    quest: Quest | None = None
    figures: Annotated[list[Figure], Meta(max_length=MAX_FIGURES)] = []
    last_id: Annotated[int, Meta(ge=0, lt=10**9)] = 0
    homebrew: Cards = field(default_factory=Cards)

    @cached_property
    def library(self) -> Library:
        return Library(built_in().cards | self.homebrew) if self.homebrew else built_in()

    @property
    def cards(self) -> Cards:
        return self.library.cards

    @property
    def act(self) -> int:
        return self.quest.act if self.quest else self.campaign.act

    @property
    def heroes(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.kind is Kind.HERO]

    @property
    def ally(self) -> Figure | None:
        """The ally in this encounter, defeated or not."""
        return next((f for f in self.figures if f.kind is Kind.ALLY and not f.away), None)

    @property
    def standing(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.standing]

    @property
    def monsters(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.is_monster and figure.standing]

    @property
    def turn(self) -> Turn | None:
        return self.quest.turns[-1] if self.quest and self.quest.turns else None

    @property
    def active(self) -> Figure | None:
        return self.find(turn.figure) if (turn := self.turn) else None

    @property
    def board(self) -> Board | None:
        return self.quest.board if self.quest else None

    def require_quest(self) -> Quest:
        if self.quest is None:
            raise Refusal("No quest is under way. Start one with /quest start or /setup.")
        return self.quest

    def find(self, ref: Ref) -> Figure:
        if isinstance(ref, str):
            return self.named(ref)
        if ref == THE_ALLY:
            self.require_quest()
            if ally := self.ally:
                return ally
            raise Refusal("No ally is in this encounter. If the quest brings one in: /ally join.")
        for figure in self.figures:
            if figure.id == ref:
                return figure
        raise Refusal("That figure has left the game.")

    def named(self, typed: str, among: list[Figure] | None = None, what: str = "figure") -> Figure:
        """The figure meant by a typed name. Of several, one that is standing wins."""
        figures = {f.name: f for f in (self.figures if among is None else among) if not f.away}
        if names.fold(typed) == "ally" and self.ally and self.ally.name in figures:
            return self.ally
        found = [figures[name] for name in names.matches(typed, figures)]
        standing = [figure for figure in found if figure.standing or figure.kind is Kind.HERO]
        if len(standing) == 1:
            return standing[0]
        try:
            return figures[names.match(typed, figures, what)]
        except Refusal as refusal:
            if found or among is not None or not self.quest:
                raise
            raise Refusal(f"{refusal.text} /monster add brings in another.") from None

    def hero(self, ref: Ref) -> Figure:
        return self.named(ref, self.heroes, "hero") if isinstance(ref, str) else self.find(ref)

    def skills(self, ally: str) -> tuple[str, ...]:
        """A named ally that is not the party's own comes without skills."""
        if ally != self.campaign.ally:
            return ()
        return tuple(s for s in self.campaign.skills if self.cards.skill[s].ally == ally)

    def build(
        self, kind: Kind, card: str, weapon: str = "", armor: str = "", changes: Stats = AS_PRINTED
    ) -> Build:
        """A card as it plays in this act, for this party and with the skills that it has earned."""
        heroes = [figure.kind for figure in self.figures].count(Kind.HERO)
        skills = self.skills(card) if kind is Kind.ALLY else ()
        return Build(kind, card, self.act, heroes, skills, weapon, armor, changes)

    def sheet(self, figure: Figure) -> Sheet:
        gear = figure.weapon, figure.armor, figure.changes
        return self.library.sheet(self.build(figure.kind, figure.card, *gear))

    def health_left(self, figure: Figure) -> int | None:
        health = self.sheet(figure).health
        return None if health is None else max(0, health - figure.damage)

    def show(self, figure: Figure) -> str:
        """`Serena 5/8`."""
        health = self.sheet(figure).health
        if health is None:
            return f"{figure.name} ({figure.damage} damage)" if figure.damage else figure.name
        return f"{figure.name} {0 if figure.defeated else max(0, health - figure.damage)}/{health}"
