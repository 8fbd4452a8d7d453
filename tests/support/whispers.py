"""A scene that remembers what each side has been told."""

from rules.events import Whispered
from tests.support.scene import Scene


class Overheard(Scene):
    events = ()

    def submit(self, *args):
        events = super().submit(*args)
        self.events = [*self.events, *events]
        return events

    def whispers_for(self, side):
        """All that was public, and that side's whispers."""
        return str([e for e in self.events if not isinstance(e, Whispered) or e.side == side])
