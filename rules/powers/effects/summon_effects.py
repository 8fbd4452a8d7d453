"""The verbs that bring figures onto the map, and take them off it."""

from rules.board import named_places
from rules.board.model import Footprint, span
from rules.cards.values import MONSTERS, Kind
from rules.cards.verbs import board_verbs
from rules.errors import Refusal
from rules.figures import roster
from rules.figures.selectors import Selector
from rules.hints import Hint
from rules.movement import teleport
from rules.powers.effects import movement_effects, placing_effects
from rules.powers.effects.run import Run, perform, possible
from rules.setup import open_groups
from rules.state import Figure, Game
from rules.tokens import carrying


@perform.register
def remove(effect: board_verbs.Remove, run: Run) -> None:
    for figure in run.figures(effect.who):
        if not figure.standing or figure.vanished or movement_effects.resists(run, figure):
            continue
        run.ctx.say(f"{figure.name} is taken off the map.")
        if effect.for_good:
            for token in carrying.held(run.game, figure):
                carrying.drop(run.ctx, token, carrying.spaces(run.game, token)[0])
        if effect.for_good and figure.is_monster:
            roster.remove(run.game, figure)
        else:
            figure.left_at, figure.spaces, figure.vanished = figure.spaces, (), True


def _summoned(effect: board_verbs.Summon, selector: Selector) -> tuple[str, Kind] | None:
    """The card and kind of figure that the effect summons, or None if it has no card."""
    cards, card = selector.game.cards, selector.game.card_meant(effect.card)
    # A monster and a familiar can share a name, as the Reanimates do.
    means_a_monster = effect.group or effect.kind in MONSTERS or selector.scope.side == "overlord"
    if effect.like:
        like = next(iter(selector.role(effect.like)), None)
        card, means_a_monster = (like.card, like.is_monster) if like else ("", False)
    if effect.group:
        card = open_groups.card_called(selector.game, effect.group)
    if card in cards.familiar and not (means_a_monster and card in cards.monster):
        return card, Kind.FAMILIAR
    if card in cards.monster:
        return card, Kind.MASTER if effect.kind is Kind.MASTER else Kind.MINION
    return (card, Kind.LIEUTENANT) if card in cards.lieutenant else None


@possible.register
def has_room(effect: board_verbs.Summon, selector: Selector) -> bool:
    if effect.back:
        return True
    if (found := _summoned(effect, selector)) is None:
        return False
    if found[1] is Kind.FAMILIAR:
        return True
    return min(roster.room_in_group(selector.game, *found), roster.room_at_table(selector.game)) > 0


@perform.register
def summon(effect: board_verbs.Summon, run: Run) -> None:
    ctx, game = run.ctx, run.game
    # Find the place first: a newcomer may replace the fallen figure that `of` means.
    origin, where = placing_effects.near(run, effect.of, effect.within)
    figures = _returning(effect, run) if effect.back else _newcomers(effect, run)
    run.bind("summoned", figures)
    if effect.area:
        origin = named_places.spaces(game.board, effect.area) if game.board else ()
        where = f"at the {effect.area}"
    if effect.instead and figures:
        where = placing_effects.near(run, effect.of, 0)[1]
        _take_over(run, figures[0], run.selector.role(effect.of))
    for figure in figures:
        if game.board and origin:
            figure.spaces = teleport.choose(
                ctx, figure, _places(effect, game, figure, origin), run.card
            )
        place = f"at {span(figure.spaces)}" if figure.spaces else where
        ctx.say(f"{game.show(figure)} is placed {place}.")
        if game.board and not origin:
            ctx.say(f"Put {figure.name} on the map.", Hint.PLACE_FIGURE)


def _places(
    effect: board_verbs.Summon, game: Game, figure: Figure, origin: Footprint
) -> list[Footprint]:
    within = 0 if effect.area or effect.instead else effect.within
    options = teleport.options(game, figure, origin, within)
    return teleport.most_inside(game, options, origin, within) if effect.back else options


def _newcomers(effect: board_verbs.Summon, run: Run) -> list[Figure]:
    game = run.game
    if (found := _summoned(effect, run.selector)) is None:
        if effect.group:
            raise Refusal(
                f"No monster arrives, because the open group “{effect.group}” has not been chosen."
            )
        raise Refusal(f"{run.card} summons a figure that has no card.")
    card, kind = found
    if kind is Kind.FAMILIAR:
        keeper = next((f for f in run.selector.role("owner") if f.kind is Kind.HERO), None)
        return [_familiar(game, card, keeper)]
    count = min(run.amount(effect.count), roster.room_in_group(game, card, kind))
    if count <= 0:
        run.ctx.say(f"{card} is at full strength, so no more can be placed.")
    # At a full table one is still tried, so that `add_monster` refuses with the reason.
    count = min(count, max(1, roster.room_at_table(game)))
    return [roster.add_monster(game, kind, card, card) for _ in range(count)]


def _returning(effect: board_verbs.Summon, run: Run) -> list[Figure]:
    """Bring back the defeated monsters whose group still has room for them."""
    figures = []
    for figure in run.selector.role(effect.of):
        if not (figure.defeated and figure.is_monster):
            continue
        if figure.card and not roster.room_in_group(run.game, figure.card, figure.kind):
            run.ctx.say(f"{figure.group} is at full strength, so {figure.name} does not return.")
            continue
        changes = figure.changes
        roster.refresh(figure)
        figure.changes = changes
        figures.append(figure)
    return figures


def _take_over(run: Run, newcomer: Figure, leaving: list[Figure]) -> None:
    newcomer.relics = []
    for figure in leaving:
        if figure.is_monster:
            newcomer.acted = figure.acted
            run.ctx.say(f"{figure.name} gives way to {newcomer.name}.")
            roster.remove(run.game, figure)


def _familiar(game: Game, card: str, keeper: Figure | None) -> Figure:
    """The keeper's familiar, reset or newly created.

    The same figure is reused, so that summoning gives no second activation (ROUND-7).
    """
    keeper_id = keeper.id if keeper else None
    known = (f for f in game.figures if f.kind is Kind.FAMILIAR and f.card == card)
    familiar = next((figure for figure in known if figure.keeper == keeper_id), None)
    if familiar is None:
        shared = keeper and any(figure.name == card for figure in game.figures)
        name = f"{keeper.name}’s {card}" if keeper and shared else card
        familiar = roster.add(game, Kind.FAMILIAR, name, card)
        familiar.keeper = keeper_id
    acted = familiar.acted
    roster.refresh(familiar)
    familiar.acted = acted
    return familiar
