"""The campaign phase: gold, the shop, XP, the change of act and a one-off quest's head start."""

import random
from collections import Counter

import pytest

from cogs.panel.panel import offers
from rules import decks
from rules.figures import gear
from rules.moves.campaign import rewards, shop, start_and_end
from rules.moves.campaign.campaign_phase import GoToStep, HeadStart
from rules.moves.campaign.classes import Learn, SetClasses
from rules.moves.campaign.equipment import Give
from rules.moves.campaign.overlord_cards import BuyOverlordCard, RewardOverlordCard
from rules.moves.campaign.quest import EndQuest, StartQuest
from rules.moves.campaign.shop import Buy, Sell
from rules.state.decks import KeptCard
from tests.support.game import ANN, OLGA, Play


def party(cards="bot", key="key"):
    play = Play(start=False, heroes=("Tomble", "Grisban"))
    play.table.settings.cards, play.table.seats.key = cards, key
    play.do(SetClasses((("Tomble", "Thief"), ("Grisban", "Berserker"))))
    return play


def after(quest="Reclamation", gold=0, play=None, **how):
    play = play or party(**how)
    play.do(StartQuest(quest))
    play.do(EndQuest("heroes"))
    if gold:
        play.do(rewards.RewardGold(gold))
    return play


def shopping(quest="Reclamation", gold=1000, **how):
    play = after(quest, gold, **how)
    play.do(GoToStep("shop"))
    return play


def on_sale(play):
    return [item.name for item in shop.stock(play.table)]


def assert_each_card_has_one_place(play):
    places = play.game.campaign.decks
    for deck in ("act 1 shop", "act 2 shop"):
        whole = decks.all_cards(play.game, deck)
        shown = [name for name in (*places.on_sale, *gear.all_earned(play.game)) if name in whole]
        assert (
            Counter([*decks.pile(play.table, deck), *places.boxed.get(deck, []), *shown]) == whole
        )


def with_search_cards():
    play = party()
    play.do(StartQuest("Reclamation"))
    hero = play["Tomble"].id
    found = [
        KeptCard("search", "Health Potion", hero, True),
        KeptCard("search", "Fire Flask", hero),
    ]
    play.game.campaign.decks.found = found
    decks.discard(play.game, "search", "Nothing")
    return play


@pytest.mark.parametrize(("winner", "gold"), [("overlord", 75), ("nobody", 0)])
def test_search_cards_pay_used_or_not_unless_abandoned_and_the_deck_is_rebuilt(winner, gold):
    play = with_search_cards()
    play.do(EndQuest(winner))
    assert play.game.campaign.gold == gold
    assert Counter(decks.pile(play.table, "search")) == decks.all_cards(play.game, "search")


def test_the_shop_shows_five_of_the_act_and_the_same_five_on_coming_back():
    play = shopping()
    shown = on_sale(play)
    assert [play.game.cards.item[name].act for name in shown] == [1] * 5
    play.do(Buy(shown[0], "Grisban"))
    play.do(GoToStep("xp"))
    play.do(GoToStep("shop"))
    assert on_sale(play) == shown[1:]


def test_unsold_cards_are_shuffled_back_when_the_next_quest_starts():
    play = shopping()
    first = on_sale(play)
    play.do(StartQuest("Through the Mist"))
    assert len(decks.pile(play.table, "act 1 shop")) == 31
    play.refused(Buy(first[0], "Grisban"), "between quests")
    play.do(EndQuest("heroes"))
    play.do(GoToStep("shop"))
    assert on_sale(play) != first


def test_only_what_is_on_sale_and_within_the_purse_is_bought():
    play = shopping(gold=25)
    shown = on_sale(play)
    play.refused(Buy(shown[0], "Grisban"), r"costs \d+ gold, and the party has 25")
    play.refused(Buy(decks.pile(play.table, "act 1 shop")[-1], "Grisban"), "not on sale")
    play.refused(Buy(shown[0], "Grisban"), "hero player’s", by=OLGA)
    assert not [label for label in play.offered() if label.startswith("Buy")]


def test_a_purchase_is_equipped_only_where_nothing_is_in_its_way():
    play = shopping(cards="table")
    play.do(Buy("Chainmail", "Grisban"))
    play.do(Buy("Crossbow", "Grisban"))
    assert gear.equipped(play.game, play["Grisban"]) == ["Chipped Greataxe", "Chainmail"]
    assert play.game.campaign.gold == 1000 - 150 - 175
    play.refused(Buy("Crossbow", "Tomble"), "not on sale")


@pytest.mark.parametrize(
    ("item", "price"),
    [("Crossbow", 75), ("Chainmail", 75), ("Sunburst", 50), ("Sling", 25), ("Iron Shield", 25)],
)
def test_selling_pays_half_rounded_down_to_25s(item, price):
    play = shopping(gold=0)
    play.do(rewards.RewardItem(item))
    play.do(Sell(item))
    assert play.game.campaign.gold == price
    assert_each_card_has_one_place(play)


def test_starting_gear_sells_for_25_and_a_relic_not_at_all():
    play = shopping(gold=0)
    play.do(Sell("Chipped Greataxe"))
    assert (play.game.campaign.gold, play["Grisban"].weapon) == (25, "")
    play.do(rewards.RewardItem("Sun Stone", "Grisban"))
    play.refused(Sell("Sun Stone"), "relics cannot be sold")


