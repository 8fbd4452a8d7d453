"""Our own quests, played from their first button to their rewards."""

import pytest

from cogs.panel.offer_types import MORE, Page
from cogs.panel.panel import offers
from cogs.ui.status.panel_text import STORY_LIMIT
from rules import api
from rules.attack import outcome
from rules.board import tiles
from rules.cards.values import Kind
from rules.engine.referee import Command
from rules.errors import Question
from rules.figures import positions
from rules.moves.campaign import quest
from rules.moves.manual import damage, maps
from rules.moves.play import rounds, use_power
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.attack_roll import Resolve
from rules.moves.table import party
from rules.quests.shipped_quests import shipped
from rules.state import Phase
from tests.support.game import ANN, HEROES, Play
from tests.support.goal_quests import dice

BEACON, BELL = "The Marsh Beacon", "The Hollow Bell"
ALLIES = ("Serena", "Raythen")
CLASSES = ("Spiritspeaker", "Berserker", "Wildlander", "Runemaster")
DEEDS = (
    *("Tend the flame", "Fan the flame", "Pour the Oil", "Pick up the Oil", "Open the cache"),
    *("Open the Postern", "Break the Ward"),
)


class Party(Play):
    """One player in every seat, who uses the panel alone and takes each question's first answer."""

    def __init__(self, name, ally, heroes=2):
        super().__init__(ally if name == BELL else "", heroes=0, start=False)
        self.do(party.Assign("overlord", ANN))
        self.table.seats.key = "seed"
        for hero, hero_class in zip(HEROES[:heroes], CLASSES, strict=False):
            self.do(party.AddHero(hero, ANN, hero_class))
        self.answer(quest.StartQuest(name), *([ally] if name == BEACON else []))
        self.set_up()

    @property
    def quest(self):
        return self.game.quest

    def menu(self, title=""):
        groups = [g for g in offers(self.table) if g.menu != MORE and title in g.menu]
        return [o for g in groups for o in g.offers if not isinstance(o.move, Page)]

    def labelled(self, *starts):
        shown = self.menu()
        return [offer for start in starts for offer in shown if offer.label.startswith(start)]

    def of_kind(self, *kinds):
        shown = self.menu()
        return [offer for kind in kinds for offer in shown if isinstance(offer.move, kind)]

    def press(self, offer):
        command = offer.move if isinstance(offer.move, Command) else Command(offer.move)
        while True:
            try:
                return self.submit(command)
            except Question as question:
                first = question.choices[0].value
                command = command.answered(question.key, [first] if question.most else first)

    def settle(self):
        while self.quest.steps and not self.quest.winner:
            self.press(self.of_kind(Resolve, use_power.Respond, use_power.Pass)[0])

    def set_up(self):
        while self.quest.unchosen:
            self.press(self.menu("group")[0])
        self.settle()

    def act(self, offer):
        self.press(offer)
        self.settle()

    def next_round(self):
        self.to_overlord()
        return self.do(rounds.EndOverlord())

    def monster_attacks(self, monster, target):
        """Roll an attack from wherever the monster stands, and leave it open."""
        self.to_overlord()
        self.do(DeclareAttack(monster.id, target=target.id), anyway=True)
        while not self.quest.attack:
            self.do(use_power.Pass())
        return self.quest.attack

    def next_encounter(self):
        self.press(*self.labelled("Next encounter"))
        self.set_up()

    def end_quest(self):
        self.press(*self.labelled("End the quest"))
        return self.game.campaign

    def wait_out_the_clock(self):
        for _ in range(10):
            self.next_round()
            self.settle()
            if self.quest.winner:
                return self.quest.winner
        raise AssertionError("The clock never runs out")

    def press_on(self):
        """The heroes go for their goal, and the monsters stand where they are."""
        while not self.quest.winner:
            if self.quest.phase is Phase.OVERLORD:
                self.act(*self.of_kind(rounds.EndOverlord))
            elif figure := self.game.active:
                self.act(self.wishes(figure)[0])
            elif waiting := self.of_kind(rounds.StartTurn):
                self.act(waiting[0])
            else:
                self.do(rounds.StartTurn(self.ally.id))
        return self.quest.winner

    def wishes(self, figure):
        tokens = self.game.board.tokens
        hidden = [token for token in tokens if token.face_down]
        found = self.quest.counters.get("Flame") or any(t.name == "Oil" for t in tokens)
        wards = [token for token in tokens if token.name == "Ward" and figure.kind is Kind.ALLY]
        named = [token for token in tokens if token.name in ("Beacon", "Postern", "Bell")]
        goals = wards or (hidden if hidden and not found else named)
        grid = positions.grid(self.game)
        goal = min(goals, key=lambda token: grid.distance(figure.spaces, (token.at,)))
        deeds = self.labelled(*(deed for deed in DEEDS if not (found and "cache" in deed)))
        walks = [o for o in self.labelled("Toward") if str(goal.at) in o.label.split()]
        attacks = self.menu("attacks…")
        prey = [offer for offer in attacks if "Moulder" in offer.label]
        runner = figure.kind is Kind.ALLY or self.quest.name == BEACON
        rest = walks + attacks if runner else prey + attacks + walks
        return deeds + rest + self.of_kind(rounds.EndTurn)


