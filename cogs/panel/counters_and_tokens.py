"""A quest's pieces: its open groups, and with no file to run them, its counters and tokens."""

from cogs.panel.offer_types import Group, Offer, Page, Tone
from rules.board import named_places
from rules.moves.manual import counters_and_tokens, reinforcements
from rules.setup import open_groups
from rules.state import Game
from rules.state.table import Table
from rules.tokens import objectives

COUNTERS_ON_THE_PANEL = 2
_PIECES = Offer("Counters and tokens…", Page("pieces"), detail="And open groups")
_PEEK = Offer("Face-down tokens (overlord)", Page("faces"), detail="See them, in private")


def open_group_menu(game: Game) -> list[Group]:
    unchosen = game.require_quest().unchosen
    if not unchosen:
        return []
    offers = []
    for card in open_groups.to_choose_from(game):
        detail = (
            f"{open_groups.strength(game, card)} · {', '.join(game.cards.monster[card].traits)}"
        )
        offers.append(Offer(card, reinforcements.ChooseOpenGroup(card), Tone.HOSTILE, detail))
    return [Group(offers, f"Overlord: the group at {unchosen[0].at}…")]


def counter_buttons(game: Game) -> Group:
    """A quest file keeps its own counts."""
    if game.encounter:
        return Group([])
    return Group(_steps(list(game.require_quest().counters)[:COUNTERS_ON_THE_PANEL]))


def _steps(counters: list[str]) -> list[Offer]:
    return [
        Offer(f"{name} {sign}1", counters_and_tokens.ChangeCounter(name, by))
        for name in counters
        for sign, by in (("+", 1), ("−", -1))
    ]


def piece_offers(table: Table) -> list[Offer]:
    """For the menu of a round. A live table has none until it makes a counter."""
    if table.live and not table.game.require_quest().counters:
        return []
    return [_PEEK, _PIECES] if objectives.in_play(table.game, named_places.FACE_DOWN) else [_PIECES]


def every_piece(game: Game) -> list[Offer]:
    """Candidates for the page of pieces."""
    offers = [
        Offer(
            "Pick up or hand over a token…",
            counters_and_tokens.TakeToken(),
            detail="Takes no action",
        ),
        Offer("Drop a token…", counters_and_tokens.DropToken()),
        Offer("Turn a token face up…", counters_and_tokens.TurnToken()),
        *_steps(list(game.require_quest().counters)),
        Offer("Add or set a counter…", Page("counter")),
        Offer("Remove a counter…", counters_and_tokens.RemoveCounter()),
    ]
    if game.board:
        offers += [
            Offer("Put tokens face up…", Page("put tokens"), detail="With a color or a name"),
            Offer(
                "Put tokens face down…", Page("hide tokens"), detail="Shuffled, for the overlord"
            ),
        ]
    return [
        *offers,
        Offer("Remove a token…", counters_and_tokens.RemoveToken()),
        Offer("Add an open group…", reinforcements.AddOpenGroup(), detail="The overlord chooses"),
    ]
