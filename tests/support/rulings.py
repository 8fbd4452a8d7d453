"""Shortcuts for the tests of published rulings."""

from msgspec import structs

from rules.moves.play import rounds
from tests.support.scene import Scene

FAIL = ("gray 3", "black 4")
PASS = ("gray 0", "black 0")
SURGE = "blue 2r2h1s"
FEAT, ABILITY = "Heroic feat", "Hero ability"


def sturdy(heroes, ally="", zombies="", **more):
    """A scene with minion zombies that outlast any attack. They are Zo1, Zo2 and so on."""
    scene = Scene(heroes, ally, monsters={"Zombie": zombies} if zombies else (), **more)
    for zombie in scene.game.monsters:
        zombie.changes = structs.replace(zombie.changes, health=30)
    return scene


def monster_damage(scene):
    return [monster.damage for monster in scene.game.monsters]


def finish(scene, *labels):
    """Resolve the attack, unless a miss has ended it already."""
    if scene.game.quest.attack:
        scene.resolve(*labels)


def start_overlords_turn(scene):
    """Stop at its start, where cards such as Dark Charm are played. The scene has no ally."""
    if scene.game.turn:
        scene.play(rounds.EndTurn())
    scene.play(rounds.EndHeroes())


def charm(scene, hero, *labels):
    """The hero fails Dark Charm's test. Other dice are loaded after this or go unloaded."""
    start_overlords_turn(scene)
    scene.dice.load(*FAIL)
    return scene.play_card("Dark Charm", hero, *labels)


def facing(*hand, hero="Grisban", build="Knight", zombies="B1", **more):
    """A hero at A1 beside a sturdy zombie, and these cards in the overlord's hand."""
    scene = sturdy({hero: build}, zombies=zombies, **{hero: "A1"} | more)
    scene.deal(*hand)
    return scene
