"""Choosing who goes next, where they stand and what they do there.

A figure's activation is planned afresh before each move, and the first step of the best plan is
played. `deeds.py` prices the actions, and `places.py` the place where the figure ends. One point of
damage is worth about 1. No level plays out later turns: `hard` compares more plans and weighs more
things (`styles.py`).
"""

from collections.abc import Iterator

from rules import api
from rules.api import OVERLORD, Command
from rules.cards.values import Kind
from rules.cards.vocabulary import Moment
from rules.legal import cards
from rules.legal import rounds as legal_rounds
from rules.moves.base import Move
from rules.moves.play.rounds import EndOverlord, EndTurn, StandUp, StartTurn
from rules.player.activation.next_move import next_move
from rules.player.activation.order import in_order, waits_for_its_escort
from rules.player.activation.revival import could_revive
from rules.player.activation.situation import Situation
from rules.player.thinking import Thinking
from rules.powers import triggers
from rules.state import Figure, Phase
from rules.state.steps import Scope, Window
from rules.turns import action_limits, turn_checks, whose_turn


def take_turn(thinking: Thinking) -> Command | None:
    """Choose the next move of the seat's turn, while no step is waiting."""
    quest = thinking.game.require_quest()
    if quest.board is None or (thinking.seat == OVERLORD) != (quest.phase is Phase.OVERLORD):
        return None
    choices = _overlords_moves if thinking.seat == OVERLORD else _heroes_moves
    for move in choices(Situation(thinking)):
        if isinstance(move, Command):
            return move
        if move and api.is_legal(thinking.table, thinking.seat, move):
            return Command(move)
    return None


def first_to_go(thinking: Thinking, heroes: list[Figure]) -> Figure:
    """The hero who should take the next turn."""
    return in_order(Situation(thinking), heroes)[0] if thinking.game.board else heroes[0]


def _overlords_moves(situation: Situation) -> Iterator[Move | Command | None]:
    """The overlord's choices, best first. A Command is known to be legal, and a Move is not."""
    game = situation.game
    if (active := game.active) and active.is_monster:
        yield next_move(situation, active)
        yield EndTurn(active.id)
    for monster in in_order(situation, legal_rounds.next_to_start(game)):
        if _is_struck_as_it_activates(situation, monster):
            yield StartTurn(monster.id)
        yield next_move(situation, monster)
        yield EndTurn(monster.id)
    yield EndOverlord()


def _is_struck_as_it_activates(situation: Situation, monster: Figure) -> bool:
    """Whether an enemy's card will hit it first, so that it must plan after that and not before."""
    starting = Window(Moment.TURN_STARTS, Scope(roles={"subject": [monster.id]}))
    return any(
        match.source.power.compulsory and match.scope.side != monster.side
        for match in triggers.fitting(situation.thinking.table, starting)
    )


def _heroes_moves(situation: Situation) -> Iterator[Move | Command | None]:
    """A hero's seat's choices, best first. The ally goes last, unless it can revive a hero."""
    game, thinking = situation.game, situation.thinking
    active = None if whose_turn.only_movement_left(game) else game.active
    if active and not thinking.plays(active):
        return
    if active and active.kind is not Kind.HERO:
        yield next_move(situation, active)
        yield EndTurn(active.id)
        return
    if not (active and game.turn and game.turn.actions):
        for villager in filter(action_limits.has_no_turn, situation.friends):
            if thinking.plays(villager) and not waits_for_its_escort(situation, villager):
                yield next_move(situation, villager)
    for hero in [active] if active else whose_turn.waiting_heroes(game):
        if thinking.plays(hero):
            yield from _moves_of_one_hero(situation, hero)
    if game.require_quest().phase is Phase.LAST_CHANCE:
        for ally in whose_turn.waiting_allies(game):
            if thinking.plays(ally):
                yield next_move(situation, ally)
                yield EndTurn(ally.id)


def _moves_of_one_hero(situation: Situation, hero: Figure) -> Iterator[Move | Command | None]:
    game = situation.game
    for ally in game.allies:
        if situation.thinking.plays(ally) and could_revive(game, ally, hero):
            yield next_move(situation, ally)
    for familiar in situation.friends:
        if familiar.keeper == hero.id and not turn_checks.obstacle(situation.game, familiar):
            yield next_move(situation, familiar)
    if hero.defeated:
        while_down = cards.powers(situation.thinking.table, hero)
        yield from (move for move, match in while_down.items() if match.source.power.once)
    yield StandUp(hero.id) if hero.defeated else next_move(situation, hero)
    yield EndTurn(hero.id)
