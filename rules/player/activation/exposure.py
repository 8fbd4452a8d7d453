"""What a figure risks by ending its activation in a place."""

from typing import NamedTuple

from rules.board.model import Footprint
from rules.cards.values import Kind
from rules.figures import positions
from rules.player.activation import distances
from rules.player.activation.assignments import Assignment, speed_of
from rules.player.activation.distances import Distances, nearest
from rules.player.activation.situation import HIGHEST_STAKE, Situation
from rules.player.goals.reading import WINNING
from rules.state import Figure

STAKES = {Kind.HERO: 7.0, Kind.ALLY: 6.0, Kind.MASTER: 2.5, Kind.LIEUTENANT: 5.0}
"""A figure's stake: what losing it costs, apart from the quest. Other kinds cost `CHEAP`."""
CHEAP = 1.5
ALLY_IN_A_TEAM = 10.0
"""What a party that plays as a team adds for a waiting ally, who never stands up again."""
PER_WOUND = 0.12
"""A wound costs little, since a figure that steps back mostly passes it on to a friend."""
PER_SURE_WOUND = 0.8
GANGING_UP = 0.9
"""The share of an enemy's attacks that fall on a figure with a bounty, or on its easiest target."""
FIT_HERO = 0.5
"""The share of its stake that counts for an unhurt hero, since somebody has to go first."""
GROUP, HELP_RANGE, ALONE = 3, 3, 3.0
"""With `GROUP` enemies in range and no hero within `HELP_RANGE`, a stake is times `ALONE`."""
ESCORTED = 3.0
"""What a hunted villager's stake is multiplied by while there is time, since it can only run."""
NEEDED_LATER = 2.5
"""The multiplier for an ally on an errand that others could run, if another errand needs it."""
WITH_CARDS = 2.0
"""How much harder the enemy hits a hunted villager, on whom it spends its surges and cards."""
LONGEST_WAIT = 12
"""The round by which a figure means to have run its errand, if the quest sets no limit."""
AMPLE_ROUNDS, LEAST_CAUTION = 4.0, 0.05
"""The spare rounds that allow full caution, and the share of it that is left with none."""


class Threat(NamedTuple):
    """The harm that one enemy could do next turn, without moving and after a move."""

    distances: Distances
    standing_range: int
    moving_range: int
    standing_harm: float
    moving_harm: float


def _rounds_to_spare(situation: Situation, figure: Figure, task: Assignment) -> float:
    """How many rounds the figure can let pass, and still run its errand before the enemy wins."""
    left = situation.thinking.enemy_goals.rounds_without_a_fight
    if left is None:
        left = LONGEST_WAIT + 1 - situation.game.require_quest().round
    actions = task.way.length / speed_of(situation.game, figure) + bool(task.errand.power)
    return left - max(1, actions / 2)


def _stake_multiplier(situation: Situation, figure: Figure, bounty: float) -> float:
    """The multiplier of a figure's stake. It falls as time runs out, since hiding then loses."""
    if figure.kind is Kind.HERO:
        return 1.0 if figure.damage or bounty else FIT_HERO
    task = situation.assigned.get(figure.id)
    if figure.is_monster or not (task and task.leads):
        return 1.0
    if len(task.errand.doers) > 1 and any(e.doers == {figure.id} for e in situation.errands):
        return NEEDED_LATER
    spare = _rounds_to_spare(situation, figure, task)
    if figure.kind is Kind.VILLAGER and bounty:
        return max(LEAST_CAUTION, min(ESCORTED, ESCORTED * (spare - 1) / 2))
    if not task.errand.ready and bounty >= HIGHEST_STAKE:
        return 1.0
    return max(LEAST_CAUTION, min(1.0, (spare - 1) / (AMPLE_ROUNDS - 1)))


def _wins_on_arrival(task: Assignment) -> bool:
    errand = task.errand
    return errand.ready and errand.worth >= WINNING and not (errand.power or errand.action)


