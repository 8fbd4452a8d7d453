"""Offers and questions as rows of buttons and selects."""

from collections.abc import Sequence
from typing import Any

import discord
import msgspec

from cogs.ui import ids
from cogs.ui.ids import Screen
from cogs.ui.text import clip
from rules.errors import Choice, Question
from rules.offers import Group, Tone
from rules.referee import Command

ROWS, BUTTONS, OPTIONS = 5, 5, 25
_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.ACT: discord.ButtonStyle.primary,
    Tone.ONWARD: discord.ButtonStyle.success,
    Tone.HOSTILE: discord.ButtonStyle.danger,
}


class Controls(discord.ui.View):
    """Components only. Clicks come to `Tables.on_interaction` and are read from their ids.

    The view is stopped from the start, so discord.py keeps nothing in memory for a sent message.
    Rows beyond Discord's five are dropped, which is why groups come in order of importance.
    """

    def __init__(self, screen: Screen, version: int) -> None:
        super().__init__(timeout=None)
        self.stop()
        self._screen, self._version = screen, version
        self._rows = self._count = 0

    def _id(self, command: Command | None, key: str = "") -> str:
        self._count += 1
        return ids.make(self._screen, self._version, self._count, command, key)

    def buttons(self, buttons: Sequence[tuple[str, Command | None, Tone]]) -> None:
        for start in range(0, len(buttons), BUTTONS):
            if self._rows == ROWS:
                return
            for label, command, tone in buttons[start : start + BUTTONS]:
                button: discord.ui.Button[Any] = discord.ui.Button(
                    label=clip(label, 80),
                    style=_STYLES[tone],
                    custom_id=self._id(command),
                    row=self._rows,
                )
                self.add_item(button)
            self._rows += 1

    def _select(
        self, custom_id: str, title: str, options: list[discord.SelectOption], most: int = 0
    ) -> None:
        if self._rows < ROWS:
            select: discord.ui.Select[Any] = discord.ui.Select(
                custom_id=custom_id,
                placeholder=clip(title, 150),
                options=options[:OPTIONS],
                min_values=0 if most else 1,
                max_values=min(most, len(options), OPTIONS) or 1,
                row=self._rows,
            )
            self.add_item(select)
            self._rows += 1

    def groups(self, groups: Sequence[Group]) -> None:
        for offers, menu in groups:
            if menu:
                options = [
                    discord.SelectOption(label=clip(o.label, 100), value=ids.pack(Command(o.move)))
                    for o in offers
                ]
                self._select(self._id(None), menu, options)
            else:
                self.buttons([(offer.label, Command(offer.move), offer.tone) for offer in offers])

    def select(self, command: Command, question: Question, title: str = "") -> None:
        """One select, or for a long list one for each 25 choices, leaving a row for "Back"."""
        key = "*" * bool(question.most) + question.key
        choices = question.choices[: OPTIONS * (1 if question.most else ROWS - 1)]
        for start in range(0, len(choices), OPTIONS):
            page = choices[start : start + OPTIONS]
            span = f"{page[0].label} … {page[-1].label}" if len(choices) > OPTIONS else ""
            options = [_option(choice) for choice in page]
            self._select(self._id(command, key), span or title, options, question.most)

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


def _option(choice: Choice) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(choice.label, 100),
        value=msgspec.json.encode(choice.value).decode(),
        description=clip(choice.detail, 100) or None,
        default=choice.current,
    )
