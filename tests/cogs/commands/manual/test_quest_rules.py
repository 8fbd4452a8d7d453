"""/quest rules, by clicks and forms."""

import pytest

from cogs.pages.rule_builder.pages import RULES_PAGE, all_rules
from cogs.pages.rule_builder.rule_forms import RULES
from cogs.runtime.clicks import PageRequest
from db.records import History, Record
from rules.errors import Refusal
from rules.moves.manual.quest_rules import SetRule
from rules.quests import quest_reader
from rules.quests.blocks import block_types as blocks
from rules.state.table import Player
from tests.cogs.panel.test_checklist import against_the_bot
from tests.support import shared_maps
from tests.support.game import Play
from tests.support.server import Answer, labels_of

VAULT = """Vault
EE........
EE........
..........
..........
exit J1-J2
area Crypt F3-H4
locked E1-F1
objective face down C1 C3 E3
objective red D4
figure Splig J4
group Zombie F3-H4
figure villager A3
"""


class Builder:
    """A player at the builder, who counts every button, menu choice and submitted form."""

    def __init__(self, room):
        self.room, self.page, self.clicks = room, None, 0

    async def open(self):
        self.page = await self.room.slash("quest rules")
        return self

    async def click(self, *labels):
        for label in labels:
            self.clicks += 1
            self.page = await self.room.click(label, on=self.page.message)
        return self.page

    async def form(self, label):
        self.clicks += 1
        return await self.room.press(label, on=self.page.message)

    async def submit(self, opened, **changed):
        """Submit a form as it is shown, but for the changed fields. Each choice is a click."""
        self.clicks += 1 + sum(len(value) for value in changed.values() if type(value) is list)
        entered = shown_in(opened) | changed
        self.page = Answer(await self.room.server.ann.submit_modal(opened, entered))
        return self.page

    async def fill(self, label, **changed):
        return await self.submit(await self.form(label), **changed)

    async def blocks(self):
        return (await self.room.game()).encounter.blocks


def fields_of(opened):
    return {c["component"]["custom_id"]: c["component"] for c in opened.modal["components"]}


def shown_in(opened):
    return {
        name: [o["value"] for o in field["options"] if o["default"]]
        if "options" in field
        else field.get("value", "")
        for name, field in fields_of(opened).items()
    }


@pytest.fixture
async def builder(room):
    await room.slash("map load", file=("vault.txt", VAULT.encode()))
    await room.click("Place the party")
    return await Builder(room).open()


async def race(builder):
    await builder.fill(
        "Face-down", faces="Idol, 2 Mud", first=["take=True"], others=["remove=True"]
    )
    await builder.fill("Win by bringing", token=["Idol"], place=["entrance"])
    await builder.fill("Win by bringing", side=["overlord"], token=["Idol"])


async def escort(builder):
    await builder.fill("Win by reaching", who=["villagers"])
    await builder.fill("Win by defeating", side=["overlord"], who=["villagers"])
    await builder.fill("Reinforcements")


async def hunt(builder):
    await builder.fill("Win by defeating")
    await builder.fill("Win when a round ends", round="1")
    await builder.fill("A figure’s Health", extra_health_per_hero="2")


async def saved(builder, name="Vault"):
    page = await builder.fill("Save to the shelf", name=name)
    assert f"“{name}” is saved" in page
    exported = await builder.click("Export")
    return await exported.message.attachments[0].read()


@pytest.mark.parametrize(("build", "clicks"), [(race, 12), (escort, 9), (hunt, 6)])
async def test_three_rules_make_a_quest_that_either_side_can_win_in_few_clicks(
    builder, build, clicks
):
    assert (await builder.room.game()).quest_file is None
    await build(builder)
    assert builder.clicks == clicks
    assert builder.page.private
    assert "3: " in builder.page
    assert "Check these" not in builder.page


