"""The overlord's cards, where the bot holds them: building the deck, playing and arming."""

from collections import Counter

from msgspec import structs

from rules import decks
from rules.board.grid import grid_of
from rules.board.model import Space, parse_spaces
from rules.cards.schema.power_types import Power
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.errors import Refusal
from rules.hints import Hint
from rules.moves.base import Move, Purpose, check_amount
from rules.moves.play import rounds
from rules.powers import triggers, windows
from rules.powers.overlord import arming, hand_triggers, interrupts, playable_cards
from rules.powers.triggers import Match
from rules.state import Game, Ref
from rules.state.decks import ArmedCard, Checkpoint
from rules.state.steps import Scope, Window
from rules.state.table import Side, Table
from rules.text import names

BASIC_DECKS = ("Basic", "Basic II")
ASK_THEN = "Stop and ask me then"


def check_dealing(table: Table) -> None:
    """Refuse unless the bot holds this table's decks."""
    if not table.bot_holds_decks:
        raise Refusal("This table holds its own cards.", hint=Hint.LET_THE_BOT_DEAL)


def held(table: Table, typed: str) -> str:
    """Return the name of the Overlord card that was typed, refusing if it is not in the hand."""
    name = names.match(typed, table.game.cards.overlord, "Overlord card")
    if name not in decks.hand(table):
        raise Refusal(f"{name} is not in your hand.", hint=Hint.SEE_THE_HAND)
    return name


class _HandMove(Move, frozen=True):
    SIDE = Side.OVERLORD
    FROM_HAND = True

    def check(self, ctx: Context) -> None:
        check_dealing(ctx.table)


class _AimedCardMove(_HandMove, frozen=True):
    """A move that names a card in the hand, and optionally a figure, space, power and moment."""

    card: str
    figure: Ref | None = None
    space: str = ""
    choice: str = ""
    """The name of one of the card's powers."""
    moment: Moment | None = None

    def _aim(self, table: Table) -> ArmedCard:
        game, card, choice = table.game, held(table, self.card), self.choice
        figure = None if self.figure is None else game.find(self.figure).id
        if choice:
            known = [power.name for power in game.cards.overlord[card].powers if power.name]
            choice = names.match(choice, dict.fromkeys(known), f"way to play {card}")
        return ArmedCard(card, self.moment, figure, self._space(game), choice)

    def _space(self, game: Game) -> Space | None:
        if not self.space:
            return None
        if not game.board:
            raise Refusal("There is no map, so name a figure and not a space.")
        spaces = parse_spaces(self.space)
        if len(spaces) != 1:
            raise Refusal("Name one space, such as G5.")
        return grid_of(game.board).require(spaces[0])


class PlayCard(_AimedCardMove, frozen=True):
    """Play a card from the hand, at the first open moment that fits the details given."""

    PURPOSE = Purpose.PLAY

    def _chance(self, table: Table) -> playable_cards.PlayableCard:
        aim = self._aim(table)
        for chance in playable_cards.playable_now(table):
            at = chance.at
            if (
                at.card == aim.card
                and aim.moment in (None, at.moment)
                and (at.figure is None or aim.figure in (None, at.figure))
                and aim.space in (None, at.space)
                and aim.choice in ("", at.choice)
            ):
                return chance
        for window in playable_cards.open_windows(table.game):
            sources = (
                s for s in hand_triggers.sources(table, window.moment) if s.card.name == aim.card
            )
            for match in triggers.matching(table.game, window, sources):
                if why := hand_triggers.objection(table, match):
                    raise Refusal(why)
        raise Refusal(
            f"This is not the moment for {aim.card}, and play cannot go back past a roll or "
            "a revealed card. Arm it in My hand, and it plays itself."
        )

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        ctx.game.require_quest()
        at, aimed_at = self._chance(ctx.table).at, self._aim(ctx.table).figure
        if aimed_at and at.moment in hand_triggers.ABOUT_NOBODY:
            for match in hand_triggers.playable(ctx.table, Window(at.moment, Scope())):
                meant = match.source.card.name == at.card
                if meant and not hand_triggers.would_work(ctx.game, match, aimed_at):
                    raise Refusal(f"{at.card} would do nothing on {ctx.game.find(aimed_at).name}.")

    def apply(self, ctx: Context) -> None:
        at, by = self._chance(ctx.table)
        about = at.figure
        at = structs.replace(at, figure=about or self._aim(ctx.table).figure)
        if isinstance(by, Match):
            hand_triggers.name_target(by, at)
            windows.play_from_hand(ctx, by)
        elif isinstance(by, Checkpoint):
            interrupts.rewind(ctx, by, at)
        else:
            interrupts.clear_checkpoints(ctx)
            ctx.table.secrets.armed.insert(0, at)
            opening = rounds.StartTurn(at.figure) if about else rounds.EndOverlord(sure=True)
            opening.apply(ctx)
            if at.moment is Moment.OWN_TURN:
                ctx.then(playable_cards.own_turn(ctx.game.active))


def armable(game: Game, card: str) -> list[Power]:
    """Return the card's powers that can be armed, which are those that wait for a moment.

    Powers for any time in the overlord's own turn are left out.
    """
    return [p for p in game.cards.overlord[card].powers if p.when not in triggers.IN_A_TURN]


def _powers_meant(game: Game, aim: ArmedCard) -> list[Power]:
    powers = armable(game, aim.card)
    return [p for p in powers if aim.moment in (None, p.when) and aim.choice in ("", p.name)]


