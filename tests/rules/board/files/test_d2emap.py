import json
import random
import re
import textwrap
from urllib.parse import quote

import pytest

from cogs.ui import hints
from db.saves import envelope
from rules.board import areas
from rules.board.files import d2emap, mapfile
from rules.board.model import Token, TokenKind, as_space, span
from rules.errors import Refusal
from rules.moves.manual.maps import LoadMap
from tests.support.game import Play
from tests.support.shared_maps import ADDRESS, ROWS, at, crossroads, fragment, link, piece

FULL = crossroads(
    doors=[at("Yellow Door", "F2", direction="V", opened=False)],
    maptokens=[at("Search", "D1"), at("Red", "E6"), at("Sun Stone", "H3")],
    monsters=[at("Zombie master", "D3", direction=""), at("Barghest minion", "E3", direction="V")],
    lieutenants=[at("Splig", "G3")],
    allies=[at("Serena", "B3")],
    note="???>>>~~~",
)
LINK = link(FULL)


def read(document):
    return mapfile.read(link(document).encode())


def barriers(file):
    return [(b.kind, *map(span, b.edges)) for b in file.board.barriers]


def wrapped(text, start=""):
    return "\r\n".join(start + text[i : i + 70] for i in range(0, len(text), 70))


def test_a1_is_the_top_left_of_the_tiles():
    file = read(crossroads())
    assert (file.board.rows, file.warnings) == (ROWS, ())


SHARED = {
    "fragment": fragment(FULL),
    "with its hash": "#" + fragment(FULL),
    "unpadded": LINK.rstrip("="),
    "url-safe": ADDRESS + fragment(FULL).replace("+", "-").replace("/", "_"),
    "wrapped": wrapped(LINK),
    "quoted in mail": wrapped(LINK, "> "),
    "in angle brackets": f"<{LINK}>",
    "percent-encoded": quote(LINK, safe=""),
    "among words": f"hey Joe, try this one... {LINK.rstrip('=')}\nand tell me",
    "markdown": f"[The crossing]({LINK})",
    "shortcut": f"[InternetShortcut]\nURL={LINK}\n",
    "json": json.dumps(FULL),
    "indented json": textwrap.indent(json.dumps(FULL, indent=2), "  "),
    "fenced json": f"Here:\n```json\n{json.dumps(FULL)}\n```\nEnjoy",
    "curly quotes": re.sub(r'"([^"]*)"', r"“\1”", json.dumps(FULL)),
    "wrapped json": wrapped(json.dumps(FULL)),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("how", SHARED)
def test_a_map_is_the_same_however_it_was_shared(how, encoding):
    assert mapfile.read(SHARED[how].encode(encoding)) == read(FULL)


def test_the_oldest_version_gives_the_same_map_as_the_newest():
    old = crossroads(
        doors=[at("Yellow Rune Blocked", "F2", vertical=True)],
        objectives=FULL["maptokens"],
        monsters=[at("Zombie", "D3", master=True), at("Barghest", "E3", vertical=True)],
        lieutenants=FULL["lieutenants"],
        allies=FULL["allies"],
        hero1=at("Ashrian", "A3"),
        actOne=False,
    )
    del old["mapVersion"]
    assert (read(old).board, read(old).starts) == (read(FULL).board, read(FULL).starts)


@pytest.mark.parametrize(
    ("door", "expected"),
    [
        (at("Door", "B2", direction="V"), [("door", "B3–C3", "B4–C4")]),
        (at("Red Door", "C1", direction="H"), [("locked door", "D1–D2", "E1–E2")]),
        (at("Red Door", "C1", direction="H", opened=True), [("open door", "D1–D2", "E1–E2")]),
        (at("Shrubbery", "C5", vertical=False), [("overgrowth", "D5–D6", "E5–E6")]),
        (at("Overgrowth", "C5", direction="H", opened=True), []),
    ],
)
def test_a_door_lies_a_space_along_from_its_position(door, expected):
    file = read(crossroads(doors=[door]))
    assert (barriers(file), file.warnings) == (expected, ())


def test_tokens_keep_their_color_name_and_face():
    tokens = [at("Blue", "C3"), at("Unknown", "D3"), at("Sun Stone", "E3")]
    assert read(crossroads(maptokens=tokens)).board.tokens == (
        Token(TokenKind.OBJECTIVE, as_space("C3"), color="blue"),
        Token(TokenKind.OBJECTIVE, as_space("D3"), face_down=True),
        Token(TokenKind.OBJECTIVE, as_space("E3"), name="Sun Stone"),
    )


def test_the_board_does_not_tell_which_search_token_is_unique():
    one = read(crossroads(maptokens=[at("Challenge", "D1"), at("Search", "D6")]))
    other = read(crossroads(maptokens=[at("Challenge", "D6"), at("Search", "D1")]))
    assert one == other
    assert (len(one.board.tokens), one.board.unique) == (2, 1)


def test_x_marks_are_areas():
    board = read(crossroads(xs=[at("2x2 red", "D3"), at("1x1", "H4")])).board
    assert [span(areas.spaces(board, name)) for name in ("red x", "x")] == ["D3–E4", "H4"]


def test_unfinished_rows_are_skipped():
    document = crossroads(monsters=[piece("Zombie minion", "", ""), piece("", 8, 5), None])
    assert read(document) == read(crossroads())


@pytest.mark.parametrize(
    ("lists", "warning"),
    [
        ({"maptokens": [piece("Red", 1, 5)]}, "Beside the map.*red token near A3"),
        ({"maptokens": [at("Red", "C3"), at("Red", "C3")]}, "Stacked.*red token at C3"),
        ({"objectives": [piece("Unknown", 1, 5)]}, "left out: face-down token near A3"),
        ({"maptokens": [at("Challenge", "C3")] * 2}, "Stacked.*search token at C3"),
        ({"hero1": at("Syndrael", "C3"), "hero2": 7}, "heroes are left out: Syndrael at C3"),
        ({"lieutenants": [at("Splig", "J3")]}, "Beside the map.*Splig near H3"),
        ({"doors": [at("Door", "H2", direction="V")]}, "Not between two spaces.*Door at H3"),
        ({"doors": [at("Door", "B3", direction="V")]}, "Half in a wall.*Door at B4"),
        ({"doors": [at("Portcullis", "B2", direction="V")]}, "another expansion.*Portcullis at B3"),
        ({"familiars": [at("Wolf", "C3")]}, "Familiars.*Wolf at C3"),
    ],
)
def test_a_slip_is_a_warning_that_names_the_place(lists, warning):
    (said,) = read(crossroads(**lists)).warnings
    assert re.search(warning, said)


def test_a_misplaced_tile_is_given_away_by_its_connector():
    document = crossroads()
    document["tiles"][-1] = at("Exit", "G4", side="A", angle="180")
    assert re.search("Nothing joins.*F3–F4.*G4–G5", read(document).warnings[0])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINK[:400], "cut short.*4,000 characters.*/map load"),
        (json.dumps(FULL)[:-9], "cut short or damaged"),
        (LINK[:200] + LINK[201:], "damaged"),
        (ADDRESS, "part after # is missing"),
        ("https://tinyurl.com/abc123", "TinyURL.*Open it in a browser"),
        (link({"tiles": [], "doors": []}), "no tiles"),
        (link({"tiles": [piece("44", 1, 1, side="B")]}), "44B from another expansion"),
        (link({"tiles": [piece("Moat", 1, 1, side="B")]}), "no tile called “Moat”"),
        (link({"tiles": [piece("4", "far", 1)]}), "“4” is at “far, 1”"),
        (link(crossroads(doors="none")), "doors are not a list"),
        (link(crossroads(xs=[{}] * 201)), "at most 200 xs"),
        ('{"tiles":' + "[" * 30_000, "damaged"),
        (json.dumps({"tiles": [piece("1", 1, 1)] * 4000}), "at most 200 tiles, not 4000"),
        (link({"tiles": [piece("1", -999, 1), piece("1", 999, 1)]}), "at most 60 a side"),
    ],
    ids=lambda value: value[-25:],
)
def test_what_cannot_be_read_is_refused_by_its_cause(text, cause):
    with pytest.raises(Refusal) as refused:
        mapfile.read(text.encode())
    assert re.search(cause, hints.worded(refused.value.text, refused.value.hint))


