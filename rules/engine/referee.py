"""Playing a move: check who makes it, check the move, apply it and run the steps that follow."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec import Struct

from rules import bot_seats, changes, work_limit
from rules.context import Context
from rules.dice import Die, Roller
from rules.engine import before_begin, move_owners, stack, which_ally
from rules.errors import Answer, Question, Refusal
from rules.events import Event, Revealed, Said, Whispered
from rules.hints import Hint
from rules.moves.base import Move
from rules.moves.play.attack_roll import Resolve
from rules.moves.play.use_power import Pass
from rules.moves.table.history import HistoryMove
from rules.powers import defense_settings
from rules.secrets import undo_consent, view
from rules.setup import built_quest
from rules.state import snapshot
from rules.state.steps import Window
from rules.state.table import OVERLORD, Player, Side, Table
from rules.text import names

_BY = "by "
"""The start of an answer's key. The answer to "by MOVE-1" names the card that bends MOVE-1."""


class Command(Struct, frozen=True):
    """A move, with the rules that it may bend and the answers to its questions so far."""

    move: Move
    anyway: bool | tuple[str, ...] = False
    """True bends every rule, as the typed option does. A refusal's button names the rules."""
    answers: dict[str, Answer] = {}

    def answered(self, key: str, answer: Answer) -> "Command":
        return Command(self.move, self.anyway, {**self.answers, key: answer})

    def bending(self, rule: str) -> "Command":
        if self.anyway is True:
            return self
        return Command(self.move, (*(self.anyway or ()), rule), self.answers)

    def allowed_by(self, card: str) -> "Command":
        """Name the card that allows the rule that was bent last."""
        assert isinstance(self.anyway, tuple)
        return self.answered(_BY + self.anyway[-1], card)


class _FirstRoll(Exception):
    """Stops a trial of a move when it is about to roll a die."""


def play(
    table: Table, command: Command, player: Player, roller: Roller, manager: bool = False
) -> list[Event]:
    """Make a player's move, as leniently as a typed command needs, and return what happened.

    `table` is changed in place. After a Refusal or a Question it may be half changed, so the caller
    throws it away.
    """
    ctx, move = Context(table, player, roller, command.anyway, command.answers), command.move
    from_hand = move.FROM_HAND or move.SECRET
    if from_hand:
        view.check_sees(table, player.id)
    before = changes.snapshot(table.game)
    try:
        with _within_the_work_limit(ctx):
            if move.SECRET:
                _play_in_secret(ctx, move)
            else:
                _play_openly(ctx, move, manager)
    except Question as question:
        if not (from_hand or ctx.attempt.private):
            raise
        if ctx.attempt.private and ctx.attempt.side:
            view.check_sees(table, player.id, ctx.attempt.side)
        private = view.PrivateQuestion(
            question.key, question.prompt, question.choices, question.most
        )
        private.card_text = question.card_text
        raise private from None
    return changes.resolve(before, ctx.events, table.game)


def play_legal_move(table: Table, seat: str, command: Command, roller: Roller) -> list[Event]:
    """Change `table` by a move that has passed the strict check of rules/legal/."""
    stand_in = Player(0, "The overlord" if seat == OVERLORD else table.seat_names()[seat])
    player = table.seats.taken.get(seat, stand_in)
    ctx = Context(table, player, roller, answers=command.answers, strict=True, seat=seat)
    before = changes.snapshot(table.game)
    with _within_the_work_limit(ctx):
        if command.move.SECRET:
            _play_in_secret(ctx, command.move)
        else:
            _apply(ctx, command.move)
    return changes.resolve(before, ctx.events, table.game)


