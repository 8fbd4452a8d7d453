"""Serena, Raythen and their six skills, on trust and on a map."""

import pytest

from rules.moves.campaign.quest import StartQuest
from rules.moves.campaign.rewards import RewardSkill
from rules.moves.manual.damage import Damage, SufferFatigue
from rules.moves.manual.figures import AddFigure, AddMonsters
from rules.moves.play.actions import UseAbility, UseDoor
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.attack_roll import Resolve
from rules.moves.play.rounds import EndTurn, StartTurn
from rules.moves.play.walk import Walk
from rules.moves.table.homebrew import AddHomebrew
from tests.support.game import ALLY, OLGA, Play, draw

SOOTHE, INVESTIGATE = UseAbility(ALLY, "soothing spirit"), UseAbility(ALLY, "investigate")
NO_AURAS = ("Grisban", "Jain")
"""Heroes whose abilities do not ask who is near them."""
HALL = """
    . . . . . . . .
    . . . . . . . .
    . . . . ? . . .
"""


@pytest.mark.parametrize(
    ("ally", "skills", "heroes", "sheet"),
    [
        ("Serena", (), 2, (3, 10, "gray")),
        ("Serena", (), 3, (3, 8, "gray")),
        ("Serena", (), 4, (3, 8, "brown")),
        ("Raythen", (), 2, (5, 12, "gray")),
        ("Raythen", (), 3, (5, 10, "brown")),
        ("Raythen", (), 4, (5, 8, "brown")),
        ("Serena", ("Aura of Might", "Healing Aura", "Holy Hammer"), 4, (3, 12, "brown gray")),
        ("Raythen", ("Back Strike", "Night Prowler", "Sharp Eyes"), 4, (6, 12, "brown brown")),
    ],
)
@pytest.mark.card("Serena", "Raythen", ally=True)
def test_allies_have_their_printed_figures(ally, skills, heroes, sheet):
    play = Play(ally, *skills, heroes=heroes)
    found = play.game.sheet(play.ally)
    assert (found.speed, found.health, found.defense) == sheet


@pytest.mark.card("Soothing Spirit", ally=True)
def test_soothing_spirit_heals_the_chosen_heroes_once_and_never_serena():
    play = Play()
    play.do(AddFigure("Wolf", "familiar"))
    for name in ("Ashrian", "Grisban", "Serena"):
        play.do(Damage(name, 2))
    play.do(SufferFatigue("Ashrian", 2))
    assert len(play.asked(SOOTHE).choices) == 2
    play.refused(UseAbility(ALLY, "soothing", "Serena"), "does not affect Serena")
    play.refused(UseAbility(ALLY, "soothing", "Wolf"), "does not affect Wolf")
    play.answer(SOOTHE, ["Ashrian"])
    assert [(f.damage, f.fatigue) for f in play.game.figures[:3]] == [(1, 1), (2, 0), (2, 0)]
    play.refused(SOOTHE, "only once")


@pytest.mark.parametrize(("skills", "healed"), [((), [1, 2, 2]), (("Healing Aura",), [1, 1, 2])])
@pytest.mark.card("Soothing Spirit", "Healing Aura", ally=True)
def test_the_map_says_who_is_soothed(skills, healed):
    play = Play("Serena", *skills, heroes=3, map=HALL)
    play.place(Serena="A1", Ashrian="B2", Grisban="D1", Jain="E1")
    for hero in play.game.heroes:
        play.do(Damage(hero.id, 2))
    play.refused(UseAbility(ALLY, "soothing", "Jain"), "Jain Fairwood is not")
    play.do(SOOTHE)
    assert [hero.damage for hero in play.game.heroes] == healed


@pytest.mark.parametrize("willing", [["Ashrian"], []])
def test_a_knocked_out_hero_chooses_whether_to_be_soothed_up(willing):
    play = Play(map=HALL)
    play.place(Serena="A1", Ashrian="B2", Grisban="D1")
    play.do(Damage("Ashrian", 10))
    play.answer(SOOTHE, willing)
    assert (play.health("Ashrian"), play["Ashrian"].fatigue) == ((1, 3) if willing else (0, 4))


