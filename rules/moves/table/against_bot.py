"""Setting up a first game against the bot: each person picks a hero, and the bot does the rest."""

from rules.cards.read.card_parts import verbs_in
from rules.cards.verbs.board_verbs import Summon
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.figures import classes
from rules.moves.base import Move
from rules.moves.campaign import quest_order
from rules.moves.campaign.classes import join_class
from rules.moves.campaign.quest import ASK, StartQuest
from rules.moves.table import hero_menus, party
from rules.moves.table.seat_bot import SeatBot
from rules.quests import campaign_tree
from rules.quests.shipped_quests import menu_label, shipped
from rules.state import MAX_HEROES, MIN_HEROES, Figure, Game
from rules.state.table import Side, Table, seat_of


def is_gathering(table: Table) -> bool:
    """Whether a table that plays against the bot has yet to start its first quest."""
    game = table.game
    begun = game.quest or game.campaign.history or game.campaign.head_start
    return table.settings.group == "against the bot" and not begun


def _unpicked(table: Table) -> list[str]:
    in_party = {hero.name for hero in table.game.heroes}
    return [name for name in table.owned_cards.hero if name not in in_party]


def _starts_with_a_familiar(game: Game, hero_class: str) -> bool:
    skills = game.cards.class_skill.values()
    starting = [skill for skill in skills if skill.hero_class == hero_class and not skill.xp]
    return any(isinstance(verb, Summon) for skill in starting for verb in verbs_in(skill))


def _add_with_a_class(ctx: Context, name: str) -> Figure:
    """Add a hero, with a free class of their archetype.

    A class with a familiar comes last, since a newcomer would have a second figure to play.
    """
    party.add_hero(ctx, name)
    hero, in_use = ctx.game.heroes[-1], {hero.hero_class for hero in ctx.game.heroes}
    if free := [each for each in classes.available_classes(ctx.game, hero) if each not in in_use]:
        simplest = min(free, key=lambda each: _starts_with_a_familiar(ctx.game, each))
        join_class(ctx, hero, simplest)
    return hero


def _partner(table: Table) -> str:
    """The hero that the bot brings: a healer, or a warrior if the party has a healer."""
    game = table.game
    archetype = {name: card.archetype.casefold() for name, card in game.cards.hero.items()}
    has_healer = any(archetype.get(hero.card) == "healer" for hero in game.heroes)
    wanted = "warrior" if has_healer else "healer"
    return min(_unpicked(table), key=lambda name: archetype[name] != wanted)


def _follow_our_campaign(game: Game) -> None:
    """Follow the bot's own campaign. A name that the players gave theirs is kept."""
    quest_order.follow_if_built_in(game, campaign_tree.OURS.name)
    if game.campaign.name in campaign_tree.BOOKS:
        game.campaign.name = campaign_tree.OURS.name


class PickHero(Move, frozen=True):
    """Join the party with a hero and a suggested class, in place of any hero picked before."""

    SIDE = Side.ANYONE

    def _picked_before(self, ctx: Context) -> list[Figure]:
        return [hero for hero in ctx.game.heroes if seat_of(hero) in ctx.seats][-1:]

    def _name(self, ctx: Context) -> str:
        known = hero_menus.shortlist(ctx, _unpicked(ctx.table), "Pick your hero")
        choices = []
        for name in known:
            details = (
                ctx.game.cards.hero[name].archetype.capitalize(),
                hero_menus.box_label(ctx.table, name),
            )
            choices.append(Choice(name, name, " · ".join(filter(None, details))))
        return known[ctx.ask("h", "Pick your hero", choices)]

    def check(self, ctx: Context) -> None:
        if not is_gathering(ctx.table):
            raise Refusal("You can pick a hero here only before the first quest against the bot.")
        self._name(ctx)
        if len(ctx.game.heroes) == MAX_HEROES and not self._picked_before(ctx):
            raise Refusal(f"A party has at most {MAX_HEROES} heroes.")

    def apply(self, ctx: Context) -> None:
        name, leaving = self._name(ctx), self._picked_before(ctx)
        party.confirm_leaving(ctx, leaving)
        party.remove_heroes(ctx, leaving)
        party.give_seat(ctx, seat_of(_add_with_a_class(ctx, name)), ctx.player)


class StartAgainstBot(Move, frozen=True):
    """Start the first quest. The bot brings a second hero if the party has only one."""

    quest: str
    """A ready-made quest, ASK to choose one, or empty to set up one from the book."""

    def check(self, ctx: Context) -> None:
        if not is_gathering(ctx.table):
            raise Refusal("The first quest against the bot has already started.")
        if not ctx.game.heroes:
            raise Refusal("Pick your hero first.")

    def _name(self, ctx: Context) -> str:
        if self.quest != ASK:
            return self.quest
        choices = [Choice(menu_label(name), name, file.about) for name, file in shipped().items()]
        prompt = "Which quest? The first begins the campaign. Later ones expect XP and gear."
        return list(shipped())[ctx.ask("n", prompt, choices)]

    def apply(self, ctx: Context) -> None:
        name = self._name(ctx)
        if not ctx.game.campaign_file and name in quest_order.next_ready_made(ctx.game):
            _follow_our_campaign(ctx.game)
        while len(ctx.game.heroes) < MIN_HEROES:
            hero = _add_with_a_class(ctx, _partner(ctx.table))
            SeatBot(hero.name).apply(ctx)
        start = StartQuest(name, ally=ASK, set_up=True)
        start.check(ctx)
        start.apply(ctx)
