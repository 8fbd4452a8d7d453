"""Scoring whole activations: a walk, an action, and whatever is left after that."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from msgspec import Struct

from rules.board.bitboards import points
from rules.cards.values import Kind
from rules.cards.vocabulary import Stat
from rules.moves.play.actions import Rest, UseDoor
from rules.player.activation import deeds, distances, targets
from rules.player.activation.deeds import Deed
from rules.player.activation.places import Places
from rules.player.activation.situation import Situation
from rules.player.activation.walks import Mobility, Walked
from rules.player.cards.prices import FATIGUE
from rules.state import Figure

SETTING_OFF, STEP = 0.25, 0.01
"""What a walk and each of its steps cost, so that a figure moves only for a clear gain."""
SPACES_TRIED_FOR_SIGHT = 40
LAST_STAMINA = 2.0
"""The added cost of having no Stamina left near an enemy, where fatigue turns into damage."""


class Plan(Struct, frozen=True):
    """The start of an activation, with what the whole of it gains over doing nothing."""

    worth: float
    walked: Walked
    deed: Deed | None = None


class Planner:
    """The plans open to one figure for the rest of its activation."""

    def __init__(self, situation: Situation, figure: Figure) -> None:
        self._situation, self._figure = situation, figure
        self.mobility = Mobility(situation.thinking.table, situation.grid, figure)
        enemies = [targets.size_up(situation, figure, enemy) for enemy in situation.enemies]
        self._places = Places(situation, figure, enemies)
        self._deeds = deeds.deeds(situation, figure, enemies, self._places.heading)
        self._sees = deeds.sight_check(situation, figure)
        health = situation.health_left(figure)
        self._walks = [walked for walked in self.mobility.walks() if walked.damage < health]
        self._staying = self._places.worth(figure.spaces)
        self._fatigue_cost = self._worth_of_stamina()

    def _worth_of_stamina(self) -> float:
        """The cost of 1 fatigue. It is so high that only a close race spends any on distance."""
        if self.mobility.turn.resting:
            return 0.0
        per_point = self._places.heading.per_point if self._places.heading else 0
        spare = self._situation.thinking.spare_rounds
        return max(FATIGUE, per_point * (0.9 if spare is not None and spare < 1 else 1.1))

    def plans(self) -> list[Plan]:
        """The plans that gain anything, best first."""
        starts = [plan for deed in self._deeds for plan in self._starts(deed)]
        starts.sort(key=lambda plan: -plan.worth)
        breadth = self._situation.style.breadth
        found = [*map(self._with_walk_after, starts[:breadth]), *starts[breadth:]]
        found += self._by_worth[:4]
        if randomness := self._situation.style.randomness:
            pick = self._situation.thinking.pick
            found = [
                Plan(p.worth + randomness * pick(100) / 100, p.walked, p.deed)
                for p in found
                if p.worth > 0
            ]
        return sorted((plan for plan in found if plan.worth > 0), key=lambda plan: -plan.worth)

    def _gain(self, walked: Walked) -> float:
        """What it gains by this walk, if it stops there."""
        price = (
            SETTING_OFF * bool(walked.cost)
            + STEP * walked.cost
            + self._fatigue_cost * (walked.fatigue + walked.forced_fatigue)
        )
        if self._uses_last_stamina_in_danger(walked):
            price += LAST_STAMINA * self._situation.style.caution
        if walked.damage:
            price += self._places.exposure.cost_of_wounds(walked.spaces, walked.damage)
        return self._places.worth(walked.spaces) - self._staying - price

    def _uses_last_stamina_in_danger(self, walked: Walked) -> bool:
        """Whether the walk takes the last of its Stamina, and ends where an enemy can attack."""
        return (
            0 < walked.fatigue >= self.mobility.stamina - walked.forced_fatigue
            and not self.mobility.turn.resting
            and self._places.exposure.is_threatened(walked.spaces)
        )

    @cached_property
    def _gains(self) -> list[Plan]:
        return [Plan(self._gain(walked), walked) for walked in self._walks]

    @cached_property
    def _by_worth(self) -> list[Plan]:
        return sorted(self._gains, key=lambda plan: -plan.worth)

    @cached_property
    def _with_an_action_left(self) -> list[tuple[float, Walked]]:
        actions = self.mobility.actions
        return [(p.worth, p.walked) for p in self._gains if p.walked.move_actions < actions]

    def _starts(self, deed: Deed) -> Iterator[Plan]:
        """The best places for a deed: to stay in afterwards, and to move on from."""
        found = []
        for gain, walked in self._with_an_action_left:
            if (worth := deed.worth_from(walked.spaces)) > 0:
                found.append(
                    (gain + worth + self._second_action(deed, walked, worth), worth, walked)
                )
        if not found:
            return
        to_stay = sorted(found, key=lambda start: -start[0])
        to_move_on = sorted(
            found, key=lambda start: 0.25 * start[2].cost + start[2].fatigue - start[1]
        )
        chosen = {}
        for ranking in (to_stay, to_move_on):
            for total, _, walked in islice(ranking, SPACES_TRIED_FOR_SIGHT):
                if self._sees(deed, walked.spaces):
                    chosen[walked] = Plan(total, walked, deed)
                    break
        yield from chosen.values()

    def _second_action(self, first: Deed, walked: Walked, first_worth: float) -> float:
        """What the best further action in the same place is worth, if there is one to spare."""
        if self.mobility.actions - walked.move_actions < 2:
            return 0.0
        best = 0.0
        for deed in self._deeds:
            if deed.target and first.target and not self._attacks_twice:
                continue
            if deed is first:
                worth = first_worth if deed.target else 0
            else:
                worth = deed.worth_from(walked.spaces)
            if worth > best and (deed is first or self._sees(deed, walked.spaces)):
                best = worth
        # Counting it for less puts the better of two actions first.
        return 0.9 * best

    @cached_property
    def _attacks_twice(self) -> bool:
        sheet = self._situation.game.sheet(self._figure)
        return self._figure.kind is Kind.HERO or sheet.own_total(Stat.ATTACKS_TWICE) > 0

    def _with_walk_after(self, plan: Plan) -> Plan:
        """Count in the best walk after the deed, if that beats staying or a second action."""
        mobility, walked, deed = self.mobility, plan.walked, plan.deed
        assert deed
        spare_actions = mobility.actions - walked.move_actions - 1
        move_actions = min(walked.move_actions + spare_actions, mobility.move_actions)
        fatigue = mobility.stamina if isinstance(deed.move, Rest) else walked.fatigue
        movement = mobility.points(move_actions, fatigue) - walked.cost
        # Play passes on once the ally has used both actions, so it cannot count on walking then.
        if (
            movement <= 0
            or mobility.in_pit
            or (self._figure.kind is Kind.ALLY and not spare_actions)
        ):
            return plan
        so_far = self._gain(walked) + deed.worth_from(walked.spaces)
        if isinstance(deed.move, UseDoor) and (heading := self._places.heading):
            onward = heading.per_point * movement
        else:
            onward = self._best_place_within(walked, movement) - self._places.worth(walked.spaces)
        return Plan(max(plan.worth, so_far + onward), walked, deed)

    def _best_place_within(self, walked: Walked, movement: int) -> float:
        lattice = self._situation.grid.lattice
        reached = distances.within_walk(lattice, self.mobility.mover, walked.spaces, movement)
        best = next((worth for worth, bits in self._best_places if bits & reached), None)
        return (
            self._places.worth(walked.spaces)
            if best is None
            else best - SETTING_OFF - STEP * self.mobility.speed
        )

    @cached_property
    def _best_places(self) -> list[tuple[float, int]]:
        """Each place's worth and its set of points, best first."""
        places = dict.fromkeys(walked.spaces for walked in self._walks)
        return sorted(((self._places.worth(p), points(p)) for p in places), reverse=True)
