"""The facts that a card can count."""

from collections.abc import Callable, Sequence

from rules import dice
from rules.board import named_places
from rules.board.grid import UNREACHABLE
from rules.cards.values import Attribute, Kind
from rules.cards.vocabulary import Fact
from rules.figures import counters, positions, search_cards
from rules.state import Figure, Game, Turn
from rules.state.limits import ACTIONS
from rules.state.steps import PendingTest, WalkInProgress

HANDS = 2
FAR = 99
WORK_ON_THE_MAP = 5
"""The units of work in measuring one distance or line of sight."""
_ON_THE_MAP = (Fact.TOKEN_DISTANCE, Fact.AT, Fact.CARRYING)


def work_of(fact: Fact) -> int:
    """The units of work in counting a fact for one figure."""
    if fact is Fact.FIGURES:
        return 0
    return 2 * WORK_ON_THE_MAP if fact in _ON_THE_MAP else 2


def count(game: Game, fact: Fact, name: str, figures: Sequence[Figure]) -> int:
    """The value of a fact: for the whole game, or summed over the figures."""
    if fact in _OF_THE_GAME:
        return _OF_THE_GAME[fact](game, name)
    return sum(_OF_A_FIGURE[fact](game, figure, name) for figure in figures)


def passing(game: Game, test: PendingTest) -> bool:
    """Whether the attribute test passes as it stands."""
    if test.told is not None:
        return test.told
    score = game.sheet(game.find(test.figure)).score(test.attribute)
    return score is not None and dice.total(test.faces).shields + test.shields <= score


def _turn(game: Game, figure: Figure) -> Turn:
    return game.turn if game.turn and game.active is figure else Turn(figure.id)


def _score(attribute: Attribute) -> Callable[[Game, Figure, str], int]:
    return lambda game, figure, _: game.sheet(figure).score(attribute) or 0


def _speed(game: Game, figure: Figure, _: str) -> int:
    speed = game.sheet(figure).speed or 0
    return min(speed, 1) if _turn(game, figure).slowed else speed


def _movement_left(game: Game, figure: Figure, _: str) -> int:
    """The figure's movement points: from a move that a card gave it, or else its turn."""
    walk = game.require_quest().topmost(WalkInProgress)
    if walk is None or walk.figure != figure.id or walk.left is None:
        return _turn(game, figure).movement
    return walk.left if walk.by_points and not walk.unmapped else _turn(game, figure).movement


def _blank_dice(game: Game, figure: Figure, _: str) -> int:
    attack = game.require_quest().latest_attack
    faces = (
        f for t in (attack.targets if attack else ()) if t.figure == figure.id for f in t.faces
    )
    return sum(not face.symbols.shields for face in faces)


def _rolled(game: Game, symbol: str) -> int:
    attack = game.require_quest().latest_attack
    if attack is None:
        return 0
    shown = dice.total(attack.faces)
    if attack.typed:
        shown = dice.Symbols(range=attack.range, hearts=attack.hearts, surges=attack.extra_surges)
    counts = {"hearts": shown.hearts, "surges": shown.surges, "range": shown.range}
    return attack.shows_a_miss if symbol == "miss" else counts.get(symbol, 0)


def _passing(game: Game, figure: Figure, _: str) -> int:
    test = game.require_quest().topmost(PendingTest)
    return test is not None and test.figure == figure.id and passing(game, test)


def _token_distance(game: Game, figure: Figure, name: str) -> int:
    """The distance to the nearest such token or place. Without a map it is 0."""
    grid = positions.grid(game, figure)
    if grid is None:
        return 0
    steps = grid.distance(figure.spaces, named_places.spaces(grid.board, name))
    return FAR if steps == UNREACHABLE else steps


def _at(game: Game, figure: Figure, name: str) -> int:
    grid = positions.grid(game, figure)
    return grid is not None and not set(figure.spaces).isdisjoint(
        named_places.spaces(grid.board, name)
    )


def _tokens(game: Game, name: str, carrier: int | None) -> int:
    """Count the matching tokens that `carrier` holds, or with None, those lying on the map."""
    tokens = game.board.tokens if game.board else ()
    return sum(t.carrier == carrier and named_places.means(name or "objective", t) for t in tokens)


_OF_A_FIGURE: dict[Fact, Callable[[Game, Figure, str], int]] = {
    Fact.FIGURES: lambda game, figure, _: 1,
    Fact.DAMAGE: lambda game, figure, _: figure.damage,
    Fact.FATIGUE: lambda game, figure, _: figure.fatigue,
    Fact.HEALTH: lambda game, figure, _: game.sheet(figure).health or 0,
    Fact.HEALTH_LEFT: lambda game, figure, _: game.health_left(figure) or 0,
    Fact.STAMINA_LEFT: lambda game, figure, _: (game.sheet(figure).stamina or 0) - figure.fatigue,
    Fact.SPEED: _speed,
    **{Fact(attribute): _score(attribute) for attribute in Attribute},
    Fact.CONDITION: lambda game, figure, name: sum(name in ("", c) for c in figure.conditions),
    Fact.TOKENS: lambda game, figure, name: figure.tokens.get(name, 0),
    Fact.CARD: lambda game, figure, name: (
        any(c.name == name for c in game.sheet(figure).cards)
        or (figure.kind is Kind.ALLY and name in game.skills(figure.card))
    ),
    Fact.EXHAUSTED: lambda game, figure, name: name in figure.exhausted,
    Fact.EQUIPPED: lambda game, figure, name: game.sheet(figure).equipped(name),
    Fact.HANDS: lambda game, figure, name: sum(
        c.hands for c in game.sheet(figure).cards if name in c.traits
    ),
    Fact.FREE_HANDS: lambda game, figure, _: HANDS - sum(c.hands for c in game.sheet(figure).cards),
    Fact.SEARCH_CARDS: lambda game, figure, _: search_cards.count(game, figure),
    Fact.ACTED: lambda game, figure, _: figure.acted,
    Fact.ACTIVE: lambda game, figure, _: figure is game.active,
    Fact.ACTIONS_TAKEN: lambda game, figure, _: _turn(game, figure).actions,
    Fact.ACTIONS: lambda game, figure, _: ACTIONS + _turn(game, figure).more_actions,
    Fact.MOVE_ACTIONS: lambda game, figure, _: _turn(game, figure).move_actions,
    Fact.ATTACKS_MADE: lambda game, figure, _: _turn(game, figure).attacks_ended,
    Fact.MOVED: lambda game, figure, _: _turn(game, figure).moved,
    Fact.MOVEMENT_LEFT: _movement_left,
    Fact.UNAWARE: lambda game, figure, _: bool(game.turn and figure.id in game.turn.unseen_by),
    Fact.BLANK_DICE: _blank_dice,
    Fact.PASSING: _passing,
    Fact.TOKEN_DISTANCE: _token_distance,
    Fact.AT: _at,
    Fact.CARRYING: lambda game, figure, name: _tokens(game, name, figure.id),
    Fact.ON_MAP: lambda game, figure, _: positions.grid(game, figure) is not None,
}
_OF_THE_GAME: dict[Fact, Callable[[Game, str], int]] = {
    Fact.ROUND: lambda game, _: game.require_quest().round,
    Fact.HEROES: lambda game, _: len(game.heroes),
    Fact.HAND: lambda game, _: game.campaign.decks.in_hand,
    Fact.ROLLED: _rolled,
    Fact.GOLD: lambda game, _: game.campaign.gold,
    Fact.COUNTER: lambda game, name: counters.value(game.require_quest(), name),
    Fact.TOKENS_LEFT: lambda game, name: _tokens(game, name, None),
}
