"""Between the roll and the result: surges, rerolls, cards played, and resolving."""

from rules import dice
from rules.attack import (
    apply_modifiers,
    best_surges,
    blast,
    declaration,
    outcome,
    procedure,
    resolution,
)
from rules.cards.text import stats_text
from rules.cards.values import Condition
from rules.context import Context
from rules.dice import Die, Face
from rules.errors import Refusal
from rules.hints import Hint
from rules.moves.base import Move, Purpose, check_amount, side_of
from rules.state import MAX_AMOUNT, MAX_COUNT, Attack, Figure, Game, Target
from rules.state.table import Side
from rules.text import names
from rules.turns import turn_checks


class _AttackersMove(Move, frozen=True):
    PURPOSE = Purpose.DECISION

    def side(self, game: Game) -> Side:
        """Return the side that may make choices in the open attack.

        Any seated player may if it is made out of turn, by a card that the players apply
        themselves.
        """
        attack = declaration.require_open_attack(game)
        attacker = game.find(attack.attacker)
        if attack.by:
            return Side.of(attack.by)
        return side_of(attacker) if attacker is game.active or attack.order else Side.SEATED


def _pick(ctx: Context, typed: str, labels: list[str], what: str) -> int:
    """Return the index of the label that was typed, asking if several fit or nothing was typed."""
    fitting = names.matches(typed, labels) if typed else labels
    if not fitting:
        names.match(typed, dict.fromkeys(labels), what)
    indexes = [index for index, label in enumerate(labels) if label in fitting]
    if len({labels[index] for index in indexes}) == 1:
        return indexes[0]
    return indexes[ctx.pick("i", f"Which {what}?", [labels[index] for index in indexes])]


def _check_range_is_spare(attack: Attack, index: int) -> None:
    """Refuse to take back the range that let another surge take effect."""
    rest = [other for other in attack.spent if other != index]
    hit_needs_it = (
        outcome.calculate(attack, rest).miss and not outcome.calculate(attack, attack.spent).miss
    )
    if hit_needs_it and any(attack.surges[other].at_once for other in rest):
        raise Refusal(
            "That range cannot be taken back: "
            "it made the attack hit, and another surge has taken effect since.",
            hint=Hint.UNDO_INSTEAD,
        )


class SpendSurge(_AttackersMove, frozen=True):
    """Spend surges on one of the attack's surge abilities, or take it back if already chosen."""

    which: int | str

    def _index(self, ctx: Context, attack: Attack) -> int:
        if isinstance(self.which, int):
            check_amount(self.which, 0, len(attack.surges) - 1)
            return self.which
        if not attack.surges:
            raise Refusal("This attack has no surge abilities.")
        labels = [stats_text.surge(surge) for surge in attack.surges]
        index = _pick(ctx, self.which, labels, "surge ability")
        # Of two abilities with the same text, take one that is still free.
        twins = (i for i, label in enumerate(labels) if label == labels[index])
        return next((i for i in twins if i not in attack.spent), index)

    def check(self, ctx: Context) -> None:
        attack = declaration.require_open_attack(ctx.game)
        index, attacker = self._index(ctx, attack), ctx.game.find(attack.attacker)
        if index in attack.spent and attack.surges[index].at_once:
            raise Refusal(
                "That surge has taken effect, so it cannot be taken back.", hint=Hint.UNDO_INSTEAD
            )
        if index in attack.spent:
            _check_range_is_spare(attack, index)
            return
        if outcome.rolled(attack).miss:
            raise Refusal("The attack missed, so its surges are lost.")
        if (cost := attack.surges[index].cost) > (left := outcome.surges_left(attack)):
            raise Refusal(
                f"That costs {names.counted(cost, 'surge')}, and you have {left} left. "
                "To take a spent surge back, choose it again. A card may also add one.",
                hint=Hint.CHANGE_THE_ROLL,
            )
        surge, miss = attack.surges[index], outcome.calculate(attack, [*attack.spent, index]).miss
        if miss and (surge.at_once or surge.area):
            ctx.forbid(
                f"That surge needs a hit, and this is {miss}. Add range first, or resolve it.",
                "COMBAT-20",
            )
        if Condition.TERRIFIED in attacker.conditions:
            ctx.forbid(f"{attacker.name} is Terrified, and cannot spend surges.", "COND-14")
        elif attack.bonuses.no_surges:
            ctx.forbid(f"A card stops {attacker.name} from spending surges.", "COMBAT-6")

    def apply(self, ctx: Context) -> None:
        attack = declaration.require_open_attack(ctx.game)
        index = self._index(ctx, attack)
        label = stats_text.surge(attack.surges[index])
        if index in attack.spent:
            attack.spent.remove(index)
            ctx.say(f"Surge taken back: {label}.")
            return
        attack.spent.append(index)
        ctx.say(f"Surge: {label}.")
        if attack.surges[index].area:
            blast.add_area_targets(ctx, attack, index)
        if attack.surges[index].at_once:
            resolution.queue_surge_effects(ctx, attack, attack.surges[index])


