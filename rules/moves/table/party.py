"""Heroes and seats."""

from rules.cards import box_contents
from rules.cards.values import Kind
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.figures import classes, gear, roster
from rules.hints import Hint
from rules.moves.base import Move
from rules.moves.campaign.classes import class_named, join_class
from rules.moves.table import hero_menus, settings
from rules.state import MAX_HEROES, Figure, Game
from rules.state.table import ALLY, OVERLORD, Player, Side, seat_of
from rules.text import names


def _check_between_quests(game: Game) -> None:
    if game.quest:
        raise Refusal(
            "The number of heroes is fixed for the length of a quest. "
            "Hand a hero to another player, or end the quest first.",
            hint=Hint.HAND_OVER_SEAT,
        )


def add_hero(ctx: Context, name: str) -> None:
    roster.add(ctx.game, Kind.HERO, name, name if name in ctx.game.cards.hero else "")
    ctx.say(f"{name} joins the party.")


def role(ctx: Context, seat: str) -> str:
    """Name a seat in a sentence."""
    return (ctx.table.seat_names() | {OVERLORD: "the overlord", ALLY: "the ally"})[seat]


def seat_named(game: Game, typed: str) -> str:
    """Find the seat that a player means by "overlord", "ally" or a hero's or ally's name."""
    word = names.fold(typed)
    if word == "overlord":
        return OVERLORD
    if word in ("ally", *(names.fold(ally.name) for ally in game.allies)):
        return ALLY
    return seat_of(game.hero(typed))


def give_seat(ctx: Context, seat: str, player: Player) -> None:
    ctx.table.seats.taken[seat] = player
    instead = ", in place of the bot" if ctx.table.seats.bots.pop(seat, None) else ""
    ctx.say(f"{player.name} plays {role(ctx, seat)}{instead}.")


def check_secrets_are_kept(ctx: Context, taker: Player | None = None) -> None:
    """Refuse a change of the overlord's seat that would show its secrets to the wrong player."""
    table, seats = ctx.table, ctx.table.seats
    holder = seats.taken.get(OVERLORD)
    if OVERLORD in seats.bots:
        heroes = table.players(table.side_seats("heroes"))
        if table.overlord_has_secrets and taker and taker.id in heroes:
            raise Refusal(
                f"The bot holds secret cards or tokens, and {taker.name} plays a hero. "
                "Give its seat to someone else, or ask a member who manages this channel."
            )
        # Otherwise a hero's player could give up the hero, read the hand and swap back.
        if table.overlord_has_secrets and taker and taker.id == ctx.player.id:
            raise Refusal(
                "The bot holds secret cards or tokens, so you cannot take its seat yourself. "
                "Ask another player, or a member who manages this channel, to give it to you."
            )
    elif ctx.table.overlord_has_secrets and seats.overlord not in (None, ctx.player.id):
        who = holder.name if holder else "its last player"
        raise Refusal(
            f"The overlord’s seat holds secret cards or tokens. Only {who}, "
            "or a member who manages this channel, can hand it over.",
            hint=Hint.HAND_OVER_OVERLORD,
        )


def _belongings(game: Game, hero: Figure) -> str:
    xp = [f"{hero.xp} XP"] if hero.xp else []
    return names.listed([*xp, *classes.bought(game, hero), *gear.earned(game, hero)])


def confirm_leaving(ctx: Context, heroes: list[Figure]) -> None:
    owned = [f"{h.name} has {has}." for h in heroes if (has := _belongings(ctx.game, h))]
    if owned:
        warning = "A hero who leaves loses their XP, and their items go to the party."
        ctx.confirm("ok", " ".join([*owned, warning]), "Remove from the party")


def remove_heroes(ctx: Context, heroes: list[Figure]) -> None:
    game = ctx.game
    for hero in heroes:
        ctx.say(f"{hero.name} leaves the party.")
        if hero.xp:
            ctx.say(f"Their {hero.xp} XP is lost.", Hint.UNDO_TO_RESTORE)
        if items := gear.earned(game, hero):
            ctx.say(f"The party keeps {names.listed(items)}.")
        holder = ctx.table.seats.taken.get(seat_of(hero))
        if holder and holder.id != ctx.player.id:
            text = f"{ctx.player.name} removed {hero.name}, whom {holder.name} played."
            ctx.notify(text, [holder.id])
        classes.remove_class(game, hero)
        roster.remove(game, hero)


class OpenTable(Move, frozen=True):
    """Open a new table with this player as its host. The game itself is unchanged."""

    IN_GAME = False

    def apply(self, ctx: Context) -> None:
        ctx.say(f"{ctx.player.name} opens a table here.")
        if settings.asks_group(ctx.table):
            for line in settings.describe_groups():
                ctx.say(line)


