"""The two ways a move stops short. Either discards whatever the move had changed."""

from collections.abc import Sequence
from typing import NamedTuple

Answer = int | str | list[int | str]


class Refusal(Exception):
    """A "no" fit for players. With a rule id, the move can still be made `anyway`."""

    def __init__(self, text: str, rule: str = "") -> None:
        super().__init__(text)
        self.text = text
        self.rule = rule


class Choice(NamedTuple):
    label: str
    value: int | str
    detail: str = ""
    current: bool = False


class Question(Exception):
    """The move needs a player's word. It is played again from the start with the answer added."""

    card_text = ""
    """What the card that asks does, for players who do not have it in front of them."""

    def __init__(self, key: str, prompt: str, choices: Sequence[Choice], most: int = 0) -> None:
        """With `most`, the answer is any number of the choices up to that, instead of one."""
        super().__init__(prompt)
        self.key = key
        self.prompt = prompt
        self.choices = choices
        self.most = most
