"""What players who do not have a card in front of them are told about it."""

import pytest

from cogs.panel.use_power import power_offers
from cogs.ui import messages
from cogs.ui.components.ids import Screen
from cogs.ui.status import panel_text
from db.records import History, Record
from rules.attack import bonuses
from rules.cards.schema.power_types import Modifier
from rules.cards.vocabulary import Stat
from rules.engine.referee import Command
from rules.errors import Question
from rules.figures.modifiers import AppliedModifier
from rules.moves.campaign.travel import Travel
from rules.moves.play.use_power import UsePower
from rules.state.steps import Scope
from tests.support.scene import Scene


@pytest.mark.parametrize(
    ("stat", "amount", "words"),
    [
        (Stat.SHIELDS, 1, "+1 shield"),
        (Stat.SHIELDS, 2, "+2 shields"),
        (Stat.SHIELDS, -1, "-1 shield"),
        (Stat.SURGES, 2, "+2 surges"),
        (Stat.HEARTS, -2, "-2 hearts, to no fewer than 1"),
        (Stat.SURGES_TO_HIT, 2, "2 surges to pay, or the attack misses"),
        (Stat.BLANK_SHIELDS, 3, "+3 shields if a defense die is blank"),
        (Stat.DAMAGE, 2, "+2 damage"),
    ],
)
def test_a_bonus_agrees_with_its_number(stat, amount, words):
    applied = AppliedModifier(modifier=Modifier(stat=stat), scope=Scope("Charm"), amount=amount)
    assert bonuses.note(applied) == f"Charm: {words}"


@pytest.mark.parametrize(
    ("hero", "build", "line"),
    [
        (
            "Leoric",
            "Runemaster",
            "Runic Knowledge: ⚡ can be spent for +2 hearts, suffer 1 fatigue",
        ),
        (
            "Avric",
            "Disciple",
            "Avric Albright: ⚡ can be spent for Mend 1 (the attacker recovers 1 damage)",
        ),
    ],
)
def test_a_card_that_adds_a_surge_is_named_once_and_says_what_it_buys(hero, build, line):
    scene = Scene({hero: build}, monsters={"Zombie": "C2"}, **{hero: "B2"})
    scene.dice.load("blue 3r2h")
    assert line in scene.attack(hero, "Zombie")


def test_a_cards_menu_entry_gives_each_cost_once():
    heroes = {"Syndrael": "Knight", "Jain": ""}
    scene = Scene(heroes, monsters={"Zombie": "D2"}, Syndrael="A2", Jain="C2")
    scene.start("Syndrael")
    details = {o.label: o.detail for o in power_offers(scene.table, scene["Syndrael"])}
    assert details["Oath of Honor"].startswith("Action, 1 fatigue: choose")
    assert details["Heroic feat"].startswith("Once each encounter · On her turn")


def test_a_travel_cards_question_shows_the_event_that_was_met():
    scene = Scene({"Ashrian": "", "Grisban": ""})
    scene.deal(travel=["Travel 2"])
    scene.play(Travel("forest"))
    shown = panel_text.brief(scene.table).description
    events = scene.game.cards.travel["Travel 2"].events
    assert f"**Travel 2: choose a figure.**\n{events['forest'].text}" in shown
    assert events["road"].text not in shown


def test_the_question_of_an_attack_that_a_card_calls_for_shows_that_card():
    scene = Scene({"Jain": "", "Leoric": ""}, monsters={"Zombie": "C2"}, Jain="B2", Leoric="D2")
    scene.deal("Frenzy")
    scene.start("Zombie")
    scene.play_card("Frenzy")
    text = scene.game.cards.overlord["Frenzy"].text
    assert f"attack?**\n{text}" in panel_text.brief(scene.table).description


async def test_a_question_before_any_roll_shows_the_feat_and_not_the_ability():
    scene = Scene({"Syndrael": "Knight", "Grisban": "", "Leoric": ""}, map=None)
    move = UsePower(scene["Syndrael"].id, "Heroic feat")
    with pytest.raises(Question) as asked:
        scene.play(move)
    record = Record(1, scene.table, History())
    message = await messages.question(record, Command(move), asked.value, "", Screen.PLAY)
    card = scene.game.cards.hero["Syndrael"]
    assert card.feat in message.embed.description
    assert card.ability not in message.embed.description


def test_going_on_without_a_card_is_no_line_of_the_story():
    scene = Scene({"Jain": "Wildlander: Running Shot"}, monsters={"Zombie": "D2"}, Jain="B2")
    scene.attack("Jain", "Zombie")
    assert scene.go_on().startswith("Jain Fairwood’s attack")


@pytest.mark.parametrize(("spider", "warned"), [("C2", True), ("D2", False)])
def test_the_panel_warns_of_a_card_that_the_first_step_sets_off(spider, warned):
    monsters = {"Cave Spider master": spider}
    scene = Scene({"Jain": ""}, "Serena", monsters=monsters, Jain="A5", Serena="B2")
    scene.start("Serena")
    shown = panel_text.brief(scene.table).description
    assert ("Cave Spider master’s Web: A hero suffers 1 fatigue" in shown) == warned
    assert ("An ally suffers damage instead" in shown) == warned


def test_the_panel_warns_of_no_card_of_a_defeated_monster():
    monsters = {"Cave Spider master": "C2"}
    scene = Scene({"Jain": ""}, "Serena", monsters=monsters, Jain="A5", Serena="B2")
    scene.start("Serena")
    scene["Cave Spider master"].defeated = True
    assert "Web" not in panel_text.brief(scene.table).description
