"""Describing the parts of a card. The words come from its fields, so the two cannot disagree."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rules.cards.read.card_parts import verbs_in
from rules.cards.schema import shorthands
from rules.cards.schema.card_types import Ability, Item, Powered
from rules.cards.schema.power_types import Effect, Modifier, Say, Surge, Weapon
from rules.cards.schema.sheet import Sheet
from rules.cards.schema.shorthands import Strike
from rules.cards.text import power_text
from rules.cards.values import Attribute, Condition
from rules.cards.verbs.board_verbs import SearchVerb
from rules.cards.verbs.figure_verbs import Recover, Suffer
from rules.cards.verbs.special_verbs import Hide, Nearby
from rules.cards.vocabulary import Moment, Stat, Who
from rules.dice import spell
from rules.text import names

_PASSIVE_SENTENCES = {
    Stat.REACH: "Its melee attacks reach 2 spaces.",
    Stat.FLIES: "It moves over enemies and terrain.",
    Stat.PASSES_ENEMIES: "It moves through enemies.",
    Stat.ATTACKS_TWICE: "Both of its actions may be attacks.",
}


def act_name(act: int) -> str:
    return "Act I" if act == 1 else "Act II"


def radius(spaces: int) -> str:
    return "adjacent" if spaces == 1 else f"within {spaces} spaces"


def each(noun: str, spaces: int) -> str:
    """Return a phrase such as "each adjacent hero" or "each hero within 3 spaces"."""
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
    if len(option.condition_choice) == 1:
        yield option.condition_choice[0].label
    elif option.condition_choice:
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
        yield power_text.effects(option.effects)
    else:
        yield from _effects_on_attacker(option)


def _effects_on_attacker(option: Surge) -> Iterator[str]:
    """Describe the fixed damage and fatigue that a surge makes the attacker suffer or recover."""
    for effect in option.effects:
        if isinstance(effect, Suffer | Recover) and effect.who == "owner":
            verb = "suffer" if isinstance(effect, Suffer) else "recover"
            for noun, amount in (("damage", effect.damage), ("fatigue", effect.fatigue)):
                if isinstance(amount, int) and amount:
                    yield f"{verb} {amount} {noun}"


@lru_cache(maxsize=256)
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
    """Return the card's text, followed by each power's moment and cost.

    If it has no text, its modifiers and powers are described in full instead.
    """
    if text:
        lines = [text, *dict.fromkeys(power_text.heading(power) for power in card.powers)]
    else:
        lines = [
            *map(power_text.modifier, card.modifiers),
            *map(power_text.power, card.powers),
        ]
    if text and any(isinstance(verb, Say) for verb in verbs_in(card)):
        lines.append("Part of this is left for you to apply.")
    return lines


def ability(card: Ability, of_monster: bool = False) -> str:
    start = ""
    for power in shorthands.powers(card, of_monster):
        if power.after:
            start = f"After {names.listed(power.after)}: "
        elif power.when is Moment.ACTION:
            start = "Action, once an activation: " if power.once else "Action: "
    return start + " ".join(filter(None, (effect(card, of_monster), *rules_of(card, card.text))))


def effect(card: Ability, of_monster: bool = False) -> str:
    """Describe the powers and modifiers that an ability's `kind` compiles to."""
    sentences = [sentence(power.effects) for power in shorthands.powers(card, of_monster)]
    return " ".join(filter(None, (*sentences, *_passive_sentences(shorthands.modifiers(card)))))


def noun(who: Who) -> str:
    return who.side or "hero"


def sentence(effects: Sequence[Effect]) -> str:
    """Describe effects that a shorthand compiles to. For any others, return an empty string."""
    match effects:
        case [Strike() as strike]:
            return _strike(strike)
        case [Nearby(who=who, radius=spaces), Recover(damage=int(damage), fatigue=int(fatigue))]:
            gains = f"{damage} damage" + (f" and {fatigue} fatigue" if fatigue else "")
            return f"{each(noun(who), spaces)} may recover {gains}."
        case [Nearby(who=who, radius=spaces), Suffer(damage=int(damage), defended=True)]:
            return f"{each(noun(who), spaces)} is dealt {damage} damage, less defense."
        case [SearchVerb(within=spaces, closest_hero=True)]:
            return f"the closest hero searches a token that is {radius(spaces)} (or underfoot)."
        case [Hide(crowd=crowd, allows=allows)]:
            allowed = names.listed(("move", *allows), "or")
            return (
                f"Costs no action, but comes first and allows only {allowed} that activation. "
                "Until the next one, monsters and "
                f"Overlord cards cannot target the ally unless {crowd}+ monsters are adjacent."
            )
    return ""


def _strike(strike: Strike) -> str:
    words = f"attack ({weapon(strike.weapon)})" if strike.weapon else "attack"
    if strike.flank:
        words += " a monster that is adjacent to a hero"
    if strike.damage:
        words += f", with +{names.counted(strike.damage, 'heart')}"
    if more := strike.count - 1:
        words += ", and a second target" if more == 1 else f", and up to {more} more targets"
        if strike.extra_radius:
            words += f" within {strike.extra_radius} spaces of the target and in sight"
    if strike.condition:
        words += f"; whoever it hurts is {strike.condition.label}"
    return words + "."


def _passive_sentences(modifiers: Sequence[Modifier]) -> Iterator[str]:
    for modifier in modifiers:
        if modifier.stat in _PASSIVE_SENTENCES:
            yield _PASSIVE_SENTENCES[modifier.stat]
        elif modifier.stat is Stat.EXTRA_TARGETS and isinstance(modifier.amount, int):
            yield f"Its attacks may have {modifier.amount + 1} targets."
    if immune := [Condition(m.name).label for m in modifiers if m.stat is Stat.IMMUNE]:
        yield f"It cannot be {names.listed(immune, 'or')}."


def wearer_limits(item: Item) -> Iterator[str]:
    """Describe the item's Speed limit and immunities, which its text leaves out."""
    if item.speed_cap:
        yield f"Speed at most {item.speed_cap}"
    if item.immune:
        yield f"Cannot be {names.listed((c.label for c in item.immune), 'or')}"


def stats(sheet: Sheet) -> str:
    numbers = {"Speed": sheet.speed, "Health": sheet.health, "Stamina": sheet.stamina}
    known = [f"{label} {value}" for label, value in numbers.items() if value is not None]
    if sheet.defense is not None:
        known.append(f"defense {spell(sheet.defense_pool)}")
    return " · ".join(known)


def scores(sheet: Sheet) -> str:
    """Describe the sheet's known attributes."""
    known = ((attribute.label, sheet.score(attribute)) for attribute in Attribute)
    return " · ".join(f"{label} {score}" for label, score in known if score is not None)
