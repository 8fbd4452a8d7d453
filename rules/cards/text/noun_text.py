"""Describing in words the nouns of a power: who is meant, an amount, and a check."""

import re

from msgspec import structs

from rules.cards.vocabulary import Amount, Check, Checks, Count, Fact, Who, Whom
from rules.text import names

_ROLES = {
    "owner": "its owner",
    "it": "that figure",
    "other": "the other figure",
    "acting": "the acting figure",
    "chosen": "whoever was chosen",
    "summoned": "the summoned figure",
    "passed": "whoever passed",
    "failed": "whoever failed",
}
_ROLES_OF_ONE = ("owner", "it", "subject", "other", "acting", "attacker", "target")
_UNCOUNTABLE = ("damage", "fatigue", "gold")
_NUMBERS = {
    "hearts": "the hearts rolled",
    "surges": "the surges rolled",
    "shields": "the shields rolled",
    "dealt": "the damage dealt",
    "left": "the spaces left",
    "rested": "the fatigue recovered",
    "amount": "that amount",
}
_FACTS = {
    Fact.CONDITION: "the number of[ {name}] conditions on {who}",
    Fact.TOKENS: "the number of[ {name}] tokens on {who}",
    Fact.EQUIPPED: "the number of[ {name}] items that {who} has equipped",
    Fact.TOKEN_DISTANCE: "the distance from {who} to “{name}”",
    Fact.TOKENS_LEFT: "the number of[ {name}] tokens on the map",
    Fact.ROLLED: "the {name} rolled",
    Fact.ROUND: "the round",
    Fact.HEROES: "the number of heroes",
    Fact.HAND: "the size of the overlord’s hand",
    Fact.GOLD: "the party’s gold",
    Fact.COUNTER: "the counter “{name}”",
}
# A check for "any" or "none" reads as a statement. <A|B> is A for any, and B for none.
_NUMBER_STATEMENTS = {
    "empty": "the space was <|not >empty",
    "stepped": "the figure <stepped|was placed> there",
    "walking": "it is <|not >a move action",
    "missed": "the attack <missed|did not miss>",
    "dealt": "<|no >damage was dealt",
    "in melee": "it is <|not >a melee attack",
    "rested": "<|no >fatigue was recovered",
    "surges": "<a|no> surge was rolled",
    "found": "it was <|not >found",
}
_FACT_STATEMENTS = {
    Fact.DAMAGE: "{who} has <|no >damage",
    Fact.FATIGUE: "{who} has <|no >fatigue",
    Fact.HEALTH_LEFT: "{who} has <|no >Health left",
    Fact.STAMINA_LEFT: "{who} has <|no >Stamina left",
    Fact.CONDITION: "{who} has <a|no> condition[ ({name})]",
    Fact.TOKENS: "{who} has <a|no>[ {name}] token",
    Fact.CARD: "{who} <has|lacks> {name}",
    Fact.EXHAUSTED: "{who} has <|not >exhausted {name}",
    Fact.EQUIPPED: "{who} has <an|no> equipped[ {name}] item",
    Fact.FREE_HANDS: "{who} has <a|no> free hand",
    Fact.ACTED: "{who} has <|not >had its turn",
    Fact.ACTIVE: "{who} is <|not >taking its turn",
    Fact.MOVED: "{who} has <|not >moved",
    Fact.UNAWARE: "{who} could <not |>see the acting figure as the turn began",
    Fact.ROLLED: "the attack dice show <|no >{name}",
    Fact.BLANK_DICE: "{who} rolled <a|no> blank defense die",
    Fact.PASSING: "{who} is <passing|failing> the test",
    Fact.CARRYING: "{who} carries <a|no>[ {name}] token",
    Fact.TOKENS_LEFT: "<a|no>[ {name}] token lies on the map",
    Fact.FACE: "the token <shows|does not show> {name}",
    Fact.AT: "{who} is <|not >at “{name}”",
    Fact.ON_MAP: "{who} is <on|off> the map",
}


def whom(meant: Whom, article: str = "each") -> str:
    """Describe a role, or the figures that fit a description, after an article such as "no"."""
    if isinstance(meant, str):
        return _ROLES.get(meant, f"the {meant}")
    if meant == Who(role=meant.role) and meant.role:
        return whom(meant.role)
    if meant.role in _ROLES_OF_ONE and not meant.pick and article == "each":
        return f"{whom(meant.role)} (if it is {_without_role(meant)})"
    nouns = meant.named or meant.kinds or (meant.side or meant.archetype or "figure",)
    if meant.pick:
        number = f"{'up to ' if meant.optional else ''}{amount(meant.pick)}"
        article = f"choose {number}" if article == "choose" else f"{number} chosen"
    several = meant.pick not in (0, 1) or article == "the number of"
    if several:
        nouns = tuple(f"{noun} figures" if meant.named else _plural(noun) for noun in nouns)
    fallen = {"only": "knocked-out", "too": "standing or fallen", None: ""}[meant.fallen]
    archetype = meant.archetype if meant.named or meant.kinds or meant.side else ""
    noun = " ".join(filter(None, [fallen, archetype, names.listed(nouns, "or")]))
    if article == "a" and noun[0].lower() in "aeiou":
        article = "an"
    return " ".join([article, noun, *_qualifiers(meant, several)])


def _plural(noun: str) -> str:
    return {"hero": "heroes", "ally": "allies"}.get(noun, f"{noun}s")


