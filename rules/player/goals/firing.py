"""The plan that makes one rule fire: its needs first, and then the deed that sets it off."""

from collections.abc import Sequence

from rules.board import named_places
from rules.cards.values import Kind
from rules.cards.verbs.quest_verbs import Clear, Drop, Flip, PassToken, Take
from rules.cards.vocabulary import Check, Fact, Moment, Who
from rules.player.goals import figure_plans, needs, plans, ways
from rules.player.goals.plans import UNLIMITED, Plan, Step, Task
from rules.player.goals.quest_rules import CLOCKS, DEFEATS, Need, Rule
from rules.player.goals.search import Search, Wish
from rules.powers import triggers
from rules.state import Figure

_BLOWS = (*DEFEATS, Moment.SUFFERS, Moment.WOULD_SUFFER, Moment.WAS_ATTACKED)
_ACTION_ROUNDS = 0.5


def plan_rule(search: Search, rule: Rule, wish: Wish) -> Plan | None:
    """Plan for the side to make the rule fire, or return None if it cannot."""
    power = rule.power
    spent = _is_spent(search, rule)
    if (spent and power.once in ("encounter", "quest")) or power.when is Moment.ENCOUNTER_STARTS:
        return None
    if rule.side != search.side and not (power.compulsory or power.when in triggers.IN_A_TURN):
        return None
    first = []
    for need in rule.needs:
        if not need.is_personal:
            if (plan := needs.meet(search, need)) is None:
                return None
            first.append(plan)
    before = plans.all_of(first)
    if power.when in CLOCKS and rule.actor is None:
        last: Plan | None = Plan(rounds=1)
    elif power.when in _BLOWS:
        last = _strike(search, rule)
    else:
        last = _act(search, rule, wish, before, spent)
    if last is None:
        return None
    steps = before.followed_by(last.deeds) + last.followed_by(0, rule.chance)
    if power.when in _BLOWS and before.deeds:
        steps = before.followed_by(last.deeds)  # A defeat that comes too early counts for nothing.
    times = 1 if power.once in ("encounter", "quest") else last.times
    rounds, ends_at = before.rounds + last.rounds / rule.chance, last.ends_at or before.ends_at
    return Plan(steps, before.deeds + last.deeds, rounds, ends_at, times)


def _is_spent(search: Search, rule: Rule) -> bool:
    key = f"{triggers.QUEST} {rule.side} {rule.label}"
    return bool(rule.power.once) and key in search.game.require_quest().used


def _strike(search: Search, rule: Rule) -> Plan | None:
    """Plan for an enemy that the rule is about to be hurt or defeated."""
    figures = search.figures(rule.actor)
    if not figures:
        return figure_plans.then(figure_plans.bring_in(search, rule.actor))
    lasting = [n for n in rule.needs if n.is_personal and n.check.fact not in _WOUNDS]
    victims = [f for f in search.enemies(figures) if not any(search.gap(n, f) for n in lasting)]
    return plans.any_of(needs.defeat(search, victim) for victim in victims)


_WOUNDS = (Fact.DAMAGE, Fact.HEALTH_LEFT)


