"""The commands of a round."""
