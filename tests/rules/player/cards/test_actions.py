from rules.moves.play.use_power import UsePower
from tests.support.card_player import action_worths, answer_all, play
from tests.support.movers import scene_with
from tests.support.scene import Scene


def test_the_ally_heals_only_where_someone_is_hurt_and_walks_there_to_do_it():
    scene = Scene({"Grisban": ""}, "Serena", Grisban="D1", Serena="A1")
    assert action_worths(scene, "Serena", "Grisban") == {}
    scene["Grisban"].damage = 8
    [(card, space)] = action_worths(scene, "Serena", "Grisban")
    assert card == "Soothing Spirit"
    assert space in ("C1", "C2")


def test_a_card_counts_what_it_sets_off():
    def worth(ally):
        scene = Scene({"Grisban": ""}, ally, monsters={"Zombie": "C1"}, Grisban="B1", Serena="A1")
        scene["Grisban"].damage = 4
        return action_worths(scene, "Serena", "Grisban")["Soothing Spirit"]

    assert worth("Serena: Aura of Might") > worth("Serena") + 1


def test_blast_is_worth_more_among_enemies_and_less_among_friends():
    def worth(zombies, friend):
        heroes = {"Tarha": "Runemaster: Exploding Rune", "Grisban": ""}
        scene = Scene(heroes, monsters={"Zombie": zombies}, Tarha="A1", Grisban=friend)
        return action_worths(scene, "Tarha").get("Exploding Rune", 0)

    assert worth("C1 D1", "L8") > worth("C1", "L8") > worth("C1", "D1")


def test_a_feat_is_kept_for_a_moment_that_is_worth_it():
    scene = Scene({"Avric": "", "Grisban": ""}, Avric="A1", Grisban="B1")
    scene["Grisban"].damage = 2
    assert "Heroic feat" not in action_worths(scene, "Avric")
    scene["Grisban"].damage = scene["Avric"].damage = 9
    assert action_worths(scene, "Avric")["Heroic feat"] > 3


def test_a_card_that_moves_and_then_attacks_goes_next_to_an_enemy():
    scene = Scene({"Grisban": "Berserker: Charge"}, monsters={"Zombie": "E1"}, Grisban="A1")
    assert action_worths(scene, "Grisban")["Charge"] > 1
    play(scene, "Grisban", UsePower(scene["Grisban"].id, "Charge"))
    answer_all(scene)
    assert scene["Zombie"].defeated


def test_a_monster_heals_the_friend_who_needs_it_most():
    monsters = {"Flesh Moulder master": "A1", "Ettin": "B1 B3"}
    scene = Scene({"Grisban": ""}, monsters=monsters, Grisban="J1")
    healer, scratched, wounded = scene.game.monsters
    scratched.damage, wounded.damage = 1, 4
    scene.start(healer.id)
    assert action_worths(scene, healer.id)["Heal"] > 1
    play(scene, None, UsePower(healer.id, "Heal"))
    answer_all(scene)
    assert [monster.damage for monster in scene.game.monsters] == [0, 1, 2]


def test_a_familiar_is_not_summoned_while_it_is_out():
    scene = Scene({"Tarha": "Necromancer"}, monsters={"Zombie": "D1"}, Tarha="A1")
    assert action_worths(scene, "Tarha")["Raise Dead"] > 2
    play(scene, "Tarha", UsePower(scene["Tarha"].id, "Raise Dead"))
    answer_all(scene)
    assert scene.at("Reanimate") in ("B1", "B2")
    assert "Raise Dead" not in action_worths(scene, "Tarha")


def test_an_action_is_not_spent_on_less_movement_than_a_move_action_gives():
    scene = Scene({"Avric": "Disciple: Time of Need"}, monsters={"Zombie": "L1"}, Avric="A1")
    assert "Time of Need" not in action_worths(scene, "Avric")


def test_a_verb_without_a_price_is_worth_nothing():
    scene = scene_with(
        '{ when = "action", effects = [{ do = "say", text = "Sing." }] }', Grisban="A1"
    )
    assert action_worths(scene, "Grisban") == {}


def test_easy_overlooks_a_card_in_most_rounds_normal_in_a_few_and_hard_never():
    scene = Scene({"Grisban": "Berserker"}, monsters={"Zombie": "B1"}, Grisban="A1")
    used = {"easy": 0, "normal": 0, "hard": 0}
    for scene.game.quest.round in range(1, 21):
        for level in used:
            used[level] += "Rage" in action_worths(scene, "Grisban", level=level)
    assert 0 < used["easy"] < 10 < used["normal"] < used["hard"] == 20
