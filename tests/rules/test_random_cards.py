"""With any mix of cards, and a restart at every step, the stack never sticks or loses a roll."""

import os

import pytest

from rules.events import Said
from tests.support.random_table import RandomTable

SEEDS = range(int(os.environ.get("SEEDS", "16")))


@pytest.mark.parametrize("seed", SEEDS)
def test_every_button_plays_and_the_round_can_always_end(seed):
    table = RandomTable(seed)
    for _ in range(120):
        said = [event.text for event in table.press_any() if isinstance(event, Said)]
        assert not [text for text in said if "without end" in text or "must allow it" in text]
    table.finish_round()
