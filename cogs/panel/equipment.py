"""What can be done with a figure's sheet: its gear, its skills and how its cards react."""

from collections.abc import Iterator
from typing import Literal

from cogs.panel.availability import available
from cogs.panel.offer_types import Group, Offer, Page
from rules.cards.values import Kind
from rules.figures import gear, search_cards
from rules.legal.gear import equipping, trades
from rules.moves.campaign import equipment, relics
from rules.moves.campaign.ally import AllyLeaves
from rules.moves.campaign.classes import Learn
from rules.moves.manual import record_search
from rules.moves.table import habits
from rules.moves.table.defenses import SetDefenses
from rules.powers import reactions
from rules.state import Figure, Game
from rules.state.table import Habit, Table

CLASSES = Offer("Classes…", Page("classes"), detail="I then apply their skills and gear")
SKILLS = Offer("A hero learns…", Learn(), detail="A skill of their class")
MY_DEFENSES = Offer(
    "My defenses…", SetDefenses(), detail="Shall I use your shields and the like, or ask first?"
)
HABIT_NAMES: dict[Habit | Literal["usual"], str] = {
    "usual": "as in My defenses",
    "always": "use it for me",
    "offer": "do not wait for me",
    "wait": "wait for me",
}


def sheet_pages(table: Table) -> list[Offer]:
    """The entries that open the sheets. A live table has none, since it keeps them on paper."""
    if (table.live and table.plays_own_hero_cards) or not table.game.heroes:
        return []
    sheets = Offer(
        "Sheets and gear…", Page("sheet"), detail="Equip, trade, and set how cards react"
    )
    return [sheets, MY_DEFENSES] if table.waits_for_reactions else [sheets]


def class_offers(table: Table) -> list[Offer]:
    if not table.game.heroes or (table.live and table.plays_own_hero_cards):
        return []
    return [CLASSES, SKILLS]


def habit_of(table: Table, figure: Figure, card: str) -> Habit | Literal["usual"]:
    """Whether this card is used for its player, only offered, or waited for."""
    return reactions.chosen_habit(table, figure, card) or habits.usual_habit(table)


def sheet_offers(table: Table, figure: Figure) -> list[Group]:
    game, buttons = table.game, [Offer("Another sheet…", Page("sheet"))]
    groups = [Group(list(_habits(table, figure)), "How a card reacts…")]
    if figure.kind is Kind.HERO:
        groups.append(Group(list(_equip_offers(game, figure)), "Equip…"))
        groups.append(Group(list(_trades(game, figure)), "Trade…"))
        groups.append(Group(list(_unnamed_search_cards(game, figure)), "Name a search card…"))
        buttons.append(Offer("Learn a skill…", Learn(figure.id)))
        if not (figure.hero_class and game.quest):
            buttons.append(CLASSES)
    elif figure.kind is Kind.ALLY:
        change_sides = AllyLeaves(figure.id, lieutenant=True)
        buttons.append(Offer(f"{figure.name} becomes a lieutenant", change_sides))
    elif figure.kind is Kind.LIEUTENANT:
        wield = [
            Offer(relic.name, relics.WieldRelic(relic.name, figure.id), detail=relic.text)
            for relic in game.cards.relic.values()
        ]
        groups.append(Group(wield, "Wield a relic…"))
    return available(table, [*groups, Group(buttons)])


def relic_offers(game: Game) -> Iterator[Offer]:
    for relic in game.campaign.relics:
        for figure in relics.lieutenants(game):
            yield Offer(
                f"{figure.name} wields {relic.name}", relics.WieldRelic(relic.name, figure.id)
            )


def _habits(table: Table, figure: Figure) -> Iterator[Offer]:
    for card in dict.fromkeys(habits.reacting_cards(table.game, figure)):
        name, now = habits.reaction_name(table.game, figure, card), habit_of(table, figure, card)
        for habit, words in HABIT_NAMES.items():
            if habit != now and (habit != "usual" or table.waits_for_reactions):
                move = habits.SetHabit(figure.id, card, habit)
                yield Offer(f"{name}: {words}", move, detail=f"It {habits.HABITS[habit]}")


def _equip_offers(game: Game, hero: Figure) -> Iterator[Offer]:
    second = gear.second_weapon(game, hero)
    if second:
        yield Offer(f"Attack with {second.name}", equipment.Equip(hero.id, second.name))
    for move in equipping(game, hero):
        if move.off:
            yield Offer(f"Put away {move.item}", move)
        else:
            yield Offer(f"Equip {move.item}", move, detail=game.library.text_of(move.item))


def _unnamed_search_cards(game: Game, hero: Figure) -> Iterator[Offer]:
    if hero.tokens.get(search_cards.UNNAMED):
        for name in record_search.undrawn(game):
            move = record_search.RecordFind(hero.id, name)
            yield Offer(f"Drew {name}", move, detail=game.cards.search[name].text)


def _trades(game: Game, hero: Figure) -> Iterator[Offer]:
    for move in trades(game, hero):
        if move.giver == hero.id:
            yield Offer(f"Give {move.item}", move, detail=f"To {game.find(move.to).name}")
        else:
            giver = game.find(move.giver).name if move.giver else "the party"
            yield Offer(f"Take {move.item}", move, detail=f"From {giver}")
