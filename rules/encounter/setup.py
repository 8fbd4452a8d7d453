"""Setting up an encounter: what carries over, the ally, the map and who stands where."""

from string import capwords
from typing import get_args

from msgspec import structs

from rules.board.mapfile import MapFile, Start
from rules.board.model import Footprint, Space, Terrain, rectangle, span
from rules.cards.values import Kind, Size
from rules.cards.vocabulary import Moment
from rules.context import Context
from rules.encounter import turns
from rules.errors import Refusal
from rules.figures import health, positions, roster
from rules.state import Figure, Game
from rules.text import names

_RANKS = ("master", "minion", "lieutenant")


def begin_encounter(ctx: Context, ally: str, map_file: MapFile | None) -> None:
    """Clear the field, bring in the named ally (if any), and announce round 1."""
    game, quest = ctx.game, ctx.quest
    quest.round, quest.turns, quest.steps, quest.board = 1, [], [], None
    quest.in_force = []
    quest.used = {key: until for key, until in quest.used.items() if until == "quest"}
    quest.arrivals = {}
    for figure in list(game.figures):
        if figure.kind is Kind.ALLY and figure.card == ally:
            conditions = figure.conditions
            roster.refresh(figure)
            figure.conditions, figure.away = conditions, False
        elif figure.kind is not Kind.HERO:
            roster.remove(game, figure)
    if ally:
        joined = game.ally or roster.add_ally(game, ally)
        ctx.say(f"{game.show(joined)} is with the heroes, and starts adjacent to one of them.")
    if map_file:
        load_map(ctx, map_file)
    turns.begin_round(ctx)
    ctx.trigger(Moment.ENCOUNTER_STARTS)


def carry_over(ctx: Context) -> None:
    """Between encounters, heroes keep damage and conditions and lose fatigue (CARRY-1 to 4).

    They keep their tokens too (CARRY-8). The ally's go as it is refreshed (CARRY-14).
    """
    for hero in ctx.game.heroes:
        hero.spaces, hero.left_at, hero.exhausted, hero.vanished = (), (), [], False
        if hero.defeated:
            health.recovery_roll(ctx, hero)
        hero.fatigue = 0
    ctx.say(
        "Heroes keep their damage, conditions, search cards and elixirs, and recover all fatigue "
        "and their heroic feats. An ally recovers all damage and loses its elixirs."
    )


def end_quest(game: Game) -> None:
    game.quest = None
    game.figures = game.heroes
    game.campaign.decks.boxed.pop("overlord", None)  # Those were out for this quest alone.
    for hero in game.heroes:
        roster.refresh(hero)
    for relic in game.campaign.relics:
        relic.wielder, relic.out = "", False


def load_map(ctx: Context, map_file: MapFile | None) -> None:
    game = ctx.game
    ctx.table.secrets.faces.clear()
    for figure in game.figures:
        figure.spaces = figure.left_at = ()
    ctx.quest.arrivals = {}
    if map_file is None:
        ctx.quest.board = None
        ctx.say("The map is put away.")
        return
    board = ctx.quest.board = map_file.board
    ctx.say(f"{board.name or 'The map'} is laid out: {board.width} by {board.height} spaces.")
    for start in map_file.starts:
        try:
            if starter := _starter(ctx, start):
                _size_from_corners(starter, start.corners)
                starter.spaces = footprint_at(game, starter, start.corners)
        except Refusal as refusal:
            raise Refusal(f"{start.where}: {refusal.text}") from None
    if monsters := [monster.name for monster in game.monsters if monster.spaces]:
        ctx.say(f"On the map: {names.listed(monsters)}.")
    if left := [monster.name for monster in game.monsters if not monster.spaces]:
        ctx.say(f"Not on this map: {names.listed(left)}. Press Place to bring in or remove them.")


def _size_from_corners(figure: Figure, corners: tuple[Space, ...]) -> None:
    """With no card to say how large a figure is, the map says."""
    if figure.card or figure.kind is Kind.HERO or len(corners) < 2:
        return
    first, last = corners
    short, long = sorted((abs(first.x - last.x) + 1, abs(first.y - last.y) + 1))
    size, sizes = f"{short}x{long}", get_args(Size)
    if size not in sizes:
        raise Refusal(f"{span(corners)} is {size}. A figure is {names.listed(sizes, 'or')}.")
    figure.changes = structs.replace(figure.changes, size=size)


