"""The button for each slash command that a refusal mentions."""

import re
from typing import NamedTuple

from cogs.panel.offer_types import PANEL, Offer, Page, Tone
from rules.cards.values import Condition
from rules.engine.referee import allowed
from rules.moves.base import Move
from rules.moves.campaign import quest, rewards, start_and_end
from rules.moves.campaign.relics import RewardRelic
from rules.moves.manual import damage, figures
from rules.moves.manual.maps import LoadMap, PlaceAlly
from rules.moves.play import actions, rounds
from rules.moves.play.attack import DeclareAttack
from rules.moves.play.attack_roll import AddToRoll, Resolve
from rules.moves.play.walk import Walk
from rules.moves.table import history, party
from rules.state import THE_ALLY
from rules.state.table import Table


class Hint(NamedTuple):
    label: str
    leads_to: Move | Page
    needs: Move | None = None
    """For a page: a move that must be legal for the button to be offered."""


_IN_A_QUEST = quest.EndQuest()
_ON_A_MAP = LoadMap(None)
_BETWEEN_QUESTS = party.ChooseHeroes()
_PANEL = Hint("Show the panel", PANEL)

HINTS = {
    "/ally attack": Hint("The ally attacks", DeclareAttack(THE_ALLY)),
    "/ally join": Hint("An ally joins…", quest.AllyJoins(quest.ASK)),
    "/ally leave": Hint("The ally leaves", quest.AllyLeaves()),
    "/ally move": Hint("The ally moves", Walk(THE_ALLY)),
    "/ally place": Hint("Place the ally…", PlaceAlly()),
    "/ally shake-off": Hint("Shake off Stunned", actions.ShakeOff(THE_ALLY, Condition.STUNNED)),
    "/ally skip": Hint("Skip the ally", rounds.SkipAlly()),
    "/attack": _PANEL,
    "/campaign show": Hint("Show the campaign", Page("campaign")),
    "/campaign start": Hint("Start a campaign", start_and_end.StartCampaign()),
    "/condition remove": Hint("Remove a condition…", damage.RemoveCondition()),
    "/damage": Hint("Damage…", damage.Damage()),
    "/dice add": Hint("Change the roll…", Page("change roll"), AddToRoll(hearts=1)),
    "/dice done": Hint("Resolve the attack", Resolve()),
    "/figure add": Hint("Add a figure…", Page("add figure"), _IN_A_QUEST),
    "/figure remove": Hint("Remove a figure…", Page("remove figure"), _IN_A_QUEST),
    "/figure set": Hint("Set a figure…", Page("set figure")),
    "/map load": Hint("Load a map…", Page("maps"), _IN_A_QUEST),
    "/map place": Hint("Place a figure…", Page("place figure"), _ON_A_MAP),
    "/map shelf": Hint("The server’s shelf", Page("shelf")),
    "/monster add": Hint("Add monsters…", figures.AddMonsters()),
    "/move": _PANEL,
    "/overlord hand": Hint("My hand", Page("hand")),
    "/party add": Hint("Add a hero…", Page("add hero"), _BETWEEN_QUESTS),
    "/party assign": Hint("Hand over a seat…", Page("assign seat")),
    "/party class": Hint("Classes…", Page("classes")),
    "/party overlord": Hint("Hand over a seat…", Page("assign seat")),
    "/party remove": Hint("Change the party…", party.ChooseHeroes()),
    "/quest end": Hint("End the quest…", quest.EndQuest()),
    "/quest start": Hint("Start a quest…", quest.StartQuest("", quest.ASK)),
    "/reward ally": Hint("Choose the party’s ally…", rewards.ChooseAlly()),
    "/reward relic": Hint("The overlord gains a relic…", RewardRelic()),
    "/reward remove": Hint("Give up a reward…", Page("remove reward")),
    "/settings": Hint("Settings…", Page("settings")),
    "/setup": _PANEL,
    "/status": _PANEL,
    "/turn end heroes": Hint("End the heroes’ turn", rounds.EndHeroes()),
    "/turn resume": Hint("Resume", rounds.Resume()),
    "/turn start": Hint("Start a hero’s turn", rounds.StartTurn(None)),
    "/undo": Hint("Undo the last move", history.Undo()),
}
_LONGEST_FIRST = sorted(HINTS, key=len, reverse=True)
MENTION = re.compile(rf"(?<![\w“])(?:{'|'.join(_LONGEST_FIRST)})\b")


def offers(table: Table, text: str) -> list[Offer]:
    """Make a button for each slash command that `text` mentions and that can be used now."""
    found = []
    for hint in dict.fromkeys(HINTS[command] for command in MENTION.findall(text)):
        move = hint.leads_to if isinstance(hint.leads_to, Move) else hint.needs
        if move is None or allowed(table, move):
            found.append(Offer(hint.label, hint.leads_to, Tone.ACT))
    return found
