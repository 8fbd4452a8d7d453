"""The `{format, game}` envelope shared by the database, undo and exports.

Every field is written out and unknown ones are refused, so a changed default cannot alter an old
save. To change the structs in rules/state.py, raise FORMAT, add an upgrade here, and add that
format's files to tests/compat.
"""

from typing import Any

import msgspec

from db.saves.upgrades import UPGRADES
from rules import invariants
from rules.errors import Refusal
from rules.state import Game
from rules.text import decoding

FORMAT = 1
MAX_BYTES = 1024 * 1024


class _Envelope(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    game: msgspec.Raw


_envelope = msgspec.json.Decoder(_Envelope)
_game = msgspec.json.Decoder(Game)


def encode(game: Game) -> bytes:
    return msgspec.json.encode({"format": FORMAT, "game": game})


def decode(save: bytes | str) -> Game:
    envelope = _envelope.decode(save)
    if envelope.format == FORMAT:
        return _game.decode(envelope.game)
    _check_format(envelope.format)
    game = msgspec.json.decode(envelope.game, type=dict[str, Any])
    for old in range(envelope.format, FORMAT):
        game = UPGRADES[old](game)
    return msgspec.convert(game, Game)


def _check_format(number: object) -> None:
    if isinstance(number, int) and number > FORMAT:
        raise Refusal(
            f"This save has format {number}, and this bot reads up to {FORMAT}. "
            "Ask its host to upgrade it."
        )
    if number != FORMAT and not (isinstance(number, int) and number in UPGRADES):
        raise Refusal("This is not a save from /campaign export: it names no known format.")


def export(game: Game) -> bytes:
    return msgspec.json.format(encode(game), indent=1) + b"\n"


def read_file(data: bytes) -> Game:
    """A game from outside, trusted in nothing."""
    text = decoding.read_text(data, MAX_BYTES, "save file")
    try:
        document = msgspec.json.decode(text)
        _check_format(document.get("format") if isinstance(document, dict) else None)
        game = decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"This save is damaged: {str(error)[:300]}.") from None
    if document["format"] == FORMAT and (
        lost := _missing(document["game"], msgspec.json.decode(encode(game))["game"], "game")
    ):
        raise Refusal(f"This save is damaged: {lost} is missing.")
    try:
        invariants.check(game)
    except Refusal as refusal:
        raise Refusal(f"This save does not add up. {refusal.text}") from None
    return game


def _missing(given: Any, whole: Any, path: str) -> str:
    """A field that the file lacks, which decoding would quietly fill with a default."""
    pairs: list[tuple[Any, Any, str]] = []
    if isinstance(whole, dict):
        if lost := whole.keys() - given.keys():
            return f"{path}.{min(lost)}"
        pairs = [(given[key], value, f"{path}.{key}") for key, value in whole.items()]
    elif isinstance(whole, list):
        pairs = [(a, b, f"{path}[{i}]") for i, (a, b) in enumerate(zip(given, whole, strict=True))]
    return next(filter(None, (_missing(*pair) for pair in pairs)), "")
