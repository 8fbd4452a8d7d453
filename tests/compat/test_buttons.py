"""A button that the first release left in a channel still does what it did.

clicks.jsonl has the id of a control for every kind of move and answer, and what came of a click on
it. tables.jsonl has the tables that they were clicked at. AddFigure, SetFigure and ImportGame never
fitted in an id.
"""

import json
from pathlib import Path

import msgspec
import pytest

from cogs.ui import released_ids
from db.saves import envelope
from rules import referee
from rules.cards import reader
from rules.cards.library import built_in
from rules.state.table import Seats, Settings, Table
from tests.compat import surface
from tests.support.dice import LoadedDice
from tests.support.game import ANN, OLGA


def recorded(name):
    lines = (Path(__file__).with_name("release-1") / name).read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


TABLES = {table["name"]: table for table in recorded("tables.jsonl")}


@pytest.mark.parametrize("click", recorded("clicks.jsonl"), ids=lambda click: click["move"])
def test_a_released_button_does_what_it_did(click):
    stored = TABLES[click["table"]]
    table = Table(
        game=envelope.decode(json.dumps(stored["save"])),
        seats=msgspec.convert(stored["seats"], Seats),
        settings=msgspec.convert(stored["settings"], Settings),
    )
    dice = LoadedDice()
    if click["move"] == "Reroll":
        dice.load("red 3h1s")
    player = {"Ann": ANN, "Olga": OLGA}[click["player"]]
    command = released_ids.read(click["id"], click["values"], table, player).asked
    assert type(command.move).__name__ == click["move"]
    referee.play(table, command, player, dice)
    assert surface.outcome(table) == click["outcome"]


def test_a_released_menu_means_the_same_item_once_another_is_built_in(monkeypatch):
    added = reader.read('[item."Able Axe"]\nslot = "other"\ncost = 25', built_in().cards)
    monkeypatch.setitem(built_in().cards.item, "Able Axe", added.item["Able Axe"])
    for click in recorded("clicks.jsonl"):
        if click["move"] == "RewardItem":
            test_a_released_button_does_what_it_did(click)
