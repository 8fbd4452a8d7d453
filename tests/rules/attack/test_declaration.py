import msgspec
import pytest

from cogs.panel.panel import offers
from rules.cards.schema.power_types import Power
from rules.cards.schema.sheet import Stats
from rules.cards.values import Attribute
from rules.moves.campaign.quest import StartQuest
from rules.moves.manual.damage import AttributeTest, Damage, SufferFatigue
from rules.moves.manual.figures import AddFigure, AddMonsters, RemoveFigure, SetFigure
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.attack_roll import (
    AddToRoll,
    EnterDamage,
    Reroll,
    Resolve,
    SetDistance,
    SpendSurge,
)
from rules.moves.play.rounds import EndTurn, Hold, Resume
from rules.state import MAX_TARGETS
from rules.state.steps import LastingEffect, Scope
from tests.support.game import ALLY, OLGA, Play


@pytest.fixture
def play():
    play = Play(heroes=4)
    play.do(AddMonsters("ettin"))
    return play


def swing(weapon, target="EtM", **more):
    return DeclareAttack("Grisban", weapon, target, **more)


@pytest.mark.parametrize(
    ("heroes", "labels"), [(2, "Ga1 Ga2 GaM"), (3, "Ga1 Ga2 Ga3 GaM"), (4, "Ga1 Ga2 Ga3 Ga4 GaM")]
)
def test_group_size_counts_heroes_only(heroes, labels):
    play = Play(heroes=heroes)
    play.do(AddFigure("Farmer", "villager"))
    play.do(AddMonsters("Goblin Archers"))
    assert " ".join(monster.label for monster in play.game.monsters) == labels


def test_reinforcements_respect_the_group_and_take_free_labels_but_new_ids(play):
    old = play["Et1"].id
    assert play.refused(AddMonsters("ettin", minions=1), "limit is 1 minion").rule == "OL-8"
    play.do(Damage("Et1", 5))
    play.do(AddMonsters("ettin"))
    assert (play.health("Et1"), play["Et1"].id > old) == (5, True)


def test_lieutenant_serena_is_told_apart_from_the_ally():
    play = Play(start=False)
    play.do(StartQuest("Fountain of Insight"))
    play.do(AddMonsters("serena"))
    assert play.game.show(play["serena"]) == "Serena 10/10"
    assert play.game.show(play["serena lieutenant"]) == "Serena (lieutenant) 8/8"
    assert "Serena (lieutenant)" in play.do(DeclareAttack(ALLY, target="serena"))


def test_a_miss_loses_its_surges(play):
    play.do(SufferFatigue("Grisban", 1))
    play.dice.load("blue X", "red 3h1s")
    play.do(swing("greataxe chipped"))
    play.refused(SpendSurge("fatigue"), "missed")
    assert "a miss" in play.do(Resolve(best=True))
    assert (play["Grisban"].fatigue, play["EtM"].damage) == (1, 0)


def test_a_hero_spends_one_surge_on_fatigue_and_an_ally_cannot(play):
    play.do(SufferFatigue("Grisban", 2))
    play.do(swing("bare hands", rolled="1 heart 2 surges"))
    play.do(Resolve(best=True))
    assert play["Grisban"].fatigue == 1
    play.do(EndTurn("Grisban"))
    play.do(DeclareAttack(ALLY, target="EtM", rolled="1 heart 2 surges"))
    play.refused(SpendSurge("fatigue"), "no surge ability")


def test_pierce_adds_up_and_spare_pierce_gives_nothing(play):
    play.do(swing("bearded axe", rolled="2 hearts 1 surge 1 shield"))
    play.do(SpendSurge("pierce"))
    play.do(Resolve())
    # The axe itself adds 2 once no shield is left.
    assert play["EtM"].damage == 2 + 2


