"""A figure's sheet: its stats, abilities and powers with all of its cards applied."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import structs

from rules.cards.schema import shorthands
from rules.cards.schema.card_types import Ability, is_feat
from rules.cards.schema.power_types import Modifier, Power, Weapon
from rules.cards.values import Attribute, Health, Score, Size, Small, Speed, Text, Value, check_dice
from rules.cards.vocabulary import Check, Count, Fact, Moment, Stat
from rules.dice import MAX_DEFENSE_DICE, Pool, parse_pool, spell

_ATTRIBUTES = (Stat.MIGHT, Stat.KNOWLEDGE, Stat.WILLPOWER, Stat.AWARENESS)
_PRINTED = (*_ATTRIBUTES, Stat.HEALTH, Stat.STAMINA, Stat.SPEED, Stat.DEFENSE_DICE)
"""The stats that a sheet holds, in the order in which modifiers are applied.

Attributes come first, because a bonus to Health can depend on one.
"""
_STEADY_FACTS = (Fact.EQUIPPED, Fact.MIGHT, Fact.KNOWLEDGE, Fact.WILLPOWER, Fact.AWARENESS)
"""The facts that depend only on a figure's own cards, and not on the situation."""


class Stats(Value, frozen=True, kw_only=True):
    """A figure's stats. None means "not known", or in a table's own changes, "as printed"."""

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
    reminds_at: str = ""
    """When its text is shown as a reminder, such as "attack", if the bot does not apply it."""

    @property
    def has_modifiers(self) -> bool:
        """Whether it has a modifier besides an immunity, which a card's text leaves out."""
        return any(modifier.stat is not Stat.IMMUNE for modifier in self.modifiers)

    @property
    def applied(self) -> bool:
        """Whether the bot applies the card's text by itself. A hero's feat does not count."""
        own = (power for power in self.powers if not (self.kind == "hero" and is_feat(power)))
        return self.has_modifiers or any(own)


class Sheet(Stats, frozen=True, kw_only=True):
    """A figure's stats with its cards applied, and those cards' powers and modifiers."""

    abilities: tuple[Ability, ...] = ()
    """The abilities as written, for showing. The rules read them compiled, from `cards`."""
    cards: tuple[CardInPlay, ...] = ()
    powers: dict[Moment, list[tuple[CardInPlay, int]]] = {}
    """The powers by moment, each as its card and its index on that card."""
    modifiers: dict[Stat, list[tuple[CardInPlay, Modifier]]] = {}
    """The modifiers that depend on the situation, by stat. The rest are in the stats already."""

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

    def own_total(self, stat: Stat) -> int:
        """Add up a stat whose modifiers have no conditions, such as Reach."""
        amounts = (modifier.amount for _, modifier in self.modifiers.get(stat, ()))
        return max(0, sum(amount for amount in amounts if isinstance(amount, int)))

    def melee_reach(self, weapon: Weapon | None) -> int:
        """How many spaces away the figure can strike in melee with this weapon."""
        of_cards = (reach_of(modifier) for _, modifier in self.modifiers.get(Stat.REACH, ()))
        return max([2 if weapon and weapon.reach else 1, *of_cards])

    @property
    def speed_bonus(self) -> int:
        """How much the unconditional modifiers on the figure's own cards add to its Speed."""
        return sum(
            modifier.amount
            for card in self.cards
            for modifier in card.modifiers
            if modifier.stat is Stat.SPEED and modifier.who == "owner" and not modifier.only_if
            if isinstance(modifier.amount, int)
        )

    def equipped(self, trait: str) -> int:
        """Return how many equipped items have this trait."""
        return sum(card.kind == "item" and trait in card.traits for card in self.cards)

    def with_dice(self, extra: str) -> str:
        """Return the defense dice with these added, up to the most that a roll can have."""
        return " ".join((*self.defense_pool, *parse_pool(extra, "defense"))[:MAX_DEFENSE_DICE])


