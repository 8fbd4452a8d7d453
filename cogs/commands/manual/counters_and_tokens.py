"""The pages for a quest's counters and tokens."""

from cogs.commands.options import Subject
from cogs.panel.availability import available
from cogs.panel.counters_and_tokens import counter_and_token_offers
from cogs.panel.offer_types import Group
from cogs.runtime.clicks import Look, Outcome, PageRequest
from cogs.ui import messages
from cogs.ui.components.forms import Form, Text
from rules.board import named_places
from rules.figures import counters
from rules.moves.manual import counters_and_tokens
from rules.moves.manual.maps import require_map
from rules.secrets import view
from rules.text import names
from rules.tokens import objectives


def menu(visit: PageRequest) -> Outcome:
    """Show the menu of things to do with the quest's counters and tokens."""
    table = visit.record.table
    [possible] = available(table, [Group(counter_and_token_offers(table.game))])
    return visit.menu("The pieces of this quest.", possible.offers)


def counter(visit: PageRequest) -> Outcome:
    """Ask for a counter's name and value, then set it."""
    visit.record.table.game.require_quest()
    if visit.entered is None:
        name = Text("name", "What it counts", "Such as: Alarm", required=True, limit=names.MAX_NAME)
        return Form("A counter", [name, Text("to", "It stands at", value="0", limit=10)])
    start = visit.number("to", "The count", -counters.MOST, counters.MOST)
    return counters_and_tokens.ChangeCounter(visit.text("name"), to=start or 0)


def put_tokens(visit: PageRequest) -> Outcome:
    require_map(visit.record.table.game)
    face_down = visit.page.name == "hide tokens"
    if visit.entered is not None:
        return counters_and_tokens.PutTokens(visit.text("at"), visit.text("faces"), face_down)
    at = Text("at", "Where", "A space or an area for each, like: C4, F7, exit", required=True)
    if face_down:
        hint = "One for each, or more, like: red key, blue, blue. I shuffle them"
        return Form("Put tokens face down", [at, Text("faces", "Faces", hint, required=True)])
    hint = "A color, a name or both, like: red lantern"
    return Form("Put tokens face up", [at, Text("faces", "Face", hint)])


def faces(visit: PageRequest) -> Outcome:
    """Show the overlord what the face-down objective tokens are."""
    table = visit.record.table
    view.check_sees(table, visit.player.id)
    hidden = objectives.in_play(table.game, named_places.FACE_DOWN)
    if not hidden:
        return messages.notice("No objective token is face down.")
    seen = (objectives.describe(table.game, objectives.peek(table, token)) for token in hidden)
    return messages.notice(f"Face down, for your eyes only: {'; '.join(seen)}.")


class CounterAndTokenCommands(Subject):
    def pages(self) -> dict[str, Look]:
        tokens = {"put tokens": put_tokens, "hide tokens": put_tokens, "faces": faces}
        return {"pieces": menu, "counter": counter, **tokens}
