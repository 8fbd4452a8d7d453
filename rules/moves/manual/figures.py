"""Adding, describing and removing figures."""

from typing import Literal

from msgspec import structs

from rules.cards import box_contents
from rules.cards.schema.sheet import Stats
from rules.cards.text import stats_text
from rules.cards.values import Kind, given
from rules.context import Context
from rules.errors import Refusal
from rules.figures import gear, health, roster
from rules.hints import Hint
from rules.moves.base import Move, check_amount
from rules.state import Figure, Game, Ref
from rules.state.table import Table
from rules.text import names

MAX_REINFORCEMENTS = 12


def every_monster(game: Game) -> list[str]:
    """List the monsters and lieutenants that can be named, from every box."""
    return list(dict.fromkeys((*game.cards.monster, *game.cards.lieutenant)))


def monster_names(table: Table) -> list[str]:
    """List the monsters and lieutenants that menus offer: those owned, and any in play."""
    cards = table.owned_cards
    in_play = (figure.card for figure in table.game.figures if figure.is_monster and figure.card)
    known = list(dict.fromkeys((*cards.monster, *cards.lieutenant, *in_play)))
    return sorted(known) if table.settings.boxes else known


def room_for(game: Game, card: str) -> dict[Kind, int]:
    """Return how many more figures of each rank the card's group has room for."""
    kinds = (Kind.MINION, Kind.MASTER) if card in game.cards.monster else (Kind.LIEUTENANT,)
    return {kind: roster.room_in_group(game, card, kind) for kind in kinds}


def _announce(ctx: Context, figures: list[Figure]) -> None:
    text = f"Now in play: {names.listed(map(ctx.game.show, figures))}."
    if ctx.game.board:
        ctx.say(f"{text} Not on the map yet.", Hint.PLACE_NEW_FIGURES)
    else:
        ctx.say(text)


class AddMonsters(Move, frozen=True):
    """Add a lieutenant, fill a monster group to its limit, or add a given number of monsters."""

    name: str = ""
    minions: int | None = None
    masters: int | None = None

    def check(self, ctx: Context) -> None:
        ctx.game.require_quest()
        for number in (self.minions, self.masters):
            check_amount(number or 0, 0, MAX_REINFORCEMENTS)

    def _card(self, ctx: Context) -> str:
        game = ctx.game
        if not self.name:
            known = [n for n in monster_names(ctx.table) if any(room_for(game, n).values())]
            return known[ctx.pick("m", "Which group or lieutenant?", known)]
        known = box_contents.owned_first(self.name, every_monster(game), ctx.table.settings.boxes)
        singular = self.name.casefold().strip().removesuffix("s")
        typed = singular if names.matches(singular, known) and len(singular) > 2 else self.name
        try:
            return names.match(typed, known, "monster")
        except Refusal as refusal:
            raise Refusal(refusal.text, hint=Hint.ADD_FIGURE) from None

    def apply(self, ctx: Context) -> None:
        game, card = ctx.game, self._card(ctx)
        wanted = room = room_for(game, card)
        if Kind.MINION in room and (self.minions is not None or self.masters is not None):
            wanted = {Kind.MINION: self.minions or 0, Kind.MASTER: self.masters or 0}
        if not any(wanted.values()):
            raise Refusal(f"There is nothing to add: {card} is at full strength, or you gave 0.")
        for kind, number in wanted.items():
            if number > room[kind]:
                most = names.counted(roster.group_limit(game, card, kind), kind)
                ctx.forbid(
                    f"Against {len(game.heroes)} heroes, the {card} group’s limit is {most}.",
                    "OL-8",
                )
        kinds = [kind for kind, number in wanted.items() for _ in range(number)]
        _announce(ctx, [roster.add_monster(game, kind, card, card) for kind in kinds])


