"""One short line for each figure in the bot's turn."""

from cogs.ui import narration
from cogs.ui.turn_lines import lines, round_begins
from db.records import Summary
from rules.cards.values import Condition
from rules.engine.referee import Command
from rules.events import Outcome, Said
from rules.moves.play.actions import ShakeOff
from tests.support.game import OLGA
from tests.support.scene import Scene


def attack(result):
    return Summary("Zombie", f"→ Avric, {result}", target="Avric")


def test_cards_played_on_an_attack_do_not_split_its_figures_line():
    told = [
        Summary("Zombie", "moves to C4"),
        Summary("The overlord", "plays Dark Might"),
        Summary("Avric", "uses Wooden Shield"),
        attack("no damage"),
    ]
    assert lines(told) == [
        "**Zombie** moves to C4, attacks Avric, no damage"
        " (the overlord plays Dark Might; Avric uses Wooden Shield)"
    ]


def test_another_figures_card_keeps_its_own_line():
    told = [Summary("Jain", "uses Greedy"), attack("miss")]
    assert lines(told) == ["**Jain** uses Greedy", "**Zombie** attacks Avric, miss"]


def test_damage_suffered_after_a_pause_is_told_with_its_attack():
    told = [
        attack("3 damage"),
        Summary("Avric", "suffers 3 from the attack, 1/12"),
        attack("2 damage"),
        Summary("Avric", "suffers 1 from the attack, knocked out"),
        Summary("Avric", "suffers 4 fatigue (now 4)"),
    ]
    assert lines(told) == [
        "**Zombie** attacks Avric, 3 damage, 1/12, attacks Avric, 2 damage, knocked out"
    ]


def test_a_figures_fatigue_is_told_once_as_it_ends_up():
    told = [
        Summary("Jain", "suffers 4 fatigue (now 4)"),
        Summary("Jain", "moves to C4"),
        Summary("Jain", "recovers 1 fatigue (now 3)"),
        Summary("Avric", "suffers 1 fatigue (now 1)"),
    ]
    assert lines(told) == [
        "**Jain** moves to C4, has 3 fatigue",
        "**Avric** suffers 1 fatigue (now 1)",
    ]


def test_a_name_stays_text():
    assert lines([Summary("*@all*", "rests")]) == ["**\\*@\u200ball\\*** rests"]


def test_an_ended_condition_is_told_once_and_an_ended_turn_not_at_all():
    told = [
        Summary("Zombie", "gets rid of Stunned"),
        Summary("Zombie", "is no longer Stunned"),
        Summary("", "Zombie is done."),
        Summary("", "The overlord ends the overlord’s turn."),
        Summary("Avric", "is no longer Poisoned"),
    ]
    assert lines(told) == ["**Zombie** gets rid of Stunned", "**Avric** is no longer Poisoned"]


def test_a_monster_that_shakes_off_stunned_is_not_said_to_end_up_stunned():
    scene = Scene({"Jain": ""}, monsters={"Zombie": "C2"}, Jain="A2")
    scene.give("Zombie", "stunned")
    scene.start("Zombie")
    events = scene.submit(Command(ShakeOff(scene["Zombie"].id, Condition.STUNNED)), OLGA)
    told = narration.gists(events, matters=True)
    assert lines(told) == [f"**{scene['Zombie'].name}** gets rid of Stunned"]


def test_a_turn_in_which_nothing_happened_still_has_a_line():
    assert lines([Summary("", "Zombie is done.")]) == ["Zombie is done."]


def test_damage_from_one_cause_in_a_row_is_added_up():
    told = [
        Summary("Avric", "suffers 1 from Web, 9/10"),
        Summary("Avric", "suffers 2 from Web, 7/10"),
        Summary("Avric", "suffers 1 from lava, 6/10"),
        Summary("Jain", "suffers 1 from lava, 7/8"),
    ]
    assert lines(told) == [
        "**Avric** suffers 3 from Web, 7/10, suffers 1 from lava, 6/10",
        "**Jain** suffers 1 from lava, 7/8",
    ]


def test_a_new_round_is_left_to_the_call_when_nothing_follows_it():
    assert lines([attack("miss"), round_begins(2)]) == ["**Zombie** attacks Avric, miss"]


def test_a_figures_own_card_is_named_once_for_its_test_and_its_wound():
    texts = [
        "uses Study",
        "fails the Knowledge test against Study",
        "suffers 2 from Study, 8/10",
        "suffers 1 from lava, 7/10",
    ]
    assert lines([Summary("Jain", text) for text in texts]) == [
        "**Jain** uses Study, fails the Knowledge test, suffers 2, 8/10, suffers 1 from lava, 7/10"
    ]


def test_a_quests_action_is_named_once_for_its_test_and_its_wound():
    texts = [
        "takes the action “Study the Ward”",
        "fails the Knowledge test against Study the Ward",
        "suffers 2 from Study the Ward, 8/10",
    ]
    assert lines([Summary("Jain", text) for text in texts]) == [
        "**Jain** takes the action “Study the Ward”, fails the Knowledge test, suffers 2, 8/10"
    ]


def test_a_win_that_comes_as_the_turn_ends_is_still_told():
    events = [Said("The overlord ends the overlord’s turn."), Outcome("The overlord wins.")]
    told = [Summary("Splig", "moves to C4"), *narration.gists(events, matters=True)]
    assert lines(told) == ["**Splig** moves to C4", "The overlord wins."]
