"""Dice that land as a test says."""

import re
from collections import defaultdict, deque

from rules.dice import SIDES, Die, Symbols

USUAL = ("blue 3r2h", "red 2h", "yellow 2h", "green 1h", "brown 0", "gray 0", "black 0")


def face(text):
    """`blue 2r2h1s`, `blue X` or `gray 2`, as a die and its side."""
    color, shown = text.split()
    die, counts = Die(color), {letter: int(n) for n, letter in re.findall(r"(\d)(\D?)", shown)}
    symbols = Symbols(*(counts.get(letter, 0) for letter in ("r", "h", "s", "")), shown == "X")
    return die, SIDES[die].index(symbols)


class LoadedDice:
    """Unless loaded, attacks roll no surge and defense rolls no shield."""

    def __init__(self):
        self.loaded = defaultdict(deque)
        self.rolled = []

    def load(self, *faces):
        for die, side in map(face, faces):
            self.loaded[die].append(side)

    def __call__(self, die):
        self.rolled.append(die)
        return self.loaded[die].popleft() if self.loaded[die] else dict(map(face, USUAL))[die]
