"""Turning an uploaded file into text, however it was saved."""

import codecs
import math
import re
import unicodedata

from rules.errors import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise Refusal(
            f"A {what} can be at most {limit // 1024} KB; this one is {math.ceil(size / 1024)} KB."
        )


def read_text(data: bytes, limit: int, what: str) -> str:
    check_size(len(data), limit, what)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise Refusal(f"This is an office document. Save the {what} as plain text or CSV first.")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    # Ctrl-Z is how DOS tools end a file.
    text = re.sub("\r{1,2}\n|\r", "\n", text.replace("\ufeff", "")).rstrip("\x1a\x00")
    if re.search("[\x00-\x08]", text):
        raise Refusal(f"A {what} must be plain text, and this file is not.")
    # Copied out of a chat or a manual with its code fence. Blanked, to keep the line numbers.
    text = re.sub(r"(?m)^```\w*[ \t]*$", "", text)
    if not text.strip():
        raise Refusal(f"The {what} is empty.")
    return unicodedata.normalize("NFC", text)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark shows as a zero in every other byte.
    start = data[:200]
    if start[1::2].count(0) > len(start) // 4:
        return "utf-16-le"
    if start[0::2].count(0) > len(start) // 4:
        return "utf-16-be"
    return "utf-8"
