"""What the panel says to each kind of table, and what it leaves to the status."""

from types import SimpleNamespace

import pytest

import demo
from cogs.ui import text
from cogs.ui.status import figure_lines, panel_text
from rules.state import Turn
from tests.support.game import Play
from tests.support.server import labels_of, text_of


def read(embed):
    return text_of(SimpleNamespace(content="", embeds=[embed]))


def test_a_bar_is_full_only_when_unhurt_and_empty_only_at_no_health():
    bars = [figure_lines.bar(left, 20) for left in (20, 19, 12, 1, 0)]
    assert bars == ["▰▰▰▰▰", "▰▰▰▰▱", "▰▰▰▱▱", "▰▱▱▱▱", "▱▱▱▱▱"]


def test_the_party_has_a_line_each_with_fatigue_against_stamina():
    play = Play()
    play["Ashrian"].damage, play["Ashrian"].fatigue = 4, 1
    assert figure_lines.party(play.table) == [
        "▰▰▰▱▱ Ashrian 6/10 💧1/4",
        "▰▰▰▰▰ Grisban the Thirsty 14/14 💧0/4",
        "▰▰▰▰▰ Serena 10/10 · face up",
    ]
    assert "Ashrian 6/10 · fatigue 1/4 · Ann" in read(panel_text.status(play.table))


def test_the_acting_figure_shows_what_it_has_left_and_its_conditions():
    play = Play()
    play.give("Ashrian", "poisoned")
    play.game.quest.turns = [Turn(play["Ashrian"].id, actions=1, movement=2)]
    assert panel_text.brief(play.table).description.split("\n") == [
        "**Ashrian 10/10**",
        "1 action left · 2 movement points left",
        "Poisoned: tested again next turn.",
    ]


@pytest.mark.parametrize("view", [panel_text.brief, panel_text.status])
def test_a_live_table_sees_a_heros_health_only_once_it_tracks_it(view):
    play = Play(own_dice=True)
    shown = read(view(play.table))
    assert "Serena 10/10 · face up" in shown
    assert "Ashrian 10/10" not in shown
    play["Ashrian"].damage = 1
    shown = read(view(play.table))
    assert "Ashrian 9/10" in shown
    assert "14/14" not in shown


def test_a_figure_that_is_not_placed_is_marked():
    play = Play(map=". . .")
    play.place(Ashrian="A1", Serena="B1")
    assert "Not on the map yet: Grisban the Thirsty." in read(panel_text.brief(play.table, True))
    assert "0/4 · not on the map" in read(panel_text.status(play.table))
    play.place(Grisban="C1")
    assert "Not on the map" not in read(panel_text.brief(play.table, True))


async def test_the_picture_is_inside_the_panel_and_stands_for_the_monsters(room):
    await room.slash("map load", name="chapel")
    await room.click("Place the party")
    turn, party = room.panel.embeds
    assert turn.image.url.endswith("map.png")
    assert len(party.description.split("\n")) == 3
    assert "Goblin" not in text_of(SimpleNamespace(content="", embeds=[turn, party]))
    status = await room.slash("status")
    assert "at K3" in status
    assert "Activate Serena" in labels_of(status.message)


async def test_an_open_attack_shows_its_dice_and_their_sum(server, room):
    server.dice.load("blue 2r2h1s", "gray 1")
    answer = await room.slash("ally attack", target="the ogre", defense="grey")
    attack = (await room.game()).quest.attack
    lines = answer.message.embeds[0].description.split("\n")
    assert lines[1] == text.faces(attack.faces)
    assert lines[2].startswith("In all: 4 hearts")
    assert f"{text.faces(attack.targets[0].faces)} · 1 shield" in lines


@pytest.mark.parametrize("with_map", [True, False])
async def test_the_demo_opens_on_the_panel_of_four_armed_heroes(server, with_map):
    for command, options in demo.opening("Serena", with_map, heroes=4):
        answer = await server.room.slash(command, **options)
        assert not answer.private, answer
    assert [hero.weapon for hero in (await server.room.game()).heroes] == [*demo.WEAPONS.values()]
    assert any("Serena" in label for label in labels_of(server.room.history[-1]))
    assert bool(server.room.history[-1].attachments) == with_map


async def test_with_no_map_a_group_takes_one_line(room):
    await room.slash("monster add", name="zombie")
    assert r"Zombie: \#1 3/3 · \#2 3/3 · master 6/6" in room.text
    await room.slash("fix round", turn="overlord")
    assert room.panel.embeds[0].description == "Still to go: Zombie."


def test_the_overlords_turn_shows_the_monster_that_is_next():
    play = Play(map=". . . . . . . .\nfigure Zombie A1 B1\nfigure Goblin Archer C1")
    play.place(Ashrian="F1", Grisban="G1", Serena="H1")
    play.to_overlord()
    play.game.quest.picked = play["Zombie 2"].id
    assert panel_text.brief(play.table, pictured=True).description.split("\n") == [
        "**Zombie 2 3/3** at B1",
        "2 actions left · Speed 3",
        "Still to go: 1 more of this group and Goblin Archer.",
    ]
