"""The odds between two sides as players name them: figures, cards or bare dice."""

from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from rules import work_limit
from rules.attack import bonuses, legal_targets, outcome, weapons
from rules.attack.bonuses import ActiveModifier, AttackContext, CandidateModifier
from rules.attack.damage_odds import Odds, TooMuchWork, exact
from rules.board.grid import UNREACHABLE
from rules.board.model import Footprint
from rules.cards.library import BARE_HANDS
from rules.cards.schema.power_types import AttackVerb, Weapon
from rules.cards.schema.sheet import Sheet
from rules.cards.values import Kind
from rules.cards.vocabulary import Fact, Term, Who
from rules.dice import Die, Pool, spell
from rules.errors import Refusal
from rules.figures import positions
from rules.figures.selectors import assume_no
from rules.hints import Hint
from rules.odds import arguments, assumptions, hypothetical
from rules.state import Figure, Game
from rules.state.attack import Bonuses, GrantedModifier, TargetBonuses
from rules.state.cached_game import CachedGame
from rules.state.steps import Scope
from rules.text import names


class Forecast(NamedTuple):
    title: str
    odds: Odds
    defeat: Fraction | None
    notes: list[str]
    warning: str = ""
    """Why this is not an attack that could be made now, or perhaps not the one meant."""


class _Matchup(NamedTuple):
    """All that the odds depend on, as plain values, so that equal attacks share one answer."""

    weapon: Weapon
    defense: Pool
    distance: int
    hearts_lost: int
    bonuses: Bonuses
    against: TargetBonuses


class _Prospect(NamedTuple):
    """An attack on one target, from a space that is not yet chosen."""

    attack_context: AttackContext
    found: list[ActiveModifier]
    positional: list[CandidateModifier]


class OddsBySpace:
    """One figure's chances to wound from different spaces. It is valid until the game changes.

    Modifiers are checked once per target. Only those that depend on position are checked per space.
    """

    def __init__(self, game: Game, attacker: Figure) -> None:
        self._game, self._attacker = hypothetical.with_figures(game), attacker
        self._known: dict[tuple[Weapon, int], _Prospect] = {}
        self._moved: dict[Footprint, CachedGame] = {}
        self._matchups: dict[tuple[Weapon, int, Footprint], _Matchup | None] = {}

    def odds(self, weapon: Weapon, target: Figure, spaces: Footprint) -> Odds | None:
        """The chance of each amount of damage from `spaces`, or None if that is not known."""
        matchup = self._matchup_from(weapon, target, spaces)
        try:
            return _odds(matchup) if matchup else None
        except TooMuchWork:
            return None

    def at_distance(self, weapon: Weapon, target: Figure, distance: int) -> Odds | None:
        """The odds from any space at this distance. It assumes that moving changes no aura."""
        matchup = self._matchup_from(weapon, target, self._attacker.spaces)
        if matchup and weapon.type == "ranged":
            matchup = matchup._replace(distance=distance)
        try:
            return _odds(matchup) if matchup else None
        except TooMuchWork:
            return None

    def to_wound(self, weapon: Weapon, target: Figure, spaces: Footprint) -> Fraction | None:
        """The chance to deal any damage from `spaces`, or None if that is not known."""
        matchup = self._matchup_from(weapon, target, spaces)
        try:
            return _to_wound(matchup) if matchup else None
        except TooMuchWork:
            return None

    def to_wound_at(self, weapon: Weapon, target: Figure, distance: int) -> float | None:
        """The rough chance to wound at this distance, for choosing where to shoot from.

        It assumes that moving changes no aura. So it never rises with the distance.
        """
        matchup = self._matchup_from(weapon, target, self._attacker.spaces)
        try:
            return float(_to_wound(matchup._replace(distance=distance))) if matchup else None
        except TooMuchWork:
            return None

    def _matchup_from(self, weapon: Weapon, target: Figure, spaces: Footprint) -> _Matchup | None:
        key = weapon, target.id, spaces
        if key not in self._matchups:
            self._matchups[key] = self._new_matchup(weapon, target, spaces)
        return self._matchups[key]

    def _new_matchup(self, weapon: Weapon, target: Figure, spaces: Footprint) -> _Matchup | None:
        sheet = self._game.sheet(target)
        if sheet.defense is None:
            return None
        attack_context, found, positional = self._from_anywhere(weapon, target)
        if spaces not in self._moved:
            self._moved[spaces] = hypothetical.moved(self._game, self._attacker, spaces)
        game = self._moved[spaces]
        attack_context = attack_context._replace(attacker=game.find(self._attacker.id))
        found = found + bonuses.active_modifiers(game, attack_context, positional, assume_no)
        return _matchup(game, attack_context, found, weapon, target, sheet.defense_pool)

    def _from_anywhere(self, weapon: Weapon, target: Figure) -> _Prospect:
        if (weapon, target.id) not in self._known:
            game, attacker = self._game, self._attacker
            item = _card_of(game, game.sheet(attacker), weapon)
            attack_context = _attack_context(game, attacker, weapon, item, target)
            candidates = list(bonuses.candidate_modifiers(game, attack_context))
            positional = [b for b in candidates if _depends_on_position(b.modifier)]
            steady = [b for b in candidates if not _depends_on_position(b.modifier)]
            found = bonuses.active_modifiers(game, attack_context, steady, assume_no)
            self._known[weapon, target.id] = _Prospect(attack_context, found, positional)
        return self._known[weapon, target.id]


