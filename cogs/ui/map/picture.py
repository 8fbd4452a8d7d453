"""The map as a PNG. Slow enough that callers draw it off the event loop."""

import io
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.ui.map import sprites
from cogs.ui.map.frame import MARGIN, RIM, Frame
from cogs.ui.map.sprites import BROWN, GREEN, INK, ORANGE, RED, VOID, WHITE, YELLOW, Sprite, index
from cogs.ui.text import clip
from rules.board.grid import grid_of
from rules.board.model import BarrierKind, Board, Edge, Space, Terrain, column_name, span
from rules.board.sight import Sight
from rules.cards.values import Condition
from rules.encounter import groups, movement, turns
from rules.encounter.movement import Way
from rules.state import Figure, Game, Phase
from rules.text import names

NEAR = 6
"""Figures further than this from the acting one, and than its nearest foe, widen no picture."""
MIN_WIDTH = 470
_TEXT = 26
_CONDITIONS = {condition: condition.label[:2] for condition in Condition}


class View(NamedTuple):
    mover: int | None = None
    """Whose reach to mark; by default, the acting figure's."""
    whole: bool = False
    sight: tuple[Space, Space, Sight] | None = None

    @property
    def cropped(self) -> bool:
        return not (self.whole or self.sight)


class Picture(NamedTuple):
    png: bytes
    alt: str


def draw(game: Game, view: View) -> Picture:
    return Picture(encode(paint(game, view)), alt_text(game))


