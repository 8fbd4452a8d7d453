from msgspec import structs

from rules import api, decks
from rules.api import OVERLORD
from rules.cards.library import built_in
from rules.cards.schema.power_types import Power
from rules.cards.verbs.figure_verbs import Suffer
from rules.cards.vocabulary import Moment, Who
from rules.moves.campaign.campaign_phase import Ready
from rules.player.preparation.card_ratings import worth_when_played
from tests.support.preparing import KNIGHT, between_quests, dice, prepare


def hurting(side, damage=2):
    effects = (Suffer(who=Who(side=side, pick=1), damage=damage),)
    return [Power(when=Moment.OWN_TURN, effects=effects)]


def test_a_card_is_rated_by_what_it_does_and_to_whom():
    assert worth_when_played(hurting("hero", 3)) > worth_when_played(hurting("hero")) > 0
    assert worth_when_played(hurting("monster")) < 0


def test_every_class_spends_all_but_its_last_xp_and_then_is_ready():
    cards = built_in().cards
    for hero_class in cards.hero_class.values():
        name = next(h.name for h in cards.hero.values() if h.archetype == hero_class.archetype)
        table = between_quests(xp=5, party={name: hero_class.name})
        (hero,) = table.game.heroes
        assert prepare(table, api.seat_of(hero))[-1] == Ready()
        assert table.game.heroes[0].xp <= 2, hero_class.name


def test_a_skill_that_needs_a_shield_is_learnt_only_with_one():
    def learnt(with_shield):
        table = between_quests(xp=6)
        if not with_shield:
            items = table.game.campaign.items
            items[:] = [item for item in items if item.name != "Wooden Shield"]
        prepare(table, KNIGHT)
        return table.game.find("Syndrael").skills

    assert "Defense Training" in learnt(with_shield=True)
    assert "Defense Training" not in learnt(with_shield=False)


def test_xp_is_saved_for_a_better_skill_only_if_another_quest_will_bring_more():
    def xp_left(running):
        table = between_quests(xp=2)
        table.game.campaign.running = running
        leoric = table.game.find("Leoric")
        leoric.skills.append("Exploding Rune")
        prepare(table, api.seat_of(leoric))
        return table.game.find("Leoric").xp

    assert (xp_left(running=True), xp_left(running=False)) == (2, 0)


def test_nothing_is_taken_for_free_in_a_game_that_counts_no_xp():
    table = api.table_with_party({"Syndrael": "Knight", "Jain": "Thief"}, dice())
    assert prepare(table, KNIGHT) == prepare(table, OVERLORD) == []


def test_the_overlord_buys_cards_and_keeps_the_best_fifteen():
    table = between_quests(xp=6, winner="heroes")
    assert prepare(table, OVERLORD)[-1] == Ready()
    game, left_out = table.game, table.secrets.left_out
    assert game.campaign.overlord_xp <= 2
    assert decks.size(game, "overlord") == decks.SMALLEST_DECK
    worth = {name: worth_when_played(card.powers) for name, card in game.cards.overlord.items()}
    assert max(map(worth.get, left_out)) <= min(map(worth.get, decks.pile(table, "overlord")))


def test_a_tables_own_card_is_bought_for_what_it_does():
    table = between_quests(xp=1, winner="heroes")
    model = table.game.cards.overlord["Plan Ahead"]
    card = structs.replace(model, name="Plain Card", powers=tuple(hurting("hero", 9)))
    table.game.homebrew = type(table.game.cards)(overlord={card.name: card})
    table.game.forget_caches()
    prepare(table, OVERLORD)
    assert table.game.campaign.decks.earned == ["Plain Card"]
