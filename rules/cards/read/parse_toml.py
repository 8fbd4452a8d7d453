"""A card file as TOML, within limits that keep parsing quick."""

import re
import tomllib
from typing import Any

from rules.errors import Refusal

MAX_LINE = 1000
MAX_DEPTH = 8

_KEY_PART = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"[ \t\[]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{MAX_DEPTH + 3}}}")


def parse(text: str) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE:
            raise Refusal(f"Line {number} is too long: a line has at most {MAX_LINE} characters.")
        # The TOML parser's time grows with the square of a dotted key's length.
        if _DEEP_KEY.match(line):
            raise Refusal(f"Line {number} is nested too deeply: no field has that many dots.")
    # Phones and word processors curl quotes and harden spaces; a valid file is left as it is.
    softened = text.replace("\u00a0", " ")
    straightened = softened.translate(str.maketrans("“”„‘’", '"""\'\''))
    error: Exception | None = None
    for attempt in dict.fromkeys((text, softened, straightened)):
        try:
            return tomllib.loads(attempt)
        except (ValueError, RecursionError) as caught:
            error = caught
    raise Refusal(f"This is not valid TOML: {str(error)[:200]}.")
