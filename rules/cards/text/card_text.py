"""Describing a whole card in sections, for players who look it up or check a file."""

from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse

from msgspec import structs

from rules.cards.library import Build, Library
from rules.cards.schema.card_types import (
    Ability,
    Ally,
    AnyCard,
    ClassSkill,
    Familiar,
    Hero,
    HeroClass,
    Item,
    Lieutenant,
    Monster,
    OverlordCard,
    Powered,
    SearchCard,
    Skill,
    TravelCard,
    is_feat,
    kind_name,
)
from rules.cards.schema.sheet import Sheet
from rules.cards.text import stats_text
from rules.cards.values import Kind, for_party
from rules.text import names

PARTY_SIZES = (2, 3, 4)

Section = tuple[str, list[str]]
"""A heading and its lines."""


def _mark_if_reminder(heading: str, applied: object) -> str:
    return heading if applied else f"{heading} (a reminder)"


def index(library: Library) -> dict[str, AnyCard]:
    """Return every card by title. Cards that share a name, like the two Serenas, add their kind."""
    cards = [
        (kind, card)
        for kind, by_name in library.cards.by_kind().items()
        for card in by_name.values()
        if kind != "ability" or card.name not in library.cards.skill
    ]
    uses = Counter(card.name for _, card in cards)
    return {
        card.name if uses[card.name] == 1 else f"{card.name} ({kind_name(kind)})": card
        for kind, card in cards
    }


def card(library: Library, shown: AnyCard) -> list[Section]:
    """Describe a card of any kind, leaving out empty sections."""
    match shown:
        case Ally():
            sheets = _sheets_by_party_size(library, Kind.ALLY, shown.name, 1)
            skills = names.listed(library.skills_of(shown.name)) or "None"
            sections = [("Ally", _stat_block(sheets)), *abilities(*sheets), ("Skills", [skills])]
        case Lieutenant():
            acts = {
                act: _sheets_by_party_size(library, Kind.LIEUTENANT, shown.name, act)
                for act, printed in enumerate((shown.act1, shown.act2), 1)
                if printed
            }
            sections = [
                (f"Lieutenant, {stats_text.act_name(a)}", _stat_block(s)) for a, s in acts.items()
            ]
            sections += abilities(*(sheets[0] for sheets in acts.values()), of_monster=True)
        case Monster():
            sections = _monster(library, shown)
        case Hero():
            sheet = library.sheet(Build(Kind.HERO, shown.name, 1, 2))
            numbers = [stats_text.stats(sheet), stats_text.scores(sheet)]
            sections = [(shown.archetype.capitalize() or "Hero", numbers), *_hero(shown)]
        case Skill():
            sections = [(f"Skill for {shown.ally}", skill(library, shown))]
        case Item():
            sections = [(shown.source or "Item", list(_item(shown)))]
        case Ability():
            sections = [_ability(shown)]
        case Familiar():
            sheets = _sheets_by_party_size(library, Kind.FAMILIAR, shown.name, 1)
            healing = "" if shown.heals else "It cannot recover damage."
            sections = [("Familiar", [*_stat_block(sheets), healing]), *abilities(*sheets)]
        case HeroClass():
            sections = _hero_class(library, shown)
        case ClassSkill():
            sections = [
                _rules_section(f"{shown.hero_class} skill, {_price(shown)}", shown, shown.text)
            ]
        case OverlordCard():
            heading = f"Overlord card, {shown.deck}, {shown.trait}"
            heading += f", {shown.xp} XP" if shown.xp else ""
            sections = [_rules_section(heading, shown, shown.text)]
        case SearchCard():
            sections = [_rules_section(f"Search card, {shown.gold} gold", shown, shown.text)]
        case TravelCard():
            sections = [(icon.capitalize(), [event.text]) for icon, event in shown.events.items()]
        case _:
            sections = [
                _rules_section("Overlord’s relic", shown, shown.text),
                ("Wielded by", [shown.wielder]),
            ]
    sections.append(("Check against your card", [shown.doubt]))
    return [(heading, list(filter(None, lines))) for heading, lines in sections if any(lines)]


def _rules_section(heading: str, shown: Powered, text: str) -> Section:
    title = _mark_if_reminder(heading, shown.powers or shown.modifiers)
    return title, stats_text.rules_of(shown, text)


def _hero(shown: Hero) -> list[Section]:
    feat = structs.replace(shown, powers=tuple(filter(is_feat, shown.powers)), modifiers=())
    always = structs.replace(shown, powers=tuple(filterfalse(is_feat, shown.powers)))
    return [
        _rules_section("Ability", always, shown.ability),
        _rules_section("Heroic feat", feat, shown.feat),
    ]


def _price(shown: ClassSkill) -> str:
    return f"{shown.xp} XP" if shown.xp else "free"


