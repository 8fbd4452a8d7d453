"""Looking up what type of value a struct's field takes."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import inspect, structs

ROLE_FIELDS = frozenset(
    {"who", "subject", "other", "against", "targets", "among", "dice_of", "with", "to"}
    | {"role", "of", "but", "as", "whose", "from", "like"}
)
"""The fields of a power that can hold the name of a role."""

TAG_FIELDS = ("do", "block")
"""The fields that say which verb or which block a table is."""

type_of = cache(inspect.type_info)


def options(expected: inspect.Type) -> Iterable[inspect.Type]:
    """Return the members of a union, or any other type alone."""
    return expected.types if isinstance(expected, inspect.UnionType) else (expected,)


@cache
def takes(struct: type, field: str, kind: type[inspect.Type]) -> bool:
    """Whether a field, named as it is in files, can hold this kind of value."""
    types = (each.type for each in structs.fields(struct) if each.encode_name == field)
    return any(isinstance(option, kind) for option in options(type_of(next(types))))


def struct_for(table: dict[str, Any], expected: inspect.Type) -> inspect.StructType | None:
    """Return the struct that a table stands for. Among verbs, it is the one that `do` names."""
    for option in options(expected):
        if not isinstance(option, inspect.StructType):
            continue
        if option.tag_field is None or option.tag == table.get(option.tag_field):
            return option
    return None
