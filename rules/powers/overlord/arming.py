"""Arming an Overlord card to play later: its possible targets, and the questions to ask first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.cards.schema import power_types as verbs
from rules.cards.vocabulary import Moment, Who, Whom
from rules.figures.selectors import Selector
from rules.powers.effects.run import LOWEST_ATTRIBUTE, question_key
from rules.powers.overlord import hand_triggers
from rules.state import Figure, Game
from rules.state.steps import Scope

MOST_QUESTIONS = 4
"""How many questions are asked in advance. Any more are asked when the card is played."""

_WITH_ANOTHER_FIGURE = (
    Moment.ATTACKS,
    Moment.TARGETED,
    Moment.ATTACK_ROLLED,
    Moment.DEFENSE_ROLLED,
    Moment.ATTACK_ENDS,
    Moment.WAS_ATTACKED,
    Moment.WOULD_SUFFER,
    Moment.SUFFERS,
    Moment.WOULD_FALL,
    Moment.FALLS,
    Moment.RISES,
)


class EarlyQuestion(NamedTuple):
    key: str
    prompt: str
    labels: list[str]


def questions(powers: Sequence[verbs.Power]) -> list[EarlyQuestion]:
    """The overlord's choices in these powers that can be made in advance, without duplicates.

    Powers for the start or end of the overlord's turn are left out, as they keep nobody waiting.
    """
    found = {
        question.key: question
        for power in powers
        if power.when not in hand_triggers.ABOUT_NOBODY
        for question in _questions_in(power.effects)
    }
    return list(found.values())[:MOST_QUESTIONS]


def _questions_in(effects: Sequence[verbs.Effect]) -> Iterator[EarlyQuestion]:
    for effect in effects:
        match effect:
            case verbs.Test():
                labels = [attribute.label for attribute in effect.attributes]
                if len(labels) > 1 and effect.by != "heroes":
                    choices = [*labels, LOWEST_ATTRIBUTE]
                    yield EarlyQuestion(question_key(labels), "what is tested?", choices)
                yield from _questions_in((*effect.passed, *effect.failed))
            case verbs.Choose():
                labels = [option.label for option in effect.options]
                if len(labels) > 1 and effect.by != "heroes":
                    yield EarlyQuestion(question_key(labels), "which will you choose?", labels)
                for option in effect.options:
                    yield from _questions_in(option.effects)
            case verbs.If():
                yield from _questions_in((*effect.then, *effect.otherwise))
            case verbs.Each() | verbs.Repeat():
                yield from _questions_in(effect.effects)


def can_concern(game: Game, power: verbs.Power, figure: Figure) -> bool:
    """Whether the power could ever fire for this figure, wherever it goes and whatever it does."""
    parts: list[Whom | None] = [power.subject]
    if power.when in hand_triggers.ABOUT_NOBODY:
        parts = [getattr(effect, "who", None) for effect in power.effects[:1]]
    elif power.when in _WITH_ANOTHER_FIGURE:
        parts.append(power.other)
    return any(could_be(game, whom, figure) for whom in parts)


def could_be(game: Game, whom: Whom | None, figure: Figure) -> bool:
    """Whether the figure fits the parts of a description that never change."""
    if not isinstance(whom, Who):
        return True
    lasting = Who(side=whom.side, kinds=whom.kinds, named=whom.named, archetype=whom.archetype)
    return Selector(game, Scope()).includes(lasting, figure)
