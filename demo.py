"""Serves a bot on a simulated Discord in the browser, with a quest under way."""

import asyncio
import contextlib
import webbrowser
from typing import Any

import discord
import simcord
from aiohttp import web
from simcord.preview._server import PreviewServer

from rules.moves.table.settings import GROUPS

SKILLS = {"Serena": "Holy Hammer", "Raythen": "Backstrike"}
WEAPONS = {
    "Syndrael": "Iron Longsword",
    "Widow Tarha": "Arcane Bolt",
    "Jain Fairwood": "Yew Shortbow",
    "Avric Albright": "Iron Mace",
}
QUEST = "The Marsh Beacon"
CLASSES = {"Syndrael": "Knight", "Widow Tarha": "Runemaster"}
AGAINST_THE_BOT = "You play Syndrael and the ally, Serena. The bot plays all the others."
BOTH_SIDES = "You play both sides: first the heroes, then the overlord's monsters."
PAGE_STYLE = """
.channel-header { height: auto !important; }
.channel-topic { white-space: normal !important; }
img.embed-image { height: 280px !important; }
img.attachment-image { height: 400px !important; }
"""
WATCH_EVERY = 0.3
"""Seconds between looks at the channel."""

Commands = list[tuple[str, dict[str, Any]]]
"""The slash commands, with their options, that set up a demo table."""


def quest_opening(player: object) -> Commands:
    """List the commands that start our first quest, with classes, decks and one player."""
    return [
        ("settings", {"dice": "bot", "cards": "bot", "reminders": 24, "pin": False}),
        ("campaign start", {}),
        *(
            ("party add", {"hero": hero, "player": player, "class": hero_class})
            for hero, hero_class in CLASSES.items()
        ),
        ("party overlord", {"player": player}),
        ("quest start", {"name": QUEST, "ally": "Serena"}),
    ]


def opening(ally: str, with_map: bool, heroes: int = 2) -> Commands:
    """List the commands that set up the plain table: rounds and the ally, no classes or decks."""
    map_or_monsters: Commands = (
        [("map load", {"name": "Drowned Chapel"}), ("map entrance", {})]
        if with_map
        else [("monster add", {"name": "Zombie"}), ("monster add", {"name": "Goblin Archer"})]
    )
    party = list(WEAPONS)[:heroes]
    return [
        ("settings", {"dice": "bot", "reminders": 24, "pin": False}),
        ("campaign start", {}),
        *(("party add", {"hero": hero}) for hero in party),
        *(("figure set", {"figure": hero, "weapon": WEAPONS[hero]}) for hero in party),
        ("reward ally", {"name": ally}),
        ("reward skill", {"name": SKILLS[ally]}),
        ("quest start", {"name": "The Drowned Chapel"}),
        ("damage", {"figure": "Syndrael", "amount": 3}),
        *map_or_monsters,
    ]


async def choose_by_post(player: simcord.MemberActor, channel: simcord.ChannelHandle) -> None:
    """Presses Play by post. No command makes a table wait for its players' cards."""
    await player.slash(channel, "setup")
    await player.click(channel.history()[-1], label=GROUPS["by post"].label)


async def start_against_the_bot(
    player: simcord.MemberActor, channel: simcord.ChannelHandle
) -> None:
    """Click through /setup as a newcomer would, and keep only the quest's own messages."""
    await player.slash(channel, "setup")
    await player.click(channel.history()[-1], label=GROUPS["against the bot"].label)
    await player.slash(channel, "settings", pin=False)
    hero, hero_class = next(iter(CLASSES.items()))
    await player.slash(channel, "party add", hero=hero, **{"class": hero_class})
    *earlier, panel = channel.history()
    for message in earlier:
        await message.delete()
    await player.click(panel, label=f"Start {QUEST}")
    await player.click(channel.history()[-1], label="Serena")


async def set_table(
    player: simcord.MemberActor, channel: simcord.ChannelHandle, commands: Commands
) -> None:
    """Run the set-up commands, and keep only the last one's messages in the channel."""
    *preparations, (last, last_options) = commands
    for command, options in preparations:
        await player.slash(channel, command, **options)
    for message in channel.history():
        await message.delete()
    await player.slash(channel, last, **last_options)


async def open_table(
    player: simcord.MemberActor,
    channel: simcord.ChannelHandle,
    ally: str,
    with_map: bool,
    plain: bool,
    both_sides: bool = True,
) -> None:
    if plain:
        await set_table(player, channel, opening(ally, with_map))
    elif both_sides:
        await choose_by_post(player, channel)
        await set_table(player, channel, quest_opening(player))
    else:
        await start_against_the_bot(player, channel)


async def keep_current(page: simcord.Preview, channel: simcord.ChannelHandle) -> None:
    """Refresh the page whenever a browser tab is behind the channel.

    By itself it redraws only after its own clicks, and would miss what the bot sends later.
    It is never refreshed without need, because it then drops clicks until the tab has caught up.
    """
    drawn: dict[str, list[object]] = {}
    draw = page._publish

    def contents() -> list[object]:
        return [(m.id, m.edited_at, m.content, repr(m.components)) for m in channel.history()]

    def draw_and_remember(tab: Any, **options: Any) -> None:
        draw(tab, **options)
        drawn[tab.id] = contents()

    page._publish = draw_and_remember  # type: ignore[method-assign,assignment]
    while True:
        await asyncio.sleep(WATCH_EVERY)
        latest = contents()
        tabs = (tab for tab in page._pages.values() if tab is not page._python)
        if any(drawn.get(tab.id) != latest for tab in tabs):
            # Refused while a player's action is under way; the next look tries again.
            with contextlib.suppress(simcord.SetupError):
                await page.refresh()


def keep_room_for_pictures() -> None:
    """Mends simcord's page, which redraws a message as one of its menus opens.

    Its picture then has no height for a moment, so the page jumps and the last menu closes again.
    The same style lets the topic, which says whom you play, wrap on a phone.
    """
    serve_file = PreviewServer._static

    async def with_our_style(server: PreviewServer, request: web.Request) -> web.Response:
        response: web.Response = await serve_file(server, request)
        if request.path == "/preview.css":
            response.text = f"{response.text}\n{PAGE_STYLE}"
        return response

    PreviewServer._static = with_our_style  # type: ignore[method-assign,assignment]


async def serve(
    bot: discord.Client,
    ally: str,
    with_map: bool,
    port: int | None,
    open_browser: bool,
    plain: bool = True,
    both_sides: bool = True,
) -> None:
    role = BOTH_SIDES if plain or both_sides else AGAINST_THE_BOT
    keep_room_for_pictures()
    async with simcord.run(bot, shard_count=1) as env:
        try:
            guild = env.create_guild("Demo")
            channel = guild.create_text_channel("labyrinth-of-ruin", topic=role)
            player, guest = (
                guild.add_member(env.create_user(name)) for name in ("Player", "Guest")
            )
            await env.settle()
            await open_table(player, channel, ally, with_map, plain, both_sides)
            async with env.preview(
                channel, viewers=[player, guest], layout="channel", port=port
            ) as page:
                print(f"The demo is at {page.url}")
                print(role)
                print("Press its buttons, or type / for commands. Ctrl-C stops it.", flush=True)
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, page.url)
                watcher = asyncio.create_task(keep_current(page, channel))
                try:
                    await page.wait_closed()
                finally:
                    watcher.cancel()
        finally:
            await bot.close()
