"""Declaring an attack: with what, and at whom."""

from msgspec import structs

from rules import abilities, combat, dice, health, missing, names, targeting, turns, where
from rules.board.model import as_space
from rules.cards.library import Kind
from rules.cards.schema import Weapon
from rules.combat import Foe
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.moves.base import Action, check_amount
from rules.state import MAX_TARGETS, Figure, Game, Ref, Turn
from rules.targeting import Armed

_UNTRACKED, _NOBODY = "other", "none"


class DeclareAttack(Action, frozen=True):
    using: str = ""
    target: Ref | None = None
    also: str = ""
    defense: str = ""
    distance: int | None = None
    rolled: str = ""
    pool: str = ""

    def _arms(self, game: Game, figure: Figure) -> Armed:
        arms = targeting.armed(game, game.sheet(figure), self.using, figure.kind is not Kind.ALLY)
        if not self.pool:
            return arms
        pool = dice.spell(dice.parse_pool(self.pool, "attack"))
        weapon = arms.weapon or Weapon(type="ranged", dice=pool)
        return arms._replace(weapon=structs.replace(weapon, dice=pool))

    def check_act(self, ctx: Context, figure: Figure) -> None:
        game, arms = ctx.game, self._arms(ctx.game, figure)
        turns.check_action(ctx, figure, attack=True, doing=arms.ability.name)
        if arms.ability.name in targeting.strikes(game.sheet(figure)):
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
        if self.target is not None:
            self._extras(ctx, figure, arms, self._named(ctx, figure, arms, self.target, None))
        elif not targeting.may_be_untracked(game, figure):
            self._check_anyone(ctx, figure, arms)

    def _check_anyone(self, ctx: Context, figure: Figure, arms: Armed) -> None:
        enemies = targeting.enemies(ctx.game, figure)
        if not enemies:
            raise Refusal(f"{figure.name} has no enemy to attack. Name an untracked target.")
        if all(targeting.objection(ctx.game, figure, arms, enemy) for enemy in enemies):
            ctx.forbid(f"{figure.name} has no enemy in reach or in sight. Move first.", "COMBAT-1")

    def _named(
        self, ctx: Context, figure: Figure, arms: Armed, ref: Ref, first: Foe | None, key: str = "t"
    ) -> Foe:
        """A tracked figure, the figure in a space, or else a name taken on trust."""
        game = ctx.game

        def objection(other: Figure) -> tuple[str, str] | None:
            if first is None:
                return targeting.objection(game, figure, arms, other)
            return targeting.extra_objection(game, figure, arms, first.figure, other)

        found, aim = self._lookup(game, figure, ref), None
        if not found and isinstance(ref, str) and game.board and (aim := as_space(ref)):
            if not (there := where.figure_at(game, aim)):
                raise Refusal(f"No figure is in {aim}. An attack needs an enemy in its space.")
            found = [there]
        if not found:
            enemies = {enemy.name: enemy for enemy in targeting.enemies(game, figure)}
            name = ctx.open_name(key + "n", str(ref), () if self.defense else enemies)
            if name not in enemies:
                return Foe(name, None, "" if first else self.defense)
            found = [enemies[name]]
        legal = [other for other in found if not objection(other)]
        target = ctx.ask_figure(key, "Which one?", legal or found[:1])
        if not target.standing:
            raise Refusal(f"{target.name} is {_down(target)}, and cannot be attacked.")
        if why := objection(target):
            ctx.forbid(*why)
        steps = where.distance(game, figure, target) if self.distance and not first else None
        if steps and self.distance and self.distance < steps:
            ctx.forbid(f"By the map, {target.name} is farther away than that.", "COMBAT-5")
        return Foe(target.name, target, "" if first else self.defense, aim)

    def _lookup(self, game: Game, figure: Figure, ref: Ref) -> list[Figure]:
        if not isinstance(ref, str) or names.fold(ref) == "ally":
            return [game.find(ref)]
        everyone = [other for other in game.figures if not other.away]
        for group in (targeting.enemies(game, figure), everyone):
            by_name = {other.name: other for other in group}
            if ref[:1] not in '"“' and (found := names.matches(ref, by_name)):
                return [by_name[name] for name in found]
        return []

    def _extras(self, ctx: Context, figure: Figure, arms: Armed, first: Foe) -> list[Foe]:
        typed = names.split(self.also)[:MAX_TARGETS]
        if len(typed) > arms.ability.extra_targets:
            most = names.counted(arms.ability.extra_targets + 1, "target")
            ctx.forbid(f"This attack has at most {most}.", "COMBAT-1")
        foes = [self._named(ctx, figure, arms, t, first, f"a{i}") for i, t in enumerate(typed)]
        ids = [foe.figure.id for foe in (first, *foes) if foe.figure]
        if len(set(ids)) < len(ids):
            raise Refusal("An attack affects each figure once. Name a different second target.")
        return foes

    def _ask_target(self, ctx: Context, figure: Figure, arms: Armed) -> Foe:
        game, enemies = ctx.game, targeting.enemies(ctx.game, figure)
        legal = [e for e in enemies if not targeting.objection(game, figure, arms, e)]
        untracked = targeting.may_be_untracked(game, figure)
        if not legal and not untracked:
            self._check_anyone(ctx, figure, arms)
            legal = enemies
        choices = ctx.choices(legal) + [Choice("Another monster", _UNTRACKED)] * untracked
        index = ctx.ask("t", f"Whom does {figure.name} attack?", choices)
        if index == len(legal):
            return Foe("the target", None, self.defense)
        return Foe(legal[index].name, legal[index], self.defense)

    def _ask_extras(self, ctx: Context, figure: Figure, arms: Armed, first: Foe) -> list[Foe]:
        game, ability = ctx.game, arms.ability
        others = [
            other
            for other in game.standing
            if other not in (figure, first.figure)
            and not targeting.extra_objection(game, figure, arms, first.figure, other)
        ]
        if ability.extra_targets > 1:
            prompt = f"{ability.name}: {ability.text} Who else is it?"
            return [Foe(other.name, other) for other in ctx.ask_figures("x", prompt, others)]
        untracked = self.target is None and first.figure is None
        choices = ctx.choices(others) + [Choice("Another monster", _UNTRACKED)] * untracked
        index = ctx.ask("x", "And a second target?", [*choices, Choice("None", _NOBODY)])
        if index < len(others):
            return [Foe(others[index].name, others[index])]
        return [Foe("the second target")] if index < len(choices) else []

    def act(self, ctx: Context, figure: Figure, turn: Turn) -> None:
        game, only_shown = ctx.game, ctx.own_dice and not self.rolled
        if self._arms(game, figure).weapon is None and not only_shown:
            missing.weapon(ctx, figure)
            if not self.still_possible(ctx, figure):
                return
        arms = self._arms(game, figure)
        foes: list[Foe] = []
        if self.target is not None:
            foes = [self._named(ctx, figure, arms, self.target, None)]
        elif not only_shown:
            foes = [self._ask_target(ctx, figure, arms)]
        if foes and (self.also or self.rolled or only_shown or not arms.ability.extra_targets):
            foes += self._extras(ctx, figure, arms, foes[0])
        elif foes:
            foes += self._ask_extras(ctx, figure, arms, foes[0])
        for foe in foes:
            if (
                foe.figure
                and (cover := targeting.cover(game, foe.figure))
                and not foe.figure.spaces
            ):
                ctx.confirm("hid", targeting.cover_rule(foe.figure, cover), "They are adjacent")
        if foes and foes[0].figure:
            _pause_move(ctx, figure, turn, arms, foes[0].figure)
        turns.spend(ctx, figure, turn, attack=True)
        shown = names.listed(game.show(foe.figure) if foe.figure else foe.name for foe in foes)
        using = arms.item or (arms.ability.name if self.using else figure.weapon)
        parts = (figure.name, "attacks", shown, using and f"with {using}")
        ctx.say(" ".join(filter(None, parts)) + ".")
        if arms.item and not figure.weapon and figure.kind is Kind.HERO:
            figure.weapon = arms.item
        if arms.weapon and only_shown:
            combat.show_dice(ctx, figure, arms.weapon, arms)
        elif arms.weapon:
            typed = dice.parse_result(self.rolled) if self.rolled else None
            combat.open_attack(ctx, figure, arms.weapon, arms, foes, self.distance, typed)
        _remind(ctx, figure, arms, foes)


def _down(figure: Figure) -> str:
    return "knocked out" if figure.kind is Kind.HERO else "defeated"


def _pause_move(ctx: Context, figure: Figure, turn: Turn, arms: Armed, target: Figure) -> None:
    """A large monster can pause only for an attack it could make while shrunk (MOVE-16)."""
    if turn.paused_at and turn.movement:
        spaces, figure.spaces = figure.spaces, (turn.paused_at,)
        if targeting.objection(ctx.game, figure, arms, target):
            turn.movement = 0
            ctx.say(f"{figure.name} could not make this attack before expanding, so its move ends.")
        figure.spaces = spaces


def _remind(ctx: Context, figure: Figure, arms: Armed, foes: list[Foe]) -> None:
    if arms.ability.text:
        ctx.say(f"Reminder, {arms.ability.name}: {arms.ability.text}")
    if arms.ability.flank and not where.grid(ctx.game, figure):
        ctx.say(f"Reminder, {arms.ability.name}: the target must be adjacent to a hero.")
    wielding = structs.replace(figure, weapon=arms.item) if arms.item else figure
    health.remind(ctx, wielding, "attack")
    for foe in foes:
        if foe.figure:
            health.remind(ctx, foe.figure, "defend")
