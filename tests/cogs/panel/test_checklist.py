"""Set-up as a step: the checklist, and Begin."""

import pytest

from cogs.ui.map import viewport
from cogs.ui.map.frame import Frame
from rules import api
from rules.awaiting import Reason
from rules.moves.campaign.quest import StartQuest
from rules.moves.manual.set_up import Begin
from rules.moves.play.rounds import StartTurn
from rules.state.table import OVERLORD
from tests.cogs.commands.table.test_table import wait
from tests.support import shared_maps
from tests.support.bot_table import bot_lines, pinged, store_of
from tests.support.server import labels_of
from tests.support.shared_maps import at

LINK = shared_maps.link(
    shared_maps.crossroads(
        monsters=[at("Zombie minion", "F3"), at("Open Group", "D5")],
    )
)


class Clicks:
    """Ann's clicks and forms, each on the answer to the one before, and how many there were."""

    def __init__(self, room):
        self.room, self.count, self.last = room, 0, None

    def _screen(self):
        return self.last.message if self.last and self.last.private else self.room.panel

    async def __call__(self, *labels):
        for label in labels:
            while not any(each.startswith(label) for each in labels_of(self._screen())):
                assert label != "More choices", labels_of(self._screen())
                await self("More choices")
            self.last = await self.room.click(label, on=self._screen())
            self.count += 1
        return self.last

    async def paste(self, text):
        await self("Map…")
        self.last = await self.room.fill("Paste a map", on=self._screen(), map=text)
        self.count += 2


async def one_off(server, kind="One-off"):
    """Ann is about to start a quest with Serena, and Olga is the overlord."""
    room = server.room
    await room.slash("setup")
    await room.click(kind)
    await room.click("Ashrian", "Grisban")
    await room.click("Ally: Serena")
    await room.slash("party overlord", player=server.olga)
    return room


async def against_the_bot(server):
    await server.room.slash("setup")
    click = Clicks(server.room)
    await click("Against the bot", "Syndrael", "A quest from the book")
    await click("Reclamation", "Serena")
    return click


@pytest.fixture
async def click(server):
    """A one-off quest in set-up."""
    click = Clicks(await one_off(server))
    await click("Start quest")
    return click


async def test_a_button_opens_a_checklist_with_one_button_a_line(click):
    room = click.room
    assert labels_of(room.panel)[:6] == ["Map…", "Groups…", "Tokens…", "Rules…", "Ally…", "Begin"]
    assert "⬜ **Map**" in room.text
    assert "✅ **Ally**: Serena" in room.text


async def test_nobody_is_called_and_no_card_is_dealt_until_begin(server):
    room = await one_off(server, "Play by post")
    await room.click("Play Ashrian")
    await room.click("Play Grisban", by=server.sam)
    told = len(room.history)
    click = Clicks(room)
    await click("Start quest", "Reclamation", "Map…", "Drowned Chapel")
    assert not any(pinged(message) for message in room.history[told:])
    assert (await room.table()).secrets.hand == []

    await click("Begin", "Begin anyway")
    assert pinged(room.panel) == [str(server.sam.id)]
    assert len((await room.table()).secrets.hand) == 2


async def test_only_whoever_sets_up_is_reminded(server):
    room = await one_off(server, "Play by post")
    await room.click("Play Ashrian")
    asked = await room.click("Start quest", by=server.olga)
    await room.click("Reclamation", by=server.olga, on=asked.message)
    await wait(server, 25)
    assert "press Begin" in room.history[-1].content
    assert pinged(room.history[-1]) == [str(server.olga.id)]


async def test_play_is_refused_until_begin(click):
    assert "Press Begin first" in await click.room.slash("turn end", who="heroes")
    table = await click.room.table()
    assert api.awaited(table).reason is Reason.BEGIN
    assert [command.move for command in api.legal_moves(table, "ashrian")] == [Begin()]
    assert not api.is_legal(table, "ashrian", StartTurn(table.game.heroes[0].id))


async def test_begin_names_what_is_missing_and_can_go_on_without_it(click):
    assert "Still missing: a map; monsters; the quest’s rules" in await click("Begin")
    assert (await click.room.game()).quest.setting_up
    await click("Begin anyway")
    assert "Round 1 · Heroes’ turn" in click.room.text


