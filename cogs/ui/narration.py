"""Describing moves: the latest in full, and earlier ones by short summaries (gists)."""

import re
from collections.abc import Iterable, Sequence

from cogs.ui import hints, recap
from cogs.ui.text import CONTENT_LIMIT, bold, clip, escape, faces, fit, size
from db.records import Summary
from rules.events import Attacked, Event, Outcome, Rolled, Said
from rules.state import Game

NOTE_LIMIT = 200
LINE_LIMIT = 400
"""The longest summary line for one figure. Anything further starts a new line."""
MAX_PING_MESSAGES = 4
"""The most messages that a turn ping and its recap may take."""
LIVE_LINES = 8
"""How many summary lines a live table keeps above its latest move."""
_SMALL = "-# "
_MORE_LINES = "…and {} more lines: see /log."
_MORE_WORDS = "… (more in /log)"
_WALK = re.compile(r"moves to [A-Z]+\d+(–[A-Z]+\d+)?$")


def narrate(events: Iterable[Event]) -> list[str]:
    """Turn events into unescaped lines, in their order, for the log and the channel."""
    return [
        f"{event.text} — {faces(event.faces)}"
        if isinstance(event, Rolled)
        else hints.worded(event.text, event.hint)
        for event in events
        if isinstance(event, Said | Rolled)
    ]


def fallback_line(game: Game) -> str:
    """Describe a move that produced no text, such as one that paused for a card."""
    if not (game.quest and game.quest.steps):
        return "Nothing changes."
    if (attack := game.quest.latest_attack) and not attack.is_rolled:
        return f"{game.find(attack.attacker).name} is about to attack."
    return "Play pauses for a card or a choice."


def with_dice_once(lines: list[str], events: Sequence[Event], game: Game) -> list[str]:
    """Adjust a move's lines so that each attack's dice are shown exactly once.

    The panel shows an open attack's dice, and the lines show them once it is resolved.
    """
    rolls = [event for event in events if isinstance(event, Rolled)]
    if game.quest and (attack := game.quest.attack):
        on_panel = [attack.faces, *(target.faces for target in attack.affected(attack.spent))]
        repeated = narrate(roll for roll in rolls if list(roll.faces) in on_panel)
        return [line for line in lines if line not in repeated] or lines
    shown = [roll.faces for roll in rolls]
    resolved = [e for e in events if isinstance(e, Attacked) and e.dice and e.dice not in shown]
    dice = [f"{attack.figure} → {attack.target} — {recap.dice(attack)}" for attack in resolved]
    return [*dice, *lines]


def gists(events: Sequence[Event], matters: bool, live: bool = False) -> list[Summary]:
    """Summarize what a move did and changed.

    If there is no such summary and the move `matters`, its own text is used.
    """
    worded = recap.gists(events, live)
    if matters and not worded:
        lines = narrate(event for event in events if not isinstance(event, Outcome))
        worded = [note(" ".join(lines))] if lines else []
    return worded + [note(event.text) for event in events if isinstance(event, Outcome)]


def note(line: str) -> Summary:
    """Make a summary line that belongs to no figure. A long one is cut, and points to the log."""
    if size(line) > NOTE_LIMIT:
        whole_words = clip(line, NOTE_LIMIT).removesuffix("…").rsplit(" ", 1)[0]
        line = whole_words + _MORE_WORDS
    return Summary("", line.removesuffix(":"))


def summary(
    told: Iterable[Summary], with_dice: bool = False, bold_names: bool = False
) -> list[str]:
    """Join gists into escaped lines, one line for all that a figure did in a row."""
    lines: list[str] = []
    names: list[str] = []
    for figure, text, dice, *_ in told:
        gist = f"{text} ({dice})" if dice and with_dice else text
        if not figure or [figure] != names[-1:] or size(lines[-1] + gist) > LINE_LIMIT:
            lines.append(f"{figure} {gist}")
            names.append(figure)
        elif gist.startswith("→"):
            # "moves to C4 → Avric" would read as a walk to Avric.
            lines[-1] += f", attacks{gist.removeprefix('→')}"
        elif _WALK.match(gist) and _WALK.search(lines[-1]):
            lines[-1] = _WALK.sub(gist, lines[-1])  # Two moves in a row are told as one.
        else:
            lines[-1] += f", {gist}"
    return [
        f"{bold(name)} {escape(line.removeprefix(name))}" if bold_names and name else escape(line)
        for name, line in zip(names, lines, strict=True)
    ]


def in_full(lines: Sequence[str], told: Sequence[Summary] = ()) -> str:
    """Format one move's lines.

    If they must be cut, a summary of what figures did comes first. If the cut would lose a win, or
    any other line that the last gist repeats, the message ends with that gist.
    """
    shown = [escape(line) for line in lines]
    if size("\n".join(shown)) <= CONTENT_LIMIT:
        return "\n".join(filter(None, shown))
    shown = [*summary(gist for gist in told if gist.figure), *shown]
    fitted = fit(shown, CONTENT_LIMIT, _MORE_LINES)
    ending = escape(told[-1].text) if told else ""
    first_words = ending.removesuffix(_MORE_WORDS)
    others = [line for line in shown if not line.startswith(first_words)]
    if first_words in fitted or others == shown:
        return fitted
    return f"{fit(others, CONTENT_LIMIT - size(ending) - 1, _MORE_LINES)}\n{ending}"


def so_far(earlier: Iterable[Summary], live: bool, with_dice: bool = True) -> str:
    """Summarize a message's earlier moves, in small print."""
    lines = summary(earlier, with_dice)
    if live:
        lines = lines[-LIVE_LINES:]
    return "\n".join(_SMALL + line for line in lines)


def is_ping_with_recap(content: str) -> bool:
    """Whether a message is a turn ping with a recap below it.

    Only a ping starts in bold, since a move's lines are escaped.
    """
    return content.startswith("**") and f"\n{_SMALL}" in content


def ping_with_recap(call: str, missed: Iterable[Summary], most: int) -> list[str]:
    """Combine a turn ping with a recap, in at most `most` messages.

    The last has the ping and the latest moves. If the recap does not fit, the first points to
    /recap.
    """
    lines = [_SMALL + line for line in summary(missed)]
    pointer = f"{_SMALL}/recap has what came before this."
    pages: list[list[str]] = []
    heading = [call]
    while not pages or (lines and len(pages) < most):
        if len(pages) == most - 1 and size("\n".join((*heading, *lines))) > CONTENT_LIMIT:
            heading.append(pointer)
        room, latest = CONTENT_LIMIT - size("\n".join(heading)), list[str]()
        while lines and (room := room - size(lines[-1]) - 1) >= 0:
            latest.insert(0, lines.pop())
        pages.insert(0, heading + latest)
        heading = []
    return [clip("\n".join(page), CONTENT_LIMIT) for page in pages]
