"""Bringing monsters in by buttons, and placing whatever is not yet on the map."""

from collections.abc import Sequence

from rules.board import named_places
from rules.board.grid import Grid
from rules.board.model import Space, parse_spaces
from rules.cards.values import Kind
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.figures import positions, roster
from rules.hints import Hint
from rules.moves.base import Move, Purpose
from rules.moves.manual.figures import monster_names, room_for
from rules.moves.manual.maps import require_map
from rules.setup import arrivals, open_groups
from rules.state import MAX_FIGURES, Figure, Game
from rules.state.table import Side, Table
from rules.text import names
from rules.turns import monster_groups

_OUT_OF_PLAY = Choice("Nowhere", "out", "Take out of play")


def depleted(game: Game) -> list[str]:
    """The groups of this encounter that are below full strength."""
    present = dict.fromkeys(f.card for f in game.figures if f.is_monster and f.card)
    return [card for card in present if any(room_for(game, card).values())]


def _check_room(game: Game) -> None:
    if not roster.room_at_table(game):
        raise Refusal(f"A table holds at most {MAX_FIGURES} figures.", hint=Hint.REMOVE_FIGURE)


def _fitting_groups(table: Table, traits: Sequence[str]) -> list[str]:
    """The open groups with one of these traits that the table has room for."""
    game, fitting = table.game, open_groups.fitting(table, traits)
    room = roster.room_at_table(game)
    return [card for card in fitting if sum(room_for(game, card).values()) <= room]


class Reinforce(Move, frozen=True):
    """Add monsters, asking which group, how many and where, within the group limit (OL-8)."""

    in_play: bool = False
    """Whether to start with only the groups in play that are below strength."""

    def check(self, ctx: Context) -> None:
        ctx.game.require_quest()
        _check_room(ctx.game)

    def apply(self, ctx: Context) -> None:
        game = ctx.game
        card = self._ask_group(ctx)
        added = [roster.add_monster(game, kind, card, card) for kind in _ask_how_many(ctx, card)]
        ctx.say(f"Now in play: {names.listed(map(game.show, added))}.")
        if added[0].acted:
            ctx.say(f"The {card} group has had its activation, so newcomers wait for next round.")
        if grid := positions.grid(game):
            at = _ask_arrival_space(ctx, grid, added)
            arrivals.arrive(ctx, grid, added, at)

    def _ask_group(self, ctx: Context) -> str:
        game, short = ctx.game, depleted(ctx.game)
        if self.in_play:
            index = ctx.pick("g", "Reinforce which group?", [*short, "Another group…"])
            if index < len(short):
                return short[index]
        with_room = [c for c in monster_names(ctx.table) if any(room_for(game, c).values())]
        cards = list(dict.fromkeys((*short, *with_room)))
        if ctx.table.settings.boxes:
            cards.sort()  # A long list is split into menus, named by their first and last cards.
        return cards[ctx.pick("m", "Which group or lieutenant?", cards)]


def _ask_arrival_space(ctx: Context, grid: Grid, figures: list[Figure]) -> Space:
    """Ask where newcomers arrive: as last time, in a place with a name, or in any space."""
    choices = arrivals.choices(ctx.game, grid, figures[0])
    spaces = {choice.value: parse_spaces(choice.label)[0] for choice in choices}
    named = {}
    for name, label in named_places.labels(grid.board).items():
        value, middle = f"@{names.fold(name)}", named_places.from_the_middle(grid.board, name)[0]
        named[value], spaces[value] = Choice(label, value, f"Around {middle}"), middle
    first = int(figures[0].group in ctx.quest.arrivals)
    choices[first:first] = named.values()
    return spaces[choices[ctx.ask("at", _placement_prompt(figures), choices)].value]


def _ask_how_many(ctx: Context, card: str) -> list[Kind]:
    room = room_for(ctx.game, card)
    if Kind.LIEUTENANT in room:
        return [Kind.LIEUTENANT]
    options, free = {}, roster.room_at_table(ctx.game)
    for masters in range(room[Kind.MASTER] + 1):
        for minions in range(min(room[Kind.MINION], free - masters) + 1):
            numbers = {Kind.MINION: minions, Kind.MASTER: masters}
            if label := names.listed(names.counted(n, kind) for kind, n in numbers.items() if n):
                options[label] = [kind for kind, n in numbers.items() for _ in range(n)]
    labels = list(options)
    return options[labels[ctx.pick("n", f"{card}: how many?", labels)]]


