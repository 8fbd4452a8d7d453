"""Games in which the bot takes every seat. `allybot arena` plays many of them."""
