"""Keeping the figures of a map that was made before the other boxes had cards.

On such a map, "Kobold" meant a monster with no card, of any number, rank and size. Now that the
name has a card, that card must not cost the map any of its figures.
"""

from collections import Counter

from msgspec import structs

from rules.board.grid import Grid
from rules.board.model import MapFile, Space, Start
from rules.cards import box_contents
from rules.cards.library import built_in
from rules.cards.schema.card_types import Cards
from rules.cards.values import for_party
from rules.context import Context
from rules.figures import positions, roster
from rules.hints import Hint
from rules.setup import arrivals, start_names
from rules.state import MAX_HEROES, Figure
from rules.state.table import Table


def cards_meant(ctx: Context, map_file: MapFile) -> Cards:
    """Return the cards to match the map's figures against.

    A card of another box is left out if it would cost the map some figures, which then become
    monsters with no card. That happens if the card removes their rank as the encounter starts, if
    a drawn map has more of them than a group can, or if a drawn map gives them a hero's name.
    """
    cards, owned = ctx.game.cards, ctx.table.owned_cards
    removing = _cards_that_remove_figures(ctx.table, map_file)
    for card in removing:
        ctx.say(
            f"I am not using the {card} card, because it would remove this map’s {card} minions "
            "and you have not added its box.",
            Hint.SET_FIGURE,
        )
    drawn = Counter(drawn_from_another_box(cards, start) for start in map_file.starts)
    too_many = [card for card in drawn if card and drawn[card] > _largest_group(cards, card)]
    not_meant = {*too_many, *removing}
    monsters = {name: card for name, card in cards.monster.items() if name not in not_meant}
    is_shared = any(start.around and not start.whole_group for start in map_file.starts)
    return structs.replace(cards, monster=monsters, hero=cards.hero if is_shared else owned.hero)


def drawn_from_another_box(cards: Cards, start: Start) -> str:
    """Return the card of one monster that a drawn map places, if it is of another box."""
    return "" if start.around or start.whole_group else _card_from_another_box(cards, start)


def may_pass_group_limit(table: Table, card: str) -> bool:
    """Whether a map may place more of this card than its group has: if the table lacks its box."""
    return card in table.game.cards.monster and card not in table.owned_cards.monster


def may_be_drawn_at_any_size(figure: Figure) -> bool:
    return figure.is_monster and box_contents.is_of_another_box(figure.card)


def squeeze_in(ctx: Context, grid: Grid, figure: Figure, space: Space, problem: str) -> None:
    """Place a monster that does not fit where it is drawn: nearby, or else shrunk to one space."""
    figure.spaces = arrivals.nearest_fit(ctx.game, grid, figure, grid.require(space))
    if figure.spaces:
        ctx.say(f"{problem} It is placed as near as it fits.")
        return
    figure.changes = structs.replace(figure.changes, size="1x1")
    figure.spaces = positions.footprint_at(ctx.game, figure, (space,))
    ctx.say(f"{problem} It fits nowhere else either, so it takes one space.")


def _card_from_another_box(cards: Cards, start: Start) -> str:
    """Return the start's monster card, if it is a built-in card of another box."""
    card = start_names.monster_card(cards, start)
    is_printed = card in cards.monster and cards.monster[card] is built_in().cards.monster.get(card)
    return card if is_printed and box_contents.is_of_another_box(card) else ""


def _cards_that_remove_figures(table: Table, map_file: MapFile) -> list[str]:
    """List the cards, of boxes that the table lacks, that would remove a figure of the map.

    A Kobold's card removes its minions as the encounter starts. A line for a whole group that
    names no rank asks for the group as its card sets it up, so it loses nothing.
    """
    game = table.game
    figures = [
        s
        for s in map_file.starts
        if not s.whole_group or start_names.without_rank(s.name) != s.name
    ]
    return sorted(
        {
            card
            for start in figures
            if (card := _card_from_another_box(game.cards, start))
            and card not in table.owned_cards.monster
            and roster.leaves_at_the_start(game, card, start_names.rank(start))
        }
    )


def _largest_group(cards: Cards, card: str) -> int:
    group = cards.monster[card]
    return for_party(group.minions, MAX_HEROES) + for_party(group.masters, MAX_HEROES)
