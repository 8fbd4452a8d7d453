"""The parts of cards that the bot only shows, and that players apply by hand."""

from collections.abc import Iterator
from functools import lru_cache

from rules.cards.read.card_parts import verbs_in
from rules.cards.schema.power_types import Power, Say, Surge
from rules.cards.schema.sheet import CardInPlay, Sheet


@lru_cache(maxsize=2048)
def said_by(part: Power | Surge) -> tuple[str, ...]:
    """The text of each `say` among the effects, however deep it lies."""
    return tuple(verb.text for verb in verbs_in(part) if isinstance(verb, Say))


def of_surge(surge: Surge) -> tuple[str, ...]:
    """What a surge ability leaves to the players."""
    only_shown = surge.name and surge.text and not (surge.area or surge.effects)
    return (surge.text,) if only_shown else said_by(surge)


def is_reminder(card: CardInPlay) -> bool:
    """Whether the card's text is shown at its moment, and none of it is applied."""
    return bool(card.reminds_at and card.text) and not card.applied


def on_sheet(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """Yield what a figure's abilities, feat and surges leave to players, as name and text."""
    for card in sheet.cards:
        if card.kind in ("hero", "ability"):
            if is_reminder(card):
                yield card.name, card.text
            yield from ((card.name, text) for power in card.powers for text in said_by(power))
    for surge in sheet.attack.surges if sheet.attack else ():
        yield from ((surge.name or "A surge", text) for text in of_surge(surge))
