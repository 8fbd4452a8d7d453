import random

import pytest
from PIL import ImageChops

from cogs.ui.map import alt_text, palette, picture, sprites
from cogs.ui.map.frame import CELL, MARGIN, MAX_CROPPED_SIDE, MIN_SIDE, RIM, Frame
from cogs.ui.map.picture import View
from rules.board.files import mapfile
from rules.board.model import Space
from rules.cards.values import Kind
from rules.figures import roster
from rules.moves.play.rounds import SkipAlly, StartTurn
from rules.state import Turn
from tests.support import halls
from tests.support.game import ALLY, Play, draw


def paint(play, **view):
    return picture.paint(play.game, View(**view)).convert("RGB")


def test_dots_mark_exactly_where_the_ally_can_stop():
    play = Play(map=". . ~ . . .")
    play.place(Serena="A1")
    image = paint(play)
    middles = [
        image.getpixel((MARGIN + x * CELL + CELL // 2, MARGIN + CELL // 2)) for x in range(6)
    ]
    assert [color == palette.GREEN for color in middles] == [False, True, True, False, False, False]


def test_a_win_in_mid_turn_takes_away_the_dots_and_the_frame_around_whoever_acts():
    play = Play(map=". . .")
    play.place(Serena="A1")
    play.do(StartTurn("Serena"))
    assert palette.GREEN in {color for _, color in paint(play).getcolors()}
    play.game.quest.winner = "heroes"
    assert palette.GREEN not in {color for _, color in paint(play).getcolors()}


def test_the_card_and_conditions_change_the_picture():
    play = Play(map=". . .")
    face_up = paint(play, whole=True)
    play.do(SkipAlly())
    assert ImageChops.difference(face_up, paint(play, whole=True)).getbbox()[1] > MARGIN + CELL
    play.place(Serena="B1")
    healthy = paint(play)
    play.give(ALLY, "weakened")
    assert ImageChops.difference(healthy, paint(play)).getbbox()[1] < MARGIN + CELL


def test_a_large_map_is_shown_around_the_action_unless_asked_for_whole():
    play = Play(map=("." * 60 + "\n") * 60)
    play.place(Serena="BH60")
    assert paint(play).width == MARGIN + MIN_SIDE * CELL + RIM
    assert paint(play, whole=True).width == Frame.whole(play.game.board).margin + 60 * 32 + RIM


def test_a_label_that_is_no_part_of_the_name_is_explained():
    play = Play(map=". . . .")
    for x, name in enumerate(("Пётр", "王小明", "Olga")):
        roster.add(play.game, Kind.VILLAGER, name).spaces = (Space(x, 0),)
    key = "Vil1 is Пётр · Vil2 is 王小明"
    assert picture.who_is_who(play.game) == key
    assert key in alt_text.of_game(play.game)


def test_the_alt_text_names_as_many_doors_as_fit():
    game = halls.hall(barriers=200).game
    every_door = ", ".join(map(str, game.board.barriers))
    whole = f"Map of Hall, 25 by 20 spaces. {every_door}"
    assert alt_text.of_board(game.board, []) == whole[: alt_text.ALT_LIMIT - 1] + "…"


def has_mark(image, x, fatigue):
    mark = sprites.reach(CELL, False, fatigue)
    marked = image.copy()
    marked.paste(mark.image.convert("RGB"), (MARGIN + x * CELL, MARGIN), mark.mask)
    return marked == image


def prices(play, width):
    image = paint(play, whole=True)
    return [next((p for p in range(6) if has_mark(image, x, p)), None) for x in range(width)]


def test_spaces_past_a_move_carry_their_price_and_a_third_action_has_no_dots():
    play = Play(map="." * 10)
    play.place(Grisban="A1")
    play["Grisban"].fatigue = 2
    play.game.quest.turns = [Turn(play["Grisban"].id, actions=1)]
    assert prices(play, 7) == [None, 0, 0, 0, 1, 2, None]
    play.game.turn.actions = 2
    assert prices(play, 7) == [None, 1, 2, None, None, None, None]


def test_a_token_shows_under_a_figure():
    def corner(map):
        play = Play(map=map)
        play.place(Ashrian="A1")
        return paint(play).crop((MARGIN, MARGIN, MARGIN + CELL // 2, MARGIN + CELL // 2))

    assert palette.PURPLE in {color for _, color in corner("! . .").getcolors()}
    assert palette.PURPLE not in {color for _, color in corner(". . .").getcolors()}


@pytest.mark.parametrize("beyond", ["B1", "A2"])
def test_a_door_shows_between_two_figures(beyond):
    play = Play(map=f". .\n. .\ndoor A1-{beyond}")
    play.place(Ashrian="A1", Grisban=beyond)
    frame = Frame.whole(play.game.board)
    x, y = frame.middle(*play.game.board.barriers[0].edges[0])
    middle = paint(play).crop((x - 8, y - 8, x + 8, y + 8))
    assert palette.WOOD in {color for count, color in middle.getcolors() if count > 10}


def test_a_frame_keeps_to_the_map_and_window_and_shows_what_is_needed():
    board, chance = draw(("." * 30 + "\n") * 9).board, random.Random(1)
    for _ in range(200):
        needed, *wanted = (Space(chance.randrange(30), chance.randrange(9)) for _ in range(4))
        frame = Frame.around(board, [needed], wanted)
        assert frame.shows(needed)
        assert frame.shows(wanted[0]) == (abs(wanted[0].x - needed.x) < MAX_CROPPED_SIDE)
        assert frame.columns <= MAX_CROPPED_SIDE
        assert all(map(Frame.whole(board).shows, frame.spaces()))


def test_tile_numbers_show_in_set_up_and_when_asked_for_but_not_in_play():
    play = Play(map="..")
    play.game.quest.board = mapfile.read(b"tile entrance B A2\ntile 6A C1 180").board
    in_play, numbered = paint(play, whole=True), paint(play, whole=True, tile_numbers=True)
    assert in_play != numbered
    play.game.quest.setting_up = True
    assert paint(play, whole=True) == numbered
