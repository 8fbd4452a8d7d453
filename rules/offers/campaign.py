"""What can happen between quests."""

from rules.moves import quest, relics, rewards
from rules.offers.gear import class_offers, sheets
from rules.offers.model import MORE, Group, Offer, Tone
from rules.quests import tree
from rules.state.table import Table


def campaign_offers(table: Table) -> list[Group]:
    game, state = table.game, table.game.campaign
    last = state.history[-1].quest if state.history else ""
    earned = tree.ALLY_REWARDS.get(last)
    allies = [
        Offer(
            f"{'Swap to' if state.ally else 'Gain'} {name}",
            rewards.RewardAlly(name),
            Tone.ONWARD if name == earned else Tone.PLAIN,
        )
        for name in game.cards.ally
        if tree.may_give_ally(last, name)
    ]
    skills = [
        Offer(f"Learn {name}", rewards.RewardSkill(name), Tone.ACT)
        for name in game.library.skills_of(state.ally)
    ]
    loot = [
        Offer("Gold…", rewards.RewardGold()),
        Offer("Heroes +1 XP", rewards.RewardXp(1)),
        Offer("Overlord +1 XP", rewards.RewardXp(1, "overlord")),
        Offer("Item…", rewards.RewardItem()),
    ]
    due = quest.suggested(game)
    onward = [Offer(name, quest.StartQuest(name, quest.ASK)) for name in due]
    onward.append(Offer("Another quest…", quest.StartQuest("", quest.ASK)))
    learning = Group(skills + allies, "Ally rewards…" if len(skills + allies) > 5 else "")
    more = [*sheets(table), *class_offers(table)]
    if more:
        more.append(Offer("The overlord gains a relic…", relics.RewardRelic()))
    return [learning, Group(loot), Group(onward, "Start the next quest…"), Group(more, MORE)]