@contextmanager
def _within_the_work_limit(ctx: Context) -> Iterator[None]:
    """Limit a move's work. Cards that are cut short are named in its events or its refusal."""
    with work_limit.limit() as meter:
        try:
            yield
        except Refusal as refusal:
            if meter.cut_short and (why := work_limit.explain(meter.cut_short)) not in refusal.text:
                raise Refusal(f"{refusal.text} {why}", refusal.rule, refusal.hint) from None
            raise
    if meter.cut_short:
        ctx.say(work_limit.explain(meter.cut_short))
    if meter.secret and meter.secret.cut_short:
        ctx.whisper("overlord", work_limit.explain(meter.secret.cut_short))


def _play_in_secret(ctx: Context, move: Move) -> None:
    """Play a move that changes only the overlord's secrets.

    It runs no step and passes no card on offer, because the other players would notice.
    """
    before = snapshot.take(ctx.table)
    move.check(ctx)
    move.apply(ctx)
    if not before.has_same_game(snapshot.take(ctx.table)):
        raise AssertionError(f"{type(move).__name__} is secret, but changed the public game.")
    told = (event for event in ctx.events if isinstance(event, Said | Whispered))
    ctx.events = [Whispered("overlord", event.text) for event in told]


def _play_openly(ctx: Context, move: Move, manager: bool) -> None:
    """Play a move that everyone sees, if this player may make it."""
    table, player = ctx.table, ctx.player
    was_seated = table.seated(player.id)
    if not was_seated and table.unclaimed:
        table.seats.host, was_seated = player.id, True
    if not (was_seated or move.SIDE is Side.ANYONE or (move.SIDE is Side.ORGANIZER and manager)):
        why = "Only seated players can change this table."
        if table.free_seats():
            raise Refusal(f"{why} Take a free seat to join in.")
        raise Refusal(why, hint=Hint.HAND_OVER_SEAT)
    move = which_ally.settle(ctx, move)
    if not manager:
        move.check_unmanaged(ctx)
    try:
        _check(ctx, move, was_seated)
    except Refusal:
        # Nobody waits for a card that is only on offer: the next move goes past it.
        if not (was_seated and _go_past_offers(ctx, may_roll=isinstance(move, Resolve))):
            raise
        if _secret_seen(ctx):
            # Refusing now would give the card away and leave it unplayed.
            ctx.say(f"A card cuts in first, so {player.name}’s move is not made.")
            return
        _check(ctx, move, was_seated)
    if move.IN_GAME and table.game.quest:
        defense_settings.stop_asking(table, player.id)
    holders = dict(table.seats.taken)
    _apply(ctx, move)
    defense_settings.forget_old_players(table, holders)
    if move.IN_GAME and was_seated and not table.seated(player.id):
        # Their hero went with the move, as in an import. They must be able to undo it.
        table.seats.host = player.id
    if table.seats.host and table.game.quest and table.players() and not table.free_seats():
        table.seats.host = None
    ctx.events[:0] = _bent_rule_lines(ctx)


def _apply(ctx: Context, move: Move) -> None:
    """Apply a checked move, and run the steps that it sets off."""
    stack.play(ctx, move)
    if move.IN_GAME:
        built_quest.follow_set_up(ctx.game)
    if isinstance(move, Pass) and not ctx.events:
        ctx.say("No card is used.")
    if isinstance(move, HistoryMove):
        ctx.table.seats.lent = {}
    bot_seats.end_finished_loans(ctx.table)


def _check(ctx: Context, move: Move, seated: bool) -> None:
    before_begin.check(ctx.game, move)
    if move_owners.belongs_to_the_bot(ctx.table, move):
        ctx.forbid("That is the bot’s move to make.", "SEAT", Hint.HAND_OVER_SEAT)
    if seated:
        _check_side(ctx, move.side(ctx.game))
    if not (move.UNDER_HOLD or undo_consent.AGREED in ctx.answers):
        _check_hold(ctx)
    move.check(ctx)


