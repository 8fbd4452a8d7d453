"""`allybot check`: what the bot makes of a file that players bring."""

from pathlib import Path

from db.saves import envelope
from db.saves.kinds import FileKind, kind_of
from rules.board import mapfile
from rules.board.model import span
from rules.cards import describe, reader
from rules.cards.library import Library, built_in
from rules.cards.schema import Cards
from rules.errors import Refusal
from rules.text import decoding, names

_ENDINGS = {".json": FileKind.SAVE, ".toml": FileKind.CARDS}


def summarize(path: Path) -> str:
    """The file is a save, cards or else a map. Its ending counts only if its text does not tell."""
    with path.open("rb") as file:
        data = file.read(envelope.MAX_BYTES + 1)
    readers = {FileKind.SAVE: _save, FileKind.CARDS: _cards, None: _map}
    return "\n".join(readers[_kind(data) or _ENDINGS.get(path.suffix.lower())](data))


def _kind(data: bytes) -> FileKind | None:
    try:
        return kind_of(decoding.read_text(data, envelope.MAX_BYTES, "file"))
    except Refusal:
        return None  # The reader will refuse it too, and with its own limit.


def _save(data: bytes) -> list[str]:
    game = envelope.read_file(data)
    quest = f"{game.quest.name}, round {game.quest.round}" if game.quest else "between quests"
    return [f"{game.campaign.name}: {quest}", names.listed(map(game.show, game.figures))]


def _cards(data: bytes) -> list[str]:
    added, warnings = reader.read_upload(data, built_in().cards, Cards())
    library = Library(built_in().cards | added)
    reader.check_references(library.cards)
    return [
        f"{name}, {heading}: {' | '.join(lines)}"
        for cards in added.by_kind().values()
        for name, card in sorted(cards.items())
        for heading, lines in describe.card(library, card)
    ] + list(warnings)


def _map(data: bytes) -> list[str]:
    file = mapfile.read(data)
    board = file.board
    lines = [
        f"{board.width} by {board.height} spaces",
        *(" ".join(row) for row in board.rows),
        *(f"{b.kind}: {', '.join(map(span, b.edges))}" for b in board.barriers),
        *(f"{token.kind}: {token.at}" for token in board.tokens),
        *(f"{start.name.title()}: {span(start.corners)}" for start in file.starts),
    ]
    return [line.replace("–", "-") for line in lines]
