from cogs.ui.map import palette, preview
from cogs.ui.map.frame import Frame
from rules.board import tiles
from rules.board.model import Placement, Space

ASSEMBLY = tiles.assemble("Hall", [Placement("4B", Space(0, 0))])


def marks(chosen):
    return [
        preview.Mark(str(number), connector, number == chosen)
        for number, (_, connector) in enumerate(ASSEMBLY.loose, 1)
    ]


def test_every_loose_connector_is_marked_and_only_the_chosen_one_is_yellow():
    frame = Frame.whole(ASSEMBLY.board)
    assert len(ASSEMBLY.loose) > 1
    image = preview.paint(ASSEMBLY.board, marks(chosen=2)).convert("RGB")
    for mark in marks(chosen=2):
        x0, y0, x1, y1 = frame.line((mark.connector.spaces[0], mark.connector.mate.spaces[0]))
        color = image.getpixel(((7 * x0 + x1) // 8, (7 * y0 + y1) // 8))
        assert color == (palette.YELLOW if mark.chosen else palette.BLUE)


def test_the_description_names_the_connectors_and_tiles():
    drawn = preview.draw(ASSEMBLY.board, marks(chosen=2))
    assert drawn.png.startswith(b"\x89PNG")
    for fact in ("Open connector 1 at", "Chosen connector 2 at", "Tiles 4B"):
        assert fact in drawn.alt
