"""The verbs that put figures in other spaces without walking them there."""

from rules.board import named_places
from rules.board.model import Footprint, Terrain, span
from rules.cards.verbs import board_verbs
from rules.cards.vocabulary import Moment
from rules.figures import positions
from rules.figures.selectors import Selector
from rules.movement import teleport, walking
from rules.powers.effects.movement_effects import resists
from rules.powers.effects.run import Run, perform, possible
from rules.state import Figure
from rules.text import names


def enter(run: Run, figure: Figure) -> None:
    """Apply the terrain where a figure was placed, and let cards react to its entering (MOVE-7)."""
    if positions.stands_in(run.game, figure, Terrain.LAVA):
        walking.suffer_lava(run.ctx, figure, figure.spaces[0])
    walking.fall_into_pit(run.ctx, figure)
    if figure.standing:
        run.ctx.trigger(Moment.ENTERS_SPACE, figure, empty=1, walking=0, stepped=0)


def _arrive(run: Run, effect: board_verbs.PlaceVerb, figure: Figure, spaces: Footprint) -> None:
    """Put a figure down. It enters the space unless it was off the map or is there already."""
    changes_space = spaces != figure.spaces if spaces else not effect.optional
    enters = effect.enters or (changes_space and not figure.vanished)
    walking.put(run.game, figure, spaces)
    if enters:
        enter(run, figure)


def near(run: Run, role: str, within: int) -> tuple[Footprint, str]:
    """The spaces of the figures in `role`, and words for being `within` that range of them."""
    anchors = run.selector.role(role)
    if not anchors:
        return (), "where the card or quest says"
    spaces = tuple(space for anchor in anchors for space in anchor.last_spaces)
    who = names.listed((anchor.name for anchor in anchors), "or")
    if within == 0:
        return spaces, f"where {who} stood"
    if all(anchor.defeated for anchor in anchors):
        who = f"where {who} fell"
    if within == 1:
        return spaces, f"next to {who}"
    return spaces, f"within {within} spaces of {who}"


@possible.register
def can_be_placed(effect: board_verbs.PlaceVerb, selector: Selector) -> bool:
    return any(figure.standing for figure in selector.figures(effect.who))


@perform.register
def place(effect: board_verbs.PlaceVerb, run: Run) -> None:
    ctx, game = run.ctx, run.game
    for figure in run.figures(effect.who):
        if not figure.standing or resists(run, figure):
            continue
        origin, where = near(run, effect.of, effect.within)
        within = 0 if effect.area else effect.within
        if effect.area:
            origin = named_places.spaces(game.board, effect.area) if game.board else ()
            where = f"at {effect.area}"
        if not (game.board and origin):
            ctx.say(f"{figure.name} {'may be' if effect.optional else 'is'} placed {where}.")
            _arrive(run, effect, figure, figure.spaces)
            continue
        options = teleport.options(game, figure, origin, within)
        if effect.nearest:
            options = teleport.closest(game, options, figure.last_spaces)
        if spaces := teleport.choose(ctx, figure, options, run.card, effect.optional):
            ctx.say(f"{figure.name} is placed at {span(spaces)}.")
            _arrive(run, effect, figure, spaces)
        elif not options:
            figure.vanished = False
            ctx.say(f"There is no room for {figure.name} {where}.")
