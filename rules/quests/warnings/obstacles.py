"""Which of an encounter's rules can ever fire, and what stops each of the others.

It starts from the set-up, and adds what each rule that can fire brings about, until nothing more
can. Whatever it cannot judge counts as possible.
"""

from collections.abc import Iterator
from functools import cache
from math import inf

from msgspec import structs

from rules.board import named_places
from rules.cards.read.card_parts import verbs_in
from rules.cards.schema.card_types import Cards
from rules.cards.schema.power_types import Effect, Power
from rules.cards.values import MONSTERS, Kind
from rules.cards.verbs.board_verbs import SearchVerb
from rules.cards.verbs.quest_verbs import Clear, Drop, Flip, PassToken, Take, Tally, Win
from rules.cards.vocabulary import Amount, Check, Count, Fact, Moment, SideName, Who, Whom
from rules.quests.quest_rules import OF_THE_GAME, Need, QuestRules, Rule
from rules.quests.warnings import moments
from rules.quests.warnings.possible_figures import Possible, PossibleFigures, noun
from rules.quests.warnings.possible_tokens import FACE_DOWN, PossibleTokens, matching
from rules.quests.warnings.repetitions import most_times
from rules.text import names

Range = tuple[float, float]
"""The least and the most that a count can ever be."""

_ANY_NUMBER, _ANY_COUNT, _ZERO = (-inf, inf), (0, inf), (0, 0)
_PARTY = (2, 4)
_FAR = (99, inf)
_USERS = {"heroes": Who(kinds=(Kind.HERO, Kind.ALLY)), "overlord": Who(kinds=MONSTERS)}


