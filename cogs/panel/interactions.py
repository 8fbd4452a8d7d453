"""The doors, tokens, fallen heroes and quest actions that a figure can walk to."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from cogs.panel import quest_actions
from cogs.panel.move_and_act import Approaches, price, worth_offering
from cogs.panel.offer_types import Offer, Tone
from cogs.panel.quest_actions import Site
from rules.attack import legal_targets
from rules.board import pathfinding
from rules.board.model import BarrierKind, Space, TokenKind, span
from rules.cards.values import Kind
from rules.engine.referee import Command
from rules.figures import positions
from rules.movement import doors, walking
from rules.movement.action_positions import ActionPosition
from rules.moves.base import Move
from rules.moves.play.move_and_act import Approach
from rules.moves.play.walk import Walk
from rules.powers import legacy_abilities
from rules.tokens import map_tokens


class Interactions:
    def __init__(self, approaches: Approaches) -> None:
        self.approaches = approaches
        self.table, self.game, self.figure = approaches.table, approaches.game, approaches.figure

    def offers(self, opens_doors: bool) -> list[Offer]:
        """The fallen, tokens and doors. Those at hand have a button, apart from objectives."""
        game, figure = self.game, self.figure
        found = list(self._quest_actions())
        for hero in game.heroes:
            if hero.defeated and hero.spaces:
                near = positions.distances(game, hero.spaces, 1)
                found += self._errand(
                    f"Revive {hero.name}", self.approaches.plan("revive", hero.id), near
                )
        for token in map_tokens.on_map(game, TokenKind.SEARCH):
            found += self._searches(token.at)
        for token in map_tokens.on_map(game, TokenKind.OBJECTIVE):
            # A quest file says itself what can be done at its objectives.
            if figure.kind is not Kind.FAMILIAR and game.encounter is None:
                near = positions.distances(game, (token.at,), 1)
                plan = self.approaches.plan("objective", str(token.at))
                found += self._errand(f"Objective at {token.at}", plan, near)
        if opens_doors:
            found += self._doors()
        return found

    def _quest_actions(self) -> Iterator[Offer]:
        """Where a place cannot be reached without fatigue, also the walk that gets nearest."""
        free = {
            space for stand in self.approaches.stands if not stand.fatigue for space in stand.spaces
        }
        far = {site.name: site for site in quest_actions.landmarks(self.game)}
        for site in quest_actions.sites(self.table):
            plan = self.approaches.plan("power", "", site.action)
            near = positions.distances(self.game, site.spaces, site.within)
            errands = self._errand(f"{site.action} at {site.name}", plan, near)
            for offer in errands:
                assert isinstance(offer.move, Move)
                yield offer._replace(move=Command(offer.move, answers={"tk": site.name}))
            if not free.isdisjoint(near):
                if errands:
                    far.pop(site.name, None)
            elif self.approaches.works(plan, ActionPosition(0, False, 0, site.spaces[:1])):
                far[site.name] = site
        yield from self._walks_toward(far.values())

    def toward_enemy(self) -> list[Offer]:
        """For a figure with nobody to attack yet: the walk toward its nearest enemy."""
        reachable = []
        for enemy in legal_targets.enemies(self.game, self.figure):
            site = Site("", enemy.name, enemy.spaces, 1)
            if enemy.spaces and (costs := self._costs_to(site, self.figure.spaces)):
                reachable.append((min(costs.values()), site))
        return list(self._walks_toward([min(reachable)[1]])) if reachable else []

    def _costs_to(self, site: Site, starts: Collection[Space]) -> dict[Space, int]:
        """The movement points from each start to within reach of the site.

        The way leads through lava or a pit only if the figure has no other.
        """
        grid = positions.grid(self.game)
        assert grid
        near = grid.distances(site.spaces, site.within)
        safe = pathfinding.costs_to(grid, self._mover, near, starts)
        if safe.keys().isdisjoint(self.figure.spaces):
            return pathfinding.costs_to(grid, self._mover, near, starts, safely=False)
        return safe

    @cached_property
    def _mover(self) -> pathfinding.Mover:
        return walking.mover(self.game, self.figure)

    def _walks_toward(self, sites: Iterable[Site]) -> Iterator[Offer]:
        """Places that lie the same way share a walk."""
        shared: dict[Space, list[tuple[int, Site]]] = {}
        for site in sites:
            if end := self._nearest_to(site):
                steps, space = end
                shared.setdefault(space, []).append((steps, site))
        for space, ahead in shared.items():
            label = f"Toward {quest_actions.described(site for _, site in ahead)}"
            actions = dict.fromkeys(site.action for _, site in ahead if site.action)
            facts = [f"Stops at {space}, {min(ahead)[0]} away", *actions]
            walk = Walk(self.figure.id, to=str(space))
            yield Offer(label, walk, Tone.ACT, self.approaches.warned(facts, walk))

    @cached_property
    def _safe_walks(self) -> dict[Space, int]:
        """What each space costs to reach, with no fatigue and no harm."""
        ways = walking.legal_moves(self.game, self.figure, True).items()
        return {to: way.route.cost for to, way in ways if not (way.fatigue or way.route.damage)}

    def _nearest_to(self, site: Site) -> tuple[int, Space] | None:
        """How far is left after the best walk, and where that ends. None if it gains nothing."""
        left = self._costs_to(site, (*self._safe_walks, *self.figure.spaces))
        ends = [(left[to], cost, to) for to, cost in self._safe_walks.items() if to in left]
        if not ends:
            return None
        points, _, space = min(ends)
        gains = points < min(left.get(here, points + 1) for here in self.figure.spaces)
        return (points + site.within, space) if gains else None

    def _searches(self, at: Space) -> Iterator[Offer]:
        game, figure = self.game, self.figure
        if figure.kind is Kind.HERO:
            near = positions.distances(game, (at,), 1)
            yield from self._errand(f"Search {at}", self.approaches.plan("search", str(at)), near)
        for name, ability in legacy_abilities.usable(game, figure).items():
            if ability.kind == "search":
                near = positions.distances(game, (at,), ability.radius)
                for offer in self._errand(
                    f"{name} {at}", self.approaches.plan("ability", "", name), near
                ):
                    assert isinstance(offer.move, Move)
                    yield offer._replace(move=Command(offer.move, answers={"s": str(at)}))

    def _doors(self) -> Iterator[Offer]:
        verbs = {
            BarrierKind.DOOR: "Open the door",
            BarrierKind.OVERGROWTH: "Clear overgrowth",
            BarrierKind.OPEN: "Close the door",
        }
        reached = self.approaches.spaces
        for kind, verb in verbs.items():
            for door in doors.on_map(self.game):
                if door.kind is kind and (near := doors.beside(self.game, door) & reached):
                    at = span(door.edges[0])
                    yield from self._errand(f"{verb} {at}", self.approaches.plan("door", at), near)

    def _errand(self, label: str, plan: Approach, near: Iterable[Space]) -> list[Offer]:
        def cheapest(options: list[ActionPosition]) -> ActionPosition | None:
            return next((stand for stand in options if self.approaches.works(plan, stand)), None)

        chosen = worth_offering(self.approaches.on_any_of(near), cheapest)
        if plan.deed != "objective":
            chosen = [stand for stand in chosen if stand.moves]
        return [self.approaches.offer(label, plan, stand, [price(stand)]) for stand in chosen]
