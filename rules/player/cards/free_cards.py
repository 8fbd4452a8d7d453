"""Using the cards that cost no action, in a figure's own turn."""

from rules import api
from rules.api import OVERLORD, Command
from rules.cards.schema.power_types import AttackVerb
from rules.cards.values import Kind
from rules.cards.vocabulary import Moment
from rules.legal import seats
from rules.moves.base import Action
from rules.moves.play import rounds
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.use_power import UsePower
from rules.player.cards import hand, powers
from rules.player.cards.estimate import Estimator, mentions
from rules.player.thinking import Option, Thinking
from rules.powers import triggers
from rules.state import Figure
from rules.state.steps import Scope, Window


def free_move(thinking: Thinking, planned: Command | None) -> Command | None:
    """Choose a card that costs no action and should be played or armed before the planned move."""
    estimator, is_overlord = Estimator(thinking), thinking.seat == OVERLORD
    if is_overlord and (arming := hand.card_to_arm(estimator)):
        return arming
    if planned is None:
        return None
    # A free attack waits for the planned one, which may leave it no target to be spent on.
    attacks_next = isinstance(planned.move, DeclareAttack)
    for figure in _acting(thinking, planned) or [None]:
        found = _own_turn_powers(thinking, figure)
        if is_overlord:
            found += hand.own_turn_cards(thinking, figure)
        options = [
            powers.option(estimator, move, match)
            for move, match in found
            if powers.considers(thinking, match)
            and not (attacks_next and mentions(match.source.power.effects, AttackVerb))
        ]
        if move := powers.best_move([o for o in options if _can_play(thinking, o)]):
            return move
    return None


def _can_play(thinking: Thinking, option: Option) -> bool:
    gains = option.worth >= powers.WORTH_A_MOVE
    return gains and api.is_legal(thinking.table, thinking.seat, option.move)


def _acting(thinking: Thinking, planned: Command) -> list[Figure | None]:
    """The seat's figure whose turn is running, and then the one that the planned move is for."""
    game = thinking.game
    figures = [game.active] if game.active else []
    match planned.move:
        case Action(actor=who) | UsePower(figure=who) | rounds.StartTurn(who=who) if (
            who is not None
        ):
            figures.append(game.find(who))
    return [f for f in {f.id: f for f in figures}.values() if plays(thinking, f)]


def plays(thinking: Thinking, figure: Figure) -> bool:
    """Whether this seat's bot plays the figure's cards."""
    if thinking.seat not in seats.seats_of_figure(thinking.table, figure):
        return False
    if figure.is_monster:
        return True
    return thinking.plays_hero if figure.kind is Kind.HERO or figure.keeper else thinking.plays_ally


def _own_turn_powers(thinking: Thinking, figure: Figure | None) -> list[hand.Playable]:
    scope = Scope(roles={"subject": [figure.id]}) if figure else Scope()
    return [
        (UsePower(figure.id if figure and match.source.owner else None, match.source.label), match)
        for match in triggers.usable(thinking.table, Window(Moment.OWN_TURN, scope))
        if not match.source.power.compulsory
        and match.source.card.kind != triggers.QUEST
        and match.scope.side == thinking.side
    ]
