"""The verb that searches."""

from rules.board.model import Space, Token, TokenKind
from rules.cards.verbs import board_verbs
from rules.cards.verbs.deck_verbs import Draw
from rules.cards.vocabulary import Moment
from rules.figures import positions
from rules.figures.selectors import Selector
from rules.powers.effects.run import Run, perform, possible
from rules.state import Figure, Game
from rules.state.steps import PendingEffects, Scope
from rules.tokens import map_tokens


def searchable(game: Game, figure: Figure, within: int) -> list[Token]:
    """The search tokens within this many spaces of the figure."""
    near = positions.distances(game, figure.spaces, within)
    return [token for token in map_tokens.on_map(game, TokenKind.SEARCH) if token.at in near]


def _was_a_token(effect: board_verbs.SearchVerb, selector: Selector) -> bool:
    """Whether `of` is a monster that a token became, and not a friend to measure from."""
    return bool(effect.of) and all(figure.is_monster for figure in selector.role(effect.of))


@possible.register
def has_a_token(effect: board_verbs.SearchVerb, selector: Selector) -> bool:
    game = selector.game
    if _was_a_token(effect, selector):
        return bool(selector.role(effect.of))
    if effect.closest_hero and not any(hero.standing for hero in game.heroes):
        return False
    return any(
        not positions.grid(game, origin) or searchable(game, origin, effect.within)
        for origin in selector.role(effect.of or "owner")
    )


@perform.register
def search(effect: board_verbs.SearchVerb, run: Run) -> None:
    ctx, game = run.ctx, run.game
    for figure in run.selector.role(effect.of or "owner"):
        if map_tokens.is_under_way(run.scope):
            _finish(run, figure)
            continue
        at: Space | None = None
        where = ""
        if was_a_token := _was_a_token(effect, run.selector):
            at, where = map_tokens.first_carried(game), f" that {figure.name} was"
        elif positions.grid(game, figure):
            found = searchable(game, figure, effect.within)
            if not found:
                ctx.say(f"No search token is near enough to {figure.name}.")
                continue
            at = found[ctx.pick("s", "Which search token?", [str(t.at) for t in found])].at
            where = f" at {at}"
        own = figure if was_a_token else next(iter(run.selector.role("owner")), figure)
        if searcher := closest_hero(run, figure) if effect.closest_hero else own:
            ctx.say(f"{searcher.name} searches the token{where}.")
            map_tokens.search(ctx, searcher, at)
        else:
            ctx.say(f"The closest hero searches the token{where} and draws the search card.")
            map_tokens.turn_over(ctx, at)


def _finish(run: Run, hero: Figure) -> None:
    ctx = run.ctx
    if map_tokens.turn_over(ctx, map_tokens.searched_space(run.scope)):
        ctx.say(f"{hero.name} finds a unique token, and no card. The quest says what it does.")
        ctx.did(hero, "finds a unique token")
    else:
        scope = Scope(run.card, hero.side, {"owner": [hero.id]})
        ctx.then(PendingEffects([Draw(deck="search")], scope))
    ctx.trigger(Moment.SEARCHED, hero)


def closest_hero(run: Run, figure: Figure, verb: str = "searches", key: str = "w") -> Figure | None:
    """The hero closest to the figure, asking the players in a tie or without a map.

    Without a map, the answer matters only if the bot deals the cards, a hero has a class or the
    players named a hero. Otherwise nobody is asked, and this returns None.
    """
    game, grid = run.game, positions.grid(run.game)
    heroes = [hero for hero in game.heroes if hero.standing]
    origin, mapped = figure.spaces or figure.left_at, False
    if grid and origin and heroes and all(hero.spaces for hero in heroes):
        steps = {hero.id: grid.distance(origin, hero.spaces) for hero in heroes}
        heroes, mapped = [hero for hero in heroes if steps[hero.id] == min(steps.values())], True
    named = [hero for hero in heroes if hero in run.selector.role("named")]
    matters = run.ctx.table.bot_holds_decks or any(hero.hero_class for hero in heroes)
    if not (heroes and (mapped or named or matters)):
        return None
    run.ask_of("heroes")
    prompt = f"These heroes are equally close. Who {verb}?" if mapped else "Which hero is closest?"
    return run.ctx.ask_figure(key, prompt, named or heroes)
