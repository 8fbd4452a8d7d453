"""Which powers a moment sets off."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from msgspec import Struct, structs

from rules import work_limit
from rules.cards.schema.card_types import is_feat
from rules.cards.schema.power_types import Power
from rules.cards.schema.sheet import CardInPlay
from rules.cards.values import Kind
from rules.cards.verbs.special_verbs import Nearby
from rules.cards.vocabulary import Moment, SideName, Stat
from rules.figures import modifiers
from rules.figures.selectors import Selector
from rules.powers import effects, has_effect
from rules.powers.effects import refusal_reasons
from rules.quests.quest_types import Encounter
from rules.state import Figure, Game, Phase
from rules.state.quest import once_key
from rules.state.steps import PendingEffects, Scope, Window
from rules.state.table import OVERLORD, Table, seat_of

AFTER_THE_ROLL = (Moment.ATTACK_ROLLED, Moment.DEFENSE_ROLLED)
"""The moments that last for as long as the attack is open."""
IN_A_TURN = (Moment.ACTION, Moment.OWN_TURN)
_FALLING = (Moment.WOULD_FALL, Moment.FALLS)
_HERO_CARD_KINDS = ("hero", "skill", "item")
"""The kinds of card that a table which plays its own hero cards applies by hand."""
_WORK_PER_CANDIDATE = 4
QUEST = "quest"
"""The kind of card that each power in a quest's file counts as."""


class Source(Struct, frozen=True):
    """A power in play."""

    owner: Figure | None
    card: CardInPlay
    position: int
    scope: Scope

    @property
    def power(self) -> Power:
        return self.card.powers[self.position]

    @property
    def label(self) -> str:
        return self.power.name or self.card.name

    @property
    def keywords(self) -> tuple[str, ...]:
        """The words by which another power's `after` can name this one."""
        return (self.card.name, self.label, self.card.kind, *self.card.traits)

    @property
    def key(self) -> str:
        # A lasting power is numbered apart from the powers printed on its card.
        place = f"lasting {self.position}" if self.card.kind == "lasting" else self.position
        return f"{self.owner.id if self.owner else 0} {self.card.name} {place}"

    @property
    def once_key(self) -> str:
        """The key that records a once-only power as used.

        A card's powers of the same name share one key. A quest's power has one key for all figures.
        """
        if self.card.kind == QUEST:
            return f"{QUEST} {self.scope.side} {self.label}"
        return once_key(self.owner.id if self.owner else 0, self.card.name, self.power)


class Match(Struct, frozen=True):
    """A power that fits a moment, as far as the bot can tell without asking."""

    source: Source
    window: Window
    scope: Scope

    @property
    def key(self) -> str:
        return f"{self.source.key} {self.scope.roles.get('subject')}"


def text_of(game: Game, source: Source) -> str:
    """The rules text of the power's card, for players who do not have the card at hand."""
    if source.card.kind == "hero":
        hero = game.cards.hero[source.card.name]
        return hero.feat if is_feat(source.power) else hero.ability
    return source.card.text or game.library.text_of(source.card.name)


def sources(table: Table, moment: Moment, subjects: Collection[int] = ()) -> Iterator[Source]:
    """Yield every public power in play that triggers at this moment.

    If the moment's `subjects` are given, another figure's power counts only if it has a `subject`.
    """
    game = table.game
    by_hand = _HERO_CARD_KINDS if table.plays_own_hero_cards else ()
    for owner, card, position in game.powers(moment):
        if subjects and owner.id not in subjects and not card.powers[position].subject:
            continue
        if not (owner.away or card.kind in by_hand):
            yield Source(owner, card, position, Scope(card.name, owner.side, {"owner": [owner.id]}))
    for found in game.campaign.decks.found:
        if found.hero is None and (kept := game.cards.travel.get(found.name)):
            card = CardInPlay(kept.name, "travel", kept.powers)
            for position, power in enumerate(kept.powers):
                if power.when is moment:
                    yield Source(None, card, position, Scope(card.name, "overlord"))
    for lasting in game.require_quest().in_force:
        for position, power in enumerate(lasting.powers):
            if power.when is moment:
                card = CardInPlay(lasting.scope.card, "lasting", lasting.powers)
                its_owner = next(iter(Selector(game, lasting.scope).role("owner")), None)
                yield Source(its_owner, card, position, lasting.scope)
    if (encounter := game.encounter) and encounter.answers(moment):
        yield from quest_sources(encounter, moment)


