"""The actions other than moving that a figure could take, and where it could take them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rules.attack import legal_targets
from rules.board.model import BarrierKind, Footprint, Space, TokenKind, span
from rules.cards.schema.power_types import Weapon
from rules.cards.values import Condition, Kind
from rules.engine.referee import Command
from rules.figures import positions, recovery
from rules.legal import figure_moves
from rules.movement import doors
from rules.moves.base import Move
from rules.moves.play.actions import Rest, Revive, Search, ShakeOff, UseDoor
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.move_and_act import Approach
from rules.moves.play.use_power import UsePower
from rules.odds.by_space import OddsBySpace
from rules.player import cards
from rules.player.activation import distances, lateness
from rules.player.activation.distances import nearest
from rules.player.activation.places import Heading
from rules.player.activation.situation import USUAL_DAMAGE, Situation
from rules.player.activation.targets import Target
from rules.player.cards.prices import FATIGUE
from rules.player.thinking import Option
from rules.state import Figure
from rules.tokens import map_tokens
from rules.turns import action_limits

SEARCH = 3.0
REST_IN_A_TEAM = 2.0
"""How much more a party that plays as a team values a rest, which pays for next turn's skills."""
REVIVE_IN_TIME, REVIVE_LATE = 9.0, 6.0
"""A hero who is revived before their turn still gets to take it."""
NO_TIME_TO_REVIVE = 0.5
"""The share of a revival's worth for a runner with no round to spare, or one that is late."""
CURES = {Condition.BURNING: 2.5, Condition.BLEEDING: 1.5}
LONGEST_SHOT = 9
SHARE_WHEN_LATE = 0.25
"""The share of its worth that a search or a straggler has for a figure that is late."""
SHARE_WHEN_SPARED = 0.5
"""The share of its worth that the heroes' errand has for an ally that is needed for its own."""


class Deed(NamedTuple):
    """An action, and what it is worth from each place. It is 0 where it cannot be done."""

    move: Move | Command
    worth_from: Callable[[Footprint], float]
    target: Figure | None = None
    """The figure that must be in sight, if it is an attack."""


def deeds(
    situation: Situation, figure: Figure, targets: Sequence[Target], heading: Heading | None
) -> list[Deed]:
    if not action_limits.can_act(situation.game, figure):
        return []
    is_late = lateness.is_late(situation, figure)
    found = list(_errands(situation, figure))
    for attack in _attacks(situation, figure, targets):
        assert attack.target
        can_wait = is_late and lateness.is_straggler(situation, figure, attack.target)
        found.append(_discount_for_lateness(attack) if can_wait else attack)
    found += _self_care(situation, figure)
    if heading and heading.way.through_doors:
        found += _doors_ahead(situation, figure, heading)
    if figure.kind in (Kind.HERO, Kind.ALLY):
        found += _revivals(situation, figure)
    if figure.kind is Kind.HERO:
        worth = SEARCH / max(0.7, situation.haste) * (SHARE_WHEN_LATE if is_late else 1)
        for token in map_tokens.on_map(situation.game, TokenKind.SEARCH):
            search = Search(figure.id, str(token.at))
            found.append(_at(search, _beside(situation, (token.at,)), worth))
    options = cards.card_actions(situation.thinking, figure, targets)
    return found + [_card(figure, option) for option in options]


def _discount_for_lateness(deed: Deed) -> Deed:
    return deed._replace(worth_from=lambda place: SHARE_WHEN_LATE * deed.worth_from(place))


def _card(figure: Figure, option: Option) -> Deed:
    """A card's action, without any walk before it, since the planner prices that."""
    move = option.move.move
    if isinstance(move, Approach):
        return Deed(move.action(), lambda place: option.worth if span(place) == move.to else 0.0)
    return _on_the_spot(option.move, figure, option.worth)


def _at(move: Move, spaces: Collection[Space], worth: float) -> Deed:
    wanted = frozenset(spaces)
    return Deed(move, lambda place: 0.0 if wanted.isdisjoint(place) else worth)


def _on_the_spot(move: Move | Command, figure: Figure, worth: float) -> Deed:
    return Deed(move, lambda place: worth if place == figure.spaces else 0.0)


def _beside(situation: Situation, spaces: Footprint) -> Collection[Space]:
    return situation.grid.distances(spaces, 1).keys()


