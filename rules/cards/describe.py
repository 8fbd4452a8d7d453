"""Cards in words. An applied ability's words are made from its fields, so they cannot disagree."""

from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse

from msgspec import structs

from rules.cards import proofreading, wording
from rules.cards.library import Build, Library
from rules.cards.powers import Recover, Say, Suffer, Surge, Weapon
from rules.cards.schema import (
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
from rules.cards.sheet import Sheet
from rules.cards.values import Attribute, Kind, for_party
from rules.dice import spell
from rules.text import names

PARTY_SIZES = (2, 3, 4)

Section = tuple[str, list[str]]
"""A heading and its lines."""


def act_name(act: int) -> str:
    return "Act I" if act == 1 else "Act II"


def radius(spaces: int) -> str:
    return "adjacent" if spaces == 1 else f"within {spaces} spaces"


def each(noun: str, spaces: int) -> str:
    return f"each adjacent {noun}" if spaces == 1 else f"each {noun} {radius(spaces)}"


def surge(option: Surge) -> str:
    return ", ".join(_surge_effects(option)) or "no effect"


def _surge_effects(option: Surge) -> Iterator[str]:
    if option.name:
        yield option.name
    if option.damage:
        yield f"+{names.counted(option.damage, 'heart')}"
    if option.only_wounded:
        yield "if already hurt"
    if option.range:
        yield f"+{option.range} range"
    if option.pierce:
        yield f"Pierce {option.pierce}"
    if option.mend:
        yield f"Mend {option.mend}"
    if option.recover_fatigue:
        yield f"recover {option.recover_fatigue} fatigue"
    if option.inflict_fatigue:
        yield f"target suffers {option.inflict_fatigue} fatigue"
    if option.condition:
        yield option.condition.label
    if option.condition_choice:
        yield "a condition of your choice"
    if option.discard:
        yield f"discard {option.discard.label}"
    if option.drain:
        yield "recover the damage dealt"
    if option.area == "blast":
        yield "Blast"
    if option.text.rstrip(".") and not option.name:
        yield option.text.rstrip(".")
    elif option.effects and not option.name:
        yield wording.effects(option.effects)
    else:
        yield from _to_the_attacker(option)


def _to_the_attacker(option: Surge) -> Iterator[str]:
    """What a surge's effects plainly cost or give whoever spends it. Its name says the rest."""
    for effect in option.effects:
        if isinstance(effect, Suffer | Recover) and effect.who == "owner":
            verb = "suffer" if isinstance(effect, Suffer) else "recover"
            for noun, amount in (("damage", effect.damage), ("fatigue", effect.fatigue)):
                if isinstance(amount, int) and amount:
                    yield f"{verb} {amount} {noun}"


def weapon(attack: Weapon) -> str:
    parts = [attack.type, spell(attack.pool)]
    if attack.damage:
        parts.append(f"+{names.counted(attack.damage, 'heart')}")
    if attack.range:
        parts.append(f"+{attack.range} range")
    if attack.pierce:
        parts.append(f"Pierce {attack.pierce}")
    if attack.reach:
        parts.append("Reach")
    if attack.blast:
        parts.append("Blast")
    surges = [f"{'⚡' * option.cost} {surge(option)}" for option in attack.surges]
    return " · ".join([", ".join(parts), *surges])


def rules_of(card: Powered, text: str) -> list[str]:
    """What it does, then each power's moment and price. With no text, the data is put in words."""
    if text:
        lines = [text, *dict.fromkeys(wording.heading(power) for power in card.powers)]
    else:
        lines = [*map(wording.modifier, card.modifiers), *map(wording.power, card.powers)]
    if text and any(isinstance(verb, Say) for verb in proofreading.verbs_in(card)):
        lines.append("Part of this is left for you to apply.")
    return lines


def _marked(heading: str, applied: object) -> str:
    return heading if applied else f"{heading} (a reminder)"


def ability(card: Ability, of_monster: bool = False) -> str:
    if card.kind == "powers":
        return " ".join(rules_of(card, card.text))
    start = ""
    if card.after:
        start = f"After {card.after}: "
    elif card.usable and card.kind != "hide":
        start = "Action, once an activation: " if card.once else "Action: "
    return start + " ".join(filter(None, (effect(card, of_monster), *rules_of(card, card.text))))


def effect(card: Ability, of_monster: bool = False) -> str:
    friend, foe = ("monster", "hero") if of_monster else ("hero", "monster")
    near = radius(card.radius)
    match card.kind:
        case "strike":
            return _strike(card)
        case "heal":
            gains = f"{card.damage} damage"
            if card.fatigue:
                gains += f" and {card.fatigue} fatigue"
            return f"{each(friend, card.radius)} may recover {gains}."
        case "hurt":
            return f"{each(foe, card.radius)} is dealt {card.damage} damage, less defense."
        case "search":
            return f"the closest hero searches a token that is {near} (or underfoot)."
        case "hide":
            allowed = names.listed(("move", *card.allows), "or")
            return (
                f"Costs no action, but comes first and allows only {allowed} that activation. "
                "Until the next one, monsters and "
                f"Overlord cards cannot target the ally unless {card.crowd}+ monsters are adjacent."
            )
        case "passive":
            return " ".join(_traits(card))
    return ""


def _strike(card: Ability) -> str:
    words = f"attack ({weapon(card.attack)})" if card.attack else "attack"
    if card.flank:
        words += " a monster that is adjacent to a hero"
    if card.damage:
        words += f", with +{names.counted(card.damage, 'heart')}"
    if card.extra_targets == 1:
        words += ", and a second target"
        if card.extra_radius:
            words += f" within {card.extra_radius} spaces of the target and in sight"
    if card.condition:
        words += f"; whoever it hurts is {card.condition.label}"
    return words + "."


def _traits(card: Ability) -> Iterator[str]:
    if card.reach:
        yield "Its melee attacks reach 2 spaces."
    if card.flies:
        yield "It moves over enemies and terrain."
    if card.passes_enemies:
        yield "It moves through enemies."
    if card.attacks_twice:
        yield "Both of its actions may be attacks."
    if card.extra_targets:
        yield f"Its attacks may have {card.extra_targets + 1} targets."
    if card.immune:
        yield f"It cannot be {names.listed((c.label for c in card.immune), 'or')}."


def stats(sheet: Sheet) -> str:
    numbers = {"Speed": sheet.speed, "Health": sheet.health, "Stamina": sheet.stamina}
    known = [f"{label} {value}" for label, value in numbers.items() if value is not None]
    if sheet.defense is not None:
        known.append(f"defense {spell(sheet.defense_pool)}")
    return " · ".join(known)


def scores(sheet: Sheet) -> str:
    known = ((attribute.label, sheet.score(attribute)) for attribute in Attribute)
    return " · ".join(f"{label} {score}" for label, score in known if score is not None)


def index(library: Library) -> dict[str, AnyCard]:
    """Every card by title. Cards that share a name, like the two Serenas, add their kind."""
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
    """A whole card as headed sections."""
    match shown:
        case Ally():
            sheets = _by_party(library, Kind.ALLY, shown.name, 1)
            skills = names.listed(library.skills_of(shown.name)) or "None"
            sections = [("Ally", _block(sheets)), *abilities(*sheets), ("Skills", [skills])]
        case Lieutenant():
            acts = {
                act: _by_party(library, Kind.LIEUTENANT, shown.name, act)
                for act, printed in enumerate((shown.act1, shown.act2), 1)
                if printed
            }
            sections = [(f"Lieutenant, {act_name(a)}", _block(s)) for a, s in acts.items()]
            sections += abilities(*(sheets[0] for sheets in acts.values()), of_monster=True)
        case Monster():
            sections = _monster(library, shown)
        case Hero():
            sheet = library.sheet(Build(Kind.HERO, shown.name, 1, 2))
            sections = [
                (shown.archetype.capitalize() or "Hero", [stats(sheet), scores(sheet)]),
                *_hero(shown),
            ]
        case Skill():
            sections = [(f"Skill for {shown.ally}", skill(library, shown))]
        case Item():
            sections = [(shown.source or "Item", list(_item(shown)))]
        case Ability():
            sections = abilities(Sheet(abilities=(shown,)))
        case Familiar():
            sheets = _by_party(library, Kind.FAMILIAR, shown.name, 1)
            sections = [
                ("Familiar", [*_block(sheets), "" if shown.heals else "It cannot recover damage."]),
                *abilities(*sheets),
            ]
        case HeroClass():
            sections = _hero_class(library, shown)
        case ClassSkill():
            sections = [_powered(f"{shown.hero_class} skill, {_price(shown)}", shown, shown.text)]
        case OverlordCard():
            heading = f"Overlord card, {shown.deck}, {shown.trait}"
            sections = [
                _powered(heading + (f", {shown.xp} XP" if shown.xp else ""), shown, shown.text)
            ]
        case SearchCard():
            sections = [_powered(f"Search card, {shown.gold} gold", shown, shown.text)]
        case TravelCard():
            sections = [(icon.capitalize(), [event.text]) for icon, event in shown.events.items()]
        case _:
            sections = [
                _powered("Overlord’s relic", shown, shown.text),
                ("Wielded by", [shown.wielder]),
            ]
    sections.append(("Check against your card", [shown.doubt]))
    return [(heading, list(filter(None, lines))) for heading, lines in sections if any(lines)]


def _powered(heading: str, shown: Powered, text: str) -> Section:
    return _marked(heading, shown.powers or shown.modifiers), rules_of(shown, text)


def _hero(shown: Hero) -> list[Section]:
    feat = structs.replace(shown, powers=tuple(filter(is_feat, shown.powers)), modifiers=())
    always = structs.replace(shown, powers=tuple(filterfalse(is_feat, shown.powers)))
    return [
        _powered("Ability", always, shown.ability),
        _powered("Heroic feat", feat, shown.feat),
    ]


def _price(shown: ClassSkill) -> str:
    return f"{shown.xp} XP" if shown.xp else "free"


def _hero_class(library: Library, shown: HeroClass) -> list[Section]:
    skills = [s for s in library.cards.class_skill.values() if s.hero_class == shown.name]
    gear = f"Starts with {names.listed(shown.gear) or 'no gear'}."
    sections = [(f"{shown.archetype.capitalize()} class", [gear])]
    for xp in sorted({skill.xp for skill in skills}):
        alike = [skill for skill in skills if skill.xp == xp]
        lines = [f"{s.name}: {s.text or ' '.join(rules_of(s, ''))}" for s in alike]
        sections.append((f"Skills, {_price(alike[0])}", lines))
    return sections


def skill(library: Library, shown: Skill) -> list[str]:
    lines = []
    if shown.health:
        lines.append(f"+{shown.health} Health.")
    if shown.speed:
        lines.append(f"+{shown.speed} Speed.")
    if shown.defense:
        lines.append(f"Extra defense: {shown.defense}.")
    if shown.modifies:
        lines.append(f"{shown.modifies} reaches {shown.radius} spaces.")
    granted = (ability(library.cards.ability[name]) for name in shown.abilities)
    return [*lines, *filter(None, granted)]


def _by_party(library: Library, kind: Kind, name: str, act: int) -> list[Sheet]:
    return [library.sheet(Build(kind, name, act, heroes)) for heroes in PARTY_SIZES]


def _block(sheets: list[Sheet]) -> list[str]:
    rows = [stats(sheet) for sheet in sheets]
    if len(set(rows)) > 1:
        rows = [f"{heroes} heroes: {row}" for heroes, row in zip(PARTY_SIZES, rows, strict=True)]
    first = sheets[0]
    return [
        *dict.fromkeys(rows),
        scores(first),
        f"Attack: {weapon(first.attack)}" if first.attack else "",
        f"Abilities: {', '.join(a.name for a in first.abilities)}" if first.abilities else "",
    ]


def abilities(*sheets: Sheet, of_monster: bool = False) -> list[Section]:
    cards = {card: sheet for sheet in sheets for card in sheet.abilities}
    surges = (option for sheet in sheets if sheet.attack for option in sheet.attack.surges)
    return [
        (_marked(card.name, not sheet.only_recalls(card)), [ability(card, of_monster)])
        for card, sheet in cards.items()
    ] + list({option.name: [option.text] for option in surges if option.name}.items())


def _monster(library: Library, shown: Monster) -> list[Section]:
    group = [
        f"{heroes} heroes: {names.counted(for_party(shown.minions, heroes), 'minion')}, "
        f"{names.counted(for_party(shown.masters, heroes), 'master')}"
        for heroes in PARTY_SIZES
    ]
    ranks = {
        f"{act_name(act)} {kind}": _by_party(library, kind, shown.name, act)
        for act, printed in enumerate((shown.act1, shown.act2), 1)
        for kind in (Kind.MINION, Kind.MASTER)
        if printed
    }
    return [
        (f"Monster group, {shown.size}", group),
        *((heading, _block(sheets)) for heading, sheets in ranks.items()),
        *abilities(*(sheets[0] for sheets in ranks.values()), of_monster=True),
    ]


def _item(shown: Item) -> Iterator[str]:
    if shown.cost:
        yield f"{shown.cost} gold"
    if shown.hands:
        yield names.counted(shown.hands, "hand")
    if shown.attack:
        yield f"Attack: {weapon(shown.attack)}"
    if shown.defense:
        yield f"Extra defense: {shown.defense}"
    if shown.health:
        yield f"+{shown.health} Health"
    if shown.speed_cap:
        yield f"Speed at most {shown.speed_cap}"
    if shown.immune:
        yield f"Cannot be {names.listed((c.label for c in shown.immune), 'or')}"
    yield ", ".join(shown.traits).capitalize()
    yield from rules_of(shown, shown.text)
    if shown.overlord_side:
        yield f"In the overlord’s hands it is {shown.overlord_side}."