class ArmCard(_AimedCardMove, frozen=True):
    """Set a card in the hand to play itself when its moment comes.

    The card's questions are asked in advance. If every copy is armed already, this replaces an
    identical arming, or else the oldest.
    """

    PURPOSE = Purpose.DECISION
    SECRET = True
    IN_GAME = False

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        aim = self._aim(ctx.table)
        powers = _powers_meant(ctx.game, aim)
        if not powers:
            raise Refusal(f"{aim.card} cannot be armed for that moment. Play it from My hand.")
        if aim.space and all(p.when in hand_triggers.ABOUT_NOBODY for p in powers):
            raise Refusal(f"{aim.card} does not fire at a space. Arm it without one.")
        if aim.figure:
            figure = ctx.game.find(aim.figure)
            if not any(arming.can_concern(ctx.game, p, figure) for p in powers):
                raise Refusal(
                    f"{aim.card} cannot be played on {figure.name}. "
                    "Arm it from My hand, which lists the figures that it fits."
                )

    def apply(self, ctx: Context) -> None:
        aim, secrets = self._aim(ctx.table), ctx.table.secrets
        copies = [armed for armed in secrets.armed if armed.card == aim.card]
        alike = [armed for armed in copies if structs.replace(armed, answers={}) == aim]
        if len(copies) >= secrets.hand.count(aim.card):
            secrets.armed.remove((alike or copies)[0])
        elif alike:
            # Buttons stay live after a secret move, so this may be an accidental double tap.
            prompt = f"{aim.card} is armed that way already. Arm another copy too?"
            ctx.confirm(f"c{len(alike)}", prompt, "Arm another copy")
        for number, question in enumerate(arming.questions(_powers_meant(ctx.game, aim))):
            if ctx.strict and f"q{number}" not in ctx.answers:
                continue  # It is asked when the card fires.
            prompt = f"When {aim.card} fires, {question.prompt}"
            index = ctx.pick(f"q{number}", prompt, [*question.labels, ASK_THEN])
            if index < len(question.labels):
                aim.answers[question.key] = question.labels[index]
        secrets.armed.append(aim)
        ctx.whisper(
            "overlord", f"{aim.card} is armed, and plays {hand_triggers.plan(ctx.game, aim)}."
        )


class DisarmCard(_HandMove, frozen=True):
    """Stop every armed copy of a card from playing itself."""

    PURPOSE = Purpose.DECISION
    SECRET = True
    IN_GAME = False
    card: str

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        card = held(ctx.table, self.card)
        if all(armed.card != card for armed in ctx.table.secrets.armed):
            raise Refusal(f"{card} is not armed.")

    def apply(self, ctx: Context) -> None:
        card, secrets = held(ctx.table, self.card), ctx.table.secrets
        secrets.armed = [armed for armed in secrets.armed if armed.card != card]
        ctx.whisper("overlord", f"{card} is no longer armed.")


class DrawCard(_HandMove, frozen=True):
    """Draw Overlord cards because a quest's rule says so. The usual draws are automatic."""

    PURPOSE = Purpose.BOOKKEEPING_IN_PLAY

    count: int = 1

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        ctx.game.require_quest()
        check_amount(self.count, most=decks.SMALLEST_DECK)

    def apply(self, ctx: Context) -> None:
        decks.draw(ctx, self.count)


class DiscardCard(_HandMove, frozen=True):
    card: str

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        held(ctx.table, self.card)

    def apply(self, ctx: Context) -> None:
        card = held(ctx.table, self.card)
        decks.from_hand(ctx.table, card)
        ctx.reveal()
        ctx.say(f"The overlord discards {card}.")


class BuildDeck(_HandMove, frozen=True):
    """Choose the basic deck, or else the cards to leave out of it (DECK-1)."""

    PURPOSE = Purpose.DECISION

    basic: str = ""
    left_out: tuple[str, ...] = ()

    def _left_out(self, game: Game) -> list[str]:
        return [names.match(card, decks.owned(game), "card of yours") for card in self.left_out]

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        game = ctx.game
        if game.quest:
            raise Refusal("The deck is built before a quest, and this one has started.")
        if self.basic:
            names.match(self.basic, BASIC_DECKS, "basic deck")
            if self.left_out:
                raise Refusal("Choose the basic deck first, and then the cards to leave out.")
            return
        owned, left_out = decks.owned(game), Counter(self._left_out(game))
        if card := next(iter(left_out - owned), None):
            raise Refusal(f"You have only {owned[card]} of {card} to leave out.")
        if left_out and (kept := (owned - left_out).total()) < decks.SMALLEST_DECK:
            raise Refusal(
                f"That leaves {kept} cards, and a deck has at least {decks.SMALLEST_DECK} "
                "(rule DECK-1)."
            )

    def apply(self, ctx: Context) -> None:
        state, left_out = ctx.game.campaign.decks, self._left_out(ctx.game)
        if self.basic:
            state.basic = names.match(self.basic, BASIC_DECKS, "basic deck")
        decks.leave_out(ctx.table, left_out)
        size = names.counted(decks.size(ctx.game, "overlord"), "card")
        ctx.say(f"The overlord’s deck is built on {state.basic}, and has {size}.")
        if left_out:
            ctx.whisper("overlord", f"{decks.LEFT_OUT} {names.listed(left_out)}.")