class AddFigure(Move, frozen=True):
    """Add a figure that has no card. It never counts as a hero."""

    name: str
    kind: Literal["villager", "familiar", "monster", "master", "lieutenant"] | None = None
    count: int = 1
    stats: Stats = Stats()

    def check(self, ctx: Context) -> None:
        ctx.game.require_quest()
        check_amount(self.count, 1, MAX_REINFORCEMENTS)

    def apply(self, ctx: Context) -> None:
        game, name = ctx.game, names.clean(self.name)
        kind = Kind.MINION if self.kind == "monster" else Kind(self.kind or roster.kind_of(name))
        added = []
        for number in range(1, self.count + 1):
            if kind in (Kind.MINION, Kind.MASTER):
                figure = roster.add_monster(game, kind, name)
            else:
                figure = roster.add(game, kind, f"{name} #{number}" if self.count > 1 else name)
            figure.changes = self.stats
            added.append(figure)
        _announce(ctx, added)
        if self.kind is None and kind is Kind.MINION:
            ctx.say(
                "That is a monster. To add a villager or a familiar instead, give its kind.",
                Hint.UNDO,
            )


class SetFigure(Move, frozen=True):
    """Set a figure's stats, weapon, armor or remaining health by hand."""

    figure: Ref
    stats: Stats = Stats()
    weapon: str = ""
    armor: str = ""
    health_left: int | None = None

    def check(self, ctx: Context) -> None:
        figure = ctx.game.find(self.figure)
        if self == SetFigure(self.figure):
            raise Refusal(f"Say what to set for {figure.name}: a stat, a weapon, armor or health.")
        if figure.kind is Kind.ALLY and (self.weapon or self.armor):
            ctx.forbid("An ally cannot hold items or relics.", "ALLY-15")
        if self.stats.size and figure.spaces:
            raise Refusal(f"Take {figure.name} off the map first.", hint=Hint.TAKE_OFF_THE_MAP)

    def apply(self, ctx: Context) -> None:
        game, figure = ctx.game, ctx.game.find(self.figure)
        before = structs.replace(figure)
        figure.changes = structs.replace(figure.changes, **given(self.stats))
        if self.weapon:
            if stowed := gear.wield(game, figure, _item(game, self.weapon, "weapon")):
                ctx.say(f"{figure.name} has no hand free for {names.listed(stowed)}.")
            figure.changes = structs.replace(figure.changes, attack=self.stats.attack)
        if self.armor:
            figure.armor = _item(game, self.armor, "armor")
        if self.health_left is not None:
            self._set_health(ctx, figure, self.health_left)
        if figure == before:
            raise Refusal(f"{game.show(figure)} is already set that way.")
        sheet = game.sheet(figure)
        worn = names.listed(gear.equipped(game, figure))
        attack = stats_text.weapon(sheet.attack) if sheet.attack else ""
        facts = (stats_text.stats(sheet), stats_text.scores(sheet), worn, attack)
        ctx.say(f"{game.show(figure)}: {' · '.join(filter(None, facts))}.")

    def _set_health(self, ctx: Context, figure: Figure, left: int) -> None:
        most = ctx.game.sheet(figure).health
        if most is None:
            most = max(1, left)
            figure.changes = structs.replace(figure.changes, health=most)
        if not 0 <= left <= most:
            raise Refusal(
                f"{figure.name} has {most} Health. Raise that with the max-health option."
            )
        if left < most:
            ctx.game.require_quest()
        figure.damage = most - left
        if figure.defeated and left:
            health.stand_up(ctx, figure)


def _item(game: Game, typed: str, slot: str) -> str:
    return "" if names.fold(typed) == "none" else names.match(typed, game.library.items(slot), slot)


class RemoveFigure(Move, frozen=True):
    figure: Ref

    def check(self, ctx: Context) -> None:
        figure = ctx.game.find(self.figure)
        if figure.kind in (Kind.HERO, Kind.ALLY):
            hint = Hint.REMOVE_HERO if figure.kind is Kind.HERO else Hint.REMOVE_ALLY
            raise Refusal(f"{figure.name} belongs to the party.", hint=hint)

    def apply(self, ctx: Context) -> None:
        figure = ctx.game.find(self.figure)
        roster.remove(ctx.game, figure)
        ctx.say(f"{figure.name} is removed.")
