"""What a figure's cards add up to."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import structs

from rules.cards.schema.card_types import Ability, is_feat
from rules.cards.schema.power_types import Modifier, Power, Weapon
from rules.cards.values import Attribute, Health, Score, Size, Small, Speed, Text, Value, check_dice
from rules.cards.vocabulary import Check, Fact, Moment, Stat
from rules.dice import MAX_DEFENSE_DICE, Pool, parse_pool, spell

_ATTRIBUTES = (Stat.MIGHT, Stat.KNOWLEDGE, Stat.WILLPOWER, Stat.AWARENESS)
_PRINTED = (*_ATTRIBUTES, Stat.HEALTH, Stat.STAMINA, Stat.SPEED, Stat.DEFENSE_DICE)
"""Attributes come first, because a bonus to Health can depend on one."""
_STEADY_FACTS = (Fact.EQUIPPED, Fact.MIGHT, Fact.KNOWLEDGE, Fact.WILLPOWER, Fact.AWARENESS)


class Stats(Value, frozen=True, kw_only=True):
    """A figure's numbers. None is "not known", or for a table's own changes "as printed"."""

    speed: Speed | None = None
    health: Health | None = None
    stamina: Small | None = None
    defense: Text | None = None
    might: Score | None = None
    knowledge: Score | None = None
    willpower: Score | None = None
    awareness: Score | None = None
    attack: Weapon | None = None
    size: Size | None = None

    def __post_init__(self) -> None:
        check_dice("defense", self.defense, "defense")


class CardInPlay(NamedTuple):
    """A card that works for a figure, whatever its kind."""

    name: str
    kind: str
    powers: tuple[Power, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    traits: tuple[str, ...] = ()
    hands: int = 0
    text: str = ""

    @property
    def applied(self) -> bool:
        """Whether the bot applies what it says, apart from a hero's feat."""
        own = (power for power in self.powers if not (self.kind == "hero" and is_feat(power)))
        return bool(self.modifiers) or any(own)


class Sheet(Stats, frozen=True, kw_only=True):
    abilities: tuple[Ability, ...] = ()
    cards: tuple[CardInPlay, ...] = ()
    powers: dict[Moment, list[tuple[CardInPlay, int]]] = {}
    """Each with its place on its card."""
    modifiers: dict[Stat, list[tuple[CardInPlay, Modifier]]] = {}
    """Those that depend on the moment. The steady ones are in the numbers already."""

    @property
    def defense_pool(self) -> Pool:
        return parse_pool(self.defense or "", "defense")

    @property
    def shape(self) -> tuple[int, int]:
        width, length = (self.size or "1x1").split("x")
        return int(width), int(length)

    def score(self, attribute: Attribute) -> int | None:
        value: int | None = getattr(self, attribute)
        return value

    def only_recalls(self, ability: Ability) -> bool:
        """Whether it is left to the players. A hero's or item's words may stand for its powers."""
        return ability.kind == "reminder" and not any(
            card.name == ability.name and card.applied for card in self.cards
        )

    def equipped(self, trait: str) -> int:
        return sum(card.kind == "item" and trait in card.traits for card in self.cards)

    def with_dice(self, extra: str) -> str:
        return " ".join((*self.defense_pool, *parse_pool(extra, "defense"))[:MAX_DEFENSE_DICE])


def holding(sheet: Sheet, cards: Iterable[CardInPlay], keepers: Iterable[CardInPlay] = ()) -> Sheet:
    """The sheet with these cards at work. A familiar also gains from its keeper's."""
    sheet = structs.replace(sheet, cards=tuple(cards), powers={}, modifiers={})
    steady = [m for card in keepers for m in card.modifiers if _steady(m) and m.who == "familiar"]
    for card in sheet.cards:
        for index, power in enumerate(card.powers):
            sheet.powers.setdefault(power.when, []).append((card, index))
        for modifier in card.modifiers:
            if not _steady(modifier):
                sheet.modifiers.setdefault(modifier.stat, []).append((card, modifier))
            elif modifier.who == "owner":
                steady.append(modifier)
    for modifier in sorted(steady, key=lambda modifier: _PRINTED.index(modifier.stat)):
        if all(_holds(sheet, check) for check in modifier.only_if):
            sheet = _changed(sheet, modifier)
    return sheet


def _steady(modifier: Modifier) -> bool:
    """Whether it depends on nothing but the figure's own cards."""
    return (
        modifier.stat in _PRINTED
        and modifier.who in ("owner", "familiar")
        and isinstance(modifier.amount, int)
        and not (modifier.against or modifier.weapon)
        and all(c.of == "owner" and c.fact in _STEADY_FACTS for c in modifier.only_if)
    )


def _holds(sheet: Sheet, check: Check) -> bool:
    if check.fact is Fact.EQUIPPED:
        count = sheet.equipped(check.name)
    else:
        count = sheet.score(Attribute(check.fact)) or 0
    least, most = (b if isinstance(b, int) else None for b in (check.at_least, check.at_most))
    return between(count, least, most)


def between(count: int, least: int | None, most: int | None) -> bool:
    if least is None and most is None:
        return count >= 1
    return (least is None or count >= least) and (most is None or count <= most)


def _changed(sheet: Sheet, modifier: Modifier) -> Sheet:
    """A number that is not known stays so, until the players give it with its bonuses."""
    if modifier.stat is Stat.DEFENSE_DICE:
        if sheet.defense is None:
            return sheet
        if modifier.amount == -1:
            kept = Counter(sheet.defense_pool) - Counter(parse_pool(modifier.dice, "defense"))
            return structs.replace(sheet, defense=spell(kept.elements()))
        return structs.replace(sheet, defense=sheet.with_dice(modifier.dice) or "none")
    before = getattr(sheet, modifier.stat)
    if before is None or not isinstance(modifier.amount, int):
        return sheet
    after = max(1 if modifier.stat is Stat.HEALTH else 0, before + modifier.amount)
    if modifier.most is not None:
        after = min(after, max(before, modifier.most))
    return structs.replace(sheet, **{str(modifier.stat): after})
