"""What becomes of a card that is kept or was played, and of the party's gold."""

from rules import decks
from rules.cards.verbs import deck_verbs as verbs
from rules.powers.effects.run import Run, perform
from rules.state.decks import DeckName
from rules.state.limits import MAX_GOLD

_PLACES = {
    "hand": "back into the overlord’s hand",
    "deck": "back into its deck",
    "discards": "to the discards",
    "box": "out of the game",
}


@perform.register
def put_back(effect: verbs.Return, run: Run) -> None:
    """Return a kept or played card to the hand, its deck, the discards or the box."""
    ctx, state, card = run.ctx, run.game.campaign.decks, effect.card or run.card
    owner = next(iter(run.scope.roles.get("owner", ())), None)
    kept = [found for found in state.found if found.name == card and found.hero == owner]
    deck: DeckName = "overlord"
    if effect.for_good and card in state.earned:
        _forfeit(run, card)
        return
    if kept:
        deck = kept[-1].deck
        state.found.remove(kept[-1])
    elif card in state.discards.get(deck, ()):
        decks.pile(ctx.table, deck)  # Bring the pile up to date before the card moves.
        state.discards[deck].remove(card)
    else:
        if not ctx.table.bot_holds_decks:
            run.leave_to_players(f"The card goes {_PLACES[effect.to]}.")
        return
    place = "discards" if effect.to == "hand" and deck != "overlord" else effect.to
    if place == "hand":
        decks.to_hand(ctx.table, card)
    elif place == "deck":
        decks.shuffle(ctx.table, deck)
    elif place == "box":
        state.boxed.setdefault(deck, []).append(card)
    else:
        decks.discard(run.game, deck, card)
    ctx.say(f"{card} goes {_PLACES[place]}.")


def _forfeit(run: Run, card: str) -> None:
    state = run.game.campaign.decks
    state.earned.remove(card)
    for cards in (state.boxed.get("overlord", []), state.discards.get("overlord", [])):
        if card in cards:
            cards.remove(card)
            break
    run.ctx.say(f"{card} is lost for good.")


@perform.register
def gold(effect: verbs.Gold, run: Run) -> None:
    campaign = run.game.campaign
    change = max(-campaign.gold, min(run.amount(effect.amount), MAX_GOLD - campaign.gold))
    if change:
        campaign.gold += change
        verb = "gains" if change > 0 else "pays"
        run.ctx.say(f"The party {verb} {abs(change)} gold, and has {campaign.gold}.")
