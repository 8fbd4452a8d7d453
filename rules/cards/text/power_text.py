"""Describing powers and modifiers in words, for a card whose author gave it no text.

A pattern names fields in {braces}, and {spaces:space} is an amount with its noun. A part in
[brackets] is left out if its field is empty. A field that is set but not in the pattern follows in
parentheses, so that nothing goes unsaid.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import Struct, structs

from rules.cards.read.field_types import marks
from rules.cards.schema import power_types as verbs
from rules.cards.schema.power_types import Modifier, Power
from rules.cards.text import noun_text
from rules.cards.values import Mark
from rules.cards.verbs import board_verbs, deck_verbs, figure_verbs, quest_verbs, special_verbs
from rules.cards.vocabulary import LAVA, LIFTS_THE_BAN, Check, Moment, Stat, Verb, Who
from rules.text import names

_MOMENTS = {
    Moment.ACTION: "Action",
    Moment.OWN_TURN: "In its own turn",
    Moment.TURN_STARTS: "As {subject} starts a turn",
    Moment.TURN_ENDS: "As {subject} ends a turn",
    Moment.OVERLORD_TURN_STARTS: "As the overlord’s turn starts",
    Moment.OVERLORD_TURN_ENDS: "As the overlord’s turn ends",
    Moment.ENCOUNTER_STARTS: "As an encounter starts",
    Moment.ROUND_ENDS: "As a round ends",
    Moment.ACTED: "After {subject} takes an action",
    Moment.ENTERS_SPACE: "When {subject} enters a space",
    Moment.LEAVES_SPACE: "When {subject} leaves a space",
    Moment.AIMS: "Before {subject} names a target",
    Moment.ATTACKS: "When {subject} attacks, before the dice",
    Moment.TARGETED: "When {subject} is targeted, before the dice",
    Moment.ATTACK_ROLLED: "After {subject} rolls an attack",
    Moment.DEFENSE_ROLLED: "After {subject} rolls defense",
    Moment.ATTACK_ENDS: "After {subject} attacks",
    Moment.WAS_ATTACKED: "After {subject} is attacked",
    Moment.WOULD_SUFFER: "When {subject} would suffer damage",
    Moment.SUFFERS: "When {subject} suffers damage",
    Moment.RESTED: "After {subject} has rested",
    Moment.TESTS: "After {subject} rolls a test",
    Moment.ROLLS: "After {subject} rolls a card’s dice",
    Moment.USES_CARD: "After {subject} uses a card",
    Moment.GAINS_TOKEN: "When {subject} gains a token",
    Moment.WOULD_DRAW: "When {subject} would draw a search card",
    Moment.DRAWS_CARD: "When {subject} draws a card",
    Moment.SEARCHED: "After {subject} searches",
    Moment.OPENS_DOOR: "When {subject} opens a door",
    Moment.WHENEVER: "At any time",
}
PATTERNS: dict[type, str] = {
    verbs.Pick: "call {who} “{role}”",
    verbs.Each: "for {who}, as “{role}”: {effects}",
    verbs.If: "if {checks}[, {then}][; otherwise {otherwise}]",
    verbs.Repeat: "{times:time}: {effects}",
    verbs.Choose: "choose {options}",
    verbs.Option: "“{label}”[ ({effects})]",
    verbs.Remember: "count {amount}[ to {up_to}] as “{number}”",
    verbs.Roll: "roll {dice}",
    verbs.RedoVerb: "roll one of those dice again",
    verbs.Say: "for you to apply: {text}",
    figure_verbs.Suffer: "{who} suffers {damage_and_fatigue}",
    figure_verbs.Recover: "{who} recovers {damage_and_fatigue}",
    figure_verbs.Divert: "turn {amount} of the damage aside[, to {to}]",
    figure_verbs.Afflict: "{who} gains a condition",
    figure_verbs.Cure: "{who} discards a condition[: {conditions}]",
    figure_verbs.Defeat: "{who} is defeated",
    figure_verbs.ReviveVerb: "{who} is revived with {dice}",
    verbs.Test: "{who} tests {attributes}[; on a pass, {passed}][; on a failure, {failed}]",
    figure_verbs.Retest: "roll the test again",
    figure_verbs.TokenVerb: "{who} gains {amount:token} ({name})",
    verbs.Lasting: "from now on[ until {ending}]: {rules}",
    verbs.AttackVerb: (
        "{who} attacks[ {targets}][ with a {using} weapon][, choosing from {among}]"
        "[, from the space of {origin}][, and {modifiers}]"
    ),
    verbs.BoostVerb: "{change}",
    verbs.RerollVerb: "reroll {count} of the[ {colors}] {roll} dice",
    verbs.ReplaceDice: "roll {dice} in place of {count} of the[ {colors}] attack dice",
    verbs.Retarget: "{to} takes the attack instead",
    verbs.Affect: "the attack also affects[ {who}][ a path of {path} spaces]",
    board_verbs.MoveVerb: "{who} moves up to {spaces:space}[ in a straight line{straight}]",
    board_verbs.Gain: "{who} gains {movement:movement point}",
    board_verbs.PlaceVerb: "place {who}[ at {area}, or else] within {within:space} of {of}",
    board_verbs.Remove: "take {who} off the map",
    board_verbs.Summon: (
        "summon {count}[ {card}][ like {like}][ of the {group}] within {within:space} of {of}"
    ),
    board_verbs.Door: "{who} opens or closes a door[ at {at}][, leaving it {state}]",
    board_verbs.SearchVerb: "search a token within {within:space}",
    deck_verbs.Draw: "draw {count:card} from the {deck} deck",
    deck_verbs.Discard: "discard {count:card} from the overlord’s hand",
    deck_verbs.Look: "see and arrange the top {count} of the {deck} deck[, and perhaps {may} one]",
    deck_verbs.Bury: "put the top card of the {deck} deck under it",
    deck_verbs.Dig: "bring the first {wanted} to the top of the {deck} deck",
    deck_verbs.Return: "this card goes to the {to}",
    deck_verbs.Gold: "the party gains {amount:gold}",
    deck_verbs.Keep: "keep this card[, for {who}]",
    deck_verbs.TravelVerb: "travel[: {icons}]",
    deck_verbs.Skip: "skip the next icon of the journey",
    quest_verbs.Tally: "count {amount} on “{name}”",
    quest_verbs.Win: "win the encounter[, for the {side}]",
    quest_verbs.Tell: "“{text}”",
    quest_verbs.JoinVerb: "the ally[ {ally}] joins the heroes[ at {area}]",
    quest_verbs.Take: "{who} picks up a token ({token})[ from {holder}]",
    quest_verbs.Drop: "{who} drops a token ({token})",
    quest_verbs.PassToken: "{who} hands a token ({token}) to {to}",
    quest_verbs.Flip: "{who} turns up a token ({token})",
    quest_verbs.Put: "put down a[ {color}][ {name}] token[ at {at}]",
    quest_verbs.Clear: "take a token ({token}) out of play",
    special_verbs.Nearby: "call {who} within {radius:space} “chosen”",
    special_verbs.Hide: "its owner hides, unless {crowd} monsters are adjacent",
    special_verbs.Swap: "{who} changes places with {other}",
    special_verbs.Promote: "{who} becomes a master",
    special_verbs.Awaken: "the search token becomes a {card}",
    special_verbs.Refresh: "refresh the card[ {card}]",
    special_verbs.Show: "the overlord shows their hand",
    special_verbs.Fetch: "take any Overlord card from the deck or the discards",
    special_verbs.Restore: "{who} can use a search card again[: {trait}]",
    special_verbs.GiveVerb: "the search card goes to {to}",
    special_verbs.Halt: "{who} stops moving",
    special_verbs.Activate: "activate {who}",
    special_verbs.Control: "this card’s side spends the surges",
    verbs.Surge: (
        "for {cost:surge}[, {name}][, +{damage} damage][, +{range} range][, Pierce {pierce}]"
        "[, {effects}]"
    ),
}
_STAT_PHRASES = {
    Stat.FIXED_SPEED: "has a Speed of {amount}",
    Stat.FIXED_HEALTH: "has a Health of {amount}",
    Stat.WEAPON_TRAIT: "treats its weapons as {name}",
    Stat.SURGES_TO_HIT: "misses unless it gives up {amount:surge}",
    Stat.LEAST_DAMAGE: "deals at least {amount:damage}",
    Stat.MOST_MOVE_ACTIONS: "can take at most {amount:move action}",
    Stat.MOST_CARD_ACTIONS: "can spend at most {amount:action} on cards",
    Stat.KEEPS_CONDITION: "stays {name}",
}
# These stats are on or off, so their `amount` is told only if the card gives one.
_SWITCH_PHRASES = {
    Stat.OPTION: "has a surge ability ({surge})",
    Stat.BARRED_TRAIT: "cannot equip[ {name}] items",
    Stat.BLAST: "has Blast",
    Stat.REACH: "has Reach",
    Stat.NO_SURGES: "cannot spend surges",
    Stat.NO_ATTACKS: "cannot attack",
    Stat.NO_DEFENSE: "rolls no defense dice",
    Stat.SEES_PAST: "sees past figures[: {against}]",
    Stat.UNAFFECTED: "is not affected by attacks",
    Stat.UNTARGETABLE: "cannot be targeted",
    Stat.LAST_TARGET: "can be targeted only if no hero can",
    Stat.ATTACKS_TWICE: "may attack with both actions",
    Stat.FLIES: "flies",
    Stat.PASSES_ENEMIES: "moves through enemies",
    Stat.UNMOVABLE: "cannot be moved by other figures",
    Stat.IMMUNE: "is immune to being {name}",
    Stat.FREE_SKILLS: "pays no fatigue for skills",
}
_NESTING = (verbs.If, verbs.Each, verbs.Repeat, verbs.Test, verbs.Lasting)
_FIELD = re.compile(r"{(\w+)(?::([\w ]+))?}")
"""A field in a pattern, with its noun if it has one."""
_ALTERNATIVES = ("attributes", "conditions", "options", "using", "until", "weapon", "colors")
"""The fields whose items are joined with "or"."""


def heading(shown: Power) -> str:
    """Describe when a power is used and what it costs."""
    return f"{_heading(shown)}."


def power(shown: Power) -> str:
    """Describe a whole power: its moment, cost and conditions, then a sentence for each effect."""
    if not shown.effects:
        return f"{_opening(shown)}."
    first, *rest = map(_fill, shown.effects)
    return " ".join([f"{_opening(shown)}: {first}.", *map(_sentence, rest)])


def modifier(shown: Modifier) -> str:
    return _sentence(_fill(shown))


def effects(shown: Iterable[verbs.Effect]) -> str:
    """Describe effects in order. Parentheses show where one that holds others ends."""
    listed = list(shown)
    return ", then ".join(
        f"({_fill(effect)})" if isinstance(effect, _NESTING) and at < len(listed) else _fill(effect)
        for at, effect in enumerate(listed, 1)
    )


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _opening(shown: Power) -> str:
    conditions = [noun_text.checks(shown.only_if)] if shown.only_if else []
    if shown.other:
        conditions.append(f"the other figure is {noun_text.whom(shown.other, 'a')}")
    return f"{_heading(shown)}, if {' and '.join(conditions)}" if conditions else _heading(shown)


def _moment(when: Moment, subject: str) -> str:
    return _MOMENTS.get(when, f"When {{subject}} {when}").format(subject=subject)


def _heading(shown: Power) -> str:
    parts = [_moment(shown.when, noun_text.whom(shown.subject or "owner", "a"))]
    if cards := [word for word in shown.after if word != "this"]:
        parts[0] += f" ({names.listed(cards, 'or')})"
    elif shown.after:
        parts[0] += " (this card)"
    if shown.fatigue:
        parts.append(f"{shown.fatigue} fatigue")
    if shown.exhaust:
        parts.append("exhaust")
    if shown.once:
        parts.append(f"once each {shown.once}")
    if shown.compulsory:
        parts.append("automatically")
    return f"{shown.name}: {', '.join(parts)}" if shown.name else ", ".join(parts)


def _fill(term: Struct) -> str:
    """Describe a verb or modifier by filling in its pattern."""
    pattern, derived = _pattern_of(term)
    values = structs.asdict(term) | derived
    said = {field for field, _ in _FIELD.findall(pattern)} | derived.keys()
    shown = dict(values)
    for mark, describe in ((Mark.ROLE, noun_text.whom), (Mark.NUMBER_OR_FACT, noun_text.amount)):
        shown |= {f: describe(values[f]) for f in _fields_marked(type(term), mark) if values[f]}

    def optional(part: re.Match[str]) -> str:
        return part[1] if all(values[field] for field, _ in _FIELD.findall(part[1])) else ""

    def value(found: re.Match[str]) -> str:
        field, noun = found.groups()
        if isinstance(shown[field], bool):  # It only decides whether its brackets are kept.
            return ""
        return noun_text.amount_of(values[field], noun) if noun else _words(shown[field], field)

    words = _FIELD.sub(value, re.sub(r"\[(.*?)\]", optional, pattern))
    rest = [
        _labelled(field, shown[field])
        for field, default in _defaults(type(term)).items()
        if field not in said and values[field] != default
    ]
    return f"{words} ({', '.join(rest)})".strip() if rest else words


def _pattern_of(term: Struct) -> tuple[str, dict[str, Any]]:
    """Return a term's pattern, and the values for it that are worked out from the term's fields.

    Any field that is among those values counts as said.
    """
    pattern = PATTERNS.get(type(term), str(term.__struct_config__.tag or ""))
    match term:
        case verbs.Pick(who=Who(pick=pick) as who, role="chosen") if pick:
            return "{choice}", {"choice": noun_text.whom(who, "choose"), "who": ""}
        case verbs.Each(role="it"):
            return "for {who}: {effects}", {}
        case Modifier():
            return _modifier_pattern(term)
        case verbs.BoostVerb(stat=Stat.OPTION):
            return "the attack has a surge ability ({surge})", {"stat": ""}
        case verbs.BoostVerb(stat=stat, amount=1) if stat in _SWITCH_PHRASES:
            return "the attack gains “{stat}”", {}
        case verbs.BoostVerb():
            return pattern, _change(term)
        case figure_verbs.Suffer() | figure_verbs.Recover():
            amounts = {"damage": term.damage, "fatigue": term.fatigue}
            given = (noun_text.amount_of(n, noun) for noun, n in amounts.items() if n)
            return pattern, amounts | {"damage_and_fatigue": names.listed(given) or "nothing"}
        case figure_verbs.Afflict() if term.conditions:
            return "{who} becomes {conditions}", {}
        case figure_verbs.TokenVerb(amount=int(gained)) if gained < 0:
            return pattern.replace("gains", "loses"), {"amount": -gained}
        case board_verbs.Gain(movement=int(gained)) if gained < 0:
            return pattern.replace("gains", "loses"), {"movement": -gained}
        case verbs.AttackVerb(optional=True):
            return pattern.replace("attacks", "may attack"), {"optional": True}
        case verbs.ReplaceDice(dice=""):
            return "take away {count} of the[ {colors}] attack dice", {}
        case verbs.Lasting():
            whose = noun_text.whom(term.whose)
            endings = (re.sub("^(As|When|After) ", "", _moment(m, whose)) for m in term.until)
            rules = "; ".join(_words(rule) for rule in (*term.modifiers, *term.powers))
            said = dict.fromkeys(("until", "whose", "modifiers", "powers"), "")
            return pattern, said | {"ending": names.listed(endings, "or"), "rules": rules}
    return pattern, {}


def _modifier_pattern(term: Modifier) -> tuple[str, dict[str, Any]]:
    phrase = _SWITCH_PHRASES.get(term.stat) or _STAT_PHRASES.get(term.stat)
    if term.stat is Stat.BARRED_TRAIT and term.amount == LIFTS_THE_BAN:
        pattern = "{who} ignores every ban on[ {name}] items[, if {only_if}]"
        return pattern, {"stat": "", "amount": ""}
    if term.stat is Stat.IMMUNE and term.name == LAVA:
        phrase = "ignores {name}"
    against = "" if term.stat is Stat.SEES_PAST else "[ against {against}]"
    pattern = f"{{who}} {phrase or 'gets {change}'}{against}[, if {{only_if}}]"
    return pattern, {"stat": ""} if phrase else _change(term)


def _change(term: Modifier | verbs.BoostVerb) -> dict[str, Any]:
    """Describe how a stat changes, as `change`: "+1 damage", "-1 brown to the defense dice"."""
    if not isinstance(term.amount, int):
        change = f"extra {term.stat} {term.dice}".rstrip()
        change += f" equal to {noun_text.amount(term.amount)}"
    elif term.dice and not term.amount:
        change = f"{term.dice} as its dice for {term.stat}"
    elif term.dice:
        change = f"{term.amount:+} {term.dice} to the {term.stat}"
    elif abs(term.amount) == 1 and term.stat in (Stat.SHIELDS, Stat.SURGES, Stat.ACTIONS):
        change = f"{term.amount:+} {term.stat.removesuffix('s')}"
    else:
        change = f"{term.amount:+} {term.stat}"
    return {"change": change, "stat": "", "dice": "", "amount": ""}


@cache
def _defaults(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.default for field in structs.fields(kind)}


@cache
def _fields_marked(kind: type[Struct], mark: Mark) -> list[str]:
    return [f.name for f in structs.fields(kind) if mark in marks(kind)[f.encode_name]]


def _labelled(field: str, value: Any) -> str:
    label = field.removeprefix("only_").replace("_", " ")
    if field == "by":
        return f"chosen by the {value}"
    if isinstance(value, bool):
        return label if value else f"not {label}"
    return f"{label}: {_words(value, field)}"


def _words(value: Any, field: str = "") -> str:
    """Describe the value of a field, whatever its type."""
    match value:
        case (Verb(), *_):
            return effects(value)
        case (Check(), *_):
            return noun_text.checks(value)
        case tuple():
            joiner = "or" if field in _ALTERNATIVES else "and"
            return names.listed((_words(item, field) for item in value), joiner)
        case Who():
            return noun_text.whom(value)
        case Power():
            return f"{_opening(value)}: {effects(value.effects)}"
        case Struct():
            return _fill(value)
    return str(value).rstrip(".")
