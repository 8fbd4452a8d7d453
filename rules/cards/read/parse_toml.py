"""Parsing a player's TOML file, within limits that keep it quick."""

import re
import tomllib
from typing import Any

from rules.errors import Refusal

MAX_LINE = 1000
_MAX_DOTS = 35

_KEY_PART = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"[ \t\[]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{_MAX_DOTS}}}")


def parse(text: str) -> dict[str, Any]:
    """Parse TOML, or refuse it with the reason."""
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE:
            raise Refusal(f"Line {number} is too long: a line has at most {MAX_LINE} characters.")
        # The TOML parser's time grows with the square of a dotted key's length.
        if _DEEP_KEY.match(line):
            raise Refusal(f"Line {number} is nested too deeply: no field has that many dots.")
    # Phones add curly quotes and non-breaking spaces. Try the text as it is first.
    plain_spaces = text.replace("\u00a0", " ")
    plain_quotes = plain_spaces.translate(str.maketrans("“”„‘’", '"""\'\''))
    error: Exception | None = None
    for attempt in dict.fromkeys((text, plain_spaces, plain_quotes)):
        try:
            return tomllib.loads(attempt)
        except (ValueError, RecursionError) as caught:
            error = caught
    raise Refusal(f"This is not valid TOML: {str(error)[:200]}.")