def _errands(situation: Situation, figure: Figure) -> Iterator[Deed]:
    """Every errand that it can run, even one that another figure is heading for."""
    for errand in situation.errands:
        if errand.ready and figure.id in errand.doers:
            is_spared = figure.id not in situation.sparing_the_ally(errand).doers
            worth = errand.worth * (SHARE_WHEN_SPARED if is_spared else max(1, situation.haste))
            if errand.power:
                yield _at(UsePower(figure.id, errand.power), errand.spaces, worth)
            elif errand.action == "search":
                for token in map_tokens.on_map(situation.game, TokenKind.SEARCH):
                    spaces = errand.spaces.intersection(_beside(situation, (token.at,)))
                    yield _at(Search(figure.id, str(token.at)), spaces, worth)
            elif errand.action == "open door":
                for door in doors.on_map(situation.game):
                    if door.kind is BarrierKind.DOOR:
                        spaces = errand.spaces & doors.beside(situation.game, door)
                        yield _at(UseDoor(figure.id, span(door.edges[0])), spaces, worth)


def _attacks(situation: Situation, figure: Figure, targets: Sequence[Target]) -> Iterator[Deed]:
    game = situation.game
    chances = OddsBySpace(game, figure)
    for using, chosen in figure_moves.usable_weapons(game, figure).items():
        for target in targets if chosen.weapon else ():
            assert chosen.weapon
            if not legal_targets.hidden(game, target.figure):
                attack = DeclareAttack(figure.id, using, target.figure.id)
                worth_from = _attack_worth(situation, figure, chances, chosen.weapon, target)
                yield Deed(attack, worth_from, target.figure)


def _attack_worth(
    situation: Situation, figure: Figure, chances: OddsBySpace, weapon: Weapon, target: Target
) -> Callable[[Footprint], float]:
    away = distances.counted_from(situation.grid.lattice, target.figure.spaces)
    in_melee = situation.game.sheet(figure).melee_reach(weapon)
    reach = LONGEST_SHOT if weapon.type == "ranged" else in_melee

    @cache
    def at_distance(steps: int) -> float:
        odds = chances.at_distance(weapon, target.figure, steps)
        return target.worth(odds) if odds else USUAL_DAMAGE / steps

    def worth_from(place: Footprint) -> float:
        steps = nearest(away, place)
        return at_distance(steps) if 0 < steps <= reach else 0.0

    return worth_from


def _self_care(situation: Situation, figure: Figure) -> Iterator[Deed]:
    for condition in figure.conditions:
        if condition in CURES:
            other = figure.id if condition is Condition.BURNING else None
            yield _on_the_spot(ShakeOff(figure.id, condition, other), figure, CURES[condition])
    if figure.kind is Kind.HERO and not action_limits.turn_of(situation.game, figure).resting:
        worth = FATIGUE * figure.fatigue + 1.5 * (Condition.WEAKENED in figure.conditions)
        worth *= REST_IN_A_TEAM if situation.style.teamwork else 1
        yield _on_the_spot(Rest(figure.id), figure, worth)


def _revivals(situation: Situation, figure: Figure) -> Iterator[Deed]:
    weight = _weight_of_reviving(situation, figure)
    for hero in situation.game.heroes:
        if hero.defeated and hero.spaces and not recovery.is_barred(situation.game, hero):
            spaces = set(_beside(situation, hero.spaces)).difference(hero.spaces)
            worth = REVIVE_LATE if hero.acted else REVIVE_IN_TIME
            yield _at(Revive(figure.id, hero.id), spaces, weight * worth)


def _weight_of_reviving(situation: Situation, figure: Figure) -> float:
    """A revival wins the party a turn, so haste adds to it, unless the quest cannot wait."""
    task, spare = situation.assigned.get(figure.id), situation.thinking.spare_rounds
    if task and len(task.errand.doers) == 1 and lateness.is_late(situation, figure):
        return NO_TIME_TO_REVIVE
    if task and task.leads and task.errand.ready:
        if spare is not None and spare < 1:
            return NO_TIME_TO_REVIVE
        if len(task.errand.doers) == 1:
            return 1.0
    return max(1, situation.haste)


def _doors_ahead(situation: Situation, figure: Figure, heading: Heading) -> Iterator[Deed]:
    """The closed doors on its way. Opening one is worth a little more than the move it replaces."""
    lane = {*heading.way.lane(slack=1), *figure.spaces}
    worth = 0.5 + heading.per_point * distances.DOOR_COST
    for door in doors.on_map(situation.game):
        if door.kind is BarrierKind.DOOR and any(
            _crosses(heading, lane, edge) for edge in door.edges
        ):
            opening = UseDoor(figure.id, span(door.edges[0]))
            yield _at(opening, doors.beside(situation.game, door), worth)


def _crosses(heading: Heading, lane: Collection[Space], edge: Footprint) -> bool:
    """Whether the side of this edge that is nearer to the goal is on the way there."""
    return min(edge, key=lambda space: nearest(heading.way.costs, (space,))) in lane


def sight_check(situation: Situation, figure: Figure) -> Callable[[Deed, Footprint], bool]:
    """Return a test of whether the figure would see a deed's target from a place."""
    lines = positions.sightlines(situation.game, ignoring=[figure])
    return lambda deed, place: not deed.target or lines.sees_from(place, deed.target.spaces)
