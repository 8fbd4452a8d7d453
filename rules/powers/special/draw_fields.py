"""Performs the fields of `draw` that only one built-in card uses."""

from rules import decks
from rules.cards.verbs.deck_verbs import Draw
from rules.figures import gear
from rules.powers.effects.deck_effects.draw_cards import drawers
from rules.powers.effects.deck_effects.piles import TITLES, deck_meant, fits, reveal_first
from rules.powers.effects.run import Run, performs_field
from rules.state import Figure
from rules.state.decks import DeckName
from rules.text import names


@performs_field(Draw, "until")
def draw_until(effect: Draw, run: Run) -> None:
    """Turn up Overlord cards until one has the trait, and keep that one."""
    ctx, trait = run.ctx, effect.until
    if run.amount(effect.count) <= 0:
        return
    if not ctx.table.bot_holds_decks:
        run.leave_to_players(
            f"Turn up Overlord cards until one is of the kind “{trait}”. "
            "Keep that one, and discard the others."
        )
        return
    passed = []
    while card := decks.take(ctx, "overlord"):
        if fits(run.game, "overlord", card, trait):
            decks.to_hand(ctx.table, card)
            break
        decks.discard(run.game, "overlord", card)
        passed.append(card)
    discards = f"discards {names.listed(passed)}, and " if passed else ""
    ctx.say(f"The overlord {discards}keeps {card or 'nothing'}.")


@performs_field(Draw, "instead")
def draw_instead(effect: Draw, run: Run) -> None:
    """Draw a shop item, which the hero may equip in place of this card."""
    ctx, deck = run.ctx, deck_meant(run, effect.deck)
    for hero in drawers(effect, run, 1):
        if not ctx.table.bot_holds_decks:
            run.leave_to_players(
                f"{hero.name} draws an {TITLES[deck]} item. "
                "Equip it and give this card up, or shuffle it back."
            )
        elif not (pile := decks.pile(ctx.table, deck)):
            ctx.say(f"The {TITLES[deck]} deck is empty.")
        elif reveal_first(run, effect):
            ctx.say(f"{hero.name} draws {pile[0]}.")
        else:
            _trade(run, hero, deck, pile[0])


def _trade(run: Run, hero: Figure, deck: DeckName, item: str) -> None:
    ctx, game = run.ctx, run.game
    options = ("Equip it", "Shuffle it back")
    prompt = f"{run.card}: equip {item} in its place?"
    if gear.barred(game, hero, item) or ctx.pick("e", prompt, options):
        decks.shuffle(ctx.table, deck)
        ctx.say(f"{item} is shuffled back.")
        return
    if any(owned.name == run.card for owned in gear.carried(game, hero)):
        gear.take_away(game, hero, run.card)
        if act := game.cards.item[run.card].act:
            game.campaign.decks.boxed.setdefault(decks.shop_of(act), []).append(run.card)
    gear.add(game, item, hero)
    while crowding := gear.crowding(game, hero, item):
        prompt = f"A hero has room for {crowding.limit}. What is put away?"
        stowed = crowding.items[
            ctx.pick(f"p{len(gear.equipped(game, hero))}", prompt, crowding.items)
        ]
        gear.put_away(game, hero, stowed)
        ctx.say(f"{hero.name} puts {stowed} away.")
    gear.equip(game, hero, item)
    ctx.say(f"{hero.name} equips {item}, and {run.card} leaves the game.")
