"""A refusal, with the buttons that lead on from it."""

from cogs.ui.layout import Layout
from cogs.ui.messages import Message, notice
from db.records import Record
from rules.errors import Refusal
from rules.offers.model import Group, Offer, Tone
from rules.offers.seats import seat_offers
from rules.referee import Command


def refusal(record: Record, command: Command | None, refused: Refusal, user: int) -> Message:
    """`command` is None if it was a look or a form that was refused."""
    message, ways_on = notice(refused.text), []
    if command and refused.rule:
        forced = command.bending(refused.rule)
        ways_on = [Offer("A card or the quest allows it: do it anyway", forced, Tone.HOSTILE)]
    elif command and record.version and not record.table.seated(user):
        ways_on = list(seat_offers(record.table))
    if ways_on:
        message.view = Layout.of(record.version, [Group(ways_on)])
    return message
