"""Reading a quest from TOML, with errors that name the encounter and the field."""

import re
from textwrap import dedent
from typing import Any

from msgspec import structs

from rules.board.files import mapfile
from rules.board.files.mapfile import MapFile
from rules.cards.library import built_in
from rules.cards.read import parse_toml
from rules.cards.read.decode import decode, normalize_keys
from rules.cards.read.error_messages import Mistake, in_field, mistakes_in
from rules.cards.schema.card_types import Cards
from rules.errors import Refusal
from rules.quests import validate_names
from rules.quests.quest_types import MAX_ENCOUNTERS, Encounter, QuestFile
from rules.text import decoding

MAX_BYTES = 64 * 1024

_HEADING = re.compile(
    r"""^[ \t]*(?:\[{1,2}[ \t"']*encounters?[ \t"']*[.\]]|encounters?[ \t]*=[ \t]*\[)""",
    re.I | re.M,
)
_LINK = re.compile(r"""[^\s"'“”‘’]{500,}""")
_HOW_TO_BEGIN = "Start each encounter with the line [[encounter]]."


def has_encounter(text: str) -> bool:
    return bool(_HEADING.search(text))


def is_quest(data: bytes) -> bool:
    """Whether a file is a quest, judged by its text because phones and editors rename files."""
    try:
        return has_encounter(decoding.read_text(data, len(data), "file"))
    except Refusal:
        return False


def read(data: bytes, cards: Cards | None = None) -> QuestFile:
    """Read and validate a quest file. Pass the table's `cards` if it has homebrew."""
    cards = cards or built_in().cards
    document, links = _parse(decoding.read_text(data, MAX_BYTES, "quest file"))
    with mistakes_in("The quest"):
        fields = normalize_keys(document, ("encounter",))
        tables = _encounter_tables(fields.get("encounter"))
        file = validate_names.quest(decode(fields | {"encounter": [{}]}, QuestFile), cards)
    encounters = []
    for number, table in enumerate(tables, 1):
        with mistakes_in(f"Encounter {number}"):
            encounter = _encounter(normalize_keys(table, ("map", "ally")), links)
            encounters.append(validate_names.encounter(encounter, cards, first=number == 1))
    return structs.replace(file, encounters=tuple(encounters))


def _parse(text: str) -> tuple[dict[str, Any], dict[str, str]]:
    """Parse the TOML, and return it with the map links that were taken out of it.

    A link is longer than a line may be, so a short placeholder stands in for it.
    """
    links: dict[str, str] = {}

    def set_aside(found: re.Match[str]) -> str:
        word = f"<link {len(links)}>"
        links[word] = found[0]
        return word

    lines = [
        _LINK.sub(set_aside, line) if re.match(r"(?i)\s*(map\s*=|https?:)", line) else line
        for line in text.split("\n")
    ]
    return parse_toml.parse("\n".join(lines)), links


def _encounter_tables(given: Any) -> list[dict[str, Any]]:
    tables = given if isinstance(given, list) else [given]
    if not given or not all(isinstance(table, dict) for table in tables):
        raise Mistake(f"it has no encounter. {_HOW_TO_BEGIN}")
    if len(tables) > MAX_ENCOUNTERS:
        raise Mistake(f"it has {len(tables)} encounters, and at most {MAX_ENCOUNTERS} fit.")
    return tables


def _encounter(fields: dict[str, Any], links: dict[str, str]) -> Encounter:
    map_file = _map(fields.pop("map", ""), links)
    if isinstance(ally := fields.get("ally"), str):
        fields["ally"] = [name for name in re.split(r"(?i),|\bor\b", ally) if name.strip()]
    return structs.replace(decode(fields, Encounter), map=map_file)


def _map(text: Any, links: dict[str, str]) -> MapFile | None:
    if not isinstance(text, str):
        raise Mistake("expected a map’s text between ''' and ''', or a D2eMap link.", "map")
    if not text.strip():
        return None
    text = re.sub(r"<link \d+>", lambda word: links.pop(word[0], word[0]), text)
    with in_field("map"):
        return mapfile.read(dedent(text).encode())
