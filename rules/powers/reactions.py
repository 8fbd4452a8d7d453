"""Decides whether each optional card is used automatically, offered, waited for or skipped.

At a table that waits for reactions, no player decides for the other side. The bot uses a card that
reacts to the other side's move if it plainly helps, and otherwise waits for its player.
"""

from typing import Literal, NamedTuple

from rules.cards.vocabulary import SideName
from rules.powers import defenses, triggers
from rules.powers.triggers import Match
from rules.state import Figure, Game, Phase
from rules.state.steps import Window
from rules.state.table import Habit, Table

Handling = Habit | Literal["skip"]
"""How a card is treated. "skip" means that it could do nothing, or was passed for the round."""


class Reaction(NamedTuple):
    match: Match
    seat: str
    handling: Handling


def at(table: Table, window: Window) -> list[Reaction]:
    """Every public card that can be used at this moment, in the order in which they resolve."""
    usable = triggers.usable(table, window)
    seats = (triggers.seat(table.game, match.source.owner) for match in usable)
    return [
        Reaction(match, seat, _handling(table, match, seat, usable))
        for match, seat in zip(usable, seats, strict=True)
    ]


def waited_for(table: Table, window: Window, side: SideName | None) -> list[Reaction]:
    """The side's cards that play is waiting for. After a roll, that covers every target's cards."""
    attack, windows = table.game.require_quest().latest_attack, [window]
    if attack and window.moment in triggers.AFTER_THE_ROLL and table.waits_for_reactions:
        windows = attack.after_the_roll()
    found = (reaction for each in windows for reaction in at(table, each))
    return [r for r in found if r.handling == "wait" and r.match.scope.side == side]


def chosen_habit(table: Table, owner: Figure | None, card: str) -> Habit | None:
    """What the card's player has set for this one card, if anything."""
    return table.seats.habits.get(habit_key(table.game, owner, card))


def habit_key(game: Game, owner: Figure | None, card: str) -> str:
    return f"{triggers.seat(game, owner)} {card}"


def moving_side(game: Game, window: Window) -> SideName | None:
    """The side whose move has brought this moment about."""
    quest = game.require_quest()
    if (attack := quest.latest_attack) and window.moment in triggers.AFTER_THE_ROLL:
        return attack.by or game.find(attack.attacker).side
    return "overlord" if quest.phase is Phase.OVERLORD else "heroes"


def _handling(table: Table, match: Match, seat: str, usable: list[Match]) -> Handling:
    game, source = table.game, match.source
    if source.power.compulsory:
        return "always"
    habit = chosen_habit(table, source.owner, source.card.name)
    if not table.waits_for_reactions or match.scope.side == moving_side(game, match.window):
        return habit or "offer"
    if habit in ("always", "offer"):
        return habit
    if not defenses.could_matter(game, match, usable):
        return "skip"
    asks = habit == "wait" or table.seats.defenses.get(seat) == "ask"
    if not asks and defenses.plainly_helps(game, match):
        return "always"
    return "skip" if _passed_key(match) in game.require_quest().used else "wait"


def _passed_key(match: Match) -> str:
    return f"passed {match.source.key}"


def pass_for_the_round(game: Game, match: Match) -> None:
    game.require_quest().used[_passed_key(match)] = "round"


def ask_again(game: Game) -> None:
    """Clear the passes on the current attack, because it is about to change."""
    if (attack := game.require_quest().latest_attack) and attack.passed:
        attack.offered = False  # The moment of a passed card may be over, so it must come again.
        attack.done[:] = [key for key in attack.done if key not in attack.passed]
        attack.passed.clear()
