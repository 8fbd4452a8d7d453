"""Offers for open groups, and for the counters and tokens that players keep by hand."""

from msgspec import structs

from cogs.panel.offer_types import Group, Offer, Page, Tone
from rules.board import named_places
from rules.moves.manual import counters_and_tokens, reinforcements
from rules.quests.blocks import compiler
from rules.setup import open_groups
from rules.state import Game
from rules.state.table import Table
from rules.text import names
from rules.tokens import objectives

COUNTERS_ON_THE_PANEL = 2
_COUNTERS_PAGE = Offer(
    "Counters and tokens…", Page("pieces"), detail="Also open groups and the quest’s rules"
)
_FACE_DOWN_PAGE = Offer("Face-down tokens (overlord)", Page("faces"), detail="See them, in private")

_ADD_AN_AMOUNT = Offer("Add an amount…", Page("add to counter"), detail="To a counter")
_GIVE_FACES = Offer("Give the tokens faces…", Page("give faces"), detail="I shuffle them")


def open_group_menu(table: Table) -> list[Group]:
    game = table.game
    unchosen = game.require_quest().unchosen
    if not unchosen:
        return []
    offers = []
    for card in open_groups.to_choose_from(table):
        traits = ", ".join(game.cards.monster[card].traits)
        detail = f"{open_groups.describe_size(game, card)} · {traits}"
        offers.append(Offer(card, reinforcements.ChooseOpenGroup(card), Tone.HOSTILE, detail))
    return [Group(offers, f"Overlord: the group at {unchosen[0].at}…")]


def _is_kept_by_a_rule(game: Game, counter: str) -> bool:
    """Whether a rule keeps the counter. Hand-written rules are taken to keep them all."""
    if not (encounter := game.encounter):
        return False
    by_blocks = compiler.counters_of(structs.replace(encounter, counters={}))
    by_hand = encounter.heroes.powers or encounter.overlord.powers
    return bool(by_hand) or names.identity(counter) in map(names.identity, by_blocks)


def counter_buttons(game: Game) -> Group:
    """Plus and minus buttons for the first counters that no rule of the quest's file keeps."""
    counters = [
        name for name in game.require_quest().counters if not _is_kept_by_a_rule(game, name)
    ]
    counters = counters[:COUNTERS_ON_THE_PANEL]
    return Group([*_plus_and_minus(counters), _ADD_AN_AMOUNT] if counters else [])


def ask_for_faces(game: Game) -> list[Offer]:
    """A button for the faces of a map's face-down tokens, until they are given or play begins."""
    if game.play_has_begun:
        return []
    return [_GIVE_FACES] if objectives.faceless(game) else []


def _plus_and_minus(counters: list[str]) -> list[Offer]:
    return [
        Offer(f"{name} {sign}1", counters_and_tokens.ChangeCounter(name, by))
        for name in counters
        for sign, by in (("+", 1), ("−", -1))
    ]


def counter_and_token_pages(table: Table) -> list[Offer]:
    """The entries for "More…". A live table has none until it makes a counter."""
    if table.live and not table.game.require_quest().counters:
        return []
    return (
        [_FACE_DOWN_PAGE, _COUNTERS_PAGE]
        if objectives.in_play(table.game, named_places.FACE_DOWN)
        else [_COUNTERS_PAGE]
    )


def counter_and_token_offers(game: Game) -> list[Offer]:
    """The entries of the page "Counters and tokens", including any that are not available now."""
    offers = [
        Offer(
            "Pick up or hand over a token…",
            counters_and_tokens.TakeToken(careful=True),
            detail="Takes no action",
        ),
        Offer("Drop a token…", counters_and_tokens.DropToken(careful=True)),
        Offer("Turn a token face up…", counters_and_tokens.TurnToken(careful=True)),
        *_plus_and_minus(list(game.require_quest().counters)),
        *([_ADD_AN_AMOUNT] if game.require_quest().counters else []),
        Offer("Add or set a counter…", Page("counter")),
        Offer("Remove a counter…", counters_and_tokens.RemoveCounter()),
    ]
    if objectives.faceless(game):
        offers.insert(0, _GIVE_FACES)
    if game.board:
        offers += [
            Offer("Put tokens face up…", Page("put tokens"), detail="With a color or a name"),
            Offer(
                "Put tokens face down…", Page("hide tokens"), detail="Only the overlord sees them"
            ),
        ]
    return [
        *offers,
        Offer("Remove a token…", counters_and_tokens.RemoveToken(careful=True)),
        Offer("Add an open group…", reinforcements.AddOpenGroup(), detail="The overlord chooses"),
        Offer("Quest rules…", Page("rules"), detail="Read them, or build them with forms"),
    ]
