"""What each of an encounter's powers needs and achieves, read from the file alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple, TypeVar

from msgspec import structs

from rules.cards.schema import power_types as flow
from rules.cards.schema.power_types import Effect, Power
from rules.cards.verbs.board_verbs import Remove
from rules.cards.verbs.figure_verbs import Defeat, Divert, TokenVerb
from rules.cards.verbs.quest_verbs import Clear, Drop, Flip, PassToken, Take, Tally, Win
from rules.cards.vocabulary import Amount, Check, Count, Fact, Moment, SideName, Stat, Who, Whom
from rules.quests.quest_types import Encounter
from rules.text import names

E = TypeVar("E", bound=Effect)
OnAToken = Take | Flip | Clear | Drop | PassToken

ACTOR_ROLES = ("owner", "subject", "it", "acting", "passed", "failed")
CLOCKS = (Moment.ROUND_ENDS, Moment.OVERLORD_TURN_STARTS, Moment.OVERLORD_TURN_ENDS)
DEFEATS = (Moment.FALLS, Moment.WOULD_FALL)
_LUCK = 0.6
"""The chance that is assumed for a test or a roll."""
_ROLLED = ("passed", "hearts", "surges", "shields")
_PROTECTIONS = (Stat.UNAFFECTED, Stat.SHIELDS, Stat.DEFENSE_DICE, Stat.BLANK_SHIELDS)
_MOST_RULES_IN_A_POWER = 60
_ENCOUNTERS_KEPT = 16


class Need(NamedTuple):
    """A check that must hold, or with `negated` must fail."""

    check: Check
    negated: bool = False
    head_start: int = 0
    """What the power itself adds to the count before it makes the check."""

    @property
    def is_personal(self) -> bool:
        """Whether it is about the figure that sets the power off."""
        return self.check.of in ACTOR_ROLES and self.check.fact not in _OF_THE_GAME

    @property
    def within(self) -> int | None:
        """How near to the named place it wants a figure, if that is what it wants."""
        fact, least, most = self.check.fact, self.check.at_least, self.check.at_most
        if fact is Fact.AT:
            return 0 if (most == 0) == self.negated else None
        if fact is not Fact.TOKEN_DISTANCE:
            return None
        if self.negated:
            return least - 1 if isinstance(least, int) else None
        return most if isinstance(most, int) else None

    def opposite(self) -> "Need":
        return self._replace(negated=not self.negated)


_OF_THE_GAME = (Fact.COUNTER, Fact.TOKENS_LEFT, Fact.ROUND, Fact.HEROES, Fact.HAND, Fact.GOLD)


@dataclass(frozen=True, eq=False)
class Rule:
    """One effect of a power, with all that must be so for the power to get that far."""

    side: SideName
    power: Power
    label: str
    """The name that the power is used by."""
    effect: Effect = field(default_factory=Win)
    actor: Whom | None = None
    """Who sets it off. The `where` of the description is among the needs instead."""
    needs: tuple[Need, ...] = ()
    chance: float = 1
    handles: OnAToken | None = None
    """The step that needs a token in reach, if there is one."""
    face: str = ""
    """What a flipped token must show."""
    for_each_figure: bool = False
    """Whether every figure that sets it off adds to the result."""


class Ward(NamedTuple):
    """Something that protects figures for as long as all its needs are met."""

    who: Whom
    needs: tuple[Need, ...]
    total: bool
    """Whether the figures cannot be hurt at all."""


class QuestRules:
    """An encounter's rules, sorted by what they achieve. Get one from `rules_of`."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        powers = [(side, p) for side, part in encounter.parts.items() for p in part.powers]
        self.rules = [
            rule
            for number, (side, power) in enumerate(powers, 1)
            for rule in islice(_read(side, power, number), _MOST_RULES_IN_A_POWER)
        ]
        self._by_verb: dict[type, list[Rule]] = {}
        for rule in self.rules:
            self._by_verb.setdefault(type(rule.effect), []).append(rule)
        self.wards = list(self._wards())

    def doing(self, verb: type[E]) -> list[tuple[Rule, E]]:
        """List the rules whose effect is this verb, each with that effect."""
        found = self._by_verb.get(verb, ())
        return [(rule, rule.effect) for rule in found if isinstance(rule.effect, verb)]

    def wins(self, side: SideName) -> list[Rule]:
        return [rule for rule, win in self.doing(Win) if (win.side or rule.side) == side]

    def _wards(self) -> Iterator[Ward]:
        for side, part in self.encounter.parts.items():
            for modifier in part.modifiers:
                needs = [Need(check) for check in modifier.only_if]
                if isinstance(modifier.amount, Count):
                    needs.append(Need(Check(**structs.asdict(modifier.amount))))
                if needs and modifier.stat in _PROTECTIONS:
                    everyone = Who(side="hero" if side == "heroes" else "monster")
                    who = everyone if modifier.who == "owner" else modifier.who
                    yield Ward(who, tuple(needs), modifier.stat is Stat.UNAFFECTED)
        for rule, divert in self.doing(Divert):
            if rule.actor and rule.needs:
                yield Ward(rule.actor, rule.needs, divert.amount == "amount")


_known: dict[int, QuestRules] = {}


