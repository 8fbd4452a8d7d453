"""The numbered record of moves."""

from cogs.ui import embeds, text
from cogs.ui.messages import Message
from cogs.ui.text import clip, escape
from db.records import LogLine
from rules.errors import Refusal


def log_page(lines: list[LogLine]) -> Message:
    if not lines:
        raise Refusal("Nothing has happened in this channel yet.")
    rows = []
    for entry in lines:
        said = clip(escape(entry.text), 1900 if entry is lines[-1] else 100)
        if not entry.text.startswith(entry.player):
            said = f"{clip(escape(entry.player), 20)}: {said}"
        rows.append(f"`{entry.line}` " + (f"~~{said}~~" if entry.undone else said))
    made = embeds.embed("Log", ())
    made.description = text.fit(rows, 4096)
    footer = "/undo to:N goes back to just after line N. /log line:N shows it in full."
    return Message("", made.set_footer(text=footer))
