"""Reading a quest from TOML, with errors that name the encounter and the field."""

import re
from textwrap import dedent
from typing import Any, TypeVar

import msgspec
from msgspec import inspect, structs

from rules.board.files import mapfile
from rules.board.files.mapfile import MapFile
from rules.cards.library import built_in
from rules.cards.read import error_messages, normalize_powers, parse_toml
from rules.cards.schema.card_types import Cards
from rules.cards.vocabulary import Term
from rules.errors import Refusal
from rules.quests import validate_names
from rules.quests.quest_types import MAX_ENCOUNTERS, Encounter, QuestFile
from rules.quests.validate_names import QuestError
from rules.text import decoding, names

MAX_BYTES = 64 * 1024
MAX_LIST = 30

T = TypeVar("T", bound=Term)

_HEADING = re.compile(
    r"""^[ \t]*(?:\[{1,2}[ \t"']*encounters?[ \t"']*[.\]]|encounters?[ \t]*=[ \t]*\[)""",
    re.I | re.M,
)
_LINK = re.compile(r"""[^\s"'“”‘’]{500,}""")
_SPELLINGS = {
    "encounters": "encounter",
    "reward": "rewards",
    "group": "groups",
    "counter": "counters",
    "power": "powers",
    "modifier": "modifiers",
    "trait": "traits",
    "monster": "card",
    "ally_skill": "ally_skills",
}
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
    try:
        fields = _normalize_keys(document)
        tables = _encounter_tables(fields.get("encounter"))
        file = _build(fields | {"encounter": [{}]}, QuestFile)
        file = validate_names.quest(file, cards)
    except QuestError as mistake:
        raise Refusal(f"The quest{mistake}") from None
    encounters = []
    for number, table in enumerate(tables, 1):
        try:
            encounter = _encounter(_normalize_keys(table), links)
            encounters.append(validate_names.encounter(encounter, cards, first=number == 1))
        except QuestError as mistake:
            raise Refusal(f"Encounter {number}{mistake}") from None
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
        raise QuestError.at("", f"it has no encounter. {_HOW_TO_BEGIN}")
    if len(tables) > MAX_ENCOUNTERS:
        raise QuestError.at(
            "", f"it has {len(tables)} encounters, and at most {MAX_ENCOUNTERS} fit."
        )
    return tables


def _encounter(fields: dict[str, Any], links: dict[str, str]) -> Encounter:
    map_file = _map(fields.pop("map", ""), links)
    if isinstance(ally := fields.get("ally"), str):
        fields["ally"] = [name for name in re.split(r"(?i),|\bor\b", ally) if name.strip()]
    return structs.replace(_build(fields, Encounter), map=map_file)


def _map(text: Any, links: dict[str, str]) -> MapFile | None:
    if not isinstance(text, str):
        raise QuestError.at("map", "expected a map’s text between ''' and ''', or a D2eMap link.")
    if not text.strip():
        return None
    text = re.sub(r"<link \d+>", lambda word: links.pop(word[0], word[0]), text)
    try:
        return mapfile.read(dedent(text).encode())
    except Refusal as refusal:
        raise QuestError.at("map", refusal.text) from None


def _build(fields: dict[str, Any], kind: type[T]) -> T:
    tidy = {}
    try:
        tidy = _tidy(fields, normalize_powers.type_of(kind), "")
        return msgspec.convert(tidy, kind, strict=False)
    except (msgspec.ValidationError, Refusal) as error:
        raise QuestError(error_messages.explain(str(error), kind, tidy)) from None


def _normalize_keys(table: dict[str, Any]) -> dict[str, Any]:
    keys = [_SPELLINGS.get(key, key) for key in map(normalize_powers.key, table)]
    if len(set(keys)) < len(keys):
        raise QuestError.at("", "a field is given twice, in different spellings.")
    return dict(zip(keys, table.values(), strict=True))


def _tidy(value: Any, expected: inspect.Type, field: str) -> Any:
    """Forgive case, spelling, and one item in place of a list. Decoding refuses other shapes."""
    if normalize_powers.holds_powers(field):
        return normalize_powers.tidy_powers(value, field)
    if isinstance(expected, inspect.VarTupleType):
        if field in ("route", "traits") and isinstance(value, str):
            value = names.split(value)
        items = value if isinstance(value, list) else [value]
        if len(items) > MAX_LIST:
            raise Refusal(f"`{field}` lists too many: {len(items)}")
        return [_tidy(item, expected.item_type, field) for item in items]
    if isinstance(expected, inspect.StructType) and isinstance(value, dict):
        table = _normalize_keys(value)
        for known in expected.fields:
            if (name := known.encode_name) in table:
                table[name] = _tidy(table[name], known.type, name)
        return table
    if not isinstance(value, str):
        return value
    if field == "act":
        return {"i": 1, "1": 1, "ii": 2, "2": 2}.get(normalize_powers.word(value), value)
    return normalize_powers.word(value) if field in ("route", "traits") else " ".join(value.split())
