"""An amount that is worked out in play can be larger than any that a card file may hold."""

from rules import decks
from rules.moves.table.homebrew import AddHomebrew
from rules.state import snapshot
from rules.state.steps import PendingEffects
from tests.support.scene import Scene


def rich_scene(when, effect):
    """Jain has an item with this effect, and the party has 150 gold."""
    scene = Scene({"Jain": "Thief"}, monsters={"Zombie": "B1"}, Jain="A1")
    card = f'[item.Probe]\nslot = "other"\npowers = [{{ when = "{when}", effects = [{effect}] }}]'
    scene.do(AddHomebrew(card.encode()))
    scene.equip("Jain", "Probe")
    scene.game.campaign.gold = 150
    return scene


def reloaded(scene):
    return snapshot.take(scene.table).game()


def test_a_boost_stops_at_what_a_save_can_hold():
    scene = rich_scene("attack rolled", '{ do = "boost", stat = "damage", amount = "gold" }')
    scene.attack("Jain", "Zombie")
    scene.use("Jain", "Probe")
    assert [each.modifier.amount for each in reloaded(scene).quest.latest_attack.granted] == [99]


def test_a_boost_borrows_no_more_dice_than_a_roll_can_have():
    boost = '{ do = "boost", stat = "defense dice", dice_of = { side = "monster" } }'
    scene = rich_scene("attacks", boost)
    for _ in range(12):
        scene.add("Shadow Dragon")
    scene.attack("Jain", "Zombie")
    scene.use("Jain", "Probe")
    [granted] = reloaded(scene).quest.latest_attack.granted
    assert len(granted.modifier.dice.split()) == 10


def test_points_gained_outside_a_turn_stop_at_what_a_save_can_hold():
    gain = '{ do = "gain", movement = "gold", who = { side = "monster" } }'
    scene = rich_scene("action", f'{{ do = "roll", dice = "red" }}, {gain}')
    scene.use("Jain", "Probe")
    assert reloaded(scene).quest.topmost(PendingEffects).effects[0].spaces == 99


def test_the_overlord_draws_at_most_twelve_cards_to_keep_some():
    scene = rich_scene("action", '{ do = "draw", count = 13, keep = 11 }')
    scene.deal()
    scene.use("Jain", "Probe", "")
    assert len(decks.hand(scene.table)) == 11
