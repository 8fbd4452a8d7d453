"""The cards that a table plays with, and how a figure's sheet is derived from them."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from rules.cards.boxes import BOXES
from rules.cards.read import card_reader
from rules.cards.read.card_parts import verbs_in
from rules.cards.schema import shorthands
from rules.cards.schema.card_types import (
    Ability,
    Attributes,
    Cards,
    Familiar,
    OverlordCard,
    Powered,
    Profile,
)
from rules.cards.schema.sheet import CardInPlay, Sheet, Stats, health_from_tokens, with_cards
from rules.cards.values import MAX_HEALTH, MONSTERS, Condition, Kind, Size, T, for_party, given
from rules.cards.verbs.board_verbs import Summon
from rules.cards.verbs.figure_verbs import TokenVerb
from rules.cards.vocabulary import Moment

BARE_HANDS = "Bare Hands"


class Build(NamedTuple):
    """Everything that a sheet depends on."""

    kind: Kind
    card: str
    act: int
    heroes: int
    skills: tuple[str, ...] = ()
    weapon: str = ""
    armor: str = ""
    changes: Stats = Stats()
    class_skills: tuple[str, ...] = ()
    """The hero's class skills. A familiar has those of its hero."""
    gear: tuple[str, ...] = ()
    """The items equipped in addition to the weapon and the armor."""
    relics: tuple[str, ...] = ()
    found: tuple[tuple[str, str], ...] = ()
    """The deck and name of each search or travel card that the figure keeps face up."""
    tokens: tuple[tuple[str, int], ...] = ()
    """A monster's tokens, which a card may turn into Health."""
    quest_health: tuple[int | None, int] = (None, 0)
    """The Health that the quest sets for the figure (or None), and the Health that it adds."""
    lasting_stamina: int = 0
    """The Stamina that lasting effects add."""