def test_equal_surge_abilities_each_work_once(play):
    play.do(swing("chipped", rolled="1 heart 3 surges 0 shields"))
    play.do(SpendSurge("heart"))
    play.do(SpendSurge("heart"))
    play.do(Resolve())
    assert play["EtM"].damage == 3


@pytest.mark.parametrize(("shields", "conditions"), [(1, ["stunned"]), (2, [])])
def test_a_condition_needs_damage(play, shields, conditions):
    play.do(DeclareAttack(ALLY, target="EtM", rolled=f"2 hearts 1 surge {shields} shields"))
    play.do(SpendSurge("stun"))
    play.do(Resolve())
    assert play["EtM"].conditions == conditions


@pytest.mark.parametrize(("distance", "damage"), [(3, 4), (5, 2), (6, 0)])
def test_the_best_spend_buys_range_only_when_that_makes_the_hit(play, distance, damage):
    play.do(swing("elm greatbow", distance=distance, rolled="2 hearts 1 surge 3 range 0 shields"))
    play.do(Resolve(best=True))
    assert play["EtM"].damage == damage


def test_the_best_spend_wastes_no_condition_on_the_dead_nor_damage_on_a_wall(play):
    play.do(DeclareAttack(ALLY, target="Et1", rolled="4 hearts 1 surge 0 shields"))
    assert play.offered()[0] == "Best: +1 heart → 5 damage"
    play.do(AddToRoll(shields=5))
    assert play.offered()[0] == "Best: 0 damage"


def test_either_side_changes_the_roll_while_it_is_open(play):
    play.dice.load("blue X", "blue 2r2h1s", "gray 3", "gray 1", "gray 1")
    play.do(DeclareAttack(ALLY, target="EtM"))
    play.refused(EndTurn(ALLY), "still open")
    play.do(Reroll("blue"))
    play.do(SpendSurge(0))
    play.answer(Reroll("grey"), "Ettin master’s gray (3")
    assert "Choose again" in play.do(AddToRoll(surges=-1, shields=1), OLGA)
    play.do(AddToRoll(hearts=2, pool="green"))
    play.refused(Resolve(), "hero player’s", OLGA)
    play.do(Resolve())
    assert play["EtM"].damage == (2 + 1 + 1 + 2 + 1) - (1 + 1 + 1)


def test_distance_on_trust_can_be_given_after_the_roll(play):
    play.do(swing("sling"))
    play.do(SetDistance(4))
    assert "range 3 falls short of 4" in play.do(Resolve())


def test_blast_affects_each_neighbour_once_with_its_own_defense():
    play = Play(heroes=4, map=". . . . . .\n" * 4 + "figure Zombie D2\nfigure Ettin E1-F2")
    play.place(Grisban="A2", Serena="D3", Jain="F4", Ashrian="A3", Tarha="A4")
    play.dice.load("blue 6r1h1s", "red 1h", "yellow 1r1s", "brown 0", "brown 2", "gray 1")
    play.do(swing("dwarven firebomb", "Zo1"))
    for surge in ("blast", "blast", "blast", "stun"):
        play.do(SpendSurge(surge))
    play.do(Resolve())
    found = {
        f.label: (f.damage, f.conditions)
        for f in play.game.figures
        if f.label not in ("Ash", "Wid")
    }
    assert found == {
        "Zo1": (2, ["stunned"]),
        "Et1": (1, ["stunned"]),
        "Ser": (0, []),
        "Gri": (0, []),
        "Jai": (0, []),
    }
    assert play.dice.rolled.count("gray") == 2


def test_blast_on_trust_asks_who_is_caught_the_attacker_included(play):
    play.dice.load("blue 2r2h1s")
    play.do(swing("lightning strike"))
    play.answer(SpendSurge("blast"), ["Grisban"])
    play.do(Resolve())
    assert (play["Grisban"].damage, play["EtM"].damage) == (6, 6)


