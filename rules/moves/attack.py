"""Declaring an attack."""

from msgspec import structs

from rules import dice
from rules.cards.powers import Weapon
from rules.cards.values import Kind
from rules.combat import attacks, targets, weapons
from rules.combat.aiming import Aiming
from rules.combat.attacks import Foe
from rules.combat.weapons import Armed
from rules.context import Context
from rules.encounter import allowance
from rules.figures import health, positions, unknown_stats
from rules.moves.base import Action, check_amount
from rules.powers import abilities
from rules.state import Figure, Game, Ref, Turn
from rules.state.attack import Unentered
from rules.text import names


class DeclareAttack(Action, frozen=True):
    using: str = ""
    target: Ref | None = None
    also: str = ""
    defense: str = ""
    distance: int | None = None
    rolled: str = ""
    pool: str = ""

    def _arms(self, game: Game, figure: Figure) -> Armed:
        arms = weapons.armed(game, game.sheet(figure), self.using, figure.kind is not Kind.ALLY)
        if not self.pool:
            return arms
        pool = dice.spell(dice.parse_pool(self.pool, "attack"))
        weapon = arms.weapon or Weapon(type="ranged", dice=pool)
        return arms._replace(weapon=structs.replace(weapon, dice=pool))

    def check_act(self, ctx: Context, figure: Figure) -> None:
        game, arms = ctx.game, self._arms(ctx.game, figure)
        allowance.check_action(ctx, figure, attack=True, doing=arms.ability.name)
        if arms.ability.name in weapons.strikes(game.sheet(figure)):
            abilities.check_curse(ctx, figure, arms.ability)
        if self.pool and figure.kind is Kind.ALLY:
            ctx.forbid(f"{figure.name} attacks with the dice on the ally’s card.", "ALLY-6")
        check_amount(self.distance or 0, 0)
        if self.defense:
            dice.parse_pool(self.defense, "defense")
        if self.rolled:
            dice.parse_result(self.rolled)
        weapon = arms.weapon
        if weapon and weapon.type == "melee" and (self.distance or 0) > 1 + weapon.reach:
            ctx.forbid(f"A melee attack cannot reach {self.distance} spaces.", "COMBAT-2")
        aiming = Aiming(ctx, figure, arms)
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

    def _foes(self, aiming: Aiming, only_shown: bool) -> list[Foe]:
        """A table that rolls for itself is asked for no target."""
        if self.target is not None:
            first = aiming.named(self.target, self.defense)
        elif only_shown:
            return []
        else:
            first = aiming.ask_first(self.defense)
        if self.also or self.rolled or only_shown or not aiming.arms.ability.extra_targets:
            return [first, *aiming.also_named(first, self.also)]
        return [first, *aiming.ask_more(first, self.target is None and first.figure is None)]

    def act(self, ctx: Context, figure: Figure, turn: Turn) -> None:
        game, only_shown = ctx.game, ctx.own_dice and not self.rolled
        if self._arms(game, figure).weapon is None and not only_shown:
            unknown_stats.ask_weapon(ctx, figure)
            if not self.still_possible(ctx, figure):
                return
        arms = self._arms(game, figure)
        foes = self._foes(Aiming(ctx, figure, arms), only_shown)
        for target in (foe.figure for foe in foes if foe.figure and not foe.figure.spaces):
            if cover := targets.cover(game, target):
                ctx.confirm("hid", targets.cover_rule(target, cover), "They are adjacent")
        if foes and foes[0].figure:
            _pause_move(ctx, figure, turn, arms, foes[0].figure)
        allowance.spend(ctx, figure, turn, attack=True)
        shown = names.listed(game.show(foe.figure) if foe.figure else foe.name for foe in foes)
        using = arms.item or (arms.ability.name if self.using else figure.weapon)
        parts = (figure.name, "attacks", shown, f"with {using}" if using else "")
        ctx.say(" ".join(filter(None, parts)) + ".")
        if arms.item and not figure.weapon and figure.kind is Kind.HERO:
            figure.weapon = arms.item
        if arms.weapon and only_shown:
            attacks.show_dice(ctx, figure, arms.weapon, arms)
        elif arms.weapon:
            typed = dice.parse_result(self.rolled) if self.rolled else None
            attacks.open_attack(ctx, figure, arms.weapon, arms, foes, self.distance, typed)
        if only_shown:
            _await_damage(ctx, figure, arms, foes)
        _remind(ctx, figure, arms, foes)


def _await_damage(ctx: Context, attacker: Figure, arms: Armed, foes: list[Foe]) -> None:
    """Nothing waits for it: a table may keep a tracked figure's damage on paper."""
    game, struck = ctx.game, [foe.figure for foe in foes if foe.figure]
    for figure in struck:
        sheet = game.sheet(figure)
        pool = f" with {dice.spell(sheet.defense_pool)}" if sheet.defense else ""
        ctx.say(f"{figure.name} defends{pool}. Choose below what gets through.")
    if not foes:
        struck = list(targets.legal(game, attacker, arms, targets.enemies(game, attacker)))
    conditions = [arms.ability.condition]
    for surge in arms.weapon.surges if arms.weapon else ():
        conditions += [surge.condition, *surge.condition_choice]
    if struck:
        possible = tuple(condition for condition in dict.fromkeys(conditions) if condition)
        ctx.quest.unentered = Unentered(attacker.id, [f.id for f in struck], bool(foes), possible)


def _pause_move(ctx: Context, figure: Figure, turn: Turn, arms: Armed, target: Figure) -> None:
    """A large monster can pause only for an attack it could make while shrunk (MOVE-16)."""
    if turn.paused_at and turn.movement:
        spaces, figure.spaces = figure.spaces, (turn.paused_at,)
        if targets.objection(ctx.game, figure, arms, target):
            turn.movement = 0
            ctx.say(f"{figure.name} could not make this attack before expanding, so its move ends.")
        figure.spaces = spaces


def _remind(ctx: Context, figure: Figure, arms: Armed, foes: list[Foe]) -> None:
    if arms.ability.text:
        ctx.say(f"Reminder, {arms.ability.name}: {arms.ability.text}")
    if arms.ability.flank and not positions.grid(ctx.game, figure):
        ctx.say(f"Reminder, {arms.ability.name}: the target must be adjacent to a hero.")
    wielding = structs.replace(figure, weapon=arms.item) if arms.item else figure
    health.remind(ctx, wielding, "attack")
    for foe in foes:
        if foe.figure:
            health.remind(ctx, foe.figure, "defend")
