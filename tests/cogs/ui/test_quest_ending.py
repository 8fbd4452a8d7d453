"""What players see when a side wins: the cause, then the win, and a map with no next move."""

import io

from PIL import Image

from cogs.ui import narration
from cogs.ui.map import palette, scenery
from cogs.ui.map.frame import Frame
from cogs.ui.text import CONTENT_LIMIT, size
from rules.board.model import Space
from rules.engine.referee import Command
from rules.events import Outcome, Said
from rules.moves.play.attack_roll import Resolve
from rules.state.table import OVERLORD, Player
from tests.support.bot_table import JAIN, SYNDRAEL, end_the_heroes_turn, log_of, put, table_with
from tests.support.game import OLGA
from tests.support.scene import Scene

HEROES_WIN = "The heroes win the encounter, because the beacon burns bright."
OVERLORD_WINS = "The overlord wins the encounter, because night falls on a dark beacon."


async def last_round(server, bots=()):
    """The Marsh Beacon, where the ally's next action wins, and so does the end of the round."""
    ann = Player(server.ann.id, "Ann")
    table = table_with(bots, {s: ann for s in (SYNDRAEL, JAIN, OVERLORD) if s not in bots})
    table.game.quest.counters |= {"Flame": 2, "Daylight": 1}
    table.game.ally.spaces = (Space(10, 1),)
    await put(server.room, table)
    await server.room.slash("status")
    return server.room


def told_with(room, win):
    [message] = [message for message in room.history if win in message.content]
    return message.content.split("\n")


async def dots(room, message):
    """Count the dots on a message's picture, which must show the whole map."""
    board = (await room.game()).board
    frame = Frame.whole(board)
    image = Image.open(io.BytesIO(await message.attachments[0].read())).convert("RGB")
    assert image.width == scenery.width(frame)
    spaces = (Space(x, y) for x in range(board.width) for y in range(board.height))
    return sum(image.getpixel(frame.middle(space)) == palette.GREEN for space in spaces)


async def test_a_win_is_told_after_the_action_that_won(server):
    room = await last_round(server)
    await room.click("Activate Serena")
    await room.click("Tend the flame")
    *_, action, flame, win = told_with(room, HEROES_WIN)
    assert "Tend the flame" in action
    assert (flame, win) == ("Flame: now 6.", HEROES_WIN)
    assert f"{action}\n{flame}\n{win}" in (await log_of(room))[-1].text


async def test_a_win_is_told_after_the_end_of_the_round_that_brought_it(server):
    room = await last_round(server)
    await end_the_heroes_turn(room)
    await room.slash("turn end", who="overlord")
    assert told_with(room, OVERLORD_WINS) == [
        "Ann ends the overlord’s turn.",
        "Daylight: now 0.",
        OVERLORD_WINS,
    ]


async def test_the_bots_win_is_told_after_its_cause_in_the_report_and_the_log(server):
    room = await last_round(server, [OVERLORD])
    await end_the_heroes_turn(room)
    assert f"Daylight: 0 (was 1).\n{OVERLORD_WINS}\n\n" in room.panel.content
    assert f"Daylight: now 0.\n{OVERLORD_WINS}" in (await log_of(room))[-1].text


async def test_the_message_after_a_win_names_the_button_that_leads_on(server):
    room = await last_round(server, [OVERLORD])
    await room.click("Activate Serena")
    await room.click("Tend the flame")
    assert "The encounter is over. To go on, press End the quest." in room.panel.content
    await room.click("End the quest")
    assert (await room.game()).quest is None


async def test_the_map_of_a_won_quest_marks_no_next_move(server):
    room = await last_round(server)
    await room.click("Activate Serena")
    assert await dots(room, (await room.slash("map show")).message)
    await room.click("Tend the flame")
    assert not await dots(room, room.panel)
    assert not await dots(room, (await room.slash("map show", figure="Syndrael")).message)


def test_the_dice_of_a_winning_attack_come_before_its_result_and_the_win():
    scene = Scene({"Grisban": ""}, monsters={"Zombie": "B1"}, Grisban="A1")
    scene.dice.load("blue 3r2h", "yellow 2h", "gray 0")
    scene.attack("Zombie", "Grisban")
    events = [*scene.submit(Command(Resolve()), OLGA), Outcome(OVERLORD_WINS)]
    dice, *lines = narration.with_dice_once(narration.narrate(events), events, scene.game)
    assert "❤️❤️ r3" in dice
    assert lines[-1] == OVERLORD_WINS


def test_a_move_that_is_too_long_for_a_message_still_ends_with_its_win():
    events = [*(Said(f"Zombie {n} is defeated.") for n in range(200)), Outcome(HEROES_WIN)]
    shown = narration.in_full(narration.narrate(events), narration.gists(events, matters=False))
    assert size(shown) <= CONTENT_LIMIT
    assert shown.endswith(f"more lines: see /log.\n{HEROES_WIN}")


def test_a_move_that_is_too_long_ends_with_the_start_of_a_long_win():
    win = f"The heroes win the encounter, because {'the bell (*at last*) rings and ' * 6}stops."
    events = [*(Said(f"Zombie {n} is defeated.") for n in range(200)), Outcome(win)]
    shown = narration.in_full(narration.narrate(events), narration.gists(events, matters=False))
    assert size(shown) <= CONTENT_LIMIT
    assert shown.split("\n")[-1].startswith("The heroes win the encounter, because the bell")