def rerollable(attack: Attack) -> list[tuple[str, list[Face], int]]:
    """List each rolled die as its label, the list of faces that holds it, and its index there."""
    pools = [("", attack.faces), *((f"{t.name}’s ", t.faces) for t in attack.targets)]
    return [
        (f"{owner}{face.die} ({dice.describe(face.symbols)})", faces, index)
        for owner, faces in pools
        for index, face in enumerate(faces)
    ]


class Reroll(Move, frozen=True):
    """Roll one attack or defense die of the open attack again."""

    die: str = ""

    def check(self, ctx: Context) -> None:
        if not rerollable(declaration.require_open_attack(ctx.game)):
            raise Refusal(
                "You rolled these dice yourselves. Correct the result instead.",
                hint=Hint.CHANGE_THE_ROLL,
            )

    def apply(self, ctx: Context) -> None:
        attack = declaration.require_open_attack(ctx.game)
        rolled_dice = rerollable(attack)
        typed = self.die.casefold().replace("grey", "gray")
        label, faces, index = rolled_dice[
            _pick(ctx, typed, [label for label, _, _ in rolled_dice], "die")
        ]
        [faces[index]] = ctx.roll(f"{ctx.player.name} rerolls {label}", (faces[index].die,))
        apply_modifiers.keep_affordable(ctx, attack)


class AddToRoll(Move, frozen=True):
    """Change the roll by hand, as a card says. Amounts may be negative."""

    hearts: int = 0
    surges: int = 0
    range: int = 0
    shields: int = 0
    pool: str = ""
    target: str = ""
    miss: bool | None = None

    def check(self, ctx: Context) -> None:
        declaration.require_open_attack(ctx.game)
        if self.pool and ctx.own_dice:
            raise Refusal("This table rolls its own dice. Roll it, and add what it shows.")
        for amount in (self.hearts, self.surges, self.range, self.shields):
            check_amount(amount, -MAX_AMOUNT)

    def _target(self, ctx: Context, attack: Attack) -> Target:
        return attack.targets[_pick(ctx, self.target, [t.name for t in attack.targets], "target")]

    def apply(self, ctx: Context) -> None:
        attack = declaration.require_open_attack(ctx.game)
        if self == AddToRoll(target=self.target):
            labels = [
                label for label, add in _COMMON_CHANGES.items() if not (ctx.own_dice and add.pool)
            ]
            _COMMON_CHANGES[labels[ctx.pick("c", "What does the card add?", labels)]].apply(ctx)
            return
        attack.hearts = _clamped_sum(attack.hearts, self.hearts)
        attack.extra_surges = _clamped_sum(attack.extra_surges, self.surges)
        attack.range = _clamped_sum(attack.range, self.range)
        if self.miss is not None:
            attack.missed, attack.ignores_x = self.miss, not self.miss
        if self.shields:
            target = self._target(ctx, attack)
            target.shields = _clamped_sum(target.shields, self.shields)
        if parts := self._changes():
            ctx.say(f"{ctx.player.name} changes the roll: {names.listed(parts)}.")
        if self.pool:
            self._roll_more(ctx, attack)
        apply_modifiers.keep_affordable(ctx, attack)

    def _changes(self) -> list[str]:
        amounts = {"heart": self.hearts, "surge": self.surges, "shield": self.shields}
        parts = [_signed(amount, noun) for noun, amount in amounts.items() if amount]
        if self.range:
            parts.append(f"{self.range:+} range")
        if self.miss is not None:
            parts.append("a miss" if self.miss else "no miss")
        return parts

    def _roll_more(self, ctx: Context, attack: Attack) -> None:
        for die in dice.parse_pool(self.pool):
            faces = self._target(ctx, attack).faces if die.defends else attack.faces
            if len(faces) >= (dice.MAX_DEFENSE_DICE if die.defends else dice.MAX_ATTACK_DICE):
                raise Refusal(f"The roll has no room for another {die} die.")
            faces += ctx.roll(f"{ctx.player.name} adds a die", (die,))


