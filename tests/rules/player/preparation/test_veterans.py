from rules import api, invariants
from rules.figures import classes, gear
from rules.player.preparation.veterans import GOLD_FOR_EACH_HERO, veteran_table
from tests.support.preparing import dice

PARTY = {"Syndrael": "Knight", "Jain": "Wildlander"}
QUEST = "The Marsh Beacon"


def test_after_no_quests_the_table_is_a_new_one():
    assert veteran_table(QUEST, PARTY, dice(), 0) == api.new_table(QUEST, PARTY, dice())


def test_veterans_have_spent_the_xp_and_gold_of_their_quests_and_no_more():
    table = veteran_table(QUEST, PARTY, dice(), 7)
    game, cards = table.game, table.game.cards
    invariants.check(game)
    for hero in game.heroes:
        spent = sum(cards.class_skill[name].xp for name in classes.bought(game, hero))
        assert spent == 7 - hero.xp >= 5
    spent = sum(cards.overlord[name].xp for name in game.campaign.decks.earned)
    assert spent == 7 - game.campaign.overlord_xp >= 5
    bought = [cards.item[name] for name in gear.all_earned(game)]
    assert sum(item.cost for item in bought) + game.campaign.gold == 7 * 2 * GOLD_FOR_EACH_HERO
    assert {item.name for item in bought} & set(gear.equipped(game, game.heroes[0]))
    assert game.sheet(game.find("Jain")).attack.type == "ranged"


def test_the_same_key_gives_the_same_veterans_and_another_gives_other_gear():
    def items(key):
        return veteran_table(QUEST, PARTY, dice(), 3, shuffle_key=key).game.campaign.items

    assert items("a") == items("a") != items("b")
