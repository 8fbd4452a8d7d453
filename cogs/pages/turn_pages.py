"""The forms for what cards and quests add to a round: a note, a changed roll, a bent rule."""

from cogs.runtime.clicks import Outcome, PageHandler, PageRequest, VersionedCommand
from cogs.ui.components import ids
from cogs.ui.components.forms import Form, Text
from cogs.ui.refusals import NAME_CARD
from rules.attack import declaration
from rules.engine.referee import Command
from rules.errors import Refusal
from rules.hints import Hint
from rules.moves.campaign.quest import Note
from rules.moves.play.attack_roll import AddToRoll
from rules.state import MAX_AMOUNT
from rules.text import names

_SYMBOLS = ("hearts", "surges", "range", "shields")


def note(request: PageRequest) -> Outcome:
    quest = request.record.table.game.require_quest()
    if request.entered is None:
        hint = "Leave it blank to clear the notes" if quest.notes else ""
        text = Text("text", "Shown in each round of this encounter", hint, limit=names.MAX_TEXT)
        return Form("Add a note", [text])
    return Note(request.text("text"))


def change_roll(request: PageRequest) -> Outcome:
    declaration.require_open_attack(request.record.table.game)
    if request.entered is None:
        hint = "To add; negative to take away"
        return Form("Change the roll", [Text(s, s.capitalize(), hint, limit=10) for s in _SYMBOLS])
    hearts, surges, reach, shields = (
        request.number(symbol, symbol.capitalize(), -MAX_AMOUNT, MAX_AMOUNT) or 0
        for symbol in _SYMBOLS
    )
    return VersionedCommand(Command(AddToRoll(hearts, surges, reach, shields)), request.version)


def name_card(request: PageRequest) -> Outcome:
    """Ask which card allows a refused move, then play the move anyway.

    The page holds the encoded command, which already overrides the rule that refused it.
    """
    if request.entered is None:
        if request.version != request.record.version:
            raise Refusal("The game has moved on since that was refused.", hint=Hint.SEE_THE_MOVES)
        label = "The card or quest rule that allows it"
        card = Text("card", label, "The table is told", required=True, limit=names.MAX_NAME)
        return Form("Do it anyway", [card])
    command = ids.decode(str(request.page.about))
    assert isinstance(command, Command)
    return VersionedCommand(command.allowed_by(names.clean(request.text("card"))), request.version)


PAGES: dict[str, PageHandler] = {"note": note, "change roll": change_roll, NAME_CARD: name_card}
