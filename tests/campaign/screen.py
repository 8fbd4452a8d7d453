"""A message as a player reads it."""

import re
from typing import NamedTuple

from discord import ButtonStyle


class Control(NamedTuple):
    """A button, or one option of a menu."""

    label: str
    detail: str
    menu: str
    style: ButtonStyle | None
    custom_id: str
    value: str | None = None
    most: int = 1


class Screen(NamedTuple):
    message: object
    content: str
    embedded: str
    controls: list[Control]
    reader: int | None = None
    """The one user who is shown it, if it is private."""

    @property
    def text(self):
        return f"{self.content}\n{self.embedded}"

    @property
    def title(self):
        return self.embedded.partition("\n")[0]

    @property
    def is_question(self):
        return bool(self.find("Back$"))

    def all(self, pattern):
        """The controls whose labels start with the pattern."""
        return [control for control in self.controls if re.match(pattern, control.label)]

    def find(self, pattern):
        return next(iter(self.all(pattern)), None)

    def menu(self, pattern):
        return [control for control in self.controls if re.search(pattern, control.menu)]

    def __str__(self):
        return f"{self.text}\n{[control.label for control in self.controls]}"


def read(message):
    """From a message as simcord stores it."""
    pictures = (file.get("description") or "" for file in message.attachments)
    reader = int(message.interaction_metadata["user"]["id"]) if message.is_ephemeral else None
    embedded = "\n".join((text_of(message.embeds), *pictures))
    return Screen(message, message.content or "", embedded, controls(message.components), reader)


def text_of(embeds):
    return "\n".join(part for embed in embeds for part in _parts(embed) if part)


def _parts(embed):
    fields = (f"{field['name']}\n{field['value']}" for field in embed.get("fields", ()))
    footer = embed.get("footer", {}).get("text")
    return embed.get("title"), embed.get("description"), *fields, footer


def controls(rows):
    found = []
    for part in (part for row in rows for part in row["components"]):
        if "options" not in part:
            style = ButtonStyle(part["style"])
            found.append(Control(part["label"], "", "", style, part["custom_id"]))
        for option in part.get("options", ()):
            shown = option["label"], option.get("description", ""), part["placeholder"], None
            found.append(Control(*shown, part["custom_id"], option["value"], part["max_values"]))
    return found
