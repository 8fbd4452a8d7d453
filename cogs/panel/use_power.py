"""Buttons for the cards that can be used just now."""

from cogs.panel.offer_types import Group, Offer, Tone
from rules.cards.vocabulary import Moment
from rules.engine.referee import Command
from rules.legal import cards
from rules.moves.play import use_power
from rules.powers import triggers
from rules.powers.triggers import Match
from rules.state import Figure
from rules.state.steps import PendingQuestion, Window
from rules.state.table import Table

MOST_BUTTONS = 10


def power_offers(table: Table, actor: Figure | None = None) -> list[Offer]:
    """The powers for the moment that is open or, with an actor, for that figure's turn."""
    game, offers = table.game, []
    for move, match in cards.powers(table, actor).items():
        label = move.card
        if move.about is not None:
            label += f", for {game.find(move.about).name}"
        if move.figure is not None and not actor:
            label = f"{game.find(move.figure).name}: {label}"
        text = "" if table.live else triggers.text_of(game, match.source)
        facts = _cost_text(table, match, text), text
        offers.append(Offer(label, move, Tone.ACT, " · ".join(filter(None, facts))))
    return offers


def _cost_text(table: Table, match: Match, card_text: str) -> str:
    """List the power's costs, except those that the card's text opens with."""
    power, parts = match.source.power, []
    if power.when is Moment.ACTION:
        parts.append("action")
    if fatigue := triggers.fatigue_cost(table.game, match.source):
        parts.append(f"{fatigue} fatigue")
    if power.exhaust:
        parts.append("exhaust")
    if power.once:
        parts.append(f"once each {power.once}")
    in_the_text = card_text.partition(":")[0].lower().split(", ")
    return " · ".join(part for part in parts if part not in in_the_text).capitalize()


def waiting_offers(table: Table, step: PendingQuestion | Window) -> list[Group]:
    """Offer the answers to a waiting question, or the cards that can be used now and Pass."""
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
