"""Each block, played. The examples are those of docs/quests.md."""

import re
from pathlib import Path

import pytest

from rules import api
from rules.cards.vocabulary import Stat
from rules.errors import Refusal
from rules.figures import modifiers
from rules.moves.manual import counters_and_tokens, damage
from rules.moves.play import rounds, use_power, walk
from rules.quests.blocks import sentences
from tests.support import quests
from tests.support.game import ANN, OLGA

_PAGE = (Path(__file__).parents[4] / "docs" / "quests.md").read_text("utf-8")
_SECTION = _PAGE.partition("\n## Blocks\n")[2].partition("\n## ")[0]
MILL, ALLY, WINS, ACTION, FACE_DOWN, REINFORCE, CHANGES, NOTE = re.findall(
    r"```toml\n(.*?)```", _SECTION, re.DOTALL
)


def block(kind, fields):
    return f'\n[[encounter.blocks]]\nblock = "{kind}"\n' + fields.replace("; ", "\n") + "\n"


def begin(*blocks):
    return quests.begin(MILL + "".join(blocks))


def act(play, who, name, *answers):
    move = use_power.UsePower(who, name)
    return play.answer(move, *answers, by=OLGA if play[who].is_monster else ANN)


def defeat(play, *figures):
    for name in figures:
        play.do(damage.Damage(name, 30), OLGA if play[name].is_monster else ANN)


def winner(play):
    return play.game.quest.winner


def test_the_ally_starts_where_its_block_says():
    assert begin(ALLY).at("Serena") == "H4"


def test_defeating_the_named_figure_wins_and_no_other_does():
    play = begin(WINS)
    defeat(play, "Zombie 1")
    assert winner(play) is None
    defeat(play, "Splig")
    assert winner(play) == "heroes"


@pytest.mark.parametrize(("how_many", "needed"), [('"all"', 3), ("2", 2), ("1", 1)])
def test_a_group_is_beaten_when_enough_of_it_have_fallen(how_many, needed):
    play = begin(block("win by defeat", f'side = "heroes"; who = "zombies"; how_many = {how_many}'))
    for zombie in ["Zombie 1", "Zombie 2", "Zombie master"][:needed]:
        assert winner(play) is None
        defeat(play, zombie)
    assert winner(play) == "heroes"


def test_a_group_can_be_named_by_what_it_is_called():
    text = MILL.replace('at = "F4"', 'at = "F4", called = "Boss"')
    play = quests.begin(text + block("win by defeat", 'side = "heroes"; who = "boss"'))
    defeat(play, "Splig")
    assert winner(play) == "heroes"


def test_a_villager_who_is_put_at_the_exit_by_hand_wins():
    play = begin(WINS)
    assert play.health("Villager") == 6
    play.place(Ashrian="A4")
    assert winner(play) is None
    play.place(Villager="B4")
    assert winner(play) == "heroes"


def test_nobody_wins_during_set_up():
    play = begin(WINS)
    play.game.quest.setting_up = True
    play.place(Villager="B4")
    assert winner(play) is None


def test_all_heroes_must_be_there_if_the_block_says_all():
    play = begin(block("win by reaching", 'side = "heroes"; who = "heroes"; how_many = "all"'))
    play.place(Ashrian="A4")
    assert winner(play) is None
    play.place(Grisban="B4")
    assert winner(play) == "heroes"


def test_tokens_score_as_they_are_brought_and_a_dropped_one_can_be_picked_up():
    play = begin(WINS)
    play.place(**{"Zombie 1": "C1", "Zombie 2": "C2", "Splig": "E3"})
    play.to_overlord()
    act(play, "Splig", "Pick up Sack")
    play.place(Splig="H4")
    assert (play.game.quest.counters["Sack (overlord)"], winner(play)) == (1, None)
    act(play, "Zombie 1", "Pick up Sack")
    defeat(play, "Zombie 1")
    act(play, "Zombie 2", "Pick up Sack")
    play.place(**{"Zombie 2": "H3"})
    assert winner(play) == "overlord"


@pytest.mark.parametrize("how", ["walks", "is pushed"])
def test_a_carrier_wins_however_it_gets_there(how):
    text = block("win by bringing", 'side = "heroes"; token = "Sack"; place = "F1"')
    text += '[[encounter.heroes.powers]]\nname = "Gust"\nwhen = "action"\n'
    play = begin(text + 'effects = [{ do = "place", who = { named = ["Ash"] }, area = "F1" }]')
    play.place(Ashrian="E1")
    play.do(use_power.UsePower("Ashrian", "Pick up Sack"), tk="D1")
    assert winner(play) is None
    if how == "walks":
        play.do(walk.Walk("Ashrian", to="F1"))
    else:
        play.do(rounds.EndTurn())
        act(play, "Grisban", "Gust")
    assert winner(play) == "heroes"


