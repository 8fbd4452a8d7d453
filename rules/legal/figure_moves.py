"""What one figure can do from where it stands."""

from collections.abc import Iterator

from rules.attack import legal_targets, weapons
from rules.attack.weapons import ChosenWeapon
from rules.board.model import TokenKind, span
from rules.cards.values import Condition, Kind
from rules.context import Context
from rules.figures import conditions, health
from rules.legal import cards, strict, turn_limits
from rules.movement import doors
from rules.moves.base import Move
from rules.moves.play.actions import Rest, Revive, Search, ShakeOff, Special, UseDoor
from rules.moves.play.attack import DeclareAttack
from rules.state import Figure, Game
from rules.state.table import Table
from rules.tokens import map_tokens
from rules.turns import action_limits


def actions(table: Table, figure: Figure) -> list[Move]:
    """All that the figure can do without walking: attacks, cards and the other actions."""
    if turn_limits.why_not_now(table.game, figure):
        return []
    others = (m for m in other_candidates(table, figure) if strict.is_legal(table, None, m))
    return [*attacks(table, figure), *cards.powers(table, figure), *others]


def other_candidates(table: Table, figure: Figure) -> Iterator[Move]:
    """The actions besides attacks and powers, such as resting. The caller keeps the legal ones."""
    yield from _shake_offs(table.game, figure)
    if action_limits.can_act(table.game, figure):
        yield from _plain_actions(table, figure)


def usable_weapons(game: Game, figure: Figure) -> dict[str, ChosenWeapon]:
    """The weapons and attack skills that it may use now, by the attack's `using`."""
    if not turn_limits.may_attack(game, figure):
        return {}
    sheet, held = game.sheet(figure), weapons.held(game, figure)
    choices = [*(held if len(held) > 1 else [""]), *weapons.strikes(sheet)]
    return {using: weapons.choose_weapon(game, sheet, using, using in held) for using in choices}


def attacks(table: Table, figure: Figure) -> list[DeclareAttack]:
    """An attack for each weapon and target. One with no target is for a monster not tracked."""
    return [a for a in attack_candidates(table.game, figure) if strict.is_legal(table, None, a)]


def attack_candidates(game: Game, figure: Figure) -> Iterator[DeclareAttack]:
    """The attacks on targets in reach and in sight. The caller keeps the legal ones."""
    enemies = legal_targets.enemies(game, figure)
    for using, weapon in usable_weapons(game, figure).items():
        for target in legal_targets.legal(game, figure, weapon, enemies):
            yield DeclareAttack(figure.id, using, target.id)
        if legal_targets.may_be_untracked(game, figure):
            yield DeclareAttack(figure.id, using)


def _shake_offs(game: Game, figure: Figure) -> Iterator[Move]:
    for condition in figure.conditions:
        if condition in conditions.DISCARDED_BY_AN_ACTION and condition is not Condition.BURNING:
            yield ShakeOff(figure.id, condition)
    for other in game.standing:
        if Condition.BURNING in other.conditions and not other.opposes(figure):
            yield ShakeOff(figure.id, Condition.BURNING, other.id)


def _plain_actions(table: Table, figure: Figure) -> Iterator[Move]:
    game = table.game
    if figure.kind in (Kind.HERO, Kind.ALLY):
        fallen = (hero for hero in game.heroes if health.may_be_down(Context(table), hero))
        yield from (Revive(figure.id, hero.id) for hero in fallen)
    if not figure.spaces:
        yield UseDoor(figure.id)
    else:
        yield from (UseDoor(figure.id, span(d.edges[0])) for d in doors.within_reach(game, figure))
    if figure.kind is Kind.ALLY:
        yield Special(figure.id)
    if figure.kind is Kind.HERO:
        if not figure.spaces:
            yield Search(figure.id)
        for token in map_tokens.on_map(game, TokenKind.SEARCH) if figure.spaces else ():
            if map_tokens.within_reach(game, figure, token):
                yield Search(figure.id, str(token.at))
        if not action_limits.turn_of(game, figure).resting:
            yield Rest(figure.id)
