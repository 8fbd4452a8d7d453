"""What an encounter keeps when mending gives every space of its map a new name."""

import pytest

from rules import invariants
from rules.board.mending import TileEdit
from rules.board.mending_steps import Draft
from rules.board.model import TokenKind
from rules.cards.values import Kind
from rules.figures import roster
from rules.moves.manual.counters_and_tokens import PutTokens
from rules.moves.manual.maps import Place
from rules.moves.manual.mend_map import MendMap
from rules.state.decks import ArmedCard
from rules.tokens import map_tokens, objectives
from tests.support.game import Play
from tests.support.shared_maps import at, crossroads, link


@pytest.fixture
def play():
    return Play(map=link(crossroads(objectives=[at("search", "E4")])))


def widen(play):
    """Move the leftmost tile one space left, so that all else is now one column further right."""
    board = play.game.board
    index, tile = min(enumerate(board.tiles), key=lambda each: each[1].at.x)
    edit = TileEdit(f"t{index}", tile.tile, tile.at.step(-1, 0), tile.turn)
    told = play.do(MendMap(Draft(board.rows, board.tiles, ((edit,),))))
    invariants.check(play.game)
    return told


def test_a_large_figure_keeps_its_spaces(play):
    ettin = roster.add_monster(play.game, Kind.MASTER, "Ettin", "Ettin")
    play.do(Place(ettin.id, "D3-E4"))
    before = play[ettin.id].spaces
    assert len(before) == 4
    widen(play)
    assert play[ettin.id].spaces == tuple(space.step(1, 0) for space in before)


def test_face_down_tokens_keep_their_faces_and_do_not_show_them(play):
    def faces():
        tokens = objectives.in_play(play.game, "face down")
        return {token.at: objectives.peek(play.table, token).name for token in tokens}

    play.do(PutTokens("E2, E3, F3", "Key, Rat, Gem", face_down=True))
    before, told = faces(), widen(play)
    assert set(before.values()) == {"Key", "Rat", "Gem"}
    assert faces() == {space.step(1, 0): face for space, face in before.items()}
    assert not any(face in told for face in before.values())


def test_an_armed_card_and_a_unique_search_token_keep_their_space(play):
    [token] = map_tokens.on_map(play.game, TokenKind.SEARCH)
    play.table.secrets.faces = {str(token.at): map_tokens.UNIQUE}
    play.table.secrets.armed = [ArmedCard("Pit Trap", space=token.at)]
    widen(play)
    [moved] = map_tokens.on_map(play.game, TokenKind.SEARCH)
    assert moved.at == token.at.step(1, 0)
    assert play.table.secrets.faces == {str(moved.at): map_tokens.UNIQUE}
    assert [card.space for card in play.table.secrets.armed] == [moved.at]
