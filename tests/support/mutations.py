"""Spoiling good files at random, to try the readers on."""

import json
import re

SCRAPS = [
    *"\n\r\t\x00\x0b\x1c\x85\u2028 ,;|\"'“”#.-:=[]{}\\/0²①٣İıſß🙂\u0301\u200d",
    *("A0", "A1", "ZZ999", "-1", "1.5", "1e999", "nan", "true", "null", "[]", "{}", '""', "//"),
    *("9" * 30, "9" * 5000, "x" * 300, "[" * 400, "\\ud800", "\\{55296}", "\\{999999}"),
]
VALUES = [None, True, -1, 0, 1, 2, 7, 59, 10**6, 10**30, 0.5, "", "x", "x" * 300, [], {}, [[]]]


def noise(rng):
    if rng.random() < 0.5:
        return rng.randbytes(rng.randint(0, 200))
    return "".join(rng.choices(SCRAPS, k=rng.randint(1, 20))).encode()


def spoil_text(rng, text):
    """One to three slips, each of a word or of a line."""
    for _ in range(rng.randint(1, 3)):
        by_word = rng.random() < 0.7
        parts = re.findall(r"\w+|\W", text) if by_word else text.splitlines(keepends=True)
        if not parts:
            break
        at, other = rng.randrange(len(parts)), rng.choice(parts)
        scrap = rng.choice(SCRAPS)
        parts[at] = rng.choice(["", other, scrap, parts[at] + scrap, parts[at] * 2, other * 70])
        text = "".join(parts)
    data = text.encode(rng.choice(["utf-8"] * 8 + ["utf-16", "cp1252"]), errors="replace")
    return data[: rng.randint(0, len(data))] if rng.random() < 0.05 else data


def spoil_json(rng, text):
    """Still JSON, with one value removed or replaced, so that it reaches the later checks."""
    document = json.loads(text)
    slots = list(_slots(document))
    holder, key = rng.choice(slots)
    if rng.random() < 0.15:
        del holder[key]
    else:
        alike = [h[k] for h, k in slots if type(h[k]) is type(holder[key])]
        holder[key] = json.loads(json.dumps(rng.choice(rng.choice([VALUES, alike]))))
    return json.dumps(document).encode()


def _slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])
