"""The set-up panel."""

from rules.cards import describe
from rules.context import Context
from rules.errors import Question, Refusal
from rules.moves import campaign, party, quest, rewards, settings
from rules.moves.base import Move
from rules.offers.model import Group, Offer, Tone, legal
from rules.offers.seats import seat_offers
from rules.state import Act
from rules.state.table import Table


def setup_offers(table: Table) -> tuple[list[tuple[Move, Question]], list[Group]]:
    """The set-up panel: standing questions, then buttons."""
    questions: list[tuple[Move, Question]] = []
    for move in (party.ChooseHeroes(), rewards.ChooseAlly(), rewards.ChooseSkills()):
        try:
            move.check(Context(table))
        except Question as question:
            questions.append((move, question))
        except Refusal:
            continue
    state, own_dice = table.game.campaign, table.settings.dice == "table"
    other_act: Act = 1 if state.act == 2 else 2
    switches = [
        Offer("Start quest", quest.StartQuest("", "ours" if state.ally else "none"), Tone.ONWARD),
        Offer(
            f"Switch to {'one-off' if state.running else 'campaign'}",
            campaign.SetCampaign(not state.running),
        ),
        Offer(f"Switch to {describe.act_name(other_act)}", campaign.SetCampaign(act=other_act)),
        Offer(
            "Let the bot roll" if own_dice else "Use our own dice",
            settings.ChangeSettings("bot" if own_dice else "table"),
        ),
    ]
    return questions, legal(table, [Group(list(seat_offers(table))), Group(switches)])
