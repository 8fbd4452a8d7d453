"""What using a power is worth once its costs are paid, and which powers the bot leaves alone.

A free power that uses nothing up is never used, since the bot could not tell when to stop.
"""

from collections.abc import Iterable
from zlib import crc32

from rules import api, decks
from rules.api import Command
from rules.cards.schema import power_types as verbs
from rules.cards.schema.power_types import Effect
from rules.cards.verbs.board_verbs import MoveVerb
from rules.cards.verbs.deck_verbs import Draw, Return
from rules.cards.verbs.figure_verbs import Recover, Suffer, TokenVerb
from rules.cards.verbs.special_verbs import Fetch, Hide, Refresh, Restore
from rules.cards.vocabulary import Fact, Moment, SideName
from rules.moves.base import Move
from rules.player.cards import timing
from rules.player.cards.estimate import Estimator, mentions, nested
from rules.player.cards.imagined_game import ImaginedGame
from rules.player.cards.prices import enemies_near
from rules.player.free_powers import out_of_free_powers
from rules.player.levels import Level
from rules.player.thinking import Option, Thinking
from rules.powers import triggers
from rules.powers.triggers import Match, Source
from rules.state import Game

WORTH_A_MOVE = 0.15
"""A card that gains less than this is not played."""
SHARE_NOTICED: dict[tuple[Level, SideName], float] = {
    ("easy", "heroes"): 0.25,
    ("easy", "overlord"): 0.1,
    ("normal", "heroes"): 0.8,
    ("normal", "overlord"): 0.3,
}
"""The share of rounds in which a side thinks of a card. The others never overlook one."""
_FEAT_PATIENCE: dict[Level, float] = {"hard": 0.5}
"""How long a level keeps a feat, against the others. In the arena, early feats win more games."""
_LEAST_FOR_A_FEAT = 1.5
_KEPT_FOR_A_FIGHT = 3.0
_FEW_CARDS = 4
_EXHAUSTING = 0.15
_ONCE_A_ROUND = 0.4
_KEPT_CARD = 1.5
_KEPT_FOR_A_KEY_ENEMY = 3.5
_FULL_HAND = 6
_KEPT_CARDS = ("search", "travel")


def best_legal_move(thinking: Thinking, options: Iterable[Option]) -> Command | None:
    """The legal option that gains most, if any gains enough."""
    gaining = (option for option in options if option.worth >= WORTH_A_MOVE)
    ranked = (option.move for option in sorted(gaining, key=lambda option: -option.worth))
    return next((m for m in ranked if api.is_legal(thinking.table, thinking.seat, m)), None)


def option(estimator: Estimator, move: Move, match: Match, game: Game | None = None) -> Option:
    return Option(Command(move), net_worth(estimator, match, game))


def considers(thinking: Thinking, match: Match) -> bool:
    """Whether the bot thinks of using the power. The lower levels overlook some."""
    if could_repeat_forever(thinking.game, match.source):
        return False
    owner, is_free = match.source.owner, match.source.power.when is Moment.OWN_TURN
    if is_free and owner and owner.id in out_of_free_powers(thinking.game):
        return False
    if match.source.card.kind == triggers.QUEST:
        return True
    occasion = f"{thinking.game.require_quest().round} {match.source.card.name}"
    share = SHARE_NOTICED.get((thinking.level, thinking.side), 1)
    return crc32(occasion.encode()) % 100 < 100 * share


def could_repeat_forever(game: Game, source: Source) -> bool:
    """Whether the power can be used at will, and uses up nothing that it does not give back."""
    power = source.power
    if power.once or not (power.when is Moment.OWN_TURN or power.repeatable):
        return False
    effects = power.effects
    if source.card.kind == "overlord":
        # From a deck that is nearly spent, a card could draw itself again.
        undrawn = decks.size(game, "overlord")
        comes_back = mentions(effects, Return) or (undrawn < _FEW_CARDS and finds_cards(power))
        return comes_back and power.when is Moment.OWN_TURN
    if power.exhaust or source.card.kind in _KEPT_CARDS:
        return mentions(effects, Refresh, Restore)
    parts = list(nested(effects))
    tokens = [part.amount for part in parts if isinstance(part, TokenVerb)]
    spends_tokens = bool(tokens) and all(isinstance(n, int) and n < 0 for n in tokens)
    tires = power.fatigue and not any(isinstance(p, Recover) and p.fatigue for p in parts)
    hurts = any(isinstance(e, Suffer) and e.who == "owner" for e in effects)
    hurts = hurts and not mentions(effects, Recover)
    return not (spends_tokens or tires or hurts or mentions(effects, Hide))


