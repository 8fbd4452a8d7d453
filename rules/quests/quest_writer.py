"""Writing a quest as the TOML text that reads back as the same quest."""

import textwrap
from typing import Any

import msgspec
import tomli_w
from msgspec import structs

from rules.board.files import mapwriter
from rules.quests.quest_types import QuestFile

_STORY_WIDTH = 100


def write(quest: QuestFile) -> str:
    """Return the text of a quest file. Blocks stay blocks, and are not compiled."""
    bare = tuple(structs.replace(each, map=None, compiled=None) for each in quest.encounters)
    document = msgspec.to_builtins(structs.replace(quest, encounters=bare))
    for table, encounter in zip(document["encounter"], quest.encounters, strict=True):
        table["map"] = encounter.map and mapwriter.write(encounter.map)
    return tomli_w.dumps(_tidied(document), multiline_strings=True)


def _tidied(value: Any, key: str = "") -> Any:
    """Drop None, which TOML lacks, and wrap stories, which can be longer than a line may be."""
    if isinstance(value, dict):
        return {name: _tidied(item, name) for name, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_tidied(item) for item in value]
    if key == "story" and isinstance(value, str):
        return textwrap.fill(value, _STORY_WIDTH, break_long_words=False, break_on_hyphens=False)
    return value
