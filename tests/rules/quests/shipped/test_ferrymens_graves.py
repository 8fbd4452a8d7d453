"""The Ferrymen's Graves: the race for the Coins, the three rites and the rewards."""

import pytest

from rules.api import Command
from rules.attack import outcome
from rules.moves.campaign import quest
from rules.moves.manual import damage
from rules.moves.play import rounds, use_power
from rules.moves.play.attack import DeclareAttack
from rules.moves.table import party
from rules.player import free_cards
from tests.rules.quests.test_shipped import CLASSES, Party
from tests.support.card_player import thinking
from tests.support.game import ANN, HEROES, Play

ASK, BEG, DIG = "Ask for the Coin", "Beg for the Coin", "Dig up the Coin"
LAMP, FONT, BOAT = "E3", "D7", "G12"


class Graves(Party):
    def __init__(self, ally="Serena", *skills, heroes=2):
        Play.__init__(self, ally, *skills, heroes=0, start=False)
        self.do(party.Assign("overlord", ANN))
        self.table.seats.key = "seed"
        for hero, hero_class in zip(HEROES[:heroes], CLASSES, strict=False):
            self.do(party.AddHero(hero, ANN, hero_class))
        self.do(quest.StartQuest("The Ferrymen's Graves"))
        self.set_up()

    @property
    def coins(self):
        return sum(token.name == "Coin" for token in self.game.board.tokens)

    def start(self, name, at):
        self.place(**{name: at})
        self.do(rounds.StartTurn(self[name].id))

    def enter_the_vault(self, winner):
        if winner == "heroes":
            self.quest.counters["Gathered"] = 4
            self.start(self.ally.name, "D3")
            self.act(self.labelled(ASK)[0])
        else:
            self.quest.counters["Stolen"] = 4
            self.to_overlord()
            self.start("Goblin Witcher 1", "D3")
            self.act(self.labelled(DIG)[0])
        assert self.quest.winner == winner
        self.next_encounter()
        return self

    def sing(self, at):
        self.start(self.ally.name, at)
        self.act(self.of_kind(rounds.EndTurn)[0])
        return self.quest.counters["Verses"]


def test_the_ally_takes_one_coin_a_round():
    play = Graves()
    play.start("Serena", "G3")
    play.act(play.labelled(ASK)[0])
    assert (play.quest.counters["Gathered"], play.coins) == (1, 8)
    play.place(Serena="D3")
    assert not play.labelled(ASK)


def test_a_hero_cannot_take_a_coin_while_the_ally_stands():
    play = Graves()
    play.start("Ashrian", "D3")
    assert not play.labelled(ASK, BEG)


@pytest.mark.parametrize(
    ("roll", "gathered"), [(("gray 0", "black 0"), 1), (("gray 3", "black 4"), 0)]
)
def test_once_the_ally_falls_one_hero_a_round_can_test_for_a_coin(roll, gathered):
    play = Graves()
    play.do(damage.Damage(play.ally.id, 20))
    play.start("Ashrian", "D3")
    play.dice.load(*roll)
    play.act(play.labelled(BEG)[0])
    assert (play.quest.counters["Gathered"], play.coins) == (gathered, 9 - gathered)
    play.place(Ashrian="G3")
    assert not play.labelled(BEG)


def test_one_witcher_digs_each_round():
    play = Graves()
    play.to_overlord()
    play.start("Goblin Witcher 1", "D3")
    play.act(play.labelled(DIG)[0])
    assert (play.quest.counters["Stolen"], play.coins) == (1, 8)
    play.act(play.of_kind(rounds.EndTurn)[0])
    play.start("Goblin Witcher master", "G3")
    assert not play.labelled(DIG)


def test_one_lost_monster_returns_each_round_in_either_encounter():
    play = Graves()

    def lose_all_and_wait(card):
        def standing():
            return [m for m in play.game.monsters if m.card == card and m.standing]

        for monster in standing():
            play.do(damage.Damage(monster.id, 30))
        play.to_overlord()
        play.act(*play.of_kind(rounds.EndOverlord))
        return len(standing())

    assert lose_all_and_wait("Goblin Witcher") == 1
    play.enter_the_vault("heroes")
    [guards] = {monster.card for monster in play.game.monsters} - {"Zombie"}
    assert lose_all_and_wait(guards) == 1


