"""What one figure can do in its turn."""

from collections.abc import Iterator

from rules.cards.library import Kind
from rules.cards.schema import Condition
from rules.encounter import allowance, turns
from rules.figures import conditions, positions
from rules.moves import actions, rounds
from rules.moves.attack import DeclareAttack
from rules.moves.walk import Walk
from rules.offers.model import Group, Offer, Tone
from rules.powers import abilities
from rules.state import Figure
from rules.state.table import Table


def turn_offers(table: Table, figure: Figure) -> list[Group]:
    return [Group(list(_turn(table, figure)))]


def _turn(table: Table, figure: Figure) -> Iterator[Offer]:
    """Everything the acting figure might do; for the ally, also before it has activated."""
    game, id = table.game, figure.id
    is_ally, started = figure.kind is Kind.ALLY, figure is game.active
    first = f"{figure.name}: "
    if not started and any(condition in conditions.TESTED for condition in figure.conditions):
        yield Offer(f"Activate {figure.name}", rounds.StartTurn(id), Tone.ACT)
    for condition in conditions.SHAKEN_OFF:
        verb = "Put out" if condition is Condition.BURNING else "Shake off"
        yield Offer(f"{verb} {condition.label}", actions.ShakeOff(id, condition), Tone.ACT)
    if figure.kind is Kind.HERO:
        yield Offer("Stand up", rounds.StandUp(id), Tone.ACT)

    def usual(attack: bool) -> bool:
        """A monster may do more by command, for a card, but is not invited to."""
        return not (figure.is_monster and allowance.excess(game, figure, attack))

    if (is_ally or figure.spaces) and (usual(False) or allowance.turn_of(game, figure).movement):
        yield Offer(f"{first}Move", Walk(id), Tone.ACT)
    if usual(True):
        yield Offer(f"{first}Attack", DeclareAttack(id), Tone.ACT)
    for name, ability in abilities.usable(game, figure).items():
        if usual(ability.kind == "strike"):
            yield Offer(name, actions.UseAbility(id, name), Tone.ACT)
    yield Offer("Revive", actions.Revive(id), Tone.ACT)
    if is_ally or positions.grid(game, figure):
        yield Offer("Door", actions.UseDoor(id))
    if is_ally:
        yield Offer("Quest action", actions.Special(id))
    if figure.kind is Kind.HERO:
        yield Offer("Rest", actions.Rest(id))
    if started:
        yield Offer(f"{figure.name} done", rounds.EndTurn(id), Tone.ONWARD)
    elif not turns.waiting_heroes(game):
        yield Offer(f"Skip {figure.name}", rounds.SkipAlly(), Tone.ONWARD)
