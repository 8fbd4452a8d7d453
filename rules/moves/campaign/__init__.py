"""The moves of a campaign: quests, rewards, the shop and travel."""
