"""The `Context` that a move runs in: the table, the player, dice, questions and events."""

import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from msgspec import Struct, field

from rules import changes, dice
from rules.cards.values import Attribute, Condition
from rules.cards.vocabulary import Moment, SideName
from rules.errors import Answer, Choice, Question, Refusal
from rules.events import Deed, Did, Event, Noted, Notice, Outcome, Revealed, Rolled, Said, Whispered
from rules.hints import Hint
from rules.state import Figure, Game, Quest
from rules.state.quest import AnyStep
from rules.state.snapshot import Snapshot
from rules.state.steps import PendingQuestion, Scope, Window
from rules.state.table import Player, Table
from rules.text import names

Labelled = TypeVar("Labelled", Condition, Attribute)


def _no_dice(die: dice.Die) -> int:
    raise AssertionError("A check must not roll dice.")


def _sentence(text: str) -> str:
    """Capitalize a text that begins with "the", as an unnamed figure ("the target") does."""
    return f"T{text[1:]}" if text.startswith("the ") else text


def _without_repeated_name(prompt: str) -> str:
    """Drop the card's name from the start of a prompt if the rest of it says that name again.

    A hero's card has the hero's name, which would give "Jain: where does Jain go?".
    """
    card, _, rest = prompt.partition(": ")
    return names.capitalized(rest) if re.search(rf" {re.escape(card)}\b", rest) else prompt


def _answer_name(label: str) -> str:
    """A stable id for a choice, made from its label and short enough for a button's id."""
    if len(label) <= 24:
        return label
    return f"{label[:16]}{zlib.crc32(label.encode()):08x}"


class StepRun(Struct):
    """The state of one run of a step. If the step must wait, this is kept for its next run."""

    side: SideName | None = None
    """The side that answers the step's questions. None means whoever made the move."""
    private: bool = False
    card: str = ""
    """The card that caused this step."""
    resuming: bool = False
    """Whether this is a move that had to wait for other steps, and is now being made."""
    waits: bool = False
    """Whether the step has put itself back on the stack, to wait for a player."""
    revealed: bool = False
    answers: dict[str, Answer] = {}
    rolled: list[dice.Face] = []
    unreplayed: list[dice.Face] = []
    """Dice rolled in the step's previous run, which are reused instead of rolled again."""


