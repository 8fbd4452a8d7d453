"""Escaping names in a map file, where a comma, a quote or a word like B2 has another meaning."""

import re
import unicodedata

QUOTED = r'"+(?P<straight>[^"]*)"+|“(?P<curly>[^”]*)”'
_CODE = re.compile(r"\\\{([0-9]{1,6})\}")
_LIKE_A_SPACE = re.compile(r"(?<=[A-Za-z])[0-9](?=[0-9]{0,2}\b)")


def quote(name: str) -> str:
    return f'"{escape(name, also="")}"'


def escape(name: str, also: str = ",;|:") -> str:
    """Replace each character that could be misread with its code, as `\\{34}` for a quote."""
    text = "".join(_code(c) if c in also or _troublesome(c) else c for c in name)
    return _LIKE_A_SPACE.sub(lambda digit: _code(digit[0]), text)


def unescape(text: str) -> str:
    return _CODE.sub(lambda code: chr(int(code[1])), text)


def _code(character: str) -> str:
    return f"\\{{{ord(character)}}}"


def _troublesome(character: str) -> bool:
    return character in '"\\' or unicodedata.normalize("NFKC", character) != character
