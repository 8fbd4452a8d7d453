"""One figure's odds from each space that it could attack from."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.attack import bonuses
from rules.attack.bonuses import ActiveModifier, AttackContext, CandidateModifier
from rules.attack.damage_odds import Odds, TooMuchWork
from rules.board.model import Footprint
from rules.cards.schema.power_types import Weapon
from rules.figures.selectors import assume_no
from rules.odds import hypothetical, matchups
from rules.odds.matchups import Matchup
from rules.state import Figure, Game
from rules.state.cached_game import CachedGame


class _TargetModifiers(NamedTuple):
    """The modifiers against one target, before the attacker's space is chosen."""

    attack_context: AttackContext
    found: list[ActiveModifier]
    """Those that apply from any space."""
    positional: list[CandidateModifier]
    """Those that must be checked for each space."""


class OddsBySpace:
    """One figure's chances to wound from different spaces. It is valid until the game changes.

    Modifiers are checked once per target. Only those that depend on position are checked per space.
    """

    def __init__(self, game: Game, attacker: Figure) -> None:
        self._game, self._attacker = hypothetical.with_figures(game), attacker
        self._known: dict[tuple[Weapon, int], _TargetModifiers] = {}
        self._moved: dict[Footprint, CachedGame] = {}
        self._matchups: dict[tuple[Weapon, int, Footprint], Matchup | None] = {}

    def odds(self, weapon: Weapon, target: Figure, spaces: Footprint) -> Odds | None:
        """The chance of each amount of damage from `spaces`, or None if that is not known."""
        matchup = self._matchup_from(weapon, target, spaces)
        try:
            return matchups.odds_of(matchup) if matchup else None
        except TooMuchWork:
            return None

    def at_distance(self, weapon: Weapon, target: Figure, distance: int) -> Odds | None:
        """The odds from any space at this distance. It assumes that moving changes no aura."""
        matchup = self._matchup_from(weapon, target, self._attacker.spaces)
        if matchup and weapon.type == "ranged":
            matchup = matchup._replace(distance=distance)
        try:
            return matchups.odds_of(matchup) if matchup else None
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

    def _matchup_from(self, weapon: Weapon, target: Figure, spaces: Footprint) -> Matchup | None:
        key = weapon, target.id, spaces
        if key not in self._matchups:
            self._matchups[key] = self._new_matchup(weapon, target, spaces)
        return self._matchups[key]

    def _new_matchup(self, weapon: Weapon, target: Figure, spaces: Footprint) -> Matchup | None:
        sheet = self._game.sheet(target)
        if sheet.defense is None:
            return None
        attack_context, found, positional = self._modifiers_against(weapon, target)
        if spaces not in self._moved:
            self._moved[spaces] = hypothetical.moved(self._game, self._attacker, spaces)
        game = self._moved[spaces]
        attack_context = attack_context._replace(attacker=game.find(self._attacker.id))
        found = found + bonuses.active_modifiers(game, attack_context, positional, assume_no)
        return matchups.matchup_of(game, attack_context, found, weapon, target, sheet.defense_pool)

    def _modifiers_against(self, weapon: Weapon, target: Figure) -> _TargetModifiers:
        if (weapon, target.id) not in self._known:
            game, attacker = self._game, self._attacker
            item = matchups.card_of(game, game.sheet(attacker), weapon)
            attack_context = matchups.context_for(game, attacker, weapon, item, target)
            candidates = list(bonuses.candidate_modifiers(game, attack_context))
            positional = [b for b in candidates if matchups.depends_on_position(b.modifier)]
            steady = [b for b in candidates if not matchups.depends_on_position(b.modifier)]
            found = bonuses.active_modifiers(game, attack_context, steady, assume_no)
            self._known[weapon, target.id] = _TargetModifiers(attack_context, found, positional)
        return self._known[weapon, target.id]


@lru_cache(maxsize=2048)
def _to_wound(matchup: Matchup) -> Fraction:
    return 1 - matchups.odds_of(matchup).dealt.get(0, Fraction())
