"""Varied parties, so that a quest's win rate does not rest on one of them."""

from typing import NamedTuple

from rules.cards.library import built_in
from rules.moves.campaign.quest import StartQuest
from rules.player.random_player import Pick
from rules.quests.quest_types import QuestFile
from rules.state import Game

PARTY_SIZES = (2, 3, 4)


class Lineup(NamedTuple):
    """Who plays on the heroes' side."""

    party: dict[str, str]
    """Each hero's class."""
    ally: str


def choose_lineup(quest: QuestFile, number: int, pick: Pick) -> Lineup:
    """Choose the party of one game. Games numbered in a row take each size with each ally."""
    allies = StartQuest(file=quest).possible_allies(Game())
    laps, size = divmod(number, len(PARTY_SIZES))
    return Lineup(choose_party(PARTY_SIZES[size], pick), allies[laps % len(allies)])


def choose_party(size: int, pick: Pick) -> dict[str, str]:
    """Choose heroes of different archetypes, as players usually do, and a class for each."""
    cards = built_in().cards
    archetypes = sorted({hero_class.archetype for hero_class in cards.hero_class.values()})
    party = {}
    for _ in range(size):
        archetype = archetypes.pop(pick(len(archetypes)))
        heroes = sorted(name for name, card in cards.hero.items() if card.archetype == archetype)
        classes = sorted(n for n, card in cards.hero_class.items() if card.archetype == archetype)
        party[heroes[pick(len(heroes))]] = classes[pick(len(classes))]
    return party
