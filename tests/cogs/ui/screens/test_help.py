"""/help tells each player their own next step, and its button takes it."""

import pytest

import demo
from cogs.panel.offer_types import Page
from cogs.ui.screens import next_step
from cogs.ui.screens.help import TITLES, TOPICS
from rules import awaiting
from rules.engine.referee import Command
from rules.secrets import view
from tests.support.random_table import RandomTable
from tests.support.server import controls_of, labels_of


async def ask(room, title, by=None):
    answer = await room.slash("help", by=by)
    assert answer.private
    assert answer.message.embeds[0].title == title
    return answer.message


async def follow(room, title, *labels, by=None):
    return await room.click(*labels, by=by, on=await ask(room, title, by))


def buttons(message):
    return [control["label"] for control in controls_of(message) if "label" in control]


async def by_post(server):
    for command, options in demo.quest_opening(server.ann)[:-1]:
        await server.room.slash(command, **options)
    await server.room.slash("party assign", hero="overlord", player=server.olga)
    await server.room.slash("party assign", hero="Tarha", player=server.sam)
    await server.room.slash("quest start", name=demo.QUEST, ally="Serena")
    return server.room


async def test_help_alone_leads_from_an_empty_channel_through_a_live_round(server):
    room = server.room
    assert not (await follow(room, "Which kind of group is this?", "Live")).private
    await follow(room, "Choose the heroes", "Ashrian", "Grisban")
    await follow(room, "Start a quest", "Ally: Serena")
    asked = await follow(room, "Start a quest", "Start quest")
    await room.click("Reclamation", on=asked.message)
    await follow(room, "The heroes’ turn", "Ashrian done")
    await follow(room, "The heroes’ turn", "Grisban")
    await follow(room, "Last chance for Serena", "Serena: Move")
    await follow(room, "Serena is acting", "Serena: Attack")
    await follow(room, "The overlord’s turn", "End the overlord")
    assert "Round 2" in room.text


async def test_asking_for_help_opens_no_table(server):
    await server.room.slash("help")
    assert (await server.room.table()).unclaimed
    assert not server.room.history


async def test_by_post_a_seat_comes_before_the_start(server):
    room = server.room
    await follow(room, "Which kind of group is this?", "Play by post")
    await follow(room, "Choose the heroes", "Ashrian", "Grisban")
    await follow(room, "Take a seat", "Play Ashrian")
    assert "A ready-made quest…" in buttons(await ask(room, "Start a quest"))


async def test_an_onlooker_is_offered_a_free_seat_or_told_how_to_get_one(server, room):
    await ask(room, "You are watching", server.sam)
    await room.slash("party leave", by=server.olga)
    await follow(room, "Take a seat", "Play the overlord", by=server.sam)
    assert server.sam.id in (await room.table()).players()


async def test_by_post_each_player_is_told_their_own_step(server):
    room = await by_post(server)
    own = await ask(room, "Your turn")
    assert buttons(own) == ["Syndrael goes", "Activate Serena", "Show the panel"]
    await room.click("Syndrael goes", on=own)
    waiting = await ask(room, "Waiting for Syndrael", server.sam)
    assert buttons(waiting) == ["What did I miss?", "Show the panel"]
    assert "My hand" in buttons(await ask(room, "Waiting for Syndrael", server.olga))
    assert "Syndrael done" in buttons(await ask(room, "Syndrael is acting"))


async def test_travel_comes_before_the_first_turn(server):
    await server.room.slash("settings", cards="bot")
    room = await server.room.start()
    await follow(room, "Travel to the quest", "Skip travel")
    await ask(room, "Your turn")


async def test_an_open_attack_is_the_attackers_to_finish(server, room):
    await room.slash("monster add", name="Zombie")
    await room.slash("ally attack", target="Zombie master")
    await ask(room, "Waiting for Serena", server.olga)
    await follow(room, "Finish the attack", "Best")
    assert (await room.game()).find("Zombie master").damage


async def test_a_hold_is_the_overlords_to_end(server, room):
    await room.slash("turn hold", by=server.olga)
    await ask(room, "Waiting for the overlord")
    await follow(room, "The turn is on hold", "Resume", by=server.olga)
    assert (await room.game()).quest.hold is None


async def test_help_leads_through_the_campaign_phase_to_the_next_quest(room):
    await room.slash("quest end", winner="heroes")
    for step in ("Rewards", "Relics", "Shop", "Spend XP"):
        await follow(room, f"Between quests: {step}", "On to")
    assert "Another quest…" in labels_of(await ask(room, "Between quests: Next quest"))


@pytest.mark.parametrize("topic", TOPICS)
async def test_a_topic_is_shown_whole_and_leads_back_to_the_next_step(server, topic):
    room = server.room
    typed = await room.slash("help", topic=topic)
    chosen = await follow(room, "Which kind of group is this?", TITLES[topic])
    assert TOPICS[topic].strip() in typed
    assert chosen.text == typed.text
    assert "Which kind of group" in await room.click("What do I do now?", on=chosen.message)


@pytest.mark.parametrize("seed", range(6))
def test_whoever_is_awaited_is_given_a_move_that_plays(seed):
    play = RandomTable(seed, dealing=seed % 2)
    for _ in range(40):
        table = view.public(play.table)
        [player, *_] = awaiting.players(table, awaiting.awaited(table)) or table.players()
        lesson = next_step.next_step(table, player)
        offered = [offer.move for group in lesson.groups for offer in group.offers]
        moves = [move for move in offered if not isinstance(move, Page)]
        assert moves, lesson.title
        move = play.random.choice(moves)
        play.press(move if isinstance(move, Command) else Command(move))
