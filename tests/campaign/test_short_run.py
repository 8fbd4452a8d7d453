"""A taste of `make campaign`. The auditor raises at the first fault."""

import pytest

from rules.cards.box_contents import is_of_another_box
from rules.engine import referee
from rules.moves.campaign.quest import EndQuest
from rules.moves.play.walk import Walk
from rules.state.table import OVERLORD
from tests.campaign.auditor import Fault
from tests.campaign.campaign import Campaign
from tests.campaign.channel import opened
from tests.campaign.shortcut import Shortcut, no_pictures


async def test_two_quests_are_played_by_buttons_through_restarts_undos_and_imports():
    with no_pictures():
        async with opened(seed=0) as channel:
            campaign = Campaign(channel, 0, "Serena", calm=12, rounds=1)
            await campaign.set_up(2)
            for name in ("The Marsh Beacon", "Pilgrimage"):
                await campaign.play(name)
                await campaign.between_quests()
            game = await channel.room.game()
    state = game.campaign
    assert all(hero.hero_class for hero in game.heroes)
    assert (len(state.history), state.ally, state.act) == (2, "Serena", 2)
    assert {"restarts", "Undo", "ImportGame", "Resolve", "ArmCard"} <= set(channel.auditor.tally)


@pytest.mark.parametrize("against_the_bot", [False, True])
async def test_with_every_box_the_people_play_heroes_of_the_other_boxes(against_the_bot):
    async with opened(seed=0) as channel:
        campaign = Campaign(channel, 0, "Serena", every_box=True)
        await (campaign.set_up_against_the_bot if against_the_bot else campaign.set_up)(2)
        game = await channel.room.game()
    assert [is_of_another_box(hero.card) for hero in game.heroes] == [True, True]


async def test_a_quest_whose_start_is_undone_is_started_again():
    async def stop():
        raise StopAsyncIteration

    with no_pictures():
        async with opened(seed=0) as channel:
            campaign = Campaign(channel, 0, "Serena", whims=0)
            await campaign.set_up(2)
            await campaign.choose_our_campaign()
            campaign.upsets = iter([campaign._undo, stop])
            with pytest.raises(StopAsyncIteration):
                await campaign.play("The Marsh Beacon")
            assert channel.auditor.tally["Undo"]
            assert (await channel.room.game()).quest


async def test_a_seed_plays_the_same_game_each_time():
    async def opening():
        campaign = Campaign(Shortcut(1), 1, "Raythen")
        await campaign.set_up(2)
        await campaign.start("The Marsh Beacon")
        for _ in range(15):
            await campaign.encounter.step()
        return campaign.channel.table

    with no_pictures():
        assert await opening() == await opening()


async def test_the_panel_leads_through_our_campaign_with_a_few_decisions_in_each_quest():
    channel, allies = Shortcut(0), {}
    campaign = Campaign(channel, 0, "Serena", whims=0, calm=0)

    async def concede_early(name):
        await campaign.start(name)
        for _ in range(6):
            await campaign.encounter.step()
        allies[name] = len(channel.table.game.allies)
        ending = referee.Command(EndQuest("overlord"), anyway=True)
        await channel.tell(channel.referee(channel.table, ending, channel.overlord))
        campaign.winners.append((name, 1, "overlord"))

    campaign.play = concede_early
    with no_pictures():
        await campaign.set_up(2)
        await campaign.choose_our_campaign()
        await campaign.play_to_the_end()
    assert list(allies.values()) == [1, 1, 1, 2, 1, 0, 1]
    assert list(allies)[-1] == "The Last Barge"


async def test_a_fault_that_lasts_for_one_move_of_the_bots_is_caught(monkeypatch):
    play = referee.play_legal_move

    def tiring_the_ally_for_a_walk(table, seat, command, roller):
        events = play(table, seat, command, roller)
        if table.game.ally:
            table.game.ally.fatigue = int(seat == OVERLORD and isinstance(command.move, Walk))
        return events

    monkeypatch.setattr(referee, "play_legal_move", tiring_the_ally_for_a_walk)
    with no_pictures():
        async with opened(seed=0) as channel:
            campaign = Campaign(channel, 0, "Serena", whims=0, calm=0)
            await campaign.set_up_against_the_bot(people=1, level="easy")
            campaign.players.tactics.idle_side = "heroes"
            with pytest.raises(Fault, match="the ally has fatigue"):
                await campaign.play_to_the_end(most=1)
            assert not (await channel.room.game()).ally.fatigue
