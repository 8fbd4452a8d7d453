"""What a player needs to know is said where they decide, in words that name the cause."""

import pytest

from cogs.ui.screens import figure_sheet
from rules.errors import Refusal
from rules.moves.campaign import rewards, shop
from rules.moves.campaign.classes import SetClasses
from rules.moves.campaign.quest import EndQuest, StartQuest
from tests.support import quests
from tests.support.game import Play
from tests.support.scene import Scene


@pytest.mark.parametrize(("armor", "speed"), [("Chainmail", 4), ("Platemail", 3)])
def test_the_shop_the_purchase_and_the_sheet_give_an_armors_speed_limit(armor, speed):
    play, limit = Play(start=False, heroes=("Tomble", "Grisban")), f"Speed at most {speed}"
    play.do(SetClasses((("Tomble", "Thief"), ("Grisban", "Berserker"))))
    for move in (StartQuest("Reclamation"), EndQuest("heroes"), rewards.RewardGold(500)):
        play.do(move)
    play.game.campaign.phase.whole_decks = [1, 2]
    assert limit in shop.summary(play.game.cards.item[armor])
    assert limit in play.asked(shop.Buy(armor)).prompt
    assert limit in play.do(shop.Buy(armor, "Tomble"))
    assert limit in str(figure_sheet.sheet(play.table, play["Tomble"]).to_dict())


def test_a_summon_with_no_place_says_how_to_place_the_figure():
    play = quests.begin(
        'name="Q"\n[[encounter]]\nmap="E E . . ."\n[encounter.overlord]\ngoal="g"\n'
        'powers=[{when="encounter starts",effects=[{do="summon",card="Zombie"}]}]'
    )
    assert "is placed where the card or quest says" in play.told
    assert "Put Zombie 1 on the map. /map place" in play.told


@pytest.mark.parametrize(
    ("weapon", "space", "reason"),
    [("Iron Longsword", "E1", "has no target for Rage"), ("Sling", "B1", "kind of weapon")],
)
def test_an_attack_card_tells_a_missing_target_from_a_missing_weapon(weapon, space, reason):
    scene = Scene({"Grisban": ""}, monsters={"Zombie": space}, Grisban="A1")
    scene.equip("Grisban", weapon)
    scene["Grisban"].skills = ["Rage"]
    with pytest.raises(Refusal, match=reason):
        scene.use("Grisban", "Rage")
