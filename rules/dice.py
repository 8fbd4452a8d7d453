"""The game's seven dice (DICE-1), and pools and results as people type them."""

import re
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from rules.errors import Refusal
from rules.text import names

MAX_ATTACK_DICE = 20
MAX_DEFENSE_DICE = 10
MAX_RESULT = 99


class Die(StrEnum):
    BLUE = "blue"
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BROWN = "brown"
    GRAY = "gray"
    BLACK = "black"

    @property
    def defends(self) -> bool:
        return self in (Die.BROWN, Die.GRAY, Die.BLACK)


class Symbols(NamedTuple):
    range: int = 0
    hearts: int = 0
    surges: int = 0
    shields: int = 0
    miss: bool = False


def _attack(*sides: tuple[int, int, int]) -> tuple[Symbols, ...]:
    """Build an attack die's sides from (range, hearts, surges) triples."""
    return tuple(Symbols(*side, shields=0, miss=False) for side in sides)


def _defense(*shields: int) -> tuple[Symbols, ...]:
    return tuple(Symbols(shields=count) for count in shields)


SIDES = {
    Die.BLUE: (Symbols(miss=True), *_attack((2, 2, 1), (3, 2, 0), (4, 2, 0), (5, 1, 0), (6, 1, 1))),
    Die.RED: _attack((0, 1, 0), (0, 2, 0), (0, 2, 0), (0, 2, 0), (0, 3, 0), (0, 3, 1)),
    Die.YELLOW: _attack((1, 0, 1), (1, 1, 0), (2, 1, 0), (0, 1, 1), (0, 2, 0), (0, 2, 1)),
    Die.GREEN: _attack((0, 0, 1), (0, 1, 0), (1, 0, 1), (1, 1, 0), (0, 1, 1), (1, 1, 1)),
    Die.BROWN: _defense(0, 0, 0, 1, 1, 2),
    Die.GRAY: _defense(0, 1, 1, 1, 2, 3),
    Die.BLACK: _defense(0, 2, 2, 2, 3, 4),
}

Pool = tuple[Die, ...]
PoolKind = Literal["attack", "defense", "any"]
Roller = Callable[[Die], int]
"""Gives the side, 0 to 5, that a die lands on."""


class Face(NamedTuple):
    """A die as it lies after a roll."""

    die: Die
    side: Annotated[int, Meta(ge=0, le=5)]

    @property
    def symbols(self) -> Symbols:
        return SIDES[self.die][self.side]


def roll(pool: Iterable[Die], roller: Roller) -> list[Face]:
    return [Face(die, roller(die)) for die in pool]


def total(faces: Iterable[Face]) -> Symbols:
    """Add up the symbols on these faces."""
    reach = hearts = surges = shields = 0
    miss = False
    for die, side in faces:
        shown = SIDES[die][side]
        reach, hearts, surges = reach + shown.range, hearts + shown.hearts, surges + shown.surges
        shields, miss = shields + shown.shields, miss or shown.miss
    return Symbols(reach, hearts, surges, shields, miss)


def results(pool: Pool) -> list[Symbols]:
    """Every total of hearts, surges and shields that the dice can show."""
    totals = {Symbols()}
    for die in pool:
        totals = {
            Symbols(0, a.hearts + b.hearts, a.surges + b.surges, a.shields + b.shields)
            for a in totals
            for b in SIDES[die]
        }
    return sorted(totals)


def describe(symbols: Symbols) -> str:
    if symbols.miss:
        return "miss"
    counts = (("heart", symbols.hearts), ("surge", symbols.surges), ("shield", symbols.shields))
    parts = [names.counted(count, noun) for noun, count in counts if count]
    if symbols.range:
        parts.append(f"range {symbols.range}")
    return ", ".join(parts) or "blank"


def spell(pool: Iterable[Die]) -> str:
    """Write a pool as text, such as `blue red`."""
    return " ".join(pool) or "none"


_ALIASES = {"grey": Die.GRAY, "gry": Die.GRAY, "gy": Die.GRAY, "bk": Die.BLACK, "k": Die.BLACK}
_LETTERS = {"b": Die.BLUE, "r": Die.RED, "y": Die.YELLOW, "g": Die.GREEN}
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_FILLER = ("and", "plus", "a", "die", "dice")
_VERSUS = ("v", "vs", "versus", "against")


