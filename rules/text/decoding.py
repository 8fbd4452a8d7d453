"""Turning an uploaded file into text, however it was saved."""

import math
import re
import unicodedata

from charset_normalizer import from_bytes

from rules.errors import Refusal

# Only the encodings that editors and spreadsheets write: given all, a short file is often misread.
_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise Refusal(
            f"A {what} can be at most {limit // 1024} KB; this one is {math.ceil(size / 1024)} KB."
        )


def read_text(data: bytes, limit: int, what: str) -> str:
    """Decode an uploaded file, or refuse it if it is too large, empty or not plain text."""
    check_size(len(data), limit, what)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise Refusal(f"This is an office document. Save the {what} as plain text or CSV first.")
    decoded = _decode(data)
    # Ctrl-Z is how DOS tools end a file.
    text = re.sub("\r{1,2}\n|\r", "\n", (decoded or "").replace("\ufeff", "")).rstrip("\x1a\x00")
    if decoded is None or re.search("[\x00-\x08]", text):
        raise Refusal(f"A {what} must be plain text, and this file is not.")
    # Copied out of a chat or a manual with its code fence. Blanked, to keep the line numbers.
    text = re.sub(r"(?m)^```\w*[ \t]*$", "", text)
    if not text.strip():
        raise Refusal(f"The {what} is empty.")
    return unicodedata.normalize("NFC", text)


def _decode(data: bytes) -> str | None:
    """The file's text, or None if it is in no encoding that we read."""
    encodings = _WIDE if b"\0" in data.rstrip(b"\0") or data[:1] in b"\xfe\xff" else _NARROW
    # A drawn map is mostly punctuation, which a usual threshold rejects as noise.
    matches = from_bytes(data, threshold=10, cp_isolation=encodings, preemptive_behaviour=False)
    # A file that is valid UTF-8 is read as that, even if another encoding scores better.
    best = next((m for m in matches if "utf_8" in m.could_be_from_charset), None) or matches.best()
    return None if best is None else str(best)
