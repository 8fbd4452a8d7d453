"""The button ids of the first release, which may still stand in a channel.

    p19b5a1c2d3e 4 n [["RewardItem","",null],false,{}]

Their fields go by order, and most answers by position in a list. released_ids.toml freezes both.
"""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import Any

import msgspec

from cogs.panel.offer_types import PANEL
from cogs.ui.components import ids
from cogs.ui.components.ids import Click, Screen
from rules.engine import referee
from rules.engine.referee import Command
from rules.errors import Answer, Question, Refusal
from rules.moves.registry import MOVES
from rules.state import snapshot
from rules.state.table import Player, Table

_Packed = tuple[list[Any], bool, dict[str, Answer]]


@cache
def _released_lists() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(
        (resources.files("cogs.ui.components") / "released_ids.toml").read_text("utf-8")
    )


def read(custom_id: str, values: Sequence[str], table: Table, player: Player) -> Click:
    try:
        head, _, key, packed = custom_id.split(" ", 3)
        screen, version = Screen(head[0]), int(head[1:], 16)
        if values and not key:
            packed = values[0][ids.STAMP :]
        if packed == "-":
            return Click(screen, version, PANEL)
        (tag, *fields), anyway, answers = msgspec.json.decode(packed, type=_Packed)
        named = dict(zip(_released_lists()["fields"][tag], fields, strict=True))
        command = Command(msgspec.convert(named, MOVES[tag]), anyway, answers)
        command = ids.with_values(command, key, values)
    except (ValueError, LookupError):
        return ids.UNREADABLE
    return Click(screen, version, _with_named_answers(tag, command, table, player))


def _with_named_answers(tag: str, command: Command, table: Table, player: Player) -> Command:
    """Convert answers given by list position into answers by name.

    The move is played on a copy of the table to find its questions and their choices.
    """
    unnamed = dict(command.answers)
    passed: dict[str, Answer] = {}
    while unnamed:
        copy = snapshot.copy(table)
        try:
            referee.play(
                copy,
                Command(command.move, command.anyway, {**command.answers, **passed}),
                player,
                lambda die: 5,
                manager=True,
            )
        except Question as question:
            position = unnamed.pop(question.key, None)
            if isinstance(position, int) and (name := _choice_at(tag, question, position, table)):
                command = command.answered(question.key, name)
                continue
            if question.key.startswith("@") and question.key not in passed:
                # A card's question about a position is newer than the button. Look past it.
                passed[question.key] = [] if question.most else "No"
                continue
        except Refusal:
            pass
        break
    return command


def _choice_at(tag: str, question: Question, position: int, table: Table) -> int | str | None:
    choices, lists = list(question.choices), _released_lists()["choices"]
    if len(choices) == 1:
        return choices[0].value  # A confirmation.
    if released := lists.get(f"{tag} {question.key}") or lists.get(question.key[:2]):
        own = [name for cards in table.game.homebrew.by_kind().values() for name in cards]
        choices = [choice for choice in choices if choice.label in (*released, *own)]
    return choices[position].value if 0 <= position < len(choices) else None
