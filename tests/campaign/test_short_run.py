"""A taste of `make campaign`. The auditor raises at the first fault."""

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


async def test_five_people_play_a_round_with_a_hero_each():
    with no_pictures():
        async with opened(seed=0) as channel:
            acted = set()
            campaign = Campaign(channel, 0, "Serena", whims=0)
            await campaign.set_up(4, a_player_each=True)
            await campaign.start("The Marsh Beacon")
            channel.auditor.checks.append(lambda exchange: acted.add(exchange.user) or ())
            while not campaign.players.panel.title.startswith("Round 2"):
                await campaign.encounter.step()
    assert len(acted) == 5
