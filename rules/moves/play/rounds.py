"""Starting, ending and holding turns."""

from rules.cards.values import Kind
from rules.context import Context
from rules.errors import Refusal
from rules.figures import conditions, health
from rules.hints import Hint
from rules.moves.base import Move, Purpose, side_of
from rules.state import THE_ALLY, Figure, Game, Phase, Ref
from rules.state.table import OVERLORD, Side, seat_of
from rules.text import names
from rules.turns import action_limits, monster_groups, turn_checks, turn_order, whose_turn


def _own_hero(ctx: Context, prompt: str) -> Figure:
    """Return the player's hero who has not had a turn, asking if there are several.

    A player with no such hero chooses among all the heroes who are waiting.
    """
    waiting = whose_turn.waiting_heroes(ctx.game)
    if not waiting:
        raise Refusal("Every hero has had a turn this round.", hint=Hint.SEE_THE_TABLE)
    own = [hero for hero in waiting if ctx.player.id in ctx.table.players([seat_of(hero)])]
    return ctx.ask_figure("who", prompt, own or waiting)


class StartTurn(Move, frozen=True):
    """Start a hero's turn, or the activation of the ally or a monster."""

    PURPOSE = Purpose.PLAY

    who: Ref | None = None

    def side(self, game: Game) -> Side:
        return Side.HEROES if self.who is None else side_of(game.find(self.who))

    def figure(self, ctx: Context) -> Figure:
        return _own_hero(ctx, "Whose turn starts?") if self.who is None else ctx.game.find(self.who)

    def check(self, ctx: Context) -> None:
        ctx.game.require_quest()
        figure = self.figure(ctx)
        turn_checks.check_unpaused(ctx, figure)
        if action_limits.has_no_turn(figure):
            raise Refusal(f"{figure.name} has no turn of its own.", hint=Hint.MOVE_OR_ATTACK)
        if figure.kind is not Kind.HERO:
            turn_checks.check_standing(figure)
        if action_limits.running_turn(ctx.game, figure):
            raise Refusal(f"{figure.name} is already taking a turn.")
        turn_checks.check_start(ctx, figure)

    def apply(self, ctx: Context) -> None:
        figure = self.figure(ctx)
        if turn_order.start_keepers_turn(ctx, figure) and ctx.queued:
            ctx.then(self.as_step(ctx))
            return
        if figure.kind is not Kind.ALLY and not figure.keeper:
            ctx.say(f"{ctx.game.show(figure)} {'activates' if figure.is_monster else 'goes next'}.")
        turn_order.start(ctx, figure)
        if figure.standing:
            health.remind(ctx, figure, "activate")
        for condition in figure.conditions:
            if condition in conditions.DISCARDED_BY_AN_ACTION:
                ctx.say(f"{condition.label}: {figure.name} {conditions.SUMMARY[condition]}.")


class EndTurn(Move, frozen=True):
    """End a hero's turn or a figure's activation. Without a name, end the current turn."""

    PURPOSE = Purpose.PLAY

    who: Ref | None = None

    def intended_move(self, game: Game) -> Move:
        """Return the move that is meant, which may end a whole side's turn."""
        if self.who is None and game.active and not game.active.is_monster:
            return EndTurn(game.active.id)
        if self.who is None and game.require_quest().phase is Phase.OVERLORD:
            return EndOverlord(sure=True)
        groups = {"heroes": EndHeroes(), "overlord": EndOverlord(sure=True)}
        return groups.get(names.fold(self.who), self) if isinstance(self.who, str) else self

    def side(self, game: Game) -> Side:
        if (meant := self.intended_move(game)) is not self:
            return meant.side(game)
        figure = None if self.who is None else game.find(self.who)
        if figure is game.active and whose_turn.only_movement_left(game):
            # Whoever goes next ends this activation anyhow, so either side may say so.
            return Side.SEATED
        return Side.HEROES if self.who is None else side_of(game.find(self.who))

    def figure(self, ctx: Context) -> Figure:
        return _own_hero(ctx, "Who is done?") if self.who is None else ctx.game.find(self.who)

    def check(self, ctx: Context) -> None:
        if (meant := self.intended_move(ctx.game)) is not self:
            meant.check(ctx)
            return
        figure = self.figure(ctx)
        if figure is ctx.game.active or (
            figure.kind is Kind.HERO and action_limits.running_turn(ctx.game, figure)
        ):
            turn_checks.check_unpaused(ctx, figure)
        elif figure.acted:
            raise Refusal(f"{figure.name} is already done for this round.")
        else:
            StartTurn(figure.id).check(ctx)

    def apply(self, ctx: Context) -> None:
        if (meant := self.intended_move(ctx.game)) is not self:
            meant.apply(ctx)
            return
        figure = self.figure(ctx)
        turn_order.end_turn_of(ctx, figure)
        if figure.is_monster:
            ctx.say(f"{figure.name} is done.")


