"""Choosing which figure the panel plays next, and passing over the rest of a group."""

from rules.context import Context
from rules.errors import Refusal
from rules.hints import Hint
from rules.moves.base import Move, Purpose, side_of
from rules.state import Figure, Game, Phase
from rules.state.table import Side
from rules.text import names
from rules.turns import action_limits, monster_groups, turn_checks, turn_order


def _require_overlords_turn(ctx: Context) -> None:
    turn_checks.check_unpaused(ctx)
    if ctx.quest.phase is not Phase.OVERLORD:
        raise Refusal("It is the heroes’ turn, so the monsters must wait.")


class PickMonster(Move, frozen=True):
    """Choose the monster that the panel shows next, asking if none is given.

    This starts no activation, so the overlord can still choose another.
    """

    PURPOSE = Purpose.PLAY
    SIDE = Side.OVERLORD
    who: int | None = None

    def _options(self, game: Game) -> list[Figure]:
        options = monster_groups.unfinished(game) or monster_groups.yet_to_start(game)
        shown = monster_groups.up_next(game)
        return [m for m in options if m is not shown and self.who in (None, m.id)]

    def check(self, ctx: Context) -> None:
        _require_overlords_turn(ctx)
        if not self._options(ctx.game):
            raise Refusal("No other monster can go now. Finish this group first.")

    def apply(self, ctx: Context) -> None:
        monster = ctx.ask_figure("who", "Which monster goes next?", self._options(ctx.game))
        ctx.quest.picked = monster.id
        ctx.say(f"{ctx.game.show(monster)} is up.")


class SkipGroup(Move, frozen=True):
    """Skip the monsters of the current group that have not activated.

    Each gets an empty activation, so its conditions still take effect (OL-5).
    """

    PURPOSE = Purpose.PLAY
    SIDE = Side.OVERLORD

    def check(self, ctx: Context) -> None:
        _require_overlords_turn(ctx)
        if monster_groups.up_next(ctx.game) is None:
            raise Refusal("No monster group is activating. Choose a monster first.")

    def apply(self, ctx: Context) -> None:
        game, shown = ctx.game, monster_groups.up_next(ctx.game)
        assert shown
        rest = monster_groups.by_name(monster_groups.yet_to_start(game)).get(shown.group, [])
        while game.turn:
            turn_order.end(ctx)
        for monster in rest:
            turn_order.end_turn_of(ctx, monster)
        ctx.say(f"Done for this round: {names.listed(m.name for m in rest or [shown])}.")


class PickCompanion(Move, frozen=True):
    """Show the buttons of a familiar or villager, which has no turn of its own.

    With `done`, hide them again, and give up the actions and movement that it has left this round.
    """

    PURPOSE = Purpose.PLAY

    who: int
    done: bool = False

    def side(self, game: Game) -> Side:
        return side_of(game.find(self.who))

    def check(self, ctx: Context) -> None:
        figure = ctx.game.find(self.who)
        turn_checks.check_unpaused(ctx, figure)
        turn_checks.check_standing(figure)
        if not action_limits.has_no_turn(figure):
            raise Refusal(f"{figure.name} has a turn of its own.", hint=Hint.START_TURN)
        if self.done != (ctx.quest.picked == figure.id):
            raise Refusal(f"{figure.name} is already {'done' if self.done else 'the next to act'}.")

    def apply(self, ctx: Context) -> None:
        figure = ctx.game.find(self.who)
        ctx.quest.picked = None if self.done else figure.id
        if self.done:
            turn = turn_order.enter(ctx, figure)
            turn.more_actions -= action_limits.actions_left(turn)
            turn.movement = 0
        ctx.say(f"{figure.name} is {'done' if self.done else 'up'}.")
