from PIL import ImageChops

from cogs.ui.map import picture, sprites
from cogs.ui.map.picture import CELL, MARGIN, WINDOW, View
from rules.board.model import Space
from rules.cards.library import Kind
from rules.figures import roster
from rules.moves.rounds import SkipAlly
from tests.support.game import ALLY, Play


def paint(play, **view):
    return picture.paint(play.game, View(**view)).convert("RGB")


def test_dots_mark_exactly_where_the_ally_can_stop():
    play = Play(map=". . ~ . . .")
    play.place(Serena="A1")
    image = paint(play)
    middles = [
        image.getpixel((MARGIN + x * CELL + CELL // 2, MARGIN + CELL // 2)) for x in range(6)
    ]
    assert [color == sprites.GREEN for color in middles] == [False, True, True, False, False, False]


def test_the_card_and_conditions_change_the_picture():
    play = Play(map=". . .")
    face_up = paint(play)
    play.do(SkipAlly())
    assert ImageChops.difference(face_up, paint(play)).getbbox()[1] > MARGIN + CELL
    play.place(Serena="B1")
    healthy = paint(play)
    play.give(ALLY, "weakened")
    assert ImageChops.difference(healthy, paint(play)).getbbox()[1] < MARGIN + CELL


def test_a_large_map_is_shown_around_the_action_unless_asked_for_whole():
    play = Play(map=("." * 60 + "\n") * 60)
    play.place(Serena="BH60")
    assert paint(play).width == WINDOW * CELL + 2 * MARGIN
    assert paint(play, whole=True).width == 60 * 32 + 2 * MARGIN


def test_a_label_that_is_no_part_of_the_name_is_explained():
    play = Play(map=". . . .")
    for x, name in enumerate(("Пётр", "王小明", "Olga")):
        roster.add(play.game, Kind.VILLAGER, name).spaces = (Space(x, 0),)
    key = "Vil1 is Пётр · Vil2 is 王小明"
    assert picture.who_is_who(play.game) == key
    assert key in picture.alt_text(play.game)