def finds_cards(power: verbs.Power) -> bool:
    return mentions(power.effects, Draw, Fetch)


def net_worth(estimator: Estimator, match: Match, game: Game | None = None) -> float:
    """What the power would gain less what it costs, in the real game or in an imagined one."""
    thinking, source = estimator.thinking, match.source
    now = ImaginedGame.of(game or thinking.game, match.scope)
    now = now._replace(actions_spent=int(match.window.moment is Moment.ACTION))
    worth = -_cost_of_using_up(thinking, source)
    if is_kept_for_later(estimator, source, now):
        worth = -_KEPT_FOR_A_KEY_ENEMY
    if source.owner and (fatigue := triggers.fatigue_cost(now.game, source)):
        owner = now.game.find(source.owner.id)
        worth += estimator.price.fatigue(now.game, owner, fatigue)
        now = now.with_change(owner, fatigue=owner.fatigue + fatigue)
    return worth + estimator.worth(all_effects(thinking, source), now)


def is_kept_for_later(estimator: Estimator, source: Source, now: ImaginedGame) -> bool:
    """Whether an Overlord card waits for a key enemy. A full hand has cards to spare."""
    secrets = estimator.thinking.table.secrets
    if source.card.kind != "overlord" or len(secrets.hand) - len(secrets.armed) >= _FULL_HAND:
        return False
    return timing.has_a_better_target_coming(estimator, source.power, now)


def all_effects(thinking: Thinking, source: Source) -> list[Effect]:
    """The power's effects, with those that it sets off or turns on by exhausting its card."""
    effects = list(source.power.effects)
    for follower in triggers.followers(thinking.table, source):
        if follower.power.compulsory and follower.owner is source.owner:
            effects.append(verbs.If(checks=follower.power.only_if, then=follower.power.effects))
    if source.power.exhaust:
        turned_on = tuple(
            modifier
            for modifier in source.card.modifiers
            if any(check.fact is Fact.EXHAUSTED for check in modifier.only_if)
        )
        effects.append(verbs.Lasting(modifiers=turned_on))
    return effects


def _cost_of_using_up(thinking: Thinking, source: Source) -> float:
    """What it is worth to keep the power for a better moment.

    A feat gets cheaper as the rounds pass, down to a least cost. An Overlord card gets cheaper as
    the hand grows.
    """
    power, kind = source.power, source.card.kind
    if kind == triggers.QUEST:
        return 0.0
    if kind == "overlord":
        if timing.is_last_chance(thinking):
            return 0.0
        secrets = thinking.table.secrets
        return max(0.2, 1.6 - 0.3 * (len(secrets.hand) - len(secrets.armed)))
    if kind in _KEPT_CARDS:
        return _KEPT_CARD
    if power.once in ("encounter", "quest"):
        patience = _FEAT_PATIENCE.get(thinking.level, 1)
        cost = patience * (3.5 - 0.4 * thinking.game.require_quest().round)
        return max(_LEAST_FOR_A_FEAT, cost) + _KEPT_FOR_A_FIGHT * _is_a_charge(thinking, source)
    return _ONCE_A_ROUND if power.once == "round" else _EXHAUSTING * power.exhaust


def _is_a_charge(thinking: Thinking, source: Source) -> bool:
    """Whether the power moves a figure that is in no fight yet, while there is time to walk."""
    owner = source.owner
    if not (owner and mentions(source.power.effects, MoveVerb)):
        return False
    has_time = thinking.spare_rounds is None or thinking.spare_rounds > 1
    return has_time and not enemies_near(thinking.game, owner)
