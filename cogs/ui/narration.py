"""A move in words: in full while it is the latest, and then by its gist."""

from collections.abc import Iterable, Sequence

from cogs.ui.text import CONTENT_LIMIT, clip, escape, faces, fit, size
from db.records import Gist
from rules.events import Did, Event, Rolled, Said

NOTE_LIMIT = 120
LIVE_LINES = 8
"""A live table saw it all happen, and keeps only this many lines above its latest move."""
_SMALL = "-# "


def narrate(events: Iterable[Event]) -> list[str]:
    """Plain lines, for the log and to be escaped for the channel."""
    return [
        f"{event.text} — {faces(event.faces)}" if isinstance(event, Rolled) else event.text
        for event in events
        if isinstance(event, Said | Rolled)
    ]


def gists(events: Sequence[Event], matters: bool) -> list[Gist]:
    """What figures did in a move. Failing that, its first line, if it `matters`."""
    done = [Gist(event.figure, event.gist) for event in events if isinstance(event, Did)]
    if done or not matters:
        return done
    return [Gist("", clip(line.removesuffix(":"), NOTE_LIMIT)) for line in narrate(events)[:1]]


def summary(told: Iterable[Gist]) -> list[str]:
    """Escaped lines, one for all that a figure did in a row."""
    lines: list[str] = []
    acting = ""
    for figure, gist in told:
        if not figure or figure != acting:
            lines.append(f"{figure} {gist}")
        elif gist.startswith("→"):
            lines[-1] += f" {gist}"
        else:
            lines[-1] += f", {gist}"
        acting = figure
    return [escape(line) for line in lines]


def in_full(lines: Sequence[str], told: Sequence[Gist] = ()) -> str:
    """One move. If it must be cut short, what figures did comes first."""
    shown = [escape(line) for line in lines]
    if size("\n".join(shown)) > CONTENT_LIMIT:
        shown = [*summary(gist for gist in told if gist.figure), *shown]
    return fit(shown, CONTENT_LIMIT, "…and {} more lines: see /log.")


def so_far(earlier: Iterable[Gist], live: bool) -> str:
    """A message's earlier moves, in small print."""
    lines = summary(earlier)
    if live:
        lines = lines[-LIVE_LINES:]
    return "\n".join(_SMALL + line for line in lines)


def with_missed(call: str, missed: Iterable[Gist]) -> str:
    """A hand-over or reminder, over as much of the latest news as fits."""
    lines = [_SMALL + line for line in summary(missed)]
    whole = "\n".join((call, *lines))
    if size(whole) <= CONTENT_LIMIT:
        return whole
    pointer = f"{_SMALL}/recap has what came before this."
    room = CONTENT_LIMIT - size(f"{call}\n{pointer}")
    latest: list[str] = []
    while lines and (room := room - size(lines[-1]) - 1) >= 0:
        latest.insert(0, lines.pop())
    return "\n".join((call, pointer, *latest)) if latest else call