def _signed(amount: int, noun: str) -> str:
    sign = "+" if amount > 0 else "-"
    return sign + names.counted(abs(amount), noun)


def _clamped_sum(total: int, amount: int) -> int:
    return max(-MAX_COUNT, min(MAX_COUNT, total + amount))


_COMMON_CHANGES = {
    **{_signed(n, "heart"): AddToRoll(hearts=n) for n in (1, 2, 3, -1)},
    **{_signed(n, "surge"): AddToRoll(surges=n) for n in (1, -1)},
    **{f"{n:+} range": AddToRoll(range=n) for n in (1, 2)},
    **{_signed(n, "shield"): AddToRoll(shields=n) for n in (1, 2, -1)},
    **{f"A {die} die": AddToRoll(pool=die) for die in Die if die is not Die.BLUE},
    "The attack misses": AddToRoll(miss=True),
}


class SetDistance(Move, frozen=True):
    """Say how far away the target of a ranged attack is."""

    spaces: int | None = None

    def check(self, ctx: Context) -> None:
        attack = declaration.require_open_attack(ctx.game)
        if attack.weapon.type != "ranged":
            raise Refusal("A melee attack ignores range.")
        if attack.aim:
            ctx.forbid(
                "The map gives the distance. If the target moves, place it again.",
                "COMBAT-5",
                Hint.PLACE_FIGURE,
            )
        check_amount(self.spaces or 1)

    def apply(self, ctx: Context) -> None:
        attack = declaration.require_open_attack(ctx.game)
        spaces = self.spaces or ctx.ask_number("d", "How far away is the target?", range(1, 16))
        attack.distance, attack.aim = spaces, None
        ctx.say(f"The target is {names.counted(spaces, 'space')} away.")


class Resolve(_AttackersMove, frozen=True):
    """Finish the open attack and deal its damage. With `best`, the bot chooses the surges."""

    best: bool = False

    def check(self, ctx: Context) -> None:
        attack = declaration.require_open_attack(ctx.game)
        turn_checks.check_hold(ctx, ctx.game.find(attack.attacker))
        if self.best or not attack.spends_all:
            return
        if outcome.affordable(attack, attack.spent):
            ctx.forbid(
                "This attack must spend as many surges as it can. Choose another surge.", "COMBAT-6"
            )
        elif outcome.calculate(attack, attack.spent).miss and best_surges.can_hit(attack):
            ctx.forbid(
                "Surges must first be spent to make this attack hit. "
                "Take one back, and choose again.",
                "COMBAT-6",
            )

    def apply(self, ctx: Context) -> None:
        attack = declaration.require_open_attack(ctx.game)
        if self.best:
            attack.spent = best_surges.best_spend(ctx.game, attack)
        procedure.resolve(ctx, attack)


class EnterDamage(Move, frozen=True):
    """Enter the damage of an attack that the players rolled with their own dice."""

    target: int | None = None
    amount: int | None = None

    def check(self, ctx: Context) -> None:
        if ctx.quest.set_aside is None:
            raise Refusal("No attack is waiting for its damage.", hint=Hint.ENTER_DAMAGE)
        if not self.targets(ctx.game):
            raise Refusal("That figure is not a target that still needs this attack’s damage.")
        check_amount(self.amount or 0, 0)

    def targets(self, game: Game) -> list[Figure]:
        """Return the figures that this damage could be for."""
        attack = game.require_quest().set_aside
        ids = [target.figure for target in attack.targets[attack.landed :]] if attack else []
        return [f for f in game.standing if f.id in ids and self.target in (None, f.id)]

    def apply(self, ctx: Context) -> None:
        game, attack = ctx.game, ctx.quest.set_aside
        assert attack
        target, amount = ctx.ask_figure("t", "Who was attacked?", self.targets(game)), self.amount
        if amount is None:
            amount = ctx.ask_number("n", f"How much gets through to {target.name}?", range(25))
        procedure.enter_damage(ctx, attack, target, amount)