def _hero_class(library: Library, shown: HeroClass) -> list[Section]:
    skills = [s for s in library.cards.class_skill.values() if s.hero_class == shown.name]
    gear = f"Starts with {names.listed(shown.gear) or 'no gear'}."
    sections = [(f"{shown.archetype.capitalize()} class", [gear])]
    for xp in sorted({skill.xp for skill in skills}):
        alike = [skill for skill in skills if skill.xp == xp]
        lines = [f"{s.name}: {s.text or ' '.join(stats_text.rules_of(s, ''))}" for s in alike]
        sections.append((f"Skills, {_price(alike[0])}", lines))
    return sections


def skill(library: Library, shown: Skill) -> list[str]:
    """Describe what an ally's skill gives, a line for each benefit."""
    lines = []
    if shown.health:
        lines.append(f"+{shown.health} Health.")
    if shown.speed:
        lines.append(f"+{shown.speed} Speed.")
    if shown.defense:
        lines.append(f"Extra defense: {shown.defense}.")
    if shown.modifies:
        lines.append(f"{shown.modifies} reaches {shown.radius} spaces.")
    granted = (stats_text.ability(library.cards.ability[name]) for name in shown.abilities)
    return [*lines, *filter(None, granted)]


def ally_in_brief(library: Library, name: str, heroes: int) -> str:
    """Describe an ally in a sentence or two, for players who must choose one."""
    sheet = library.sheet(Build(Kind.ALLY, name, 1, heroes))
    traits = [f"Speed {sheet.speed}", f"{sheet.health} Health"]
    traits += [f"a {sheet.attack.type} attack"] if sheet.attack else []
    effects = ((each.name, stats_text.effect(each)) for each in sheet.abilities)
    told = (f"{ability}: {effect}" for ability, effect in effects if effect)
    return " ".join((f"{name} has {names.listed(traits)}.", *told))


def _sheets_by_party_size(library: Library, kind: Kind, name: str, act: int) -> list[Sheet]:
    return [library.sheet(Build(kind, name, act, heroes)) for heroes in PARTY_SIZES]


def _stat_block(sheets: list[Sheet]) -> list[str]:
    rows = [stats_text.stats(sheet) for sheet in sheets]
    if len(set(rows)) > 1:
        rows = [f"{heroes} heroes: {row}" for heroes, row in zip(PARTY_SIZES, rows, strict=True)]
    first = sheets[0]
    return [
        *dict.fromkeys(rows),
        stats_text.scores(first),
        f"Attack: {stats_text.weapon(first.attack)}" if first.attack else "",
        f"Abilities: {', '.join(a.name for a in first.abilities)}" if first.abilities else "",
    ]


def _ability(shown: Ability, of_monster: bool = False) -> Section:
    applied = shown.kind != "reminder" or bool(shown.powers or shown.modifiers)
    return _mark_if_reminder(shown.name, applied), [stats_text.ability(shown, of_monster)]


def abilities(*sheets: Sheet, of_monster: bool = False) -> list[Section]:
    """Return a section for each hero's ability, ability, item and named surge on the sheets."""
    sections: dict[str, list[str]] = {}
    for sheet in sheets:
        written = {ability.name: ability for ability in sheet.abilities}
        for card in sheet.cards:
            if card.kind == "ability":
                sections.update([_ability(written[card.name], of_monster)])
            elif card.reminds_at:
                sections[_mark_if_reminder(card.name, card.applied)] = [card.text]
    surges = (option for sheet in sheets if sheet.attack for option in sheet.attack.surges)
    return [*sections.items(), *{s.name: [s.text] for s in surges if s.name}.items()]


def _monster(library: Library, shown: Monster) -> list[Section]:
    group = [
        f"{heroes} heroes: {names.counted(for_party(shown.minions, heroes), 'minion')}, "
        f"{names.counted(for_party(shown.masters, heroes), 'master')}"
        for heroes in PARTY_SIZES
    ]
    ranks = {
        f"{stats_text.act_name(act)} {kind}": _sheets_by_party_size(library, kind, shown.name, act)
        for act, printed in enumerate((shown.act1, shown.act2), 1)
        for kind in (Kind.MINION, Kind.MASTER)
        if printed
    }
    return [
        (f"Monster group, {shown.size}", group),
        *((heading, _stat_block(sheets)) for heading, sheets in ranks.items()),
        *abilities(*(sheets[0] for sheets in ranks.values()), of_monster=True),
    ]


def _item(shown: Item) -> Iterator[str]:
    if shown.cost:
        yield f"{shown.cost} gold"
    if shown.hands:
        yield names.counted(shown.hands, "hand")
    if shown.attack:
        yield f"Attack: {stats_text.weapon(shown.attack)}"
    if shown.defense:
        yield f"Extra defense: {shown.defense}"
    if shown.health:
        yield f"+{shown.health} Health"
    yield from stats_text.wearer_limits(shown)
    yield ", ".join(shown.traits).capitalize()
    yield from stats_text.rules_of(shown, shown.text)
    if shown.overlord_side:
        yield f"In the overlord’s hands it is {shown.overlord_side}."
