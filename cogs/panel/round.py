"""What can happen in a round."""

from collections.abc import Iterator

from cogs.panel.counters_and_tokens import counter_buttons, open_group_menu, piece_offers
from cogs.panel.equipment import relic_offers, sheets
from cogs.panel.heroes_turn import hero_offers
from cogs.panel.offer_types import MORE, Group, Offer, Page, Tone
from cogs.panel.overlord_turn import overlord_offers
from cogs.panel.seats import seat_offers
from rules.engine.referee import allowed
from rules.moves.campaign import quest
from rules.moves.manual import damage, maps, reinforcements
from rules.moves.play import rounds
from rules.moves.table import history
from rules.setup import arrivals, encounter_setup
from rules.state import Phase
from rules.state.table import Table
from rules.turns import monster_groups

_HOLD = Offer("Hold the turn (overlord)", rounds.Hold(), detail="Stops play while you use a card")
RESUME = Offer("Resume (overlord)", rounds.Resume(), Tone.HOSTILE)
_UNDO = Offer("Undo the last move", history.Undo())
_RECAP = Offer("What did I miss?", Page("recap"))
_STATUS = Offer("Everything at this table", Page("status"))
MAP_AND_GOALS = Offer("Map and goals", Page("overview"))
_WHOLE_MAP = Offer("The whole map", Page("overview"))


def round_offers(table: Table) -> list[Group]:
    first = [RESUME, *_placing(table)]
    overlords_turn = table.game.require_quest().phase is Phase.OVERLORD
    side = overlord_offers(table) if overlords_turn else hero_offers(table)
    more = Group([*_more(table), *seat_offers(table)], MORE)
    return [*open_group_menu(table.game), Group(first), *side, counter_buttons(table.game), more]


def during_an_attack(table: Table) -> Group:
    return Group([_HOLD, _UNDO, _RECAP, _STATUS, *sheets(table), *seat_offers(table)], MORE)


def _placing(table: Table) -> Iterator[Offer]:
    game = table.game
    unplaced = arrivals.unplaced(game)
    if game.ally and game.ally in unplaced:
        yield Offer(f"Place {game.ally.name}…", maps.PlaceAlly())
    if allowed(table, maps.PlaceParty()):
        yield Offer("Place the party at the entrance", maps.PlaceParty(), Tone.ONWARD)
        unplaced = [
            figure for figure in unplaced if figure not in encounter_setup.unplaced_party(game)
        ]
    for name, members in monster_groups.by_name(unplaced).items():
        who = members[0].name if len(members) == 1 else f"{name} ×{len(members)}"
        yield Offer(f"Place {who}…", reinforcements.PlaceGroup(members[0].id), Tone.ONWARD)


def _more(table: Table) -> list[Offer]:
    """A live table keeps its heroes, its monsters and its story for itself."""
    always = [
        Offer("Damage…", damage.Damage()),
        Offer("Heal…", damage.Heal()),
        Offer("Add a condition…", damage.AddCondition()),
        Offer("Remove a condition…", damage.RemoveCondition()),
        Offer("Attribute test…", damage.AttributeTest()),
    ]
    last = [
        _STATUS,
        Offer("Settings…", Page("settings")),
        Offer("Next encounter…", quest.NextEncounter(quest.ASK)),
        Offer("End the quest…", quest.EndQuest()),
    ]
    if table.live:
        return [_UNDO, _HOLD, *sheets(table), *piece_offers(table), *always, *last]
    tracked = [
        Offer("Suffer fatigue…", damage.SufferFatigue()),
        Offer("Recover fatigue…", damage.RecoverFatigue()),
        Offer("Add monsters…", reinforcements.Reinforce()),
        Offer("Add another figure…", Page("add figure"), detail="A villager, familiar or monster"),
        Offer("Set a figure’s stats…", Page("set figure")),
        Offer("Load a map…", Page("maps"), detail="Paste one, build one, or take it off the shelf"),
        Offer("Add a note…", Page("note")),
        Offer("Read the log", Page("log")),
    ]
    return [
        *([_WHOLE_MAP] if table.game.board and not table.game.encounter else []),
        _RECAP,
        _UNDO,
        _HOLD,
        *sheets(table),
        *relic_offers(table.game),
        *piece_offers(table),
        *always,
        *tracked,
        *last,
    ]