@pytest.mark.parametrize(
    ("winner", "wounds", "goblins"), [("heroes", 1, False), ("overlord", 5, True)]
)
def test_the_race_decides_how_the_rites_begin(winner, wounds, goblins):
    play = Graves()
    play["Grisban"].damage = 5
    play.enter_the_vault(winner)
    assert play["Grisban"].damage == wounds
    assert any(monster.card == "Goblin Witcher" for monster in play.game.monsters) == goblins


@pytest.mark.parametrize(
    ("verses", "place", "after"),
    [
        (1, LAMP, 2),
        (1, FONT, 1),
        (2, LAMP, 2),
        (2, FONT, 3),
        (3, BOAT, 3),
        (4, FONT, 4),
        (4, BOAT, 5),
    ],
)
def test_only_a_verse_in_its_order_counts_and_chills_the_heroes(verses, place, after):
    play = Graves().enter_the_vault("heroes")
    play.quest.counters["Verses"] = verses
    assert play.sing(place) == after
    assert (play["Grisban"].damage, play.ally.damage) == (after - verses, 0)


def test_raythen_sings_while_he_hides():
    play = Graves("Raythen", "Night Prowler").enter_the_vault("heroes")
    play.start("Raythen", LAMP)
    play.act(play.labelled("Night Prowler")[0])
    play.act(play.of_kind(rounds.EndTurn)[0])
    assert (play.quest.counters["Verses"], play.ally.hidden) == (1, True)


def test_the_sixth_verse_wins_gold_and_a_relic():
    play = Graves().enter_the_vault("heroes")
    play.quest.counters["Verses"] = 5
    play.sing(BOAT)
    assert play.quest.winner == "heroes"
    campaign = play.end_quest()
    assert (campaign.gold, campaign.overlord_xp) == (50, 1)
    assert "Sun Stone" in [item.name for item in campaign.items]


def test_the_allys_fall_in_the_vault_wins_the_overlord_xp_and_a_relic():
    play = Graves().enter_the_vault("heroes")
    play.do(damage.Damage(play.ally.id, 30))
    assert play.quest.winner == "overlord"
    campaign = play.end_quest()
    assert (campaign.gold, campaign.overlord_xp) == (0, 2)
    assert [relic.name for relic in campaign.relics] == ["Sun's Fury"]


def test_the_overlord_wins_by_lasting_8_rounds_and_then_7():
    play = Graves()
    assert (play.wait_out_the_clock(), play.quest.round) == ("overlord", 8)
    play.next_encounter()
    assert (play.wait_out_the_clock(), play.quest.round) == ("overlord", 7)


@pytest.mark.parametrize(
    ("ally", "in_the_vault", "shields"),
    [("Serena", False, 1), ("Serena", True, 2), ("Raythen", True, 1)],
)
def test_the_ally_has_the_shields_that_the_story_promises(ally, in_the_vault, shields):
    play = Graves(ally).enter_the_vault("heroes") if in_the_vault else Graves(ally)
    play.to_overlord()
    play.do(DeclareAttack(play.game.monsters[0].id, target=play.ally.id), anyway=True)
    while not play.quest.attack:
        play.do(use_power.Pass())
    assert outcome.shields(*play.quest.attack.targets) == shields


@pytest.mark.parametrize("in_the_vault", [False, True])
def test_the_bot_hides_a_hurt_raythen_to_sing_but_not_when_he_must_take_coins(in_the_vault):
    play = Graves("Raythen", "Night Prowler")
    if in_the_vault:
        play.enter_the_vault("overlord")
    play.place(**{"Goblin Witcher 1": "G3", "Goblin Witcher master": "G4"})
    play.ally.damage = 10
    play.start("Raythen", "D3")
    plan = Command(rounds.EndTurn(play.ally.id))
    assert bool(free_cards.free_move(thinking(play, "Grisban"), plan)) == in_the_vault


def test_serena_has_3_more_health_in_the_vault():
    assert Graves().enter_the_vault("heroes").health("Serena") == Graves().health("Serena") + 3
