"""The verbs that search."""

from rules.board.model import Token, TokenKind
from rules.cards import powers as verbs
from rules.cards.deck_verbs import Draw
from rules.cards.vocabulary import Moment
from rules.encounter import tokens
from rules.figures import positions
from rules.figures.selectors import Selector
from rules.powers.effects.run import Run, perform, possible
from rules.state import Figure, Game
from rules.state.steps import Resolving, Scope


def searchable(game: Game, figure: Figure, within: int) -> list[Token]:
    near = positions.distances(game, figure.spaces, within)
    return [token for token in tokens.on_map(game, TokenKind.SEARCH) if token.at in near]


@possible.register
def has_a_token(effect: verbs.Search, selector: Selector) -> bool:
    game = selector.game
    if effect.closest_hero and not any(hero.standing for hero in game.heroes):
        return False
    return any(
        not positions.grid(game, owner) or searchable(game, owner, effect.within)
        for owner in selector.role("owner")
    )


@perform.register
def search(effect: verbs.Search, run: Run) -> None:
    ctx, game = run.ctx, run.game
    for owner in run.selector.role("owner"):
        if tokens.is_under_way(run.scope):
            _finish(run, owner)
            continue
        token, where = None, ""
        if positions.grid(game, owner):
            found = searchable(game, owner, effect.within)
            if not found:
                ctx.say(f"No search token is near enough to {owner.name}.")
                continue
            token = found[ctx.pick("s", "Which search token?", [str(t.at) for t in found])]
            where = f" at {token.at}"
        searcher = _closest_hero(run, owner) if effect.closest_hero else owner
        name = searcher.name if searcher else "The closest hero"
        draws = "" if searcher else " and draws the search card"
        ctx.say(f"{name} searches the token{where}{draws}.")
        if searcher:
            tokens.search(ctx, searcher, token)
        elif token:
            tokens.take(ctx, token)


def _finish(run: Run, hero: Figure) -> None:
    ctx = run.ctx
    if tokens.turn_over(ctx, run.scope):
        ctx.say(f"{hero.name} finds a unique token, and no card. The quest says what it does.")
        ctx.did(hero, "finds a unique token")
    else:
        scope = Scope(run.card, hero.side, {"owner": [hero.id]})
        ctx.then(Resolving([Draw(deck="search")], scope))
    ctx.trigger(Moment.SEARCHED, hero)


def _closest_hero(run: Run, owner: Figure) -> Figure | None:
    """With no map, the players are asked only if the bot deals or a hero's cards could care."""
    game = run.game
    heroes = [hero for hero in game.heroes if hero.standing]
    steps = {hero.id: positions.distance(game, owner, hero) for hero in heroes}
    known = [step for step in steps.values() if step is not None]
    mapped = bool(heroes) and len(known) == len(heroes)
    if mapped:
        heroes = [hero for hero in heroes if steps[hero.id] == min(known)]
    named = [hero for hero in heroes if hero in run.selector.role("named")]
    matters = run.ctx.table.dealing or any(hero.hero_class for hero in heroes)
    if not (heroes and (mapped or named or matters)):
        return None
    prompt = "These heroes are equally close. Who searches?" if mapped else "Which hero is closest?"
    return run.ctx.ask_figure("w", prompt, named or heroes)
