"""Describing the parts of a card. The words come from its fields, so the two cannot disagree."""

from collections.abc import Iterator

from rules.cards.read import validate_powers
from rules.cards.schema.card_types import Ability, Item, Powered
from rules.cards.schema.power_types import Say, Surge, Weapon
from rules.cards.schema.sheet import Sheet
from rules.cards.text import power_text
from rules.cards.values import Attribute
from rules.cards.verbs.figure_verbs import Recover, Suffer
from rules.dice import spell
from rules.text import names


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
    if text and any(isinstance(verb, Say) for verb in validate_powers.verbs_in(card)):
        lines.append("Part of this is left for you to apply.")
    return lines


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
    """Describe what an ability of one of the shorthand kinds does."""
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