def with_cards(
    sheet: Sheet, cards: Iterable[CardInPlay], keeper_cards: Iterable[CardInPlay] = ()
) -> Sheet:
    """Return the sheet with these cards applied.

    For a familiar, `keeper_cards` are its keeper's cards, which can raise its stats.
    """
    sheet = structs.replace(sheet, cards=tuple(cards), powers={}, modifiers={})
    steady = [
        m for card in keeper_cards for m in card.modifiers if _is_steady(m) and m.who == "familiar"
    ]
    for card in sheet.cards:
        for index, power in enumerate(card.powers):
            if not shorthands.is_strike(power):  # No moment sets off a strike.
                sheet.powers.setdefault(power.when, []).append((card, index))
        for modifier in card.modifiers:
            if not _is_steady(modifier):
                sheet.modifiers.setdefault(modifier.stat, []).append((card, modifier))
            elif modifier.who == "owner":
                steady.append(modifier)
    for modifier in sorted(steady, key=lambda modifier: _PRINTED.index(modifier.stat)):
        if all(_passes_check(sheet, check) for check in modifier.only_if):
            sheet = _with_modifier(sheet, modifier)
    return sheet


def reach_of(modifier: Modifier) -> int:
    """How many spaces a `reach` modifier lets a figure strike: 2, or its amount if that is more."""
    amount = modifier.amount
    return max(2, amount) if isinstance(amount, int) and amount > 0 else 1


def health_from_tokens(sheet: Sheet, tokens: Mapping[str, int]) -> Sheet:
    """Return the sheet with the Health that its cards give for each of the figure's tokens."""
    for _, modifier in sheet.modifiers.get(Stat.HEALTH, ()):
        count = modifier.amount
        if isinstance(count, Count) and count.fact is Fact.TOKENS and modifier.who == "owner":
            amount = tokens.get(count.name, 0) // count.per * count.times
            sheet = _with_modifier(sheet, structs.replace(modifier, amount=amount))
    return sheet


def _is_steady(modifier: Modifier) -> bool:
    """Whether the modifier depends only on the figure's own cards, and so can be applied once."""
    return (
        modifier.stat in _PRINTED
        and modifier.who in ("owner", "familiar")
        and isinstance(modifier.amount, int)
        and not (modifier.against or modifier.weapon)
        and all(c.of == "owner" and c.fact in _STEADY_FACTS for c in modifier.only_if)
    )


def _passes_check(sheet: Sheet, check: Check) -> bool:
    if check.fact is Fact.EQUIPPED:
        count = sheet.equipped(check.name)
    else:
        count = sheet.score(Attribute(check.fact)) or 0
    least, most = (b if isinstance(b, int) else None for b in (check.at_least, check.at_most))
    return between(count, least, most)


def between(count: int, least: int | None, most: int | None) -> bool:
    """Whether the count is within the bounds. With no bounds, it must be at least 1."""
    if least is None and most is None:
        return count >= 1
    return (least is None or count >= least) and (most is None or count <= most)


def _with_modifier(sheet: Sheet, modifier: Modifier) -> Sheet:
    """Return the sheet with a modifier applied.

    An unknown stat stays unknown until the players give it, bonuses included.
    """
    if not isinstance(modifier.amount, int):
        return sheet
    if modifier.stat is Stat.DEFENSE_DICE:
        return _with_defense_dice(sheet, parse_pool(modifier.dice, "defense"), modifier.amount)
    before = getattr(sheet, modifier.stat)
    if before is None:
        return sheet
    after = max(1 if modifier.stat is Stat.HEALTH else 0, before + modifier.amount)
    if modifier.most is not None:
        after = min(after, max(before, modifier.most))
    return structs.replace(sheet, **{str(modifier.stat): after})


def _with_defense_dice(sheet: Sheet, pool: Pool, times: int) -> Sheet:
    """Add these dice so many times, or take them away if `times` is negative."""
    if sheet.defense is None:
        return sheet
    if times < 0:
        after = tuple((Counter(sheet.defense_pool) - Counter(pool * -times)).elements())
    else:
        after = (sheet.defense_pool + pool * times)[:MAX_DEFENSE_DICE]
    return structs.replace(sheet, defense=spell(after))
