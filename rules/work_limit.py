"""A limit on the work that cards can cause in one move, panel or page.

Work is counted and never timed, so the same game always gives the same result. One unit is about
what it takes to look at one figure. Code that a card can keep busy calls `spend`. Once that says
no, the card is cut short: it does nothing more until that move, panel or page is done.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from rules.text import names

MAX_PER_CARD = 50_000
MAX_IN_ALL = 70_000
SMALL_SHARE = 500
"""What each card may spend once `MAX_IN_ALL` is used up, so that cheap cards still work."""
MAX_NAMED = 5


@dataclass(slots=True)
class Meter:
    """The work done so far, and the cards that were cut short."""

    total: int = 0
    by_card: dict[str, int] = field(default_factory=dict)
    cut_short: list[str] = field(default_factory=list)
    step_card: str = ""
    """The card behind the step that is running."""
    secret: "Meter | None" = None
    """The overlord's hand is counted apart, so that nothing public depends on it."""


_current: ContextVar[Meter | None] = ContextVar("work meter", default=None)


@contextmanager
def _using(meter: Meter) -> Iterator[Meter]:
    token = _current.set(meter)
    try:
        yield meter
    finally:
        _current.reset(token)


@contextmanager
def limit() -> Iterator[Meter]:
    """Count the work in this block from zero. An enclosing block learns what was cut short."""
    outer = _current.get()
    with _using(Meter(cut_short=outer.cut_short if outer else [])) as meter:
        yield meter


@contextmanager
def in_secret() -> Iterator[Meter]:
    """Count the work in this block as that of the overlord's hand."""
    outer = _current.get() or Meter()
    outer.secret = outer.secret or Meter()
    outer.secret.secret = outer.secret
    with _using(outer.secret) as meter:
        yield meter


def is_limited() -> bool:
    return _current.get() is not None


def spend(card: str, units: int) -> bool:
    """Charge a card for work that is about to be done, and say whether to do it."""
    meter = _current.get()
    if meter is None or not card:
        return True
    if card in meter.cut_short:
        return False
    meter.total += units
    meter.by_card[card] = spent = meter.by_card.get(card, 0) + units
    if spent > (SMALL_SHARE if meter.total > MAX_IN_ALL else MAX_PER_CARD):
        meter.cut_short.append(card)
        return False
    return True


@contextmanager
def step_of(card: str) -> Iterator[None]:
    """Name the card behind a step, for `spend_on_step` to charge."""
    meter = _current.get() or Meter()
    meter.step_card = card
    try:
        yield
    finally:
        meter.step_card = ""


def spend_on_step(units: int) -> None:
    """Charge work to the card behind the running step. It is cut short once the step is done."""
    if meter := _current.get():
        spend(meter.step_card, units)


def cut(card: str) -> None:
    """Cut a card short, however little it has spent."""
    if card and (meter := _current.get()) and card not in meter.cut_short:
        meter.cut_short.append(card)


def cut_short() -> list[str]:
    """The cards that have been cut short so far."""
    meter = _current.get()
    return meter.cut_short if meter else []


def explain(cards: list[str]) -> str:
    """Tell players which cards were cut short, and what they can do about it."""
    named = cards[:MAX_NAMED]
    if others := len(cards) - len(named):
        named.append(f"{others} more")
    return (
        f"I cut short {names.listed(named)}: that is too much work, or goes on without end. "
        "Apply by hand whatever is missing, and play on."
    )
