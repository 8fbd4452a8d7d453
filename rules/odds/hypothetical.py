"""A game as it would be for an attack that is only being considered."""

from collections.abc import Sequence

from msgspec import structs

from rules.board.model import Footprint
from rules.cards.schema.sheet import Sheet, with_cards
from rules.cards.values import MONSTERS, Kind
from rules.odds.arguments import Combatant
from rules.state import Figure, Game, Quest, Turn
from rules.state.cached_game import CachedGame


def with_figures(game: Game, strangers: Sequence[Figure] = ()) -> CachedGame:
    """A copy of the game with these figures added. Between quests it gets a dummy quest."""
    if game.quest and not strangers:
        return CachedGame.of(game)
    everyone = {figure.id: figure for figure in (*game.figures, *strangers)}
    quest = game.quest or Quest("Odds", act=game.campaign.act)
    imagined = CachedGame(game.campaign, quest, list(everyone.values()))
    imagined.library = game.library
    imagined.known_sheets = {figure.id: sheet for figure, sheet in game.sheets()}
    return imagined


def moved(game: CachedGame, figure: Figure, spaces: Footprint) -> CachedGame:
    """The game as it would be if the figure had moved to these spaces."""
    if spaces == figure.spaces:
        return game
    quest, there = game.require_quest(), game.with_figure_at(figure, spaces)
    turn = game.turn if game.turn and game.turn.figure == figure.id else Turn(figure.id)
    there.quest = structs.replace(quest, turns=[*quest.turns, structs.replace(turn, moved=True)])
    return there


def with_combatants(
    game: Game, attacker: Combatant, target: Combatant, item: str
) -> tuple[CachedGame, Figure, Figure]:
    """A game that holds both combatants, and their two figures.

    A combatant that is not in play gets a new figure, off the map. `item` is the weapon's card.
    """
    attacking_figure = _figure(attacker, target, game.last_id + 1, Kind.HERO, "the attacker")
    target_figure = _figure(target, attacker, game.last_id + 2, Kind.MINION, "the target")
    imagined = with_figures(game, [attacking_figure, target_figure])
    imagined.known_sheets[target_figure.id] = target.sheet
    imagined.known_sheets[attacking_figure.id] = _wielding(game, attacker.sheet, item)
    return imagined, attacking_figure, target_figure


def _figure(side: Combatant, other: Combatant, id: int, usual: Kind, role: str) -> Figure:
    """The combatant's figure, or a new one. Bare dice become an enemy named `role`."""
    if side.figure:
        return side.figure
    enemy = Kind.HERO if other.kind in MONSTERS else Kind.MINION
    name = side.name if side.kind else role
    return Figure(id, side.kind or (enemy if other.kind else usual), name, "X")


def _wielding(game: Game, sheet: Sheet, item: str) -> Sheet:
    """The sheet with `item` in place of the figure's weapons, unless it holds that already."""
    if not item or any(card.name == item for card in sheet.cards):
        return sheet
    weapons = game.library.items("weapon")
    kept = [card for card in sheet.cards if card.name not in weapons]
    taken_up = game.library.sheet(game.build(Kind.HERO, "", weapon=item))
    held = with_cards(Sheet(), [*kept, *taken_up.cards])
    return structs.replace(sheet, cards=held.cards, powers=held.powers, modifiers=held.modifiers)
