"""What the front keeps from a seat."""

import random

from rules import api, decks
from rules.api import OVERLORD
from rules.events import Whispered
from rules.moves.play.overlord_hand import PlayCard
from rules.moves.play.rounds import EndTurn
from tests.support.front import PARTY, seat
from tests.support.scene import Scene


def whispers(scene, who, move):
    events = api.play(scene.table, seat(scene, who), move, scene.dice)
    return [event for event in events if isinstance(event, Whispered)]


def test_a_move_tells_its_seat_only_its_own_sides_secrets():
    scene = Scene({"Grisban": "", "Jain": ""}, monsters={"Zombie": "H1"}, Grisban="A1", Jain="L8")
    scene.deal("Plan Ahead")
    for hero in ("Grisban", "Jain"):
        assert whispers(scene, hero, EndTurn(scene[hero].id)) == []
    assert len(scene.table.secrets.hand) == 2
    assert whispers(scene, "overlord", PlayCard("Plan Ahead"))


def test_with_no_shuffle_key_given_a_hero_cannot_deal_the_hand_again_from_its_view():
    chance = random.Random(1)
    first, second = (
        api.new_table("The Marsh Beacon", PARTY, lambda die: chance.randrange(6)) for _ in range(2)
    )
    assert decks.hand(api.view(first, "syndrael")) != decks.hand(api.view(first, OVERLORD))
    assert first.secrets.hand != second.secrets.hand
