"""Using a card, passing, and answering a question that waits: the moves that serve every card."""

from rules import dice
from rules.attack import granted_attacks, kept_aims, typed_rolls, weapons
from rules.cards.schema import power_types as verbs
from rules.cards.values import Condition, Kind
from rules.cards.vocabulary import Moment, Stat
from rules.context import Context
from rules.errors import Refusal
from rules.figures import modifiers
from rules.figures.selectors import Selector
from rules.hints import Hint
from rules.moves.base import Move, Purpose, side_of
from rules.powers import reactions, triggers, windows
from rules.powers.special import nearby
from rules.powers.triggers import Match, Source
from rules.state import MAX_COUNT, Figure, Game, Ref
from rules.state.steps import DeferredMove, PendingQuestion, Window
from rules.state.table import Side
from rules.text import names
from rules.turns import action_limits, turn_checks, turn_order


def attacks(source: Source) -> bool:
    """Whether the power counts as an attack action."""
    return any(isinstance(effect, verbs.AttackVerb) for effect in source.power.effects)


def _is_for_a_fallen_hero(source: Source, user: Figure) -> bool:
    """Whether a knocked-out hero may use the power.

    A card that any hero can use, such as an elixir, still works while its owner is knocked out,
    but its user must be standing.
    """
    is_own = source.owner is user and source.power.subject in (None, "owner")
    return source.power.even_fallen and is_own and user.kind is Kind.HERO


class UsePower(Move, frozen=True):
    """Use an optional power of a card, as an action or at the moment that it waits for."""

    PURPOSE = Purpose.PLAY

    figure: Ref | None
    """Who uses it. None for a card of the overlord's own."""
    card: str
    """The name of the card, or of one of its powers."""
    about: int | None = None
    """The figure that the moment is about, if it could be several."""
    targets: str = ""
    rolled: str = ""

    def side(self, game: Game) -> Side:
        return Side.OVERLORD if self.figure is None else side_of(game.find(self.figure))

    def _match(self, ctx: Context) -> Match:
        game = ctx.game
        user = None if self.figure is None else game.find(self.figure)
        found = [
            match
            for window in triggers.open_windows(game, user, ctx.attempt.resuming)
            for match in triggers.fitting(ctx.table, window)
            if not match.source.power.compulsory
            and (match.source.owner is user or (user and window.moment in triggers.IN_A_TURN))
            and (self.about is None or match.scope.roles.get("subject") == [self.about])
        ]
        held = [card for card in (game.sheet(user).cards if user else ()) if card.powers]
        known = [name for m in found for name in (m.source.label, m.source.card.name)]
        known += [name for c in held for name in (c.name, *(p.name for p in c.powers)) if name]
        name = names.match(self.card, dict.fromkeys(known), "card to use")
        found = [m for m in found if m.source.label == name] or [
            m for m in found if m.source.card.name == name
        ]
        if not found:
            if user and name in weapons.strikes(game.sheet(user)):
                raise Refusal(f"{name} is an attack. Make an attack, and name {name} in it.")
            raise Refusal(f"This is not the moment for {name}. It is offered when it can be used.")
        ready = [match for match in found if not triggers.objection(ctx.table, match)]
        if not ready and _is_ability_in_turn(found[0]):
            return found[0]  # `check` objects, in a way that players can overrule.
        if not ready:
            hint = None if found[0].source.card.kind == "quest" else Hint.READ_THE_CARD
            raise Refusal(triggers.objection(ctx.table, found[0]) or "", hint=hint)
        labels = [label_of(game, match, ready) for match in ready]
        return ready[0 if len(set(labels)) == 1 else ctx.pick("u", "Which?", labels)]

    def _typed_targets(self, game: Game) -> list[kept_aims.TypedTarget]:
        return [kept_aims.find(game, name) for name in names.split(self.targets)]

    def check(self, ctx: Context) -> None:
        match, typed = self._match(ctx), self._typed_targets(ctx.game)
        shields = (
            dice.parse_result(_bare_number_as_hearts(self.rolled)).shields if self.rolled else ()
        )
        if effects := match.source.power.effects:
            granted_attacks.check_typed(
                Selector(ctx.game, match.scope), effects[0], typed, len(shields)
            )
        if self.figure is None or match.window.moment not in triggers.IN_A_TURN:
            return
        user = ctx.game.find(self.figure)
        if not _is_for_a_fallen_hero(match.source, user):
            turn_checks.check_standing(user)
        if user.kind is Kind.ALLY:
            turn_checks.check_ally_acts(ctx, user)
        else:
            turn_checks.check_start(ctx, user)
        if match.window.moment is Moment.ACTION:
            _check_action(ctx, user, match.source)
        if _is_ability_in_turn(match) and (why := triggers.objection(ctx.table, match)):
            ctx.forbid(why, "GEN-1")
        if named := [figure for figure, _ in typed]:
            sources = (match.source, *triggers.followers(ctx.table, match.source))
            to_run = [effect for source in sources for effect in source.power.effects]
            nearby.check_named(ctx, Selector(ctx.game, match.scope), to_run, named)

    def apply(self, ctx: Context) -> None:
        game, match = ctx.game, self._match(ctx)
        if self.figure is not None and match.window.moment in triggers.IN_A_TURN:
            user = game.find(self.figure)
            turn = turn_order.enter(ctx, user)
            if ctx.queued:
                ctx.then(self.as_step(ctx))
                return
            if match.window.moment is Moment.ACTION:
                action_limits.spend(ctx, user, turn, attack=attacks(match.source))
                turn.card_actions += 1
            else:
                turn.free_powers = min(turn.free_powers + 1, MAX_COUNT)
        if not match.source.power.repeatable:
            triggers.done_at(game, match.window).append(match.key)
        typed = self._typed_targets(game)
        match.scope.roles["named"] = [figure.id for figure, _ in typed]
        for figure, space in typed:
            kept_aims.keep(match.scope, figure, space)
        if self.rolled:
            typed_rolls.keep(match.scope, dice.parse_result(_bare_number_as_hearts(self.rolled)))
        windows.use(ctx, match)


