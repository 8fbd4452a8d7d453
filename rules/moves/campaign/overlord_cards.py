"""The Overlord cards that are bought with XP or won (DECK-7)."""

from rules.cards.schema.card_types import OverlordCard
from rules.context import Context
from rules.errors import Refusal
from rules.moves.base import Move, Purpose
from rules.state import Game
from rules.state.decks import MAX_PILE
from rules.state.table import Side
from rules.text import names

REWARDS, UNIVERSAL = "Reward", "Universal"


def earned(game: Game) -> list[OverlordCard]:
    """Return the Overlord cards that the overlord has bought or won."""
    cards = game.cards.overlord
    return [cards[name] for name in game.campaign.decks.earned if name in cards]


def _card(game: Game, typed: str) -> OverlordCard:
    return game.cards.overlord[names.match(typed, game.cards.overlord, "Overlord card")]


def _check_room(game: Game, card: OverlordCard) -> None:
    if game.quest:
        raise Refusal("The Overlord deck changes only between quests.")
    if game.campaign.decks.earned.count(card.name) >= card.copies:
        raise Refusal(f"The overlord already has every copy of {card.name}.")
    if len(game.campaign.decks.earned) == MAX_PILE:
        raise Refusal(f"The overlord can earn at most {MAX_PILE} cards.")


def unmet_prerequisite(game: Game, card: OverlordCard) -> str:
    """Describe the card's unmet prerequisite, or return an empty string if there is none."""
    if card.deck == UNIVERSAL:
        return ""
    levels = [other.level for other in earned(game) if other.deck == card.deck]
    if card.level == 2 and levels.count(1) < 2:
        return f"two level 1 {card.deck} cards, and the overlord has {levels.count(1)}"
    if card.level == 3 and len(levels) < 3:
        return f"three {card.deck} cards, and the overlord has {len(levels)}"
    return ""


class BuyOverlordCard(Move, frozen=True):
    PURPOSE = Purpose.DECISION
    SIDE = Side.OVERLORD
    card: str

    def check(self, ctx: Context) -> None:
        game, card = ctx.game, _card(ctx.game, self.card)
        if not card.xp:
            raise Refusal(f"{card.name} is a {card.deck} card, and those cannot be bought.")
        _check_room(game, card)
        if lacking := unmet_prerequisite(game, card):
            ctx.forbid(f"{card.name} needs {lacking}.", "DECK-7")
        if game.campaign.counts_xp and card.xp > (xp := game.campaign.overlord_xp):
            raise Refusal(f"{card.name} costs {card.xp} XP, and the overlord has {xp}.")

    def apply(self, ctx: Context) -> None:
        campaign, card, price = ctx.game.campaign, _card(ctx.game, self.card), ""
        campaign.decks.earned.append(card.name)
        if campaign.counts_xp:
            campaign.overlord_xp -= card.xp
            price = f" for {card.xp} XP, and has {campaign.overlord_xp} left"
        ctx.say(f"The overlord buys {card.name}{price}. {card.text}".strip())


class RewardOverlordCard(Move, frozen=True):
    """Give the overlord a Reward card, at no cost in XP."""

    card: str

    def check(self, ctx: Context) -> None:
        card = _card(ctx.game, self.card)
        if card.deck != REWARDS:
            raise Refusal(f"{card.name} is a {card.deck} card, not a Reward card.")
        _check_room(ctx.game, card)

    def apply(self, ctx: Context) -> None:
        card = _card(ctx.game, self.card)
        ctx.game.campaign.decks.earned.append(card.name)
        ctx.say(f"The overlord wins {card.name}. {card.text}".strip())
