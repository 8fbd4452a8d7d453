"""The Two Sluices: each ally holds a sluice while the pool drains."""

import pytest

from rules.board import named_places, tiles
from rules.moves.campaign import quest
from rules.moves.manual import damage, maps
from rules.moves.play import rounds
from rules.moves.table import party
from rules.quests.shipped_quests import shipped
from rules.state import Phase
from tests.rules.quests.test_shipped import Party
from tests.support.game import ANN, HEROES, Play

SLUICES = "The Two Sluices"


class AtTheSluices(Party):
    """Both allies stand at their sluices, and no monster is near."""

    def __init__(self, own_ally="Serena", *skills, heroes=2):
        Play.__init__(self, own_ally, *skills, heroes=0, start=False)
        self.do(party.Assign("overlord", ANN))
        for hero in HEROES[:heroes]:
            self.do(party.AddHero(hero, ANN))
        self.answer(quest.StartQuest(SLUICES))
        self.set_up()
        self.place(Serena="C10", Raythen="L10")

    @property
    def score(self):
        return self.quest.counters["Drained"], self.quest.counters["Flood"]

    def end_heroes_turns(self):
        self.do(rounds.EndHeroes())
        while self.quest.phase is Phase.LAST_CHANCE:
            self.press(self.of_kind(rounds.SkipAlly)[0])
        self.settle()

    to_overlord = end_heroes_turns

    def play_rounds(self, count):
        for _ in range(count):
            self.end_heroes_turns()
            if not self.quest.winner:
                self.act(*self.of_kind(rounds.EndOverlord))

    def stands_in(self, figure, area):
        return set(figure.spaces) & set(named_places.spaces(self.game.board, area))


def test_the_map_can_be_built_from_one_box():
    [encounter] = shipped()[SLUICES].encounters
    placed = encounter.map.board.tiles
    numbers = [tile.tile[:-1] for tile in placed if not tile.tile.startswith("End")]
    assert len(set(numbers)) == len(numbers)
    assert not encounter.map.warnings
    assert not tiles.assemble("", placed).loose


@pytest.mark.parametrize(
    "places",
    [
        {"Serena": "D10"},
        {"Raythen": "K10"},
        {"Serena": "M9", "Raythen": "B9"},
        {"Serena": "D10", "Grisban": "B10"},
    ],
)
def test_the_flood_rises_unless_each_ally_is_at_its_own_sluice(places):
    play = AtTheSluices()
    play.place(**places)
    play.end_heroes_turns()
    assert play.score == (0, 2)


@pytest.mark.parametrize(("space", "score"), [("A9", (0, 2)), ("N11", (0, 2)), ("B8", (1, 1))])
def test_a_monster_breaks_the_hold_only_when_it_is_next_to_a_sluice(space, score):
    play = AtTheSluices()
    play.do(maps.Place(play.game.monsters[0].id, space))
    play.end_heroes_turns()
    assert play.score == score


@pytest.mark.parametrize("ally", ["Serena", "Raythen"])
def test_an_ally_who_would_fall_is_swept_to_the_entrance_and_healed(ally):
    play = AtTheSluices()
    play.answer(damage.Damage(ally, 20))
    play.settle()
    assert play[ally].standing
    assert play[ally].damage == 0
    assert play.stands_in(play[ally], "entrance")


def test_a_hero_falls_as_usual():
    play = AtTheSluices()
    play.do(damage.Damage("Grisban", 20))
    play.settle()
    assert not play["Grisban"].standing


def test_one_lost_monster_of_each_group_returns_each_round():
    play = AtTheSluices()
    for monster in play.game.monsters:
        play.do(damage.Damage(monster.id, 20))
    play.play_rounds(1)
    back = [monster for monster in play.game.monsters if monster.standing]
    streams = [("West Stream" if m.card == "Zombie" else "East Stream") for m in back]
    assert sorted(streams) == ["East Stream", "West Stream"]
    assert all(map(play.stands_in, back, streams))


@pytest.mark.parametrize(
    ("ally", "skill"), [("Serena", "Healing Aura"), ("Raythen", "Night Prowler")]
)
def test_five_held_rounds_win_a_skill_for_the_partys_own_ally(ally, skill):
    play = AtTheSluices(ally)
    play.play_rounds(4)
    assert not play.quest.winner
    play.play_rounds(1)
    assert play.quest.winner == "heroes"
    campaign = play.end_quest()
    assert (campaign.ally, campaign.skills, campaign.overlord_xp) == (ally, [skill], 1)


@pytest.mark.parametrize(
    ("ally", "skill", "flood"),
    [("Serena", "Holy Hammer", 0), ("Raythen", "Backstrike", 0), ("Serena", "Healing Aura", 1)],
)
def test_the_skill_from_the_hollow_bell_lowers_the_flood(ally, skill, flood):
    assert AtTheSluices(ally, skill).score == (0, flood)


@pytest.mark.parametrize(("heroes", "flood"), [(2, 1), (3, 2), (4, 3)])
def test_the_flood_starts_higher_for_a_larger_party(heroes, flood):
    assert AtTheSluices(heroes=heroes).score == (0, flood)


@pytest.mark.parametrize("heroes", [2, 3])
def test_a_larger_party_is_told_why_the_flood_starts_higher(heroes, monkeypatch):
    told, submit = [], AtTheSluices.submit

    def recorded(*arguments):
        told.extend(events := submit(*arguments))
        return events

    monkeypatch.setattr(AtTheSluices, "submit", recorded)
    AtTheSluices(heroes=heroes)
    assert ("1 higher for each hero after the second" in str(told)) == (heroes > 2)


def test_five_broken_rounds_win_the_overlord_an_extra_xp():
    play = AtTheSluices()
    play.place(Serena="G11")
    play.play_rounds(4)
    assert not play.quest.winner
    play.play_rounds(1)
    assert play.quest.winner == "overlord"
    campaign = play.end_quest()
    assert (campaign.ally, campaign.skills, campaign.overlord_xp) == ("Serena", [], 2)