class Obstacles:
    """What stops each rule, given that the rules in `fired` can fire."""

    def __init__(self, rules: QuestRules, cards: Cards, fired: list[Rule]) -> None:
        encounter = rules.encounter
        self._rules, self._cards, self._fired = rules, cards, fired
        self._board = encounter.map.board if encounter.map else None
        self._effects = [rule.effect for rule in fired if rule.effect]
        self.figures = PossibleFigures(encounter, cards, self._effects)
        self._tokens = (
            PossibleTokens(encounter, self._board, self._effects) if self._board else None
        )
        self._counter, self._carriers = cache(self._counter_range), cache(self._who_can_carry)

    @classmethod
    def once_all_has_happened(cls, rules: QuestRules, cards: Cards) -> "Obstacles":
        fired, waiting = list(_not_followed(rules)), [*rules.uses, *rules.rules]
        while True:
            obstacles = cls(rules, cards, fired)
            free = dict.fromkeys(rule for rule in waiting if not obstacles.to(rule))
            if not free:
                return obstacles
            fired, waiting = [*fired, *free], [rule for rule in waiting if rule not in free]

    def winners(self) -> set[SideName]:
        """The sides that can win."""
        return {r.effect.side or r.side for r in self._fired if isinstance(r.effect, Win)}

    def to(self, rule: Rule) -> str:
        """Say what stops a rule from ever firing, or return "" if nothing does."""
        return next(filter(None, self._causes(rule)), "")

    def _causes(self, rule: Rule) -> Iterator[str]:
        power = rule.power
        users = _USERS[rule.side] if power.when in (Moment.ACTION, Moment.OWN_TURN) else None
        for who in (rule.actor or users, power.other):
            if isinstance(who, Who) and not self.figures.fitting(who):
                yield f"there is never any {'monster' if who is users else noun(who)}"
        searches = any(isinstance(e, SearchVerb) and not e.closest_hero for e in self._effects)
        yield moments.why_never(power, self._who(rule, "subject"), self._board, searches)
        if power.when is Moment.USES_CARD and power.after:
            yield self._never_used(power)
        yield from (self._unmet(rule, need) for need in rule.needs)
        if self._tokens:
            yield self._no_token(rule, self._tokens)

    def _who(self, rule: Rule, whom: Whom) -> frozenset[Possible]:
        """The figures that a role or a description may ever mean in this rule."""
        power = rule.power
        if isinstance(whom, Who):
            return self.figures.fitting(whom)
        if whom not in ("owner", "subject"):
            return self.figures.all
        if moments.is_about_nobody(power):
            return frozenset()
        if isinstance(power.subject, Who):
            return self.figures.fitting(power.subject)
        if power.when in (Moment.ACTION, Moment.OWN_TURN) and not power.subject:
            return self.figures.fitting(_USERS[rule.side])
        return self.figures.all

    def _never_used(self, power: Power) -> str:
        labels = [use.label for use in self._rules.uses]
        used = {rule.label for rule in self._fired if rule.effect is None}
        cards = {name for kind in self._cards.by_kind().values() for name in kind}
        for word in power.after:
            if word in used or word in cards:
                return ""
            if word not in labels and not (close := _close_to(word, labels)):
                return ""  # It may be a card's kind or trait.
        if word in labels:
            return f"it comes after “{word}”, which can never fire"
        return f"no rule is named exactly “{word}”. The closest is “{close[0]}”"

    def _no_token(self, rule: Rule, tokens: PossibleTokens) -> str:
        handles = rule.handles
        if isinstance(handles, Flip):
            if not named_places.means(handles.token, FACE_DOWN):
                return f"a face-down token shows no “{handles.token}”. Use “flip” with no “token”"
            if not tokens.most(named_places.FACE_DOWN):
                return "no token lies face down"
            if rule.face and not (tokens.hidden(rule.face) or rule.face == "objective"):
                return f"no face-down token has the face “{rule.face}”"
        elif handles and not tokens.most(handles.token):
            return tokens.why_never(handles.token)
        elif isinstance(handles, Drop | PassToken):
            if not self._who(rule, handles.who) & self._carriers(handles.token):
                return self._why_not_carried(handles.token)
        elif rule.face and not tokens.most(rule.face):
            return tokens.why_never(rule.face)
        return ""

    def _unmet(self, rule: Rule, need: Need) -> str:
        check = need.check
        low, high = self._range(rule, check)
        least, most = (-inf, -inf), (inf, inf)
        if check.at_most is not None:
            most = self._range(rule, check.at_most)
        if check.at_least is not None or check.at_most is None:
            least = self._range(rule, 1 if check.at_least is None else check.at_least)
        if need.negated:
            always = low >= least[1] and high <= most[0]
            return f"the check of {_counted(check)} never fails" if always else ""
        if least[0] > most[1]:
            return f"{_counted(check)} cannot be at least {least[0]:g} and at most {most[1]:g}"
        if high >= least[0] and low <= most[1]:
            return ""
        if cause := self._why_none(rule, check):
            return cause
        if high < least[0]:
            return (
                f"it needs {_counted(check)} at {least[0]:g}, and no rule takes it above {high:g}"
            )
        return f"it needs {_counted(check)} at {most[1]:g}, and no rule takes it below {low:g}"

    def _range(self, rule: Rule, amount: Amount) -> Range:
        if isinstance(amount, int):
            return amount, amount
        if isinstance(amount, str) or amount.number or amount.less or not amount.times:
            return _ANY_NUMBER
        ends = (e if abs(e) == inf else e // amount.per for e in self._fact_range(rule, amount))
        cap = inf if amount.most is None else amount.most
        low, high = sorted(min(end * amount.times + amount.plus, cap) for end in ends)
        return low, high

    def _fact_range(self, rule: Rule, count: Count) -> Range:
        word, tokens = count.name or "objective", self._tokens
        if count.fact is Fact.COUNTER:
            return self._counter(names.identity(count.name))
        if count.fact is Fact.HEROES:
            return _PARTY
        if self._why_none(rule, count):
            has_figures = count.fact is Fact.TOKEN_DISTANCE and self._who(rule, count.of)
            return _FAR if has_figures else _ZERO
        if tokens and count.fact is Fact.CARRYING:
            return 0, tokens.most(word)
        if tokens and count.fact is Fact.TOKENS_LEFT:
            leaving = (e.token for e in self._effects if isinstance(e, Take | Clear | Flip))
            leave = word == "search" or any(
                t == "it" or tokens.may_be_both(t, word) for t in leaving
            )
            return 0 if leave else len(matching(word, tokens.at_the_start)), tokens.most(word)
        return _ANY_COUNT

    def _why_none(self, rule: Rule, count: Count) -> str:
        """Say why there is never anything for a count to count, or return "" if there may be."""
        fact, word, tokens = count.fact, count.name or "objective", self._tokens
        if fact not in (*OF_THE_GAME, Fact.FACE):
            if not self._who(rule, count.of):
                whom = noun(count.of) if isinstance(count.of, Who) else f"“{count.of}” there"
                return f"there is never any {whom}"
            if isinstance(count.of, Who) and (cause := self._why_none_fits(rule, count.of)):
                return cause
        if not (tokens and self._board):
            return f"there is no map, so nobody is at “{word}”" if fact is Fact.AT else ""
        is_place = fact in (Fact.AT, Fact.TOKEN_DISTANCE)
        if is_place and named_places.spaces(self._board, word):
            return ""
        if (is_place or fact in (Fact.CARRYING, Fact.TOKENS_LEFT)) and not tokens.most(word):
            return tokens.why_never(word)
        if fact is not Fact.CARRYING:
            return ""
        if rule.power.when is Moment.FALLS and count.of in ("owner", "subject"):
            return "a figure drops its tokens before “falls”. Use “would fall”"
        carried = self._who(rule, count.of) & self._carriers(word)
        return "" if carried else self._why_not_carried(word)

    def _why_none_fits(self, rule: Rule, who: Who) -> str:
        anyone = structs.replace(who, where=())
        checks = (structs.replace(check, of=anyone) for check in who.where if check.of == "it")
        return next(filter(None, (self._unmet(rule, Need(check)) for check in checks)), "")

    def _why_not_carried(self, word: str) -> str:
        whom = "that figure" if self._carriers(word) else "anyone"
        return f"“{word}” must be carried, and no rule that can fire lets {whom} “take” it"

    def _who_can_carry(self, word: str) -> frozenset[Possible]:
        found: set[Possible] = set()
        for rule in self._fired:
            if self._tokens and isinstance(effect := rule.effect, Take | PassToken):
                token = (rule.face or "objective") if effect.token == "it" else effect.token
                if self._tokens.may_be_both(token, word):
                    found |= self._who(rule, effect.who if isinstance(effect, Take) else effect.to)
        return frozenset(found)

    def _counter_range(self, counter: str) -> Range:
        encounter = self._rules.encounter
        lists = (encounter.rules, encounter.after.heroes, encounter.after.overlord)
        starts: list[float] = [
            start
            for each in lists
            for name, start in each.counters.items()
            if names.identity(name) == counter
        ]
        down = up = 0.0
        for rule in self._fired:
            if isinstance(tally := rule.effect, Tally) and names.identity(tally.name) == counter:
                low, high = (tally.amount,) * 2 if isinstance(tally.amount, int) else _ANY_NUMBER
                if tally.set:
                    starts += [low, high]
                elif times := most_times(rule, self._tokens):
                    down += low * times if low < 0 else 0
                    up += high * times if high > 0 else 0
        return min(starts, default=0) + down, max(starts, default=0) + up


def _not_followed(rules: QuestRules) -> Iterator[Rule]:
    """Yield a rule that can always fire for each effect that `QuestRules` does not follow."""
    followed = {id(rule.effect) for rule in rules.rules}
    anytime = Power(when=Moment.ACTED, effects=())
    for side, part in rules.encounter.parts.items():
        for holder in (*part.powers, *part.modifiers, rules.encounter.sequel(side)):
            for verb in verbs_in(holder):
                if id(verb) not in followed and isinstance(verb, Effect):
                    yield Rule(side, anytime, "", verb)


def _close_to(word: str, labels: list[str]) -> list[str]:
    same = [label for label in labels if names.identity(label) == names.identity(word)]
    return same or names.near_misses(word, labels)


def _counted(check: Check) -> str:
    if check.fact is Fact.COUNTER:
        return f"the counter “{check.name}”"
    return f"“{check.fact}” of “{check.name}”" if check.name else f"“{check.fact}”"