@pytest.mark.parametrize("name", [BEACON, BELL])
def test_every_map_is_small_and_can_be_built_from_one_box(name):
    for encounter in shipped()[name].encounters:
        board = encounter.map.board
        numbers = [placed.tile[:-1] for placed in board.tiles if not placed.tile.startswith("End")]
        assert len(set(numbers)) == len(numbers)
        assert not encounter.map.warnings
        assert not tiles.assemble("", board.tiles).loose
        assert 12 <= board.width <= 18
        assert 12 <= board.height <= 18


@pytest.mark.parametrize(("ally", "heroes"), [("Serena", 2), ("Raythen", 3), ("Serena", 4)])
def test_lighting_the_beacon_wins_gold_and_the_ally_who_helped(ally, heroes):
    play = Party(BEACON, ally, heroes)
    assert play.press_on() == "heroes"
    campaign = play.end_quest()
    assert (campaign.ally, campaign.gold, campaign.overlord_xp) == (ally, 25 * heroes, 1)


@pytest.mark.parametrize("ally", ALLIES)
def test_nightfall_wins_for_the_overlord_and_even_a_fallen_ally_joins(ally):
    play = Party(BEACON, ally)
    play.do(damage.Damage(play.ally.id, 20))
    assert play.wait_out_the_clock() == "overlord"
    campaign = play.end_quest()
    assert (campaign.ally, campaign.gold, campaign.overlord_xp) == (ally, 0, 2)


@pytest.mark.parametrize(("fanned", "winner"), [(1, None), (2, "heroes")])
def test_the_allys_one_action_finishes_a_fire_that_a_hero_has_fanned(fanned, winner):
    play = Party(BEACON, "Serena")
    play.place(Serena="J1")
    play.quest.counters["Flame"] = fanned
    play.do(rounds.StartTurn(play.ally.id))
    play.act(play.labelled("Tend the flame")[0])
    assert play.quest.winner == winner


@pytest.mark.parametrize(
    ("name", "ally", "shields"),
    [
        (BEACON, "Serena", [1, 1, 1]),
        (BEACON, "Raythen", [1, 1, 1]),
        (BELL, "Serena", [1, 2, 2]),
        (BELL, "Raythen", [0, 1, 1]),
    ],
)
def test_the_ally_has_the_shields_that_the_story_promises(name, ally, shields):
    def against_the_ally(heroes):
        play = Party(name, ally, heroes)
        return outcome.shields(*play.monster_attacks(play.game.monsters[0], play.ally).targets)

    assert [against_the_ally(heroes) for heroes in (2, 3, 4)] == shields