def _without_role(meant: Who) -> str:
    return whom(structs.replace(meant, role=""), "a")


def _qualifiers(meant: Who, several: bool) -> list[str]:
    """List the phrases that follow a description's noun."""
    origin, parts = whom(meant.of), []
    if meant.role:
        parts.append(f"among {whom(meant.role)}")
    if meant.adjacent:
        parts.append(f"adjacent to {origin}")
    if meant.within is not None:
        parts.append(f"within {names.counted(meant.within, 'space')} of {origin}")
    if meant.in_sight:
        parts.append(f"in sight of {origin}")
    if meant.same_group:
        parts.append(f"in the group of {origin}")
    if meant.but:
        parts.append(f"other than {names.listed(map(whom, meant.but))}")
    if meant.where:
        clause = f"where {checks(meant.where)}"
        parts.append(clause if several else re.sub("^where that figure ", "that ", clause))
    if meant.lowest:
        parts.append(f"with the lowest {meant.lowest}")
    return parts


def amount(value: Amount) -> str:
    """Describe a whole number, a remembered number, a fact about the owner or a count."""
    if isinstance(value, Count):
        return _count(value)
    if isinstance(value, int):
        return str(value)
    if value in _NUMBERS:
        return _NUMBERS[value]
    return _count(Count(fact=Fact(value))) if value in tuple(Fact) else f"“{value}”"


def amount_of(value: Amount, noun: str) -> str:
    """Describe an amount of something: "2 spaces", "as much damage as the hearts rolled"."""
    if isinstance(value, int):
        return f"{value} {noun}" if noun in _UNCOUNTABLE else names.counted(value, noun)
    some = f"much {noun}" if noun in _UNCOUNTABLE else f"many {noun}s"
    return f"as {some} as {amount(value)}"


def _count(count: Count) -> str:
    if count.number:
        words = _NUMBERS.get(count.number, f"“{count.number}”")
    elif count.fact is Fact.FIGURES and isinstance(count.of, Who) and not count.of.role:
        words = whom(count.of, "the number of")
    elif count.fact is Fact.FIGURES:
        words = f"1 for {whom(count.of)}"
    else:
        usual = f"the {count.fact}[ “{{name}}”] of {{who}}"
        words = _fill_fact(_FACTS.get(count.fact, usual), count)
    start = words
    if count.per != 1:
        words += f" ÷ {count.per}"
    if count.times != 1:
        words += f" × {count.times}"
    if count.plus:
        words += f" {count.plus:+}"
    if count.less:
        words += f" − {amount(count.less)}"
    if count.most is not None:
        words += f", at most {count.most}"
    return words if words == start else f"({words})"


def _fill_fact(pattern: str, count: Count, article: str = "each") -> str:
    """Fill in a fact's pattern. The part in [brackets] is left out if the count has no name."""
    pattern = re.sub(r"\[(.*?)\]", r"\1" if count.name else "", pattern)
    return pattern.format(who=whom(count.of, article), name=count.name)


def checks(shown: Checks) -> str:
    """Describe checks that must all hold."""
    return names.listed(map(_check, shown))


def _check(check: Check) -> str:
    bare = Check(of=check.of, fact=check.fact, name=check.name, number=check.number)
    is_any = check in (bare, structs.replace(bare, at_least=1))
    is_none = check == structs.replace(bare, at_most=0)
    if (is_any or is_none) and (statement := _statement(check, is_any)):
        return statement
    if check.at_least is not None and check.at_least == check.at_most:
        return f"{_count(check)} is {amount(check.at_least)}"
    bounds = {"at least": check.at_least, "at most": check.at_most}
    given = [f"{label} {amount(bound)}" for label, bound in bounds.items() if bound is not None]
    return f"{_count(check)} is {names.listed(given) or 'at least 1'}"


def _statement(check: Check, is_any: bool) -> str:
    """Say that there is any, or none, of what the check counts. Empty if no pattern fits."""

    def choose(pattern: str, first: bool) -> str:
        return re.sub(r"<(.*?)\|(.*?)>", r"\1" if first else r"\2", pattern)

    if check.number:
        return choose(_NUMBER_STATEMENTS.get(check.number, ""), is_any)
    if check.fact is Fact.FIGURES:
        return _presence(check.of, is_any)
    pattern = _FACT_STATEMENTS.get(check.fact, "")
    if check.fact is Fact.CONDITION and check.name:
        pattern = "{who} is <|not >{name}"
    if isinstance(check.of, Who) and "{who}" in pattern:
        # The fact is added up over several figures, so one of them is enough.
        return _fill_fact(choose(pattern, True), check, "a" if is_any else "no")
    return _fill_fact(choose(pattern, is_any), check)


def _presence(meant: Whom, is_there: bool) -> str:
    if isinstance(meant, str):
        role = whom(meant)
        if role.startswith("whoever"):
            return role.replace("whoever", "somebody" if is_there else "nobody")
        return f"{role} {'exists' if is_there else 'does not exist'}"
    if meant.role in _ROLES_OF_ONE:
        return f"{whom(meant.role)} is {'' if is_there else 'not '}{_without_role(meant)}"
    if meant == Who(role=meant.role) and meant.role:
        return _presence(meant.role, is_there)
    return f"there is {whom(meant, 'a' if is_there else 'no')}"
