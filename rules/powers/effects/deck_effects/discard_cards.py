"""Discarding from the overlord's hand."""

import hashlib

from rules import decks
from rules.cards.verbs import deck_verbs as verbs
from rules.context import Context
from rules.figures.selectors import Selector
from rules.powers.effects.deck_effects.piles import ask_secretly, reveal_first
from rules.powers.effects.run import Run, perform, possible
from rules.text import names


@possible.register
def has_a_hand(effect: verbs.Discard, selector: Selector) -> bool:
    """Whether the overlord may have a card to discard.

    If both hand and discards are empty, the table uses real cards that the bot does not count.
    """
    state = selector.game.campaign.decks
    return bool(state.in_hand or not state.discards.get("overlord"))


@perform.register
def discard(effect: verbs.Discard, run: Run) -> None:
    ctx, count = run.ctx, max(0, run.amount(effect.count))
    if not ctx.table.bot_holds_decks:
        run.scope.numbers["discarded"] = count
        run.leave_to_players(_how_to_discard(effect, count))
        return
    cards = decks.hand(ctx.table)[-effect.newest :]
    if cards and effect.by == "heroes" and not effect.random and reveal_first(run, effect):
        ctx.say("The heroes see the overlord’s hand.")
        ctx.whisper("heroes", f"The overlord holds {names.listed(sorted(cards))}.")
        return
    lost: list[str] = []
    while cards and len(lost) < count:
        if effect.random:
            place = _random_place(ctx, len(lost), len(cards))
        else:
            labels = [*cards, "None"] if effect.optional else cards
            place = ask_secretly(run, effect.by, f"d{len(lost)}", "discard which?", labels)
        if place == len(cards):
            break
        lost.append(cards.pop(place))
    for card in lost:
        decks.from_hand(ctx.table, card)
    if lost:
        ctx.reveal()
    run.scope.numbers["discarded"] = len(lost)
    ctx.say(f"The overlord discards {names.listed(lost) or 'nothing'}.")


def _how_to_discard(effect: verbs.Discard, count: int) -> str:
    cards = names.counted(count, "card")
    if effect.random:
        return f"The overlord discards {cards} from hand, at random."
    if effect.by == "heroes":
        pick = "may pick" if effect.optional else "pick"
        return f"The heroes see the overlord’s hand, and {pick} {cards} to be discarded."
    return f"The overlord {'may discard' if effect.optional else 'discards'} {cards} from hand."


def _random_place(ctx: Context, number: int, size: int) -> int:
    """A random index into the hand. A keyed hash makes it the same again after an undo."""
    state = ctx.game.campaign.decks
    text = f"hand {state.shuffles.get('overlord', 0)} {state.discards.get('overlord')} {number}"
    digest = hashlib.blake2b(text.encode(), key=ctx.table.seats.key.encode()).digest()
    return int.from_bytes(digest) % size
