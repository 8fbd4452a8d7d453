"""Loading a map, and changing it as cards and quests do."""

from typing import Literal

from msgspec import structs

from rules.board.files.mapfile import MapFile
from rules.board.grid import Grid
from rules.board.model import MAX_TOKENS, BarrierKind, Terrain, Token, TokenKind, parse_spaces, span
from rules.cards.values import Kind
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.figures import positions
from rules.hints import Hint
from rules.movement import doors, walking
from rules.moves.base import Move, Purpose
from rules.setup import encounter_setup
from rules.state import THE_ALLY, Game, Ref
from rules.state.table import Side
from rules.text import names
from rules.turns import turn_checks


def require_map(game: Game) -> Grid:
    game.require_quest()
    grid = positions.grid(game)
    if grid is None:
        raise Refusal("No map is loaded, and that needs one.", hint=Hint.LOAD_MAP)
    return grid


class LoadMap(Move, frozen=True):
    """Load a map. With no file, unload it, so that the bot takes the players' word for spaces."""

    file: MapFile | None

    def check(self, ctx: Context) -> None:
        turn_checks.check_unpaused(ctx)
        if self.file is None:
            require_map(ctx.game)

    def apply(self, ctx: Context) -> None:
        encounter_setup.load_map(ctx, self.file)


class PlaceParty(Move, frozen=True):
    """Place the heroes and the ally at the map's entrance."""

    PURPOSE = Purpose.DECISION

    def check(self, ctx: Context) -> None:
        if not require_map(ctx.game).spaces(Terrain.ENTRANCE):
            raise Refusal(
                "This map has no entrance. Place each hero by hand.", hint=Hint.PLACE_FIGURE
            )
        if not encounter_setup.unplaced_party(ctx.game):
            raise Refusal("The heroes and the ally are already on the map.")

    def apply(self, ctx: Context) -> None:
        encounter_setup.place_party(ctx)


class PlaceAlly(Move, frozen=True):
    """Place the ally adjacent to a hero as the encounter starts (ALLY-3)."""

    PURPOSE = Purpose.DECISION
    SIDE = Side.HEROES
    at: str = ""
    who: Ref = THE_ALLY

    def check(self, ctx: Context) -> None:
        game, ally = ctx.game, ctx.game.find_ally(self.who)
        turn_checks.check_standing(ally)
        if not positions.grid(game):
            return
        if ally.spaces and game.play_has_begun:
            ctx.forbid(
                f"{ally.name} is already in play, and cannot be placed again.",
                "ALLY-3",
                Hint.MOVE_ALLY,
            )
        if ally.spaces and game.encounter and (start := game.encounter.ally_start):
            ctx.forbid(f"In this quest, {ally.name} starts at {start}.", "ALLY-3", Hint.MOVE_ALLY)
        allowed = encounter_setup.ally_spaces(game, ally)
        if not (allowed or self.at):
            raise Refusal("Place the heroes first: the ally starts adjacent to one of them.")
        if self.at:
            space = require_map(game).require(parse_spaces(self.at)[0])
            trusted = any(hero.standing and not hero.spaces for hero in game.heroes)
            if (
                space not in allowed
                and not trusted
                and not encounter_setup.beside_a_hero(game, space)
            ):
                such = names.listed(allowed[:6], "or")
                ctx.forbid(f"{ally.name} starts adjacent to a hero, such as at {such}.", "ALLY-3")

    def apply(self, ctx: Context) -> None:
        ally, at = ctx.game.find_ally(self.who), self.at
        if not positions.grid(ctx.game):
            where = f": {names.clean(at)}" if at else ""
            ctx.say(f"{ally.name} is placed adjacent to a hero{where}.")
            return
        if not at:
            choices = [Choice(str(s), str(s)) for s in encounter_setup.ally_spaces(ctx.game, ally)]
            at = choices[ctx.ask("at", f"Where does {ally.name} start?", choices)].label
        Place(ally.id, at).apply(ctx)


class Place(Move, frozen=True):
    """Put a figure anywhere it fits, or take it off the map. Terrain has no effect on it."""

    figure: Ref
    at: str

    def check(self, ctx: Context) -> None:
        require_map(ctx.game)
        if (figure := ctx.game.find(self.figure)).kind is not Kind.HERO:
            turn_checks.check_standing(figure)

    def apply(self, ctx: Context) -> None:
        game, figure = ctx.game, ctx.game.find(self.figure)
        if names.fold(self.at) in ("off", "none", "offmap"):
            figure.spaces = ()
            ctx.say(f"{figure.name} is off the map.")
            return
        corners = tuple(parse_spaces(self.at))
        if figure.defeated:
            figure.spaces = (require_map(game).require(corners[0]),)
        elif len(corners) > 1:
            figure.spaces = positions.footprint_at(game, figure, corners)
        else:
            figure.spaces = walking.footprint(ctx, figure, corners[0])
        ctx.say(f"{figure.name} is placed at {span(figure.spaces)}.")


class SetDoor(Move, frozen=True):
    """Open, close or lock a door without spending an action."""

    at: str
    state: Literal["open", "closed", "locked"] | None = None

    def check(self, ctx: Context) -> None:
        require_map(ctx.game)

    def apply(self, ctx: Context) -> None:
        door = doors.pick(ctx, doors.at(ctx.game, self.at))
        kinds = {"open": BarrierKind.OPEN, "closed": BarrierKind.DOOR, "locked": BarrierKind.LOCKED}
        kind = kinds[self.state] if self.state else None
        if kind is door.kind:
            raise Refusal(f"That door is already {self.state}.")
        if door.kind is BarrierKind.OVERGROWTH and kind not in (None, BarrierKind.OPEN):
            raise Refusal("Overgrowth can only be cleared.")
        doors.movable(ctx.game, [door])
        doors.change(ctx, door, kind, ctx.player.name)


class SetToken(Move, frozen=True):
    """Replace the tokens lying in a space with one of a kind, or clear them if none is given."""

    at: str
    kind: TokenKind | None = None

    def check(self, ctx: Context) -> None:
        require_map(ctx.game)

    def apply(self, ctx: Context) -> None:
        grid = require_map(ctx.game)
        space = grid.require(parse_spaces(self.at)[0])
        tokens = [t for t in grid.board.tokens if t.at != space or t.carrier is not None]
        if self.kind is None and len(tokens) == len(grid.board.tokens):
            raise Refusal(f"There is no token at {space}. Choose a kind to put one there.")
        if self.kind:
            if Token(self.kind, space) in grid.board.tokens:
                raise Refusal(f"{space} already has that token.")
            tokens.append(Token(self.kind, space))
        if len(tokens) > MAX_TOKENS:
            raise Refusal(f"A map has at most {MAX_TOKENS} tokens.")
        ctx.quest.board = structs.replace(grid.board, tokens=tuple(tokens))
        ctx.say(f"{space} now has {f'a token: {self.kind}' if self.kind else 'no token'}.")
