"""The commands of a campaign: quests, rewards, the shop and travel."""
