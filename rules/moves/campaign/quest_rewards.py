"""The rewards that a quest's file lists."""

from rules.cards.text import card_text
from rules.context import Context
from rules.errors import Choice
from rules.moves.campaign import relics, rewards
from rules.quests.quest_types import SAME_ALLY, Reward
from rules.state import MAX_COUNT, MAX_GOLD, MAX_ITEMS
from rules.state.campaign import MAX_RELICS
from rules.state.decks import MAX_PILE


def give(ctx: Context, reward: Reward, last_allies: list[str]) -> None:
    """Give a quest's reward.

    Anything already held or past a limit is skipped, so that the quest can always end.
    """
    _give_ally_and_skill(ctx, reward, last_allies)
    _give_gold_and_xp(ctx, reward)
    _give_cards(ctx, reward)


def _give_ally_and_skill(ctx: Context, reward: Reward, last_allies: list[str]) -> None:
    game, campaign = ctx.game, ctx.game.campaign
    ally = reward.ally
    if ally == SAME_ALLY:
        which = "Which ally stays with the party?"
        ally = last_allies[ctx.pick("stays", which, last_allies)] if last_allies else ""
    if ally and ally != campaign.ally:
        prompt = f"The party can have one ally. Does {ally} replace {campaign.ally}?"
        labels = [f"Take {ally}", f"Keep {campaign.ally}"]
        if not campaign.ally or ctx.pick(f"swap {ally[:10]}", prompt, labels) == 0:
            rewards.RewardAlly(ally).apply(ctx)
    own = game.library.skills_of(campaign.ally)
    skills = [s for s in reward.ally_skills if s in own and s not in campaign.skills]
    if skills:
        key, prompt = f"s{len(campaign.skills)}", f"Which skill does {campaign.ally} learn?"
        effects = (card_text.skill(game.library, game.cards.skill[name]) for name in skills)
        choices = [Choice(n, n, " ".join(lines)) for n, lines in zip(skills, effects, strict=True)]
        rewards.RewardSkill(skills[ctx.ask(key, prompt, choices)]).apply(ctx)
    elif reward.ally_skills:
        ctx.say("The party has no ally who can still learn one of this quest’s skills.")


def _give_gold_and_xp(ctx: Context, reward: Reward) -> None:
    campaign, heroes = ctx.game.campaign, ctx.game.heroes
    if gold := min(reward.gold * len(heroes), MAX_GOLD - campaign.gold):
        rewards.RewardGold(gold).apply(ctx)
    if reward.hero_xp:
        for hero in heroes:
            hero.xp = min(MAX_COUNT, hero.xp + reward.hero_xp)
        ctx.say(f"Each hero gains {reward.hero_xp} more XP.")
    if reward.overlord_xp:
        campaign.overlord_xp = min(MAX_COUNT, campaign.overlord_xp + reward.overlord_xp)
        ctx.say(f"The overlord gains {reward.overlord_xp} more XP.")


def _give_cards(ctx: Context, reward: Reward) -> None:
    game, campaign = ctx.game, ctx.game.campaign
    held, earned = rewards.held(game), campaign.decks.earned
    if reward.hero_relic and reward.hero_relic not in held and len(campaign.items) < MAX_ITEMS:
        rewards.RewardItem(reward.hero_relic).apply(ctx)
    relic = reward.overlord_relic
    if relic and not relics.owned(game, relic) and len(campaign.relics) < MAX_RELICS:
        relics.RewardRelic(relic).apply(ctx)
    card = game.cards.overlord.get(reward.overlord_card)
    if card and earned.count(card.name) < card.copies and len(earned) < MAX_PILE:
        earned.append(card.name)
        ctx.say(f"The overlord wins {card.name}. {card.text}".strip())