def _bare_number_as_hearts(rolled: str) -> str:
    return f"{rolled} hearts" if rolled.strip().isdigit() else rolled


def _is_ability_in_turn(match: Match) -> bool:
    return match.source.card.kind == "ability" and match.window.moment in triggers.IN_A_TURN


def label_of(game: Game, match: Match, others: list[Match]) -> str:
    """Return a power's label, adding whom it is for if it is on offer for several figures."""
    label, subject = match.source.label, match.scope.roles.get("subject")
    twins = [other for other in others if other.source.key == match.source.key]
    return f"{label}, for {game.find(subject[0]).name}" if subject and len(twins) > 1 else label


def check_curse(ctx: Context, user: Figure, card: str) -> None:
    """Refuse a Cursed figure's card action, unless it is printed on an ally's card (ALLY-31)."""
    game = ctx.game
    printed = user.kind is Kind.ALLY and card in game.cards.ally[user.card].abilities
    if Condition.CURSED in user.conditions and not printed:
        advice = (
            ""
            if user is game.active
            else " Start the turn first: its Knowledge test may remove the curse."
        )
        ctx.forbid(f"{user.name} is Cursed, and cannot use {card}.{advice}", "COND-9")


def _check_action(ctx: Context, user: Figure, source: Source) -> None:
    game, turn = ctx.game, action_limits.turn_of(ctx.game, user)
    action_limits.check_action(ctx, user, attack=attacks(source), doing=source.card.name)
    if user.kind is not Kind.ALLY:
        if Condition.STUNNED in user.conditions:
            ctx.forbid(f"{user.name} is Stunned, and must first spend an action on that.", "COND-7")
        if extra := action_limits.excess(game, user, attacks(source)):
            ctx.forbid(f"That would be {user.name}’s {extra}, so a card must allow it.", "OL-6")
    if source.card.kind in ("skill", "ability"):
        check_curse(ctx, user, source.card.name)
    for limit in modifiers.active_on(game, user, (Stat.MOST_CARD_ACTIONS,)):
        if turn.card_actions >= limit.amount:
            ctx.forbid(f"{limit.scope.card} allows {user.name} no more such actions.", "GEN-1")


