"""A figure's actions, other than moving and attacking."""

from rules.attack import weapons
from rules.board.model import Barrier, BarrierKind, Token, TokenKind, parse_spaces
from rules.cards.values import Condition, Kind
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.figures import conditions, health, positions
from rules.hints import Hint
from rules.movement import doors
from rules.moves.base import Action, Move
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.use_power import UsePower
from rules.powers import triggers
from rules.state import Figure, Game, Ref, Turn
from rules.state.table import Side
from rules.text import names
from rules.tokens import map_tokens
from rules.turns import action_limits, turn_checks


class Revive(Action, frozen=True):
    """Spend an action to revive an adjacent knocked-out hero (KO-6)."""

    hero: Ref | None = None
    rolled: str = ""

    def _candidates(self, ctx: Context, figure: Figure) -> list[Figure]:
        others = [hero for hero in ctx.game.heroes if hero is not figure]
        down = [hero for hero in others if hero.defeated]
        if not down:
            down = [hero for hero in others if health.may_be_down(ctx, hero) and not hero.spaces]
        return [hero for hero in down if positions.near(ctx.game, figure, hero) is not False]

    def check_act(self, ctx: Context, figure: Figure) -> None:
        if figure.kind not in (Kind.HERO, Kind.ALLY):
            raise Refusal("Only a hero or the ally can revive.")
        action_limits.check_action(ctx, figure)
        if self.hero is None:
            if not self._candidates(ctx, figure):
                raise Refusal(f"No knocked-out hero is adjacent to {figure.name}.")
            return
        hero = ctx.game.find(self.hero)
        if hero.kind is not Kind.HERO or hero is figure:
            raise Refusal(f"Only another hero can be revived, not {hero.name}.")
        if not health.may_be_down(ctx, hero):
            ctx.forbid(f"{ctx.game.show(hero)} is not knocked out.", "KO-6")
        if positions.near(ctx.game, figure, hero) is False:
            ctx.forbid(f"{figure.name} must be adjacent to {hero.name}’s token to revive.", "KO-6")

    def act(self, ctx: Context, figure: Figure, turn: Turn) -> None:
        if self.hero is None:
            hero = ctx.ask_figure("r", "Revive whom?", self._candidates(ctx, figure))
        else:
            hero = ctx.game.find(self.hero)
        action_limits.spend(ctx, figure, turn)
        ctx.say(f"{figure.name} revives {hero.name}.")
        ctx.did(figure, f"revives {hero.name}")
        health.recovery_roll(ctx, hero, self.rolled, figure)


class ReviveHero(Move, frozen=True):
    """Revive a hero, asking who does it if that is neither given nor clear from the turn."""

    SIDE = Side.HEROES
    hero: Ref
    by: Ref | None = None
    rolled: str = ""

    def _revive(self, ctx: Context) -> Revive:
        game, fallen = ctx.game, ctx.game.find(self.hero)
        able = [hero for hero in game.heroes if hero.standing and hero is not fallen]
        if self.by is not None:
            able = [game.hero(self.by)]
        elif game.active and game.active in able:
            able = [game.active]
        if not able:
            raise Refusal(f"No hero is standing to revive {fallen.name}.")
        by = ctx.ask_figure("by", f"Who revives {fallen.name}?", able)
        return Revive(by.id, fallen.id, self.rolled)

    def check(self, ctx: Context) -> None:
        self._revive(ctx).check(ctx)

    def apply(self, ctx: Context) -> None:
        self._revive(ctx).apply(ctx)


class Rest(Action, frozen=True):
    """Spend an action to recover all fatigue at the end of the turn."""

    def check_act(self, ctx: Context, figure: Figure) -> None:
        if figure.kind is not Kind.HERO:
            raise Refusal(f"Only heroes rest, and {figure.name} is not one.")
        turn_checks.check_start(ctx, figure)

    def act(self, ctx: Context, figure: Figure, turn: Turn) -> None:
        action_limits.spend(ctx, figure, turn)
        turn.resting = True
        ctx.trigger(Moment.RESTS, figure)
        ctx.say(f"{figure.name} rests, and recovers all fatigue when the turn ends.")
        ctx.did(figure, "rests")
        conditions.discard(ctx, figure, Condition.WEAKENED)
        if turn is not ctx.game.turn:
            health.heal(ctx, figure, 0, figure.fatigue)


