"""A party and an overlord as they would be some way into a campaign, for balancing later quests."""

from collections.abc import Mapping

from rules import api, decks
from rules.cards.schema.card_types import Item
from rules.dice import Roller
from rules.figures import gear
from rules.moves.campaign.shop import SHOWN
from rules.player import preparation
from rules.player.preparation.equipment import gain_from_item
from rules.player.thinking import Thinking
from rules.quests.quest_types import QuestFile
from rules.state import Figure, Game
from rules.state.campaign import CampaignPhase
from rules.state.table import Table

GOLD_FOR_EACH_HERO = 40
"""Our estimate of what a quest's search cards and rewards pay, on average."""
QUESTS_IN_ACT_ONE = 5
"""The introduction, three quests and the interlude."""
ALLY_SKILLS = (
    ("Holy Hammer", "Backstrike"),
    ("Healing Aura", "Night Prowler"),
    ("Aura of Might", "Sharp Eyes"),
)
"""The skills in the order that the campaign awards them, one for each ally at a time."""
_LEAST_GAIN = 0.2
"""The party keeps its gold rather than buy an item that adds less than this."""


def veteran_table(
    quest: str | QuestFile,
    party: Mapping[str, str],
    roller: Roller,
    quests_played: int,
    ally: str = "",
    shuffle_key: str = "",
    own_ally: str = "",
    ally_skills: int = 0,
    gold: int = GOLD_FOR_EACH_HERO,
) -> Table:
    """Set up a quest as `api.new_table` does, for sides that have played this many before it.

    After each of those, every seat gains 1 XP and spends it as the bot would, and the party gains
    `gold` for each hero and buys from five shop cards that the table's key deals. Nobody has won a
    relic. The party's `own_ally` has the first `ally_skills` of its skills.
    """
    table = api.table_with_party(party, roller, shuffle_key)
    campaign = table.game.campaign
    campaign.running = True
    for played in range(1, quests_played + 1):
        campaign.phase = CampaignPhase("shop")
        campaign.gold += gold * len(party)
        campaign.overlord_xp += 1
        for hero in table.game.heroes:
            hero.xp += 1
        _shop(table)
        _spend_xp_and_equip(table, roller)
        if played == QUESTS_IN_ACT_ONE:
            campaign.act = 2
    # In a one-off game, whichever ally joins the quest would become the party's own.
    campaign.running, campaign.phase, campaign.ally = bool(own_ally), None, own_ally
    own_skills = table.game.library.skills_of(own_ally)
    campaign.skills = [s for reward in ALLY_SKILLS[:ally_skills] for s in reward if s in own_skills]
    api.start_quest(table, quest, roller, ally)
    return table


def _shop(table: Table) -> None:
    """Buy what adds the most to some hero, for as long as the gold lasts."""
    game, campaign = table.game, table.game.campaign
    deck = decks.shop_of(campaign.act)
    decks.shuffle(table, deck)
    on_sale = [game.cards.item[name] for name in decks.pile(table, deck)[:SHOWN]]
    while offers := [
        (gain, item, hero)
        for item in on_sale
        if item.cost <= campaign.gold
        for hero in game.heroes
        if _suits(game, hero, item)
        if (gain := gain_from_item(game, hero, item.name)) >= _LEAST_GAIN
    ]:
        _, item, hero = max(offers, key=lambda offer: offer[0])
        on_sale.remove(item)
        campaign.gold -= item.cost
        gear.add(game, item.name, hero)


def _suits(game: Game, hero: Figure, item: Item) -> bool:
    """A hero buys weapons of the type that their class starts with, melee or ranged."""
    starting = (game.cards.item[name].attack for name in gear.starting(game, hero))
    return item.attack is None or any(w and w.type == item.attack.type for w in starting)


def _spend_xp_and_equip(table: Table, roller: Roller) -> None:
    for seat in table.seat_names():
        while move := preparation.improve(Thinking(api.view(table, seat), seat, "normal", 0)):
            api.play(table, seat, move, roller)