@pytest.mark.card("Aura of Might", ally=True)
def test_aura_of_might_follows_soothing_spirit_and_is_no_attack():
    play = Play(
        "Serena", "Aura of Might", map=HALL + "figure Zombie B1 D1\nfigure Zombie master E1"
    )
    play.place(Serena="A1")
    play.dice.load("brown 2", "brown 1")
    play.do(UseAbility(ALLY, "soothing", "Zo1"))
    assert [monster.damage for monster in play.game.monsters] == [1, 2, 0]
    play.do(DeclareAttack(ALLY, target="Zo1"))


def test_aura_of_might_asks_who_is_near_with_no_map():
    play = Play("Serena", "Aura of Might")
    play.do(AddMonsters("zombie"))
    play.answer(SOOTHE, ["ZoM"])
    assert [monster.damage for monster in play.game.monsters] == [0, 0, 3]


@pytest.mark.card("Holy Hammer", ally=True)
def test_holy_hammer_strikes_two_with_separate_defense_and_shared_surges():
    play = Play("Serena", "Holy Hammer", heroes=4)
    play.do(AddMonsters("ettin"))
    play.dice.load("blue 2r2h1s", "gray 1", "gray 1", "gray 3", "gray 0")
    play.answer(UseAbility(ALLY, "holy hammer"), "EtM", "Et1")
    assert play.dice.rolled[:3] == ["blue", "red", "green"]
    play.do(Resolve(best=True))
    assert (play["EtM"].damage, play["Et1"].damage) == (4, 3)


def test_holy_hammers_second_target_is_near_the_first_and_in_sight():
    play = Play(
        "Serena",
        "Holy Hammer",
        heroes=4,
        map="""
        . . . . . . . .
        # # # . . . . .
        . . . . . . . .
        figure Zombie D1 E2 H3 B3
        """,
    )
    play.place(Serena="C1")
    asked = play.asked(DeclareAttack(ALLY, "holy", "Zo1"))
    assert [choice.label for choice in asked.choices] == ["Zombie 2 3/3", "None"]
    play.refused(DeclareAttack(ALLY, "holy", "Zo1", "Zo3"), "not within 3 spaces")
    play.refused(DeclareAttack(ALLY, "holy", "Zo1", "Zo4"), "cannot see")
    play.refused(DeclareAttack(ALLY, "holy", "Zo1", "Zo1"), "each figure once")


@pytest.mark.card("Backstrike", ally=True)
def test_backstrike_adds_three_hearts_against_a_monster_beside_a_standing_hero():
    play = Play("Raythen", "Backstrike", map=HALL + "figure Ettin C1-D2")
    play.place(Raythen="A1", Ashrian="E1", Grisban="H1")
    play.do(Damage("Ashrian", 10))
    play.refused(UseAbility(ALLY, "backstrike", "Ettin"), "adjacent to a hero")
    play.place(Grisban="E2")
    play.dice.load("gray 3", "gray 1")
    play.do(UseAbility(ALLY, "backstrike"))
    play.do(Resolve())
    assert play["Et1"].damage == 3


@pytest.mark.card("Investigate", ally=True)
def test_investigate_gives_the_token_to_the_closest_standing_hero():
    play = Play("Raythen", heroes=3, map=HALL)
    play.place(Raythen="C3", Ashrian="D2", Grisban="H1", Jain="A1")
    play.do(Damage("Ashrian", 10))
    play.refused(INVESTIGATE, "No search token is adjacent")
    play.do(Walk(ALLY, to="D3"))
    assert "Jain Fairwood searches the token at E3" in play.do(INVESTIGATE)
    assert play.game.board.tokens == ()


@pytest.mark.card("Sharp Eyes", ally=True)
def test_sharp_eyes_investigates_from_three_spaces_and_heroes_break_ties():
    play = Play("Raythen", "Sharp Eyes", map=HALL)
    play.place(Raythen="B3", Ashrian="A1", Grisban="C1")
    assert "Grisban the Thirsty searches" in play.answer(INVESTIGATE, "Grisban")


def test_investigate_needs_no_map_but_needs_a_standing_hero():
    play = Play("Raythen")
    assert "The closest hero searches" in play.do(INVESTIGATE)
    play.do(Damage("Ashrian", 10))
    play.do(Damage("Grisban", 14))
    play.refused(INVESTIGATE, "No hero is standing")


