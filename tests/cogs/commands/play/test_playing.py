"""Whole stretches of play through the real bot."""

import discord
import pytest

from tests.support.server import Answer, labels_of, text_of

FOUR = ("Ashrian", "Grisban", "Jain", "Widow Tarha")


async def test_one_panel_sets_up_a_campaign_in_act_two(server):
    room = server.room
    await room.slash("setup")
    await room.click("One-off quest")
    await room.click(*FOUR)
    await room.click("Ally: Raythen")
    await room.click("Backstrike", "Sharp Eyes")
    await room.click("Switch to campaign")
    await room.click("Switch to Act II")
    await room.click("Play Ashrian")
    await room.click("Play the overlord", by=server.olga)
    await room.click("Start quest")
    await room.click("Web of Power")
    await room.click("Begin anyway", on=(await room.click("Begin")).message)
    assert "Raythen 12/12 · face up" in room.text
    assert "Web of Power · Encounter 1 · Act II · Overlord: Olga" in await room.slash("status")


async def test_a_one_off_game_with_no_map_starts_in_six_clicks(server):
    await server.room.slash("setup")
    for labels in (["One-off quest"], FOUR[:2], ["Ally: Serena"], ["Start quest"]):
        await server.room.click(*labels)
    await server.room.click("Begin anyway", on=(await server.room.click("Begin")).message)
    assert "Serena moves up to 3 spaces" in await server.room.click("Serena: Move")


@pytest.mark.parametrize("attack", ["Serena: Attack", "Grisban the Thirsty attacks"])
async def test_an_attack_by_post_takes_three_clicks(server, room, attack):
    await room.slash("figure set", figure="grisban", weapon="chipped")
    await room.slash("monster add", name="zombie")
    server.dice.load("blue 2r2h1s")
    for label in (attack, "Zombie master", "Best"):
        answer = await room.click(label)
    assert r"Zombie: \#1 3/3 · \#2 3/3 · master 1/6" in answer


async def test_hand_overs_are_new_messages_that_ping_each_player_once(server, room):
    await room.slash("party assign", hero="grisban", player=server.sam)
    await room.slash("quest note", text="Reinforce at the gate")
    heroes = [server.sam.id]  # Ann makes each move, and needs no ping.
    for label, pinged in (
        ("All done", heroes),
        ("Skip", [server.olga.id]),
        ("End the over", [server.olga.id, *heroes]),
    ):
        clicked = await room.click(label)
        assert room.panel.id != clicked.message.id
        assert room.panel.raw_mentions == [user.id for user in room.panel.mentions] == pinged
    assert "Reinforce at the gate" in room.text
    assert "Serena 10/10 · face up" in room.text


async def test_a_refusal_is_private_and_its_button_plays_the_move_anyway(room):
    await room.slash("ally skip")
    before = await room.game()
    refusal = await room.slash("ally special", what="Pull the lever " * 12)
    assert refusal.private
    assert "has activated this round" in refusal
    assert await room.game() == before
    forced = await room.click("A card or the quest", on=refusal.message)
    assert not forced.private
    assert "Ann plays this anyway (rule ALLY-6)" in forced
    assert "anyway (rule ALLY-6)" in await room.slash("log")


async def test_anyone_may_look_but_only_the_seated_play(server, room):
    assert not (await room.slash("status", by=server.sam)).private
    refusal = await room.click("Serena: Move", by=server.sam)
    assert refusal.private
    assert "Only seated players" in refusal
    assert (await room.slash("undo", by=server.sam)).private
    assert (await room.slash("party assign", by=server.sam, hero="ashrian")).private


async def test_a_channel_manager_reassigns_seats_but_does_not_play(server, room):
    role = server.guild.create_role("Mod", permissions=discord.Permissions(manage_channels=True))
    moderator = server.member("Mod", roles=[role])
    await server.env.settle()
    assert (await room.slash("ally move", by=moderator)).private
    assert "Sam plays Ashrian" in await room.slash(
        "party assign", by=moderator, hero="ashrian", player=server.sam
    )


async def test_a_double_click_acts_once(server, room):
    click = room.remember("Serena: Move")
    answers = await server.together(click(), click())
    assert [answer.private for answer in answers] == [False, True]
    assert (await room.game()).turn.actions == 1


