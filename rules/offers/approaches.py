"""What a figure on a map could do after walking, each with the best way there."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, cached_property

from msgspec import structs

from rules.board import lattice
from rules.board.grid import grid_of
from rules.board.model import BarrierKind, Space, TokenKind, span
from rules.cards.powers import Weapon
from rules.cards.values import Kind
from rules.combat import forecast, targets
from rules.dice import SIDES
from rules.encounter import doors, movement, stands, tokens
from rules.encounter.stands import Stand
from rules.figures import positions
from rules.moves.approach import Approach, Deed
from rules.moves.base import Move
from rules.moves.walk import Walk
from rules.offers import quest_errands
from rules.offers.model import Offer, Tone
from rules.offers.quest_errands import Site
from rules.powers import abilities
from rules.referee import Command, allowed
from rules.state import Figure, Ref
from rules.state.still import Still
from rules.state.table import Table
from rules.text import names

_Rank = tuple[bool, int, Fraction, int]
"""The hopeless last; else least fatigue first, then the best chance, then the shortest walk."""


class Approaches:
    """Geometry only proposes a stand. The action's own `check` has the last word on it."""

    def __init__(self, table: Table, figure: Figure) -> None:
        self.table, self.game, self.figure = table, Still.of(table.game), figure
        assert table.game.board
        self.grid = grid_of(table.game.board)
        self.stands = stands.within_reach(self.game, figure)
        self.chances = forecast.Chances(self.game, figure)

    @cached_property
    def _walk(self) -> int:
        """No stand is farther than this from where the figure is."""
        return max(stand.moves for stand in self.stands) + max(self.game.sheet(self.figure).shape)

    @cached_property
    def _trodden(self) -> int:
        return lattice.points({space for stand in self.stands for space in stand.spaces})

    def attacks(self, weapons: dict[str, Weapon]) -> list[Offer]:
        """`weapons` go by the name of their skill, the plain attack's being empty."""
        found: list[tuple[_Rank, Offer]] = []
        for using, weapon in weapons.items():
            near = positions.distances(
                self.game, self.figure.spaces, self._walk + _longest_reach(weapon)
            )
            for target in targets.enemies(self.game, self.figure):
                if any(space in near for space in target.spaces):
                    found.extend(self._attacks_on(target, using, weapon))
        return [offer for _, offer in sorted(found, key=lambda ranked: ranked[0])]

    def _attacks_on(
        self, target: Figure, using: str, weapon: Weapon
    ) -> Iterator[tuple[_Rank, Offer]]:
        game, figure = self.game, self.figure
        limit = _longest_reach(weapon) + (0 if weapon.type == "melee" else 2 * self._walk)
        away = self.grid.distances(target.spaces, limit, among=self._trodden)
        lines = positions.sightlines(game, ignoring=[figure])
        plan = self._plan("attack", target.id, using)

        guide = {}
        if weapon.type == "ranged":
            guide = self.chances.by_distance(weapon, target, set(away.values()))

        def distance(stand: Stand) -> int:
            if len(stand.spaces) == 1:
                return away.get(stand.spaces[0], 0)
            return min((away[space] for space in stand.spaces if space in away), default=0)

        @cache
        def chance(stand: Stand) -> Fraction | None:
            return self.chances.to_wound(weapon, target, stand.spaces)

        @cache
        def works(stand: Stand) -> bool:
            return lines.sees_from(stand.spaces, target.spaces) and self._works(plan, stand)

        def best(options: list[Stand]) -> Stand | None:
            """Fatigue is spent only to make an attack possible, never to improve it."""
            if weapon.type == "melee":
                return next(filter(works, options), None)
            hopeful = [stand for stand in options if guide.get(distance(stand))]
            hopeful.sort(key=lambda stand: (stand.fatigue, -guide[distance(stand)]))
            return next(filter(works, hopeful), None)

        here, *elsewhere = self.stands
        if weapon.type == "melee":
            elsewhere = [s for s in elsewhere if 0 < distance(s) <= (2 if weapon.reach else 1)]
        if works(here):
            chosen = [here]
            if weapon.type == "ranged":
                better = best([s for s in elsewhere if not s.fatigue])
                if better and (chance(better) or 0) > (chance(here) or 0):
                    chosen.append(better)
        else:
            chosen = _worth_offering(elsewhere, best)
        for stand in chosen:
            odds, name = chance(stand), target.name
            facts = [] if odds is None else [f"{round(100 * odds)}% to wound"]
            facts.append(_price(stand))
            if steps := distance(stand):
                facts.append(f"distance {steps}")
            offer = self._offer(f"{using}: {name}" if using else name, plan, stand, facts)
            yield (odds == 0, stand.fatigue, -(odds or Fraction()), stand.moves), offer

    def errands(self, opens_doors: bool) -> list[Offer]:
        """The fallen, tokens and doors. Those at hand have a button, apart from objectives."""
        game, figure = self.game, self.figure
        found = list(self._quest_actions())
        for hero in game.heroes:
            if hero.defeated and hero.spaces:
                near = positions.distances(game, hero.spaces, 1)
                found += self._errand(f"Revive {hero.name}", self._plan("revive", hero.id), near)
        for token in tokens.on_map(game, TokenKind.SEARCH):
            found += self._searches(token.at)
        for token in tokens.on_map(game, TokenKind.OBJECTIVE):
            # A quest file says itself what can be done at its objectives.
            if figure.kind is not Kind.FAMILIAR and game.encounter is None:
                near = positions.distances(game, (token.at,), 1)
                plan = self._plan("objective", str(token.at))
                found += self._errand(f"Objective at {token.at}", plan, near)
        if opens_doors:
            found += self._doors()
        return found

    def _quest_actions(self) -> Iterator[Offer]:
        """Where a place cannot be reached without fatigue, also the walk that gets nearest."""
        free = {space for stand in self.stands if not stand.fatigue for space in stand.spaces}
        far = {site.name: site for site in quest_errands.landmarks(self.game)}
        for site in quest_errands.sites(self.table):
            plan = self._plan("power", "", site.action)
            near = positions.distances(self.game, site.spaces, site.within)
            errands = self._errand(f"{site.action} at {site.name}", plan, near)
            for offer in errands:
                assert isinstance(offer.move, Move)
                yield offer._replace(move=Command(offer.move, answers={"tk": site.name}))
            if not free.isdisjoint(near):
                if errands:
                    far.pop(site.name, None)
            elif self._works(plan, Stand(0, False, 0, site.spaces[:1])):
                far[site.name] = site
        yield from self._walks_toward(far.values())

    def _walks_toward(self, sites: Iterable[Site]) -> Iterator[Offer]:
        """Places that lie the same way share a walk."""
        shared: dict[Space, list[tuple[int, Site]]] = {}
        for site in sites:
            if end := self._nearest_to(site):
                steps, space = end
                shared.setdefault(space, []).append((steps, site))
        for space, ahead in shared.items():
            label = f"Toward {quest_errands.described(site for _, site in ahead)}"
            actions = dict.fromkeys(site.action for _, site in ahead if site.action)
            detail = " · ".join((f"Stops at {space}, {min(ahead)[0]} away", *actions))
            yield Offer(label, Walk(self.figure.id, to=str(space)), Tone.ACT, detail)

    @cached_property
    def _safe_walks(self) -> dict[Space, int]:
        """What each space costs to reach, with no fatigue and no harm."""
        ways = movement.ways(self.game, self.figure, True).items()
        return {to: way.route.cost for to, way in ways if not (way.fatigue or way.route.damage)}

    def _nearest_to(self, site: Site) -> tuple[int, Space] | None:
        """How far is left after the best walk, and where that ends. None if it gains nothing."""
        away = positions.distances(self.game, site.spaces)
        ends = [
            (max(away[space], site.within), cost, space)
            for space, cost in self._safe_walks.items()
            if space in away
        ]
        if not ends:
            return None
        steps, _, space = min(ends)
        gains = steps < min(away.get(here, steps + 1) for here in self.figure.spaces)
        return (steps, space) if gains else None

    def _searches(self, at: Space) -> Iterator[Offer]:
        game, figure = self.game, self.figure
        if figure.kind is Kind.HERO:
            near = positions.distances(game, (at,), 1)
            yield from self._errand(f"Search {at}", self._plan("search", str(at)), near)
        for name, ability in abilities.usable(game, figure).items():
            if ability.kind == "search":
                near = positions.distances(game, (at,), ability.radius)
                for offer in self._errand(f"{name} {at}", self._plan("ability", "", name), near):
                    assert isinstance(offer.move, Move)
                    yield offer._replace(move=Command(offer.move, answers={"s": str(at)}))

    def _doors(self) -> Iterator[Offer]:
        verbs = {
            BarrierKind.DOOR: "Open the door",
            BarrierKind.OVERGROWTH: "Clear overgrowth",
            BarrierKind.OPEN: "Close the door",
        }
        reached = {space for stand in self.stands for space in stand.spaces}
        for kind, verb in verbs.items():
            for door in doors.on_map(self.game):
                if door.kind is kind and (near := doors.beside(self.game, door) & reached):
                    at = span(door.edges[0])
                    yield from self._errand(f"{verb} {at}", self._plan("door", at), near)

    def _errand(self, label: str, plan: Approach, near: Iterable[Space]) -> list[Offer]:
        def cheapest(options: list[Stand]) -> Stand | None:
            return next((stand for stand in options if self._works(plan, stand)), None)

        spaces = set(near)
        options = [stand for stand in self.stands if not spaces.isdisjoint(stand.spaces)]
        chosen = _worth_offering(options, cheapest)
        if plan.deed != "objective":
            chosen = [stand for stand in chosen if stand.moves]
        return [self._offer(label, plan, stand, [_price(stand)]) for stand in chosen]

    def _plan(self, deed: Deed, about: Ref, using: str = "") -> Approach:
        """An approach with its walk yet to be filled in."""
        return Approach(self.figure.id, deed, "", about=about, using=using)

    def _works(self, plan: Approach, stand: Stand) -> bool:
        there = self.game.with_figure_at(self.figure, stand.spaces)
        return allowed(structs.replace(self.table, game=there), plan.action())

    def _offer(self, label: str, plan: Approach, stand: Stand, facts: list[str]) -> Offer:
        detail = " · ".join(facts)
        if not stand.moves:
            return Offer(f"{label}, from here", plan.action(), Tone.ACT, detail)
        to = span(stand.spaces)
        move = structs.replace(plan, to=to, fatigue=stand.fatigue)
        # The same space may be offered twice, by an action and by fatigue.
        price = f" 💧{stand.fatigue}" if stand.fatigue else ""
        return Offer(f"{label}, from {to}{price}", move, Tone.ACT, detail)


def _worth_offering(
    options: list[Stand], best: Callable[[list[Stand]], Stand | None]
) -> list[Stand]:
    """The best stand and, if that takes a move action, the best that saves it by fatigue."""
    first = best(options)
    if first is None:
        return []
    if first.takes_action and (second := best([s for s in options if not s.takes_action])):
        return [first, second]
    return [first]


def _price(stand: Stand) -> str:
    if not stand.moves:
        return "no move"
    moves = names.counted(stand.moves, "move")
    if not stand.fatigue:
        return moves
    if stand.takes_action:
        return f"{moves}: action and {stand.fatigue} fatigue"
    return f"{moves}: {stand.fatigue} fatigue, no action"


def _longest_reach(weapon: Weapon) -> int:
    """With room for what cards add. A typed attack can still name a target beyond it."""
    if weapon.type == "melee":
        return 2
    rolled = sum(max(side.range for side in SIDES[die]) for die in weapon.pool)
    return rolled + weapon.range + sum(surge.range for surge in weapon.surges) + 4
