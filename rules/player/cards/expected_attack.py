"""What an attack that a card grants is worth, before its dice are rolled."""

from typing import NamedTuple

from msgspec import structs

from rules.attack import declaration, granted_attacks
from rules.cards.schema.power_types import AttackVerb, Weapon
from rules.cards.vocabulary import Stat, Who
from rules.figures import positions
from rules.odds.by_space import OddsBySpace
from rules.player.cards import prices
from rules.player.cards.imagined_game import ImaginedGame
from rules.player.cards.prices import Prices
from rules.state import Figure, Game
from rules.state.attack import GrantedModifier

MOST_TARGETS = 8
_WITHOUT_ODDS = (0.8, {0: 0.3, 2: 0.7})


class Blow(NamedTuple):
    """What an attack is expected to do to one target."""

    worth: float
    wounds: float
    """The chance that it deals any damage."""
    damage: float
    target: Figure


def in_the_blast(game: Game, targets: list[Figure]) -> list[Figure]:
    """The other figures next to the targets, on either side."""
    spaces = tuple(space for target in targets for space in target.spaces[:1])
    around = positions.distances(game, spaces, 1).keys() if spaces else set()
    ids = {target.id for target in targets}
    return [f for f in game.standing if f.id not in ids and any(s in around for s in f.spaces)]


class ExpectedAttacks:
    """Prices attacks from their odds, which it keeps for one decision."""

    def __init__(self, price: Prices) -> None:
        self._price = price
        self._odds: dict[int, OddsBySpace] = {}

    def by_weapon(
        self, effect: AttackVerb, attacker: Figure, now: ImaginedGame
    ) -> dict[str, list[Blow]]:
        """The blows that the attacker would choose to strike with each weapon, by its item."""
        selector, sign = now.selector, self._price.sign(effect.by or attacker.side)
        viewer = declaration.seen_from(attacker, next(iter(selector.role(effect.origin)), attacker))
        granted = [GrantedModifier(modifier, now.scope) for modifier in effect.modifiers]
        most, whom = effect.count, effect.targets
        if whom:
            most = now.amount(whom.pick) if isinstance(whom, Who) and whom.pick else 0
        found = {}
        for arms in granted_attacks.matching_weapons(now.game, attacker, effect):
            if arms.weapon:
                arms = arms._replace(granted=granted)
                targets = granted_attacks.possible_targets(selector, viewer, arms, effect)
                assert arms.weapon
                blows = [
                    self.blow(now, viewer, arms.weapon, t, effect) for t in targets[:MOST_TARGETS]
                ]
                if most:
                    blows.sort(key=lambda blow: -sign * blow.worth)
                    wanted = [blow for blow in blows[:most] if sign * blow.worth > 0]
                    blows = wanted or ([] if effect.optional else blows[:1])
                found[arms.item] = blows
        return found

    def blow(
        self,
        now: ImaginedGame,
        attacker: Figure,
        weapon: Weapon,
        target: Figure,
        effect: AttackVerb | None = None,
    ) -> Blow:
        """Price an attack on one target, with the figures that its Blast would catch."""
        effect, game = effect or AttackVerb(), now.game
        if effect.unranged and weapon.type == "ranged":
            weapon = structs.replace(weapon, type="melee")
        hit, dealt = self._chances(attacker, weapon, target)
        bonus = sum(
            prices.IN_ATTACK.get(m.stat, 0) * prices.size_of(m, now.amount(m.amount))
            for m in effect.modifiers
        )
        on_a_hit = [(n + bonus, p if n else p - (1 - hit)) for n, p in dealt.items()]
        caught = [target]
        if weapon.blast or any(modifier.stat is Stat.BLAST for modifier in effect.modifiers):
            caught += in_the_blast(game, caught)
        worth = sum(p * self._price.damage(game, f, n) for n, p in on_a_hit for f in caught)
        wounds = sum(p for n, p in on_a_hit if n >= 1)
        return Blow(worth, wounds, sum(n * p for n, p in on_a_hit), target)

    def _chances(
        self, attacker: Figure, weapon: Weapon, target: Figure
    ) -> tuple[float, dict[int, float]]:
        if attacker.id not in self._odds:
            game = self._price.thinking.game
            self._odds[attacker.id] = OddsBySpace(game, game.find(attacker.id))
        odds = self._odds[attacker.id].odds(weapon, target, attacker.spaces)
        if odds is None:
            return _WITHOUT_ODDS
        return float(odds.hit), {damage: float(chance) for damage, chance in odds.dealt.items()}
