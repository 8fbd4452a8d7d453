"""The auditor notices when one side decides for the other, at a table of five people."""

import pytest

from rules.moves.play import use_power
from rules.powers import reactions
from rules.state.table import Side
from tests.campaign.auditor import Fault
from tests.campaign.campaign import Campaign
from tests.campaign.shortcut import Shortcut, no_pictures

SEED = 2
"""Its party has two shields and Dezra’s feat."""


async def play_two_rounds():
    """Every hero player asks to be asked, and then passes whenever that is offered."""
    channel = Shortcut(SEED)
    campaign = Campaign(channel, SEED, "Serena", whims=0)
    with no_pictures():
        await campaign.set_up(4, a_player_each=True)
        for player in campaign.players.owners.values():
            await campaign.players.pick(player, "Ask me first")
        await campaign.start("The Marsh Beacon")
        campaign.players.chance = lambda _: False
        while channel.table.game.quest.round < 3:
            await campaign.encounter.step()
    return channel


async def test_five_people_play_two_rounds_and_each_side_passes_only_its_own_cards():
    channel = await play_two_rounds()
    assert channel.auditor.tally["Pass"]


async def test_a_card_that_play_does_not_wait_for_is_caught(monkeypatch):
    monkeypatch.setattr(reactions, "moving_side", lambda *_: "heroes")
    with pytest.raises(Fault, match="Passed by the other side"):
        await play_two_rounds()


async def test_a_pass_that_anyone_can_press_is_caught(monkeypatch):
    monkeypatch.setattr(use_power.Pass, "side", lambda *_: Side.SEATED)
    with pytest.raises(Fault, match="Passed by the other side"):
        await play_two_rounds()
