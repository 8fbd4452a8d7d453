"""Warnings about a quest that reads correctly, but has a rule that cannot work as it is written.

Only the file is judged. What players do by hand, such as changing a counter, is not foreseen.
"""

from collections.abc import Iterator
from textwrap import shorten

from rules.cards.library import built_in
from rules.cards.read.card_parts import verbs_in
from rules.cards.schema.card_types import Cards
from rules.cards.verbs.quest_verbs import Tell, Win
from rules.cards.vocabulary import SideName
from rules.quests.quest_rules import QuestRules, Rule
from rules.quests.quest_types import Encounter, QuestFile
from rules.quests.warnings import misplaced_words
from rules.quests.warnings.obstacles import Obstacles
from rules.text import names

_SHOWN = 4
_OWNERS: dict[SideName, str] = {"heroes": "The heroes’", "overlord": "The overlord’s"}


def quest_warnings(file: QuestFile, cards: Cards | None = None) -> list[str]:
    """List a quest's warnings as plain sentences. Pass the table's `cards` if it has homebrew."""
    several = len(file.encounters) > 1
    return [
        f"Encounter {number}: {warning}" if several else warning
        for number, encounter in enumerate(file.encounters, 1)
        for warning in encounter_warnings(encounter, cards)
    ]


def first_warnings(file: QuestFile, cards: Cards) -> list[str]:
    """Word as many of an uploaded quest's warnings as fit in a message, and count the rest."""
    warnings = quest_warnings(file, cards)
    lines = [f"Check the quest. {warning}" for warning in warnings[:_SHOWN]]
    if rest := warnings[_SHOWN:]:
        lines.append(
            f"It has {names.counted(len(rest), 'more warning')}, which allybot check lists."
        )
    return lines


def encounter_warnings(encounter: Encounter, cards: Cards | None = None) -> list[str]:
    """List the rules that can never fire, each cause once, and then the sides that cannot win."""
    rules = QuestRules(encounter)
    obstacles = Obstacles.once_all_has_happened(rules, cards or built_in().cards)
    by_cause: dict[str, str] = {}
    for use in rules.uses:
        title = _title(encounter, use)
        if mistakes := list(misplaced_words.in_power(use.power, obstacles.figures)):
            by_cause |= {title + mistake: f"{title}: {mistake}." for mistake in mistakes}
        elif cause := obstacles.to(use):
            by_cause[title + cause] = f"{title} can never fire: {cause}."
        else:
            for rule in rules.rules:
                if rule.power is use.power and (cause := obstacles.to(rule)):
                    by_cause.setdefault(cause, f"{title} has a part that never happens: {cause}.")
    for side, part in encounter.parts.items():
        for number, modifier in enumerate(part.modifiers, 1):
            title = f"{_OWNERS[side]} modifier {number} ({modifier.stat})"
            for mistake in misplaced_words.in_modifier(modifier, obstacles.figures):
                by_cause[title + mistake] = f"{title}: {mistake}."
    return [*by_cause.values(), *_sides_that_cannot_win(rules, obstacles)]


def _title(encounter: Encounter, use: Rule) -> str:
    if use.power.name:
        return f"{_OWNERS[use.side]} rule “{use.power.name}”"
    powers = encounter.parts[use.side].powers
    number = next(n for n, power in enumerate(powers, 1) if power is use.power)
    if number > len(getattr(encounter, use.side).powers):
        return _made_by_a_block(use)
    return f"{_OWNERS[use.side]} rule {number} ({use.power.when})"


def _made_by_a_block(use: Rule) -> str:
    """Name a rule that has no name of its own, in words that its block's sentence has too."""
    for verb in verbs_in(use.power):
        if isinstance(verb, Win):
            return f"{_OWNERS[use.side]} winning rule ({verb.because})"
        if isinstance(verb, Tell):
            return f"The note “{shorten(verb.text, names.MAX_NAME, placeholder='…')}”"
    return f"{_OWNERS[use.side]} rule that keeps the score"


def _sides_that_cannot_win(rules: QuestRules, obstacles: Obstacles) -> Iterator[str]:
    winners = obstacles.winners()
    if not (winners or any(rules.wins.values())):
        yield "No rule wins the encounter, so the players must say who has won."
        return
    for side, wins in rules.wins.items():
        if side not in winners:
            why = "none of its ways to win can happen" if wins else "no rule says how it wins"
            yield f"{_OWNERS[side]} side cannot win: {why}."
