"""Forms. A form's id names the page that made it, which is opened again with what was entered."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import discord
from discord import ComponentType, TextStyle

from cogs.ui.text import clip
from rules.errors import Choice

Payload = dict[str, Any]
Entered = Mapping[str, list[str]]
"""By each field's name: its text, or the values chosen. Empty if it was left blank."""


class Text(NamedTuple):
    name: str
    label: str
    hint: str = ""
    value: str = ""
    required: bool = False
    limit: int = 200
    """Above 200 characters, the field has several lines."""

    def payload(self) -> Payload:
        style = TextStyle.paragraph if self.limit > 200 else TextStyle.short
        field = {"type": ComponentType.text_input.value, "style": style.value}
        given = {"value": self.value} if self.value else {}
        return field | given | {"max_length": self.limit, "required": self.required}


class Select(NamedTuple):
    name: str
    label: str
    choices: Sequence[Choice]
    """At most 25."""
    hint: str = ""
    required: bool = True
    most: int = 1

    def payload(self) -> Payload:
        options = [
            {
                "label": clip(choice.label, 100),
                "value": str(choice.value),
                "default": choice.current,
            }
            | ({"description": clip(choice.detail, 100)} if choice.detail else {})
            for choice in self.choices
        ]
        return {
            "type": ComponentType.string_select.value,
            "options": options,
            "required": self.required,
            "min_values": int(self.required),
            "max_values": min(self.most, len(options)),
        }


class Form(NamedTuple):
    title: str
    fields: Sequence[Text | Select]
    """One to five."""


class Modal(discord.ui.Modal):
    """Stopped from the start, like a Layout: its submission is read from its id."""

    def __init__(self, form: Form, custom_id: str) -> None:
        super().__init__(title=clip(form.title, 45), custom_id=custom_id)
        self.stop()
        self._fields = form.fields

    def to_components(self) -> list[Payload]:
        return [
            {
                "type": ComponentType.label.value,
                "label": clip(field.label, 45),
                "component": field.payload() | {"custom_id": field.name},
            }
            | ({"description": clip(field.hint, 100)} if field.hint else {})
            for field in self._fields
        ]


def entered(data: Mapping[str, Any]) -> Entered:
    """What a submission holds."""
    found = {}
    for field in _fields(data):
        text = str(field.get("value") or "")
        found[field["custom_id"]] = field.get("values") or ([text] if text.strip() else [])
    return found


def _fields(parent: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    for child in parent.get("components") or filter(None, [parent.get("component")]):
        if "custom_id" in child:
            yield child
        yield from _fields(child)