def _placement_prompt(figures: list[Figure]) -> str:
    who = names.listed(figure.name for figure in figures)
    return f"Choose a space for {who}. If it is taken, I use the nearest empty ones."


class ChooseOpenGroup(Move, frozen=True):
    """Choose the monsters for the quest file's next unchosen open group (OL-9)."""

    PURPOSE = Purpose.DECISION
    SIDE = Side.OVERLORD
    card: str

    def check(self, ctx: Context) -> None:
        if not ctx.quest.unchosen:
            raise Refusal("Every open group of this encounter is chosen.")
        if self.card not in open_groups.to_choose_from(ctx.table):
            raise Refusal(
                f"{self.card} cannot be this open group. It lacks the traits, is already in play, "
                "or is in none of your boxes. Choose another."
            )

    def apply(self, ctx: Context) -> None:
        group = ctx.quest.unchosen.pop(0)
        ctx.quest.open_groups[group.called or self.card] = self.card
        open_groups.arrive(ctx, self.card, group.at)


class AddOpenGroup(Move, frozen=True):
    """Add an open group to a quest played from the book, asking for traits, group and place."""

    SIDE = Side.OVERLORD

    def check(self, ctx: Context) -> None:
        if not open_groups.fitting(ctx.table, ()):
            raise Refusal("Every monster group is already in this encounter.")
        if not _fitting_groups(ctx.table, ()):
            raise Refusal(
                f"There is no room for another group. A table holds at most {MAX_FIGURES} figures.",
                hint=Hint.REMOVE_FIGURE,
            )

    def apply(self, ctx: Context) -> None:
        game, table = ctx.game, ctx.table
        usable = [trait for trait in open_groups.traits(table) if _fitting_groups(table, (trait,))]
        cards = _fitting_groups(table, ask_traits(ctx, usable))
        card, at = cards[ctx.pick("m", "Which group?", cards)], ""
        if grid := positions.grid(game):
            at = ask_area(ctx, grid, f"the {card} group")
        open_groups.arrive(ctx, card, at)


def ask_traits(ctx: Context, traits: Sequence[str] | None = None) -> tuple[str, ...]:
    """Ask which of these traits the encounter lists. By default, every trait is offered."""
    traits = open_groups.traits(ctx.table) if traits is None else traits
    choices = [Choice(trait.capitalize(), trait) for trait in traits]
    ticked = ctx.ask_many("t", "Which traits does the encounter list?", choices, len(choices))
    return tuple(traits[index] for index in ticked)


def ask_area(ctx: Context, grid: Grid, group: str) -> str:
    """Ask where a group starts, offering the map's named places before its single spaces."""
    board = grid.board
    every = (Space(x, y) for x in range(board.width) for y in range(board.height))
    places = named_places.labels(board) | {str(s): str(s) for s in every if grid.holds(s)}
    choices = [Choice(label, name) for name, label in places.items()]
    return list(places)[ctx.ask("at", f"Where does {group} start?", choices)]


class PlaceGroup(Move, frozen=True):
    """Place a figure that is off the map, along with the unplaced figures of its group."""

    PURPOSE = Purpose.DECISION

    figure: int

    def check(self, ctx: Context) -> None:
        require_map(ctx.game)
        if (figure := ctx.game.find(self.figure)) not in arrivals.unplaced(ctx.game):
            raise Refusal(f"{figure.name} is not waiting to be placed.", hint=Hint.PLACE_FIGURE)
        if figure.kind is Kind.ALLY:
            raise Refusal(f"{figure.name} starts adjacent to a hero.", hint=Hint.PLACE_ALLY)

    def apply(self, ctx: Context) -> None:
        game, grid, first = ctx.game, require_map(ctx.game), ctx.game.find(self.figure)
        figures = monster_groups.by_name(arrivals.unplaced(game))[first.group]
        choices = arrivals.choices(game, grid, first)
        if first.kind is not Kind.HERO:
            choices.insert(sum(bool(choice.detail) for choice in choices), _OUT_OF_PLAY)
        at = choices[ctx.ask("at", _placement_prompt(figures), choices)]
        if at is not _OUT_OF_PLAY:
            arrivals.arrive(ctx, grid, figures, parse_spaces(at.label)[0])
            return
        for figure in figures:
            roster.remove(game, figure)
        ctx.say(f"Out of play: {names.listed(figure.name for figure in figures)}.")
