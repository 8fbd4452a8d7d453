"""What the panel says while a card or a question waits."""

from collections.abc import Iterator

from cogs.ui.text import bold, escape
from rules import awaiting
from rules.cards.vocabulary import Moment
from rules.powers import defense_settings, reactions, triggers
from rules.state import Game
from rules.state.steps import PendingEffects, PendingQuestion, Window
from rules.state.table import Table
from rules.text import names

_MOMENTS = {
    Moment.TURN_STARTS: "{subject} is about to act.",
    Moment.TURN_ENDS: "{subject} is done.",
    Moment.ACTED: "{subject} has taken an action.",
    Moment.STARTS_MOVING: "{subject} is about to move.",
    Moment.PAYS_TO_MOVE: "{subject} takes fatigue to move.",
    Moment.LEAVES_SPACE: "{subject} leaves a space.",
    Moment.ENTERS_SPACE: "{subject} steps into a space.",
    Moment.AIMS: "{subject} is about to attack.",
    Moment.ATTACKS: "{subject} attacks {other}. The dice are not yet rolled.",
    Moment.TARGETED: "{other} attacks {subject}. The dice are not yet rolled.",
    Moment.ATTACK_ROLLED: "{subject} has rolled the attack.",
    Moment.DEFENSE_ROLLED: "{subject} has rolled the defense.",
    Moment.ATTACK_ENDS: "{subject}’s attack is over.",
    Moment.WAS_ATTACKED: "{other}’s attack on {subject} is over.",
    Moment.WOULD_SUFFER: "{subject} is about to suffer {amount} damage.",
    Moment.SUFFERS: "{subject} has suffered {amount} damage.",
    Moment.RECOVERS: "{subject} has recovered.",
    Moment.WOULD_FALL: "{subject} is about to fall.",
    Moment.FALLS: "{subject} has fallen.",
    Moment.RISES: "{subject} is up again.",
    Moment.TESTS: "{subject} has rolled a test.",
    Moment.USES_CARD: "{about} has been used.",
    Moment.GAINS_TOKEN: "{subject} has a new {about} token.",
}


def lines(table: Table, step: PendingQuestion | Window) -> Iterator[str]:
    """Describe the question or the chance to use a card that play is waiting on."""
    if isinstance(step, PendingQuestion):
        yield bold(step.prompt)
        if not table.live:
            yield escape(_card_text(table.game, step))
        if step.side:
            yield f"This is for the {step.side} to choose."
        return
    yield bold(_moment(table.game, step))
    matches = triggers.usable(table, step)
    matches += [reaction.match for reaction in reactions.waited_for(table, step, step.awaits)]
    sources = {match.source.label: match.source for match in matches}
    for label, source in sources.items():
        yield escape(f"{label}: {triggers.text_of(table.game, source)}".rstrip(": "))
    if table.game.require_quest().hold is not None:
        yield "The overlord is holding the turn. These cards can be used once play resumes."
    elif step.awaits:
        who = awaiting.in_words(table, awaiting.awaited(table))
        yield escape(f"Play waits for {who} to use a card, or to pass.")
    else:
        yield "Use a card now if you want to. After the next move, the chance is gone."


def defenses_question(table: Table) -> str:
    """Ask undecided players whether the bot should use their defenses. Empty if all have chosen."""
    who = names.listed(player.name for player in defense_settings.yet_to_choose(table))
    return who and f"{who}: shall I use your defenses, such as a shield, or ask you first?"


def _card_text(game: Game, asking: PendingQuestion) -> str:
    """The text of the card that the question names, even if the card's attack is what asks."""
    under_way = (s for s in reversed(game.require_quest().steps) if isinstance(s, PendingEffects))
    return next((s.text for s in under_way if s.scope.card in asking.prompt), "")


def _moment(game: Game, window: Window) -> str:
    scope, known = window.scope, {figure.id: figure.name for figure in game.figures}
    subject, other = (
        next((known[id] for id in scope.roles.get(role, ()) if id in known), "the target")
        for role in ("subject", "other")
    )
    usual = f"{{subject}} {window.moment}." if "subject" in scope.roles else f"The {window.moment}."
    return _MOMENTS.get(window.moment, usual).format(
        subject=subject,
        other=other,
        amount=scope.numbers.get("amount"),
        about=next(iter(scope.about), ""),
    )