def quest_sources(encounter: Encounter, moment: Moment) -> Iterator[Source]:
    """Yield the quest's powers for a moment, each as its own card so one can trigger another."""
    powers = encounter.rules.heroes.powers + encounter.rules.overlord.powers
    for position, power in enumerate(powers):
        if power.when is moment:
            name = power.name or f"Quest rule {position + 1}"
            side: SideName = (
                "heroes" if position < len(encounter.rules.heroes.powers) else "overlord"
            )
            yield Source(None, CardInPlay(name, QUEST, powers), position, Scope(name, side))


def _plays_for(figure: Figure, side: SideName | None) -> bool:
    return figure.is_monster if side == "overlord" else figure.kind in (Kind.HERO, Kind.ALLY)


def _with_quest_power_owner(game: Game, source: Source, window: Window) -> Source | None:
    """Give a quest's power to the moment's subject. None if that figure cannot use it."""
    side, power = source.scope.side, source.power
    subjects = Selector(game, window.scope).role("subject")
    user = next((figure for figure in subjects if _plays_for(figure, side)), None)
    if window.moment in IN_A_TURN and not (user or (subjects and power.subject)):
        return None
    if user is None and side == "heroes":
        user = game.heroes[0]
    scope = Scope(source.card.name, side, {"owner": [figure.id for figure in subjects]})
    return structs.replace(source, owner=None if power.compulsory else user, scope=scope)


def open_windows(game: Game, actor: Figure | None = None, resuming: bool = False) -> list[Window]:
    """The moments at which a power can be used right now. `actor` is about to take its turn."""
    quest = game.require_quest()
    top = quest.steps[-1] if quest.steps and not resuming else None
    if isinstance(top, Window) and top.moment not in AFTER_THE_ROLL:
        return [top]
    attack = quest.latest_attack if isinstance(top, Window) else quest.attack
    if attack and top:
        return attack.after_the_roll()
    if top:
        return []
    if actor is None:
        return [Window(Moment.OWN_TURN, Scope())] if quest.phase is Phase.OVERLORD else []
    return [Window(moment, Scope(roles={"subject": [actor.id]})) for moment in IN_A_TURN]


def done_at(game: Game, window: Window) -> list[str]:
    """The keys of the powers already used or passed at this moment. Append a key to mark one."""
    attack = game.require_quest().latest_attack
    return attack.done if attack and window.moment in AFTER_THE_ROLL else window.done


def fitting(table: Table, window: Window) -> Iterator[Match]:
    """The public powers that match the moment, whether or not their cost can be paid."""
    subjects = [figure.id for figure in Selector(table.game, window.scope).role("subject")]
    return matching(table.game, window, sources(table, window.moment, subjects))


def matching(game: Game, window: Window, candidates: Iterable[Source]) -> Iterator[Match]:
    """Yield the candidates whose trigger matches the window's moment and figures."""
    cause, candidates = window.scope, list(candidates)
    for source in candidates:
        if not work_limit.spend(source.card.name, _WORK_PER_CANDIDATE):
            continue
        if source.card.kind == QUEST:
            if not (taken := _with_quest_power_owner(game, source, window)):
                continue
            source = taken
        power, card = source.power, source.card.name
        # A card never sets itself off (GEN-5).
        if cause.card == card or _caused_by_card(game, window, card):
            continue
        if not modifiers.matches_keywords(power.after, cause.about, card):
            continue
        own, roles = source.scope, source.scope.roles | cause.roles
        roles["owner"] = own.roles.get("owner", [])
        roles = {role: figures[:] for role, figures in roles.items()}
        scope = Scope(own.card, own.side, roles, own.numbers | cause.numbers, cause.about[:])
        scope.face = (cause.face or own.face)[:]
        match = Match(source, window, scope)
        if _is_about(match, Selector(game, scope), sure=False):
            yield match


def _caused_by_card(game: Game, window: Window, card: str) -> bool:
    """Whether the card itself indirectly caused this damage, as by fatigue beyond Stamina."""
    return window.moment is Moment.SUFFERS and any(
        isinstance(step, PendingEffects)
        and step.scope.card == card
        and step.scope.roles.get("subject") == window.scope.roles.get("subject")
        for step in game.require_quest().steps
    )


