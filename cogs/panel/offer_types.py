"""What a panel can hold."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from rules.engine.referee import Command, allowed
from rules.moves.base import Move
from rules.state.table import Table


class Tone(Enum):
    PLAIN = auto()
    ACT = auto()
    ONWARD = auto()
    """The usual way on."""
    HOSTILE = auto()


class Page(NamedTuple):
    """Something to look at or fill in, which the interface knows by its name."""

    name: str
    about: int | str = ""
    menu: str = ""
    turned_to: int = 0
    """The page that `menu` is at, if it is too long for one."""


PANEL = Page("panel")
MORE = "More…"
"""The menu that also takes whatever does not fit elsewhere."""


class Offer(NamedTuple):
    label: str
    move: Move | Command | Page
    tone: Tone = Tone.PLAIN
    detail: str = ""
    """Shown under the label, in a menu."""
    target: int | None = None
    """The figure that it attacks, which the map's picture must show."""


class Group(NamedTuple):
    """A row of buttons, or with a title, a menu. Earlier groups matter more."""

    offers: list[Offer]
    menu: str = ""


def legal(table: Table, groups: Iterable[Group]) -> list[Group]:
    """Candidates go through each move's own `check`, so no rule is repeated."""
    kept = (Group([o for o in g.offers if _open_to(table, o)], g.menu) for g in groups)
    return [group for group in kept if group.offers]


def _open_to(table: Table, offer: Offer) -> bool:
    if isinstance(offer.move, Page):
        return True
    return allowed(table, offer.move.move if isinstance(offer.move, Command) else offer.move)
