"""The verbs that search and draw."""

from rules.board.model import Token, TokenKind
from rules.cards import powers as verbs
from rules.cards.vocabulary import Moment
from rules.encounter import tokens
from rules.figures import positions
from rules.figures.selectors import Selector
from rules.powers.effects.run import Run, perform, possible
from rules.state import Figure, Game
from rules.text import names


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
        where = ""
        if positions.grid(game, owner):
            found = searchable(game, owner, effect.within)
            if not found:
                ctx.say(f"No search token is near enough to {owner.name}.")
                continue
            token = found[ctx.pick("s", "Which search token?", [str(t.at) for t in found])]
            tokens.take(ctx, token)
            where = f" at {token.at}"
        searcher = _closest_hero(run, owner) if effect.closest_hero else owner
        name = searcher.name if searcher else "The closest hero"
        ctx.say(f"{name} searches the token{where} and draws the search card.")
        if searcher:
            tokens.searched(ctx, searcher)


def _closest_hero(run: Run, owner: Figure) -> Figure | None:
    """With no map, the players are asked only if a hero's cards could care."""
    game = run.game
    heroes = [hero for hero in game.heroes if hero.standing]
    steps = {hero.id: positions.distance(game, owner, hero) for hero in heroes}
    known = [step for step in steps.values() if step is not None]
    mapped = bool(heroes) and len(known) == len(heroes)
    if mapped:
        heroes = [hero for hero in heroes if steps[hero.id] == min(known)]
    named = [hero for hero in heroes if hero in run.selector.role("named")]
    if not (heroes and (mapped or named or any(hero.hero_class for hero in heroes))):
        return None
    prompt = "These heroes are equally close. Who searches?" if mapped else "Which hero is closest?"
    return run.ctx.ask_figure("w", prompt, named or heroes)


@possible.register
def has_a_drawer(effect: verbs.Draw, selector: Selector) -> bool:
    return effect.deck == "overlord" or bool(selector.figures(effect.who))


@perform.register
def draw(effect: verbs.Draw, run: Run) -> None:
    ctx, count = run.ctx, run.amount(effect.count)
    if count <= 0:
        return
    keeps = "" if effect.keep is None else f", and keeps {effect.keep}"
    if effect.deck == "overlord":
        ctx.say(f"The overlord draws {names.counted(count, 'card')}{keeps}.")
        return
    for figure in run.figures(effect.who):
        ctx.say(f"{figure.name} draws {names.counted(count, f'{effect.deck} card')}{keeps}.")
        if effect.deck == "search":
            tokens.keep_search_cards(figure, count if effect.keep is None else effect.keep)
        ctx.trigger(Moment.DRAWS_CARD, figure, about=[effect.deck])
