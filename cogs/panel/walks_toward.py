"""Walks that get as near as they can to a place that is out of reach this turn."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from cogs.panel.move_and_act import Approaches
from cogs.panel.offer_types import Offer, Tone
from rules.attack import legal_targets
from rules.board import pathfinding
from rules.board.model import Space
from rules.figures import positions
from rules.legal import walks
from rules.legal.quest_actions import Site
from rules.legal.walks import WalkOption
from rules.movement import walking
from rules.moves.play.walk import Walk
from rules.text import names


class WalksToward:
    """Picks, from a figure's legal walks, the one that ends nearest to a site."""

    def __init__(self, approaches: Approaches) -> None:
        self.approaches = approaches
        self.game, self.figure = approaches.game, approaches.figure
        grid = positions.grid(self.game)
        assert grid
        self.grid = grid

    def sites(self, sites: Iterable[Site]) -> Iterator[Offer]:
        """An offer for each site. Sites that lie the same way share one."""
        by_walk: dict[Walk, list[tuple[int, Site]]] = {}
        for site in sites:
            if best := self._best_walk(site):
                distance_left, walk = best
                by_walk.setdefault(walk, []).append((distance_left, site))
        for walk, ahead in by_walk.items():
            label = f"Toward {_described(site for _, site in ahead)}"
            actions = dict.fromkeys(site.action for _, site in ahead if site.action)
            later = [f"Once there: {', '.join(actions)}"] if actions else []
            facts = [f"Stops at {walk.to}, {min(ahead)[0]} away", *later]
            yield Offer(label, walk, Tone.ACT, self.approaches.detail(facts, walk))

    def nearest_enemy(self) -> list[Offer]:
        """The walk for a figure that has nobody to attack yet."""
        enemies = legal_targets.enemies(self.game, self.figure)
        sites = [Site("", enemy.name, enemy.spaces, 1) for enemy in enemies if enemy.spaces]
        costs = self._costs_from_here(sites, safely=True)
        if cut_off := [site for site in sites if site not in costs]:
            costs |= self._costs_from_here(cut_off, safely=False)
        nearest = sorted(costs, key=lambda site: (costs[site], site))
        return list(self.sites(nearest[:1]))

    def _costs_from_here(self, sites: list[Site], safely: bool) -> dict[Site, int]:
        """The movement points to within reach of each site that the figure has a way to."""
        near = {site: self.grid.distances(site.spaces, site.within) for site in sites}
        goals = {space for spaces in near.values() for space in spaces}
        costs = pathfinding.costs_from(self.grid, self._mover, self.figure.spaces, goals, safely)
        return {
            site: min(costs[space] for space in reached)
            for site, spaces in near.items()
            if (reached := costs.keys() & spaces)
        }

    def _costs_to(self, site: Site, starts: Collection[Space]) -> dict[Space, int]:
        """The movement points from each start to within reach of the site.

        The way leads through lava or a pit only if the figure has no other.
        """
        near = self.grid.distances(site.spaces, site.within)
        safe = pathfinding.costs_to(self.grid, self._mover, near, starts)
        if safe.keys().isdisjoint(self.figure.spaces):
            return pathfinding.costs_to(self.grid, self._mover, near, starts, safely=False)
        return safe

    @cached_property
    def _mover(self) -> pathfinding.Mover:
        return walking.mover(self.game, self.figure)

    @cached_property
    def _safe_walks(self) -> list[WalkOption]:
        """The legal walks that cost no fatigue and do no harm."""
        legal = walks.walks(self.approaches.table, self.figure)
        return [walk for walk in legal if not (walk.fatigue or walk.route.damage)]

    def _best_walk(self, site: Site) -> tuple[int, Walk] | None:
        """How far is left after the best walk, and that walk. None if no walk gets nearer."""
        here = self.figure.spaces
        left = self._costs_to(site, {*here, *(at for w in self._safe_walks for at in w.spaces)})
        endings = [
            (left[space], walk.route.cost, walk.spaces, walk.move)
            for walk in self._safe_walks
            for space in walk.spaces
            if space in left
        ]
        if not endings:
            return None
        points, *_, move = min(endings, key=lambda ending: ending[:3])
        gets_nearer = all(points < left[space] for space in here if space in left)
        return (points + site.within, move) if gets_nearer else None


def _described(sites: Iterable[Site]) -> str:
    """Name the sites, as in "the Beacon at K1 and the face-down tokens at B10 and H4"."""
    alike: dict[str, list[str]] = {}
    for site in sites:
        alike.setdefault(site.what, []).append(site.name)
    return names.listed(_things_at(what, spaces) for what, spaces in alike.items())


def _things_at(what: str, spaces: list[str]) -> str:
    if not what:
        return names.listed(spaces)
    return f"the {what}{'s' if len(spaces) > 1 else ''} at {names.listed(spaces)}"
