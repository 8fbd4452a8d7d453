"""The verbs for objective tokens."""

from rules.board import named_places
from rules.board.model import Token
from rules.cards.text import power_text
from rules.cards.verbs import quest_verbs as verbs
from rules.figures.selectors import Selector
from rules.powers.effects.run import Run, perform, possible
from rules.state import Figure
from rules.tokens import carrying, objectives

_IT = "token"
"""The scope's number that says which token is `it`."""

OnOneToken = verbs.Take | verbs.Drop | verbs.PassToken | verbs.Flip | verbs.Clear


def selected_tokens(word: str, selector: Selector) -> list[Token]:
    """The tokens in play that a word selects. "it" is the token that this power last handled."""
    if word != "it":
        return objectives.in_play(selector.game, word)
    number = selector.scope.numbers.get(_IT)
    return [token for token in objectives.in_play(selector.game) if token.number == number]


def _remember(run: Run, token: Token) -> None:
    """Make the token `it`, and keep what it shows, for checks after it has left the map."""
    run.scope.numbers[_IT] = token.number
    run.scope.face = _shown_by(token)


def _shown_by(token: Token) -> list[str]:
    face = named_places.face(token)
    return [word for word in (token.color, token.name, face) if word and face]


def _tokens_in_reach(effect: OnOneToken, selector: Selector, figure: Figure) -> list[Token]:
    """The tokens that the figure could do this to."""
    tokens = selected_tokens(effect.token, selector)
    if isinstance(effect, verbs.Flip):
        tokens = [token for token in tokens if token.face_down]
    held = [token for token in tokens if token.carrier == figure.id]
    if isinstance(effect, verbs.Drop | verbs.PassToken):
        return held
    near = objectives.near(selector.game, figure, effect.within, tokens)
    if not isinstance(effect, verbs.Take):
        return tokens if effect.token == "it" else held or near
    if not carrying.can_carry(figure):
        return []
    if effect.holder:
        holders = [other.id for other in selector.role(effect.holder) if other is not figure]
        return [token for token in tokens if token.carrier in holders]
    return near


def _left_to_players(effect: verbs.QuestEffect, run: Run) -> bool:
    """Whether there is no map. If so, tell the players to apply the effect themselves."""
    if run.game.board is None:
        run.leave_to_players(f"{power_text.effects([effect])}.")
    return run.game.board is None


def _ask_token(effect: OnOneToken, run: Run, figure: Figure) -> Token | None:
    tokens = _tokens_in_reach(effect, run.selector, figure)
    return objectives.ask(run.ctx, f"{run.card}: which token?", tokens) if tokens else None


@possible.register
def has_a_token(effect: OnOneToken, selector: Selector) -> bool:
    if selector.game.board is None:
        return True
    if isinstance(effect, verbs.Clear) and effect.all:
        return bool(selected_tokens(effect.token, selector))
    if isinstance(effect, verbs.PassToken) and not selector.figures(effect.to):
        return False
    return any(
        _tokens_in_reach(effect, selector, figure) for figure in selector.figures(effect.who)
    )


@perform.register
def take(effect: verbs.Take, run: Run) -> None:
    if _left_to_players(effect, run):
        return
    for figure in run.figures(effect.who):
        if token := _ask_token(effect, run, figure):
            _remember(run, carrying.take(run.ctx, figure, token))


@perform.register
def drop(effect: verbs.Drop, run: Run) -> None:
    if _left_to_players(effect, run):
        return
    for figure in run.figures(effect.who):
        for token in _tokens_in_reach(effect, run.selector, figure):
            carrying.drop(run.ctx, token, carrying.spaces(run.game, token)[0])


@perform.register
def hand(effect: verbs.PassToken, run: Run) -> None:
    """Pass a carried token to another figure."""
    if _left_to_players(effect, run):
        return
    for giver in run.figures(effect.who):
        takers = [f for f in run.figures(effect.to, "to") if carrying.can_carry(f) and f != giver]
        if takers and (token := _ask_token(effect, run, giver)):
            taker = run.ctx.ask_figure("taker", f"{run.card}: to whom?", takers)
            _remember(run, carrying.take(run.ctx, taker, token))


@perform.register
def flip(effect: verbs.Flip, run: Run) -> None:
    run.scope.numbers["found"], run.scope.face = 0, []
    if _left_to_players(effect, run):
        return
    for figure in run.figures(effect.who):
        if token := _ask_token(effect, run, figure):
            shown = objectives.turn_up(run.ctx, token)
            _remember(run, shown)
            run.scope.numbers["found"] += named_places.means(effect.wanted, shown)


@perform.register
def put(effect: verbs.Put, run: Run) -> None:
    if _left_to_players(effect, run):
        return
    if effect.at:
        spaces = [objectives.free_space(run.ctx, effect.at)]
    else:
        spaces = [f.last_spaces[0] for f in run.figures(effect.who) if f.last_spaces]
    face = f"{effect.color or ''} {effect.name}".strip()
    for space in spaces:
        _remember(run, objectives.put(run.ctx, space, face))


@perform.register
def clear(effect: verbs.Clear, run: Run) -> None:
    if _left_to_players(effect, run):
        return
    if effect.all or effect.token == "it":
        for each in selected_tokens(effect.token, run.selector):
            objectives.remove(run.ctx, each)
        return
    for figure in run.figures(effect.who):
        if token := _ask_token(effect, run, figure):
            run.scope.face = _shown_by(token)
            objectives.remove(run.ctx, token)