def rules_of(encounter: Encounter) -> QuestRules:
    """Return an encounter's rules. They are cached by identity, since it cannot be hashed."""
    if id(encounter) not in _known:
        if len(_known) >= _ENCOUNTERS_KEPT:
            _known.clear()
        # The rules keep their encounter alive, so the id cannot pass to another.
        _known[id(encounter)] = QuestRules(encounter)
    return _known[id(encounter)]


def without_where(who: Who) -> tuple[Who, tuple[Need, ...]]:
    """Split a description into who could ever fit it, and what each of them then needs."""
    return structs.replace(who, where=()), tuple(Need(check) for check in who.where)


_Changes = Counter[tuple[Fact, str]]
"""What a power's earlier effects have added to each count, by its fact and name."""


def _read(side: SideName, power: Power, number: int) -> Iterator[Rule]:
    start = Rule(side, power, power.name or f"Quest rule {number}", actor=power.subject)
    if isinstance(power.subject, Who):
        actor, needs = without_where(power.subject)
        start = replace(start, actor=actor, needs=needs)
    leaves = any(isinstance(e, Remove) and e.who in ACTOR_ROLES for e in power.effects)
    every_turn = power.when in (Moment.TURN_STARTS, Moment.TURN_ENDS) and not power.once
    counts = any(isinstance(effect, Tally) for effect in power.effects)
    start = replace(start, for_each_figure=leaves or (every_turn and counts))
    if power.effects and isinstance(first := power.effects[0], OnAToken):
        start = _handling(start, first)
    changes: _Changes = Counter({(Fact.FIGURES, ""): -(power.when is Moment.FALLS)})
    return _follow(power.effects, _checked(start, power.only_if, changes), changes)


def _handling(path: Rule, effect: OnAToken) -> Rule:
    anywhere = isinstance(effect, Clear) and effect.all
    return path if anywhere or effect.token == "it" else replace(path, handles=effect)


def _checked(path: Rule, checks: Sequence[Check], changes: _Changes, negated: bool = False) -> Rule:
    """Return the path with these checks added to what it needs."""
    for check in checks:
        if check.number == "found" and isinstance(path.handles, Flip):
            if (check.at_most == 0) == negated:
                path = replace(path, face=path.handles.wanted)
            else:
                path = replace(path, chance=path.chance * _LUCK)
        elif check.number in _ROLLED or (check.fact is Fact.FIGURES and check.of in _ROLLED):
            path = replace(path, chance=path.chance * _LUCK)
        elif not check.number:
            head_start = changes[check.fact, names.identity(check.name) if check.name else ""]
            path = replace(path, needs=(*path.needs, Need(check, negated, head_start)))
    return path


def _follow(effects: Sequence[Effect], path: Rule, changes: _Changes) -> Iterator[Rule]:
    """Yield a rule for each effect, through every branch."""
    changes = changes.copy()
    for effect in effects:
        match effect:
            case flow.If():
                yield from _follow(effect.then, _checked(path, effect.checks, changes), changes)
                for check in effect.checks if effect.otherwise else ():
                    failing = _checked(path, [check], changes, negated=True)
                    yield from _follow(effect.otherwise, failing, changes)
            case flow.Test():
                path = _about(path, effect.who)
                for branch, odds in ((effect.passed, _LUCK), (effect.failed, 1 - _LUCK)):
                    yield from _follow(branch, replace(path, chance=path.chance * odds), changes)
            case flow.Choose():
                for option in effect.options:
                    chosen = _checked(path, option.only_if, changes)
                    yield from _follow(option.effects, chosen, changes)
            case flow.Each():
                each = replace(_about(path, effect.who), for_each_figure=True)
                yield from _follow(effect.effects, each, changes)
            case flow.Repeat():
                yield from _follow(effect.effects, path, changes)
            case Take() | Flip() | Clear() | Drop() | PassToken():
                handled = _handling(path, effect)
                yield replace(handled, effect=effect)
                path = handled if isinstance(effect, Flip) else path
            case _:
                yield replace(path, effect=effect)
        changes.update(_changes_by(effect))


def _about(path: Rule, who: Whom) -> Rule:
    """Return the path for effects that run only for these figures."""
    if isinstance(who, str):
        return path
    if path.actor is None and path.power.when in CLOCKS:
        actor, needs = without_where(who)
        return replace(path, actor=actor, needs=path.needs + needs)
    return replace(path, needs=(*path.needs, Need(Check(of=who))))


def _changes_by(effect: Effect) -> dict[tuple[Fact, str], int]:
    match effect:
        case Tally(set=False):
            return {(Fact.COUNTER, names.identity(effect.name)): _usual(effect.amount)}
        case TokenVerb():
            return {(Fact.TOKENS, names.identity(effect.name)): _usual(effect.amount)}
        case Take():
            token = names.identity(effect.token)
            return {(Fact.TOKENS_LEFT, token): -1, (Fact.CARRYING, token): 1}
        case Clear() | Flip():
            return {(Fact.TOKENS_LEFT, names.identity(effect.token)): -1}
        case Remove() | Defeat():
            return {(Fact.FIGURES, ""): -1}
    return {}


def _usual(amount: Amount) -> int:
    """An amount if it is fixed, and otherwise 1 in its direction."""
    if isinstance(amount, int):
        return amount
    return -1 if isinstance(amount, Count) and amount.times < 0 else 1
