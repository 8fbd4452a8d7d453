"""Describing an encounter that players set up by hand, as a quest file would describe it."""

from collections.abc import Iterator

from msgspec import structs

from rules.board.model import Board, MapFile, Space, Start, span
from rules.cards.values import Kind
from rules.figures import roster
from rules.quests import ally_choices
from rules.quests.quest_types import MAX_GROUPS, THEIR_ALLY, Encounter, Hidden, MonsterGroup
from rules.state import Figure, Game
from rules.turns import monster_groups

_NO_MAP = "the players’ map"


def described(game: Game, encounter: Encounter) -> Encounter:
    """Return the encounter with the map, groups, tokens, counters and ally that are in play.

    The result is public, so it lists the faces that were shuffled together, but not their places.
    """
    board, quest = game.board, game.require_quest()
    from_blocks = encounter.rules.counters.keys() - encounter.counters.keys()
    return structs.replace(
        encounter,
        map=MapFile(_unshuffled(board), tuple(_starts(game, encounter))) if board else None,
        ally=_allies(game, encounter),
        groups=(*_groups(game), *quest.unchosen)[:MAX_GROUPS],
        counters={name: n for name, n in quest.counters.items() if n or name not in from_blocks},
        hidden=tuple(_lots_laid_by_hand(board, encounter)) if board else (),
    )


def _allies(game: Game, encounter: Encounter) -> tuple[str, ...]:
    """Name the allies in play, unless the encounter's own choice of allies covers them."""
    in_play = ally_choices.together([ally.card for ally in game.allies])
    if in_play in encounter.ally or encounter.ally == (THEIR_ALLY,):
        return encounter.ally
    return (in_play,) if in_play else ()


def _unshuffled(board: Board) -> Board:
    tokens = tuple(
        structs.replace(token, number=0, carrier=None, laid_by_a_rule=False)
        for token in board.tokens
    )
    return structs.replace(board, tokens=tokens, lots=(), carried=())


def _starts(game: Game, encounter: Encounter) -> Iterator[Start]:
    placed_by_a_rule = bool(encounter.ally_start)
    for figure in game.standing:
        if figure.spaces and not (figure.keeper or (figure.kind is Kind.ALLY and placed_by_a_rule)):
            corners = tuple(dict.fromkeys((min(figure.spaces), max(figure.spaces))))
            yield Start(_name_on_a_map(figure), corners, "The set-up", around=True)


def _name_on_a_map(figure: Figure) -> str:
    return (
        f"{figure.card or figure.group} {figure.kind}" if figure.is_monster else figure.kind.value
    )


def _groups(game: Game) -> Iterator[MonsterGroup]:
    """List the groups that are at full strength, so that a larger party meets more of them.

    The map lists each figure's own space.
    """
    for group in monster_groups.by_name(game.monsters).values():
        card, spaces = group[0].card, [space for figure in group for space in figure.spaces]
        if card and game.board is None:
            yield MonsterGroup(at=_NO_MAP, card=card)
        elif card in game.cards.monster and spaces and _is_full(game, card):
            yield MonsterGroup(at=_rectangle_around(spaces), card=card)


def _is_full(game: Game, card: str) -> bool:
    return not any(roster.room_in_group(game, card, kind) for kind in (Kind.MASTER, Kind.MINION))


def _rectangle_around(spaces: list[Space]) -> str:
    xs, ys = [space.x for space in spaces], [space.y for space in spaces]
    return span(tuple({Space(min(xs), min(ys)), Space(max(xs), max(ys))}))


def _lots_laid_by_hand(board: Board, encounter: Encounter) -> Iterator[Hidden]:
    by_blocks = [lot for lot in encounter.rules.hidden if lot not in encounter.hidden]
    of_blocks = [tuple(sorted(lot.faces)) for lot in by_blocks]
    for lot in board.lots:
        at = tuple(str(t.at) for t in board.tokens if t.face_down and t.number in lot.numbers)
        if lot.faces in of_blocks:
            of_blocks.remove(lot.faces)
        elif at:
            yield Hidden(at=at, faces=lot.faces)
