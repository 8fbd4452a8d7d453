"""Buttons for the cards that can be used just now."""

from cogs.panel.offer_types import Group, Offer, Tone
from rules.cards.vocabulary import Moment
from rules.engine.referee import Command
from rules.moves.play import use_power
from rules.powers import triggers
from rules.powers.triggers import Match
from rules.state import Figure
from rules.state.steps import PendingQuestion, Window
from rules.state.table import Table

MOST_BUTTONS = 10


def power_offers(table: Table, actor: Figure | None = None) -> list[Offer]:
    """At the moment that is open, or with an actor, in its turn."""
    game = table.game
    found = [
        match
        for window in triggers.open_windows(game, actor)
        for match in triggers.usable(table, window)
        if not match.source.power.compulsory
    ]
    offers = {}
    for match in found:
        user = actor if match.window.moment in triggers.IN_A_TURN else match.source.owner
        label = use_power.label_of(game, match, found)
        about = None if label == match.source.label else match.scope.roles["subject"][0]
        if user and not actor:
            label = f"{user.name}: {label}"
        move = use_power.UsePower(user.id if user else None, match.source.label, about)
        facts = _price(table, match), "" if table.live else triggers.text_of(game, match.source)
        offers[move] = Offer(label, move, Tone.ACT, " · ".join(filter(None, facts)))
    return list(offers.values())


def _price(table: Table, match: Match) -> str:
    power, parts = match.source.power, []
    if power.when is Moment.ACTION:
        parts.append("action")
    if fatigue := triggers.fatigue_cost(table.game, match.source):
        parts.append(f"{fatigue} fatigue")
    if power.exhaust:
        parts.append("exhaust")
    if power.once:
        parts.append(f"once each {power.once}")
    return " · ".join(parts).capitalize()


def waiting_offers(table: Table, step: PendingQuestion | Window) -> list[Group]:
    if isinstance(step, Window):
        on = Offer("Pass" if step.awaits else "Go on", use_power.Pass(), Tone.ONWARD)
        offers = [on, *power_offers(table)]
        if step.awaits and table.waits_for_reactions:
            detail = "Play will not wait for these cards again until the next round"
            offers.append(
                Offer("Pass for this round", use_power.Pass(for_round=True), detail=detail)
            )
        return [Group(offers)]
    respond, withdraw = Command(use_power.Respond()), Offer("Not now", use_power.Pass())
    if step.most or step.private or len(step.choices) > 25:
        return [Group([Offer("Choose…", respond, Tone.ONWARD), withdraw])]
    answers = [
        Offer(choice.label, respond.answered(step.key, choice.value), Tone.ACT, choice.detail)
        for choice in step.choices
    ]
    if len(answers) > MOST_BUTTONS or any(answer.detail for answer in answers):
        return [Group(answers, "Choose one"), Group([withdraw])]
    return [Group([*answers, withdraw])]
