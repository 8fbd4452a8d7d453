"""Matching what players type to the names of things, and writing names in sentences."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rules.errors import Refusal

MAX_NAME = 40
MAX_TEXT = 200
MAX_LISTED = 6


def clean(text: str, limit: int = MAX_NAME, what: str = "A name") -> str:
    """Reduce typed text to one line of visible characters. Refuse it if empty or too long."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    # The two joiners shape Persian, Indic scripts and emoji; other controls only hide or reorder.
    line = "".join(
        c
        for c in spaced
        if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c in "\u200c\u200d"
    ).strip()
    if not line.strip("\u200c\u200d"):
        raise Refusal(f"{what} cannot be empty.")
    if len(line) > limit:
        raise Refusal(f"{what} can have at most {limit} characters; this one has {len(line)}.")
    return line


@lru_cache(maxsize=2048)
def words(name: str) -> tuple[str, ...]:
    """A name's words without case, accents or punctuation."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W_]+", re.sub("['’]", "", bare.casefold()))) or (name.strip(),)


def fold(name: str) -> str:
    """Reduce a name to its lowercase letters and digits.

    Released seats are stored under the result, so it must never change.
    """
    return "".join(words(name))


@lru_cache(maxsize=2048)
def identity(name: str) -> str:
    """Return a key that is equal for two spellings of one name.

    Emoji and vowel signs count, but case and accents do not.
    """
    if not _has_letters(name):
        return fold(name)
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(c for c in letters if c.isalnum() or _is_sign(c))


def _has_letters(name: str) -> bool:
    return any(c.isalnum() for c in fold(name))


def _is_sign(character: str) -> bool:
    """Whether the character is an emoji, a vowel sign or a like mark that tells names apart."""
    is_accent = "\u0300" <= character <= "\u036f"
    is_emoji_style = "\ufe00" <= character <= "\ufe0f"
    if character.isascii() or is_accent or is_emoji_style:
        return False
    return unicodedata.category(character) in ("So", "Sk", "Mn", "Mc")


@lru_cache(maxsize=2048)
def _signs(name: str) -> frozenset[str]:
    return frozenset(filter(_is_sign, unicodedata.normalize("NFKD", name)))


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The names that fit best: the whole name, else whole words, else beginnings."""
    names = [name for name in names if _signs_agree(typed, name)]
    whole, parts = fold(typed), words(typed)
    return (
        [n for n in names if identity(n) == identity(typed)]
        or [n for n in names if fold(n) == whole]
        or [n for n in names if all(part in words(n) for part in parts)]
        or [n for n in names if begins(typed, n)]
    )


def _signs_agree(typed: str, name: str) -> bool:
    """Whether the emoji and vowel signs that were typed fit the name.

    They fit if the name has all of them, or has no signs at all.
    """
    return _signs(typed) <= _signs(name) or not _signs(name)


def begins(typed: str, name: str) -> bool:
    """Whether `typed` is the start of the name, or each typed word starts one of its words."""
    if _signs(typed) and not _has_letters(typed):
        return _signs(typed) <= _signs(name)
    return fold(name).startswith(fold(typed)) or all(
        any(word.startswith(part) for word in words(name)) for part in words(typed)
    )


def near_misses(typed: str, names: Iterable[str]) -> list[str]:
    """List up to three names that `typed` may be a misspelling of, the closest first."""
    close = 0.75

    def likeness(name: str) -> float:
        forms = (fold(name), *(word for word in words(name) if len(word) > 3))
        pairs = (difflib.SequenceMatcher(None, fold(typed), form) for form in forms)
        # `quick_ratio` is an upper bound, which rules out most names at little cost.
        return max((pair.ratio() for pair in pairs if pair.quick_ratio() >= close), default=0)

    scored = sorted(((likeness(name), name) for name in names), key=lambda pair: -pair[0])
    return [name for score, name in scored[:3] if score >= close]


def match(typed: str, names: Iterable[str], what: str) -> str:
    """Return the one name that `typed` means. Refuse an ambiguous, misspelt or unknown name."""
    names = list(names)
    found = matches(typed, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"“{typed}” could be {listed(found[:8], 'or')}. Type more of the name.")
    if close := near_misses(typed, names):
        raise Refusal(f"There is no {what} called “{typed}”. Did you mean {listed(close, 'or')}?")
    known = f" Choose {listed(names, 'or')}." if 0 < len(names) <= 12 else ""
    raise Refusal(f"There is no {what} called “{typed}”.{known}")


def split(text: str) -> list[str]:
    """The names in a typed list."""
    return [part.strip() for part in re.split(r"[,;]", text) if part.strip()]


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """Join items as in a sentence: "A, B and C"."""
    texts = [str(item) for item in items]
    if len(texts) < 2:
        return "".join(texts)
    return f"{', '.join(texts[:-1])} {joiner} {texts[-1]}"


def short_list(items: Iterable[str], joiner: str = "and") -> str:
    """Join the distinct items as `listed` does, ending a long list with "and 3 more"."""
    texts = list(dict.fromkeys(items))
    if len(texts) > MAX_LISTED:
        texts = [*texts[:MAX_LISTED], f"{len(texts) - MAX_LISTED} more"]
    return listed(texts, joiner)


def counted(number: int, noun: str) -> str:
    """Write a number with its noun: "1 move", "2 moves"."""
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def with_copies(name: str, count: int) -> str:
    """Write a name with how many there are of it: "Zombie", "Zombie ×3"."""
    return name if count == 1 else f"{name} ×{count}"


def capitalized(text: str) -> str:
    """Make the first letter a capital. Unlike `str.capitalize`, leave the others as they are."""
    return text[:1].upper() + text[1:]
