"""The next steps toward a side's win."""

from typing import Literal, NamedTuple

from rules.board.model import Space

PlainAction = Literal["search", "open door"]


class Errand(NamedTuple):
    """A place to go and, usually, a quest power to use there."""

    doers: frozenset[int]
    """The figures that can run it. One of them is enough."""
    spaces: frozenset[Space]
    """Where a figure must stand to do it."""
    power: str | None
    """The power to use, or None if standing there is enough."""
    worth: float
    """What doing it once is worth, in points of damage."""
    ready: bool = True
    """False if it cannot be done yet, but a figure does well to wait there."""
    action: PlainAction | None = None
    """The ordinary action to take there, if that is what the quest rewards."""
    share: float = 1
    """The part of a full step that it is worth, such as its chance to succeed."""


class Goals(NamedTuple):
    """What brings one side nearer to its win, as the game stands."""

    errands: tuple[Errand, ...] = ()
    bounties: dict[int, float] = {}
    """What defeating a figure is worth to the quest, by the figure's id."""
    rounds_to_win: float | None = None
    """About how many rounds the side needs if nobody stops it. None if it has no way to win."""
    counters: dict[str, int] = {}
    """How far each counter has yet to rise, or if negative to fall, by its name's identity."""
    rounds_without_a_fight: float | None = None
    """About how many rounds it needs if it defeats nobody. None if it cannot win so."""

    @property
    def wins_by_waiting(self) -> bool:
        """Whether the side has a way to win that asks nothing of its figures."""
        return self.rounds_to_win is not None and not (self.errands or self.bounties)