def _starter(ctx: Context, start: Start) -> Figure | None:
    """The figure that a map's line means: one at the table if there is one, else a new one."""
    game, cards = ctx.game, ctx.game.cards
    words = names.words(start.name)
    name = " ".join(word for word in words if word not in _RANKS)
    waiting = [figure for figure in game.standing if not figure.spaces]
    if name in ("hero", "ally"):
        return next((figure for figure in waiting if figure.kind == name), None)
    friends = {f.name: f for f in game.figures if not f.is_monster and not f.away}
    if (friendly := roster.kind_of(name)) is not Kind.MINION:
        number = 1 + sum(figure.kind is friendly for figure in game.figures)
        known_friend = next((figure for figure in waiting if figure.kind is friendly), None)
        return known_friend or roster.add(game, friendly, f"{name.title()} #{number}")
    if "lieutenant" not in words and names.matches(start.name, friends):
        friend = friends[names.match(start.name, friends, "figure")]
        return friend if friend in waiting else None
    known = dict.fromkeys((*cards.monster, *cards.lieutenant, *cards.hero))
    found = names.matches(name, known) or names.matches(name.removesuffix("s"), known)
    if len(found) > 1 or (not found and names.near_misses(name, known)):
        names.match(name, known, "figure")
    card = found[0] if found else ""
    if card in cards.hero or (card in cards.ally and "lieutenant" not in words):
        ctx.say(f"{card} is not in this encounter, so is left off the map.")
        return None
    kind = Kind.MASTER if "master" in words else Kind.MINION
    kind = Kind.LIEUTENANT if card in cards.lieutenant else kind
    # A small party meets a lone minion where a larger one meets the master, or the reverse.
    if card in cards.monster and not roster.group_limit(game, card, kind):
        kind = Kind.MINION if kind is Kind.MASTER else Kind.MASTER
        ctx.say(f"For this party, the {card} at {span(start.corners)} is a {kind}.")
    if there := next((f for f in waiting if card and (f.card, f.kind) == (card, kind)), None):
        return there
    if card and not roster.room_in_group(game, card, kind):
        ctx.say(f"No {card} at {span(start.corners)}: its group is full for this party.")
        return None
    return roster.add_monster(game, kind, card or _as_written(start.name), card)


def _as_written(name: str) -> str:
    """A name with no card keeps its accents and emoji, and loses only its rank."""
    kept = [word for word in name.split() if names.fold(word) not in _RANKS]
    return names.clean(capwords(" ".join(kept)))


def footprint_at(game: Game, figure: Figure, corners: tuple[Space, ...]) -> Footprint:
    """The spaces between two corners, or the first way for the figure to cover one space."""
    grid = positions.grid(game)
    assert grid
    shape, taken = game.sheet(figure).shape, positions.occupied(game.figures, figure)
    options = list(grid.footprints(grid.require(corners[0]), shape, taken))
    if len(corners) > 1:
        wanted = rectangle(corners[0], grid.require(corners[-1]))
        options = [option for option in options if option == wanted]
    if not options:
        size = "×".join(map(str, shape))
        raise Refusal(f"{figure.name} ({size}) does not fit at {span(corners)}, or it is taken.")
    return options[0]


def ally_spaces(game: Game, ally: Figure) -> list[Space]:
    """Adjacent to a hero, or with no room there, as near as can be (ALLY-3)."""
    heroes = [space for hero in game.heroes if hero.standing for space in hero.spaces]
    return positions.nearest_empty(game, heroes, ally)


def beside_a_hero(game: Game, space: Space) -> bool:
    grid = positions.grid(game)
    heroes = positions.occupied(game.heroes)
    return grid is not None and grid.distance(heroes, (space,), 1) == 1


def unplaced_party(game: Game) -> list[Figure]:
    party = [*game.heroes, game.ally] if game.ally else game.heroes
    return [figure for figure in party if figure.standing and not figure.spaces]


def place_party(ctx: Context) -> None:
    game = ctx.game
    grid = positions.grid(game)
    assert grid
    placed = []
    for figure in unplaced_party(game):
        if figure.kind is Kind.ALLY:
            free = ally_spaces(game, figure)
        else:
            free = positions.nearest_empty(game, grid.spaces(Terrain.ENTRANCE))
        if free:
            figure.spaces = (min(free, key=lambda space: grid.terrain(space) is Terrain.PIT),)
            placed.append(f"{figure.name} at {figure.spaces[0]}")
    ctx.say(f"Placed: {names.listed(placed)}." if placed else "There is no room at the entrance.")
