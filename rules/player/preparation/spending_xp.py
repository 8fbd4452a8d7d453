"""Spending XP on class skills and Overlord cards, and building the Overlord deck."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from rules import api, decks
from rules.cards.schema.card_types import OverlordCard
from rules.figures import classes
from rules.moves.base import Move
from rules.moves.campaign.classes import Learn
from rules.moves.campaign.overlord_cards import BuyOverlordCard, unmet_prerequisite
from rules.moves.play.overlord_hand import BuildDeck
from rules.player.preparation.card_ratings import worth_when_played
from rules.player.preparation.equipment import best_outfit
from rules.player.thinking import Thinking
from rules.state import Figure
from rules.state.table import Table

_ANY_SKILL = 0.1
"""A skill that the ratings cannot read is still better than unspent XP."""


class Purchase(NamedTuple):
    move: Move
    xp: int
    gain: float


def learn_skill(thinking: Thinking, hero: Figure) -> Move | None:
    """Learn the skill that adds the most to this hero with their gear, or save for it."""
    game = thinking.game
    if not (hero.xp and hero.hero_class):
        return None
    trial = api.copy(Table(game)).game
    learner, before, purchases = trial.find(hero.id), best_outfit(game, hero).worth, []
    for skill in classes.unlearnt(game, hero):
        learner.skills = [*hero.skills, skill.name]
        gain = best_outfit(trial, learner).worth - before + _ANY_SKILL
        purchases.append(Purchase(Learn(hero.id, skill.name), skill.xp, gain))
    return _buy_or_save(thinking, purchases, hero.xp)


def buy_overlord_card(thinking: Thinking) -> Move | None:
    """Buy the card that most improves on the deck's weakest, or save for it."""
    game = thinking.game
    earned = Counter(game.campaign.decks.earned)
    kept = _best_first(thinking)[: decks.SMALLEST_DECK]
    weakest = _worth(kept[-1]) if len(kept) == decks.SMALLEST_DECK else 0.0
    purchases = [
        Purchase(BuyOverlordCard(card.name), card.xp, _worth(card) - weakest)
        for card in game.cards.overlord.values()
        if card.xp and earned[card.name] < card.copies and not unmet_prerequisite(game, card)
    ]
    return _buy_or_save(thinking, purchases, game.campaign.overlord_xp)


def build_deck(thinking: Thinking) -> Move | None:
    """Leave out all but the best cards, so that those are drawn as often as the rules allow."""
    left_out = [card.name for card in _best_first(thinking)[decks.SMALLEST_DECK :]]
    if Counter(left_out) == Counter(thinking.table.secrets.left_out):
        return None
    move = BuildDeck(left_out=tuple(left_out))
    return move if api.is_legal(thinking.table, thinking.seat, move) else None


def _best_first(thinking: Thinking) -> list[OverlordCard]:
    cards = thinking.game.cards.overlord
    owned = (cards[name] for name in sorted(decks.owned(thinking.game).elements()) if name in cards)
    return sorted(owned, key=_worth, reverse=True)


def _worth(card: OverlordCard) -> float:
    return worth_when_played(card.powers)


def _buy_or_save(thinking: Thinking, purchases: list[Purchase], xp: int) -> Move | None:
    """Make the best purchase for its price. In a campaign, wait if that needs one more XP."""
    campaign = thinking.game.campaign
    if not campaign.counts_xp:
        return None  # Everything would be free, so the table decides what is fair.
    within_reach = [p for p in purchases if p.gain > 0 and p.xp <= xp + campaign.running]
    best = max(within_reach, key=lambda p: p.gain / sqrt(max(1, p.xp)), default=None)
    return best.move if best and api.is_legal(thinking.table, thinking.seat, best.move) else None
