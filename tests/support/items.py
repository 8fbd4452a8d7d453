"""Grisban with some items, beside a zombie."""

from msgspec import structs

from tests.support.scene import HALL, Scene


def holding(*items, hero="Grisban", zombies="C2", ally="", **more):
    """The hero stands in B2, by default next to a zombie that can take any one attack."""
    monsters = {"Zombie": zombies}
    if more.get("map", HALL) is not None:
        more[hero] = "B2"
    scene = Scene({hero: ""}, ally, monsters=monsters, **more)
    scene.equip(hero, *items)
    for zombie in scene.game.monsters:
        zombie.changes = structs.replace(zombie.changes, health=30)
    return scene


def strike(scene, rolled, *surges, target="Zo1", **more):
    """Grisban's attack with a given roll. Returns the damage that the target gains."""
    before = scene[target].damage
    scene.attack("Grisban", target, rolled=rolled, **more)
    for surge in surges:
        scene.surge(surge)
    scene.resolve()
    return scene[target].damage - before


def attack_dice(scene, **more):
    scene.dice.rolled.clear()
    scene.attack("Grisban", "Zo1", **more)
    scene.resolve()
    return " ".join(die for die in scene.dice.rolled if not die.defends)


def bitten(*items, dice=(), **more):
    """A zombie's open attack on Grisban: 4 hearts against no shields, unless `dice` say more."""
    scene = holding(*items, **more)
    scene.dice.load(*dice)
    scene.attack("Zo1", "Grisban")
    return scene


def damage_taken(scene):
    scene.resolve()
    return scene["Grisban"].damage


def sheet(*items, hero="Grisban"):
    scene = holding(*items, hero=hero)
    return scene.game.sheet(scene[hero])