class EndHeroes(Move, frozen=True):
    """End the turn of every hero who has not finished."""

    PURPOSE = Purpose.PLAY
    SIDE = Side.HEROES

    def check(self, ctx: Context) -> None:
        turn_checks.check_unpaused(ctx)
        game, waiting = ctx.game, whose_turn.waiting_heroes(ctx.game)
        if not waiting:
            hint = Hint.ACTIVATE_OR_SKIP_ALLY if whose_turn.waiting_allies(game) else None
            raise Refusal("Every hero has had a turn this round.", hint=hint)
        running = (hero for hero in waiting if action_limits.running_turn(game, hero))
        turn_checks.check_start(ctx, next(running, waiting[0]))

    def apply(self, ctx: Context) -> None:
        while ctx.game.turn:
            turn_order.end(ctx)
        for hero in whose_turn.waiting_heroes(ctx.game):
            turn_order.end_turn_of(ctx, hero)


class SkipAlly(Move, frozen=True):
    """Give the ally an empty activation, so that its conditions still take effect (ALLY-12)."""

    PURPOSE = Purpose.PLAY
    SIDE = Side.HEROES
    who: Ref = THE_ALLY

    def check(self, ctx: Context) -> None:
        EndTurn(ctx.game.find_ally(self.who).id).check(ctx)

    def apply(self, ctx: Context) -> None:
        ally = ctx.game.find_ally(self.who)
        if ally is not ctx.game.active:
            ctx.say(f"{ally.name} is skipped, which counts as an activation with no actions.")
        turn_order.end_turn_of(ctx, ally)


class EndOverlord(Move, frozen=True):
    """End the overlord's turn, and with it the round.

    Any seated player may do this, so that a live table need not wait for the overlord's phone.
    """

    PURPOSE = Purpose.PLAY

    sure: bool = False
    """Whether to end another player's turn without asking.

    Typed commands set this. Buttons do not, because they can be pressed by mistake.
    """
    careful: bool = False
    """Whether even the overlord is asked to confirm when some monsters have not activated."""

    def check(self, ctx: Context) -> None:
        turn_checks.check_unpaused(ctx)
        if ctx.quest.phase is not Phase.OVERLORD:
            ctx.forbid("It is still the heroes’ turn.", "ROUND-1", Hint.END_HEROES_TURN)

    def apply(self, ctx: Context) -> None:
        if not self.sure and turn_order.skipped_overlord(ctx):
            waiting = names.counted(len(whose_turn.waiting_monsters(ctx.game)), "monster")
            overlord = ctx.table.seats.taken[OVERLORD].name
            prompt = f"{overlord} has {waiting} still to act. End the overlord’s turn for them?"
            ctx.confirm("ok", prompt, "End their turn")
        elif self.careful and (idle := monster_groups.yet_to_start(ctx.game)):
            left = (
                f"{names.counted(len(idle), 'monster')} "
                f"({names.listed(monster_groups.by_name(idle))})"
            )
            ctx.confirm("ok", f"{left} did not activate. End the turn anyway?", "End the turn")
        ctx.say(f"{ctx.player.name} ends the overlord’s turn.")
        turn_order.notify_skipped_overlord(ctx)
        turn_order.end_round(ctx)


class Hold(Move, frozen=True):
    """Pause play and tell the heroes to wait for the overlord."""

    PURPOSE = Purpose.BOOKKEEPING_IN_PLAY
    SIDE = Side.OVERLORD
    why: str = ""

    def check(self, ctx: Context) -> None:
        if ctx.quest.hold is not None:
            raise Refusal("The turn is already on hold.", hint=Hint.RESUME)

    def apply(self, ctx: Context) -> None:
        why = names.clean(self.why, names.MAX_TEXT, "A reason") if self.why else ""
        ctx.quest.hold = why
        ctx.say(f"{ctx.player.name} holds the turn.")
        heroes = ctx.table.to_ping(ctx.table.side_seats("heroes"))
        ctx.notify(f"Wait for the overlord: {why or 'a card is being played.'}", heroes)


class Resume(Move, frozen=True):
    """End the overlord's hold, so that play goes on."""

    PURPOSE = Purpose.DECISION
    SIDE = Side.OVERLORD

    def check(self, ctx: Context) -> None:
        if ctx.quest.hold is None:
            raise Refusal("The turn is not on hold.")

    def apply(self, ctx: Context) -> None:
        ctx.quest.hold = None
        ctx.say(f"{ctx.player.name} resumes the turn.")


class StandUp(Move, frozen=True):
    """Spend a knocked-out hero's whole turn to recover and stand up."""

    PURPOSE = Purpose.PLAY
    SIDE = Side.HEROES
    hero: Ref
    rolled: str = ""

    def check(self, ctx: Context) -> None:
        hero = ctx.game.hero(self.hero)
        turn_checks.check_unpaused(ctx)
        if not health.may_be_down(ctx, hero):
            raise Refusal(f"{hero.name} is not knocked out.")
        turn_checks.check_start(ctx, hero)

    def apply(self, ctx: Context) -> None:
        hero = ctx.game.hero(self.hero)
        turn = turn_order.enter(ctx, hero)
        ctx.say(f"{hero.name} stands up, which takes the whole turn.")
        health.recovery_roll(ctx, hero, self.rolled)
        if turn is ctx.game.turn:
            turn_order.end(ctx)