def usable_abilities(game: Game, figure: Figure) -> list[str]:
    """Return the names of the abilities that the figure can choose to use in its turn."""
    return [
        card.name
        for card in game.sheet(figure).cards
        if card.kind == "ability"
        and any(power.when in triggers.IN_A_TURN and not power.compulsory for power in card.powers)
    ]


class UseAbility(Action, frozen=True):
    """Use an ability by its name: a strike as an attack, and any other as a power."""

    name: str
    targets: str = ""

    def underlying_move(self, game: Game) -> DeclareAttack | UsePower:
        """Return the move that this one stands for."""
        figure = game.find(self.actor)
        usable, sheet = usable_abilities(game, figure), game.sheet(figure)
        if not names.matches(self.name, usable):
            for card, position in sheet.powers.get(Moment.USES_CARD, ()):
                if (after := card.powers[position].after) and names.matches(self.name, [card.name]):
                    raise Refusal(
                        f"{card.name} happens by itself after {after[0]}. Use {after[0]} instead."
                    )
        name = names.match(self.name, usable, f"action of {figure.name}’s")
        if name not in weapons.strikes(sheet):
            return UsePower(figure.id, name, targets=self.targets)
        first, *rest = names.split(self.targets) or [""]
        return DeclareAttack(self.actor, name, first or None, ", ".join(rest))

    def check(self, ctx: Context) -> None:
        turn_checks.check_unpaused(ctx, ctx.game.find(self.actor))
        self.underlying_move(ctx.game).check(ctx)

    def apply(self, ctx: Context) -> None:
        self.underlying_move(ctx.game).apply(ctx)


class UseDoor(Action, frozen=True):
    """Spend an action to open or close an adjacent door (ACT-7)."""

    at: str = ""

    def _doors(self, ctx: Context, figure: Figure) -> list[Barrier]:
        game = ctx.game
        found = doors.at(game, self.at) if self.at else doors.on_map(game)
        beside = [door for door in found if doors.touches(game, figure, door)]
        if not found:
            raise Refusal("This map has no doors.")
        if not beside:
            ctx.forbid(
                f"{figure.name} is not adjacent to {'that' if self.at else 'a'} door.", "ACT-7"
            )
        found = beside or found
        unlocked = [door for door in found if door.kind is not BarrierKind.LOCKED]
        if not unlocked:
            ctx.forbid("That door is locked. The quest says what opens it.", "ACT-7")
        return doors.movable(game, unlocked or found)

    def check_act(self, ctx: Context, figure: Figure) -> None:
        action_limits.check_action(ctx, figure)
        if positions.grid(ctx.game, figure):
            self._doors(ctx, figure)

    def act(self, ctx: Context, figure: Figure, turn: Turn) -> None:
        paused_at = turn.paused_at
        action_limits.spend(ctx, figure, turn)
        if positions.grid(ctx.game, figure):
            found = self._doors(ctx, figure)
        elif self.at and ctx.game.board:
            found = doors.movable(ctx.game, doors.at(ctx.game, self.at))
        else:
            doors.use_unmapped(ctx, figure)
            return
        door = doors.pick(ctx, found)
        if paused_at and turn.movement and paused_at not in doors.beside(ctx.game, door):
            turn.movement = 0
            ctx.say(
                f"{figure.name} can reach this door only at its full size, so it loses the rest "
                "of its movement. A large monster counts as one space while it moves."
            )
        doors.use(ctx, figure, door)


