"""The shop: what it shows, buying and selling (CAMP-5, CAMP-6, CAMP-8)."""

from collections import Counter
from typing import NamedTuple

from rules import decks
from rules.cards.schema.card_types import Item
from rules.cards.text import stats_text
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.figures import gear, health
from rules.hints import Hint
from rules.moves.base import Move, Purpose
from rules.moves.campaign.equipment import THE_PARTY
from rules.state import MAX_GOLD, MAX_ITEMS, Figure, Game, Owned, Ref
from rules.state.table import Side, Table
from rules.text import names

SHOWN = 5
COIN = 25
"""The gold that starting gear sells for. Other sale prices round down to a multiple of it."""


def _unowned(game: Game, act: int) -> Counter[str]:
    deck = decks.shop_of(act)
    boxed = game.campaign.decks.boxed.get(deck, [])
    return decks.all_cards(game, deck) - Counter([*gear.all_earned(game), *boxed])


def stock(table: Table) -> list[Item]:
    """Return the items for sale, with one entry for each copy.

    At a table with its own deck, this is every unowned item of the act, since the players may have
    drawn any.
    """
    game, phase = table.game, table.game.campaign.phase
    if phase and phase.whole_decks:
        shown = [name for act in phase.whole_decks for name in _unowned(game, act).elements()]
    elif table.bot_holds_decks:
        shown = game.campaign.decks.on_sale
    else:
        shown = list(_unowned(game, game.campaign.act).elements())
    return [game.cards.item[name] for name in sorted(shown) if name in game.cards.item]


def summary(item: Item) -> str:
    """Describe an item in one line: hands, attack, defense, Health and limits."""
    kind = "Armor" if item.slot == "armor" else "Takes no hand"
    parts = [names.counted(item.hands, "hand") if item.hands else kind]
    if item.attack:
        parts.append(stats_text.weapon(item.attack))
    if item.defense:
        parts.append(f"{item.defense} defense")
    if item.health:
        parts.append(f"+{item.health} Health")
    return " · ".join((*parts, *stats_text.wearer_limits(item)))


def _to_be_dealt(table: Table) -> bool:
    phase = table.game.campaign.phase
    if phase is None or phase.dealt or phase.whole_decks:
        return False
    return table.bot_holds_decks and phase.step == "shop"


def deal(ctx: Context) -> None:
    """Deal the shop's cards, if the bot holds the decks and has not dealt them yet."""
    campaign, phase = ctx.game.campaign, ctx.game.campaign.phase
    if phase is None or not _to_be_dealt(ctx.table):
        return
    phase.dealt = True
    for _ in range(SHOWN):
        if name := decks.take(ctx, decks.shop_of(campaign.act)):
            campaign.decks.on_sale.append(name)
    ctx.say(f"The shop shows {names.listed(sorted(campaign.decks.on_sale)) or 'nothing'}.")


def _restack(table: Table) -> None:
    """Update the shop's piles, adding the cards just sold and removing those just bought."""
    for deck in (decks.shop_of(1), decks.shop_of(2)):
        if deck in table.secrets.piles:
            decks.pile(table, deck)


def close(ctx: Context) -> None:
    """End the campaign phase. Unsold cards are shuffled back, or boxed if their act is over."""
    game, campaign = ctx.game, ctx.game.campaign
    phase, campaign.phase, campaign.decks.on_sale = campaign.phase, None, []
    if phase is None or not ctx.table.bot_holds_decks:
        return
    if phase.dealt:
        decks.shuffle(ctx.table, decks.shop_of(campaign.act))
    if campaign.running and phase.whole_decks and campaign.act == 2:
        unsold = list(_unowned(game, 1).elements())
        campaign.decks.boxed.setdefault(decks.shop_of(1), []).extend(unsold)
        _restack(ctx.table)
        ctx.say("The unsold Act I items go back in the box.")


def hand_over(game: Game, name: str, hero: Figure | None) -> None:
    """Give the party an item.

    If its deck has no copy left, the copy on sale or in the box is taken.
    """
    item, places = game.cards.item.get(name), game.campaign.decks
    if item and item.act and _unowned(game, item.act)[name] <= places.on_sale.count(name):
        for place in (places.on_sale, places.boxed.get(decks.shop_of(item.act), [])):
            if name in place:
                place.remove(name)
                break
    gear.add(game, name, hero)


def _check_open(ctx: Context) -> None:
    if ctx.game.quest:
        raise Refusal("The shop opens between quests.", hint=Hint.END_QUEST)
    if not ctx.game.heroes:
        raise Refusal("There are no heroes yet.", hint=Hint.ADD_HEROES)


class ShowWares(Move, frozen=True):
    """Deal the shop's cards for a table that gave the bot its decks while at the shop.

    This is a separate move because changing a setting cannot change the game.
    """

    PURPOSE = Purpose.DECISION

    def check(self, ctx: Context) -> None:
        if not _to_be_dealt(ctx.table):
            raise Refusal("I have no shop cards to deal just now.")

    def apply(self, ctx: Context) -> None:
        deal(ctx)