async def test_an_outdated_button_gets_the_current_ones_privately(room):
    click = room.remember("Serena: Move")
    await room.slash("damage", figure="serena", amount=1)
    await room.slash("undo")
    answer = Answer(await click())
    assert answer.private
    assert "moved on" in answer
    assert not (await room.click("Ashrian done", on=answer.message)).private


async def test_two_channels_play_at_once_without_touching(server, room):
    other = await server.channel("other").start("Raythen", heroes=FOUR)
    await server.together(
        *(
            server.ann.slash(where.channel, "damage", figure="ally", amount=amount)
            for where, amount in ((room, 1), (other, 2)) * 3
        )
    )
    assert "Serena 7/10" in await room.slash("ally show")
    assert "Raythen 2/8" in await other.slash("ally show")


async def test_a_restart_in_mid_attack_keeps_the_roll_and_its_buttons(server, room):
    server.dice.load("blue 2r2h1s", "gray 1")
    await room.slash("ally attack", target="the ogre", defense="grey")
    await server.restart()
    await room.click("⚡ Stunned")
    assert "ogre is dealt 3 damage and is Stunned" in await room.click("Best")
    assert "only once" in await room.slash("ally attack")


async def test_back_leaves_a_question_with_nothing_changed(server, room):
    before = await room.game()
    assert "Which defense dice" in await room.click("Serena: Attack")
    assert (await room.click("Back", by=server.sam)).private
    assert "Serena: Move" in labels_of((await room.click("Back")).message)
    assert await room.game() == before