def _current_step(game: Game) -> object:
    steps = game.require_quest().steps
    return steps[-1] if steps else None


class Pass(Move, frozen=True):
    """Decline the cards on offer, or cancel an action that is waiting on a question."""

    PURPOSE = Purpose.DECISION

    for_round: bool = False
    """Whether play also stops waiting for these cards for the rest of the round."""

    def side(self, game: Game) -> Side:
        top = _current_step(game)
        if isinstance(top, Window):
            return Side.of(top.awaits or top.offered_to)
        return Side.of(top.side) if isinstance(top, PendingQuestion) else Side.SEATED

    def check(self, ctx: Context) -> None:
        top = _current_step(ctx.game)
        if isinstance(top, PendingQuestion):
            # Only a player's own move can be withdrawn, and only before it has rolled a die.
            if top.rolled or not isinstance(ctx.quest.steps[-2], DeferredMove):
                raise Refusal("That question cannot be passed. Choose one of its answers.")
        elif not isinstance(top, Window):
            raise Refusal("No card or question is waiting, so there is nothing to pass.")

    def apply(self, ctx: Context) -> None:
        top = ctx.quest.steps[-1]
        if not isinstance(top, Window):
            del ctx.quest.steps[-2:]
            ctx.table.secrets.private_choices = []
            ctx.say(f"{ctx.player.name} does not take that action.")
            return
        attack = ctx.quest.latest_attack if top.moment in triggers.AFTER_THE_ROLL else None
        for match in _declined_powers(ctx, top):
            triggers.done_at(ctx.game, match.window).append(match.key)
            if attack and ctx.table.waits_for_reactions:
                attack.passed.append(match.key)
            if self.for_round:
                reactions.pass_for_the_round(ctx.game, match)
        if top.awaits:
            ctx.say(f"{ctx.player.name} passes{' for this round' if self.for_round else ''}.")
        top.awaits = None


def _declined_powers(ctx: Context, window: Window) -> list[Match]:
    """Return the powers that this pass declines.

    While play waits for one side, the other side's cards stay on offer.
    """
    table = ctx.table
    offered = [r for r in reactions.at(table, window) if r.handling == "offer"]
    if not window.awaits:
        return [reaction.match for reaction in offered]
    found = reactions.waited_for(table, window, window.awaits)
    # A player who is waited for passes only their own. Anyone else on that side passes for all.
    seats = ctx.seats if table.waits_for_reactions else []
    cards = found + [r for r in offered if r.match.scope.side == window.awaits]
    if any(reaction.seat in seats for reaction in found):
        cards = [reaction for reaction in cards if reaction.seat in seats]
    return [reaction.match for reaction in cards]


class Respond(Move, frozen=True):
    """Answer the waiting question.

    The step that asked it runs again, with the same dice and this command's answers.
    """

    PURPOSE = Purpose.DECISION

    def side(self, game: Game) -> Side:
        top = _current_step(game)
        return Side.of(top.side) if isinstance(top, PendingQuestion) else Side.SEATED

    def check(self, ctx: Context) -> None:
        if not isinstance(_current_step(ctx.game), PendingQuestion):
            raise Refusal("No question is waiting.")

    def apply(self, ctx: Context) -> None:
        asking = ctx.quest.steps.pop()
        assert isinstance(asking, PendingQuestion)
        ctx.resumed, ctx.table.secrets.private_choices = asking, []