def test_mend_heals_the_attacker_and_the_ally_defends_as_a_hero(play):
    play.do(AddMonsters("flesh moulder"))
    play.do(Damage("FmM", 3))
    play.to_overlord()
    play.dice.load("blue 2r2h1s", "brown 1")
    play.do(DeclareAttack("FmM", target="ally"), OLGA)
    play.do(SpendSurge("mend"), OLGA)
    play.do(Resolve(), OLGA)
    assert (play["FmM"].damage, play.ally.damage) == (1, 3)


def test_doomed_from_this_attack_already_counts(play):
    play.do(AddMonsters("zachareth"))
    play.do(DeclareAttack("Baron", target="Grisban", rolled="2 hearts 1 surge 0 shields"), OLGA)
    play.do(SpendSurge("subdue"), OLGA)
    play.answer(Resolve(), "Doomed", by=OLGA)
    assert play["Grisban"].damage == 3


def test_pincer_attack_strikes_two_and_immobilizes_those_it_hurts(play):
    play.do(AddMonsters("arachyura"))
    pincer = DeclareAttack("ArM", "pincer", "Jain", "Tarha", rolled="2 hearts 2 shields 1 shield")
    play.do(pincer, OLGA)
    play.do(Resolve(), OLGA)
    assert (play["Jain"].conditions, play["Tarha"].conditions) == ([], ["immobilized"])


def test_an_attack_ends_with_its_attacker_and_survives_its_target(play):
    play.do(swing("chipped", "Et1"))
    play.do(RemoveFigure("Et1"))
    assert "is dealt 4 damage" in play.do(Resolve())
    play.do(swing("chipped"))
    play.do(Damage("Grisban", 14))
    assert (play.game.quest.attack, play["EtM"].damage) == (None, 0)


def test_only_standing_enemies_can_be_attacked(play):
    play.refused(DeclareAttack(ALLY, target="Jain"), "not an enemy")
    play.do(Damage("Jain", 8))
    play.refused(DeclareAttack("EtM", target="Jain"), "knocked out", OLGA, anyway=True)


def test_a_heros_weapon_is_asked_for_once_and_armor_counts(play):
    play.answer(swing(""), "Steel Broadsword")
    play.do(Resolve())
    told = play.do(swing(""))
    assert "with Steel Broadsword" in told
    assert "Reminder" not in told
    play.do(SetFigure("Jain", armor="chainmail"))
    sheet = play.game.sheet(play["Jain"])
    assert (sheet.defense, sheet.speed) == ("gray gray", 4)


@pytest.mark.parametrize("own_dice", [False, True])
def test_an_ability_is_recalled_only_where_the_bot_does_not_apply_it(own_dice):
    play = Play(heroes=4, own_dice=own_dice)
    play.do(AddMonsters("shadow dragon"))
    assert ("Reminder, Shadow" in play.do(swing("chipped", "SdM"))) == own_dice


def test_a_monster_of_another_expansion_is_asked_about_once_and_fails_tests(play):
    play.do(AddFigure("Kobold", count=2, stats=Stats(speed=3)))
    play.answer(swing("chipped", "Ko2"), "brown")
    play.answer(Resolve(), "9")
    play.do(swing("chipped", "Ko2"))
    play.do(Resolve())
    assert play.health("Ko2") == 1
    assert "has no Might, and fails" in play.do(AttributeTest("Ko1", Attribute.MIGHT))


@pytest.mark.parametrize(("monster", "twice"), [("Vr1", False), ("VrM", True)])
def test_a_monsters_second_attack_is_noted_and_not_offered_without_ravage(play, monster, twice):
    play.do(AddMonsters("volucrix"))
    play.to_overlord()
    play.do(DeclareAttack(monster, target="Jain", rolled="miss"), OLGA)
    play.do(Resolve(), OLGA)
    moves = [offer.move for group in offers(play.table) for offer in group.offers]
    assert (play[monster].id in {m.actor for m in moves if isinstance(m, DeclareAttack)}) == twice
    assert ("second attack" in play.do(DeclareAttack(monster, target="Jain"), OLGA)) != twice


