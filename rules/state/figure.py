"""The saved state of a figure. Its stats are on its sheet, which is derived from its cards."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from rules.board.model import Space
from rules.cards.schema.sheet import Stats
from rules.cards.values import MONSTERS, Condition, Kind, Name, OptionalName
from rules.cards.vocabulary import SideName
from rules.state.limits import Count, Id, Saved
from rules.text import names

AS_PRINTED = Stats()
MAX_SKILLS, MAX_WIELDED = 30, 4
THE_ALLY = 0
Ref = int | str
"""A reference to a figure: its id (from a button), a typed name, or THE_ALLY."""


class Figure(Saved):
    id: Id
    kind: Kind
    name: Annotated[str, Meta(min_length=1, max_length=names.MAX_NAME + 20)]
    label: Annotated[str, Meta(pattern=r"^[A-Za-z0-9]{1,5}\Z")]
    """The short mark drawn on the map. It is ASCII because the map's font has nothing else."""
    card: OptionalName = ""
    changes: Stats = AS_PRINTED
    """The stats that override those printed on its card."""
    weapon: OptionalName = ""
    armor: OptionalName = ""
    xp: Count = 0
    damage: Count = 0
    fatigue: Count = 0
    conditions: list[Condition] = []
    defeated: bool = False
    acted: bool = False
    """Whether it has had its turn this round. For the ally, this means its card is face down."""
    hidden: bool = False
    away: bool = False
    """Whether this ally has left in mid-encounter.

    The figure is kept, so that leaving and rejoining does not refresh it.
    """
    spaces: Annotated[tuple[Space, ...], Meta(max_length=6)] = ()
    left_at: Annotated[tuple[Space, ...], Meta(max_length=6)] = ()
    """The spaces where it stood before it was defeated or taken off the map."""
    vanished: bool = False
    """Whether a card has temporarily taken it off the map."""
    hero_class: OptionalName = ""
    skills: Annotated[list[Name], Meta(max_length=MAX_SKILLS)] = []
    relics: Annotated[list[Name], Meta(max_length=MAX_WIELDED)] = []
    keeper: Id | None = None
    """For a familiar, the id of the hero who controls it."""
    exhausted: Annotated[list[Name], Meta(max_length=100)] = []
    tokens: Annotated[dict[Name, Count], Meta(max_length=30)] = {}

    @property
    def side(self) -> SideName:
        return "overlord" if self.kind in MONSTERS else "heroes"

    @property
    def last_spaces(self) -> tuple[Space, ...]:
        """The spaces where it stands, or where it stood before it was defeated or vanished."""
        return self.spaces or (self.left_at if self.defeated or self.vanished else ())

    @property
    def is_monster(self) -> bool:
        return self.kind in MONSTERS

    @property
    def standing(self) -> bool:
        return not (self.defeated or self.away)

    @property
    def group(self) -> str:
        """The name of its monster group: its own name without the number or rank."""
        return _group_of(self.kind, self.name, self.label)

    @property
    def labelled(self) -> str:
        """Its name with a minion's or master's map label in front, such as `Zo2 Zombie`."""
        if self.kind not in (Kind.MINION, Kind.MASTER):
            return self.name
        return f"{self.label} {self.group}{' master' if self.kind is Kind.MASTER else ''}"

    @property
    def weakness(self) -> int:
        """The hearts that its attack rolls lose, and the shields that its defense rolls lose."""
        return int(Condition.WEAKENED in self.conditions)

    def would_suffer(self, damage: int) -> int:
        """The damage that it suffers when dealt this much, which is 1 more if it is Doomed."""
        return damage + (damage > 0 and Condition.DOOMED in self.conditions)

    def is_named(self, parts: tuple[str, ...], card_called: Callable[[str], str]) -> bool:
        """Whether one of these is part of the figure's name, or what the quest calls its card."""
        own = names.fold(self.name)
        # A hero's card may have an ally's name, but the hero is never "the other ally".
        card = "" if self.kind is Kind.HERO else self.card
        return any(
            names.fold(part) in own or (card and card_called(part) == card) for part in parts
        )

    def give_up_token(self, name: str) -> None:
        self.tokens[name] -= 1
        if not self.tokens[name]:
            del self.tokens[name]

    def opposes(self, other: "Figure") -> bool:
        return self.is_monster != other.is_monster


@lru_cache(maxsize=1024)
def _group_of(kind: Kind, name: str, label: str) -> str:
    if kind not in (Kind.MINION, Kind.MASTER):
        return name
    if name.startswith(f"{label} "):  # As the first release named them.
        return name.partition(" ")[2].removesuffix(" master")
    return re.sub(r"( master)?( \d+)?$", "", name, count=1)


def matching(typed: str, figures: Sequence[Figure]) -> list[Figure]:
    """Return the figures whose names or labels best match a typed name."""
    whole = names.fold(typed)
    monsters = [figure for figure in figures if figure.kind in (Kind.MINION, Kind.MASTER)]
    if exact := [m for m in monsters if whole in (m.label.casefold(), names.fold(m.labelled))]:
        return exact
    for known in ({f.name: f for f in figures}, {f.labelled: f for f in monsters}):
        if found := names.matches(typed, known):
            return [known[name] for name in found]
    return [figure for figure in figures if figure.label.casefold() == whole]
