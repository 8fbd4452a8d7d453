"""The cards that a figure could spend an action on, where it stands or after a walk."""

from collections.abc import Sequence

from rules import api
from rules.api import Command
from rules.board.model import Footprint, TokenKind, span
from rules.cards.schema import power_types as verbs
from rules.cards.verbs.board_verbs import MoveVerb, SearchVerb
from rules.cards.verbs.figure_verbs import Afflict, Cure, Recover, ReviveVerb, Suffer
from rules.cards.vocabulary import Moment
from rules.legal import imagined, move_and_act
from rules.movement.action_positions import ActionPosition
from rules.moves.base import Move
from rules.moves.play.move_and_act import Approach
from rules.moves.play.use_power import UsePower
from rules.player.cards import places, powers
from rules.player.cards.estimate import Estimator, nested
from rules.player.cards.prices import WeighedEnemy
from rules.player.thinking import Option, Thinking
from rules.powers import triggers
from rules.powers.triggers import Match
from rules.state import Figure
from rules.state.steps import Scope, Window
from rules.tokens import map_tokens
from rules.turns import action_limits

MOST_CARD_ACTIONS = 4
"""A limit for one turn, since a card can give back the action that it takes."""
_SPOTS_TO_ATTACK = {"hard": 4}
_USUAL_SPOTS_TO_ATTACK = 2


def card_actions(
    thinking: Thinking, figure: Figure, enemies: Sequence[WeighedEnemy] = ()
) -> list[Option]:
    """List the cards that the figure could spend an action on, each with its worth.

    Each card is listed from where the figure stands and from the best place to walk to, if it gains
    anything there. The worth counts the card's own costs, but not the action or the walk. A quest's
    actions are errands, and are left out. With `enemies`, damage is priced as the caller prices it.
    """
    game = thinking.game
    if not game.sheet(figure).powers.get(Moment.ACTION) or not action_limits.can_act(game, figure):
        return []
    turn = action_limits.turn_of(game, figure)
    if turn.card_actions >= MOST_CARD_ACTIONS or (turn.extra and turn.card_actions):
        return []
    window = Window(Moment.ACTION, Scope(roles={"subject": [figure.id]}))
    matches = [m for m in triggers.fitting(thinking.table, window) if _can_pay(thinking, m)]
    if not matches:
        return []
    estimator, walks = Estimator(thinking, enemies), dict[Footprint, ActionPosition]()
    for position in move_and_act.positions_to_act_from(thinking.table, figure)[1:]:
        walks.setdefault(position.spaces, position)
    return [option for match in matches for option in _options(estimator, figure, match, walks)]


def _can_pay(thinking: Thinking, match: Match) -> bool:
    """Whether the power could be used from the right place."""
    source, game = match.source, thinking.game
    if source.card.kind == triggers.QUEST or source.power.compulsory or not source.owner:
        return False
    if source.power.once and source.once_key in game.require_quest().used:
        return False
    if source.power.exhaust and source.card.name in source.owner.exhausted:
        return False
    cost, stamina = triggers.fatigue_cost(game, source), game.sheet(source.owner).stamina
    affordable = not cost or stamina is None or source.owner.fatigue + cost <= stamina
    return affordable and powers.considers(thinking, match)


def _options(
    estimator: Estimator, figure: Figure, match: Match, walks: dict[Footprint, ActionPosition]
) -> list[Option]:
    thinking, label = estimator.thinking, match.source.label
    table, found, to_beat = thinking.table, [], powers.WORTH_A_MOVE

    def offer(move: Move, worth: float) -> bool:
        if legal := api.is_legal(table, None, move):
            found.append(Option(Command(move), worth))
        return legal

    if not triggers.objection(table, match):
        worth = powers.net_worth(estimator, match)
        if worth >= to_beat and offer(UsePower(figure.id, label), worth):
            to_beat = worth + powers.WORTH_A_MOVE
    after_walks = []
    for spot in _promising_spots(thinking, figure, match, list(walks)):
        there = imagined.after_walking(table, figure, walks[spot])
        after_walks.append((powers.net_worth(estimator, match, there.game), spot))
    for worth, spot in sorted(after_walks, key=lambda pair: -pair[0]):
        move = Approach(figure.id, "power", span(spot), walks[spot].fatigue, using=label)
        if worth < to_beat or offer(move, worth):
            break
    return found


def _promising_spots(
    thinking: Thinking, figure: Figure, match: Match, spots: list[Footprint]
) -> list[Footprint]:
    """The few spots that are worth an estimate, going by what the power does."""
    first = next(iter(match.source.power.effects), None)
    if not spots or (isinstance(first, MoveVerb) and first.who == "owner"):
        return []
    game, found = thinking.game, []
    kinds = {type(part) for part in nested(powers.all_effects(thinking, match.source))}
    if kinds & {verbs.AttackVerb, Suffer, Afflict, MoveVerb}:
        most = _SPOTS_TO_ATTACK.get(thinking.level, _USUAL_SPOTS_TO_ATTACK)
        found += places.spots_to_attack(game, figure, spots, most)
    if kinds & {Recover, Cure, ReviveVerb}:
        friends = [f for f in game.figures if f.side == figure.side and f.id != figure.id]
        hurt = [f for f in friends if f.spaces and (f.damage or f.conditions)]
        worst = sorted(hurt, key=lambda friend: (not friend.defeated, -friend.damage))
        for group in (worst, worst[:1]):
            found += places.spot_beside_most(game, spots, [friend.spaces for friend in group])
    if SearchVerb in kinds:
        tokens: list[Footprint] = [(t.at,) for t in map_tokens.on_map(game, TokenKind.SEARCH)]
        found += places.spot_beside_most(game, spots, tokens)
    return list(dict.fromkeys(found))
