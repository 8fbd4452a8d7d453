"""Random play with every Overlord card in the hand."""

import random
from collections import Counter

import pytest

from cogs.panel.offer_types import MORE, Page
from cogs.panel.overlord_hand import hand_offers
from cogs.panel.panel import offers
from rules import decks
from rules.engine.referee import Command
from rules.errors import Question, Refusal
from rules.events import Said
from rules.moves.play import overlord_hand
from rules.state.table import Side
from tests.support.game import ANN, OLGA
from tests.support.scene import Scene

MOVES = 60


def answered(scene, command, by, chance):
    while True:
        try:
            return scene.submit(command, by)
        except Question as question:
            value = chance.choice(question.choices).value
            command = command.answered(question.key, [value] if question.most else value)


def moves_in(groups):
    offered = (o.move for group in groups if group.menu != MORE for o in group.offers)
    return [move for move in offered if not isinstance(move, Page)]


@pytest.mark.parametrize("seed", range(4))
def test_every_play_on_offer_plays_its_card_and_no_card_is_lost(seed):
    chance = random.Random(seed)
    scene = Scene(
        {"Syndrael": "Knight", "Ashrian": "Disciple"},
        "Raythen",
        monsters={"Zombie": "B1 C3", "Goblin Archer": "D2"},
        Syndrael="A1",
        Ashrian="B3",
        Raythen="C2",
    )
    scene.deal(*scene.game.cards.overlord)
    scene.dice, played = lambda die: chance.randrange(6), 0
    for _ in range(MOVES):
        plays = [
            m for m in moves_in(hand_offers(scene.table)) if isinstance(m, overlord_hand.PlayCard)
        ]
        if plays and chance.random() < 0.3:
            move, played = chance.choice(plays), played + 1
            told = answered(scene, Command(move), OLGA, chance)
            said = any(isinstance(e, Said) and f"plays {move.card}" in e.text for e in told)
            waiting = scene.game.quest.steps and move.card in (
                armed.card for armed in scene.table.secrets.armed
            )
            assert said or waiting, move
        else:
            move = chance.choice(moves_in(offers(scene.table)))
            command = move if isinstance(move, Command) else Command(move)
            by = OLGA if command.move.side(scene.game) is Side.OVERLORD else ANN
            try:
                answered(scene, command, by, chance)
            except Refusal:
                continue  # A random answer can be one that the move refuses.
        secrets = scene.table.secrets
        hidden = Counter([*secrets.hand, *decks.pile(scene.table, "overlord")])
        assert hidden + decks.public_cards(scene.game, "overlord") == decks.all_cards(
            scene.game, "overlord"
        )
    assert played
