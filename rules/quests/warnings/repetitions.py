"""How often a rule can fire in one encounter."""

from collections.abc import Iterator
from math import inf

from rules.board.named_places import FACE_DOWN
from rules.cards.read.card_parts import verbs_in
from rules.cards.schema import power_types as flow
from rules.cards.schema.power_types import Effect
from rules.cards.verbs.quest_verbs import Clear, Flip
from rules.cards.vocabulary import Count, Fact, Moment
from rules.quests.quest_rules import Rule
from rules.quests.warnings.possible_tokens import PossibleTokens


def most_times(rule: Rule, tokens: PossibleTokens | None) -> float:
    """Return 1 for a rule that fires once, the number of tokens if each uses one up, or `inf`."""
    power = rule.power
    loops = [
        verb
        for verb in verbs_in(power)
        if _loops(verb) and any(inner is rule.effect for inner in verbs_in(verb))
    ]
    if not loops and (
        power.once in ("encounter", "quest") or power.when is Moment.ENCOUNTER_STARTS
    ):
        return 1
    if tokens is None or not all(_once_for_each_carried(loop, rule.cargo) for loop in loops):
        return inf
    for effect in _always_with(
        rule.effect, getattr(loops[-1], "effects", ()) if loops else power.effects
    ):
        if isinstance(effect, Flip) and _has_its_token(effect, rule):
            by_face = tokens.hidden(rule.face) if rule.face and rule.handles is effect else 0
            return by_face or tokens.most(FACE_DOWN)
        if isinstance(effect, Clear) and effect.token != "it" and _has_its_token(effect, rule):
            return tokens.most(effect.token)
    return inf


def _loops(verb: object) -> bool:
    is_for_several = isinstance(verb, flow.Test) and verb.who not in ("owner", "subject")
    return is_for_several or isinstance(verb, flow.Each | flow.Repeat)


def _once_for_each_carried(loop: object, cargo: str | None) -> bool:
    carried = Count(fact=Fact.CARRYING, name=cargo or "")
    return isinstance(loop, flow.Repeat) and loop.times == carried


def _always_with(wanted: Effect | None, effects: tuple[Effect, ...]) -> Iterator[Effect]:
    """Yield the effects that run whenever this one does: those of its list and the lists above."""
    if not any(e is wanted or any(inner is wanted for inner in verbs_in(e)) for e in effects):
        return
    yield from effects
    for effect in effects:
        for branch in ("then", "otherwise", "passed", "failed"):
            yield from _always_with(wanted, getattr(effect, branch, ()))


def _has_its_token(effect: Flip | Clear, rule: Rule) -> bool:
    """Whether the rule fires only when the effect has a token to use up."""
    return (
        effect is rule.power.effects[0]
        or effect.token == rule.cargo
        or any(
            need.check.name == effect.token and (need.within or 0) <= effect.within
            for need in rule.place_needs
        )
    )
