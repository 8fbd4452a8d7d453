"""Using the cards that cost no action, in a figure's own turn."""

from msgspec import structs

from rules.api import OVERLORD, Command
from rules.cards.schema.power_types import AttackVerb, Modifier
from rules.cards.verbs.board_verbs import Gain, MoveVerb
from rules.cards.vocabulary import Moment
from rules.legal.turn_limits import may_attack
from rules.moves.base import Action, Move
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.overlord_hand import PlayCard
from rules.moves.play.rounds import StartTurn
from rules.moves.play.use_power import UsePower
from rules.moves.play.walk import Walk
from rules.player.activation import extra_movement
from rules.player.cards import hand, powers
from rules.player.cards.estimate import Estimator, mentions, nested
from rules.player.cards.imagined_game import ImaginedGame
from rules.player.cards.prices import IN_ATTACK
from rules.player.thinking import Option, Thinking
from rules.powers import triggers
from rules.powers.triggers import Match
from rules.state import Figure, Game
from rules.state.steps import Scope, Window


def free_move(thinking: Thinking, planned: Command | None) -> Command | None:
    """Choose a card that costs no action and should be played or armed before the planned move."""
    estimator, is_overlord = Estimator(thinking), thinking.seat == OVERLORD
    if thinking.is_hard_overlord and (drawn := hand.card_just_drawn(estimator)):
        return drawn
    if is_overlord and (arming := hand.card_to_arm(estimator)):
        return arming
    if planned is None:
        return None
    for figure in _acting(thinking, planned) or [None]:
        table, found = thinking.table, _own_turn_powers(thinking, figure)
        if is_overlord:
            table = hand.as_if_acting(table, figure)
            found += hand.own_turn_cards(table)
        timely = (
            _timed(thinking, move, match, figure, planned.move)
            for move, match in found
            if powers.considers(thinking, match)
        )
        options = []
        for move, match in filter(None, timely):
            option = _option(estimator, move, match, table.game)
            if not (figure and _wastes_movement(thinking, figure, match, option)):
                options.append(option)
        if best := powers.best_legal_move(thinking, options):
            return best
    return None


def _wastes_movement(thinking: Thinking, monster: Figure, match: Match, option: Option) -> bool:
    """Whether a `hard` overlord's card only gives movement points that the monster would not use.

    Planning is slow, so it is done only for a card that is otherwise worth playing.
    """
    return (
        thinking.is_hard_overlord
        and option.worth >= powers.WORTH_A_MOVE
        and all(isinstance(effect, Gain) for effect in match.source.power.effects)
        and not extra_movement.would_be_used(thinking, monster, option.move)
    )


def _option(estimator: Estimator, move: Move, match: Match, game: Game) -> Option:
    """Price a card. A second copy in the hand is free, as the first waits for a better moment."""
    thinking, now = estimator.thinking, ImaginedGame.of(game, match.scope)
    is_spare = isinstance(move, PlayCard) and thinking.table.secrets.hand.count(move.card) > 1
    if is_spare and not powers.is_kept_for_later(estimator, match.source, now):
        effects = powers.all_effects(thinking, match.source)
        return Option(Command(move), estimator.worth(effects, now))
    return powers.option(estimator, move, match, game)


def _timed(
    thinking: Thinking, move: Move, match: Match, figure: Figure | None, planned: Move
) -> hand.Playable | None:
    """The way to use the card before the planned move, or None if this is not its time.

    A free attack follows the planned one, which may leave it no target to be spent on. Movement
    points come before a walk, and a move before a walk or at the end of the turn. A bonus against
    one enemy comes before an attack on that enemy.
    """
    effects = match.source.power.effects
    goes_on = isinstance(planned, Action | UsePower) and figure is _actor(thinking, planned)
    if mentions(effects, AttackVerb):
        # A `hard` overlord first lets the monster walk up to the enemy that it has chosen.
        attack_ahead = (
            thinking.is_hard_overlord and goes_on and figure and may_attack(thinking.game, figure)
        )
        return None if attack_ahead or isinstance(planned, DeclareAttack) else (move, match)
    if mentions(effects, Gain):
        may_walk = isinstance(planned, Walk) or thinking.is_hard_overlord
        return (move, match) if goes_on and may_walk else None
    if mentions(effects, MoveVerb):
        return None if goes_on and not isinstance(planned, Walk) else (move, match)
    aimed = (part for part in nested(effects) if isinstance(part, Modifier) and part.against)
    if isinstance(move, UsePower) and any(m.who == "owner" and m.stat in IN_ATTACK for m in aimed):
        if not (goes_on and isinstance(planned, DeclareAttack) and planned.target):
            return None
        target = thinking.game.find(planned.target)
        match.scope.roles["named"] = [target.id]
        return structs.replace(move, targets=target.name), match
    return move, match


def _actor(thinking: Thinking, move: Move) -> Figure | None:
    match move:
        case Action(actor=who) | UsePower(figure=who) | StartTurn(who=who) if who is not None:
            return thinking.game.find(who)
    return None


def _acting(thinking: Thinking, planned: Command) -> list[Figure | None]:
    """The seat's figure whose turn is running, and then the one that the planned move is for."""
    figures = {f.id: f for f in (thinking.game.active, _actor(thinking, planned.move)) if f}
    return [figure for figure in figures.values() if thinking.plays(figure)]


def _own_turn_powers(thinking: Thinking, figure: Figure | None) -> list[hand.Playable]:
    scope = Scope(roles={"subject": [figure.id]}) if figure else Scope()
    return [
        (UsePower(figure.id if figure and match.source.owner else None, match.source.label), match)
        for match in triggers.usable(thinking.table, Window(Moment.OWN_TURN, scope))
        if not match.source.power.compulsory
        and match.source.card.kind != triggers.QUEST
        and match.scope.side == thinking.side
    ]
