"""Which monster is up next."""

from rules.moves.play.attack_roll import Resolve
from rules.turns import monster_groups
from tests.support.overlord import FAIL
from tests.support.scene import Scene


def test_a_spent_once_a_round_ability_does_not_keep_its_monster_up():
    scene = Scene({"Grisban": ""}, monsters={"Wraith": "B1 F5"}, Grisban="A1")
    first, second = scene.game.monsters
    scene.attack(first.id, "Grisban")
    if scene.game.quest.attack:
        scene.play(Resolve())
    assert monster_groups.up_next(scene.game).id == first.id
    scene.dice.load(*FAIL)
    scene.use(first.id, "Death Cry", "Doomed")
    scene.game.turn.more_actions = 1
    assert monster_groups.up_next(scene.game).id == second.id
