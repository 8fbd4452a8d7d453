"""Setting up an encounter, and bringing in the figures that arrive later."""
