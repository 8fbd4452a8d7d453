"""Finding a D2eMap map in text. A link holds the whole map, so nothing is ever fetched."""

import base64
import json
import re
from urllib.parse import unquote

from rules.errors import Refusal
from rules.hints import Hint

Document = dict[str, object]

_OBJECT = re.compile(r'\{\s*"\w+"\s*:')
_OWN_KEY = re.compile(r'"(tiles|xs|maptokens|mapVersion|hero1)"\s*:')
_SAVE = re.compile(r'\s*\{\s*"(format|game)"')
# In Base64, an opening brace and a quote or a blank begin with these letters.
_ENCODED_BRACE = re.compile(r"(?=(e[wy][A-Za-z0-9+/]{14,42}))")
_BASE64 = re.compile(r"[A-Za-z0-9+/]*")
_SHORT_LINK = re.compile(r"\b(tinyurl\.com|bit\.ly|goo\.gl)/", re.IGNORECASE)
_ADDRESS = re.compile(r"/d2emap\b", re.IGNORECASE)
_OUR_LINE = re.compile(r"(?mi)^(?:[ \t,;|\"\dELPSX~]*[.#][ \t,;|\"ELPSX~.#]*$|tiles?\b)")
_LINE_BREAK = re.compile(r"\n(?:> ?)*")
_INVISIBLE = re.compile("[\\s\u00ad\u200b-\u200f\u2060]")


def recognises(text: str) -> bool:
    """Whether the text is a D2eMap link or file.

    A saved game is not, though it has tiles too. Nor is a map in our own format that mentions the
    link it was made from.
    """
    if _SAVE.match(text) or len(_OUR_LINE.findall(text)) > 1:
        return False
    text = _undo_mangling(text)
    named = _SHORT_LINK.search(text) or _ADDRESS.search(text)
    return bool(named or _json_in(text))


def unwrap(text: str) -> Document:
    """Return the JSON document in a pasted link or file, refusing if it is missing or damaged."""
    text = _undo_mangling(text)
    written = _json_in(text)
    if not written:
        raise _why_no_map(text)
    try:
        document: Document = json.JSONDecoder(strict=False).raw_decode(written)[0]
    except (ValueError, RecursionError):
        raise Refusal(
            "This D2eMap link or file is cut short or damaged. Copy all of it again.",
            hint=Hint.UPLOAD_MAP,
        ) from None
    return document


def _undo_mangling(text: str) -> str:
    """Undo the line breaks, URL escapes and curly quotes that mail, chats and editors add."""
    text = _LINE_BREAK.sub("", unquote(unquote(text)))
    return text if '"' in text else re.sub("[“”]", '"', text)


def _json_in(text: str) -> str:
    """Return the JSON from the map's opening brace on, decoding Base64 if needed.

    The result is empty if there is no map. Whatever follows the map is left for the parser to skip.
    """
    if _OWN_KEY.search(text) and (start := _OBJECT.search(text)):
        return text[start.start() :]
    packed = _INVISIBLE.sub("", text).replace("-", "+").replace("_", "/")
    for found in _ENCODED_BRACE.finditer(packed):
        if _OBJECT.match(_decoded(found[1])):
            return _decoded(packed[found.start() :])
    return ""


def _decoded(text: str) -> str:
    """Decode the Base64 at the start of the text, whether or not it is padded."""
    found = _BASE64.match(text)
    assert found
    digits = found[0]
    if len(digits) % 4 == 1:
        digits = digits[:-1]
    return base64.b64decode(digits + "==").decode(errors="replace")


def _why_no_map(text: str) -> Refusal:
    if _SHORT_LINK.search(text):
        return Refusal(
            "A TinyURL or other short link holds no map, and I fetch nothing. Open it in a "
            "browser, and copy the long address that it leads to.",
            hint=Hint.UPLOAD_MAP,
        )
    return Refusal(
        "This D2eMap link holds no map: the long part after # is missing or damaged. "
        "Copy the whole address again."
    )
