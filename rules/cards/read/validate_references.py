"""Checking that cards refer only to cards that exist."""

from rules.cards.read import error_messages
from rules.cards.schema.card_types import (
    Ability,
    Ally,
    AnyCard,
    Cards,
    ClassSkill,
    Familiar,
    HeroClass,
    Item,
    Lieutenant,
    Monster,
    Profile,
    Skill,
    kind_name,
)
from rules.errors import Refusal


def check_references(cards: Cards) -> None:
    """Refuse a set in which a card names one that is not there."""
    for kind, by_name in cards.by_kind().items():
        for name, card in by_name.items():
            if name != card.name:
                raise Refusal(f"The {kind} “{card.name}” is filed under another name.")
            for wanted_kind, wanted in _references(card):
                if wanted and wanted not in cards.by_kind()[wanted_kind]:
                    needed = f"{kind_name(wanted_kind)} “{wanted}”"
                    raise Refusal(f"{error_messages.card_title(kind, name)} needs the {needed}.")


def _references(card: AnyCard) -> list[tuple[str, str]]:
    """List the kind and name of each card that this one refers to."""
    profiles: list[Profile | None] = []
    match card:
        case Skill():
            return [
                ("ally", card.ally),
                *(("ability", n) for n in (*card.abilities, card.modifies)),
            ]
        case Ability():
            return [("ability", name) for name in (*card.allows, card.after)]
        case HeroClass():
            return [("item", name) for name in card.gear]
        case ClassSkill():
            return [("hero_class", card.hero_class)]
        case Item():
            return [("relic", card.overlord_side)]
        case Ally() | Familiar():
            profiles = [card]
        case Lieutenant():
            profiles = [card.act1, card.act2]
        case Monster():
            profiles = [
                p for act in (card.act1, card.act2) if act for p in (act.minion, act.master)
            ]
    return [("ability", name) for profile in profiles if profile for name in profile.abilities]