async def test_a_quests_end_offers_its_rewards_by_button(room):
    for label in ("End the quest", "The heroes", "Learn Holy", "Gold", "50", "Item", "Crossbow"):
        await room.click(label)
    await room.click("Through the Mist")
    await room.click("Start without waiting")
    await room.click("Ours: Serena")
    await room.click("Begin anyway", on=(await room.click("Begin")).message)
    assert "Holy Hammer" in labels_of(room.panel)
    shown = await room.slash("campaign show")
    assert all(fact in shown for fact in ("Gold: 50", "Crossbow", "Ashrian · Ann · 1 XP"))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**b** _i_ `c` ||s||", r"\*\*b\*\* \_i\_ \`c\` \|\|s\|\|"),
        ("@everyone <@1> {0} %s", "@\u200beveryone \\<@\u200b1\\> {0} %s"),
        ("[x](https://e.example)", r"\[x\](https\://e.example)"),
        ("a\n# b\u202e", r"a \# b"),
    ],
)
async def test_players_text_stays_text(server, typed, shown):
    room = await server.room.start(heroes=(typed, "Jain"))
    for answer in (await room.slash("quest note", text=typed), await room.slash("log")):
        assert shown in answer
    assert shown in room.text
    assert not any(message.mention_everyone for message in room.history)


async def test_suggestions_follow_the_rules_and_the_campaign(room):
    await room.slash("monster add", name="ettin")
    assert await room.suggest("ally attack", "target") == ["Ettin 1"]
    assert await room.suggest("reward skill", "name", "h") == ["Healing Aura", "Holy Hammer"]
    assert await room.suggest("party add", "hero", "TARH") == ["Widow Tarha"]
    assert (await room.suggest("quest start", "name"))[:2] == ["Reclamation", "Fury of the Tempest"]
    assert len(await room.suggest("card", "name")) == 25


async def test_each_remaining_command_reaches_its_move(server, room):
    steps = [
        ("campaign set", {"name": "Ours", "gold": 75}, "has 75 gold"),
        ("reward xp", {"amount": 2, "who": "overlord"}, "overlord gains 2 XP"),
        ("reward item", {"name": "sun stone", "hero": "ash"}, "Ashrian gains Sun Stone"),
        ("reward remove", {"name": "sun"}, "no longer has Sun Stone"),
        (
            "figure add",
            {"name": "Wolf", "kind": "familiar", "attack": "melee b r"},
            "Now in play: Wolf",
        ),
        ("figure remove", {"figure": "wolf"}, "Wolf is removed"),
        ("ally place", {}, "adjacent to a hero"),
        ("condition add", {"figure": "serena", "condition": "stunned"}, "is Stunned"),
        ("ally activate", {}, "Serena 10/10 activates"),
        ("ally shake-off", {"condition": "stunned"}, "no longer Stunned"),
        ("ally door", {}, "adjacent door"),
        ("fix ally", {"actions": 2}, "2 actions left"),
        ("fatigue suffer", {"figure": "ash", "amount": 2}, "now 2 of 4"),
        ("fatigue recover", {"figure": "ash", "amount": 1}, "recovers 1 fatigue"),
        ("ally ability", {"name": "sooth", "targets": "ash"}, "Ashrian recovers 1 fatigue"),
        ("ally end", {}, "face down"),
        ("attribute-test", {"figure": "serena", "attribute": "might", "shields": 2}, "fails"),
        ("damage", {"figure": "ash", "amount": 10}, "knocked out"),
        ("hero revive", {"hero": "ash", "rolled": "3"}, "Ashrian 3/10"),
        ("heal", {"figure": "ash", "amount": 1}, "Ashrian 4/10"),
        ("hero rest", {"hero": "grisban"}, "rests"),
        ("turn end", {}, "Grisban the Thirsty’s turn is over"),
        ("turn start", {}, "Ashrian 4/10 goes next"),
        ("attack", {"attacker": "ash", "target": "rat", "dice": "b y", "defense": "brown"}, "rat"),
        ("dice reroll", {"die": "yellow"}, "rerolls yellow"),
        ("dice add", {"surges": 1}, "+1 surge"),
        ("dice surge", {"ability": "fatigue"}, "recover 1 fatigue"),
        ("dice distance", {"spaces": 9}, "9 spaces away"),
        ("dice done", {}, "falls short of 9"),
        ("fix round", {"number": 4}, "round 4"),
        ("ally leave", {}, "leaves the encounter"),
        ("ally join", {"name": "raythen"}, "Raythen 12/12 joins"),
        ("encounter next", {"ally": "ours"}, "Serena 10/10 is with"),
        ("quest end", {"winner": "overlord"}, "overlord wins Reclamation"),
        ("party remove", {"hero": "grisban"}, "leaves the party"),
        ("party leave", {}, "Ann leaves the table"),
        ("settings", {}, "Reminders are off"),
    ]
    for command, options, expected in steps:
        answer = await room.slash(command, **options)
        assert expected in answer, command
        assert not answer.private, command


async def test_a_map_comes_with_the_round_and_moves_are_made_on_it(server, room):
    await room.slash("map load", name="chapel")
    await room.click("Place the party")
    await room.click("Activate Serena")
    await room.click("Serena: Move")
    await room.click("C3")
    assert "door between E3 and F3" in await room.slash("map sight", **{"from": "C3", "to": "G3"})
    assert "can see Zombie 2. Distance 1" in await room.slash(
        "map sight", **{"from": "serena", "to": "zo2"}
    )
    await room.slash("ally end")
    await room.slash("move", figure="ashrian", to="a4 via b3")
    await room.slash("map place", figure="zo1", at="B2")
    await room.slash("map door", at="E3")
    await room.slash("map token", at="A2")
    await room.slash("turn end", who="heroes")
    await room.slash("turn end", who="overlord")
    [picture] = room.panel.attachments
    assert "Round 2" in text_of(room.panel)
    for fact in (
        "Serena 10/10 at C3",
        "Ashrian 10/10 at B3",
        "Zombie 1 3/3 at B2",
        "open door at E3",
    ):
        assert fact in picture.description
    assert "token at A2" not in picture.description
    assert (await picture.read()).startswith(b"\x89PNG")


async def test_a_faulty_map_upload_names_its_place_and_starts_nothing(room):
    await room.slash("quest end", winner="heroes")
    answer = await room.slash("quest start", name="Pilgrimage", map=("m.csv", b".;.;.\r\n.;q;."))
    assert answer.private
    assert "Line 2, column 2" in answer
    assert (await room.game()).quest is None
    assert "at most 64 KB" in await room.slash("map load", file=("m.txt", b"." * 70_000))