def test_an_action_with_a_token_and_a_place_needs_it_carried_there():
    fields = 'name = "Stow"; token = "Sack"; place = "Loft"; then = { remove = true, count = "In" }'
    play = begin(block("action", fields))
    play.place(Ashrian="H4")
    play.refused(use_power.UsePower("Ashrian", "Stow"), "Stow")
    play.place(Ashrian="E3")
    act(play, "Ashrian", "Pick up Sack")
    play.place(Ashrian="H4")
    act(play, "Ashrian", "Stow")
    assert (play.game.quest.counters["In"], len(play.game.board.tokens)) == (1, 1)


def test_the_ally_and_the_rewards_read_back_as_sentences():
    quest = quests.read(quests.EXAMPLE)
    assert sentences.ally_sentence(quest.encounters[0].ally) == (
        "The heroes are joined by Serena or Raythen."
    )
    assert sentences.reward_sentences(quest.rewards) == [
        "If the heroes win, each hero gets 25 gold and the ally stays with the heroes.",
        "If the overlord wins, the overlord gets 1 XP.",
    ]


def test_a_counter_that_is_changed_by_hand_wins():
    play = begin(WINS)
    play.do(counters_and_tokens.ChangeCounter("alarm", 2), OLGA)
    assert winner(play) is None
    play.do(counters_and_tokens.ChangeCounter("alarm", 2), OLGA)
    assert winner(play) == "overlord"


def test_a_counter_that_another_rule_lowers_wins_before_the_round_ends():
    text = MILL.replace('ally = "Serena"', "counters = { Oil = 2 }")
    text += block("win by counter", 'side = "overlord"; counter = "oil"; reaches = 0')
    text += block("win by round", 'side = "heroes"; round = 2')
    text += '[[encounter.overlord.powers]]\nwhen = "overlord turn ends"\n'
    play = quests.begin(text + 'effects = [{ do = "count", name = "Oil", amount = -1 }]')
    play.next_round()
    assert winner(play) is None
    play.next_round()
    assert winner(play) == "overlord"


def test_the_last_round_wins_as_it_ends():
    play = begin(WINS)
    for _ in range(6):
        assert winner(play) is None
        play.next_round()
    assert winner(play) == "overlord"


@pytest.mark.parametrize(("side", "spilled"), [(0, 1), (5, 0)])
def test_an_action_works_only_at_its_token_and_on_a_passed_test(side, spilled):
    play = begin(ACTION)
    play.place(Ashrian="A4")
    play.refused(use_power.UsePower("Ashrian", "Slit the sack"), "Slit the sack")
    play.place(Ashrian="E3")
    play.dice = lambda die: side
    act(play, "Ashrian", "Slit the sack")
    assert play.game.quest.counters["Spilled"] == spilled
    assert len(play.game.board.tokens) == 2 - spilled


def test_an_action_at_a_figure_hurts_that_figure():
    play = begin(block("action", 'name = "Kick"; figure = "Splig"; then = { damage = 2 }'))
    play.place(Ashrian="E4")
    act(play, "Ashrian", "Kick")
    assert (play["Splig"].damage, play["Ashrian"].damage) == (2, 0)


def test_an_action_in_a_place_opens_a_locked_door():
    lever = block("action", 'name = "Pull"; place = "entrance"; then = { open = "Loft" }')
    play = quests.begin(MILL.replace("exit A4", "locked G4-H4\nexit A4") + lever)
    act(play, "Ashrian", "Pull")
    assert [door.kind for door in play.game.board.barriers] == ["open door"]


def test_each_face_does_its_own_thing():
    play = begin(FACE_DOWN)
    for at, beside in (("C1", "B1"), ("C2", "B2"), ("E3", "E4")):
        play.place(Grisban="A4", Serena="B4")
        play.place(Ashrian=beside)
        play.do(use_power.UsePower("Ashrian", "Turn up a token"), tk=at)
        play.next_round()
    found = [(t.name, t.carrier) for t in play.game.board.tokens if t.name != "Sack"]
    assert (found, play["Ashrian"].damage) == ([("Key", play["Ashrian"].id)], 2)