async def test_a_quest_goes_from_the_checklist_to_its_end_against_the_bot(server):
    click, builder = await against_the_bot(server), Builder(server.room)
    await click.paste(VAULT)
    builder.page = await click("Rules…")
    await hunt(builder)
    await builder.click("Done", "Begin")
    assert click.count + builder.clicks == 17
    for label in ("Syndrael goes", "Syndrael done", "Skip"):
        if not (await server.room.game()).quest.winner:
            await server.room.click(label)
    assert (await server.room.game()).quest.winner == "overlord"


async def test_a_built_goal_is_on_the_panel_and_names_its_side_once(builder):
    await hunt(builder)
    goal = "The heroes win when Splig is defeated."
    assert f"🎯 {goal}" in builder.room.text
    assert f"Goals\n{goal}\nThe overlord wins" in await builder.room.slash("status")


async def test_each_of_two_entrances_is_a_place_of_its_own(builder):
    layout = shared_maps.crossroads()
    layout["tiles"][-1]["title"] = "Entrance"
    await builder.room.slash("map load", file=("two.txt", shared_maps.link(layout).encode()))
    await builder.open()
    opened = await builder.form("Win by reaching")
    offered = [option["label"] for option in fields_of(opened)["place"]["options"]]
    assert offered[1:4] == ["The entrance at A3–B4", "The entrance at G3–H4", "Any entrance"]
    assert "is at G3–H4" in await builder.submit(opened, place=["G3–H4"])


LEAST = {
    "counter": {"counter": "Alarm", "reaches": "3"},
    "round": {"round": "4"},
    "face down": {"faces": "Key, Mud x2"},
    "at token": {"name": "Grab", "then": ["take=True", "count=Alarm"]},
    "at place": {"name": "Pull", "then": ["open=E1–F1"], "test": ["might"]},
    "at figure": {"name": "Shove", "then": ["damage=1"]},
    "health": {"health": "20"},
    "speed": {"defense": ["gray"], "speed": "0"},
    "note": {"text": "*Mind* @everyone"},
}


async def test_every_form_adds_a_rule_that_reopens_unchanged_and_is_saved(builder):
    for number, (name, form) in enumerate(RULES.items(), 1):
        assert f"{number}: " in await builder.fill(form.title, **LEAST.get(name, {})), name
    rules, said = await builder.blocks(), len(builder.room.history)
    assert {type(rule) for rule in rules} == set(blocks.Block.__args__) - {blocks.AllyJoins}
    for number in range(1, len(rules) + 1):
        await builder.click(f"{number}: ")
        await builder.fill("Change…")
    assert (await builder.blocks(), len(builder.room.history)) == (rules, said)
    assert quest_reader.read(await saved(builder)).encounters[0].blocks == rules


async def test_a_bad_entry_is_named_and_the_rest_is_kept(builder):
    typed = {"at": ["Crypt"], "how_many": "lots", "round": "2"}
    assert "“How many” must be a whole number" in await builder.fill("Reinforcements", **typed)
    again = await builder.form("Correct it")
    assert typed.items() <= shown_in(again).items()
    await builder.submit(again, how_many=" All")
    rule = blocks.Reinforce(group="Zombie", at="Crypt", how_many="all", round=2)
    assert await builder.blocks() == (rule,)


async def test_a_rule_that_cannot_work_is_refused_and_can_be_corrected(builder):
    assert "each needs a face" in await builder.fill("Face-down", faces="Idol")
    assert (await builder.room.game()).quest_file is None
    assert "1: " in await builder.fill("Correct it", faces="idol; mud, Mud")


async def test_a_half_built_quest_and_its_open_form_outlive_a_restart(server, builder):
    await builder.fill("Win by defeating")
    opened = await builder.form("Win when a round ends")
    await server.restart()
    await builder.submit(opened, round="3")
    await server.restart()
    await builder.click("1: ", "Remove it")
    assert await builder.blocks() == (blocks.WinByRound(side="overlord", round=3),)
    await builder.room.slash("undo")
    assert len(await builder.blocks()) == 2


