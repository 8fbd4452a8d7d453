"""What the bot knows while it chooses one move."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from rules.api import OVERLORD, Command
from rules.cards.values import Kind
from rules.cards.vocabulary import SideName
from rules.legal import seats
from rules.player.goals import Goals, read_goals
from rules.player.levels import Level
from rules.state import Figure, Game
from rules.state.table import Table


class Option(NamedTuple):
    """A move, and what the bot expects to gain by it."""

    move: Command
    worth: float
    """One point of damage dealt to an ordinary enemy is worth 1."""


@dataclass
class Thinking:
    """One seat's view of the table, and what has been worked out from it so far."""

    table: Table
    """The seat's view. It is only looked at: moves are tried on copies."""
    seat: str
    level: Level
    seed: int
    plays_ally: bool = True
    """Whether a hero's seat also plays the ally and the villagers."""
    plays_hero: bool = True
    """Whether it plays its own hero and their familiars."""
    _picks: int = 0

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def side(self) -> SideName:
        return "overlord" if self.seat == OVERLORD else "heroes"

    @property
    def is_hard_overlord(self) -> bool:
        """Whether it aims its cards and its monsters at the figures that decide the quest."""
        return self.level == "hard" and self.seat == OVERLORD

    @cached_property
    def goals(self) -> Goals:
        return read_goals(self.table, self.side)

    @cached_property
    def enemy_goals(self) -> Goals:
        return read_goals(self.table, "heroes" if self.side == "overlord" else "overlord")

    @cached_property
    def spare_rounds(self) -> float | None:
        """How many rounds sooner than the enemy this side could win. None if there is no race."""
        ours, theirs = self.goals.rounds_to_win, self.enemy_goals.rounds_to_win
        return None if ours is None or theirs is None else theirs - ours

    def plays(self, figure: Figure) -> bool:
        """Whether the bot plays this figure and its cards from this seat."""
        if self.seat not in seats.seats_of_figure(self.table, figure):
            return False
        if figure.is_monster:
            return True
        return self.plays_hero if figure.kind is Kind.HERO or figure.keeper else self.plays_ally

    def pick(self, count: int) -> int:
        """Return a number below `count` that looks random, and that the seed repeats."""
        self._picks += 1
        digest = blake2b(f"{self.seed} {self._picks}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % count
