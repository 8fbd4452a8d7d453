"""What the overlord can do with the cards in hand. All but `MY_HAND` is for their eyes only."""

from cogs.panel.offer_types import Group, Offer, Page, Tone
from rules import decks
from rules.cards.schema.power_types import Power
from rules.cards.vocabulary import Moment, Who
from rules.moves.play.overlord_hand import (
    BASIC_DECKS,
    ArmCard,
    BuildDeck,
    DisarmCard,
    PlayCard,
    armable,
)
from rules.powers.overlord import arming, hand_triggers, playable_cards
from rules.state import Figure, Game
from rules.state.decks import ArmedCard, Checkpoint
from rules.state.table import Table

MY_HAND = Offer("My hand", Page("hand"))
MOST_BUTTONS = 5
_AT_A_SPACE = (Moment.ENTERS_SPACE, Moment.LEAVES_SPACE)


def hand_offers(table: Table) -> list[Group]:
    game, plays, interrupts = table.game, [], []
    found = playable_cards.playable_now(table)
    for at, by in found:
        move = PlayCard(at.card, at.figure, str(at.space or ""), at.choice, at.moment)
        name, when = at.choice or at.card, hand_triggers.when(game, at)
        if isinstance(by, Checkpoint) and at.moment is not Moment.OVERLORD_TURN_STARTS:
            label = f"{name} at {at.space}" if at.space else f"{name} {when}"
            interrupts.append(Offer(label, move, detail=_capital(when)))
        elif at.moment is Moment.OVERLORD_TURN_ENDS and by is None:
            plays.append(Offer(f"Play {name} and end my turn", move, Tone.HOSTILE))
        elif at.figure and (by is None or sum(c.at.card == at.card for c in found) > 1):
            plays.append(Offer(f"Play {name}: {game.find(at.figure).name}", move, Tone.ACT))
        else:
            plays.append(Offer(f"Play {name}", move, Tone.ACT))
    held = [card for card in dict.fromkeys(decks.hand(table)) if armable(game, card)]
    armed = dict.fromkeys(armed.card for armed in table.secrets.armed)
    return [
        _row(plays, "Play…"),
        Group(interrupts, "Interrupt…"),
        _row([Offer(f"Arm {card}…", Page("arm", card)) for card in held], "Arm…"),
        _row([Offer(f"Disarm {card}", DisarmCard(card)) for card in armed], "Disarm…"),
        Group([Offer("Refresh", MY_HAND.move)]),
    ]


def arming_offers(game: Game, card: str) -> list[Group]:
    """Buttons for the first chance at each of its moments, and a menu of single figures."""
    powers, anyone, someone = armable(game, card), [], []
    if len(powers) > 1:
        anyone.append(Offer("At its first chance", ArmCard(card), Tone.ACT))
    for power in powers:
        side = power.subject.side if isinstance(power.subject, Who) else None
        at = ArmedCard(card, power.when, choice=power.name)
        label = hand_triggers.when(game, at, f"any {side or 'figure'}")
        move = ArmCard(card, choice=power.name, moment=power.when)
        anyone.append(Offer(_capital(label), move, Tone.ACT, power.name))
        for figure in _subjects(game, power):
            label = hand_triggers.when(game, ArmedCard(card, power.when, figure.id))
            move = ArmCard(card, figure.id, choice=power.name, moment=power.when)
            someone.append(Offer(_capital(label), move, detail=power.name))
    if game.board and any(power.when in _AT_A_SPACE for power in powers):
        anyone.append(Offer("At one space…", Page("arm at", card), Tone.ACT))
    return [Group(anyone), Group(someone, "Only for one figure…"), Group([MY_HAND])]


def _subjects(game: Game, power: Power) -> list[Figure]:
    if not isinstance(power.subject, Who):
        return []
    return [figure for figure in game.standing if arming.could_be(game, power.subject, figure)]


def building_offers(game: Game) -> list[Group]:
    if game.quest:
        return []
    others = (name for name in BASIC_DECKS if name != game.campaign.decks.basic)
    offers = [Offer(f"Use {name}", BuildDeck(name)) for name in others]
    if decks.owned(game).total() > decks.SMALLEST_DECK:
        offers.append(Offer("Leave cards out…", Page("leave out"), Tone.ACT))
    return [Group(offers)]


def _row(offers: list[Offer], menu: str) -> Group:
    return Group(offers, menu if len(offers) > MOST_BUTTONS else "")


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