async def test_a_change_in_mid_encounter_keeps_the_counters_tokens_and_faces(builder):
    room = builder.room
    await builder.fill("Face-down", faces="Idol, 2 Mud", first=["count=Progress"])
    await builder.fill("A figure’s Health", health="20")
    await room.slash("quest counter", name="Progress", amount=2)
    await room.click("Ashrian")
    before = await room.table()
    await builder.click("1: ")
    await builder.fill("What Idol does", amount="3", then=["take=True"])
    await builder.click("2: ")
    await builder.fill("Change…", health="30")
    after = await room.table()
    assert (after.game.board, after.secrets) == (before.game.board, before.secrets)
    assert after.game.quest.counters == {"Progress": 2}
    assert after.game.sheet(after.game.find("Splig")).health == 30
    idol = after.game.encounter.blocks[0].faces[0]
    assert idol.then == blocks.Outcome(take=True, count="Progress", amount=3)
    await builder.click("2: ", "Remove it")
    assert not (await room.game()).quest.in_force


async def test_faces_can_change_only_until_a_token_is_turned_up(builder):
    room = builder.room
    await builder.fill("Face-down", faces="Idol, 2 Mud")
    await builder.click("1: ")
    await builder.fill("Change…", faces="Key, Mud", at=["C1", "Crypt"])
    table = await room.table()
    assert sorted(table.secrets.objectives.values()) == ["Key", "Mud"]
    assert sum(token.face_down for token in table.game.board.tokens) == 2
    await room.click("Ashrian")
    await room.click("Turn up a token at C1")
    await builder.click("1: ")
    assert "can no longer change" in await builder.fill("Change…", faces="Key, Sand")


async def test_an_old_page_never_changes_another_rule(builder):
    await hunt(builder)
    old = await builder.click("1: ")
    await builder.open()
    await builder.click("1: ", "Remove it")
    assert "changed or removed meanwhile" in await builder.room.click("Remove it", on=old.message)
    assert len(await builder.blocks()) == 2


async def test_the_page_warns_of_a_side_that_cannot_win_and_of_a_rule_that_lost_its_place(builder):
    assert (
        "overlord"
        in (await builder.fill("Win by reaching", place=["Crypt"])).text.split("Check")[1]
    )
    await builder.room.slash("map load", file=("hall.txt", b"Hall\nEE..\nEE..\n"))
    await builder.open()
    assert "Rule 1 is out of play. The map has no area “Crypt”" in builder.page
    refused = await builder.click("Save to the shelf")
    assert "Rule 1 is out of play, so the quest cannot be saved yet." in refused
    assert "no area “Crypt”" in refused


async def test_a_named_area_is_offered_as_a_place(builder):
    assert "no floor at “Z9”" in await builder.fill("Name an area", name="Altar", spaces="c2, Z9")
    await builder.fill("Correct it", spaces="c2, D1-D2")
    await builder.fill("Win by reaching", place=["Altar"])
    [area] = (
        a
        for a in quest_reader.read(await saved(builder)).encounters[0].map.board.areas
        if a.name == "Altar"
    )
    assert list(map(str, area.spaces)) == ["C2", "D1", "D2"]


async def test_the_ally_and_the_rewards_come_from_their_forms(builder):
    await builder.fill("The ally", ally=["Raythen"], at=["Crypt"])
    await builder.click("F4")
    await builder.open()
    assert "25 gold" in await builder.fill("Rewards if the heroes", gold="25")
    game = await builder.room.game()
    assert (game.ally.card, str(game.ally.spaces[0])) == ("Raythen", "F4")
    await builder.room.slash("quest end", winner="heroes")
    campaign = (await builder.room.game()).campaign
    assert campaign.gold - game.campaign.gold == 50


def layout(game):
    tokens = sorted((t.at, t.color or "", t.face_down) for t in game.board.tokens)
    return sorted((f.kind, f.card, f.spaces) for f in game.figures), tokens, game.quest.counters