def _on_offer(ctx: Context) -> bool:
    """Whether play has paused only to offer optional cards, which this player may skip."""
    quest = ctx.game.quest
    top = quest.steps[-1] if quest and quest.steps and quest.hold is None else None
    if not isinstance(top, Window) or top.awaits:
        return False
    return not ctx.player.id or ctx.may_answer(top.offered_to)  # A panel is drawn for no player.


def _refuse_to_roll(die: Die) -> int:
    raise _FirstRoll


def _secret_seen(ctx: Context) -> bool:
    return any(isinstance(event, Revealed) for event in ctx.events)


def _go_past_offers(ctx: Context, may_roll: bool = False) -> bool:
    """Pass on the optional cards on offer, and return whether play has moved on.

    It stops before a die is rolled, unless `may_roll`: if the player's move were then refused, the
    roll would be thrown away.
    """
    if not _on_offer(ctx):
        return False
    roller = ctx.roller
    ctx.roller = lambda die: roller(die) if may_roll or _secret_seen(ctx) else _refuse_to_roll(die)
    try:
        while _on_offer(ctx) and not ctx.revealed:
            stack.play(ctx, Pass())
    except _FirstRoll:
        return False
    finally:
        ctx.roller = roller
    return True


@work_limit.limit()
def after_passing(table: Table) -> Table | None:
    """Return a public copy of the table with the cards on offer passed.

    Returns None if none are on offer, or if passing would roll a die, ask a question, show a card
    or hand the turn to a side that must be waited for.
    """
    ctx = Context(snapshot.copy(view.public(table)), roller=_refuse_to_roll)
    with suppress(Question):
        if _go_past_offers(ctx) and not (ctx.quest.steps or ctx.revealed):
            turn_passes = ctx.quest.phase is not table.game.require_quest().phase
            return None if turn_passes and table.waits_for_reactions else ctx.table
    return None


def predict_refusal(
    table: Table, command: Command, player: Player, manager: bool
) -> Refusal | None:
    """Try a move on a copy, and return the refusal that it meets before any question or roll."""
    try:
        with suppress(Question, _FirstRoll):
            play(snapshot.copy(table), command, player, _refuse_to_roll, manager)
    except Refusal as refusal:
        return refusal
    return None


def _bent_rule_lines(ctx: Context) -> list[Event]:
    """Announce the rules that the move bent, in one line for each card that allowed it."""
    bent: dict[str, list[str]] = {}
    for rule in ctx.bent:
        card = ctx.answers.get(_BY + rule)
        bent.setdefault(f", by {card}" if card else "", []).append(rule)
    return [
        Said(f"{ctx.player.name} plays this anyway{by} (rule {names.listed(rules)}).")
        for by, rules in bent.items()
    ]


def allowed(table: Table, move: Move) -> bool:
    """Whether the move passes its own lenient check. rules/legal/ has the strict one."""
    try:
        if _is_held(table) and not move.UNDER_HOLD and move.side(table.game) is Side.HEROES:
            return False
        if move_owners.belongs_to_the_bot(table, move):
            return False
        before_begin.check(table.game, move)
        move.check(Context(table))
    except Refusal:
        return False
    except Question:
        pass
    return True


def _check_side(ctx: Context, side: Side) -> None:
    """Refuse a move that belongs to the other side's players."""
    table, player = ctx.table, ctx.player.id
    if side.party is None:
        return
    # While nobody sits on a side, anyone at the table may play it.
    if (players := table.players(table.side_seats(side.party))) and player not in players:
        whose = "the overlord’s" if side is Side.OVERLORD else "a hero player’s"
        ctx.forbid(f"That is {whose} move to make, unless a card hands it to you.", "SEAT")


def _is_held(table: Table) -> bool:
    quest = table.game.quest
    return bool(quest and quest.hold is not None and table.players([OVERLORD]))


def _check_hold(ctx: Context) -> None:
    if _is_held(ctx.table) and ctx.player.id not in ctx.table.players([OVERLORD]):
        ctx.forbid("The overlord is holding the turn.", "HOLD", Hint.RESUME)
