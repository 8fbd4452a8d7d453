from msgspec import structs

from cogs.ui.map import palette, preview, terrain
from cogs.ui.map.frame import Frame
from rules.board import tiles
from rules.board.model import Area, Barrier, BarrierKind, Board, Placement, Space, Token, TokenKind

HALL = Board("Hall", ("....",) * 3)


def laid(*placements):
    return tiles.assemble("Hall", [Placement(t, Space(x, y)) for t, x, y in placements]).board


def colors(image):
    return {color for _, color in image.convert("RGB").getcolors()}


def on_edge(board, one, other):
    x0, y0, x1, y1 = Frame.whole(board).line((one, other))
    return preview.paint(board).convert("RGB").getpixel(((x0 + x1) // 2, (y0 + y1) // 2))


def ground(board):
    return terrain.paint(board, Frame.whole(board))


def test_side_a_is_drawn_outdoors_and_side_b_indoors():
    assert palette.GRASS in colors(ground(laid(("4A", 0, 0))))
    assert palette.GRASS not in colors(ground(laid(("4B", 0, 0))))


def test_a_join_is_a_tile_border_and_a_touch_is_a_wall():
    joined = tiles.assemble(
        "Hall", [Placement("Entrance B", Space(0, 0)), Placement("Exit B", Space(2, 0), 180)]
    )
    assert on_edge(joined.board, Space(1, 0), Space(2, 0)) == palette.BROWN
    touching = laid(("Entrance B", 0, 0), ("Exit B", 2, 0))
    assert on_edge(touching, Space(1, 0), Space(2, 0)) == palette.INK


def test_a_tile_bears_its_number():
    board = laid(("4B", 0, 0))
    image, frame = preview.paint(board), Frame.whole(board)
    number = palette.label("4B", frame.lettering * 3 // 4, palette.BROWN, palette.FLOOR, 2)

    def is_at(corner):
        marked = image.copy()
        number.center(marked, *frame.at(corner))
        return marked == image

    assert sum(map(is_at, frame.spaces())) == 1


def test_the_exit_and_named_areas_are_outlined_and_described():
    altar = structs.replace(HALL, areas=(Area("Алтарь", (Space(1, 1),)),))
    assert palette.PURPLE not in colors(ground(HALL))
    for board, fact in ((altar, "Алтарь at B2"), (laid(("Exit B", 0, 0)), "Exit at A1–B2")):
        assert palette.PURPLE in colors(ground(board))
        assert fact in preview.draw(board).alt


def test_a_door_or_token_neither_redraws_the_terrain_nor_marks_it():
    before = ground(HALL)
    clean = before.copy()
    door = Barrier(BarrierKind.DOOR, ((Space(0, 0), Space(1, 0)),))
    changed = structs.replace(
        HALL, barriers=(door,), tokens=(Token(TokenKind.SEARCH, Space(2, 2)),)
    )
    assert preview.paint(changed) != preview.paint(HALL)
    assert ground(changed) is before
    assert before == clean


def test_coordinates_keep_nine_pixels_when_any_map_is_shrunk_to_a_phone():
    for side in range(1, 61):
        frame = Frame(0, 0, side, side)
        assert frame.lettering * 290 / frame.size[0] >= 9
