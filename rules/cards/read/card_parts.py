"""Going through everything that is written on a card, however deeply it is nested."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from rules.cards.read.field_types import Marks, marks
from rules.cards.vocabulary import Verb


class Part(NamedTuple):
    """A text or struct somewhere in a card, with the struct that holds it and its field's marks."""

    path: str
    holder: Struct
    marked: Marks
    value: Any


def parts_of(holder: Struct, path: str = "") -> Iterator[Part]:
    """Yield each text and struct inside this one, with a path such as `powers[0].effects`."""
    fields = zip(holder.__struct_fields__, holder.__struct_encode_fields__, strict=True)
    for attribute, field in fields:
        value = getattr(holder, attribute)
        here = f"{path}.{field}" if path else field
        places = [(here, value)]
        if isinstance(value, tuple):
            places = [(f"{here}[{index}]", item) for index, item in enumerate(value)]
        elif isinstance(value, dict):
            places = [(f"{here}.{key}", item) for key, item in value.items()]
        for place, item in places:
            if item and isinstance(item, str | Struct):
                yield Part(place, holder, marks(type(holder))[field], item)
            if isinstance(item, Struct):
                yield from parts_of(item, place)


def verbs_in(holder: Struct) -> Iterator[Verb]:
    """Yield every effect on a card, including those inside other effects."""
    return (part.value for part in parts_of(holder) if isinstance(part.value, Verb))
