"""The `{format, game}` envelope shared by the database, undo and exports.

Unknown fields are refused, and so is a file that lacks one that the bot would have written. To add
a field, raise FORMAT and add an upgrade to upgrades.py.
"""

from typing import Any, NamedTuple

import msgspec

from db.saves.file_kinds import FileKind, refuse_other_kinds
from db.saves.upgrades import UPGRADES
from rules import invariants
from rules.errors import Refusal
from rules.hints import Hint
from rules.secrets import redeal
from rules.state import Game
from rules.state.decks import Secrets
from rules.text import decoding

FORMAT = 3
MAX_BYTES = 8 * 1024 * 1024
"""No larger game is stored, so every export can be imported. Discord takes files up to 10 MB."""


class _Envelope(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    game: msgspec.Raw
    overlord: Secrets | None = None


class Export(NamedTuple):
    game: Game
    overlord: Secrets | None
    """The overlord's cards, which only their private export has."""


_envelope = msgspec.json.Decoder(_Envelope)
_game = msgspec.json.Decoder(Game)


def encode(game: Game) -> bytes:
    return msgspec.json.encode({"format": FORMAT, "game": game})


def decode(save: bytes | str) -> Game:
    envelope = _envelope.decode(save)
    if envelope.format == FORMAT:
        return _game.decode(envelope.game)
    return msgspec.convert(_upgraded(envelope), Game)


def encode_checked(game: Game) -> bytes:
    """Encode a game, and check that it is small enough and can be decoded again."""
    save = encode(game)
    if len(save) > MAX_BYTES:
        raise Refusal(
            f"A game can take up at most {MAX_BYTES // 1024} KB, and this would make it larger. "
            "/homebrew remove makes room."
        )
    decode(save)
    return save


def _upgraded(envelope: _Envelope) -> dict[str, Any]:
    _check_format(envelope.format)
    game = msgspec.json.decode(envelope.game, type=dict[str, Any])
    for old in range(envelope.format, FORMAT):
        game = UPGRADES[old](game)
    return game


def _check_format(number: object) -> None:
    if isinstance(number, int) and number > FORMAT:
        raise Refusal(
            f"This save has format {number}, and this bot reads up to {FORMAT}. "
            "Ask its host to upgrade it."
        )
    if number != FORMAT and not (isinstance(number, int) and number in UPGRADES):
        raise Refusal("This is not a save from /campaign export: it names no known format.")


def export(game: Game, overlord: Secrets | None = None) -> bytes:
    """Encode a game as a file. It is indented, unless that would make it too large to import."""
    save = encode(game)
    if overlord:
        save = msgspec.json.encode({"format": FORMAT, "overlord": overlord, "game": game})
    indented = msgspec.json.format(save, indent=1) + b"\n"
    # Half, so that it still fits after an editor has saved it as UTF-16.
    return indented if len(indented) < MAX_BYTES // 2 else save


def read_file(data: bytes) -> Game:
    return read_export(data).game


def read_export(data: bytes) -> Export:
    """Read and fully validate an uploaded save."""
    text = decoding.read_text(data, MAX_BYTES, "save file")
    _refuse_other_files(text)
    try:
        document = msgspec.json.decode(text)
        _check_format(document.get("format") if isinstance(document, dict) else None)
        envelope = _envelope.decode(text)
        given = _upgraded(envelope)
        game = msgspec.convert(given, Game)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"This save is damaged: {str(error)[:300]}.") from None
    if lost := _missing(given, msgspec.json.decode(msgspec.json.encode(game)), "game"):
        raise Refusal(f"This save is damaged: {lost} is missing.")
    try:
        invariants.check(game)
        if envelope.overlord:
            redeal.check_hand(game, envelope.overlord)
    except Refusal as refusal:
        raise Refusal(f"This save does not add up. {refusal.text}") from None
    return Export(game, envelope.overlord)


def _refuse_other_files(text: str) -> None:
    refuse_other_kinds(text, "save", FileKind.SAVE)
    if not text.lstrip().startswith(("{", "[")):
        raise Refusal("This is not a save from /campaign export. Is it a map?", hint=Hint.LOAD_MAP)


def _missing(given: Any, whole: Any, path: str) -> str:
    """Return the path of a field that the file lacks, which decoding would fill with a default."""
    pairs: list[tuple[Any, Any, str]] = []
    if isinstance(whole, dict):
        if lost := whole.keys() - given.keys():
            return f"{path}.{min(lost)}"
        pairs = [(given[key], value, f"{path}.{key}") for key, value in whole.items()]
    elif isinstance(whole, list):
        pairs = [(a, b, f"{path}[{i}]") for i, (a, b) in enumerate(zip(given, whole, strict=False))]
    return next(filter(None, (_missing(*pair) for pair in pairs)), "")
