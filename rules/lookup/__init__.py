"""Finding the card, figure or term that a player asks about."""
