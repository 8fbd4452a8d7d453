"""The move for a step that waits: a reaction, an attack's surges, or the answer to a question."""

from collections.abc import Sequence

from rules import api
from rules.api import OVERLORD, Command
from rules.attack import best_surges, outcome
from rules.legal import cards as legal_cards
from rules.moves.base import Move
from rules.moves.play.attack_roll import Resolve, SpendSurge
from rules.moves.play.use_power import Pass, Respond
from rules.player.cards import hand, powers, questions
from rules.player.cards.estimate import Estimator
from rules.player.cards.imagined_game import ImaginedGame
from rules.player.cards.prices import WeighedEnemy
from rules.player.thinking import Thinking
from rules.state import Attack
from rules.state.steps import PendingQuestion, Scope

_NO_REAL_GAIN = 0.05


def answer(thinking: Thinking, enemies: Sequence[WeighedEnemy] = ()) -> Command | None:
    """Choose the move for a waiting step: an open attack, a moment for cards, or a question.

    With `enemies`, damage is priced as the caller prices it.
    """
    table, seat, quest = thinking.table, thinking.seat, thinking.game.require_quest()
    estimator, awaited = Estimator(thinking, enemies), seat in api.awaited(table).seats
    if isinstance(question := quest.steps[-1], PendingQuestion):
        if not api.is_legal(table, seat, Respond()):
            return None
        return questions.respond(estimator, question)
    if reaction := _reaction(estimator):
        return reaction
    if not awaited:
        return None
    moves = _surge_moves(estimator, quest.attack) if quest.attack else [Pass()]
    return next((Command(move) for move in moves if api.is_legal(table, seat, move)), None)


def _reaction(estimator: Estimator) -> Command | None:
    """The card that gains most at this moment, if any gains enough."""
    thinking = estimator.thinking
    found: list[hand.Playable] = [
        (move, match)
        for move, match in legal_cards.powers(thinking.table).items()
        if match.scope.side == thinking.side
        and (match.source.owner is None or thinking.plays(match.source.owner))
    ]
    if thinking.seat == OVERLORD:
        found += hand.cards_for_open_moments(thinking)
    options = [
        powers.option(estimator, *way) for way in found if powers.considers(thinking, way[1])
    ]
    return powers.best_legal_move(thinking, options)


def _surge_moves(estimator: Estimator, attack: Attack) -> list[Move]:
    """The moves to try in order. Surges are spent singly only where that beats "best"."""
    game, usual = estimator.thinking.game, Resolve(best=True)
    if attack.spends_all or not outcome.affordable(attack, attack.spent):
        return [usual]
    now = ImaginedGame.of(game, Scope())
    worth, spent = estimator.rolled.best_spend(now, attack)
    usual_spend = best_surges.best_spend(game, attack)
    if worth <= estimator.rolled.spend_worth(now, attack, usual_spend) + _NO_REAL_GAIN:
        return [usual]
    missing: list[Move] = [SpendSurge(index) for index in spent if index not in attack.spent]
    return [*missing, usual] if missing else [Resolve(), usual]
