"""Telling players' files apart by what they hold, since phones and editors rename them."""

import re
from enum import Enum, auto

from rules.quests import reader


class FileKind(Enum):
    SAVE = auto()
    CARDS = auto()
    QUEST = auto()


_SAVE = re.compile(r'\s*\{\s*"(format|game)"')
_CARD_HEADING = re.compile(
    r"""^[ \t]*\[[ \t"']*(all(y|ies)|abilit(y|ies)|(hero|(hero[ _])?class|search)(es)?|"""
    r"""((class[ _])?skill|monster|lieutenant|item|relic|familiar|overlord|travel)s?)"""
    r"""[ \t"']*[.\]]""",
    re.IGNORECASE | re.MULTILINE,
)


def kind_of(text: str) -> FileKind | None:
    """None for anything else, such as a map, which has no mark of its own."""
    if _SAVE.match(text):
        return FileKind.SAVE
    if reader.has_encounter(text):
        return FileKind.QUEST
    if _CARD_HEADING.search(text):
        return FileKind.CARDS
    return None
