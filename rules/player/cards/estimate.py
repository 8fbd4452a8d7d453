"""Estimates what a list of effects is worth, by reading it and not by playing it.

This module follows the verbs that branch: choices, tests, moves and attacks. Whoever makes a choice
is taken to make it well. `plain_effects.py` prices all the other verbs.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import TypeVar

from msgspec import structs

from rules.board.model import Footprint, Space
from rules.board.pathfinding import Route
from rules.cards.schema import power_types as verbs
from rules.cards.schema.power_types import Effect
from rules.cards.verbs.board_verbs import MoveVerb, PlaceVerb
from rules.cards.vocabulary import SideName, Term, Who
from rules.figures import positions
from rules.movement import teleport
from rules.odds.attribute_odds import chance_to_pass
from rules.player.cards import places, prices
from rules.player.cards.expected_attack import Blow, ExpectedAttacks
from rules.player.cards.imagined_game import ImaginedGame
from rules.player.cards.places import PlaceRatings
from rules.player.cards.plain_effects import PlainEffects
from rules.player.cards.prices import Prices
from rules.player.cards.rolled_attack import RolledAttacks
from rules.player.thinking import Thinking
from rules.player.tolls import toll_of
from rules.powers import effects as engine
from rules.powers.route_warnings import RouteWarnings
from rules.state import Figure, Game

MOST_EFFECTS = 400
"""How many effects one estimate reads. Any more count as nothing."""
MOST_DEPTH = 12
MOST_PICKS = 10
MOST_NUMBERS = 8
MOST_SPOTS = 3
_HAVE_MOVED = "#moved"
"""The role of figures that the card has moved. Stepping away afterward is too small to price."""
Key = TypeVar("Key", bound=Hashable)


def nested(term: object) -> Iterator[Term]:
    """Yield every verb, check and modifier inside a power or a list of effects."""
    if isinstance(term, Term):
        yield term
        term = structs.astuple(term)
    if isinstance(term, tuple | list):
        for part in term:
            if isinstance(part, Term | tuple):
                yield from nested(part)


def mentions(term: object, *kinds: type) -> bool:
    return any(isinstance(part, kinds) for part in nested(term))


def picked_by(effect: Effect) -> Who | None:
    """The description that players must choose among before the effect runs, if it has one."""
    who = getattr(effect, "who", None)
    return who if isinstance(who, Who) and who.pick else None


class Estimator:
    """Estimates effects for the bot's side, during one decision."""

    def __init__(self, thinking: Thinking, enemies: Sequence[prices.WeighedEnemy] = ()) -> None:
        self.thinking, self.places = thinking, PlaceRatings(thinking)
        self.price = Prices(thinking, enemies)
        self.expected = ExpectedAttacks(self.price)
        self._depth = self._effects_left = 0

    # These two refer back to the estimator. Keeping them would make a cycle, and so leave each
    # decision's whole view for the garbage collector.
    @property
    def rolled(self) -> RolledAttacks:
        return RolledAttacks(self.price, self.worth)

    @property
    def _plain(self) -> PlainEffects:
        return PlainEffects(self.price, self.places, self.expected, self.rolled, self.worth)

    def worth(self, effects: Sequence[Effect], now: ImaginedGame) -> float:
        if not self._depth:
            self._effects_left = MOST_EFFECTS
        if self._depth >= MOST_DEPTH:
            return 0.0
        self._depth += 1
        try:
            return self._read(list(effects), now)
        finally:
            self._depth -= 1

    def _read(self, rest: list[Effect], now: ImaginedGame) -> float:
        total = 0.0
        while rest and self._effects_left > 0:
            self._effects_left -= 1
            effect = rest.pop(0)
            if (branches := self._branching(effect, rest, now)) is not None:
                return total + branches
            match effect:
                case verbs.If():
                    rest[:0] = (
                        effect.then if now.selector.holds(effect.checks) else effect.otherwise
                    )
                case verbs.Repeat():
                    rest[:0] = effect.effects * min(MOST_NUMBERS, now.amount(effect.times))
                case verbs.Each():
                    rest[:0] = _for_each(now.figures(effect.who), effect.role, effect.effects)
                case _:
                    worth, now = self._plain.price(effect, now)
                    total += worth
        return total

    def _branching(self, effect: Effect, rest: list[Effect], now: ImaginedGame) -> float | None:
        """The worth of this effect and all after it, if it is one that can go several ways."""
        if who := picked_by(effect):
            return self.picks(effect, who, rest, now)[0]
        match effect:
            case verbs.Choose():
                return self._best(self.options(effect, rest, now), effect.by, now)
            case verbs.Remember() if effect.up_to is not None:
                return self._best(self.numbers(effect, rest, now), effect.by, now)
            case verbs.Test():
                return self._test(effect, rest, now)
            case verbs.AttackVerb() | MoveVerb() | PlaceVerb():
                figures = now.figures(effect.who)
                if len(figures) != 1:
                    each = _for_each(figures, "one", [structs.replace(effect, who="one")])
                    return self.worth([*each, *rest], now)
                if isinstance(effect, verbs.AttackVerb):
                    weapons = self.weapons(effect, figures[0], rest, now)
                    return self._best(weapons, effect.by, now)
                if figures[0].id in now.scope.roles.get(_HAVE_MOVED, ()) and not mentions(
                    rest, verbs.AttackVerb
                ):
                    return self.worth(rest, now)
                by = effect.by if isinstance(effect, MoveVerb) else None
                return self._best(self.moves(effect, figures[0], rest, now), by, now)
        return None

    def _best(self, ways: dict[Key, float], by: SideName | None, now: ImaginedGame) -> float:
        sign = self.price.sign(by or now.scope.side)
        return sign * max((sign * worth for worth in ways.values()), default=0.0)

    def picks(
        self, effect: Effect, who: Who, rest: list[Effect], now: ImaginedGame
    ) -> tuple[float, list[Figure]]:
        """The figures that are best chosen for the effect, and the worth of choosing them."""
        fitting, sign = now.figures(who), self.price.sign(who.by or now.scope.side)
        fitting = [f for f in now.selector.role("named") if f in fitting] or fitting
        if isinstance(effect, verbs.Test) and now.amount(who.pick) == 1:
            fitting = self.places.worth_a_card(fitting) or fitting
        effects = [structs.replace(effect, who="chosen"), *rest]

        def worth_of(chosen: list[Figure]) -> float:
            return self.worth(effects, now.with_role("chosen", chosen))

        most = now.amount(who.pick)
        if most >= len(fitting) and not who.optional:
            return worth_of(fitting), fitting
        if len(fitting) > MOST_PICKS:
            fitting.sort(key=lambda figure: not prices.enemies_near(now.game, figure))
        alone = [(worth_of([figure]), figure) for figure in fitting[:MOST_PICKS]]
        alone.sort(key=lambda pair: -sign * pair[0])
        if alone and most == 1 and not who.optional:
            return alone[0][0], [alone[0][1]]
        nobody = worth_of([])
        chosen = [figure for worth, figure in alone[:most] if sign * (worth - nobody) > 0]
        return (worth_of(chosen) if chosen else nobody), chosen

    def options(
        self, effect: verbs.Choose, rest: list[Effect], now: ImaginedGame
    ) -> dict[str, float]:
        """The worth of each open option, by its label."""
        selector = now.selector
        return {
            option.label: self.worth([*option.effects, *rest], now)
            for option in effect.options
            if selector.holds(option.only_if)
            and (not option.effects or engine.possible(option.effects[0], selector))
        } or {"": self.worth(rest, now)}

    def numbers(
        self, effect: verbs.Remember, rest: list[Effect], now: ImaginedGame
    ) -> dict[int, float]:
        least = now.amount(effect.amount)
        most = max(least, now.amount(effect.up_to or 0))
        tried = [*range(least, most)[:MOST_NUMBERS], most]
        return {n: self.worth(rest, now.with_numbers(**{effect.number: n})) for n in tried}

    def _test(self, effect: verbs.Test, rest: list[Effect], now: ImaginedGame) -> float:
        figures = [figure for figure in now.figures(effect.who) if figure.standing]
        total = 0.0
        for figure in figures:
            chances = [
                chance_to_pass(now.game, figure, attribute, effect.shields)
                for attribute in effect.attributes
            ]
            passes = max(chances) if figure.side == (effect.by or now.scope.side) else min(chances)
            then = rest if len(figures) == 1 else []
            tested = now.with_role("it", [figure]).with_numbers(shields=3)
            passed = tested.with_role("passed", [figure]).with_role("failed", [])
            failed = tested.with_role("failed", [figure]).with_role("passed", [])
            total += passes * self.worth([*effect.passed, *then], passed.with_numbers(passed=1))
            total += (1 - passes) * self.worth(
                [*effect.failed, *then], failed.with_numbers(passed=0)
            )
        return total if len(figures) == 1 else total + self.worth(rest, now)

    def weapons(
        self, effect: verbs.AttackVerb, attacker: Figure, rest: list[Effect], now: ImaginedGame
    ) -> dict[str, float]:
        """The worth of making the attack with each weapon, by its item."""
        ways = self.expected.by_weapon(effect, attacker, now) or {"": []}
        return {item: self._strike(blows, rest, now) for item, blows in ways.items()}

    def _strike(self, blows: list[Blow], rest: list[Effect], now: ImaginedGame) -> float:
        worth, targets = sum(blow.worth for blow in blows), [blow.target for blow in blows]
        if not rest:
            return worth
        wounds = max((blow.wounds for blow in blows), default=0.0)
        now = now.with_role("targets", targets).with_role("slain", [])
        worth += (1 - wounds) * self.worth(rest, now.with_role("hurt", []).with_numbers(dealt=0))
        for blow in blows:
            now = now.after_damage(blow.target, round(blow.damage))
        dealt = max(1, round(sum(blow.damage for blow in blows)))
        hurt = now.with_role("hurt", targets).with_numbers(dealt=dealt)
        return worth + (wounds * self.worth(rest, hurt) if wounds else 0.0)

    def moves(
        self, effect: MoveVerb | PlaceVerb, figure: Figure, rest: list[Effect], now: ImaginedGame
    ) -> dict[Footprint, float]:
        """The worth of the few most promising places to go. No spaces stands for staying."""
        game, length = now.game, 0
        ends: dict[Footprint, tuple[int, Sequence[Space]]] = {}
        routes: dict[Space, Route] = {}
        if isinstance(effect, MoveVerb) and not effect.straight:
            length, side = now.amount(effect.spaces), effect.by or now.scope.side
            if engine.possible(effect, now.selector):
                routes = places.stops(game, figure, length, side, effect.points)
                ends = {(end,): (route.cost, route.steps) for end, route in routes.items()}
        elif isinstance(effect, PlaceVerb):
            side = now.scope.side
            origin = tuple(s for other in now.selector.role(effect.of) for s in other.last_spaces)
            if origin and positions.grid(game):
                spots = teleport.options(game, figure, origin, effect.within)
                spots = teleport.closest(game, spots, figure.spaces) if effect.nearest else spots
                ends = dict.fromkeys(spots, (0, ()))
        found: dict[Footprint, float] = {}
        if effect.optional or not ends:
            found[()] = self.worth(rest, now.with_numbers(left=length).with_role("crossed", []))
        if not ends:
            return found
        sign, here = self.price.sign(figure.side), self.places.worth(figure, figure.last_spaces)
        gains = {end: sign * (self.places.worth(figure, end) - here) for end in ends}
        for space, worth in self._tolls(game, figure, routes):
            gains[space,] += worth
        ranked = sorted(ends, key=lambda end: (-self.price.sign(side) * gains[end], ends[end][0]))
        enemies = {s: f.id for f in game.standing if f.opposes(figure) for s in f.spaces}
        crossed = {end: {enemies[s] for s in way if s in enemies} for end, (_, way) in ends.items()}
        shortlist = ranked[:1]
        if figure.spaces and mentions(rest, verbs.AttackVerb):
            shortlist += places.spots_to_attack(game, figure, ranked, MOST_SPOTS)
            shortlist.append(max(ranked, key=lambda end: len(crossed[end])))
        # If nothing comes of it, a monster's move action would do as well.
        speed = game.sheet(figure).speed or 0
        walks_itself = figure.is_monster and figure in now.selector.role("owner")
        is_a_short_move = now.actions_spent and walks_itself and 0 < length <= speed
        now = now.with_ids(_HAVE_MOVED, [*now.scope.roles.get(_HAVE_MOVED, ()), figure.id])
        for end in dict.fromkeys(shortlist):
            there = now.with_change(figure, spaces=end).with_ids("crossed", sorted(crossed[end]))
            after = self.worth(rest, there.with_numbers(left=length - ends[end][0]))
            found[end] = 0.0 if is_a_short_move and not after else gains[end] + after
        return found

    def _tolls(
        self, game: Game, figure: Figure, routes: dict[Space, Route]
    ) -> Iterator[tuple[Space, float]]:
        """The worth of what the figure would suffer on each route that harms it."""
        warnings = RouteWarnings(self.thinking.table, figure)
        for end, route in routes.items():
            damage, fatigue = toll_of(route, warnings)
            if damage or fatigue:
                yield (
                    end,
                    self.price.damage(game, figure, damage)
                    + self.price.fatigue(game, figure, fatigue),
                )


def _for_each(figures: list[Figure], role: str, effects: Sequence[Effect]) -> list[Effect]:
    binds = (verbs.Bind(role=role, figures=(figure.id,)) for figure in figures[:MOST_PICKS])
    return [effect for bind in binds for effect in (bind, *effects)]
