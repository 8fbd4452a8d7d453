"""Nobody but the overlord is shown a card in the hand, or the face of a face-down token."""

import re

_SHOWN = re.compile(
    r"The overlord (plays|holds|takes) .*|keeps .*|.* comes to the top of|is shown\..*\nOn top .*"
)
"""The lines of the log in which a card names itself or others to the table."""
_BOUGHT = re.compile(r"The overlord buys .*")
"""Said before the hand is dealt, in a message that may go on to tell of the next quest."""
_LOOKALIKES = ("Feral Frenzy", "Reinforce")
"""A skill and a button, which have the names of Overlord cards in them."""


class Leaks:
    def __init__(self, overlord):
        self.overlord = overlord
        self.known = set()
        """The cards that this quest has shown, of which the hand may hold another copy."""

    def __call__(self, exchange):
        table, game, told = exchange.table, exchange.table.game, exchange.told
        if game.quest is None:
            self.known.clear()
            return
        self.known.update(game.campaign.decks.discards.get("overlord", ()))
        for line in _SHOWN.finditer(told):
            self.known.update(card for card in game.cards.overlord if card in line[0])
        if "The heroes see the overlord’s hand" in told:
            self.known.update(table.secrets.hand)
        if top := re.search(r"The heroes see the top (\d*) ?Overlord", told):
            self.known.update(table.secrets.piles["overlord"][: int(top[1] or 1)])
        seen = [_everything(each) for each in exchange.shown if each.reader != self.overlord]
        if exchange.form and exchange.user != self.overlord:
            seen.append(str(exchange.form))
        for text in seen:
            yield from self._cards(_of_this_quest(text, exchange.quest_began), table)
            yield from _faces(text, table)

    def _cards(self, text, table):
        text = _BOUGHT.sub("", text)
        for name in _LOOKALIKES:
            text = text.replace(name, "")
        hidden = {*table.secrets.hand, *table.secrets.left_out} - self.known
        for card in sorted(hidden):
            for line in text.splitlines() if card in text else ():
                if re.search(rf"\b{re.escape(card)}\b", line):
                    yield f"Leak: {card} is secret, but others were shown “{line}”."


def _of_this_quest(text, began):
    """The log opens the secrets of earlier quests to everyone."""
    entries = re.split(r"\n(?=`\d+`)", text)
    return "\n".join(e for e in entries if not (n := re.match(r"`(\d+)`", e)) or int(n[1]) >= began)


def _faces(text, table):
    """A clause that names one face-down token's space must not name its face."""
    board = table.game.board
    down = [token for token in board.tokens if token.face_down] if board else []
    secret = table.secrets.objectives
    faces = {
        str(token.at): secret[str(token.number)] for token in down if str(token.number) in secret
    }
    for clause in re.split(r"\n|\. ", text) if faces else ():
        named = faces.keys() & set(re.findall(r"\b[A-Z]\d+\b", clause))
        if len(named) == 1 and faces[min(named)].split()[-1] in clause:
            yield f"Leak: the token at {min(named)} is face down, but others read “{clause}”."


def _everything(screen):
    """Ids too, since they reach every client."""
    controls = (f"{c.label} {c.detail} {c.menu} {c.custom_id} {c.value}" for c in screen.controls)
    return "\n".join((screen.text, *controls))