@lru_cache(maxsize=1024)
def _depends_on_position(term: Hashable) -> bool:
    if isinstance(term, Who) and (term.adjacent or term.in_sight or term.within is not None):
        return True
    if isinstance(term, Term):
        return any(map(_depends_on_position, structs.astuple(term)))
    if isinstance(term, tuple):
        return any(map(_depends_on_position, term))
    return term in (Fact.MOVED, Fact.AT, Fact.TOKEN_DISTANCE)


def _card_of(game: Game, sheet: Sheet, weapon: Weapon) -> str:
    items = (game.cards.item[card.name] for card in sheet.cards if card.kind == "item")
    return next((item.name for item in items if item.attack == weapon), "")


def _attack_context(
    game: Game, attacker: Figure, weapon: Weapon, item: str, target: Figure
) -> AttackContext:
    in_melee = weapon.type == "melee" and not weapon.reach
    return AttackContext(
        attacker, [target], bonuses.weapon_keywords(game, attacker, weapon, item), in_melee
    )


@lru_cache(maxsize=512)
def _odds(matchup: _Matchup) -> Odds:
    return exact(*matchup)


@lru_cache(maxsize=2048)
def _to_wound(matchup: _Matchup) -> Fraction:
    return 1 - _odds(matchup).dealt.get(0, Fraction())


def _matchup(
    game: Game,
    attack_context: AttackContext,
    found: list[ActiveModifier],
    weapon: Weapon,
    target: Figure,
    defense: Pool,
    distance: int | None = None,
) -> _Matchup:
    attacker = attack_context.attacker
    roll_bonuses, (against,) = bonuses.add_up(attack_context, found)
    if legal_targets.crosses_elevation(game, attacker, weapon, target):
        against = structs.replace(against, dice=(*against.dice, Die.BLACK))
    if weapon.type == "melee":
        distance = 0
    elif distance is None:
        distance = _range_needed(game, attacker, target)
        if distance is None and roll_bonuses.need_exact_range:
            distance = 1
    offered = structs.replace(weapon, surges=weapon.surges + roll_bonuses.options)
    surges = () if roll_bonuses.no_surges else tuple(outcome.surge_options(offered, None, target))
    return _Matchup(
        structs.replace(weapon, surges=surges),
        defense,
        distance or 0,
        hearts_lost=attacker.weakness,
        bonuses=structs.replace(roll_bonuses, options=()),
        against=structs.replace(against, shields=against.shields - target.weakness),
    )


def _range_needed(game: Game, attacker: Figure, target: Figure) -> int | None:
    """The distance to the target's nearest visible space, or None without a map."""
    grid = positions.grid(game, attacker, target)
    if grid is None:
        return None
    aims = target.spaces
    if len(aims) > 1:
        lines = positions.sightlines(game, ignoring=[attacker])
        aims = tuple(aim for aim in aims if lines.sees_from(attacker.spaces, (aim,))) or aims
    return grid.distance(aims, attacker.spaces)