class Buy(Move, frozen=True):
    PURPOSE = Purpose.DECISION
    SIDE = Side.HEROES
    item: str
    hero: Ref | None = None

    def _item(self, game: Game) -> Item:
        priced = [item.name for item in game.cards.item.values() if item.cost]
        return game.cards.item[names.match(self.item, priced, "shop item")]

    def check(self, ctx: Context) -> None:
        _check_open(ctx)
        game, item = ctx.game, self._item(ctx.game)
        if item not in stock(ctx.table):
            ctx.forbid(f"{item.name} is not on sale.", "CAMP-5")
        if item.cost > (gold := game.campaign.gold):
            raise Refusal(f"{item.name} costs {item.cost} gold, and the party has {gold}.")

    def apply(self, ctx: Context) -> None:
        game, campaign, item = ctx.game, ctx.game.campaign, self._item(ctx.game)
        if self.hero is None:
            choices = [Choice(f"For {hero.name}", hero.id) for hero in game.heroes]
            prompt = f"Buy {item.name} for {item.cost} gold? {summary(item)}. {item.text}".strip()
            hero = game.heroes[ctx.ask("h", prompt, choices)]
        else:
            hero = game.hero(self.hero)
        if item.name in campaign.decks.on_sale:
            campaign.decks.on_sale.remove(item.name)
            gear.add(game, item.name, hero)
        else:
            hand_over(game, item.name, hero)
            _restack(ctx.table)
        campaign.gold -= item.cost
        ctx.say(f"{hero.name} buys {item.name} for {item.cost} gold, leaving {campaign.gold}.")
        if gear.crowding(game, hero, item.name) or gear.barred(game, hero, item.name):
            ctx.say("It is not equipped yet, because another item or card is in the way.")
        else:
            gear.equip(game, hero, item.name)
            ctx.say(". ".join(("It is equipped", *stats_text.wearer_limits(item))) + ".")
            health.confirm_lower_health(ctx)


class Sale(NamedTuple):
    """An item that the party has, and what the shop would pay: None if it will not take it."""

    name: str
    holder: Figure | None
    price: int | None
    is_starting_gear: bool = False

    @property
    def seller(self) -> int:
        return self.holder.id if self.holder else THE_PARTY


def sales(game: Game) -> list[Sale]:
    """Return what the party could sell, listing each item once for each holder.

    If a hero has a bought card and starting gear of the same name, the bought card is listed.
    """
    found = []
    for name, hero in dict.fromkeys((item.name, item.hero) for item in game.campaign.items):
        holder, card = game.find(hero) if hero else None, game.cards.item.get(name)
        if holder and name not in gear.earned(game, holder):
            found.append(Sale(name, holder, COIN, is_starting_gear=True))
        elif card and card.cost:
            found.append(Sale(name, holder, card.cost // 2 // COIN * COIN))
        elif any(name in each.gear for each in game.cards.hero_class.values()):
            found.append(Sale(name, holder, COIN, is_starting_gear=True))
        else:
            found.append(Sale(name, holder, None))
    return found


class Sell(Move, frozen=True):
    PURPOSE = Purpose.DECISION
    SIDE = Side.HEROES
    item: str
    hero: Ref | None = None

    def _sale(self, ctx: Context) -> Sale:
        game, held = ctx.game, sales(ctx.game)
        whose = "the party’s"
        if self.hero == THE_PARTY:
            held = [sale for sale in held if sale.holder is None]
        elif self.hero is not None:
            hero = game.hero(self.hero)
            held, whose = [sale for sale in held if sale.holder is hero], f"{hero.name}’s"
        name = names.match(self.item, dict.fromkeys(s.name for s in held), f"item of {whose}")
        copies = [sale for sale in held if sale.name == name]
        choices = [Choice(s.holder.name if s.holder else "The party", s.seller) for s in copies]
        return copies[ctx.ask("h", f"Whose {name}?", choices)]

    def check(self, ctx: Context) -> None:
        _check_open(ctx)
        sale = self._sale(ctx)
        card = ctx.game.cards.item.get(sale.name)
        if sale.price is None and card and card.overlord_side:
            raise Refusal(f"{sale.name} is a relic, and relics cannot be sold.")
        if sale.price is None:
            raise Refusal(f"I know no price for {sale.name}.", hint=Hint.GIVE_UP_REWARD)

    def apply(self, ctx: Context) -> None:
        game, campaign, sale = ctx.game, ctx.game.campaign, self._sale(ctx)
        if sale.holder:
            gear.take_away(game, sale.holder, sale.name)
            if sale.is_starting_gear and sale.name in gear.starting(game, sale.holder):
                sold = Owned(sale.name, sale.holder.id)
                campaign.sold_gear = [*campaign.sold_gear, sold][-MAX_ITEMS:]
        else:
            campaign.items.remove(Owned(sale.name))
        campaign.gold = min(MAX_GOLD, campaign.gold + (sale.price or 0))
        seller = sale.holder.name if sale.holder else "The party"
        ctx.say(f"{seller} sells {sale.name} for {sale.price} gold, making {campaign.gold} in all.")
        last_sale = campaign.phase is not None and bool(campaign.phase.whole_decks)
        act_one_is_over = campaign.running and campaign.act == 2 and not last_sale
        if act_one_is_over and game.cards.item[sale.name].act == 1 and not sale.is_starting_gear:
            campaign.decks.boxed.setdefault(decks.shop_of(1), []).append(sale.name)
        _restack(ctx.table)
        health.confirm_lower_health(ctx)
