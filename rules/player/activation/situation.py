"""What the bot works out about the map once, for all the figures that it might play."""

from functools import cached_property, lru_cache

from rules.attack.damage_odds import TooMuchWork, exact
from rules.board.model import BarrierKind, Space
from rules.cards.schema.power_types import Weapon
from rules.cards.values import Kind
from rules.cards.vocabulary import Stat
from rules.dice import Die, Pool
from rules.figures import positions
from rules.player.activation import assignments
from rules.player.activation.assignments import Assignment
from rules.player.activation.distances import FAR, Way, counted_from, nearest
from rules.player.activation.styles import STYLES
from rules.player.goals import Errand
from rules.player.thinking import Thinking
from rules.state import Figure

HIGHEST_STAKE = 30.0
"""The most that losing a friend can cost. Any more, and it would hide until time ran out."""
USUAL_HEALTH = 8
USUAL_DAMAGE = 2.0
FASTEST_PACE = 5.5
"""The most that a move action toward an errand is worth, before haste. It outbids most attacks."""
GUARD_RANGE = 3
"""An enemy this near to an errand guards it."""
ROUNDS_OF_DELAY = 1.5
"""About how long the enemy holds up a party's plan."""
ROUNDS_FOR_A_FIGHT, FIGHTING_HASTE = 6, 0.35
"""With this many rounds left, an outnumbered party has only this much haste."""
LATE_STEP, CLOSING_HASTE = 10.0, 1.6
"""A step worth this much is among the last few, and a party runs it with at least this haste."""
LAST_DASH = 2.2
"""A party's haste when it has no round to lose."""


