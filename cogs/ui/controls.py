"""Offers and questions as rows of buttons and selects."""

from collections.abc import Sequence
from typing import Any

import discord
import msgspec
from discord import ButtonStyle, ComponentType

from cogs.ui import ids
from cogs.ui.ids import Screen
from cogs.ui.text import clip
from rules.errors import Choice, Question
from rules.offers.model import Group, Tone
from rules.referee import Command

ROWS, BUTTONS, OPTIONS = 5, 5, 25
_ROW, _BUTTON = ComponentType.action_row.value, ComponentType.button.value
_SELECT = ComponentType.string_select.value
_STYLES = {
    Tone.PLAIN: ButtonStyle.secondary.value,
    Tone.ACT: ButtonStyle.primary.value,
    Tone.ONWARD: ButtonStyle.success.value,
    Tone.HOSTILE: ButtonStyle.danger.value,
}
Payload = dict[str, Any]


class Controls(discord.ui.View):
    """Components only. Clicks come to `Dispatcher.on_interaction` and are read from their ids.

    With no callbacks to hold, rows are kept as Discord's own payloads, and the view is stopped
    from the start, so discord.py keeps nothing in memory for a sent message. Rows beyond Discord's
    five are dropped, which is why groups come in order of importance.
    """

    def __init__(self, screen: Screen, version: int) -> None:
        super().__init__(timeout=None)
        self.stop()
        self.rows: list[list[Payload]] = []
        self.ids = ids.Maker(screen, version)

    def to_components(self) -> list[Payload]:
        return [{"type": _ROW, "components": row} for row in self.rows[:ROWS]]

    def buttons(self, buttons: Sequence[tuple[str, Command | None, Tone]]) -> None:
        made = [
            {
                "type": _BUTTON,
                "style": _STYLES[tone],
                "label": clip(label, 80),
                "custom_id": self.ids.make(command),
            }
            for label, command, tone in buttons
        ]
        self.rows += [made[start : start + BUTTONS] for start in range(0, len(made), BUTTONS)]

    def _select(self, custom_id: str, title: str, options: list[Payload], most: int = 0) -> None:
        # The set-up panel's selects do stand for a lasting choice, so there it may be remembered.
        stamp = "-" * ids.STAMP if self.ids.screen is Screen.SETUP else ids.stamp()
        for option in options:
            option["value"] = stamp + option["value"]
        select = {
            "type": _SELECT,
            "custom_id": custom_id,
            "placeholder": clip(title, 150),
            "options": options[:OPTIONS],
            "min_values": 0 if most else 1,
            "required": not most,
            "max_values": min(most, len(options), OPTIONS) or 1,
        }
        self.rows.append([select])

    def groups(self, groups: Sequence[Group]) -> None:
        for offers, menu in groups:
            if menu:
                options = [
                    {"label": clip(offer.label, 100), "value": self.ids.pack(Command(offer.move))}
                    for offer in offers
                ]
                self._select(self.ids.make(None), menu, options)
            else:
                self.buttons([(offer.label, Command(offer.move), offer.tone) for offer in offers])

    def select(self, command: Command, question: Question, title: str = "") -> None:
        """One select, or for a long list one for each 25 choices."""
        key, choices = "*" * bool(question.most) + question.key, question.choices[: room(question)]
        for start in range(0, len(choices), OPTIONS):
            page = choices[start : start + OPTIONS]
            span = f"{page[0].label} … {page[-1].label}" if len(choices) > OPTIONS else ""
            options = [_option(choice) for choice in page]
            self._select(self.ids.make(command, key), span or title, options, question.most)

    def question(self, command: Command, question: Question) -> None:
        key, last = question.key, [("Back", None, Tone.PLAIN)]
        if question.most:
            self.select(command, question, "Choose any")
            self.buttons([("Nobody", command.answered(key, []), Tone.ACT), *last])
        elif len(question.choices) <= 2 * BUTTONS and not any(c.detail for c in question.choices):
            tone = Tone.HOSTILE if len(question.choices) == 1 else Tone.ACT
            answers = [(c.label, command.answered(key, c.value), tone) for c in question.choices]
            self.buttons([*answers, *last])
        else:
            self.select(command, question, "Choose one")
            self.buttons(last)


def room(question: Question) -> int:
    """How many choices fit, leaving a row for "Back"."""
    return OPTIONS * (1 if question.most else ROWS - 1)


def _option(choice: Choice) -> Payload:
    value = msgspec.json.encode(choice.value).decode()
    detail = {"description": clip(choice.detail, 100)} if choice.detail else {}
    return {"label": clip(choice.label, 100), "value": value, "default": choice.current, **detail}