class AddHero(Move, frozen=True):
    SIDE = Side.ORGANIZER
    name: str
    player: Player
    hero_class: str = ""

    def check(self, ctx: Context) -> None:
        _check_between_quests(ctx.game)
        if len(ctx.game.heroes) == MAX_HEROES:
            raise Refusal(f"A party has at most {MAX_HEROES} heroes.", hint=Hint.REMOVE_HERO)

    def apply(self, ctx: Context) -> None:
        known = box_contents.owned_first(self.name, ctx.game.cards.hero, ctx.table.settings.boxes)
        name = ctx.known_or_new_name("n", self.name, known)
        if names.fold(name) in ("heroes", "overlord", "ally"):
            raise Refusal(f"“{name}” means something else in commands. Choose another name.")
        if name in (hero.name for hero in ctx.game.heroes):
            raise Refusal(f"{name} is already in the party.", hint=Hint.HAND_OVER_SEAT)
        add_hero(ctx, name)
        give_seat(ctx, names.identity(name), self.player)
        if self.hero_class and (hero_class := class_named(ctx.game, self.hero_class)):
            join_class(ctx, ctx.game.heroes[-1], hero_class)


class ChooseHeroes(Move, frozen=True):
    """Choose the whole party from a menu, adding and removing heroes to match."""

    SIDE = Side.ORGANIZER

    def chosen(self, ctx: Context) -> list[str]:
        party = [hero.name for hero in ctx.game.heroes]
        known, prompt = {*party, *ctx.table.owned_cards.hero}, "Choose 2 to 4 heroes"
        offered = hero_menus.shortlist(ctx, known, prompt)
        staying = [name for name in party if name not in offered]
        if len(staying) == MAX_HEROES:
            raise Refusal(f"A party has at most {MAX_HEROES} heroes.", hint=Hint.REMOVE_HERO)
        if len(offered) < len(known):
            prompt = "Tick the heroes of this archetype who are in the party"
        choices = [
            Choice(name, name, hero_menus.box_label(ctx.table, name), current=name in party)
            for name in offered
        ]
        picked = ctx.ask_many("h", prompt, choices, MAX_HEROES - len(staying))
        return [*staying, *(offered[index] for index in picked)]

    def check(self, ctx: Context) -> None:
        _check_between_quests(ctx.game)
        self.chosen(ctx)

    def apply(self, ctx: Context) -> None:
        chosen, party = self.chosen(ctx), [hero.name for hero in ctx.game.heroes]
        if set(chosen) == set(party):
            raise Refusal("Those heroes are already the party, so nothing changes.")
        leaving = [hero for hero in ctx.game.heroes if hero.name not in chosen]
        # Confirm first, because a hero is easily unticked by mistake in a menu.
        confirm_leaving(ctx, leaving)
        remove_heroes(ctx, leaving)
        for name in chosen:
            if name not in party:
                add_hero(ctx, name)


class RemoveHero(Move, frozen=True):
    SIDE = Side.ORGANIZER
    hero: int | str

    def check(self, ctx: Context) -> None:
        _check_between_quests(ctx.game)

    def apply(self, ctx: Context) -> None:
        remove_heroes(ctx, [ctx.game.hero(self.hero)])


class Assign(Move, frozen=True):
    """Give a hero's seat or the overlord's to a player, or take the ally back from the bot."""

    IN_GAME = False
    SIDE = Side.ORGANIZER
    UNDER_HOLD = True
    hero: str
    player: Player

    def check_unmanaged(self, ctx: Context) -> None:
        if seat_named(ctx.game, self.hero) == OVERLORD:
            check_secrets_are_kept(ctx, self.player)

    def apply(self, ctx: Context) -> None:
        seat = seat_named(ctx.game, self.hero)
        ctx.table.seats.lent.pop(seat, None)
        if seat == ALLY:
            if not ctx.table.seats.bots.pop(ALLY, None):
                raise Refusal("The ally has no seat of its own. Any hero’s player may play it.")
            ctx.say("The heroes’ players play the ally again.")
            return
        holder = ctx.table.seats.taken.get(seat)
        if holder is None or holder.id == self.player.id:
            give_seat(ctx, seat, self.player)
            return
        ctx.table.seats.taken[seat] = self.player
        played = role(ctx, seat)
        ctx.say(f"{self.player.name} plays {played}, in place of {holder.name}.")
        if holder.id != ctx.player.id:
            text = f"{ctx.player.name} gave {holder.name}’s seat as {played} to {self.player.name}."
            ctx.notify(text, [holder.id])


class Claim(Move, frozen=True):
    """Take a free seat. This is the only move open to someone who has no seat."""

    IN_GAME = False
    SIDE = Side.ANYONE
    UNDER_HOLD = True
    seat: str

    def check_unmanaged(self, ctx: Context) -> None:
        if self.seat == OVERLORD:
            check_secrets_are_kept(ctx)

    def check(self, ctx: Context) -> None:
        if self.seat not in ctx.table.free_seats():
            raise Refusal("That seat is taken.", hint=Hint.HAND_OVER_SEAT)

    def apply(self, ctx: Context) -> None:
        give_seat(ctx, self.seat, ctx.player)


class Leave(Move, frozen=True):
    """Give up all of the player's seats."""

    IN_GAME = False
    UNDER_HOLD = True

    def apply(self, ctx: Context) -> None:
        seats = ctx.table.seats
        if ctx.player.id in ctx.table.players([OVERLORD]):
            seats.last_overlord = ctx.player.id
        seats.taken = {s: player for s, player in seats.taken.items() if player.id != ctx.player.id}
        if seats.host == ctx.player.id:
            seats.host = None
        ctx.say(
            f"{ctx.player.name} leaves the table. The game keeps everything for the next player."
        )
