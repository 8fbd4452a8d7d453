"""A game as lines to read, with nothing kept secret."""

from cogs.ui import recap
from rules.board.model import span
from rules.events import Outcome, Whispered
from rules.player.arena.match import Match
from rules.player.random_player import MovePlayed
from rules.state import Figure, Game, Phase


class GameLog:
    """Words a match's moves as they are played, and where everyone stands as each round begins."""

    def __init__(self, match: Match) -> None:
        self.lines: list[str] = []
        self._match = match
        self._heading = ""
        self._last_figure = ""
        self._faults_told = 0
        self._head_a_new_turn()

    def add(self, played: MovePlayed) -> None:
        for fault in self._match.faults[self._faults_told :]:
            self._tell("", f"FAULT: {fault.what}")
        self._faults_told = len(self._match.faults)
        for gist in recap.gists(played.events):
            self._tell(gist.figure, gist.text)
        for event in played.events:
            if isinstance(event, Outcome):
                self._tell("", event.text)
            elif isinstance(event, Whispered) and played.move.move.SECRET:
                self._tell("", f"In secret: {event.text}")
        self._head_a_new_turn()

    def _tell(self, figure: str, text: str) -> None:
        """Add a line, or go on with the last one if it is about the same figure."""
        if figure and figure == self._last_figure:
            self.lines[-1] += f"; {text}"
        else:
            self.lines.append(f"  {figure} {text}" if figure else f"  {text}")
        self._last_figure = figure

    def _head_a_new_turn(self) -> None:
        table = self._match.table
        game, quest = table.game, table.game.require_quest()
        overlords = quest.phase is Phase.OVERLORD
        side = "the overlord" if overlords else "the heroes"
        heading = f"Encounter {quest.encounter}, round {quest.round}: {side}"
        if heading == self._heading or quest.winner or quest.unchosen:
            return
        self._heading, self._last_figure = heading, ""
        if overlords:
            self.lines.append(f"{heading}, holding {', '.join(table.secrets.hand) or 'nothing'}")
            return
        counters = (f"{name} {value}" for name, value in quest.counters.items())
        self.lines += ["", ", ".join((heading, *counters))]
        for monsters in (False, True):
            figures = (_standing(game, f) for f in game.figures if f.is_monster is monsters)
            self.lines.append(f"  [{', '.join(figures)}]")


def _standing(game: Game, figure: Figure) -> str:
    return f"{game.show(figure)} {span(figure.spaces) if figure.spaces else 'off the map'}"
