"""`allybot check`: what the bot makes of a file that players bring."""

from pathlib import Path

from db.saves import envelope
from db.saves.file_kinds import FileKind, kind_of
from rules.board.files import d2emap, mapfile
from rules.board.model import Start, Token, span
from rules.cards import box_contents
from rules.cards.library import Library, built_in
from rules.cards.read import validate_references
from rules.cards.schema.card_types import Cards
from rules.cards.text import card_text
from rules.quests import campaign_reader, campaign_summary, quest_reader, summary
from rules.quests.warnings import quest_warnings
from rules.setup import start_names
from rules.text import decoding, names

_ENDINGS = {".json": FileKind.SAVE, ".toml": FileKind.CARDS}


def summarize(path: Path) -> str:
    """Describe how a save, card, quest, campaign or map file is read.

    Its kind is told from its text, or failing that from its extension.
    """
    with path.open("rb") as file:
        data = file.read(envelope.MAX_BYTES + 1)
    readers = {
        FileKind.SAVE: _save,
        FileKind.CARDS: _cards,
        FileKind.QUEST: _quest,
        FileKind.CAMPAIGN: _campaign,
        None: _map,
    }
    return "\n".join(readers[_kind(data, path.suffix.lower())](data))


def _kind(data: bytes, ending: str) -> FileKind | None:
    if len(data) > envelope.MAX_BYTES:
        return _ENDINGS.get(ending)  # Its reader refuses it, and names the limit for its kind.
    text = decoding.read_text(data, envelope.MAX_BYTES, "file")
    if kind := kind_of(text):
        return kind
    if len(data) <= mapfile.MAX_BYTES and d2emap.recognises(text):
        return None
    return _ENDINGS.get(ending)


def _save(data: bytes) -> list[str]:
    game = envelope.read_file(data)
    quest = f"{game.quest.name}, round {game.quest.round}" if game.quest else "between quests"
    return [f"{game.campaign.name}: {quest}", names.listed(map(game.show, game.figures))]


def _cards(data: bytes) -> list[str]:
    added, warnings = box_contents.read_homebrew(data, Cards())
    library = Library(built_in().cards | added)
    validate_references.check_references(library.cards)
    return [
        f"{name}, {heading}: {' | '.join(lines)}"
        for cards in added.by_kind().values()
        for name, card in sorted(cards.items())
        for heading, lines in card_text.card(library, card)
    ] + list(warnings)


def _quest(data: bytes) -> list[str]:
    file = quest_reader.read(data)
    return [*summary.lines(file), *(f"Warning: {warning}" for warning in quest_warnings(file))]


def _campaign(data: bytes) -> list[str]:
    return list(campaign_summary.lines(campaign_reader.read(data)))


def _map(data: bytes) -> list[str]:
    file = mapfile.read(data)
    board = file.board
    lines = [
        f"{board.width} by {board.height} spaces",
        *(" ".join(row) for row in board.rows),
        *(f"{b.kind}: {', '.join(map(span, b.edges))}" for b in board.barriers),
        *map(_token, board.tokens),
        *dict.fromkeys(map(_start, file.starts)),
    ]
    warnings = list(file.warnings)
    if cardless := [s for s in file.starts if start_names.has_no_card(built_in().cards, s)]:
        warnings.append(start_names.no_card_warning(cardless))
    lines += [f"Warning: {warning}" for warning in warnings]
    return [line.replace("–", "-") for line in lines]


def _token(token: Token) -> str:
    marks = filter(None, (token.color, token.name, "face down" if token.face_down else ""))
    return ", ".join((f"{token.kind}: {token.at}", *marks))


def _start(start: Start) -> str:
    if start_names.is_open_group(start):
        return f"Open group: around {start.corners[0]}"
    if start.whole_group:
        return f"{start_names.without_rank(start.name)}, the whole group: around {start.corners[0]}"
    return f"{start.name.title()}: {span(start.corners[:1] if start.around else start.corners)}"