@pytest.mark.card("Night Prowler", ally=True)
def test_night_prowler_is_free_limits_the_activation_and_lasts_until_the_next():
    play = Play("Raythen", "Night Prowler", heroes=NO_AURAS)
    play.do(AddMonsters("zombie"))
    play.do(UseAbility(ALLY, "night prowler"))
    play.refused(DeclareAttack(ALLY, target="Zo1"), "only move or Investigate")
    play.refused(UseDoor(ALLY), "only move or Investigate")
    play.do(Walk(ALLY))
    play.do(INVESTIGATE)
    play.to_overlord()
    assert "cannot be targeted" in play.asked(DeclareAttack("Zo1", target="Raythen"), OLGA).prompt
    play.next_round()
    assert play.ally.hidden
    play.do(Walk(ALLY))
    assert not play.ally.hidden
    play.refused(UseAbility(ALLY, "night prowler"), "before Raythen takes any action")


def test_three_adjacent_monsters_find_the_night_prowler():
    play = Play(
        "Raythen",
        "Night Prowler",
        heroes=NO_AURAS,
        map=HALL + "figure Zombie A2 B2\nfigure Zombie master C1",
    )
    play.place(Raythen="A1")
    play.do(UseAbility(ALLY, "night prowler"))
    play.do(EndTurn(ALLY))
    play.to_overlord()
    play.do(StartTurn("Zo1"), OLGA)
    play.refused(DeclareAttack("Zo1", target="Raythen"), "3 or more", OLGA)
    play.place(ZoM="B1")
    play.do(DeclareAttack("Zo1", target="Raythen"), OLGA)


@pytest.mark.parametrize(("shields", "damage"), [("brown 2", 2), ("brown 0", 3)])
def test_a_weakened_monster_has_one_shield_fewer_against_aura_of_might(shields, damage):
    play = Play("Serena", "Aura of Might")
    play.do(AddMonsters("zombie"))
    play.give("ZoM", "weakened")
    play.dice.load(shields)
    play.answer(SOOTHE, ["ZoM"])
    assert play["ZoM"].damage == damage


SHAMAN = """
[monster.Zombie.act1.master]
abilities = ["Chant", "Wail"]
[ability.Chant]
kind = "heal"
radius = 2
damage = 1
[ability.Wail]
kind = "hurt"
damage = 2
"""
RIDER = """
[skill.Rider]
ally = "{ally}"
abilities = ["Rider"]
[[ability.Rider.powers]]
when = "{when}"
subject = {{ side = "hero" }}
compulsory = true
effects = [{{ do = "token", name = "mark", who = "{who}" }}]
"""


def with_shaman():
    play = Play(map=HALL + "figure Zombie B1 H1\nfigure Zombie master C1")
    play.do(AddHomebrew(SHAMAN.encode()))
    play.place(Serena="C2", Ashrian="D1", Grisban="H3")
    for name in ("Zo1", "Zo2", "ZoM", "Serena", "Ashrian"):
        play.do(Damage(name, 2))
    play.to_overlord()
    return play


def test_a_monsters_heal_is_for_monsters():
    play = with_shaman()
    play.refused(UseAbility("ZoM", "chant", "Ashrian"), "does not affect Ashrian", OLGA)
    play.do(UseAbility("ZoM", "chant"), OLGA)
    assert [monster.damage for monster in play.game.monsters] == [1, 2, 1]
    assert (play.ally.damage, play["Ashrian"].damage) == (2, 2)


def test_a_monsters_hurt_is_for_heroes_and_the_ally():
    play = with_shaman()
    play.do(UseAbility("ZoM", "wail"), OLGA)
    assert [play[name].damage for name in ("Serena", "Ashrian", "Grisban", "Zo1")] == [4, 4, 0, 2]


def with_rider(ally, when, who):
    play = Play(ally, start=False)
    play.do(AddHomebrew(RIDER.format(ally=ally, when=when, who=who).encode()))
    play.do(RewardSkill("Rider"))
    play.do(StartQuest("Test Quest", map=draw(HALL)))
    play.place(**{ally: "D3"}, Ashrian="C3", Grisban="H1")
    return play


def test_another_card_can_follow_soothing_spirit_and_knows_who_was_healed():
    play = with_rider("Serena", "uses card", "healed")
    play.do(Damage("Ashrian", 2))
    play.do(SOOTHE)
    assert [hero.tokens for hero in play.game.heroes] == [{"mark": 1}, {}]


def test_to_other_cards_investigates_searcher_is_the_closest_hero():
    play = with_rider("Raythen", "searched", "subject")
    play.do(INVESTIGATE)
    assert [figure.name for figure in play.game.figures if "mark" in figure.tokens] == ["Ashrian"]