def test_an_untracked_target_defends_by_its_card_and_a_wrong_label_is_refused(play):
    play.refused(DeclareAttack(ALLY, target="et3"), "No monster has the label")
    play.do(DeclareAttack(ALLY, target="Merriod master"))
    assert play.dice.rolled[-1] == "black"


def test_an_added_miss_can_be_taken_back(play):
    play.do(swing("chipped"))
    play.do(AddToRoll(miss=True))
    play.do(AddToRoll(miss=False))
    play.do(Resolve())
    assert play["EtM"].damage == 4


def test_a_table_with_its_own_dice_is_told_the_defense_and_is_never_rolled_for():
    play = Play(own_dice=True)
    play.do(AddMonsters("zombie"))
    assert "defends with brown. Choose" in play.do(DeclareAttack("Ashrian", target="Zo1"))
    play.do(DeclareAttack("Ashrian", "sling", "Zo1", rolled="1 heart 0 shields"))
    play.refused(AddToRoll(pool="red"), "its own dice")


def test_wither_makes_the_target_suffer_fatigue():
    play = Play(start=False)
    play.do(StartQuest("Test Quest", act=2))
    play.do(AddMonsters("Merick"))
    play.to_overlord()
    play.do(DeclareAttack("Merick", target="Ashrian", rolled="2 hearts 1 surge 0 shields"), OLGA)
    play.do(SpendSurge("Wither"), OLGA)
    play.do(Resolve(), OLGA)
    assert (play["Ashrian"].damage, play["Ashrian"].fatigue) == (2, 1)


def test_blood_call_recovers_the_damage_dealt():
    play = Play()
    play.do(AddMonsters("Eliza"))
    play.do(Damage("Eliza", 5))
    play.to_overlord()
    play.do(DeclareAttack("Eliza", target="Ashrian", rolled="3 hearts 1 surge 1 shield"), OLGA)
    play.do(SpendSurge("Blood Call"), OLGA)
    play.do(Resolve(), OLGA)
    assert (play["Ashrian"].damage, play["Eliza"].damage) == (2, 3)


@pytest.mark.parametrize("best", [False, True])
def test_a_surge_that_needs_no_damage_poisons_an_unhurt_target(play, best):
    play.do(swing("Serpent Dagger", rolled="1 heart 2 surges 5 shields"))
    if not best:
        play.do(SpendSurge(0))
    play.do(Resolve(best))
    assert (play["EtM"].damage, play["EtM"].conditions) == (0, ["poisoned"])


def test_with_own_dice_a_tracked_targets_damage_is_entered_in_the_attack():
    play = Play(own_dice=True)
    play.do(AddMonsters("Ettin"))
    play.do(DeclareAttack(ALLY, target="Ettin"))
    assert play.offered()[:3] == ["0 damage", "1 damage", "2 damage"]
    play.answer(EnterDamage(amount=2), ["Stunned"])
    assert (play["Ettin"].damage, play["Ettin"].conditions) == (2, ["stunned"])
    play.refused(EnterDamage(amount=2), "No attack is waiting")


def test_damage_left_unentered_holds_nobody_up():
    play = Play(own_dice=True)
    play.do(AddMonsters("Ettin"))
    play.do(DeclareAttack(ALLY, target="Ettin"))
    play.do(DeclareAttack("Ettin", target="Serena"), OLGA)
    assert EnterDamage().targets(play.game) == [play.ally]


def test_damage_can_still_be_entered_after_a_hold_but_not_once_play_moves_on():
    play = Play(own_dice=True)
    play.do(AddMonsters("Ettin"))
    play.do(DeclareAttack(ALLY, target="Ettin"))
    play.do(Hold(), OLGA)
    play.do(Resume(), OLGA)
    assert "2 damage" in play.offered()
    play.do(EndTurn())
    play.refused(EnterDamage(amount=2), "No attack is waiting")


