"""Creating and placing the figures that a map file lists."""

from typing import get_args

from msgspec import structs

from rules.board.grid import Grid
from rules.board.model import MapFile, Space, Start, as_space, rectangle, span
from rules.cards import box_contents
from rules.cards.schema.card_types import Cards
from rules.cards.values import Kind, Size
from rules.context import Context
from rules.errors import Refusal
from rules.figures import positions, roster
from rules.hints import Hint
from rules.quests.quest_types import MAX_GROUPS, MonsterGroup
from rules.setup import arrivals, older_maps, start_names
from rules.state import Figure, Game, Quest
from rules.text import names


def bring_ally(ctx: Context, map_file: MapFile) -> None:
    """Add the ally that a shared map shows. If it shows both allies, add neither."""
    game = ctx.game
    shown = {s.name for s in map_file.starts if s.around and s.name in game.cards.ally}
    if len(shown) == 1 and all(figure.kind is not Kind.ALLY for figure in game.figures):
        ctx.say(f"{game.show(roster.add_ally(game, shown.pop()))} is with the heroes on this map.")


def place(ctx: Context, map_file: MapFile) -> None:
    """Place every starting figure of the map, adding those that are not yet in the game."""
    game, grid, cardless = ctx.game, positions.grid(ctx.game), []
    assert grid
    cards = older_maps.cards_meant(ctx, map_file)
    # Monsters of other boxes come last, as they may be larger than the map's author expected.
    starts = sorted(
        map_file.starts, key=lambda s: bool(older_maps.drawn_from_another_box(cards, s))
    )
    for start in starts:
        try:
            if start_names.is_open_group(start):
                _add_open_group(ctx, grid, start.corners[0])
            elif start.whole_group and (card := start_names.monster_card(cards, start)):
                arrivals.place_group(ctx, card, rectangle(start.corners[0], start.corners[-1]))
            elif not (figure := _figure_for_start(ctx, start, cards)):
                continue
            elif not start.around:
                _place_exactly(ctx, grid, figure, start.corners)
            else:
                _place_around(game, grid, figure, start.corners)
                has_card = figure.card or start_names.monster_card(game.cards, start)
                if figure.is_monster and not has_card:
                    cardless.append(start)
        except Refusal as refusal:
            if not start.around:
                raise Refusal(f"{start.where}: {refusal.text}") from None
            ctx.say(f"No {start.name} at {start.corners[0]}. {refusal.text}")
    if cardless:
        ctx.say(start_names.no_card_warning(cardless), Hint.SET_FIGURE)


def _add_open_group(ctx: Context, grid: Grid, space: Space) -> None:
    """Record an open group for the overlord to choose.

    If a group that was chosen earlier is not on the map, place that group here instead.
    """
    chosen = ctx.quest.open_groups.values()
    if waiting := next((m for m in arrivals.unplaced(ctx.game) if m.card in chosen), None):
        group = [m for m in arrivals.unplaced(ctx.game) if m.card == waiting.card]
        arrivals.arrive(ctx, grid, group, space)
        return
    if len(ctx.quest.unchosen) >= MAX_GROUPS:
        raise Refusal(f"A map has at most {MAX_GROUPS} open groups.")
    ctx.quest.unchosen.append(MonsterGroup(at=str(space)))
    ctx.say(f"An open group starts at {space}.")


def forget_open_groups(quest: Quest) -> None:
    """Drop the unchosen open groups that came from a map, and keep those of a quest file.

    A map's open group is recognized by having nothing but a space.
    """
    quest.unchosen = [g for g in quest.unchosen if g != MonsterGroup(at=str(as_space(g.at)))]