class Library:
    """A set of cards, with a cache of the sheets derived from them.

    Sheets are never saved, so a corrected card reaches every game at once.
    """

    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self.sheet = lru_cache(maxsize=1024)(self._sheet)

    @cached_property
    def traded_tokens(self) -> set[str]:
        """The names of the tokens that heroes can trade like items (GEAR-3)."""
        cards = (card for by_name in self.cards.by_kind().values() for card in by_name.values())
        effects = (effect for card in cards for effect in verbs_in(card))
        return {e.name.casefold() for e in effects if isinstance(e, TokenVerb) and e.traded}

    @cached_property
    def overlord_cards_by_moment(self) -> dict[Moment, dict[str, OverlordCard]]:
        found: dict[Moment, dict[str, OverlordCard]] = {}
        for card in self.cards.overlord.values():
            for power in card.powers:
                found.setdefault(power.when, {})[card.name] = card
        return found

    @cached_property
    def summoned_by_heroes(self) -> set[tuple[str, str]]:
        """Each hero whose own card summons a figure, with that figure's card."""
        return {
            (hero.name, effect.card)
            for hero in self.cards.hero.values()
            for effect in verbs_in(hero)
            if isinstance(effect, Summon)
        }

    def skills_of(self, ally: str) -> list[str]:
        return [skill.name for skill in self.cards.skill.values() if skill.ally == ally]

    def text_of(self, name: str) -> str:
        """Return the rules text of the card with this name, of whatever kind."""
        cards = (by_name[name] for by_name in self.cards.by_kind().values() if name in by_name)
        texts = (getattr(card, "text", "") or getattr(card, "ability", "") for card in cards)
        return next(filter(None, texts), "")

    def items(self, slot: str) -> list[str]:
        return list(self._items_by_slot.get(slot, ()))

    @cached_property
    def _items_by_slot(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for item in self.cards.item.values():
            found.setdefault(item.slot, []).append(item.name)
        return found

    def _sheet(self, build: Build) -> Sheet:
        sheet = _with_quest_health(self._printed_sheet(build), *build.quest_health)
        for name in build.skills:
            sheet = self._with_skill(sheet, name)
        for name in _item_names(build):
            sheet = self._with_item(sheet, name, name == build.weapon)
        skills = [_in_play(self.cards.class_skill[n], "skill") for n in build.class_skills]
        if build.kind is Kind.FAMILIAR:
            sheet = with_cards(sheet, self._cards_in_play(build, sheet), skills)
        else:
            sheet = with_cards(sheet, [*self._cards_in_play(build, sheet), *skills])
        sheet = structs.replace(sheet, **given(build.changes))
        if build.lasting_stamina and sheet.stamina is not None:
            sheet = structs.replace(sheet, stamina=max(0, sheet.stamina + build.lasting_stamina))
        return health_from_tokens(sheet, dict(build.tokens))

    def _cards_in_play(self, build: Build, sheet: Sheet) -> Iterator[CardInPlay]:
        if build.kind is Kind.HERO and build.card:
            hero = self.cards.hero[build.card]
            yield _in_play(hero, "hero", hero.immune)._replace(
                text=hero.ability, reminds_at=hero.when
            )
        if build.kind is Kind.HERO and build.class_skills:
            shared = (a for a in self.cards.ability.values() if a.party_of == build.heroes)
            yield from (_in_play(ability, "party") for ability in shared)
        yield from (compiled(ability, build.kind in MONSTERS) for ability in sheet.abilities)
        yield from (_in_play(self.cards.relic[name], "relic") for name in build.relics)
        for item in (self.cards.item[name] for name in _item_names(build)):
            traits = (*item.traits, item.attack.type) if item.attack else item.traits
            yield _in_play(item, "item", item.immune)._replace(
                traits=traits, hands=item.hands, reminds_at="attack" if item.attack else "defend"
            )
        for deck, name in build.found:
            if deck == "search" and (card := self.cards.search.get(name)):
                yield _in_play(card, deck)._replace(traits=(card.trait,))
            elif deck == "travel" and name in self.cards.travel:
                yield _in_play(self.cards.travel[name], deck)

    def _printed_sheet(self, build: Build) -> Sheet:
        cards, name = self.cards, build.card
        if not name:
            return Sheet()
        if build.kind is Kind.HERO:
            hero = cards.hero[name]
            return Sheet(
                speed=hero.speed,
                health=hero.health,
                stamina=hero.stamina,
                defense=hero.defense,
                **structs.asdict(hero.attributes),
            )
        if build.kind is Kind.ALLY:
            return self._profile_sheet(cards.ally[name], build, cards.ally[name].attributes, "1x1")
        if build.kind is Kind.FAMILIAR:
            return self._profile_sheet(cards.familiar[name], build, None, "1x1")
        if build.kind is Kind.LIEUTENANT:
            lieutenant = cards.lieutenant[name]
            profile = _for_act(lieutenant.act1, lieutenant.act2, build.act)
            return self._profile_sheet(profile, build, lieutenant.attributes, lieutenant.size)
        group = cards.monster[name]
        ranks = _for_act(group.act1, group.act2, build.act)
        profile = ranks.master if build.kind is Kind.MASTER else ranks.minion
        return self._profile_sheet(profile, build, None, group.size)

    def _profile_sheet(
        self, card: Profile | Familiar, build: Build, scores: Attributes | None, size: Size
    ) -> Sheet:
        return Sheet(
            speed=for_party(card.speed, build.heroes),
            health=for_party(card.health, build.heroes),
            defense=for_party(card.defense, build.heroes),
            attack=card.attack,
            size=size,
            abilities=tuple(self.cards.ability[name] for name in card.abilities),
            **(structs.asdict(scores) if scores else {}),
        )

    def _with_skill(self, sheet: Sheet, name: str) -> Sheet:
        skill = self.cards.skill[name]
        abilities = [
            structs.replace(ability, radius=skill.radius)
            if ability.name == skill.modifies
            else ability
            for ability in sheet.abilities
        ]
        abilities += [self.cards.ability[granted] for granted in skill.abilities]
        return structs.replace(
            sheet,
            speed=(sheet.speed or 0) + skill.speed,
            health=(sheet.health or 0) + skill.health,
            defense=sheet.with_dice(skill.defense),
            abilities=tuple(abilities),
        )

    def _with_item(self, sheet: Sheet, name: str, wielded: bool) -> Sheet:
        item = self.cards.item[name]
        return structs.replace(
            sheet,
            speed=sheet.speed and min(sheet.speed, item.speed_cap or sheet.speed),
            health=sheet.health and sheet.health + item.health,
            defense=sheet.defense and sheet.with_dice(item.defense),
            attack=item.attack if wielded else sheet.attack,
        )


def _with_quest_health(sheet: Sheet, fixed: int | None, extra: int) -> Sheet:
    """Apply the Health that a quest sets or adds.

    If the figure's Health and defense were unknown, it gets no defense dice, so nobody is asked.
    """
    health = sheet.health if fixed is None else fixed
    if health is None or (fixed is None and not extra):
        return sheet
    defense = sheet.defense or ("none" if sheet.health is None else sheet.defense)
    return structs.replace(sheet, health=max(1, min(health + extra, MAX_HEALTH)), defense=defense)


def _item_names(build: Build) -> list[str]:
    return [name for name in (build.weapon, build.armor, *build.gear) if name]


def _in_play(card: Powered, kind: str, immune: tuple[Condition, ...] = ()) -> CardInPlay:
    modifiers = (*card.modifiers, *shorthands.immunities(immune))
    return CardInPlay(card.name, kind, card.powers, modifiers, text=getattr(card, "text", ""))


def compiled(ability: Ability, of_monster: bool = False) -> CardInPlay:
    """Return the ability as a card in play, with its `kind` turned into powers and modifiers."""
    return _in_play(ability, "ability")._replace(
        powers=(*ability.powers, *shorthands.powers(ability, of_monster)),
        modifiers=(*ability.modifiers, *shorthands.modifiers(ability)),
        reminds_at=ability.when if ability.kind == "reminder" else "",
    )


def _for_act(first: T | None, second: T | None, act: int) -> T:
    """Return the stats for this act. A card printed for only one act is used in both."""
    printed = (first or second) if act == 1 else (second or first)
    assert printed
    return printed


@cache
def shipped() -> card_reader.Shipped:
    """Return the built-in cards as they were read, with the file that each came from."""
    return card_reader.read_built_in(shipped_files())


@cache
def built_in() -> Library:
    """Return the library of the cards that come with the bot, from every box."""
    return Library(shipped().cards)


def shipped_files() -> dict[str, str]:
    """Return the text of each built-in card file, by its path, in the order of the boxes."""
    data = Path(__file__).with_name("data")
    folders = (".", *(box.folder for box in BOXES), "shared")
    paths = (path for folder in folders for path in sorted((data / folder).glob("*.toml")))
    return {path.relative_to(data).as_posix(): path.read_text("utf-8") for path in paths}
