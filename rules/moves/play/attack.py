"""Declaring an attack."""

from msgspec import structs

from rules import dice
from rules.attack import (
    card_reminders,
    declaration,
    kept_aims,
    legal_targets,
    own_dice,
    procedure,
    weapons,
)
from rules.attack.choose_targets import TargetChooser, confirm_cover
from rules.attack.declaration import DeclaredTarget
from rules.attack.own_dice import DiceSource
from rules.attack.weapons import ChosenWeapon
from rules.cards.schema.power_types import Weapon
from rules.cards.values import Kind
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.errors import Refusal
from rules.figures import gear, positions, unknown_stats
from rules.hints import Hint
from rules.moves.base import Action, check_amount
from rules.moves.play.use_power import UsePower, check_curse
from rules.state import Figure, Game, Ref, Turn
from rules.text import names
from rules.turns import action_limits


class DeclareAttack(Action, frozen=True):
    """Spend an action to attack, asking for the weapon and the target where needed."""

    using: str = ""
    target: Ref | None = None
    also: str = ""
    defense: str = ""
    distance: int | None = None
    rolled: str = ""
    pool: str = ""

    def _chosen_weapon(self, game: Game, figure: Figure) -> ChosenWeapon:
        arms = weapons.choose_weapon(
            game, game.sheet(figure), self.using, figure.kind is not Kind.ALLY
        )
        if not self.pool:
            return arms
        pool = dice.spell(dice.parse_pool(self.pool, "attack"))
        weapon = arms.weapon or Weapon(type="ranged", dice=pool)
        return arms._replace(weapon=structs.replace(weapon, dice=pool))

    def _as_skill(self, game: Game, hero: Figure) -> UsePower | None:
        """Return the move that uses a class skill, if `using` names one of the hero's."""
        skill = weapons.skill_meant(game, game.sheet(hero), self.using)
        if skill not in hero.skills:
            return None
        if self.defense or self.pool or self.distance is not None:
            raise Refusal(
                f"{skill} takes no dice, defense or distance option. Leave them out: "
                "I ask for what I need.",
                hint=Hint.CHANGE_THE_ROLL,
            )
        first = []
        if isinstance(self.target, str):
            figure, space = kept_aims.find(game, self.target)
            first = [str(space or figure.name)]
        elif self.target is not None:
            first = [game.find(self.target).name]
        targets = ", ".join((*first, *names.split(self.also)))
        return UsePower(hero.id, skill, targets=targets, rolled=self.rolled)

    def _as_power(self, ctx: Context) -> UsePower | None:
        """Return the move that uses a card's power, if `using` names such a card.

        An ability stays a plain attack if the players gave dice or numbers that only this move
        takes.
        """
        game, figure = ctx.game, ctx.game.find(self.actor)
        if figure.skills and (skill := self._as_skill(game, figure)):
            return skill
        bare = DeclareAttack(self.actor, self.using, self.target, self.also)
        if not self.using or self != bare or ctx.table.plays_own_hero_cards:
            return None
        arms = self._chosen_weapon(game, figure)
        if not (arms.effect and arms.effect.targets):
            return None
        foes = []
        if self.target is not None:
            aiming = TargetChooser(ctx, figure, arms)
            first = aiming.named(self.target)
            foes = [first, *aiming.also_named(first, self.also)]
        if not all(foe.figure for foe in foes):
            return None
        return UsePower(figure.id, arms.skill, targets=", ".join(foe.name for foe in foes))

    def check(self, ctx: Context) -> None:
        if power := self._as_power(ctx):
            power.check(ctx)
        else:
            super().check(ctx)

    def apply(self, ctx: Context) -> None:
        if power := self._as_power(ctx):
            power.apply(ctx)
        else:
            super().apply(ctx)

    def _with_each_weapon(self, ctx: Context, figure: Figure) -> list["DeclareAttack"]:
        """Return this attack once for each held weapon that can make it.

        The list is empty unless the hero holds two weapons and has named neither.
        """
        held = [] if self.using or self.pool else weapons.held(ctx.game, figure)
        if len(held) < 2:
            return []
        able, refusals = [], []
        for move in (structs.replace(self, using=item) for item in held):
            try:
                move.check_act(ctx, figure)
                able.append(move)
            except Refusal as refusal:
                refusals.append(refusal)
        if not able:
            raise refusals[0]
        return able

    def check_act(self, ctx: Context, figure: Figure) -> None:
        if self._with_each_weapon(ctx, figure):
            return
        game, arms = ctx.game, self._chosen_weapon(ctx.game, figure)
        if card := legal_targets.disarmed(game, figure):
            ctx.forbid(f"{figure.name} cannot attack, because of {card}.", "GEN-1")
        if arms.item and not gear.may_have(game, figure, arms.item):
            ctx.forbid(f"{figure.name} does not have {arms.item}.", "GEAR-1")
        action_limits.check_action(ctx, figure, attack=True, doing=arms.skill)
        if arms.skill:
            check_curse(ctx, figure, arms.skill)
        if self.pool and figure.kind is Kind.ALLY:
            ctx.forbid(f"{figure.name} attacks with the dice on the ally’s card.", "ALLY-6")
        check_amount(self.distance or 0, 0)
        if self.defense:
            dice.parse_pool(self.defense, "defense")
        if self.rolled:
            dice.parse_result(self.rolled)
        weapon = arms.weapon
        reach = ctx.game.sheet(figure).melee_reach(weapon)
        if weapon and weapon.type == "melee" and (self.distance or 0) > reach:
            ctx.forbid(f"A melee attack cannot reach {self.distance} spaces.", "COMBAT-2")
        aiming = TargetChooser(ctx, figure, arms)
        if self.target is None:
            aiming.check_anyone()
            return
        first = aiming.named(self.target, self.defense)
        aiming.also_named(first, self.also)
        steps = (
            positions.distance(game, figure, first.figure) if first.figure and self.distance else 0
        )
        if (steps or 0) > (self.distance or 0):
            ctx.forbid(f"By the map, {first.name} is farther away than that.", "COMBAT-5")

    def _choose_targets(self, aiming: TargetChooser, on_paper: bool) -> list[DeclaredTarget]:
        """Return the targets, asking for them unless the bot only shows which dice to roll."""
        if self.target is not None:
            first = aiming.named(self.target, self.defense)
        elif on_paper:
            return []
        else:
            first = aiming.ask_first(self.defense)
        if self.also or self.rolled or on_paper or not aiming.arms.extra_targets:
            return [first, *aiming.also_named(first, self.also)]
        return [first, *aiming.ask_more(first, self.target is None and first.figure is None)]

    def _aims_later(self, ctx: Context, arms: ChosenWeapon, turn: Turn) -> bool:
        """Whether to ask for the target later, so that a card can be played before it is named."""
        bare = self == DeclareAttack(self.actor, self.using) and not (
            arms.skill or arms.extra_targets
        )
        return (
            bare and not (turn.paused_at or ctx.anyway) and ctx.table.any_power_answers(Moment.AIMS)
        )

    def act(self, ctx: Context, figure: Figure, turn: Turn) -> None:
        if able := self._with_each_weapon(ctx, figure):
            prompt = f"Which weapon does {figure.name} attack with?"
            able[ctx.pick("wp", prompt, [move.using for move in able])].act(ctx, figure, turn)
            return
        game, on_paper = ctx.game, own_dice.source(ctx, bool(self.rolled)) is DiceSource.PAPER
        if self._chosen_weapon(game, figure).weapon is None and not on_paper:
            unknown_stats.ask_weapon(ctx, figure)
            if not self.still_possible(ctx, figure):
                return
        arms = self._chosen_weapon(game, figure)
        if arms.weapon and not on_paper and self._aims_later(ctx, arms, turn):
            action_limits.spend(ctx, figure, turn, attack=True)
            procedure.begin(ctx, declaration.new_attack(game, figure, arms.weapon, arms))
            return
        foes = self._choose_targets(TargetChooser(ctx, figure, arms), on_paper)
        confirm_cover(ctx, foes)
        if foes and foes[0].figure:
            _end_move_if_expanded(ctx, figure, turn, arms, foes[0].figure)
        action_limits.spend(ctx, figure, turn, attack=True)
        using = arms.item or arms.skill or figure.weapon
        declaration.announce(ctx, figure, foes, using)
        if arms.item and not figure.weapon and figure.kind is Kind.HERO:
            figure.weapon = arms.item
        if on_paper:
            procedure.begin(ctx, own_dice.attack_on_paper(ctx, figure, arms, foes))
        elif arms.weapon:
            attack = declaration.new_attack(game, figure, arms.weapon, arms)
            attack.distance = self.distance
            declaration.declare(game, attack, foes)
            if self.rolled:
                declaration.enter_typed_roll(ctx, attack, dice.parse_result(self.rolled))
            procedure.begin(ctx, attack)
        card_reminders.give(ctx, figure, arms, foes, nothing_applied=on_paper)


def _end_move_if_expanded(
    ctx: Context, figure: Figure, turn: Turn, arms: ChosenWeapon, target: Figure
) -> None:
    """End a large monster's movement if it can reach the target only at its full size.

    It counts as one space while it moves (MOVE-16).
    """
    if turn.paused_at and turn.movement:
        spaces, figure.spaces = figure.spaces, (turn.paused_at,)
        if legal_targets.objection(ctx.game, figure, arms, target):
            turn.movement = 0
            ctx.say(
                f"{figure.name} can reach this target only at its full size, so it loses the rest "
                "of its movement. A large monster counts as one space while it moves."
            )
        figure.spaces = spaces
