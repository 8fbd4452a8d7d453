"""The abilities that cards are built from, apart from strikes, which are attacks."""

from msgspec import structs

from rules import dice
from rules.board.grid import UNREACHABLE
from rules.board.model import Token, TokenKind
from rules.cards import describe
from rules.cards.schema import Ability
from rules.cards.values import Condition, Kind
from rules.context import Context
from rules.encounter import allowance
from rules.errors import Refusal
from rules.figures import health, positions, unknown_stats
from rules.state import Figure, Game
from rules.text import names


def usable(game: Game, figure: Figure) -> dict[str, Ability]:
    return {ability.name: ability for ability in game.sheet(figure).abilities if ability.usable}


def check_curse(ctx: Context, figure: Figure, ability: Ability) -> None:
    """Cursed stops the actions of skills and monsters, not those on an ally's card (ALLY-31)."""
    game = ctx.game
    if Condition.CURSED not in figure.conditions or ability.kind == "hide":
        return
    if figure.kind is Kind.ALLY and ability.name in game.cards.ally[figure.card].abilities:
        return
    hint = "" if figure is game.active else " Activate first: a Knowledge test may lift it."
    ctx.forbid(f"{figure.name} is Cursed, and cannot use {ability.name}.{hint}", "COND-9")


def check(ctx: Context, figure: Figure, ability: Ability, named: list[Figure]) -> None:
    game, name = ctx.game, figure.name
    turn = allowance.turn_of(game, figure)
    if ability.kind == "hide":
        if ability.name in turn.used:
            raise Refusal(f"{name} is already using {ability.name}.")
        if turn.actions:
            ctx.forbid(f"{ability.name} must be chosen before {name} takes any action.", "SKILL-2")
        return
    allowance.check_action(ctx, figure, doing=ability.name)
    check_curse(ctx, figure, ability)
    if ability.once and ability.name in turn.used:
        ctx.forbid(f"{name} can use {ability.name} only once an activation.", "ALLY-30")
    if ability.kind == "search":
        if not any(hero.standing for hero in game.heroes):
            ctx.forbid("No hero is standing to draw the search card.", "ALLY-29")
        if positions.grid(game, figure) and not _tokens(game, figure, ability):
            ctx.forbid(f"No search token is {describe.radius(ability.radius)}.", "ALLY-29")
    for other in named:
        _check_named(ctx, figure, ability, other)


def _check_named(ctx: Context, figure: Figure, ability: Ability, other: Figure) -> None:
    reaching = ability
    if other.is_monster:
        hurts = (a for a in (ability, *_after(ctx.game, figure, ability)) if a.kind == "hurt")
        reaching = next(hurts, ability)
    if ability.kind == "reminder":
        return
    if other.is_monster != (reaching.kind == "hurt") or not (
        other.is_monster or other.kind is Kind.HERO
    ):
        raise Refusal(f"{ability.name} does not affect {other.name}.")
    if other.defeated and reaching.kind != "heal":
        raise Refusal(f"{other.name} is down, and {ability.name} passes over the fallen.")
    if (
        reaching.kind != "search"
        and positions.near(ctx.game, figure, other, reaching.radius) is False
    ):
        ctx.forbid(f"{other.name} is not {describe.radius(reaching.radius)}.", "SPACE-4")


def use(ctx: Context, figure: Figure, ability: Ability, named: list[Figure]) -> None:
    ctx.say(f"{figure.name} uses {ability.name}.")
    for part in (ability, *_after(ctx.game, figure, ability)):
        match part.kind:
            case "heal":
                _heal(ctx, figure, part, named)
            case "hurt":
                _hurt(ctx, figure, part, [f for f in named if f.is_monster])
            case "search":
                _search(ctx, figure, part, named)
            case _:
                if part.kind == "hide":
                    figure.hidden = True
                ctx.say(f"{part.name}: {describe.effect(part)}")


