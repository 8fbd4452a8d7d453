"""A refusal, with the buttons that lead on from it."""

from typing import NamedTuple

import msgspec

from cogs.panel.offer_types import PANEL, Group, Offer, Page, Tone
from cogs.panel.seats import seat_offers
from cogs.ui import hints
from cogs.ui.components import ids
from cogs.ui.components.button_rows import Layout
from cogs.ui.components.forms import Entered
from cogs.ui.messages import Message, notice
from db.records import Record
from rules.engine.referee import Command
from rules.errors import Refusal

NAME_CARD, CORRECT = "name card", "correct form"


class SubmittedForm(NamedTuple):
    """A form as it was submitted."""

    page: Page
    entered: Entered


def refusal(
    record: Record,
    command: Command | None,
    refused: Refusal,
    user: int,
    attempt: SubmittedForm | None = None,
) -> Message:
    """Build a refusal's message, with buttons for what the player can do instead.

    `command` is None if a page or a form was refused, rather than a move.
    """
    table, message, remedies = record.table, notice(hints.worded(refused.text, refused.hint)), []
    if attempt:
        again = Page(CORRECT, msgspec.json.encode(attempt).decode())
        remedies.append(Offer("Correct it…", again, Tone.ONWARD))
        texts = [text for values in attempt.entered.values() for text in values]
        # The button lasts only until the table's next move, and a drawing is slow to type again.
        if long_text := next((text for text in texts if "\n" in text), ""):
            message.file = "what-you-entered.txt", long_text.encode(errors="replace"), ""
    if command and refused.rule:
        forced = command.bending(refused.rule)
        remedies += [
            Offer("A card or the quest allows it: do it anyway", forced, Tone.HOSTILE),
            Offer("Name the card…", Page(NAME_CARD, ids.encode(forced).decode())),
        ]
    hinted = hints.offers(table, refused.hint)
    if not (table.seated(user) or table.unclaimed):
        hinted = [offer for offer in hinted if offer.move == PANEL and not command]
        if command or attempt:
            hinted += seat_offers(table)
    if remedies or hinted:
        message.view = Layout.of(record.version, [Group(remedies), Group(hinted)])
    return message
