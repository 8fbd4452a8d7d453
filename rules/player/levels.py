"""How well the bot plays at each level. No level gets better dice or figures."""

from typing import Literal

Level = Literal["random", "easy", "normal", "hard"]
