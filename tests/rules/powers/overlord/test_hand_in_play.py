"""Where the overlord's hand meets the rest of play: own dice, odds, offers and the shop."""

from rules.moves.campaign import shop
from rules.moves.campaign.campaign_phase import GoToStep
from rules.moves.campaign.quest import EndQuest
from rules.moves.manual.damage import Damage
from rules.moves.play import rounds
from rules.moves.play.actions import Search
from rules.moves.play.walk import Walk
from rules.moves.table.settings import ChangeSettings
from rules.odds.forecast import forecast
from tests.rules.engine.test_stack import tinker
from tests.support.game import OLGA, Play
from tests.support.scene import HALL, Scene


def holding(*cards, build="Knight", **more):
    at = {"Syndrael": "A1", "Raythen": "C4"}
    scene = Scene({"Syndrael": build}, "Raythen", monsters={"Zombie": "B1"}, **at, **more)
    scene.deal(*cards)
    return scene


def test_an_interrupt_asks_a_table_with_its_own_dice_how_the_test_went():
    scene = holding("Tripwire", own_dice=True)
    scene.play(Walk("Syndrael", to="A2 A3 A4 A5"))
    scene.play_card("Tripwire", "Fail", space="A3")
    assert (scene.at("Syndrael"), scene.dice.rolled, scene.table.secrets.hand) == ("A3", [], [])


def test_odds_count_an_overlord_card_in_force_and_never_one_in_the_hand():
    def odds():
        return forecast(scene.game, "Zombie 1", "Syndrael").odds

    scene = holding(map=HALL.replace(". . . . . . . . . . . .\n.", ". . . . . . . . . . . .\n?", 1))
    usual = odds()
    scene.deal("Curse of the Monkey God")
    scene.arm("Curse of the Monkey God")
    assert odds() == usual
    scene.deal(search=["Nothing"])
    scene.dice.load("gray 3", "black 4")
    scene.play(Search(scene["Syndrael"].id))
    assert odds().mean > usual.mean
    assert odds().at_least(1) == usual.hit  # Every face that hits has a heart, and none is blocked.


def test_an_armed_card_cuts_in_as_a_move_goes_past_an_offer():
    scene = tinker("Pad", Jain="A1", Syndrael="A2", Raythen="B1", monsters={"Zombie": "C1"})
    scene.deal("Bloodlust")
    scene.arm("Bloodlust")
    scene.do(Damage("Syndrael", 30), OLGA)
    assert scene.can_use("Pad")
    told = scene.do(rounds.EndTurn("Jain"))
    assert "The overlord plays Bloodlust" in told
    assert "A card cuts in first, so Ann’s move is not made." in told
    assert (scene["Syndrael"].defeated, scene["Jain"].acted) == (True, False)
    assert scene.game.campaign.decks.in_hand == 3


def test_decks_handed_over_at_the_shop_are_dealt_once():
    play = Play()
    play.do(EndQuest("heroes"))
    play.do(GoToStep("shop"))
    play.refused(shop.ShowWares(), "no shop cards to deal")
    play.do(ChangeSettings(cards="bot"))
    assert "Show the shop’s cards" in play.offered()
    assert "The shop shows" in play.do(shop.ShowWares())
    assert len(shop.stock(play.table)) == shop.SHOWN
    play.refused(shop.ShowWares(), "no shop cards to deal")
