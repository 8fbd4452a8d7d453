"""What `make demo` opens on."""

import asyncio
import json
import re

import pytest

import bot
import demo
from tests.support.server import labels_of, text_of


async def test_the_demo_opens_on_our_first_quest_with_one_player_in_every_seat(server):
    for command, options in demo.quest_opening(server.ann):
        answer = await server.room.slash(command, **options)
        assert not answer.private, answer
    table = await server.room.table()
    assert table.game.quest_file.name == demo.QUEST
    assert [hero.hero_class for hero in table.game.heroes] == [*demo.CLASSES.values()]
    assert all(figure.spaces for figure in table.game.figures)
    assert table.secrets.hand
    assert len(table.players()) == 1
    assert {"Syndrael goes", "Activate Serena", "My hand"} <= {*labels_of(server.room.panel)}
    assert "Beacon" in answer


async def open_demo(server):
    await demo.open_table(server.ann, server.room.channel, "Serena", with_map=True, plain=False)
    return (await server.room.game()).encounter


async def test_the_demo_asks_about_defenses_as_any_table_by_post_does(server):
    await open_demo(server)
    assert (await server.room.table()).waits_for_reactions
    assert {"Use my defenses for me", "Ask me first"} <= {*labels_of(server.room.panel)}


async def test_the_first_message_is_the_story_with_both_goals(server):
    encounter = await open_demo(server)
    first = text_of(server.room.channel.history(viewer=server.ann)[0])
    assert encounter.story in first
    assert "The heroes’ goal" in first
    assert "The overlord’s goal" in first


async def test_the_panel_repeats_the_story_until_someone_acts(server):
    encounter = await open_demo(server)
    assert encounter.story in server.room.text
    await server.room.click("Syndrael goes")
    assert encounter.story not in server.room.text


async def test_one_click_shows_the_whole_map_and_both_goals_and_leaves_the_panel(server):
    encounter = await open_demo(server)
    before = server.room.text
    shown = await server.room.click("Map and goals")
    assert shown.private
    assert encounter.story in shown
    assert "Find the Oil" in shown
    assert "Run Daylight to 0" in shown
    assert len(shown.message.attachments) == 1
    assert server.room.text == before


@pytest.mark.parametrize(
    ("flags", "plain", "ally", "with_map"),
    [
        (["--both-sides"], False, "Serena", True),
        (["--plain"], True, "Serena", True),
        (["--ally", "raythen"], True, "Raythen", True),
        (["--no-map"], True, "Serena", False),
    ],
)
async def test_any_flag_of_the_ally_table_opens_that_table(
    server, monkeypatch, flags, plain, ally, with_map
):
    async def serve(_bot, ally, with_map, *_, plain, both_sides):
        await demo.open_table(server.ann, server.room.channel, ally, with_map, plain, both_sides)

    monkeypatch.setattr(demo, "serve", serve)
    monkeypatch.setattr("discord.utils.setup_logging", lambda **_: None)
    await bot.run_demo(bot.parser().parse_args(["demo", *flags]))
    table = await server.room.table()
    assert (table.game.ally.name, bool(table.game.board)) == (ally, with_map)
    assert (table.game.quest_file is None, not table.bot_holds_decks) == (plain, plain)
    assert not table.seats.bots
    assert ("The whole map" in labels_of(server.room.panel)) == (plain and with_map)


async def test_with_no_flag_the_demo_opens_against_the_bot_and_says_whom_you_play(server):
    flags = bot.parser().parse_args(["demo"])
    room = server.room
    await demo.open_table(server.ann, room.channel, "Serena", True, flags.plain, flags.both_sides)
    assert "Ann plays Syndrael and Serena." in room.text
    assert "The bot plays Ashrian and the overlord (normal)." in room.text
    assert (await room.game()).encounter.story in text_of(room.history[0])


async def test_a_tab_is_refreshed_for_a_later_message_but_not_after_its_own_click(
    server, monkeypatch
):
    """A needless refresh makes the page drop the player's next click."""
    room = server.room
    await room.slash("setup")
    monkeypatch.setattr(demo, "WATCH_EVERY", 0.01)

    async def let_the_watcher_look():
        await asyncio.sleep(0.1)

    async with server.env.preview(room.channel, viewers=[server.ann], layout="channel") as page:
        watcher = asyncio.create_task(demo.keep_current(page, room.channel))
        await let_the_watcher_look()
        tab = page._open_page(None, None)
        button = re.search(r"message:(\d+):component:[^\"]+", json.dumps(page._page_payload(tab)))
        click = {"kind": "click", "control_key": button[0], "target_id": button[1]}
        envelope = {"protocol_version": 3, "sequence": 1, "request_id": "1", "generation": 1}
        versions = {"bot_generation": server.env._generation, "published_revision": tab.revision}
        before = room.text
        await page._action(tab.id, click | envelope | versions)
        assert room.text != before
        await let_the_watcher_look()
        assert tab.publication_reason == "action"
        await server.ann.send(room.channel, "Sent later")
        for _ in range(300):
            await let_the_watcher_look()
            if tab.publication_reason == "refresh":
                break
        watcher.cancel()
        assert "Sent later" in json.dumps(page._page_payload(tab))
