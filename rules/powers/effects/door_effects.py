"""The `door` verb, which opens, closes and locks doors."""

from rules.board import named_places
from rules.board.model import Barrier, BarrierKind
from rules.cards.verbs import board_verbs
from rules.figures import positions
from rules.figures.selectors import Selector
from rules.movement import doors
from rules.powers.effects.run import Run, perform, possible
from rules.state import Game
from rules.text import names

_DOOR_STATES = {"open": BarrierKind.OPEN, "closed": BarrierKind.DOOR, "locked": BarrierKind.LOCKED}


def _doors_to_set(effect: board_verbs.Door, selector: Selector) -> list[Barrier]:
    """The doors that the effect would change: at its place, or else next to its figures."""
    game = selector.game
    if effect.at:
        found = _doors_at(game, effect.at)
    else:
        figures = selector.figures(effect.who)
        found = [d for d in doors.on_map(game) if any(doors.touches(game, f, d) for f in figures)]
    wanted = _DOOR_STATES[effect.state or "open"]
    if wanted is not BarrierKind.OPEN:
        found = [d for d in found if d.kind is not BarrierKind.OVERGROWTH]
    return [d for d in found if d.kind is not wanted and not doors.astride(game, d)]


def _doors_at(game: Game, place: str) -> list[Barrier]:
    """The doors inside a named place, or those on its border if none is inside."""
    spaces = set(named_places.spaces(game.board, place)) if game.board else set()
    every = doors.on_map(game)
    inside = [door for door in every if any(spaces.issuperset(edge) for edge in door.edges)]
    return inside or [d for d in every if any(spaces.intersection(edge) for edge in d.edges)]


@possible.register
def has_a_door(effect: board_verbs.Door, selector: Selector) -> bool:
    game = selector.game
    if effect.at or effect.state:
        return game.board is None or bool(_doors_to_set(effect, selector))
    return any(
        not positions.grid(game, figure) or doors.within_reach(game, figure)
        for figure in selector.figures(effect.who)
    )


@perform.register
def door(effect: board_verbs.Door, run: Run) -> None:
    if effect.at or effect.state:
        _set_doors(effect, run)
        return
    for figure in run.figures(effect.who):
        if not positions.grid(run.game, figure):
            doors.use_unmapped(run.ctx, figure)
        elif found := doors.within_reach(run.game, figure):
            doors.use(run.ctx, figure, doors.pick(run.ctx, found))


def _set_doors(effect: board_verbs.Door, run: Run) -> None:
    state = effect.state or "open"
    if run.game.board is None:
        which = f"the door at {effect.at}" if effect.at else "the adjacent door"
        run.leave_to_players(f"{which} is now {state}.")
    found = _doors_to_set(effect, run.selector)
    if found and not effect.at:
        found = [doors.pick(run.ctx, found)]
    who = names.listed(figure.name for figure in run.selector.figures(effect.who))
    for each in found:
        doors.change(run.ctx, each, _DOOR_STATES[state], who or run.card)