def test_reinforcements_come_only_while_the_group_has_room():
    play = begin(REINFORCE)
    assert "Zombie" not in play.next_round()
    defeat(play, "Zombie 1", "Zombie 2")
    play.next_round()
    assert (play.at("Zombie 1"), len(play.game.monsters)) == ("H4", 3)


def test_a_whole_group_returns_in_its_round():
    text = block("reinforce", 'group = "Zombie"; at = "H4"; how_many = "all"; round = 2')
    play = begin(text)
    defeat(play, "Zombie 1", "Zombie master")
    play.next_round()
    assert len(play.game.monsters) == 2
    play.to_overlord()
    while play.asking:
        api.play(play.table, api.OVERLORD, api.legal_moves(play.table, api.OVERLORD)[0], play.dice)
    assert len(play.game.monsters) == 4


def test_a_whenever_rule_that_stays_true_fires_once_in_a_move():
    rule = (
        '[[encounter.heroes.powers]]\nwhen = "whenever"\neffects = [{ do = "count", name = "N" }]'
    )
    play = quests.begin(MILL.replace('ally = "Serena"', "counters = { N = 0 }") + rule)
    before = play.game.quest.counters["N"]
    play.place(Ashrian="A4")
    assert play.game.quest.counters["N"] == before + 1


@pytest.mark.parametrize("more", ['if = [{ fact = "round" }]', "who = { within = 2 }"])
def test_health_that_would_change_during_play_is_refused(more):
    with pytest.raises(Refusal, match="Health cannot change"):
        quests.read(f'{MILL}[[encounter.overlord.modifiers]]\nstat = "health"\n{more}')


def test_a_change_alters_health_speed_and_defense_of_its_figures_alone():
    plain, play = begin(), begin(CHANGES)
    assert play.health("Splig") == plain.health("Splig") + 4
    assert play.health("Zombie 1") == plain.health("Zombie 1")

    def changed(name):
        stats = (Stat.FIXED_SPEED, Stat.DEFENSE_DICE, Stat.UNAFFECTED)
        found = modifiers.active_on(play.game, play[name], stats)
        return [(m.stat, m.dice or amount) for m, amount, _ in found]

    assert changed("Splig") == [("fixed speed", 2), ("defense dice", "black")]
    assert (changed("Zombie master"), changed("Zombie 1")) == ([("unaffected", 1)], [])


def test_a_note_is_shown_at_its_moment_alone():
    play = begin(NOTE)
    assert ["The wheel turns" in play.next_round() for _ in range(3)] == [False, True, False]


def test_a_side_with_no_goal_gets_the_sentences_of_its_wins():
    assert begin(WINS).game.encounter.parts["heroes"].goal == (
        "The heroes win when Splig is defeated. The heroes win when every villager is at the exit."
    )


def test_an_action_reads_back_as_one_sentence():
    assert sentences.sentence(quests.read(MILL + ACTION).encounters[0].blocks[0]) == (
        "“Slit the sack”: as an action, a hero on or next to a Sack token tests Might, and on a "
        "pass removes the token, adds 1 to “Spilled” and draws a search card (or the closest hero "
        "does)."
    )


@pytest.mark.parametrize(
    ("kind", "fields", "why"),
    [
        ("win by rounds!", 'side = "heroes"', "Did you mean “win by round”"),
        ("ally joins", 'at = "Cellar"', "blocks no. 1.at.*no area “Cellar”"),
        ("win by defeat", 'side = "heroes"; who = "Nobody"', "blocks no. 1.who"),
        ("win by bringing", 'side = "heroes"; token = "Gem"', "no token “Gem”"),
        ("win by counter", 'side = "heroes"; counter = "A"; reaches = 0', "win at once"),
        ("action", 'name = "Wait"; then = {}', "does nothing"),
        ("face down", 'faces = [{ name = "Key" }]', "Say where"),
        ("face down", 'at = ["C1", "C2"]; faces = [{ name = "Key" }]', "each needs a face"),
        (
            "face down",
            'at = "C1"; faces = [{ name = "A" }, { name = "a", then = { win = true } }]',
            "different things",
        ),
        ("change", 'who = "Splig"', "changes nothing"),
        ("change", 'who = "Splig"; health = 3; while_token = "Sack"', "Health cannot depend"),
    ],
)
def test_a_bad_block_is_refused_with_its_cause(kind, fields, why):
    with pytest.raises(Refusal, match=why):
        quests.read(MILL + block(kind, fields))