def _is_about(match: Match, selector: Selector, sure: bool) -> bool:
    """Whether the moment's figures fit the power's `subject` and `other`.

    Unless `sure` is set, a figure whose position is unknown is assumed to fit.
    """
    power, includes = match.source.power, selector.includes if sure else selector.may_include
    subject = power.subject or ("owner" if match.source.owner else None)
    subjects = selector.role("subject")
    # A moment such as the overlord's turn starting is about nobody.
    if (
        subject
        and (subjects or power.subject)
        and not any(map(partial(includes, subject), subjects))
    ):
        return False
    return not power.other or any(map(partial(includes, power.other), selector.role("other")))


def confirmed(match: Match, selector: Selector) -> bool:
    """Whether the power really applies, asking the selector's oracle about unknown positions."""
    return _is_about(match, selector, sure=True) and selector.holds(match.source.power.only_if)


def fatigue_cost(game: Game, source: Source) -> int:
    if source.power.fatigue and source.owner and source.card.kind == "skill":
        return 0 if modifiers.total(game, source.owner, Stat.FREE_SKILLS) else source.power.fatigue
    return source.power.fatigue


def objection(table: Table, match: Match) -> str | None:
    """Why the power cannot be used at its moment, or None if it can."""
    game, source, power, name = table.game, match.source, match.source.power, match.source.label
    if match.key in done_at(game, match.window):
        return f"{name} has already been used or passed at this moment."
    if power.once and source.once_key in game.require_quest().used:
        return f"{name} can be used only once each {power.once}, and has been used."
    if owner := source.owner:
        falling = match.window.moment in _FALLING and match.scope.roles["subject"] == [owner.id]
        lasting = source.card.kind in ("lasting", QUEST)
        if (owner.defeated or owner.vanished) and not (falling or power.even_fallen or lasting):
            return f"{owner.name} is down, and cannot use {name}."
        if power.exhaust and source.card.name in owner.exhausted:
            return f"{source.card.name} is exhausted until {owner.name}’s next turn."
        cost, stamina = fatigue_cost(game, source), game.sheet(owner).stamina
        if cost and stamina is not None and owner.fatigue + cost > stamina:
            return (
                f"{name} costs {cost} fatigue, but {owner.name} has only "
                f"{max(0, stamina - owner.fatigue)} Stamina left."
            )
    selector = Selector(game, match.scope)
    needs_met = selector.may_hold(power.only_if)
    can_begin = needs_met and (not power.effects or effects.possible(power.effects[0], selector))
    if selector.is_cut_short:
        return work_limit.explain([source.card.name])
    if not needs_met:
        return f"{name} cannot be used now, because its conditions are not met."
    if not can_begin:
        return refusal_reasons.why_impossible(power.effects[0], selector, name)
    return None


def _heals_in_vain(table: Table, match: Match) -> bool:
    """Whether an optional healing card would help nobody, and so should get no button.

    It is False if players may track damage on paper, or if another card reacts to this one.
    """
    source, selector = match.source, Selector(table.game, match.scope)
    if (
        source.power.compulsory
        or source.card.kind == QUEST
        or table.live
        or table.plays_own_hero_cards
    ):
        return False
    if not has_effect.helps_nobody(source.power.effects, selector):
        return False
    return all(
        other.owner is source.owner
        and has_effect.helps_nobody(other.power.effects, selector)
        and isinstance(other.power.effects[0], Nearby)
        for other in followers(table, source)
    )


def followers(table: Table, source: Source) -> Iterator[Source]:
    """Yield the powers that using this one could set off."""
    for other in sources(table, Moment.USES_CARD):
        if (other.owner is source.owner or other.power.subject) and modifiers.matches_keywords(
            other.power.after, source.keywords, other.card.name
        ):
            yield other


def usable(table: Table, window: Window) -> list[Match]:
    """The powers usable at this moment: compulsory first, then the active side's, then the rest."""
    found = [match for match in fitting(table, window) if not objection(table, match)]
    if not found:
        return []
    active = "overlord" if table.game.require_quest().phase is Phase.OVERLORD else "heroes"
    found = [match for match in found if not _heals_in_vain(table, match)]
    return sorted(found, key=lambda m: (not m.source.power.compulsory, m.scope.side != active))


def seat(game: Game, owner: Figure | None) -> str:
    """The seat that plays this figure's cards. The ally's cards belong to the first hero's seat."""
    if owner is None or owner.is_monster:
        return OVERLORD
    if owner.keeper:
        return seat_of(game.find(owner.keeper))
    return seat_of(owner if owner.kind is Kind.HERO else game.heroes[0])