@work_limit.limit()
def forecast(
    game: Game, attack: str, defense: str, distance: int | None = None, using: str = ""
) -> Forecast:
    """The odds for two typed sides, each a figure, a card or a bare pool."""
    attacker, target = (
        arguments.named(game, attack, "attack"),
        arguments.named(game, defense, "defense"),
    )
    using, warning = using or attacker.using, ""
    skill = "" if attacker.kind is Kind.ALLY else weapons.skill_meant(game, attacker.sheet, using)
    skill_attack = weapons.attack_of(game.cards.class_skill[skill].powers) if skill else None
    if skill_attack:
        using = _weapon_for(game, attacker.sheet, skill_attack)
    if attacker.kind is Kind.HERO and not (using or attacker.sheet.attack):
        using = BARE_HANDS
        warning = f"I do not know {attacker.name}’s weapon. Name it in the “with” option."
    arms = weapons.choose_weapon(game, attacker.sheet, using, items=attacker.kind is not Kind.ALLY)
    if skill_attack and skill_attack.weapon:
        arms, warning = weapons.ChosenWeapon(skill_attack.weapon), ""
    if (weapon := arms.weapon) is None:
        raise _unknown(f"{attacker.name}’s weapon")
    if target.sheet.defense is None:
        raise _unknown(f"{target.name}’s defense dice")
    item = arms.item or _card_of(game, attacker.sheet, weapon)
    supposed, attacking_figure, target_figure = hypothetical.with_combatants(
        game, attacker, target, item
    )
    attack_context = _attack_context(supposed, attacking_figure, weapon, item, target_figure)
    attack_context = attack_context._replace(in_melee=attack_context.in_melee or distance == 1)
    if skill_attack:
        if skill_attack.using and set(skill_attack.using).isdisjoint(attack_context.made_with):
            warning = warning or f"{skill} needs a {names.listed(skill_attack.using, 'or')} weapon."
        scope = Scope(skill, attacking_figure.side, {"owner": [attacking_figure.id]})
        arms = arms._replace(
            skill=skill,
            granted=[GrantedModifier(modifier, scope) for modifier in skill_attack.modifiers],
        )
        attack_context = attack_context._replace(
            made_with=[*attack_context.made_with, skill], granted=arms.granted
        )
        distance = 0 if skill_attack.unranged else distance
    found = bonuses.active_modifiers(
        supposed, attack_context, bonuses.candidate_modifiers(supposed, attack_context), assume_no
    )
    pool = target.sheet.defense_pool
    matchup = _matchup(supposed, attack_context, found, weapon, target_figure, pool, distance)
    if matchup.distance == UNREACHABLE:
        raise Refusal(
            f"A wall or closed door shuts {target.name} off from {attacker.name}, so there is no "
            "range to count. Give a distance to see the odds once the way is open."
        )
    if attacker.figure and target.figure and distance is None and not warning:
        objection = legal_targets.objection(game, attacker.figure, arms, target.figure)
        warning = objection[0] if objection else ""
    title = _title(game, attacker, arms, target)
    try:
        odds = _odds(matchup)
    except TooMuchWork as refusal:
        raise Refusal(f"{title}: {refusal.text} The attack can still be made.") from None
    notes = _notes(matchup, distance)
    notes += [f"{bonuses.note(applied)}." for _, applied in found]
    notes += assumptions.assumed(supposed, attack_context)
    in_play = attacker.figure and target.figure
    if not in_play and any(_depends_on_position(candidate.modifier) for candidate, _ in found):
        notes.append("I assume that nobody else is near, and that nobody has moved.")
    if any(s.only_wounded for s in weapon.surges) and not target.figure:
        notes.append("I assume that the target is unhurt.")
    if skill:
        notes.append(f"Only the attack of {skill} is counted, and nothing else that the card does.")
    counted = {applied.scope.card for _, applied in found}
    if left_out := assumptions.left_out(
        supposed, attack_context, matchup.weapon, target_figure, counted
    ):
        notes.append(f"Not counted: {names.listed(left_out)}.")
    if cut := work_limit.cut_short():
        notes.append(f"Not counted, because they take too long to work out: {names.listed(cut)}.")
    left = game.health_left(target.figure) if target.figure else target.sheet.health
    defeat = odds.at_least(left, target_figure.would_suffer) if left else None
    return Forecast(title, odds, defeat, notes, warning)


def _weapon_for(game: Game, sheet: Sheet, skill_attack: AttackVerb) -> str:
    """The held weapon that a skill's attack can be made with, if the skill asks for a kind."""
    items = (game.cards.item[card.name] for card in sheet.cards if card.kind == "item")
    fitting = (
        i.name for i in items if i.attack and {i.attack.type, *i.traits} & {*skill_attack.using}
    )
    return next(fitting, "")


def _unknown(what: str) -> Refusal:
    return Refusal(
        f"I do not know {what}. Name the dice instead, or set them.", hint=Hint.SET_FIGURE
    )


def _title(
    game: Game,
    attacker: arguments.Combatant,
    arms: weapons.ChosenWeapon,
    target: arguments.Combatant,
) -> str:
    who = attacker.name
    if arms.skill:
        who += f" with {arms.skill}"
    elif arms.item:
        who += f" with {arms.item}"
    return f"{who} against {game.show(target.figure) if target.figure else target.name}"


def _notes(matchup: _Matchup, typed_distance: int | None) -> list[str]:
    weapon, notes = matchup.weapon, []
    if matchup.distance:
        notes.append(f"At a distance of {matchup.distance}.")
    elif weapon.type == "ranged":
        notes.append("I assume that the attack has enough range.")
    elif typed_distance:
        notes.append("Melee ignores distance, so I assume that the target is in reach.")
    attack = weapon.pool + matchup.bonuses.dice
    defense = matchup.against.defense_pool(matchup.defense)
    notes.append(f"{spell(attack).capitalize()} against {spell(defense)}.")
    if weapon.surges:
        notes.append("Surges are spent for the most damage.")
    return notes
