"""Describing cards in words."""
