import pytest

from rules.api import Command
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.rounds import EndTurn
from rules.moves.play.use_power import UsePower
from rules.player import free_cards
from tests.support.card_player import answer_all, free_move, play, thinking
from tests.support.movers import scene_with
from tests.support.scene import Scene


def test_a_free_heal_passes_over_the_healthy_and_goes_to_the_worst_hurt():
    scene = Scene({"Avric": "Disciple", "Grisban": ""}, Avric="A1", Grisban="B1")
    scene.start("Avric")
    assert free_move(scene, "Avric") is None
    scene["Avric"].damage, scene["Grisban"].damage = 2, 9
    play(scene, "Avric", free_move(scene, "Avric"))
    answer_all(scene)
    assert (scene["Avric"].damage, scene["Grisban"].damage) == (2, 7)


def test_a_bonus_against_one_enemy_waits_for_an_attack_and_names_its_target():
    scene = Scene({"Syndrael": "Knight: Challenge"}, monsters={"Zombie": "B1 B2"}, Syndrael="A1")
    scene.start("Syndrael")
    hero, target = scene["Syndrael"], scene.game.monsters[1]
    assert getattr(free_move(scene, "Syndrael"), "card", "") != "Challenge"
    move = free_move(scene, "Syndrael", DeclareAttack(hero.id, target=target.id))
    assert move == UsePower(hero.id, "Challenge", targets=target.name)


@pytest.mark.parametrize(
    ("cost", "effects", "uses"),
    [
        ("", '{ do = "token", name = "luck" }', 0),
        ("fatigue = 1,", '{ do = "token", name = "luck" }, { do = "recover", fatigue = 1 }', 0),
        (
            "exhaust = true,",
            '{ do = "token", name = "luck" }, { do = "refresh", card = "Trick" }',
            0,
        ),
        ("fatigue = 1,", '{ do = "token", name = "luck", amount = 3 }', 4),
        ('once = "turn",', '{ do = "token", name = "luck" }', 1),
    ],
)
def test_a_free_power_is_used_only_if_it_runs_out(cost, effects, uses):
    scene = scene_with(f'{{ when = "own turn", {cost} effects = [{effects}] }}', Grisban="A1")
    scene.start("Grisban")
    for _ in range(uses):
        play(scene, "Grisban", free_move(scene, "Grisban"))
    assert free_move(scene, "Grisban") is None


@pytest.mark.parametrize(("damage", "hides"), [(0, False), (8, True)])
def test_an_ally_hides_from_monsters_once_it_is_badly_hurt(damage, hides):
    scene = Scene({"Grisban": ""}, "Raythen: Night Prowler", monsters={"Zombie": "C1 C2"})
    scene.put("Grisban", "A4")
    scene.put("Raythen", "A1")
    scene["Raythen"].damage = damage
    scene.start("Raythen")
    plan = Command(EndTurn(scene["Raythen"].id))
    assert bool(free_cards.free_move(thinking(scene, "Grisban"), plan)) == hides
