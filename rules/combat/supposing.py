"""A game as it would be for an attack that is only being considered."""

from collections.abc import Sequence

from msgspec import structs

from rules.board.model import Footprint
from rules.cards.sheet import Sheet, holding
from rules.cards.values import Kind
from rules.combat.sides import Side
from rules.state import Figure, Game, Quest, Turn
from rules.state.figure import MONSTERS


class Supposed(Game):
    """Never changed and never saved, so each figure's sheet is worked out only once."""

    sheets: dict[int, Sheet] = {}

    def sheet(self, figure: Figure) -> Sheet:
        if figure.id not in self.sheets:
            self.sheets[figure.id] = super().sheet(figure)
        return self.sheets[figure.id]


def suppose(game: Game, figures: Sequence[Figure] = (), quest: Quest | None = None) -> Supposed:
    """The game with these figures added, or in place of those with their ids."""
    everyone = {figure.id: figure for figure in (*game.figures, *figures)}
    supposed = Supposed(
        campaign=game.campaign,
        quest=quest or game.quest or Quest("Odds", act=game.campaign.act),
        figures=list(everyone.values()),
        sheets=game.sheets if isinstance(game, Supposed) else {},
    )
    supposed.library = game.library
    return supposed


def moved(game: Supposed, figure: Figure, spaces: Footprint) -> Supposed:
    if spaces == figure.spaces:
        return game
    quest = game.require_quest()
    turn = game.turn if game.turn and game.turn.figure == figure.id else Turn(figure.id)
    quest = structs.replace(quest, turns=[*quest.turns, structs.replace(turn, moved=True)])
    return suppose(game, [structs.replace(figure, spaces=spaces)], quest)


def meeting(game: Game, attacker: Side, target: Side, item: str) -> tuple[Supposed, Figure, Figure]:
    """A side that is no figure in play gets one, off the map. `item` is the weapon's card."""
    striking = _figure(attacker, target, game.last_id + 1, Kind.HERO)
    struck = _figure(target, attacker, game.last_id + 2, Kind.MINION)
    supposed = suppose(game, [striking, struck])
    supposed.sheets |= {figure.id: game.sheet(figure) for figure in game.figures}
    supposed.sheets[struck.id] = target.sheet
    supposed.sheets[striking.id] = _wielding(game, attacker.sheet, item)
    return supposed, striking, struck


def _figure(side: Side, other: Side, id: int, usual: Kind) -> Figure:
    """Bare dice are taken for an enemy of the other side."""
    if side.figure:
        return side.figure
    enemy = Kind.HERO if other.kind in MONSTERS else Kind.MINION
    return Figure(id, side.kind or (enemy if other.kind else usual), side.name, "X")


def _wielding(game: Game, sheet: Sheet, item: str) -> Sheet:
    """A weapon that the figure does not hold takes the place of those that it does."""
    if not item or any(card.name == item for card in sheet.cards):
        return sheet
    weapons = game.library.items("weapon")
    kept = [card for card in sheet.cards if card.name not in weapons]
    taken_up = game.library.sheet(game.build(Kind.HERO, "", weapon=item))
    held = holding(Sheet(), [*kept, *taken_up.cards])
    return structs.replace(sheet, cards=held.cards, powers=held.powers, modifiers=held.modifiers)