def _figure_for_start(ctx: Context, start: Start, cards: Cards) -> Figure | None:
    """Return the figure that a map's line means, adding it if needed, or None to skip it."""
    game, name = ctx.game, start_names.plain_words(start.name)
    waiting = [figure for figure in game.standing if not figure.spaces]
    if name in ("hero", "ally"):
        return next((figure for figure in waiting if figure.kind == name), None)
    if (kind := roster.kind_of(name)) is not Kind.MINION:
        number = 1 + sum(figure.kind is kind for figure in game.figures)
        unplaced = next((figure for figure in waiting if figure.kind is kind), None)
        return unplaced or roster.add(game, kind, f"{name.title()} #{number}")
    friends = {f.name: f for f in game.figures if not f.is_monster and not f.away}
    # Serena and Raythen can be heroes too, and the monster Reanimate has a familiar's name.
    friends |= {ally.card: ally for ally in game.allies}
    if not start_names.names_a_monster(cards, start) and names.matches(start.name, friends):
        friend = friends[names.match(start.name, friends, "figure")]
        return friend if friend in waiting else None
    card, says_lieutenant = _card_for_start(start, cards), "lieutenant" in names.words(start.name)
    is_a_friend = not says_lieutenant if card in cards.ally else card in cards.hero
    if is_a_friend:
        ctx.say(f"{card} is not in this encounter, so is left off the map.")
        return None
    kind = Kind.LIEUTENANT if card in cards.lieutenant else start_names.rank(start)
    # A small party meets a lone minion where a larger one meets the master, or the reverse.
    if card in cards.monster and not roster.group_limit(game, card, kind):
        kind = Kind.MINION if kind is Kind.MASTER else Kind.MASTER
        ctx.say(f"For this party, the {card} at {span(start.corners)} is a {kind}.")
    return _monster_for_start(ctx, start, card, kind)


def _card_for_start(start: Start, cards: Cards) -> str:
    """Return the card that the start names, or "". Refuse a name that is unclear or misspelt."""
    name = start_names.plain_words(start.name)
    every = dict.fromkeys((*cards.monster, *cards.lieutenant, *cards.hero))
    known = box_contents.nameable_on_a_map(name, every, cards)
    found = start_names.matching_names(name, known, cards)
    # In a shared map, a name that is nearly a card's is from another expansion, not a typo.
    if len(found) > 1 or (not (found or start.around) and names.near_misses(name, known)):
        names.match(name, known, "figure")
    return found[0] if found else ""


def _monster_for_start(ctx: Context, start: Start, card: str, kind: Kind) -> Figure | None:
    """Return an unplaced monster of this card and rank, or a new one. None if its group is full."""
    game, name = ctx.game, card or start_names.cardless_name(start.name)
    alike = (f for f in game.standing if not f.spaces and (f.card, f.kind) == (card, kind))
    if unplaced := next((f for f in alike if card or _is_called(f, name)), None):
        return unplaced
    if card and not roster.room_in_group(game, card, kind):
        at = span(start.corners)
        if not older_maps.may_pass_group_limit(ctx.table, card):
            ctx.say(f"No {card} at {at}: its group is full for this party.")
            return None
        ctx.say(f"The {card} at {at} is over its group’s limit for this party.", Hint.REMOVE_FIGURE)
    return roster.add_monster(game, kind, name, card)


def _is_called(monster: Figure, name: str) -> bool:
    return names.identity(name) in (names.identity(monster.group), names.identity(monster.name))


def _place_exactly(ctx: Context, grid: Grid, figure: Figure, corners: tuple[Space, ...]) -> None:
    """Put the figure where a drawn map shows it, or refuse if it does not fit there."""
    _size_from_corners(figure, corners)
    try:
        figure.spaces = positions.footprint_at(ctx.game, figure, corners)
    except Refusal as refusal:
        if not older_maps.may_be_drawn_at_any_size(figure):
            raise
        older_maps.squeeze_in(ctx, grid, figure, corners[0], refusal.text)


def _place_around(game: Game, grid: Grid, figure: Figure, corners: tuple[Space, ...]) -> None:
    """Put the figure at the first corner, or as near as it fits.

    A second corner says only which way its long side runs.
    """
    first, last = corners[0], corners[-1]
    across, down = sorted(
        game.sheet(figure).shape, reverse=abs(last.x - first.x) >= abs(last.y - first.y)
    )
    wanted = rectangle(first, first.step(across - 1, down - 1))
    if grid.fits(wanted, positions.occupied(game.figures)):
        figure.spaces = wanted
    else:
        figure.spaces = arrivals.nearest_fit(game, grid, figure, first)


def _size_from_corners(figure: Figure, corners: tuple[Space, ...]) -> None:
    """Set the size of a figure with no card from the corners that the map gives it."""
    if figure.card or figure.kind is Kind.HERO or len(corners) < 2:
        return
    first, last = corners
    short, long = sorted((abs(first.x - last.x) + 1, abs(first.y - last.y) + 1))
    size, sizes = f"{short}x{long}", get_args(Size)
    if size not in sizes:
        raise Refusal(f"{span(corners)} is {size}. A figure is {names.listed(sizes, 'or')}.")
    figure.changes = structs.replace(figure.changes, size=size)
