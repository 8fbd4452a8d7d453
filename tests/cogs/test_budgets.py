"""What play costs in clicks, counted as they reach the real bot."""

from contextlib import asynccontextmanager

import pytest
from discord import InteractionType

from tests.support.server import labels_of

HEROES = ("Ashrian", "Grisban", "Jain", "Tarha")
HALL = b"""\
EE.#....
EE.#....
...#....
........
........
........
"""
YARD = b"""\
EE......
EE......
........
........
........
figure  Zombie  E1 E2
figure  Ettin  D4-E5
figure  Ettin master  F3-G4
"""


@asynccontextmanager
async def budget(server, clicks):
    """The block takes no more clicks than this, and no command or form."""
    seen = []

    async def count(interaction):
        seen.append(interaction.type)

    server.bot.add_listener(count, "on_interaction")
    yield
    assert set(seen) == {InteractionType.component}
    assert len(seen) <= clicks


async def on_a_map(server, drawing):
    room = await server.room.start(heroes=HEROES)
    await room.slash("map load", file=("map.txt", drawing))
    await room.click("Place the party")
    return room


async def armed_in_the_yard(server):
    room = await on_a_map(server, YARD)
    for hero in HEROES:
        await room.slash("figure set", figure=hero, weapon="chipped")
    return room


async def attack(room, targets, by=None):
    """Take the first attack that the panel offers on one of `targets`."""
    label = next(x for x in labels_of(room.panel) if x.startswith(targets) and "from" in x)
    await room.click(label, by=by)
    await room.click("Best", by=by)


async def test_a_live_four_hero_round_takes_seven_clicks(server):
    room = await server.room.start(heroes=HEROES)
    await room.slash("settings", dice="table")
    async with budget(server, 7):
        for label in ("Ashrian done", "Serena: Move", "Serena: Attack"):
            await room.click(label)
        assert "melee, blue green green · ⚡ +1 heart · ⚡ Stunned" in room.text
        for label in ("Grisban", "Jain", "Widow Tarha", "End the overlord"):
            await room.click(label)
    assert "Round 2" in room.text
    assert server.dice.rolled == []


@pytest.mark.parametrize(("name", "start"), [("Serena", "Activate Serena"), ("Jain", "Jain")])
async def test_a_move_and_an_attack_take_four_clicks(server, name, start):
    room = await armed_in_the_yard(server)
    before = (await room.game()).find(name).spaces
    server.dice.load("blue 2r2h1s")
    async with budget(server, 4):
        await room.click(start)
        await attack(room, "Zombie")
        if (await room.game()).turn:
            await room.click(next(x for x in labels_of(room.panel) if x.endswith(" done")))
    game = await room.game()
    assert game.find(name).spaces != before
    assert game.find(name).acted
    assert any(figure.damage or figure.defeated for figure in game.figures if figure.is_monster)


async def test_five_goblins_that_each_move_and_attack_take_twelve_clicks(server):
    room = await on_a_map(server, HALL)
    for label in ("Add monsters", "Goblin Archer", "4 minions and 1", "E2"):
        await room.click(label)
    for label in ("All done", "Skip Serena"):
        await room.click(label)
    before = [monster.spaces for monster in (await room.game()).monsters]
    async with budget(server, 12):
        await room.click("Activate Goblin Archer", by=server.olga)
        for target in ("Grisban", "Grisban", "Widow", "Widow", "Jain"):
            await attack(room, target, by=server.olga)
        await room.click("End the overlord", by=server.olga)
    game = await room.game()
    assert game.quest.round == 2
    assert server.dice.rolled.count("blue") == 5
    assert [m.spaces != was for m, was in zip(game.monsters, before, strict=True)] == [True] * 5


async def test_a_round_by_post_in_which_everyone_attacks_takes_forty_five_clicks(server):
    room = await armed_in_the_yard(server)
    for monster in (await room.game()).monsters:
        await room.slash("figure set", figure=monster.name, **{"max-health": 30})
    monsters, party = ("Zombie", "Ettin"), ("Ashrian", "Grisban", "Jain", "Widow", "Serena")
    async with budget(server, 45):
        await room.click("Activate Serena")
        await attack(room, monsters)
        for hero in party[:4]:
            await room.click(hero)
            await attack(room, monsters)
            if (await room.game()).turn:
                await room.click(next(x for x in labels_of(room.panel) if x.endswith(" done")))
        for group in monsters:
            await room.click(f"Activate {group}", by=server.olga)
            for _ in range(2):
                await attack(room, party, by=server.olga)
        await room.click("End the overlord", by=server.olga)
    assert (await room.game()).quest.round == 2
    assert server.dice.rolled.count("blue") == 9