@pytest.mark.parametrize(("heroes", "health"), [(2, 10), (3, 8), (4, 6)])
def test_fewer_flesh_moulders_are_tougher_and_the_bell_wins_at_11_tolls(heroes, health):
    play = Party(BELL, "Serena", heroes)
    play.do(damage.Damage(play.ally.id, 20))
    play.next_encounter()
    assert max(play.game.sheet(moulder).health for moulder in moulders(play)) == health
    play.quest.counters["Tolls"] = 9
    assert play.wait_out_the_clock() == "overlord"
    assert play.quest.counters["Tolls"] == 11


@pytest.mark.parametrize("ally", ALLIES)
def test_the_ally_has_10_more_health_on_the_abbey_path_and_not_in_the_belfry(ally):
    usual = Play(ally, heroes=2)
    health = usual.game.sheet(usual.ally).health
    play = Party(BELL, ally)
    assert play.game.sheet(play.ally).health == health + 10
    play.do(damage.Damage(play.ally.id, 30))
    play.next_encounter()
    assert play.game.sheet(play.ally).health == health


@pytest.mark.parametrize("name", shipped())
def test_every_goal_fits_three_lines_of_a_phone(name):
    parts = [part for encounter in shipped()[name].encounters for part in encounter.parts.values()]
    assert max(len(part.goal) for part in parts) <= 110


@pytest.mark.parametrize("name", shipped())
def test_the_panel_has_room_for_all_of_a_story_since_it_tells_rules(name):
    assert max(len(encounter.story) for encounter in shipped()[name].encounters) <= STORY_LIMIT


@pytest.mark.parametrize("ally", ALLIES)
def test_with_two_heroes_either_ally_has_twelve_health_at_the_beacon(ally):
    play = Party(BEACON, ally)
    assert play.game.sheet(play.ally).health == 12


def test_the_hero_serena_does_not_get_the_allys_health_at_the_beacon():
    table = api.new_table(BEACON, {"Serena": "Disciple", "Jain": "Thief"}, dice(1), "Serena")
    game = table.game
    assert game.sheet(game.heroes[0]).health == game.cards.hero["Serena"].health
    assert game.sheet(game.ally).health == 12


def test_the_flame_cannot_be_tended_before_the_oil_is_poured():
    play = Party(BEACON, "Serena")
    play.place(Serena="J1")
    play.do(rounds.StartTurn(play.ally.id))
    assert not play.labelled("Tend the flame", "Pour the Oil")
    play.quest.counters["Flame"] = 1
    play.act(play.labelled("Tend the flame")[0])
    assert play.quest.counters["Flame"] == 5
    assert not play.labelled("Tend the flame")


@pytest.mark.parametrize(
    ("ally", "heroes", "skill"),
    [("Serena", 2, "Holy Hammer"), ("Raythen", 3, "Backstrike"), ("Raythen", 4, "Backstrike")],
)
def test_silencing_the_bell_wins_the_strike_skill_of_the_partys_ally(ally, heroes, skill):
    play = Party(BELL, ally, heroes)
    assert play.press_on() == "heroes"
    play.next_encounter()
    assert play.quest.counters["Tolls"] == 0
    assert play.press_on() == "heroes"
    campaign = play.end_quest()
    assert (campaign.skills, campaign.gold) == ([skill], 25 * heroes)


@pytest.mark.parametrize("ally", ALLIES)
def test_the_last_toll_wins_for_the_overlord_sooner_after_a_lost_first_encounter(ally):
    play = Party(BELL, ally)
    assert play.wait_out_the_clock() == "overlord"
    play.next_encounter()
    assert play.quest.counters["Tolls"] == 2
    assert play.wait_out_the_clock() == "overlord"
    campaign = play.end_quest()
    assert (campaign.skills, campaign.gold, campaign.overlord_xp) == ([], 0, 2)


def test_only_the_ally_opens_the_postern_so_its_fall_loses_the_encounter():
    play = Party(BELL, "Serena")
    play.place(Grisban="K1")
    play.do(rounds.StartTurn(play["Grisban"].id))
    assert not play.labelled("Open the Postern")
    play.do(damage.Damage(play.ally.id, 20))
    assert play.quest.winner == "overlord"


