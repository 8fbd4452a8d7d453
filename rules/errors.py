"""The two exceptions that stop a move. Both discard whatever the move had changed."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.hints import Hint

Answer = int | str | list[int | str]


class Refusal(Exception):
    """A move is not allowed. The text is shown to players.

    If `rule` holds a rule id, players can override it and make the move `anyway`.
    """

    def __init__(self, text: str, rule: str = "", hint: Hint | None = None) -> None:
        super().__init__(text)
        self.text = text
        self.rule = rule
        self.hint = hint


class Choice(NamedTuple):
    """One possible answer to a `Question`."""

    label: str
    value: int | str
    detail: str = ""
    current: bool = False


class Question(Exception):
    """A move needs an answer from a player. It is then replayed from the start with the answer."""

    hint: Hint | None = None
    card_text = ""
    """What the card that asks does, for players who do not have it in front of them."""

    def __init__(self, key: str, prompt: str, choices: Sequence[Choice], most: int = 0) -> None:
        """If `most` is set, players choose up to that many choices instead of exactly one."""
        super().__init__(prompt)
        self.key = key
        self.prompt = prompt
        self.choices = choices
        self.most = most
