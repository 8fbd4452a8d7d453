"""Objective tokens: putting them down, face up or face down, turning them and taking them away."""

from collections.abc import Sequence
from itertools import count
from typing import get_args

from msgspec import structs

from rules.board import named_places
from rules.board.model import MAX_TOKENS, Board, Lot, Space, Token, TokenKind
from rules.cards.verbs.quest_verbs import Color
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.figures import positions
from rules.hints import Hint
from rules.secrets import redeal
from rules.state import Figure, Game
from rules.state.table import Table
from rules.text import names


def in_play(game: Game, word: str = TokenKind.OBJECTIVE) -> list[Token]:
    """Return the objective tokens that match `word`, whether they are lying or carried."""
    tokens = game.board.tokens if game.board else ()
    found = [token for token in tokens if token.kind is TokenKind.OBJECTIVE]
    if word == TokenKind.OBJECTIVE:
        return found
    return [token for token in found if named_places.means(word, token)]


def near(game: Game, figure: Figure, within: int, tokens: list[Token]) -> list[Token]:
    """Return those of `tokens` that lie within this many spaces of the figure."""
    if not (tokens and figure.spaces):
        return []
    reach = positions.distances(game, figure.spaces, within)
    return [token for token in tokens if token.carrier is None and token.at in reach]


def carrier_of(game: Game, token: Token) -> Figure | None:
    return next((figure for figure in game.figures if figure.id == token.carrier), None)


def describe(game: Game, token: Token) -> str:
    """Say what and where a token is, as in `red relic at C4` or `red relic, with Serena`."""
    carrier = carrier_of(game, token)
    where = f", with {carrier.name}" if carrier else f" at {token.at}"
    return named_places.label(token) + where


def ask(ctx: Context, prompt: str, tokens: list[Token]) -> Token:
    """Ask the player to choose one of the tokens.

    The answer for a token that lies alone is its space, so a button can supply the answer in
    advance.
    """
    choices: dict[str, Choice] = {}
    tokens = list(dict.fromkeys(tokens))
    for token in tokens:
        value = str(token.at) if token.carrier is None else f"#{token.number}"
        while value in choices:
            value += "+"
        choices[value] = Choice(names.capitalized(describe(ctx.game, token)), value)
    return tokens[ctx.ask("tk", prompt, list(choices.values()))]


def change(ctx: Context, old: Token | None, new: Token) -> Token:
    """Replace `old` with `new`, or add `new` if `old` is None. Return it with its number."""
    board = _require_board(ctx)
    tokens = list(board.tokens)
    if not new.number:
        taken = {t.number for t in tokens} | {n for lot in board.lots for n in lot.numbers}
        new = structs.replace(new, number=next(n for n in count(1) if n not in taken))
    if old:
        tokens[tokens.index(old)] = new
    elif len(tokens) == MAX_TOKENS:
        raise Refusal(f"A map has at most {MAX_TOKENS} tokens.")
    else:
        tokens.append(new)
    ctx.quest.board = structs.replace(board, tokens=tuple(tokens))
    return new


def _require_board(ctx: Context) -> Board:
    if ctx.quest.board is None:
        raise Refusal("Tokens need a map to lie on.", hint=Hint.LOAD_MAP)
    return ctx.quest.board


def free_space(ctx: Context, place: str) -> Space:
    """Return the most central space of a place, preferring spaces that have no token."""
    board = _require_board(ctx)
    spaces = named_places.from_the_middle(board, place)
    if not spaces:
        raise Refusal(f"The map has no floor at “{place}”. Name a space like C4, or an area.")
    taken = {token.at for token in board.lying}
    return next((space for space in spaces if space not in taken), spaces[0])


def with_face(token: Token, face: str) -> Token:
    """Return the token face up. `face` is a color, a name, or a color and then a name."""
    first, _, rest = face.partition(" ")
    color = next((color for color in get_args(Color) if color == first.casefold()), None)
    return structs.replace(token, color=color, name=rest if color else face, face_down=False)


def put(ctx: Context, at: Space, face: str) -> Token:
    """Put a new objective token on the map, face up."""
    token = change(ctx, None, with_face(Token(TokenKind.OBJECTIVE, at), face))
    ctx.say(f"Put down: {describe(ctx.game, token)}.")
    return token


def remove(ctx: Context, token: Token) -> None:
    """Take a token out of play.

    A face-down token stays in its `Lot`, since nobody has learned which face it had.
    """
    board = _require_board(ctx)
    ctx.say(f"Out of play: {describe(ctx.game, token)}.")
    tokens = list(board.tokens)
    tokens.remove(token)
    ctx.quest.board = structs.replace(board, tokens=tuple(tokens))


def faceless(game: Game) -> list[Token]:
    """Return the face-down tokens that came with the map and have no face yet.

    A map gives them none, because every player can read the map file.
    """
    lots = game.board.lots if game.board else ()
    shuffled = {number for lot in lots for number in lot.numbers}
    return [
        token for token in in_play(game, named_places.FACE_DOWN) if token.number not in shuffled
    ]


def lay_hidden(ctx: Context, at: Sequence[str], faces: Sequence[str]) -> None:
    """Shuffle the faces and put one face-down token in each place. Spare faces stay unseen."""
    if len(faces) < len(at):
        raise Refusal(f"Each face-down token needs a face: give {len(at)}, not {len(faces)}.")
    if len(faces) > MAX_TOKENS:
        raise Refusal(f"At most {MAX_TOKENS} faces can be shuffled together.")
    laid = []
    for place in at:
        spaces = named_places.spaces(_require_board(ctx), place)
        blanks = (t for t in faceless(ctx.game) if t.at in spaces and t not in laid)
        blank = next(blanks, None)
        token = blank or Token(TokenKind.OBJECTIVE, free_space(ctx, place), face_down=True)
        laid.append(change(ctx, blank, token))
    lot = Lot(tuple(token.number for token in laid), tuple(sorted(faces)))
    board = _require_board(ctx)
    unturned = {token.number for token in board.tokens if token.face_down}
    live = (older for older in board.lots if unturned.intersection(older.numbers))
    ctx.quest.board = structs.replace(board, lots=(*live, lot))
    redeal.deal_faces(ctx.table, lot)
    ctx.reveal()  # The overlord may look, and could otherwise undo until the shuffle suits.
    where = names.listed(token.at for token in laid)
    ctx.say(f"Face down at {where}, shuffled from: {', '.join(lot.faces)}.")


def peek(table: Table, token: Token) -> Token:
    """Return the token as it would be face up, without revealing it."""
    if token in faceless(table.game):
        return with_face(token, "")
    return with_face(token, table.secrets.objectives.get(str(token.number), ""))


def turn_up(ctx: Context, token: Token) -> Token:
    """Turn a face-down token face up, announce it, and return it."""
    ctx.reveal()
    # Recorded separately, so that a recap shows the face even if this move removes the token.
    with ctx.caused_by(""):
        shown = change(ctx, token, peek(ctx.table, token))
    face = ctx.table.secrets.objectives.pop(str(token.number), "")
    board = _require_board(ctx)
    lots = tuple(_lot_without(lot, token.number, face) for lot in board.lots)
    ctx.quest.board = structs.replace(board, lots=tuple(lot for lot in lots if lot.numbers))
    ctx.say(f"Turned up: {describe(ctx.game, shown)}.")
    return shown


def _lot_without(lot: Lot, number: int, face: str) -> Lot:
    if number not in lot.numbers or face not in lot.faces:
        return lot
    faces = list(lot.faces)
    faces.remove(face)
    return Lot(tuple(other for other in lot.numbers if other != number), tuple(faces))
