"""The quests that come with the bot."""

from functools import cache
from pathlib import Path

from rules.quests import quest_reader
from rules.quests.quest_types import QuestFile


def shipped_files() -> list[Path]:
    return sorted((Path(__file__).parent / "shipped").glob("*.toml"))


@cache
def shipped() -> dict[str, QuestFile]:
    """Return the built-in quests by name. Those that need the party's own ally come last."""
    files = [quest_reader.read(path.read_bytes()) for path in shipped_files()]
    return {file.name: file for file in sorted(files, key=lambda file: file.needs_an_ally)}