class Context(Struct):
    """What a move uses to change the game, roll dice, ask questions and report events.

    A move's read-only `check` needs only `table`.
    """

    table: Table
    player: Player = Player(0, "")
    roller: dice.Roller = _no_dice
    anyway: bool | tuple[str, ...] = False
    """The rules that the player chose to override: True for all, or else their ids."""
    answers: Mapping[str, Answer] = {}
    events: list[Event | changes.Snapshot] = []
    bent: list[str] = []
    """The ids of the rules that the move has overridden so far."""
    queued: list[AnyStep] = []
    """Steps to run next, in order."""
    revealed: bool = False
    """A die has been rolled or a card seen, so the move cannot be played again from its start."""
    attempt: StepRun = field(default_factory=StepRun)
    resumed: PendingQuestion | None = None
    """The answers and dice that the next step saved when it stopped to ask a question."""
    checkpoint: Snapshot | bytes | None = None
    """The saved game that an overlord's interrupt can go back to.

    It is taken as the move's steps begin, and again after each roll, reveal or choice. It is
    packed into bytes once a card could use it.
    """
    retold: int | None = None
    """During an interrupt, the index of the first event that players have already seen."""
    strict: bool = False
    """The move came through rules/api.py, so nothing is confirmed and every question waits."""
    seat: str | None = None
    """The seat that makes a strict move."""
    _answered: list[str] = []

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

    @property
    def seats(self) -> list[str]:
        """The seats that the move is made for: the one named, or else all of the player's."""
        if self.seat is not None:
            return [self.seat]
        return [s for s in self.table.seat_names() if self.player.id in self.table.players([s])]

    def then(self, step: AnyStep) -> None:
        """Queue a step to run after the current one."""
        self.queued.append(step)

    def wait(self, step: AnyStep) -> None:
        """Put the running step back, and stop until the next move."""
        self.quest.steps.append(step)
        self.attempt.waits = True

    def trigger(
        self,
        moment: Moment,
        subject: Figure | None = None,
        other: Figure | None = None,
        about: Iterable[str] = (),
        **numbers: int,
    ) -> None:
        """Announce a moment, so that cards can react to it once the running step is done."""
        figures = {"subject": subject, "other": other}
        roles = {role: [figure.id] for role, figure in figures.items() if figure}
        named = {name.replace("_", " "): int(number) for name, number in numbers.items()}
        self.open(moment, Scope(self.attempt.card, None, roles, named, list(about)))

    def open(self, moment: Moment, scope: Scope) -> None:
        """Queue a reaction window for the moment, if any card could react to it."""
        if self.table.any_power_answers(moment):
            self.then(Window(moment, scope, self.quest.last_lasting))

    def begin_attempt(self) -> None:
        """Start a new `StepRun`, with the saved answers and dice if the step is resuming."""
        self._answered += self.attempt.answers
        kept, self.resumed, self.attempt = self.resumed, None, StepRun()
        if kept:
            self.attempt.answers = dict(kept.answers)
            self.attempt.rolled, self.attempt.unreplayed = list(kept.rolled), list(kept.rolled)

    def may_answer(self, side: SideName | None) -> bool:
        """Whether this player may answer for the side. Anyone may while its seats are empty."""
        players = self.table.players(self.table.side_seats(side)) if side else []
        empty = not (players or (side and self.table.bot_holds_side(side)))
        return empty or self.player.id in players or "SEAT" in self.bent

    def say(self, text: str, hint: Hint | None = None) -> None:
        """Add a line of text that everyone sees."""
        self.events.append(Said(_sentence(text), hint))

    def note(self, text: str, figure: str = "", gist: str = "") -> None:
        """Add a line that everyone sees and recaps keep, after all that has changed so far."""
        self._take_snapshot()
        self.events.append(Noted(_sentence(text), None, figure, gist))

    def whisper(self, side: SideName, text: str) -> None:
        """Add a line of text that only one side sees."""
        self.events.append(Whispered(side, text))

    def reveal(self) -> None:
        """Record that a hidden card or token was seen. Like a roll, that cannot be replayed."""
        self.revealed = self.attempt.revealed = True
        self.events.append(Revealed())

    def announce_outcome(self, text: str) -> None:
        self.events.append(Outcome(text))

    def record(self, deed: Deed) -> None:
        """Add a deed to the events, after all that has changed so far."""
        self._take_snapshot()
        self.events.append(deed)

    def did(self, figure: Figure, gist: str) -> None:
        """Record that a figure took an action, such as "rests"."""
        self.record(Did(figure.name, gist))

    @contextmanager
    def caused_by(self, cause: str) -> Iterator[None]:
        """Credit a card or figure with the damage dealt, or the door used, inside the block."""
        self._take_snapshot()
        yield
        self._take_snapshot(cause)

    def _take_snapshot(self, cause: str = "") -> None:
        if snapshot := changes.snapshot_in_mid_move(self.game, cause):
            self.events.append(snapshot)

    def notify(self, text: str, users: Iterable[int], hint: Hint | None = None) -> None:
        """Ping these users in a new message."""
        self.events.append(Notice(text, tuple(users), hint))

    def notify_others(self, what: str) -> None:
        """Tell the players who are not in the room what this player did, and how to undo it."""
        others = [user for user in self.table.players() if user != self.player.id]
        if others and not self.table.in_one_room:
            self.notify(f"{self.player.name} {what}", others, Hint.UNDO)

    def roll(self, text: str, pool: dice.Pool) -> list[dice.Face]:
        """Roll the dice and report them. A resumed step gets the faces that it rolled before."""
        faces, fresh, unreplayed = [], [], self.attempt.unreplayed
        for die in pool:
            if face := next((face for face in unreplayed if face.die is die), None):
                unreplayed.remove(face)
            else:
                fresh.append(face := dice.Face(die, self.roller(die)))
            faces.append(face)
        if fresh:
            self.revealed = self.attempt.revealed = True
            self.attempt.rolled += fresh
            self.events.append(Rolled(_sentence(text), tuple(faces)))
        return faces

    def allows(self, rule: str) -> bool:
        """Whether the player has chosen to override this rule."""
        return self.anyway if isinstance(self.anyway, bool) else rule in self.anyway

    def forbid(self, text: str, rule: str, hint: Hint | None = None) -> None:
        """Refuse by a game rule, unless the player overrides it, as a card may allow (GEN-1)."""
        if not self.allows(rule):
            raise Refusal(text, rule, hint)
        if rule not in self.bent:
            self.bent.append(rule)

    def _key(self, key: str) -> str:
        """Make the key unique, by adding a `'` for each earlier step of this move that used it."""
        return key + "'" * self._answered.count(key)

    def _answer(self, key: str) -> Answer | None:
        answer = self.answers.get(self._key(key), self.attempt.answers.get(key))
        if answer is not None:
            self.attempt.answers[key] = answer
        return answer

    def _question(
        self,
        key: str,
        prompt: str,
        choices: Sequence[Choice],
        most: int = 0,
        hint: Hint | None = None,
    ) -> Question:
        self.attempt.answers.pop(key, None)
        question = Question(self._key(key), _without_repeated_name(prompt), choices, most)
        question.hint = hint
        return question

    def ask(
        self, key: str, prompt: str, choices: Sequence[Choice], hint: Hint | None = None
    ) -> int:
        """Ask the players to choose, and return the index of their choice.

        Raises `Question` if there is no answer yet. A single choice is taken without asking.
        """
        values = [choice.value for choice in choices]
        if len(values) == 1:
            return 0
        answer = self._answer(key)
        if isinstance(answer, list) or answer is None or answer not in values:
            raise self._question(key, prompt, choices, hint=hint)
        return values.index(answer)

    def pick(self, key: str, prompt: str, options: Sequence[str]) -> int:
        """Ask the players to choose a label, and return its index.

        The answer is stored by name, so it keeps its meaning if the list changes.
        """
        choices: dict[str, Choice] = {}
        for label in options:
            name = _answer_name(label)
            while name in choices:
                name += "+"
            choices[name] = Choice(label, name)
        return self.ask(key, prompt, list(choices.values()))

    def pick_labelled(self, key: str, prompt: str, options: Sequence[Labelled]) -> Labelled:
        return options[self.pick(key, prompt, [option.label for option in options])]

    def ask_number(self, key: str, prompt: str, numbers: range, hint: Hint | None = None) -> int:
        return numbers[self.ask(key, prompt, [Choice(str(n), n) for n in numbers], hint)]

    def ask_shields(self, key: str, defender: str) -> int:
        return self.ask_number(key, f"How many shields did {defender} roll?", range(13))

    def confirm(
        self, key: str, prompt: str, label: str, own: bool = False, hint: Hint | None = None
    ) -> None:
        """Ask for a confirmation. With `own`, only the player who was asked can give it."""
        if self.strict:
            return
        yes = f"@{self.player.id}" if own else 1
        answer = self._answer(key)
        if answer == yes:
            return
        if own and isinstance(answer, str):
            raise Refusal("Only the player who asked for that can confirm it.")
        raise self._question(key, prompt, [Choice(label, yes)], hint=hint)

    def ask_figure(self, key: str, prompt: str, figures: Sequence[Figure]) -> Figure:
        return figures[self.ask(key, prompt, self.choices(figures))]

    def ask_figures(self, key: str, prompt: str, figures: Sequence[Figure]) -> list[Figure]:
        chosen = self.ask_many(key, prompt, self.choices(figures), len(figures))
        return [figures[index] for index in chosen]

    def ask_many(self, key: str, prompt: str, choices: Sequence[Choice], most: int) -> list[int]:
        """Ask the players for up to `most` of the choices, and return their indexes."""
        answer = self._answer(key)
        if answer is None and choices:
            raise self._question(key, prompt, choices, most)
        chosen = answer if isinstance(answer, list) else [answer]
        return [index for index, choice in enumerate(choices) if choice.value in chosen][:most]

    def choices(self, figures: Sequence[Figure]) -> list[Choice]:
        return [Choice(self.game.show(figure), figure.id) for figure in figures]

    def known_or_new_name(self, key: str, typed: str, known: Iterable[str]) -> str:
        """Match a typed name to a known one, asking if in doubt, or accept it as a new name.

        A name in quotes is kept as typed.
        """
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