async def test_a_saved_quest_starts_as_each_encounter_was_set_up_and_opens_again(builder):
    room = builder.room
    await race(builder)
    await room.slash("quest counter", name="Alarm", to=2)
    first = layout(await room.game())
    await room.click("Ashrian")
    await room.slash("map place", figure="Splig", at="J3")
    await room.slash("quest counter", name="Alarm", to=5)
    await room.slash("encounter next", map=("hall.txt", b"Hall\nEE..\nEE..\nfigure Splig D1\n"))
    await room.click("Place the party")
    await builder.open()
    await builder.fill("Win by defeating")
    second = layout(await room.game())
    await saved(builder)
    await room.slash("quest end", winner="nobody")
    await room.slash("quest start", name="Vault")
    assert layout(await room.game()) == first
    await builder.open()
    assert "3: " in await builder.fill("Win when a round ends", round="9")
    await room.slash("encounter next")
    assert layout(await room.game()) == second
    assert "last encounter" in await room.slash("encounter next")
    await builder.open()
    await builder.click("Let another encounter follow")
    assert "Encounter 3" in await room.slash("encounter next")


async def test_neither_the_page_nor_the_file_tells_which_face_lies_where(server, builder):
    room = builder.room
    await room.slash("quest token", at="A4 B4 C4", faces="Zinc, Amber, Moss", face_down=True)
    await race(builder)
    seen = await room.slash("quest rules", by=server.olga)
    assert (seen.text, labels_of(seen.message)) == (
        builder.page.text,
        labels_of(builder.page.message),
    )
    encounter = quest_reader.read(await saved(builder)).encounters[0]
    assert [lot.faces for lot in encounter.hidden] == [("Amber", "Moss", "Zinc")]
    assert not any(token.name for token in encounter.map.board.tokens)
    assert sum(token.face_down for token in encounter.map.board.tokens) == 6


async def test_a_watcher_can_read_the_rules_and_not_change_them(server, builder):
    page = await builder.room.slash("quest rules", by=server.sam)
    opened = await builder.room.press("Win by defeating", by=server.sam, on=page.message)
    assert "Only seated players" in Answer(await server.sam.submit_modal(opened, shown_in(opened)))


def test_twenty_long_rules_all_fit_on_the_page():
    play = Play()
    notes = [blocks.Note(text=f"{number} " + "long " * 38 + "end") for number in range(21)]
    for note in notes[:-1]:
        play.do(SetRule(note))
    request = PageRequest(Record(1, play.table, History()), Player(1, "Ann"), RULES_PAGE)
    shown = "".join(field.value for field in all_rules(request).embed.fields)
    assert all(f"{number}: " in shown for number in range(1, 21))
    with pytest.raises(Refusal, match="at most 20 rules"):
        play.do(SetRule(notes[-1]))


@pytest.mark.parametrize(
    ("form", "field"), [("Reinforcements", "at"), ("Win by reaching", "place")]
)
async def test_with_no_exit_a_form_starts_with_the_place_furthest_from_the_party(room, form, field):
    await room.slash("map load", file=("vault.txt", VAULT.replace("exit J1-J2\n", "").encode()))
    builder = await Builder(room).open()
    assert shown_in(await builder.form(form))[field] == ["Crypt"]


async def test_a_private_menu_is_reset_after_it_opens_a_form(builder, caplog):
    await builder.fill("Win by defeating")
    await builder.form("Reinforcements")
    assert "Could not reset" not in caplog.text


async def test_the_checklist_warns_of_a_rule_that_is_out_of_play(server):
    click, builder = await against_the_bot(server), Builder(server.room)
    await click.paste(VAULT)
    await builder.open()
    await builder.fill("Win by reaching", place=["Crypt"])
    other = ("other.txt", VAULT.replace("Crypt", "Cellar").encode())
    assert "out of play" not in await server.room.slash("status")
    await server.room.slash("map load", file=other)
    assert "Rule 1 is out of play" in await server.room.slash("status")