def _after(game: Game, figure: Figure, ability: Ability) -> list[Ability]:
    return [other for other in game.sheet(figure).abilities if other.after == ability.name]


def _heal(ctx: Context, healer: Figure, ability: Ability, named: list[Figure]) -> None:
    near = describe.radius(ability.radius)
    heroes = [hero for hero in named if hero.kind is Kind.HERO]
    if not heroes:
        hurt = [hero for hero in ctx.game.heroes if hero.damage or hero.fatigue or hero.defeated]
        prompt = f"{ability.name}: which heroes are {near} and want it?"
        heroes = positions.within(ctx, healer, ability.radius, hurt, "h", prompt)
        # Being stood up with 1 Health is not always a kindness (ALLY-30).
        down = [hero for hero in heroes if hero.defeated and positions.grid(ctx.game, healer, hero)]
        willing = ctx.ask_figures("k", f"Who takes {ability.name} and stands up?", down)
        heroes = [hero for hero in heroes if hero not in down or hero in willing]
    for hero in heroes:
        health.heal(ctx, hero, ability.damage, ability.fatigue)
    if not heroes and positions.grid(ctx.game, healer):
        ctx.say("No hero is near enough and in need of it.")
    elif not heroes:
        ctx.say(f"{ability.name}: {describe.effect(ability)}")


def _hurt(ctx: Context, figure: Figure, ability: Ability, named: list[Figure]) -> None:
    near = describe.radius(ability.radius)
    prompt = f"{ability.name}: which monsters are {near}?"
    # Naming some spares the question, but not the others that the map has in range.
    others = [m for m in ctx.game.monsters if not named or positions.grid(ctx.game, figure, m)]
    found = positions.within(ctx, figure, ability.radius, others, "m", prompt)
    monsters = [monster for monster in ctx.game.monsters if monster in (*named, *found)]
    ctx.say(f"{ability.name}: {describe.effect(ability)}")
    for monster in monsters:
        if ctx.own_dice:
            shields = ctx.ask_shields(f"d{monster.id}", monster.name)
        else:
            faces = ctx.roll(f"{monster.name}’s defense", unknown_stats.defense(ctx, monster))
            shields = dice.total(faces).shields
        if Condition.WEAKENED in monster.conditions:
            shields = max(0, shields - 1)
        if ability.damage > shields:
            health.suffer(ctx, monster, ability.damage - shields, ability.name)
        else:
            ctx.say(f"{ctx.game.show(monster)} is dealt no damage.")


def _tokens(game: Game, figure: Figure, ability: Ability) -> list[Token]:
    grid = positions.grid(game, figure)
    if grid is None:
        return []
    searchable = (token for token in grid.board.tokens if token.kind is TokenKind.SEARCH)
    return [
        token
        for token in searchable
        if grid.distance(figure.spaces, (token.at,), ability.radius) != UNREACHABLE
    ]


def _search(ctx: Context, figure: Figure, ability: Ability, named: list[Figure]) -> None:
    game, found = ctx.game, ""
    if (tokens := _tokens(game, figure, ability)) and game.board:
        token = tokens[ctx.pick("s", "Which search token?", [str(token.at) for token in tokens])]
        left = tuple(other for other in game.board.tokens if other != token)
        ctx.quest.board = structs.replace(game.board, tokens=left)
        found = f" at {token.at}"
    heroes = [hero for hero in game.heroes if hero.standing]
    steps = [positions.distance(game, figure, hero) for hero in heroes]
    searcher = names.listed((hero.name for hero in named), "or") or "The closest hero"
    if heroes and None not in steps:
        least = min(step for step in steps if step is not None)
        closest = [hero for hero, step in zip(heroes, steps, strict=True) if step == least]
        closest = [hero for hero in closest if hero in named] or closest
        prompt = "These heroes are equally close. Who searches?"
        searcher = ctx.ask_figure("w", prompt, closest).name
    ctx.say(f"{searcher} searches the token{found} and draws the search card.")