class Exposure:
    """Prices the enemy's next attacks on one figure, for each place where it could stop."""

    def __init__(self, situation: Situation, figure: Figure) -> None:
        self._situation, self._figure = situation, figure
        self._bounty = next((stake for f, stake in situation.hunted if f is figure), 0)
        self._health = situation.health_left(figure)
        self._stake = STAKES.get(figure.kind, CHEAP) + self._bounty
        task = situation.assigned.get(figure.id)
        is_on_its_way = task and task.leads and task.errand.ready
        if figure.kind is Kind.ALLY and situation.style.teamwork and not is_on_its_way:
            self._stake += ALLY_IN_A_TEAM
        if task and task.leads and len(task.errand.doers) == 1:
            self._stake += situation.pace(task)
        self._stake *= _stake_multiplier(situation, figure, self._bounty)
        self._winning_spaces = task.errand.spaces if task and _wins_on_arrival(task) else None
        enemies = situation.enemies if situation.style.caution else []
        self._threats = [self._threat(enemy) for enemy in enemies]
        self._helpers = self._ways_to_helpers(task)
        self._stake_alone = ALONE * (self._stake + self._lost_turn(task))

    def _lost_turn(self, task: Assignment | None) -> float:
        """What an errand loses if its leader walks out of its friends' reach, and falls there.

        One that is under attack and alone already does better to press on. A party that plays as
        a team has allowed for this, by putting off a guarded errand.
        """
        situation, here = self._situation, self._figure.spaces
        is_under_attack = any(nearest(t.distances, here) <= t.standing_range for t in self._threats)
        if situation.style.teamwork or (is_under_attack and self._is_alone(here)):
            return 0.0
        return 2 * situation.pace(task) * situation.haste if task and task.leads else 0.0

    def _ways_to_helpers(self, task: Assignment | None) -> list[tuple[Distances, int]] | None:
        """The way to each hero, and how far off they can help. None if it cannot wait for them."""
        situation, figure = self._situation, self._figure
        if figure.kind not in (Kind.HERO, Kind.ALLY) or self._bounty:
            return None
        if task and task.leads and _rounds_to_spare(situation, figure, task) < AMPLE_ROUNDS:
            return None
        friends = [f for f in situation.friends if f is not figure and f.kind is Kind.HERO]
        lattice = situation.grid.lattice
        ways = [
            (distances.counted_from(lattice, f.spaces), self._help_range(f, task)) for f in friends
        ]
        return ways or None

    def _help_range(self, friend: Figure, task: Assignment | None) -> int:
        """A friend who is yet to go can follow, unless it is heading for another errand."""
        theirs = self._situation.assigned.get(friend.id)
        if friend.acted or (theirs and (theirs.leads or (task and task.errand != theirs.errand))):
            return HELP_RANGE
        # A friend who only goes along on an errand seldom spends both actions on moving.
        return HELP_RANGE + speed_of(self._situation.game, friend) * (1 if theirs else 2)

    def _is_alone(self, spaces: Footprint) -> bool:
        helpers = self._helpers
        return helpers is not None and all(nearest(way, spaces) > near for way, near in helpers)

    def is_threatened(self, spaces: Footprint) -> bool:
        """Whether an enemy could attack it there next turn."""
        return any(nearest(t.distances, spaces) <= t.moving_range for t in self._threats)

    def cost_of_wounds(self, spaces: Footprint, damage: int) -> float:
        """What it costs to suffer damage on the way to a place, and so to stand there weaker."""
        for_good = damage * (PER_SURE_WOUND + self._bounty / 2 / self._health)
        return for_good + self.cost(spaces, damage) - self.cost(spaces)

    def cost(self, spaces: Footprint, wounds: int = 0) -> float:
        if self._winning_spaces and not self._winning_spaces.isdisjoint(spaces):
            return 0.0
        harm, attackers = 0.0, 0
        for away, standing_range, moving_range, standing_harm, moving_harm in self._threats:
            steps = nearest(away, spaces)
            if steps <= moving_range:
                harm += standing_harm if steps <= standing_range else moving_harm
                attackers += 1
        stake = self._stake_alone if attackers >= GROUP and self._is_alone(spaces) else self._stake
        # A rough chance of defeat: even odds when the expected harm equals its Health.
        odds = (harm / (self._health - wounds)) ** 2
        return self._situation.style.caution * (PER_WOUND * harm + stake * odds / (1 + odds))

    def _threat(self, enemy: Figure) -> Threat:
        situation, figure = self._situation, self._figure
        # Enemies share their attacks among ordinary figures, but gang up on one with a bounty.
        share = GANGING_UP if self._bounty else 0.35 if figure.is_monster else 0.55
        reach = situation.striking_range(enemy)
        away = distances.counted_from(situation.grid.lattice, enemy.spaces)
        attacks_twice = enemy.kind is Kind.HERO
        moving_range = reach + speed_of(situation.game, enemy) + attacks_twice
        if not figure.is_monster and self._is_first_choice(away, moving_range):
            share = GANGING_UP
        harm = share * situation.usual_damage(enemy, figure)
        if self._bounty and figure.kind is Kind.VILLAGER:
            harm *= WITH_CARDS
        if self._bounty and reach == 1 and not situation.passes_enemies(enemy):
            guards = positions.occupied(situation.friends, figure)
            away = distances.walked_from(situation.grid.lattice, enemy.spaces, guards)
        return Threat(
            away,
            standing_range=reach + attacks_twice,
            moving_range=moving_range,
            standing_harm=harm * (1.8 if attacks_twice else 1.15),
            moving_harm=harm,
        )

    def _is_first_choice(self, away: Distances, moving_range: int) -> bool:
        """Whether an enemy has no other figure in range that is as easy to defeat."""
        situation = self._situation
        return not any(
            friend is not self._figure
            and nearest(away, friend.spaces) <= moving_range
            and situation.health_left(friend) <= self._health
            for friend in situation.friends
        )