def _act(search: Search, rule: Rule, wish: Wish, before: Plan, spent: bool) -> Plan | None:
    """Plan for one of the side's figures to have what the rule needs, and to be where it says."""
    doers = _doers(search, rule, wish)
    if not doers:
        absent = wish.doers is None and not search.figures(rule.actor)
        return figure_plans.then(figure_plans.bring_in(search, rule.actor) if absent else None)
    personal = [need for need in rule.needs if need.is_personal]
    if isinstance(rule.handles, Drop | PassToken):
        personal.append(Need(Check(fact=Fact.CARRYING, name=wish.token or rule.handles.token)))
    carrying = [n for n in personal if n.check.fact is Fact.CARRYING and needs.wants_more(n)]
    sites, showing = _sites(search, rule, wish, doers, bool(carrying))
    if not sites:
        return figure_plans.then(showing)
    able, lacking = doers, []
    for need in personal:
        if need.within is None:
            if fit := [figure for figure in able if not search.gap(need, figure)]:
                able = fit
            elif plan := needs.equip(search, need, able):
                lacking.append(plan)
            else:
                return None
    gear = plans.all_of(lacking)
    label = rule.label if rule.power.when in triggers.IN_A_TURN else None
    teams = [[figure] for figure in able] if rule.for_each_figure or carrying else [able]
    start = gear.ends_at or before.ends_at
    trips = plans.any_of(
        figure_plans.go(search, team, site, label, start) for site in sites for team in teams
    )
    if trips is None:
        return None
    # Of several face-down tokens, half of the others are turned before the right one.
    wasted = (
        (len(sites) - 1) / 2 if isinstance(rule.handles, Flip) and (rule.face or wish.token) else 0
    )
    waits = spent or before.deeds > 0
    steps = [*gear.followed_by(trips.deeds)]
    for step in trips.followed_by(wasted):
        if not (isinstance(step.what, Task) and step.what.spaces in sites):
            steps.append(step)  # It opens the way there.
        elif not (lacking or (waits and step.what.spaces is search.anywhere)):
            steps.append(_waiting(step, before.deeds) if waits else step)
    if wish.repeatedly and carrying and not lacking:
        others = [figure for figure in doers if figure not in able]
        more = needs.fetch(search, carrying[0].check.name, others) if others else None
        steps += more.followed_by(1) if more else ()
    rounds = gear.rounds + trips.rounds * (1 + wasted) + (_ACTION_ROUNDS if label else 0)
    if rule.power.when in CLOCKS or spent:
        rounds = max(rounds, 1)
    times = len(sites) if rule.handles and not carrying else UNLIMITED
    return Plan(tuple(steps), gear.deeds + trips.deeds + wasted, rounds, trips.ends_at, times)


def _waiting(step: Step, deeds_before: float) -> Step:
    return Step(step.what, step.deeds_after + deeds_before, step.share, ready=False)


def _doers(search: Search, rule: Rule, wish: Wish) -> list[Figure]:
    figures = search.friends(search.figures(rule.actor))
    if not isinstance(rule.actor, Who) and rule.power.when in triggers.IN_A_TURN:
        users = (f for f in figures if f.is_monster or f.kind in (Kind.HERO, Kind.ALLY))
        figures = list(users) if rule.side == search.side else []
    return figures if wish.doers is None else [f for f in figures if f.id in wish.doers]


def _sites(
    search: Search, rule: Rule, wish: Wish, doers: Sequence[Figure], carrying: bool
) -> tuple[list[ways.Spaces], Plan | None]:
    """List the places where the rule can be set off. With none, plan for its token to appear."""
    choices: list[Sequence[ways.Spaces]] = [[wish.at]] if wish.at else []
    for need in rule.needs:
        if need.is_personal and (within := need.within) is not None:
            choices.append(ways.sites(search.board, need.check.name, within))
            if not choices[-1]:
                return [], needs.lay_out(search, need.check.name)
    handles = rule.handles
    if handles and not isinstance(handles, Drop | PassToken):
        held = carrying and not isinstance(handles, Take)
        if not held:
            choices.append(_token_sites(search, rule, handles, wish, doers))
            if not choices[-1]:
                word = handles.token if wish.token in ("", "objective") else wish.token
                fits = not isinstance(handles, Flip) and needs.may_be_same(
                    search, handles.token, word
                )
                return [], needs.lay_out(search, word) if fits else None
    if rule.power.when in (Moment.SEARCHES, Moment.SEARCHED) and not choices:
        choices.append(ways.sites(search.board, "search", 1))
    if not choices:
        return [search.anywhere], None
    sites = list(choices[0])
    for others in choices[1:]:
        sites = list(dict.fromkeys(a & b for a in sites for b in others))[:_MOST_SITES]
    return [site for site in sites if site], None


_MOST_SITES = 60


def _token_sites(
    search: Search, rule: Rule, handles: Take | Flip | Clear, wish: Wish, doers: Sequence[Figure]
) -> list[ways.Spaces]:
    found = []
    flips, steals = isinstance(handles, Flip), isinstance(handles, Take) and bool(handles.holder)
    for token in needs.tokens(search, handles.token):
        if flips:
            fits = token.face_down and all(
                needs.may_show(search, token, word) for word in (rule.face, wish.token)
            )
        else:
            fits = not wish.token or named_places.means(wish.token, token)
        if not fits:
            continue
        if token.carrier is None:
            found += [] if steals else [ways.around(search.lattice, (token.at,), handles.within)]
        elif steals:
            holders = search.enemies(f for f in search.figures(None) if f.id == token.carrier)
            found += [ways.around(search.lattice, holder.spaces, 1) for holder in holders]
        elif not isinstance(handles, Take) and any(f.id == token.carrier for f in doers):
            found.append(search.anywhere)
    return found