def encode(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()


def paint(game: Game, view: View) -> Image.Image:
    board = game.board
    assert board
    mover = game.find(view.mover) if view.mover else _acting(game)
    reach = _reach(game, mover) if mover and not view.sight else {}
    frame = _frame(game, board, mover, reach) if view.cropped else Frame.whole(board)
    reach = {space: way for space, way in reach.items() if frame.shows(space)}
    scenery = _scenery(board, frame)
    width = max(scenery.width, MIN_WIDTH)
    footer = _footer(game, frame, view, _reach_key(mover, reach), width)
    image = sprites.canvas((width, scenery.height + footer.height), VOID)
    image.paste(scenery, (0, 0))
    image.paste(footer, (0, scenery.height))
    placed = [figure for figure in game.figures if any(map(frame.shows, figure.spaces))]
    for figure in sorted(placed, key=lambda figure: figure.standing):
        _figure(image, frame, game, figure)
    occupied = {space for figure in placed for space in figure.spaces}
    for token in board.tokens:
        if token.at in occupied and frame.shows(token.at):
            x, y = frame.at(token.at.step(1, 1))
            inset = frame.cell // 12
            _centre(image, sprites.token(token.kind, frame.cell * 3 // 5), x - inset, y - inset)
    covered = occupied | {token.at for token in board.tokens}
    for space, way in reach.items():
        # On a token, the mark moves to the corner.
        shift = frame.cell // 3 if space in covered else 0
        x, y = frame.at(space)
        mark = sprites.reach(frame.cell, way.route.damage > 0, way.fatigue)
        mark.paste(image, x - shift, y - shift)
    if view.sight:
        _sight(ImageDraw.Draw(image), frame, *view.sight)
    return image


def _acting(game: Game) -> Figure | None:
    ally = game.ally
    if figure := groups.picked(game) or groups.up_next(game) or game.active:
        return figure
    return ally if ally and not turns.obstacle(game, ally) else None


def _reach(game: Game, figure: Figure) -> dict[Space, Way]:
    if game.require_quest().attack or not figure.standing:
        return {}
    ways = movement.ways(game, figure)
    return {space: way for space, way in ways.items() if space not in figure.spaces}


def _frame(game: Game, board: Board, mover: Figure | None, reach: dict[Space, Way]) -> Frame:
    """Around the acting figure; between turns, around all who have yet to go."""
    if mover and mover.spaces and (mover is game.active or mover is not game.ally):
        followed = [mover]
    elif game.require_quest().phase is Phase.OVERLORD:
        followed = turns.waiting_monsters(game) or game.heroes
    else:
        followed = [*turns.waiting_heroes(game), *filter(None, [mover])]
    needed = [space for figure in followed for space in figure.spaces]
    if not needed:
        return Frame.whole(board)

    def distance(space: Space) -> int:
        return max(abs(space.x - needed[0].x), abs(space.y - needed[0].y))

    free = [space for space, way in reach.items() if not way.fatigue]
    figures = [space for figure in game.figures for space in figure.spaces]
    if mover and followed == [mover]:
        foes = [
            space for figure in game.figures if figure.opposes(mover) for space in figure.spaces
        ]
        near = max(NEAR, min(map(distance, foes), default=0))
        figures = [space for space in figures if distance(space) <= near]
    wanted = [*sorted(free, key=distance), *sorted(figures, key=distance)]
    return Frame.around(board, needed, [*wanted, *sorted(reach, key=distance)])


@lru_cache(maxsize=8)
def _scenery(board: Board, frame: Frame) -> Image.Image:
    grid, cell = grid_of(board), frame.cell
    image = sprites.canvas(frame.size, VOID)
    pen = ImageDraw.Draw(image)
    floor = [space for space in frame.spaces() if grid.terrain(space) is not Terrain.WALL]
    for space in floor:
        image.paste(sprites.ground(grid.terrain(space), cell).image, frame.at(space))
    for space in floor:
        for other in (space.step(0, -1), space.step(1, 0), space.step(0, 1), space.step(-1, 0)):
            if grid.terrain(other) is Terrain.WALL:
                pen.line(_edge_line(frame, (space, other)), index(INK), 3)
    for token in board.tokens:
        if frame.shows(token.at):
            sprites.token(token.kind, cell).paste(image, *frame.at(token.at))
    for barrier in board.barriers:
        for edge in barrier.edges:
            if any(map(frame.shows, edge)):
                _barrier(pen, barrier.kind, _edge_line(frame, edge), cell)
    size = cell * 8 // 15
    for x in range(frame.left, frame.left + frame.columns):
        middle = frame.at((x, 0))[0] + cell // 2
        _centre(image, sprites.label(column_name(x), size), middle, MARGIN // 2 - 2)
    for y in range(frame.top, frame.top + frame.rows):
        middle = frame.at((0, y))[1] + cell // 2
        _centre(image, sprites.label(str(y + 1), size), MARGIN // 2 - 2, middle)
    return image


def _centre(image: Image.Image, sprite: Sprite, x: int, y: int) -> None:
    sprite.paste(image, x - sprite.image.width // 2, y - sprite.image.height // 2)


def _edge_line(frame: Frame, edge: Edge) -> tuple[int, int, int, int]:
    start = max(edge)
    end = start.step(0, 1) if edge[0].y == edge[1].y else start.step(1, 0)
    return *frame.at(start), *frame.at(end)


def _barrier(
    pen: ImageDraw.ImageDraw, kind: BarrierKind, line: tuple[int, int, int, int], cell: int
) -> None:
    x0, y0, x1, y1 = line
    thick = max(5, cell // 6)

    def along(part: float) -> tuple[float, float]:
        return x0 + (x1 - x0) * part, y0 + (y1 - y0) * part

    if kind is BarrierKind.WALL:
        pen.line(line, index(INK), thick)
    elif kind is BarrierKind.OVERGROWTH:
        for part in (0.125, 0.375, 0.625, 0.875):
            pen.circle(along(part), cell // 8, index(GREEN), index(INK))
    elif kind is BarrierKind.ELEVATION:
        for part in (0.06, 0.39, 0.72):
            pen.line((*along(part), *along(part + 0.22)), index(RED), thick * 2 // 3)
    elif kind is BarrierKind.OPEN:
        pen.line(line, index(ORANGE), 3)
        for part in (0.0, 0.86):
            pen.line((*along(part), *along(part + 0.14)), index(BROWN), thick)
    else:
        pen.line(line, index(INK), thick + 4)
        pen.line((*along(0.04), *along(0.96)), index(ORANGE), thick - 1)
        if kind is BarrierKind.LOCKED:
            pen.circle(along(0.5), thick, index(INK), index(WHITE), 2)


def _figure(image: Image.Image, frame: Frame, game: Game, figure: Figure) -> None:
    first, last, cell = min(figure.spaces), max(figure.spaces), frame.cell
    size = last.x - first.x + 1, last.y - first.y + 1
    (x, y), most = frame.at(first), game.sheet(figure).health
    health = f"{game.health_left(figure)}/{most}" if most else ""
    if figure.defeated:
        health = "KO"
    if figure is game.active:
        box = (x - 2, y - 2, x + size[0] * cell + 1, y + size[1] * cell + 1)
        ImageDraw.Draw(image).rectangle(box, index(WHITE), index(GREEN), 3)
    sprites.figure(figure.kind, figure.label, health, figure.defeated, size, cell).paste(
        image, x, y
    )
    if marks := [_CONDITIONS[condition] for condition in figure.conditions]:
        text = " ".join(marks) if len(marks) < 3 else f"{marks[0]} +{len(marks) - 1}"
        _centre(image, sprites.label(text, cell * 3 // 10, INK, WHITE, 1), x + cell // 2, y + 3)


def _sight(pen: ImageDraw.ImageDraw, frame: Frame, a: Space, b: Space, sight: Sight) -> None:
    def middle(space: Space) -> tuple[int, int]:
        x, y = frame.at(space)
        return x + frame.cell // 2, y + frame.cell // 2

    ends = [frame.at(corner) for corner in sight.line] if sight.line else [middle(a), middle(b)]
    for space in (a, b):
        pen.rectangle((frame.at(space), frame.at(space.step(1, 1))), None, index(INK), 3)
    pen.line(ends, index(WHITE), 9)
    pen.line(ends, index(GREEN if sight.seen else RED), 5)
    for end in ends:
        pen.circle(end, 7, index(GREEN if sight.seen else RED), index(WHITE), 2)
    if sight.blocker:
        (x0, y0), (x1, y1) = middle(sight.blocker[0]), middle(sight.blocker[-1])
        x, y, arm = (x0 + x1) // 2, (y0 + y1) // 2, frame.cell // 3
        for color, width in ((WHITE, 13), (INK, 7)):
            pen.line((x - arm, y - arm, x + arm, y + arm), index(color), width)
            pen.line((x - arm, y + arm, x + arm, y - arm), index(color), width)


class _Mark(NamedTuple):
    """An entry of the key, for one way of marking a space within reach."""

    hurts: bool
    fatigue: int
    meaning: str


def _reach_key(mover: Figure | None, reach: dict[Space, Way]) -> tuple[_Mark, ...]:
    marks = []
    if mover and any(not way.fatigue for way in reach.values()):
        marks.append(_Mark(False, 0, f"{mover.label} can reach"))
    if any(way.fatigue for way in reach.values()):
        marks.append(_Mark(False, 1, "fatigue"))
    if any(way.route.damage for way in reach.values()):
        marks.append(_Mark(True, 0, "damage"))
    return tuple(marks)


def _footer(
    game: Game, frame: Frame, view: View, marks: tuple[_Mark, ...], width: int
) -> Image.Image:
    """A key to the marks. Only a whole map has room for the ally's card and the terrain too."""
    placed = [figure for figure in game.figures if figure.spaces]
    shown = [figure for figure in placed if any(map(frame.shows, figure.spaces))]
    present = dict.fromkeys(condition for figure in shown for condition in figure.conditions)
    notes = [f"{_CONDITIONS[condition]} = {condition.label}" for condition in present]
    if beyond := len(placed) - len(shown):
        notes.append(f"{names.counted(beyond, 'more figure')}: /map show")
    if view.cropped:
        return _key(None, None, marks, tuple(notes), width)
    card = None
    if ally := game.ally:
        state = "face down" if ally.acted else "face up"
        if ally.defeated:
            state = "defeated"
        name = _ascii(ally.name) or ally.label
        card = ally.label, state == "face up", f"{name} {game.show(ally).split()[-1]}: {state}"
    return _key(game.board, card, marks, tuple(notes), width)


@lru_cache(maxsize=16)
def _key(
    board: Board | None,
    card: tuple[str, bool, str] | None,
    marks: tuple[_Mark, ...],
    notes: tuple[str, ...],
    width: int,
) -> Image.Image:
    icon, line = 28, 38
    entries: list[tuple[Sprite | BarrierKind | None, str]] = [
        (sprites.reach(2 * icon, mark.hurts, mark.fatigue), mark.meaning) for mark in marks
    ]
    if board:
        used = set("".join(board.rows)) - {Terrain.WALL, Terrain.FLOOR}
        tokens = dict.fromkeys(token.kind for token in board.tokens)
        barriers = {barrier.kind for barrier in board.barriers}
        entries += [(sprites.ground(t, icon), t.name.lower()) for t in Terrain if t in used]
        entries += [(sprites.token(kind, icon), kind) for kind in tokens]
        entries += [(kind, kind) for kind in BarrierKind if kind in barriers]
    entries += [(None, note) for note in notes]
    if not (entries or card):
        return sprites.canvas((width, 0), VOID)
    image = sprites.canvas((width, line * (len(entries) + 3)), VOID)
    x, y = RIM, line // 2
    if card:
        y += 6
        sprites.ally_card(card[0], card[1], 46).paste(image, x, 0)
        title = sprites.label(card[2], _TEXT, YELLOW)
        title.paste(image, x + 44, y - title.image.height // 2)
        x += 44 + title.image.width + 24
    for symbol, text in entries:
        words = sprites.label(text, _TEXT)
        if x + icon + words.image.width > width - RIM:
            x, y = RIM, y + line + (6 if y < line else 0)
        if isinstance(symbol, BarrierKind):
            _centre(image, sprites.ground(Terrain.FLOOR, icon), x + icon // 2, y)
            _barrier(ImageDraw.Draw(image), symbol, (x, y, x + icon, y), icon)
        elif symbol:
            _centre(image, symbol, x + icon // 2, y)
        x += icon + 6 if symbol else 0
        words.paste(image, x, y - words.image.height // 2)
        x += words.image.width + 18
    return image.crop((0, 0, width, y + line * 2 // 3))


def _ascii(name: str) -> str:
    """Pillow's own font has no accents."""
    return unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().strip()[:20]


def who_is_who(game: Game) -> str:
    """The labels on the map that a name does not explain. Text, since the font is Latin only."""
    return " · ".join(
        f"{figure.label} is {figure.name}"
        for figure in game.figures
        if figure.spaces and not names.begins(figure.label, figure.labelled)
    )


def alt_text(game: Game) -> str:
    board = game.board
    assert board
    where = [
        f"{game.show(figure)} at {span(figure.spaces)}"
        + "".join(f", {condition.label}" for condition in figure.conditions)
        for figure in game.figures
        if figure.spaces
    ]
    title = f"Map of {board.name}" if board.name else "Map"
    parts = [
        f"{title}, {board.width} by {board.height} spaces",
        who_is_who(game),
        *where,
        names.listed(f"{token.kind} token at {token.at}" for token in board.tokens),
        names.listed(barrier for barrier in board.barriers),
    ]
    return clip(". ".join(filter(None, parts)) + ".", 1024)
