"""Everything that a move is played with."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from rules import dice
from rules.cards.schema import Attribute, Condition
from rules.errors import Answer, Choice, Question, Refusal
from rules.events import Did, Event, HandOver, Notice, Rolled, Said
from rules.state import Figure, Game, Quest
from rules.state.table import Player, Table
from rules.text import names

Labelled = TypeVar("Labelled", Condition, Attribute)


def _no_dice(die: dice.Die) -> int:
    raise AssertionError("A check must not roll dice.")


def _sentence(text: str) -> str:
    """An unnamed figure is "the target", wherever in a sentence it comes."""
    return f"T{text[1:]}" if text.startswith("the ") else text


def _answer_name(label: str) -> str:
    """Short enough for a button's id, and the same wherever the choice comes in its list."""
    if len(label) <= 24:
        return label
    return f"{label[:16]}{zlib.crc32(label.encode()):08x}"


@dataclass(slots=True)
class Context:
    """With only a table given, it serves for a move's read-only `check`."""

    table: Table
    player: Player = field(default=Player(0, ""))
    roller: dice.Roller = _no_dice
    anyway: bool | tuple[str, ...] = False
    """True bends every rule; a refusal's button names the ones that it showed."""
    answers: Mapping[str, Answer] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    bent: list[str] = field(default_factory=list)

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def quest(self) -> Quest:
        return self.table.game.require_quest()

    @property
    def own_dice(self) -> bool:
        """The table throws real dice, and the bot rolls nothing."""
        return self.table.settings.dice == "table"

    def say(self, text: str) -> None:
        self.events.append(Said(_sentence(text)))

    def did(self, figure: Figure, gist: str) -> None:
        self.events.append(Did(figure.name, gist))

    def hand_over(self, text: str, seats: Iterable[str]) -> None:
        self.events.append(HandOver(text, tuple(seats)))

    def notify(self, text: str, users: Iterable[int]) -> None:
        self.events.append(Notice(text, tuple(users)))

    def roll(self, text: str, pool: dice.Pool) -> list[dice.Face]:
        faces = dice.roll(pool, self.roller)
        if faces:
            self.events.append(Rolled(_sentence(text), tuple(faces)))
        return faces

    def allows(self, rule: str) -> bool:
        return self.anyway if isinstance(self.anyway, bool) else rule in self.anyway

    def forbid(self, text: str, rule: str) -> None:
        """Refuse by a game rule, unless a card or quest overrides it (GEN-1)."""
        if not self.allows(rule):
            raise Refusal(text, rule)
        if rule not in self.bent:
            self.bent.append(rule)

    def ask(self, key: str, prompt: str, choices: Sequence[Choice]) -> int:
        """The index of the players' choice. A lone choice needs no asking."""
        values = [choice.value for choice in choices]
        if len(values) == 1:
            return 0
        answer = self.answers.get(key)
        if isinstance(answer, list) or answer is None or answer not in values:
            raise Question(key, prompt, choices)
        return values.index(answer)

    def pick(self, key: str, prompt: str, options: Sequence[str]) -> int:
        """Ask among labels. The answer is a name, so a longer list cannot change its meaning."""
        choices: dict[str, Choice] = {}
        for label in options:
            name = _answer_name(label)
            while name in choices:
                name += "+"
            choices[name] = Choice(label, name)
        return self.ask(key, prompt, list(choices.values()))

    def pick_labelled(self, key: str, prompt: str, options: Sequence[Labelled]) -> Labelled:
        return options[self.pick(key, prompt, [option.label for option in options])]

    def ask_number(self, key: str, prompt: str, numbers: range) -> int:
        return numbers[self.ask(key, prompt, [Choice(str(n), n) for n in numbers])]

    def ask_shields(self, key: str, defender: str) -> int:
        return self.ask_number(key, f"How many shields did {defender} roll?", range(13))

    def confirm(self, key: str, prompt: str, label: str, own: bool = False) -> None:
        """With `own`, a yes counts only from the player who was asked."""
        yes = f"@{self.player.id}" if own else 1
        answer = self.answers.get(key)
        if answer == yes:
            return
        if own and isinstance(answer, str):
            raise Refusal("Only the player who asked for that can confirm it.")
        raise Question(key, prompt, [Choice(label, yes)])

    def ask_figure(self, key: str, prompt: str, figures: Sequence[Figure]) -> Figure:
        return figures[self.ask(key, prompt, self.choices(figures))]

    def ask_figures(self, key: str, prompt: str, figures: Sequence[Figure]) -> list[Figure]:
        chosen = self.ask_many(key, prompt, self.choices(figures), len(figures))
        return [figures[index] for index in chosen]

    def ask_many(self, key: str, prompt: str, choices: Sequence[Choice], most: int) -> list[int]:
        answer = self.answers.get(key)
        if answer is None and choices:
            raise Question(key, prompt, choices, most)
        chosen = answer if isinstance(answer, list) else [answer]
        return [index for index, choice in enumerate(choices) if choice.value in chosen][:most]

    def choices(self, figures: Sequence[Figure]) -> list[Choice]:
        return [Choice(self.game.show(figure), figure.id) for figure in figures]

    def open_name(self, key: str, typed: str, known: Iterable[str]) -> str:
        """A known name if that is what was meant, or else any name. Quotes keep it as typed."""
        known = list(known)
        name = names.clean(typed.strip().strip('"“”'))
        found = names.matches(name, known)
        exact = bool(found) and names.fold(found[0]) == names.fold(name)
        if typed.strip()[0] in '"“' and not exact:
            return name
        if len(found) == 1 and (exact or len(name) > 2):
            return found[0]
        options = [*(found[:20] or names.near_misses(name, known)), name]
        labels = [*options[:-1], f"“{name}”, as typed"]
        return options[self.pick(key, "Did you mean one of these?", labels)]