@pytest.mark.parametrize("buyer", ["Tomble", "Grisban"])
def test_a_shop_card_named_like_sold_starting_gear_stays_a_shop_card(buyer):
    play = shopping("Pilgrimage", gold=100)
    play.do(Sell("Lucky Charm"))
    assert on_sale(play).count("Lucky Charm") == 1
    play.do(Buy("Lucky Charm", buyer))
    assert "Lucky Charm" not in on_sale(play)
    assert_each_card_has_one_place(play)
    play.do(Give("Lucky Charm", "Grisban" if buyer == "Tomble" else "Tomble"))
    assert_each_card_has_one_place(play)
    play.do(Sell("Lucky Charm"))
    assert play.game.campaign.gold == 25 + 50
    assert on_sale(play).count("Lucky Charm") == 1


def test_after_the_interlude_all_of_act_one_is_on_sale_once_and_then_boxed():
    play = shopping("Pilgrimage")
    assert len(on_sale(play)) == 31
    play.do(Buy("Crossbow", "Tomble"))
    after("Web of Power", play=play).do(GoToStep("shop"))
    assert [play.game.cards.item[name].act for name in on_sale(play)] == [2] * 5
    play.do(Sell("Crossbow"))
    assert len(play.game.campaign.decks.boxed["act 1 shop"]) == 31
    play.do(start_and_end.SetCampaign(act=1))
    assert len(decks.pile(play.table, "act 1 shop")) == 31


@pytest.mark.parametrize("seed", range(4))
def test_every_shop_card_has_one_place_whatever_is_pressed(seed):
    chance, play = random.Random(seed), party(key=str(seed))
    for quest in ("Through the Mist", "Pilgrimage", "Web of Power"):
        after(quest, 600, play).do(GoToStep("shop"))
        for _ in range(12):
            moves = [o.move for group in offers(play.table) for o in group.offers]
            moves = [m for m in moves if isinstance(m, Sell | Give)]
            hero = chance.choice(play.game.heroes).id
            for item in chance.sample(shop.stock(play.table), min(2, len(on_sale(play)))):
                moves.append(rewards.RewardItem(item.name, hero))
                if item.cost <= play.game.campaign.gold:
                    moves.append(Buy(item.name, hero))
            play.do(chance.choice(moves))
            assert_each_card_has_one_place(play)


def test_overlord_cards_cost_their_level_and_need_others_of_their_class():
    play = after()
    play.refused(BuyOverlordCard("Blood Rage"), "overlord’s move", by=ANN)
    play.do(BuyOverlordCard("Blood Rage"), OLGA)
    play.refused(BuyOverlordCard("Blood Rage"), "costs 1 XP, and the overlord has 0", OLGA)
    play.do(rewards.RewardXp(9, "overlord"))
    play.do(BuyOverlordCard("Web Trap"), OLGA)
    play.refused(BuyOverlordCard("Bloodlust"), "two level 1 Warlord cards, .* has 1", OLGA)
    play.do(BuyOverlordCard("Blood Rage"), OLGA)
    play.refused(BuyOverlordCard("Blood Rage"), "every copy", OLGA)
    play.refused(BuyOverlordCard("Reinforce"), "three Warlord cards, .* has 2", OLGA)
    play.do(BuyOverlordCard("Bloodlust"), OLGA)
    play.do(BuyOverlordCard("Reinforce"), OLGA)
    assert play.game.campaign.overlord_xp == 9 - 1 - 1 - 2 - 3
    assert decks.all_cards(play.game, "overlord")["Blood Rage"] == 2


def test_a_reward_card_is_won_and_never_bought():
    play = after()
    play.refused(BuyOverlordCard("Twin Souls"), "cannot be bought", OLGA)
    play.refused(RewardOverlordCard("Blood Rage"), "not a Reward card")
    play.do(RewardOverlordCard("Twin Souls"))
    assert play.game.campaign.decks.earned == ["Twin Souls"]


@pytest.mark.parametrize(
    ("level", "given"), [("advanced", (3, 300, 4, 1, 31)), ("expert", (6, 500, 8, 2, 55))]
)
def test_a_head_start_gives_xp_and_gold_to_spend_once(level, given):
    play = party()
    play.refused(HeadStart(level), "Only a one-off")
    play.do(start_and_end.SetCampaign(running=False))
    play.do(HeadStart(level))
    state = play.game.campaign
    assert (
        play["Tomble"].xp,
        state.gold,
        state.overlord_xp,
        state.act,
        len(on_sale(play)),
    ) == given
    play.do(Buy("Crossbow", "Tomble"))
    play.do(Learn("Tomble", "Sneaky"))
    left = given[0] - 1, given[1] - 175
    assert (play["Tomble"].xp, play.game.campaign.gold) == left
    play.do(GoToStep("quest"))
    play.do(HeadStart(level))
    assert (play["Tomble"].xp, play.game.campaign.gold) == left
    play.do(StartQuest())
    assert not play.game.campaign.decks.boxed


def test_a_steps_title_is_quoted_so_that_it_reads_as_a_name():
    play = shopping()
    assert "The table moves to the step “Next quest”." in play.do(GoToStep("quest"))
    play.refused(GoToStep("quest"), "already at the step “Next quest”")