class Situation:
    """The two sides as the seat sees them: who is going where, and who matters."""

    def __init__(self, thinking: Thinking) -> None:
        self.thinking, self.game = thinking, thinking.game
        self.style = STYLES[thinking.side][thinking.level]
        grid = positions.grid(self.game)
        assert grid
        self.grid = grid
        placed = [figure for figure in self.game.standing if figure.spaces]
        self.friends = [figure for figure in placed if figure.side == thinking.side]
        self.enemies = [figure for figure in placed if figure.side != thinking.side]
        self.enemy_spaces = positions.occupied(self.enemies)
        self._has_doors = any(b.kind is BarrierKind.DOOR for b in grid.board.barriers)

    def way_to(self, figure: Figure, goal: frozenset[Space]) -> Way:
        flies = self.game.sheet(figure).own_total(Stat.FLIES) > 0
        opens_doors = self._has_doors and figure.kind is not Kind.FAMILIAR
        return Way(self.grid.lattice, figure.spaces, goal, flies, opens_doors)

    def passes_enemies(self, figure: Figure) -> bool:
        sheet = self.game.sheet(figure)
        return bool(sheet.own_total(Stat.FLIES) or sheet.own_total(Stat.PASSES_ENEMIES))

    @cached_property
    def errands(self) -> tuple[Errand, ...]:
        """The side's errands, less those that a friend with better odds is about to run."""
        every = self.thinking.goals.errands
        return tuple(
            errand
            for errand in every
            if not any(
                surer.share > errand.share
                and surer.spaces == errand.spaces
                and self._is_at_hand(surer)
                for surer in every
            )
        )

    def _is_at_hand(self, errand: Errand) -> bool:
        """Whether a friend who has yet to act can get to the errand and do it this round."""
        for friend in self.friends:
            if errand.ready and friend.id in errand.doers and not friend.acted:
                way = self.way_to(friend, errand.spaces)
                length = way.length + way.detour(self.enemy_spaces)
                if length <= assignments.speed_of(self.game, friend):
                    return True
        return False

    @cached_property
    def assigned(self) -> dict[int, Assignment]:
        errands = self.errands
        if self.thinking.side == "heroes":
            errands = tuple(self.sparing_the_ally(e) for e in errands if not self._can_wait(e))
        return self._assign(self.thinking.side, errands)

    def sparing_the_ally(self, errand: Errand) -> Errand:
        """Leave the errand to the heroes, if the ally must stay alive for one of its own."""
        needed = {a.id for a in self.game.allies if any(e.doers == {a.id} for e in self.errands)}
        others = errand.doers - needed
        can_go = any(friend.id in others for friend in self.friends)
        return errand._replace(doers=others) if can_go else errand

    def _can_wait(self, errand: Errand) -> bool:
        """Whether the party does better to stay together on another errand for now."""
        if not errand.ready:
            shared = [other for other in self.errands if other.ready and len(other.doers) > 1]
            return len(errand.doers) > 1 and bool(shared) and not self._is_near_the_end
        can_choose = self.style.teamwork and bool(errand.power)
        return can_choose and self._has_an_easier_alternative(errand)

    def _has_an_easier_alternative(self, errand: Errand) -> bool:
        """Whether the errand is too well guarded for one hero, and an easier one pays as well."""
        if self.thinking.spare_rounds is not None and self.thinking.spare_rounds < ROUNDS_OF_DELAY:
            return False
        guards = self._health_of_guards(errand)
        return guards > USUAL_HEALTH and any(
            (other.power, other.worth, other.ready) == (errand.power, errand.worth, True)
            and self._health_of_guards(other) < guards
            for other in self.errands
        )

    def _health_of_guards(self, errand: Errand) -> int:
        away = counted_from(self.grid.lattice, tuple(sorted(errand.spaces)))
        guards = (enemy for enemy in self.enemies if nearest(away, enemy.spaces) <= GUARD_RANGE)
        return sum(map(self.health_left, guards))

    @cached_property
    def enemy_assigned(self) -> dict[int, Assignment]:
        """Where the enemy's figures would go if the bot were playing them."""
        side = "heroes" if self.thinking.side == "overlord" else "overlord"
        return self._assign(side, self.thinking.enemy_goals.errands)

    def _assign(self, side: str, errands: tuple[Errand, ...]) -> dict[int, Assignment]:
        figures = [f for f in self.game.figures if f.side == side and f.spaces and not f.away]
        return assignments.assign(self.game, figures, errands, self.way_to)

    @cached_property
    def _is_near_the_end(self) -> bool:
        return any(errand.ready and errand.worth >= LATE_STEP for errand in self.errands)

    @cached_property
    def _fights_first(self) -> bool:
        """Whether the enemy is too strong to run past, and there is time to thin it out."""
        return (
            self.style.teamwork
            and (self.thinking.enemy_goals.rounds_to_win or 0) >= ROUNDS_FOR_A_FIGHT
            and (self.thinking.spare_rounds or 0) > ROUNDS_OF_DELAY
            and not (self.thinking.goals.bounties or self._is_near_the_end)
            and len(self.enemies) > len(self.friends)
        )

    @cached_property
    def haste(self) -> float:
        """The weight of the side's own errands. With rounds to spare, it can stop and fight."""
        if self.thinking.spare_rounds is None:
            return 0.7
        if self._fights_first:
            return FIGHTING_HASTE
        if self.style.teamwork:
            least = CLOSING_HASTE if self._is_near_the_end else 0.7
            lead = max(0, self.thinking.spare_rounds - ROUNDS_OF_DELAY)
            return max(least, LAST_DASH - 0.4 * lead)
        return max(0.7, min(1.4, 1.6 - 0.15 * self.thinking.spare_rounds))

    @cached_property
    def alarm(self) -> float:
        """The weight of hindering the enemy, which is greatest if it would win first."""
        if self.thinking.spare_rounds is None:
            return 1.0
        return max(0.6, min(1.4, 1.0 - 0.15 * self.thinking.spare_rounds))

    def pace(self, assignment: Assignment) -> float:
        """What one move action toward its errand is worth to a figure."""
        errand = assignment.errand
        pace = min(FASTEST_PACE, 0.65 * errand.worth)
        if not errand.ready and assignment.leads:
            # It sets out just early enough to be there when it is needed.
            rounds_away = assignment.way.length / (2 * assignments.USUAL_SPEED)
            is_due = rounds_away + 2.5 >= (self.thinking.goals.rounds_to_win or 0)
            return max(pace, 0.5 * FASTEST_PACE) if is_due else 0.5 * pace
        return pace if assignment.leads else 0.35 * pace

    def steps_until_ready(self, errand: Errand) -> int:
        """The longest walk that a friend has left, to an earlier errand and from there to this."""
        away = counted_from(self.grid.lattice, tuple(sorted(errand.spaces)))
        walks = (
            task.way.length + nearest(away, tuple(task.errand.spaces))
            for task in self.assigned.values()
            if task.leads and task.errand.ready
        )
        return max((steps for steps in walks if steps < FAR), default=0)

    @cached_property
    def ambush(self) -> frozenset[Space]:
        """Where to wait for the enemy: at a later step of its quest, or else at the next.

        It is empty unless the side can win by waiting.
        """
        waiting_wins = self.thinking.goals.rounds_without_a_fight is not None
        errands = self.thinking.enemy_goals.errands
        if not (self.style.lies_in_wait and waiting_wins and errands):
            return frozenset()
        return max(errands, key=lambda errand: (not errand.ready, errand.worth)).spaces

    @cached_property
    def hunted(self) -> list[tuple[Figure, float]]:
        """The friends that the enemy has a bounty on, with what losing each would cost."""
        bounties = self.thinking.enemy_goals.bounties
        return [(f, min(HIGHEST_STAKE, bounties[f.id])) for f in self.friends if f.id in bounties]

    @cached_property
    def in_the_way(self) -> dict[int, float]:
        """What it is worth to be rid of each enemy that bars a friend's way to its errand."""
        found: dict[int, float] = {}
        for friend in self.friends:
            task = self.assigned.get(friend.id)
            if not (task and task.leads) or self.passes_enemies(friend):
                continue
            if (detour := task.way.detour(self.enemy_spaces)) < 2:
                continue
            lane = task.way.lane(slack=1)
            worth = detour * self.pace(task) * self.haste / assignments.USUAL_SPEED
            for enemy in self.enemies:
                without = self.enemy_spaces.difference(enemy.spaces)
                if any(space in lane for space in enemy.spaces):
                    share = max(0.3, 1 - task.way.detour(without) / detour)
                    found[enemy.id] = found.get(enemy.id, 0) + worth * share
        return found

    @cached_property
    def escorted(self) -> list[tuple[Figure, float]]:
        """The heroes whose errand nobody else can run, with what losing each would cost."""
        return [
            (friend, 2 * self.pace(task) * self.haste)
            for friend in self.friends
            if self.style.teamwork and friend.kind is Kind.HERO
            if (task := self.assigned.get(friend.id)) and len(task.errand.doers) == 1
        ]

    def health(self, figure: Figure) -> int:
        return self.game.sheet(figure).health or USUAL_HEALTH

    def health_left(self, figure: Figure) -> int:
        return max(1, self.health(figure) - figure.damage)

    def usual_damage(self, attacker: Figure, target: Figure | None = None) -> float:
        """The mean damage of one attack at close range, with no cards counted."""
        weapon = self.game.sheet(attacker).attack
        defense = self.game.sheet(target).defense_pool if target else (Die.GRAY,)
        return _mean_damage(weapon, defense) if weapon else 0.0

    def striking_range(self, figure: Figure) -> int:
        """How far away the figure can attack with fair odds."""
        sheet = self.game.sheet(figure)
        if sheet.attack and sheet.attack.type == "ranged":
            return 3 + sheet.attack.range
        return sheet.melee_reach(sheet.attack)


@lru_cache(maxsize=512)
def _mean_damage(weapon: Weapon, defense: Pool) -> float:
    try:
        return float(exact(weapon, defense).mean)
    except TooMuchWork:
        return USUAL_DAMAGE
