import msgspec
import pytest

from rules.cards.schema.power_types import BoostVerb
from rules.cards.values import Condition
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.attack_roll import Resolve
from rules.moves.play.use_power import UsePower
from rules.player import cards
from rules.player.cards import rolled_attack
from rules.player.cards.imagined_game import ImaginedGame
from rules.state.steps import Scope
from tests.support.card_player import answer_all, play, thinking
from tests.support.movers import scene_with
from tests.support.scene import Scene

BLAST = '{ stat = "option", surge = { area = "blast" } }'


def attack(scene, attacker, target, *faces):
    scene.dice.load(*faces)
    if scene[attacker].is_monster:
        scene.to_overlord()
    seat = None if scene[attacker].is_monster else attacker
    play(scene, seat, DeclareAttack(scene[attacker].id, target=scene[target].id))


def test_plain_surges_take_one_move():
    scene = Scene({"Grisban": "Berserker"}, monsters={"Ettin": "B1"}, Grisban="A1")
    attack(scene, "Grisban", "Ettin", "blue 2r2h1s")
    assert answer_all(scene) == [Resolve(best=True)]


@pytest.mark.parametrize(("zombies", "hurt"), [("B1 C1 C2", 3), ("B1", 1)])
def test_a_blast_surge_is_spent_only_if_it_catches_more_enemies_than_friends(zombies, hurt):
    scene = scene_with(modifiers=BLAST, monsters={"Zombie": zombies}, Grisban="A1")
    scene.equip("Grisban", "Chipped Greataxe")
    attack(scene, "Grisban", scene.game.monsters[0].id, "blue 2r2h1s")
    answer_all(scene)
    assert sum(f.defeated for f in scene.game.figures) == hurt
    assert bool(scene["Grisban"].damage) == (hurt > 1)


def test_a_surge_with_effects_is_spent_when_damage_would_be_wasted():
    scene = Scene({"Syndrael": "Knight: Shield Slam"}, monsters={"Zombie": "B1 A2"}, Syndrael="A1")
    attack(scene, "Syndrael", scene.game.monsters[0].id, "blue 2r2h1s")
    answer_all(scene)
    [survivor] = scene.game.monsters
    assert survivor.conditions == [Condition.STUNNED]


@pytest.mark.parametrize(("gray", "fatigue"), [("gray 3", 1), ("gray 1", 3)])
def test_a_defense_is_paid_for_only_while_it_stops_damage(gray, fatigue):
    scene = Scene({"Leoric": "Runemaster: Ghost Armor"}, monsters={"Ettin": "B1"}, Leoric="A1")
    scene.table.settings.reactions = True
    attack(scene, "Ettin", "Leoric", "red 3h", gray)
    answer_all(scene)
    assert (scene["Leoric"].damage, scene["Leoric"].fatigue) == (0, fatigue)


def test_a_seat_leaves_another_seats_attack_alone():
    heroes = {"Grisban": "Berserker", "Jain": ""}
    scene = Scene(heroes, monsters={"Ettin": "B1"}, Grisban="A1", Jain="A2")
    attack(scene, "Grisban", "Ettin")
    assert cards.answer(thinking(scene, "Jain")) is None
    assert cards.answer(thinking(scene)) is None


def use_trick(effects, **more):
    scene = scene_with(f'{{ when = "action", effects = [{effects}] }}', Grisban="A1", **more)
    play(scene, "Grisban", UsePower(scene["Grisban"].id, "Trick"))
    answer_all(scene)
    return scene


def test_the_other_side_chooses_the_option_that_hurts_it_least():
    def option(damage):
        suffer = f'{{ do = "suffer", who = {{ side = "monster" }}, damage = {damage} }}'
        return f'{{ label = "{damage}", effects = [{suffer}] }}'

    options = f"options = [{option(2)}, {option(1)}, {option(3)}]"
    for by, damage in (("heroes", 3), ("overlord", 1)):
        scene = use_trick(f'{{ do = "choose", by = "{by}", {options} }}', monsters={"Ettin": "C1"})
        assert scene["Ettin"].damage == damage


def test_of_several_figures_only_those_that_gain_are_picked():
    who = "{ within = 3, pick = 3, optional = true }"
    scene = use_trick(f'{{ do = "suffer", who = {who}, damage = 1 }}', monsters={"Zombie": "B1 B2"})
    assert [zombie.damage for zombie in scene.game.monsters] == [1, 1]
    assert scene["Grisban"].damage == 0


def test_no_more_is_paid_than_the_defeat_needs():
    scene = use_trick(
        '{ do = "remember", as = "paid", up_to = 4 }, { do = "suffer", fatigue = "paid" }, '
        '{ do = "suffer", who = { side = "monster" }, damage = "paid" }',
        monsters={"Zombie": "B1"},
    )
    assert (scene["Zombie"].defeated, scene["Grisban"].fatigue) == (True, 3)


def test_an_enemy_is_pushed_into_lava():
    scene = use_trick(
        '{ do = "move", who = { side = "monster" }, spaces = 1 }',
        monsters={"Zombie master": "B1"},
        map=". . .\n. . L",
    )
    assert scene.at("Zombie master") == "C2"


@pytest.mark.parametrize(("amount", "damage"), [(1, 3), ("fatigue", 1), (-2, 0), (20, 12)])
def test_a_granted_surge_is_priced_with_the_damage_that_the_rules_give_it(amount, damage):
    scene = Scene({"Grisban": "Berserker"}, monsters={"Ettin": "B1"}, Grisban="A1")
    scene["Grisban"].fatigue = 1
    attack(scene, "Grisban", "Ettin", "blue 2r2h1s")
    written = {"do": "boost", "stat": "option", "amount": amount, "surge": {"damage": 3}}
    hero = [scene["Grisban"].id]
    now = ImaginedGame.of(scene.game, Scope(roles={"owner": hero, "subject": hero}))
    boosted = rolled_attack.boosted(msgspec.convert(written, BoostVerb), now, now.attack)
    assert boosted.surges[-1].damage == damage