def test_an_attack_on_paper_that_names_nobody_can_hit_any_one_of_many():
    play = Play(own_dice=True)
    for number in range(MAX_TARGETS + 1):
        play.do(AddFigure(f"Imp {number}", "monster"))
    play.do(DeclareAttack(ALLY))
    assert len(EnterDamage().targets(play.game)) == MAX_TARGETS + 1
    assert "is dealt no damage" in play.do(EnterDamage(play["Imp 20"].id, 0))
    play.refused(EnterDamage(amount=2), "No attack is waiting")


def test_the_targets_of_an_attack_on_paper_take_their_damage_in_any_order_and_once():
    play = Play(heroes=4, own_dice=True)
    play.do(AddMonsters("Merriod"))
    play.to_overlord()
    play.do(DeclareAttack("MeM", target="Ashrian", also="Grisban"), OLGA)
    play.answer(EnterDamage(play["Grisban"].id, 2), ["Immobilized"])
    play.refused(EnterDamage(play["Grisban"].id, 2), "not a target that still needs")
    play.do(EnterDamage(amount=0))
    assert (play["Grisban"].damage, play["Grisban"].conditions) == (2, ["immobilized"])
    assert (play["Ashrian"].damage, play["Ashrian"].conditions) == (0, [])
    play.refused(EnterDamage(amount=2), "No attack is waiting")


def test_a_card_that_cancels_a_miss_cancels_the_x():
    play = Play()
    play.dice.load("blue X")
    play.do(DeclareAttack(ALLY, target="imp", defense="gray"))
    play.do(AddToRoll(miss=False))
    assert "is dealt 2 damage" in play.do(Resolve())


def test_an_attack_on_paper_has_the_same_limit_of_targets_as_any_other():
    play = Play(own_dice=True)
    imps = [f"Imp {number:02}" for number in range(MAX_TARGETS + 1)]
    for imp in imps:
        play.do(AddFigure(imp, "monster"))
    attack = DeclareAttack(ALLY, target=imps[0], also=", ".join(imps[1:]))
    play.refused(attack, f"at most {MAX_TARGETS} figures", anyway=True)


def put_in_force(play, **power):
    powers = (msgspec.convert(power, Power),)
    play.game.quest.in_force.append(
        LastingEffect(1, Scope("Gloom", "overlord"), (), powers, [], [])
    )


@pytest.mark.parametrize(("attacker", "is_melee"), [(ALLY, True), ("Grisban", False)])
def test_an_attack_on_paper_counts_as_melee_only_if_its_weapon_is_known_to_be(attacker, is_melee):
    play = Play(own_dice=True)
    play.do(AddMonsters("Ettin"))
    hurt = {"do": "suffer", "who": "other", "damage": 1}
    monster = {"side": "monster"}
    put_in_force(
        play, when="falls", subject=monster, after=["melee"], compulsory=True, effects=[hurt]
    )
    play.do(DeclareAttack(attacker, target="Ettin"))
    play.do(EnterDamage(amount=20))
    assert play.game.find(attacker).damage == is_melee


def test_moving_on_past_a_card_drops_the_rest_of_an_attack_on_paper():
    play = Play(heroes=4, own_dice=True)
    play.do(AddMonsters("Merriod"))
    play.to_overlord()
    hurt = {"do": "suffer", "who": "subject", "fatigue": 1}
    put_in_force(play, when="suffers", subject={"side": "hero"}, effects=[hurt])
    play.do(DeclareAttack("MeM", target="Ashrian", also="Grisban"), OLGA)
    play.answer(EnterDamage(play["Grisban"].id, 2), ["Immobilized"])
    assert "Gloom" in " ".join(play.offered())
    play.do(EndTurn(), OLGA)
    assert play["Grisban"].conditions == ["immobilized"]
    play.refused(EnterDamage(amount=2), "No attack is waiting")
