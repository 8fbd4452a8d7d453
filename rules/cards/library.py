"""The cards a table plays with, and the sheet that they add up to for one figure."""

from enum import StrEnum
from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

from msgspec import structs

from rules.cards import reader
from rules.cards.schema import (
    Ability,
    Attribute,
    Attributes,
    Cards,
    Health,
    Profile,
    Score,
    Size,
    Small,
    Speed,
    T,
    Text,
    Value,
    Weapon,
    check_dice,
    for_party,
    given,
)
from rules.dice import MAX_DEFENSE_DICE, Pool, parse_pool

BARE_HANDS = "Bare Hands"


class Kind(StrEnum):
    HERO = "hero"
    ALLY = "ally"
    MINION = "minion"
    MASTER = "master"
    LIEUTENANT = "lieutenant"
    VILLAGER = "villager"
    FAMILIAR = "familiar"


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


class Sheet(Stats, frozen=True, kw_only=True):
    abilities: tuple[Ability, ...] = ()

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


class Library:
    """Sheets are derived and never saved, so a corrected card reaches every game at once."""

    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self.sheet = lru_cache(maxsize=1024)(self._sheet)

    def skills_of(self, ally: str) -> list[str]:
        return [skill.name for skill in self.cards.skill.values() if skill.ally == ally]

    def items(self, slot: str) -> list[str]:
        return [item.name for item in self.cards.item.values() if item.slot == slot]

    def _sheet(self, build: Build) -> Sheet:
        sheet = self._printed(build)
        for name in build.skills:
            sheet = self._with_skill(sheet, name)
        for name in filter(None, (build.weapon, build.armor)):
            sheet = self._with_item(sheet, name)
        return structs.replace(sheet, **given(build.changes))

    def _printed(self, build: Build) -> Sheet:
        cards, name = self.cards, build.card
        if not name:
            return Sheet()
        if build.kind is Kind.HERO:
            hero = cards.hero[name]
            ability = Ability(
                name=name, kind="reminder", text=hero.ability, when=hero.when, immune=hero.immune
            )
            return Sheet(
                speed=hero.speed,
                health=hero.health,
                stamina=hero.stamina,
                defense=hero.defense,
                abilities=(ability,),
                **structs.asdict(hero.attributes),
            )
        if build.kind is Kind.ALLY:
            return self._from(cards.ally[name], build, cards.ally[name].attributes, "1x1")
        if build.kind is Kind.LIEUTENANT:
            boss = cards.lieutenant[name]
            profile = _for_act(boss.act1, boss.act2, build.act)
            return self._from(profile, build, boss.attributes, boss.size)
        group = cards.monster[name]
        ranks = _for_act(group.act1, group.act2, build.act)
        profile = ranks.master if build.kind is Kind.MASTER else ranks.minion
        return self._from(profile, build, None, group.size)

    def _from(self, card: Profile, build: Build, scores: Attributes | None, size: Size) -> Sheet:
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
            defense=_more_dice(sheet, skill.defense),
            abilities=tuple(abilities),
        )

    def _with_item(self, sheet: Sheet, name: str) -> Sheet:
        item = self.cards.item[name]
        note = Ability(
            name=name,
            kind="reminder",
            text=item.text,
            when="attack" if item.attack else "defend",
            immune=item.immune,
        )
        return structs.replace(
            sheet,
            speed=sheet.speed and min(sheet.speed, item.speed_cap or sheet.speed),
            health=sheet.health and sheet.health + item.health,
            defense=sheet.defense and _more_dice(sheet, item.defense),
            attack=item.attack or sheet.attack,
            abilities=(*sheet.abilities, note),
        )


def _for_act(first: T | None, second: T | None, act: int) -> T:
    """A card printed for one act only serves in both."""
    printed = (first or second) if act == 1 else (second or first)
    assert printed
    return printed


def _more_dice(sheet: Sheet, extra: str) -> str:
    return " ".join((*sheet.defense_pool, *parse_pool(extra, "defense"))[:MAX_DEFENSE_DICE])


@cache
def built_in() -> Library:
    folder = resources.files("rules.cards") / "data"
    paths = sorted(folder.iterdir(), key=lambda path: path.name)
    return Library(reader.read("\n".join(path.read_text("utf-8") for path in paths), Cards()))
