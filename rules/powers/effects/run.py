"""Runs a power's effects one at a time. `perform` and `possible` dispatch on the effect's type."""

from collections.abc import Callable, Iterable, Sequence
from functools import singledispatch
from typing import Any

from rules.attack import typed_rolls
from rules.cards.schema.power_types import Bind, Effect
from rules.cards.vocabulary import Amount, Moment, SideName, Verb, Who, Whom
from rules.context import Context
from rules.errors import Question, Refusal
from rules.figures import selectors
from rules.figures.selectors import Selector
from rules.state import Figure
from rules.state.steps import MAX_EFFECTS, PendingEffects
from rules.text import names

LOWEST_ATTRIBUTE = "Whichever is lowest"
"""An answer to "what is tested?" that can be given before it is known who tests."""
OWNER_STOOD = "owner stood"
"""The scope's number that is 1 if the card's owner was standing when the power was used."""


def question_key(labels: Iterable[str]) -> str:
    """A key for a question, made from its choices, to store an answer given in advance."""
    return " / ".join(labels)


class Run:
    """What an effect uses while it runs: the game, its power's scope, and the effects to come."""

    def __init__(self, ctx: Context, step: PendingEffects) -> None:
        self.ctx, self.game, self.scope, self._step = ctx, ctx.game, step.scope, step
        self.card = step.scope.card
        self.selector = Selector(
            ctx.game, step.scope, selectors.ask_players(ctx, self.card, in_use=True)
        )

    def amount(self, amount: Amount) -> int:
        return self.selector.amount(amount)

    @property
    def remaining(self) -> Sequence[Effect]:
        """The power's effects that are still to run."""
        return self._step.effects

    def next(self, effects: Iterable[Effect]) -> None:
        """Run these effects before the power's remaining ones."""
        self._step.effects[:0] = effects
        if len(self._step.effects) > MAX_EFFECTS:
            raise Refusal(f"{self.card} does too much at once, so I stop it here.")

    def for_each(self, figures: Sequence[Figure], role: str, effects: Sequence[Effect]) -> None:
        """Run the effects once for each figure, with that figure in `role`."""
        binds = (Bind(role=role, figures=(figure.id,)) for figure in figures)
        self.next(effect for bind in binds for effect in (bind, *effects))

    def bind(self, role: str, figures: Iterable[Figure]) -> None:
        """Set the figures in a role."""
        self.scope.roles[role] = [figure.id for figure in figures]

    def add(self, role: str, figure: Figure) -> None:
        """Add a figure to a role."""
        if figure.id not in self.scope.roles.setdefault(role, []):
            self.scope.roles[role].append(figure.id)

    def leave_to_players(self, text: str) -> None:
        """Tell the players to apply something themselves."""
        self.ctx.note(f"{self.card}, for you to apply: {text}")

    def ask_of(self, side: SideName | None) -> None:
        """Direct the next questions to this side. None means the card's own side."""
        self.ctx.attempt.side = side or self.scope.side

    def early_answer(self, labels: Iterable[str]) -> str | None:
        """What the overlord chose among these labels when arming the card."""
        overlords = self.ctx.attempt.side == "overlord"
        return self._step.answers.get(question_key(labels)) if overlords else None

    def figures(self, whom: Whom, key: str = "w") -> list[Figure]:
        """The figures that `whom` selects, asking the players if they must pick.

        Figures that the players named in their command are used without asking.
        """
        if not (isinstance(whom, Who) and whom.pick):
            return self.selector.figures(whom)
        # Do not ask about positions: by picking a figure, players confirm that it is in place.
        fitting = Selector(self.game, self.scope).figures(whom)
        most = min(self.amount(whom.pick), len(fitting))
        chosen = [figure for figure in self.selector.role("named") if figure in fitting][:most]
        self.ask_of(whom.by)
        if not chosen and most == len(fitting) and not whom.optional:
            chosen = fitting
        elif not chosen and most == 1 and not whom.optional:
            chosen = [self.ctx.ask_figure(key, f"{self.card}: choose a figure.", fitting)]
        elif not chosen and most > 0:
            prompt = f"{self.card}: choose up to {names.counted(most, 'figure')}."
            picked = self.ctx.ask_many(key, prompt, self.ctx.choices(fitting), most)
            chosen = [fitting[index] for index in picked]
        self.ask_of(None)
        self.bind("chosen", chosen)
        return chosen


@singledispatch
def perform(effect: Verb, run: Run) -> None:
    """Carry out one effect."""
    raise NotImplementedError(type(effect).__name__)


Performer = Callable[[Any, Run], None]
_BY_FIELD: dict[type[Verb], dict[str, Performer]] = {}


def performs_field(verb: type[Verb], field: str) -> Callable[[Performer], Performer]:
    """Register a function that takes the place of `perform` when this field of a verb is set."""
    return lambda performer: _BY_FIELD.setdefault(verb, {}).setdefault(field, performer)


def _performer(effect: Verb) -> Performer:
    by_field = _BY_FIELD.get(type(effect), {})
    return next((by_field[field] for field in by_field if getattr(effect, field)), perform)


@singledispatch
def possible(effect: Verb, selector: Selector) -> bool:
    """Whether the effect could do anything. A power is offered only if its first effect could."""
    whom = getattr(effect, "who", None)
    return whom is None or bool(selector.figures(whom))


def resolve(ctx: Context, step: PendingEffects) -> None:
    """Run the power's next effect, or let cards react to its use if none is left.

    The step stays on the stack, so that a test or attack that it starts can report back to it.
    """
    ctx.attempt.card, ctx.attempt.side = step.scope.card, step.scope.side
    if step.effects:
        ctx.quest.steps.append(step)
        try:
            effect = step.effects.pop(0)
            _performer(effect)(effect, Run(ctx, step))
        except Question as question:
            question.card_text = step.text
            raise
    elif step.card:
        if typed_rolls.take(step.scope):
            ctx.say(f"{step.scope.card} did not need the roll that you typed, so I ignored it.")
        scope = step.scope.copy()
        scope.roles["subject"], scope.about = scope.roles.get("owner", []), step.card
        ctx.open(Moment.USES_CARD, scope)