async def test_begin_places_an_ally_who_joined_after_the_map(click):
    await click("Play without the ally", "Map…", "Drowned Chapel", "Ally…", "Raythen")
    assert not (await click.room.game()).ally.spaces
    await click("Begin", "Begin anyway")
    assert (await click.room.game()).ally.spaces


async def test_one_person_sets_up_both_sides_against_the_bot_in_thirteen_clicks(server):
    click = await against_the_bot(server)
    room = click.room
    await click.paste(LINK)
    await click("Groups…", "Belthir", "Exit")
    game = await room.game()
    assert all(figure.spaces for figure in game.figures)
    assert len(game.quest.unchosen) == 1
    assert not await bot_lines(room)

    await click("Begin", "Begin anyway")
    game = await room.game()
    assert not game.quest.unchosen
    assert len({monster.card for monster in game.monsters}) == 3
    assert click.count == 13


async def test_the_bot_chooses_an_open_group_by_the_traits_that_a_person_gave(server):
    click = await against_the_bot(server)
    await click("Map…", "Drowned Chapel")
    before = {monster.card for monster in (await click.room.game()).monsters}
    await click("Groups…", "An open group", "Cold", "Entrance", "Begin", "Begin anyway")
    game = await click.room.game()
    [chosen] = {monster.card for monster in game.monsters} - before
    assert "cold" in game.cards.monster[chosen].traits


async def test_a_maps_open_groups_can_be_given_traits_or_removed(click):
    await click.paste(LINK)
    await click("Open groups’ traits", "Cold")
    assert [group.traits for group in (await click.room.game()).quest.unchosen] == [("cold",)]
    await click("Remove a group", "Open group 1", "Remove a group")
    game = await click.room.game()
    assert game.quest.unchosen == game.monsters == []


async def test_another_map_replaces_the_figures_of_the_last(click):
    await click("Map…", "Cinder Vault")
    await click.paste(LINK)
    assert {monster.card for monster in (await click.room.game()).monsters} == {"Zombie"}


async def test_set_up_shows_the_whole_map_and_nobodys_reach(click):
    await click("Map…", "Cinder Vault")
    game = await click.room.game()
    assert viewport.acting(game) is None
    assert viewport.frame(game, game.board, None, {}) == Frame.whole(game.board)


async def test_a_group_is_offered_the_named_places_and_then_any_space(click):
    await click.paste(LINK)
    await click("Groups…", "Belthir")
    assert {"Exit", "Tile 16A"} <= set(labels_of(click.room.panel))
    assert "E4" not in labels_of(click.room.panel)
    await click("A space…", "E4")
    assert "Belthir at E4" in click.room.text


async def test_a_restart_in_set_up_loses_nothing(click, server):
    await click.paste(LINK)
    before = await click.room.game()
    await server.restart()
    assert (await store_of(click.room).load(click.room.channel.id)).table.game == before
    await click("Begin", "Begin anyway")
    assert api.awaited(await click.room.table()).seats == (OVERLORD,)


async def test_next_encounter_asks_who_won_and_opens_the_next_set_up(click):
    await click("Begin", "Begin anyway")
    hand = (await click.room.table()).secrets.hand
    assert "Who won this encounter?" in await click("Next encounter")
    await click("The overlord", "Ours: Serena")
    assert any("The overlord wins encounter 1!" in m.content for m in click.room.history)
    assert "Set-up · Encounter 2" in click.room.text
    await click("Begin", "Begin anyway")
    assert (await click.room.table()).secrets.hand == hand


async def test_typed_commands_have_no_set_up(room):
    assert "Round 1" in room.text
    await room.slash("encounter next")
    assert "Round 1" in room.text


async def test_a_live_table_has_no_set_up_and_is_not_asked_who_won(server):
    click = Clicks(await one_off(server, "Live"))
    await click("Start quest", "Reclamation")
    assert "Round 1" in click.room.text
    await click("Next encounter", "Ours: Serena")
    quest = (await click.room.game()).quest
    assert (quest.encounter, quest.setting_up) == (2, False)


async def test_a_quest_with_a_file_has_no_set_up(server):
    table = await (await one_off(server)).table()
    api.play(table, OVERLORD, StartQuest("The Marsh Beacon", "Serena", set_up=True), server.dice)
    assert not table.game.quest.setting_up