@pytest.mark.parametrize("source", [LINK, "https://tinyurl.com/abc123"], ids=["long", "short"])
def test_a_drawn_map_may_name_the_link_it_was_made_from(source):
    assert not d2emap.recognises(f"Hall\n{source}\n. . .\nE . #")


def test_a_save_with_tiles_is_no_shared_map():
    play = Play(map=LINK)
    assert not d2emap.recognises(envelope.export(play.game).decode())


ODD = [None, True, 0, -3, 7.5, 10**30, "", " ", "8", "999", "-1", "V", "90", "B", [], {}, [[]]]
ODD += ["\ud800", "\u200b", "x" * 300, "master", "Open Group", "Serena", "16", "Shadow Dragon"]


def mangled(dice):
    document = json.loads(json.dumps(FULL))
    lists = [rows for rows in document.values() if isinstance(rows, list)]
    for _ in range(dice.randint(1, 5)):
        row = dice.choice(dice.choice(lists))
        match dice.randrange(8):
            case 0:
                document[dice.choice([*document, "xs", "agents", "villagers"])] = dice.choice(ODD)
            case 1 | 2:
                dice.choice(lists).extend([dict(row)] * dice.choice((1, 2, 70)))
            case 3 | 4:
                row[dice.choice("xy")] = str(dice.randint(0, 14))
            case _:
                row[dice.choice([*row])] = dice.choice(ODD)
    text = dice.choice((link, json.dumps))(document)
    if dice.random() < 0.25:
        cut = dice.randrange(len(text))
        text = text[:cut] + dice.choice(("", "%", '"', "A")) + text[cut + dice.randrange(9) :]
    return text


@pytest.mark.parametrize("seed", range(4))
def test_any_damage_gives_a_refusal_or_a_map_that_loads_and_saves(seed):
    dice, loaded, refusals = random.Random(seed), 0, []
    for _ in range(100):
        try:
            file = mapfile.read(mangled(dice).encode())
        except Refusal as refusal:
            refusals.append(refusal.text)
        else:
            Play(heroes=dice.randint(2, 4)).do(LoadMap(file))
            loaded += 1
    assert min(loaded, len(refusals)) > 15
    assert all(20 < len(text.encode()) < 600 for text in refusals)
