"""Where every card is, read from the raw zones, since `decks.pile` would repair them."""

from collections import Counter
from typing import get_args

from rules import decks
from rules.state.decks import DeckName


def assert_each_card_is_in_one_place(table):
    game, secrets, state = table.game, table.secrets, table.game.campaign.decks
    assert (len(secrets.hand), len(secrets.left_out)) == (state.in_hand, state.left_out)
    assert not Counter(armed.card for armed in secrets.armed) - Counter(secrets.hand)
    for deck in get_args(DeckName):
        placed = [*secrets.piles.get(deck, ()), *state.discards.get(deck, ())]
        placed += state.boxed.get(deck, ())
        placed += [found.name for found in state.found if found.deck == deck]
        if deck == "overlord":
            placed += secrets.hand + secrets.left_out
        assert not Counter(placed) - decks.all_cards(game, deck), f"Too many {deck} cards"
        # A deck has no pile until it is first used, and a shop's other cards are the party's.
        if deck in secrets.piles and not deck.endswith("shop"):
            assert not decks.all_cards(game, deck) - Counter(placed), f"Lost {deck} cards"
