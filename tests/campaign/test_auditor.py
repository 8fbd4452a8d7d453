"""Each of the auditor's checks fails when a fault is planted in the bot."""

from unittest.mock import AsyncMock

import pytest

from rules import decks
from rules.context import Context
from rules.errors import Refusal
from rules.moves.campaign.quest import StartQuest
from rules.moves.play import rounds
from rules.tokens import objectives
from tests.campaign import dead_ends
from tests.campaign.auditor import Fault
from tests.campaign.campaign import Campaign
from tests.campaign.channel import opened
from tests.campaign.shortcut import Shortcut, no_pictures


@pytest.fixture(autouse=True)
def _no_pictures():
    with no_pictures():
        yield


async def begin(channel):
    campaign = Campaign(channel, 0, "Serena", whims=0)
    await campaign.set_up(2)
    await campaign.start("The Marsh Beacon")
    for _ in range(10):
        await campaign.encounter.step()


def raising(error):
    def planted(*_):
        raise error

    return planted


def after_the_start(monkeypatch, planted):
    start = StartQuest.apply
    monkeypatch.setattr(StartQuest, "apply", lambda move, ctx: (start(move, ctx), planted(ctx)))


async def test_a_crash_is_caught_in_the_log_and_on_the_screen(monkeypatch):
    monkeypatch.setattr(StartQuest, "apply", raising(KeyError("planted")))
    with pytest.raises(Fault, match=r"(?s)KeyError: 'planted'.*told that something went wrong"):
        async with opened(0) as channel:
            await begin(channel)


@pytest.mark.parametrize(
    ("target", "planted", "fault"),
    [
        ("cogs.runtime.sending.reply.Reply.send", AsyncMock(), "never answered"),
        ("cogs.ui.messages.controls", lambda *_: None, "has no buttons"),
        ("cogs.runtime.dispatcher._is_current", lambda *asked: asked[-1] is None, "out of date"),
    ],
)
async def test_a_bot_that_leaves_its_players_stuck_is_caught(monkeypatch, target, planted, fault):
    monkeypatch.setattr(target, planted)
    with pytest.raises(Fault, match=fault):
        async with opened(0) as channel:
            await begin(channel)


async def test_a_whisper_that_the_channel_hears_is_a_leak(monkeypatch):
    monkeypatch.setattr(Context, "whisper", lambda ctx, _, text: ctx.say(text))
    with pytest.raises(Fault, match=r"Leak: .* is secret"):
        async with opened(0) as channel:
            await begin(channel)


async def test_naming_a_face_down_token_is_a_leak(monkeypatch):
    def blurt(ctx):
        [token] = (token for token in ctx.game.board.tokens if str(token.at) == "H4")
        ctx.say(f"H4 hides {objectives.peek(ctx.table, token).name}.")

    after_the_start(monkeypatch, blurt)
    with pytest.raises(Fault, match="Leak: the token at H4"):
        await begin(Shortcut(0))


@pytest.mark.parametrize(
    ("planted", "fault"),
    [
        (raising(Refusal("No.")), "was offered, then refused"),
        (raising(Refusal("That is another’s move to make.")), "is for neither side"),
        (lambda *_: None, "no progress"),
    ],
)
async def test_a_button_that_leads_nowhere_is_a_dead_end(monkeypatch, planted, fault):
    monkeypatch.setattr(rounds.StartTurn, "apply", planted)
    monkeypatch.setattr(dead_ends, "PATIENCE", 9)
    with pytest.raises(Fault, match=fault):
        await begin(Shortcut(0))


@pytest.mark.parametrize(
    ("planted", "fault"),
    [
        (lambda ctx: decks.discard(ctx.game, "overlord", "Dash"), "Too many overlord cards"),
        (lambda ctx: ctx.table.secrets.piles["overlord"].pop(), "Lost overlord cards"),
    ],
)
async def test_a_card_in_two_places_or_none_is_caught(monkeypatch, planted, fault):
    after_the_start(monkeypatch, planted)
    with pytest.raises(Fault, match=fault):
        await begin(Shortcut(0))
