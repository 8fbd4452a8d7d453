"""Five people play by post, and each can follow the game from the calls that ping them."""

import pytest

from cogs.ui import recap
from rules import events
from tests.campaign.auditor import Fault
from tests.campaign.campaign import Campaign
from tests.campaign.channel import opened
from tests.campaign.shortcut import no_pictures


async def play(rounds, seed=0):
    """Returns how many calls were read."""
    with no_pictures():
        async with opened(seed) as channel:
            campaign = Campaign(channel, seed, "Serena", whims=0)
            await campaign.set_up(4, a_player_each=True)
            await campaign.start("The Marsh Beacon")
            while campaign.encounter.round <= rounds and not campaign.encounter.winner:
                await campaign.encounter.step()
            return channel.auditor.recaps.calls_read


async def test_the_calls_alone_account_for_every_public_change():
    assert await play(rounds=2) >= 10


@pytest.mark.parametrize(
    ("forgotten", "fault"),
    [(events.Moved, "Untold: .* is .*'place'"), (events.CardPlayed, "Untold: the overlord played")],
)
async def test_a_recap_that_leaves_something_out_is_caught(monkeypatch, forgotten, fault):
    gists = recap.gists

    def forgetful(told, live):
        return gists([event for event in told if not isinstance(event, forgotten)], live)

    monkeypatch.setattr(recap, "gists", forgetful)
    with pytest.raises(Fault, match=fault):
        await play(rounds=3)
