"""The overlord's turn, by buttons alone."""

HEROES = ("Ashrian", "Grisban", "Jain", "Tarha")
HALL = b"""\
EE.#....
EE.#....
...#....
........
........
........
"""


async def test_five_goblins_that_each_move_and_attack_take_twelve_clicks(server):
    room = await server.room.start(heroes=HEROES)
    await room.slash("map load", file=("hall.txt", HALL))
    for label in ("Place the party", "Add monsters", "Goblin Archer", "4 minions and 1", "E2"):
        await room.click(label)
    for label in ("All done", "Skip Serena"):
        await room.click(label)
    before = [monster.spaces for monster in (await room.game()).monsters]
    await room.click("Activate Goblin Archer", by=server.olga)
    for target in ("Grisban", "Grisban", "Widow", "Widow", "Jain"):
        await room.click(target, by=server.olga)
        await room.click("Best", by=server.olga)
    await room.click("End the overlord", by=server.olga)
    game = await room.game()
    assert game.quest.round == 2
    assert server.dice.rolled.count("blue") == 5
    assert [m.spaces != was for m, was in zip(game.monsters, before, strict=True)] == [True] * 5