class Search(Action, frozen=True):
    """Spend an action to search a token in the hero's space or next to it (ACT-5)."""

    at: str = ""

    def _tokens(self, ctx: Context, figure: Figure) -> list[Token]:
        found = map_tokens.on_map(ctx.game, TokenKind.SEARCH)
        if self.at:
            named = parse_spaces(self.at)
            found = [token for token in found if token.at in named]
        if not found:
            where = f"at {self.at.upper()}" if self.at else "on this map"
            raise Refusal(f"There is no search token {where}.")
        near = [token for token in found if map_tokens.within_reach(ctx.game, figure, token)]
        if not near:
            ctx.forbid(f"{figure.name} must be on or adjacent to the search token.", "ACT-5")
        return near or found

    def check_act(self, ctx: Context, figure: Figure) -> None:
        if figure.kind is not Kind.HERO:
            raise Refusal(f"Only heroes search, and {figure.name} is not one.")
        if positions.grid(ctx.game, figure):
            self._tokens(ctx, figure)

    def act(self, ctx: Context, figure: Figure, turn: Turn) -> None:
        at, where = None, ""
        if positions.grid(ctx.game, figure):
            found = self._tokens(ctx, figure)
            at = found[ctx.pick("s", "Which search token?", [str(t.at) for t in found])].at
            where = f" at {at}"
        action_limits.spend(ctx, figure, turn)
        ctx.say(f"{figure.name} searches the token{where}.")
        ctx.did(figure, f"searches{where}")
        map_tokens.search(ctx, figure, at)


class Special(Action, frozen=True):
    """Take a special action that the quest grants."""

    what: str = ""
    attack: bool = False
    target: str = ""

    def check_act(self, ctx: Context, figure: Figure) -> None:
        if self.target:
            DeclareAttack(self.actor, "", self.target).check_act(ctx, figure)
        else:
            action_limits.check_action(ctx, figure, attack=self.attack)

    def act(self, ctx: Context, figure: Figure, turn: Turn) -> None:
        what = f": {names.clean(self.what, names.MAX_TEXT, 'An action')}" if self.what else ""
        ctx.say(f"{figure.name} takes a quest action{what.rstrip('.')}.")
        if self.target:
            DeclareAttack(self.actor, "", self.target).act(ctx, figure, turn)
            return
        action_limits.spend(ctx, figure, turn, attack=self.attack)
        ctx.did(figure, f"takes a quest action{what.rstrip('.')}")
        if self.attack:
            ctx.say("It counts as the activation’s one attack.")


class ShakeOff(Action, frozen=True):
    """Spend an action to discard one's own condition, or an adjacent friend's Burning (ALLY-8)."""

    condition: Condition
    other: Ref | None = None

    def _sufferers(self, ctx: Context, figure: Figure) -> list[Figure]:
        game = ctx.game
        if self.other is not None:
            return [game.find(self.other)]
        if self.condition is not Condition.BURNING:
            return [figure]
        burning = (f for f in game.standing if Condition.BURNING in f.conditions)
        friends = (f for f in burning if not f.opposes(figure))
        return [f for f in friends if f is figure or positions.near(game, figure, f) is not False]

    def check_act(self, ctx: Context, figure: Figure) -> None:
        label = self.condition.label
        if self.condition not in conditions.DISCARDED_BY_AN_ACTION:
            rule = conditions.SUMMARY[self.condition]
            raise Refusal(
                f"No action discards {label}: the figure {rule}.", hint=Hint.REMOVE_CONDITION
            )
        sufferer = next(iter(self._sufferers(ctx, figure)), figure)
        if self.condition not in sufferer.conditions:
            raise Refusal(f"{sufferer.name} is not {label}.")
        if sufferer is not figure and self.condition is not Condition.BURNING:
            ctx.forbid(f"Only {sufferer.name} can spend an action on being {label}.", "COND-4")
        if sufferer is not figure and positions.near(ctx.game, figure, sufferer) is False:
            ctx.forbid(f"{figure.name} is not adjacent to {sufferer.name}.", "COND-10")
        action_limits.check_action(ctx, figure, shaking=self.condition)

    def act(self, ctx: Context, figure: Figure, turn: Turn) -> None:
        sufferers = self._sufferers(ctx, figure) or [figure]
        choices = [Choice(sufferer.name, sufferer.id) for sufferer in sufferers]
        sufferer = sufferers[ctx.ask("f", "Who stops Burning?", choices)]
        ctx.say(f"{figure.name} spends an action on {self.condition.label}.")
        whose = "" if sufferer is figure else f"{sufferer.name}’s "
        ctx.did(figure, f"gets rid of {whose}{self.condition.label}")
        conditions.discard(ctx, sufferer, self.condition)
        action_limits.spend(ctx, figure, turn)
