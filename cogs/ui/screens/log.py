"""Looking back: the numbered record of moves, and a player's recap."""

from collections.abc import Mapping

from cogs.panel.offer_types import Group, Offer, Page
from cogs.ui import narration, text
from cogs.ui.components import embeds
from cogs.ui.components.button_rows import Layout
from cogs.ui.messages import LOCK, Message
from cogs.ui.text import clip, escape
from db.records import LogLine, Record, Summary
from rules.errors import Refusal

LOG_PAGE = 15
DESCRIPTION_LIMIT = 4096
RECAP_PAGE = 2000


def log_page(record: Record, lines: list[LogLine], private: Mapping[int, list[str]]) -> Message:
    """Build a page of the log.

    `private` holds the secret lines that this reader may see, by the public line that each follows.
    """
    if not lines:
        raise Refusal("Nothing has happened in this channel yet.")
    rows = []
    for entry in lines:
        said = clip(escape(entry.text), 1900 if entry is lines[-1] else 100)
        if not entry.text.startswith(entry.player):
            said = f"{clip(escape(entry.player), 20)}: {said}"
        rows.append(f"`{entry.line}` " + (f"~~{said}~~" if entry.undone else said))
        if secret := escape(" ".join(private.get(entry.line, ()))):
            rows.append(f"{LOCK} {clip(secret, 1000 if entry is lines[-1] else 100)}")
    while len(lines) > 1 and text.size("\n".join(rows)) > DESCRIPTION_LIMIT:
        del rows[: 2 if lines[0].line in private else 1]
        lines = lines[1:]
    made = embeds.embed("Log", ())
    made.description = text.fit(rows, DESCRIPTION_LIMIT)
    made.set_footer(text="/undo to:N goes back to just after line N. /log line:N shows it in full.")
    first, last, end = lines[0].line, lines[-1].line, record.history.line
    turns = []
    if first > 1:
        turns.append(Offer("Earlier", Page("log", first - 1)))
    if last < end:
        turns.append(Offer("Later", Page("log", min(last + LOG_PAGE, end))))
    return Message("", made, Layout.of(record.version, [Group(turns)]))


def recap_page(record: Record, missed: list[Summary], page: int) -> Message:
    if not missed:
        return Message("Nothing has happened since your last turn. /log has every move.")
    pages: list[str] = []
    for line in narration.summary(missed, with_dice=True):
        if pages and text.size(pages[-1] + line) < RECAP_PAGE:
            pages[-1] += f"\n{line}"
        else:
            pages.append(clip(line, DESCRIPTION_LIMIT))
    page = min(page, len(pages) - 1)
    made = embeds.embed("Since your last turn", ())
    made.description = pages[page]
    turns = []
    if page > 0:
        turns.append(Offer("Earlier", Page("recap", page - 1)))
    if page < len(pages) - 1:
        turns.append(Offer("Later", Page("recap", page + 1)))
    turns.append(Offer("Every move", Page("log")))
    return Message("", made, Layout.of(record.version, [Group(turns)]))