def test_the_ally_opens_one_lock_a_round_and_the_third_wins_the_encounter():
    play = Party(BELL, "Serena")
    play.place(Serena="K1")
    play.do(rounds.StartTurn(play.ally.id))
    play.act(play.labelled("Open the Postern")[0])
    assert (play.quest.counters["Locks"], play.quest.winner) == (2, None)
    assert not play.labelled("Open the Postern")

    play = Party(BELL, "Serena")
    play.place(Serena="K1")
    play.quest.counters["Locks"] = 1
    play.do(rounds.StartTurn(play.ally.id))
    play.act(play.labelled("Open the Postern")[0])
    assert play.quest.winner == "heroes"


@pytest.fixture
def belfry():
    play = Party(BELL, "Serena")
    play.do(damage.Damage(play.ally.id, 20))
    play.next_encounter()
    return play


def moulders(play):
    return [monster for monster in play.game.monsters if monster.card == "Flesh Moulder"]


def wards(play):
    return sum(token.name == "Ward" for token in play.game.board.tokens)


def test_each_ward_gives_a_flesh_moulder_a_shield(belfry):
    def wound(moulder):
        belfry.do(rounds.StartTurn(belfry["Grisban"].id))
        belfry.act(belfry.labelled(f"{moulder.name}, from here")[0])
        return belfry[moulder.id].damage

    master = next(m for m in moulders(belfry) if m.kind is Kind.MASTER)
    belfry.do(maps.Place(master.id, "H12"))
    belfry.place(Grisban="H13", Serena="C8")
    assert wound(master) == 2
    belfry.do(rounds.EndTurn())
    belfry.do(rounds.StartTurn(belfry.ally.id))
    belfry.act(belfry.labelled("Break the Ward")[0])
    belfry.next_round()
    belfry.settle()
    belfry.do(damage.Heal(master.id, 2))
    assert wound(master) == 3


@pytest.mark.parametrize(("roll", "left", "hurt"), [("gray 0", 1, 0), ("gray 3", 2, 2)])
def test_a_hero_breaks_a_ward_only_by_a_knowledge_test(belfry, roll, left, hurt):
    belfry.place(Grisban="C8")
    belfry.do(rounds.StartTurn(belfry["Grisban"].id))
    assert not belfry.labelled("Break the Ward")
    belfry.dice.load(roll, "black 0")
    belfry.act(belfry.labelled("Study the Ward")[0])
    assert (wards(belfry), belfry["Grisban"].damage) == (left, hurt)


def test_the_bell_can_be_rung_once_a_round(belfry):
    belfry.to_overlord()
    belfry.do(rounds.StartTurn(moulders(belfry)[0].id))
    belfry.act(belfry.labelled("Ring the Bell")[0])
    assert belfry.quest.counters["Tolls"] == 3
    belfry.do(rounds.StartTurn(moulders(belfry)[1].id))
    assert not belfry.labelled("Ring the Bell")


@pytest.mark.parametrize(("name", "card"), [(BEACON, "Goblin Archer"), (BELL, "Zombie")])
def test_one_lost_minion_returns_each_round(name, card):
    play = Party(name, "Serena")

    def minions():
        return [m for m in play.game.standing if (m.card, m.kind) == (card, Kind.MINION)]

    for minion in minions():
        play.do(damage.Damage(minion.id, 9))
    play.to_overlord()
    play.act(*play.of_kind(rounds.EndOverlord))
    [returned] = minions()
    assert returned.spaces


def test_after_our_first_quest_the_second_is_the_first_on_offer():
    play = Party(BEACON, "Serena")
    play.wait_out_the_clock()
    play.end_quest()
    while onward := play.labelled("On to"):
        play.press(onward[0])
    names = [offer.label for offer in play.menu("next quest")]
    assert names[0] == BELL
    assert BEACON not in names
