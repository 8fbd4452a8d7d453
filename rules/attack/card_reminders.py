"""Reminds players of the cards that affect an attack and that they must apply themselves."""

from collections.abc import Sequence

from msgspec import structs

from rules.attack import bonuses
from rules.attack.declaration import DeclaredTarget
from rules.attack.weapons import ChosenWeapon
from rules.cards.schema.sheet import CardInPlay
from rules.cards.vocabulary import Moment, Stat
from rules.context import Context
from rules.figures import positions
from rules.state import Figure

_MOMENTS = {
    "attack": (Moment.AIMS, Moment.ATTACKS, Moment.ATTACK_ROLLED, Moment.ATTACK_ENDS),
    "defend": (Moment.TARGETED, Moment.DEFENSE_ROLLED, Moment.WAS_ATTACKED),
}


def give(
    ctx: Context,
    attacker: Figure,
    arms: ChosenWeapon,
    foes: Sequence[DeclaredTarget],
    nothing_applied: bool = False,
) -> None:
    """Post the reminders for the attacker and each target.

    With `nothing_applied`, the players resolve the whole attack, so every relevant card is named.
    """
    if arms.text:
        ctx.say(f"Reminder, {arms.skill}: {arms.text}")
    if arms.strike.flank and not positions.grid(ctx.game, attacker):
        ctx.say(f"Reminder, {arms.skill}: the target must be adjacent to a hero.")
    _remind_of_cards(ctx, attacker, "attack", nothing_applied, arms.item)
    for foe in foes:
        if foe.figure:
            _remind_of_cards(ctx, foe.figure, "defend", nothing_applied)


def title(card: str, is_hero: bool) -> str:
    """What to call a card. A hero's own card has the hero's name, so it needs more words."""
    return f"{card}’s card" if is_hero else card


def not_in_best(card: str, is_hero: bool = False) -> str:
    """The note on an open attack that the Best button does not count this card."""
    return f"Best leaves out {title(card, is_hero)}, which is for you to apply"


def _remind_of_cards(
    ctx: Context, figure: Figure, when: str, nothing_applied: bool, item: str = ""
) -> None:
    game, by_hand = ctx.game, ctx.table.plays_own_hero_cards
    # If players run their own hero cards, the bot applies their modifiers but not their powers.
    applied = {
        card.name
        for card in game.sheet(figure).cards
        if card.applied and not (by_hand and card.powers) and not nothing_applied
    }
    for card in game.sheet(structs.replace(figure, weapon=item or figure.weapon)).cards:
        if card.reminds_at:
            due = card.reminds_at == when and card.name not in applied
        else:
            due = nothing_applied and card.kind == "ability" and _is_relevant(card, when)
        if due and card.text:
            ctx.say(f"Reminder, {card.name}: {card.text}")


def _is_relevant(card: CardInPlay, when: str) -> bool:
    def side(stat: Stat, whose: object) -> str:
        return "attack" if whose == "owner" and stat not in bonuses.OF_DEFENSE else "defend"

    sides = [side(m.stat, m.who) for m in card.modifiers if m.stat in bonuses.STATS]
    return when in sides or any(power.when in _MOMENTS[when] for power in card.powers)
