"""What happened stays in the channel, and reaches those who missed it."""

from cogs.ui import narration
from db.records import Gist
from tests.support.server import labels_of, text_of


def channel_text(room):
    return "\n".join(message.content for message in room.history)


def test_what_a_figure_does_in_a_row_is_one_line():
    told = [
        Gist("Zombie 1", "moves to C4"),
        Gist("Zombie 1", "→ Avric, 4 damage, 8/12"),
        Gist("Zombie 2", "opens the door"),
        Gist("Zombie 2", "moves to D1"),
        Gist("", "One note."),
        Gist("", "*Another*."),
    ]
    assert narration.summary(told) == [
        "Zombie 1 moves to C4 → Avric, 4 damage, 8/12",
        "Zombie 2 opens the door, moves to D1",
        "One note.",
        r"\*Another\*.",
    ]