@lru_cache(maxsize=512)
def parse_pool(text: str, kind: PoolKind = "any") -> Pool:
    """Read `blue red yellow`, `b r y`, `bry`, `2 green`, `green x2`, `green2` or `blue vs grey`."""
    if names.fold(text) in ("", "none", "0") and kind == "defense":
        return ()
    # "green x2" becomes "2 green"; in "blue x 2 green" the count goes to blue.
    spelt = re.sub(r"([a-z]+?) ?[x×*] ?(\d+)", r" \2 \1 ", text.casefold())
    spelt = re.sub(r"(\d) ?[x×*]", r"\1 ", spelt)
    spelt = re.sub(r"([a-z]+) ?(?:[:=] ?(\d+)|\((\d+)\))", r"\1\2\3 ", spelt)
    spelt = re.sub(r"\b(?:[a-z]+[0-9]+)+\b", _counts_first, spelt)
    if re.search(r"(?<![a-z])-\d|\d[.,]\d", spelt):
        raise Refusal("Count dice in whole numbers from 1 up, as in “2 green”.")
    pool: list[Die] = []
    count = None
    tokens = re.findall(r"[0-9]+|[^\W0-9_]+", spelt)
    side: PoolKind = "attack" if any(token in _VERSUS for token in tokens) else kind
    for token in tokens:
        token = _NUMBERS.get(token, token)
        if token.isascii() and token.isdigit():
            if count is not None or not int(token[:9]):
                raise Refusal("Put one count from 1 up before each color, as in “2 green”.")
            count = min(int(token[:9]), MAX_ATTACK_DICE + 1)
        elif token in _VERSUS and count is None:
            side = "defense"
        elif token not in _FILLER:
            first, *rest = _colors(token, side)
            pool += [first] * (count or 1) + rest
            count = None
    if count is not None or not pool:
        raise Refusal("Name the dice by color, with any count first: “blue red”, “2 green”.")
    return _checked(tuple(pool), kind)


def _counts_first(word: re.Match[str]) -> str:
    """Move each trailing count in front of its color: "b1r2" becomes "1 b 2 r"."""
    return re.sub(r"([a-z]+)([0-9]+)", r" \2 \1 ", word[0])


def _colors(word: str, kind: PoolKind) -> list[Die]:
    if die := _ALIASES.get(word.removesuffix("s")):
        return [die]
    if kind != "defense" and word in _LETTERS:
        return [_LETTERS[word]]
    fits = [die for die in Die if die.startswith(word.removesuffix("s") or word)]
    fitting = [die for die in fits if kind == "any" or die.defends == (kind == "defense")]
    # "br" is blue and red to an attacker, and brown to anyone else.
    if not fitting and kind != "defense" and len(word) < 6 and set(word) <= set(_LETTERS):
        return [_LETTERS[letter] for letter in word]
    return [Die(names.match(word.removesuffix("s") or word, fitting or fits or Die, "die"))]


def _checked(pool: Pool, kind: PoolKind) -> Pool:
    defense = sum(die.defends for die in pool)
    if kind == "attack" and defense:
        raise Refusal("Attack dice are blue, red, yellow and green.")
    if kind == "defense" and defense < len(pool):
        raise Refusal("Defense dice are brown, gray and black.")
    if defense > MAX_DEFENSE_DICE or len(pool) - defense > MAX_ATTACK_DICE:
        raise Refusal(
            f"A roll has at most {MAX_ATTACK_DICE} attack and {MAX_DEFENSE_DICE} defense dice."
        )
    return pool


class Typed(NamedTuple):
    """A roll of real dice, as a player typed it. Range and shields are optional."""

    miss: bool = False
    hearts: int = 0
    surges: int = 0
    range: int | None = None
    shields: tuple[int, ...] = ()


_SYMBOLS = {"❤": "hearts", "♥": "hearts", "⚡": "surges", "🛡": "shields"}
_RESULT_WORDS = {
    "hearts": ("h", "heart", "hearts", "damage", "dmg"),
    "surges": ("s", "surge", "surges"),
    "range": ("r", "range", "ranges"),
    "shields": ("sh", "shield", "shields", "d", "def", "defense", "defence"),
}


def parse_result(text: str) -> Typed:
    """Read `3 hearts 1 surge 4 range 1 shield`, `range 4, 3h` or `miss`."""
    spelt = text.casefold()
    for symbol, word in _SYMBOLS.items():
        spelt = spelt.replace(symbol, f" {word} ")
    spelt = re.sub(r"(?<=\d) ?[x×*]|[x×*] ?(?=\d)|\bno miss\b", " ", spelt)
    found = re.findall(r"-?[0-9]+(?:\.[0-9]+)?|[^\W0-9_]+", spelt)
    tokens = [{**_NUMBERS, "no": "0", "a": "1"}.get(t, t) for t in found if t not in ("and", "vs")]
    if {"miss", "missed", "x"} & set(tokens):
        return Typed(miss=True)
    unreadable = Refusal(
        f"“{text}” is not a roll. Type it like “3 hearts 1 surge 4 range 1 shield”, or “miss”."
    )
    if not tokens or len(tokens) % 2:
        raise unreadable
    counts: dict[str, list[int]] = {kind: [] for kind in _RESULT_WORDS}
    for pair in zip(tokens[::2], tokens[1::2], strict=True):
        number, word = pair if pair[0].isdigit() else reversed(pair)
        kind = next((kind for kind, forms in _RESULT_WORDS.items() if word in forms), None)
        if kind is None or not (number.isascii() and number.isdigit()):
            raise unreadable
        counts[kind].append(int(number[:9]))
        if sum(counts[kind]) > MAX_RESULT:
            raise Refusal(f"A roll shows at most {MAX_RESULT} {kind}.")
    reach = sum(counts["range"]) if counts["range"] else None
    return Typed(
        False, sum(counts["hearts"]), sum(counts["surges"]), reach, tuple(counts["shields"])
    )
