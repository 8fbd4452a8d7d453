"""`allybot arena`: the bot plays a quest against itself many times, with no Discord."""
