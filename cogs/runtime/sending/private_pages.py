"""Remembering which interaction last showed each private page, since its token can edit the page.

A click that is answered with a form has no message of its own to edit.
"""

from datetime import datetime
from typing import NamedTuple

import discord

_MOST = 500


class _Editor(NamedTuple):
    webhook: discord.Webhook
    expires_at: datetime


_editors: dict[int, _Editor] = {}


def remember(message_id: int, interaction: discord.Interaction) -> None:
    """Note that this interaction showed the page, and forget the oldest page if there are many."""
    _editors.pop(message_id, None)
    _editors[message_id] = _Editor(interaction.followup, interaction.expires_at)
    if len(_editors) > _MOST:
        del _editors[next(iter(_editors))]


def editor(message_id: int, click: discord.Interaction) -> discord.Webhook:
    """Return the webhook that showed the page, or the click's own if that one is gone."""
    known = _editors.get(message_id)
    return known.webhook if known and known.expires_at > click.created_at else click.followup
