"""The campaign phase by clicks."""


async def finished(server, quest="Reclamation", **settings):
    room = server.room
    await room.slash("campaign start")
    for hero, name in (("Tomble", "Thief"), ("Grisban", "Berserker")):
        await room.slash("party add", hero=hero)
        await room.slash("party class", hero=hero, name=name)
    await room.slash("party overlord", player=server.olga)
    await room.slash("reward ally", name="Serena")
    await room.slash("settings", **settings)
    await room.slash("quest start", name=quest)
    await room.slash("quest end", winner="heroes")
    return room


async def press(room, *labels, by=None):
    for label in labels:
        answer = await room.click(label, by=by)
        assert not answer.private, answer
    return answer


async def test_each_step_leads_to_the_next_and_the_last_to_a_quest(server):
    room = await finished(server, cards="bot")
    assert "Does your quest book give Serena a skill?" in room.text
    await press(room, "Learn Holy Hammer", "Gold", "200", "On to Relics")
    await press(room, "Sun Stone", "Give Sun Stone", "On to Shop")
    shown = (await room.game()).campaign.decks.on_sale
    assert all(name in room.text for name in shown)
    await press(room, f"Buy {shown[0]}", "For Grisban", "Sell Throwing Knives", "On to Spend XP")
    await press(room, "Tomble Burrowell: 1 XP", "Sneaky")
    await press(room, "Blood Rage", by=server.olga)
    await press(room, "On to Next quest", "Through the Mist", "Ours: Serena")
    game = await room.game()
    assert game.quest.name == "Through the Mist"
    assert game.campaign.gold == 200 - game.cards.item[shown[0]].cost + 25
    assert {"Sun Stone", shown[0]} <= {item.name for item in game.campaign.items if item.hero}
    assert "Sneaky" in game.find("Tomble").skills
    assert game.campaign.decks.earned == ["Blood Rage"]


async def test_undoing_the_shop_shows_the_same_five_again(server):
    room = await finished(server, cards="bot")
    await press(room, "Skip to Shop")
    shown = (await room.game()).campaign.decks.on_sale
    await room.slash("undo")
    await press(room, "Agree", by=server.olga)
    assert (await room.game()).campaign.decks.on_sale == []
    await press(room, "Skip to Shop")
    assert (await room.game()).campaign.decks.on_sale == shown


async def test_a_table_with_its_own_cards_records_what_it_bought(server):
    room = await finished(server, dice="table")
    await press(room, "Gold", "175", "Skip to Shop", "Buy Crossbow", "For Grisban")
    await press(room, "Equip Crossbow")
    assert (await room.game()).find("Grisban").weapon == "Crossbow"
    refusal = await room.slash("shop buy", item="Sling", hero="Tomble")
    assert refusal.private
    assert "Sling costs 75 gold, and the party has 0." in refusal
    assert "for 75 gold" in await room.slash("shop sell", item="crossbow")


async def test_a_live_group_goes_from_the_allys_skill_to_the_next_quest_in_three_clicks(room):
    await room.slash("settings", dice="table")
    await room.slash("quest end", winner="heroes")
    await press(room, "Learn Holy Hammer", "Through the Mist", "Ours: Serena")
    assert "Holy Hammer" in (await room.game()).campaign.skills
    assert "Round 1" in room.text


async def test_the_act_one_sale_follows_the_interlude(server):
    room = await finished(server, "Pilgrimage", cards="bot")
    await press(room, "Gold", "200", "On to Relics", "On to Act I sale")
    await press(room, "More choices", "Buy Thief's Vest", "For Tomble")
    assert (await room.game()).find("Tomble").armor == "Thief's Vest"


async def test_a_one_off_quest_starts_expert_through_the_same_steps(server):
    room = server.room
    await room.slash("setup")
    await press(room, "One-off")
    await room.click("Tomble", "Grisban")
    await press(room, "Start expert", "Buy Chainmail", "For Grisban", "On to Spend XP")
    await press(room, "Blood Rage", "On to Set-up", "Start quest")
    game = await room.game()
    assert (game.quest.act, game.campaign.gold, game.campaign.overlord_xp) == (2, 350, 7)


async def test_the_overlord_builds_the_deck_privately_between_quests(server):
    room = await finished(server, cards="bot")
    page = await room.click("Build the Overlord deck", by=server.olga)
    assert page.private
    assert "Basic" in page
