"""The manual as a test reads it, and a reader who does what it says."""

import re
from pathlib import Path

from tests.support.server import Answer, controls_of, labels_of

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}
_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
_STEP = re.compile(r"^\d+\. (.*(?:\n   .*)*)", re.MULTILINE)
_PRESS = re.compile(r"`/(\w+)`|\*\*((?:[^*]|\*\* \+ \*\*)+)\*\*")


def blocks(text, language):
    return [body for kind, body in _BLOCK.findall(text) if kind == language]


def prose(text):
    return _BLOCK.sub("", text)


def code(text):
    """Each span of code, and each line of a shell block without its comment."""
    spans = [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(text))]
    lines = "".join(blocks(text, "sh")).replace("\\\n", " ").splitlines()
    return spans + [line.split(" #")[0].strip() for line in lines]


def anchors(text):
    headings = re.findall(r"^#+ (.*)", prose(text), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def section(text, heading):
    return re.search(rf"^#+ {heading}\n(.*?)^#", text, re.DOTALL | re.MULTILINE)[1]


def _is_called(label, name):
    """A label may go on with what varies: "Best: 3 damage", "Activate Zombie ×3"."""
    return label == name or label.startswith((f"{name}: ", f"{name} ×"))


def _values(menu, names):
    return [o["value"] for o in menu.get("options", ()) if o["label"] in names]


class Reader:
    """Types each command of some numbered steps, and presses whatever is in bold.

    Labels joined by + are ticked together, and a menu's title means its first choice. A step that
    starts with "The overlord" is that player's.
    """

    def __init__(self, server):
        self.server, self.room = server, server.room
        self.form = self.private = None

    async def follow(self, text):
        for step in _STEP.findall(text):
            player = self.server.olga if step.startswith("The overlord") else self.server.ann
            for command, bold in _PRESS.findall(" ".join(step.split())):
                if command:
                    result = await player.slash(self.room.channel, command)
                else:
                    result = await self._press(player, bold.split("** + **"))
                self.form = result if result.modal else None
                answer = None if self.form else Answer(result)
                self.private = answer.message if answer and answer.private else None
                assert not (self.private and "do it anyway" in str(labels_of(self.private))), answer

    def _press(self, player, names):
        if self.form:
            menus = [field["component"] for field in self.form.modal["components"]]
            chosen = {menu["custom_id"]: _values(menu, names) for menu in menus}
            assert sum(map(len, chosen.values())) == len(names), names
            return player.submit_modal(self.form, chosen)
        for message in filter(None, (self.private, self.room.panel)):
            for control in controls_of(message):
                custom_id, values = control["custom_id"], _values(control, names)
                if _is_called(control.get("label", ""), names[0]):
                    return player.click(message, custom_id=custom_id)
                if control.get("placeholder") == names[0]:
                    values = [control["options"][0]["value"]]
                if len(values) == len(names):
                    return player.select(message, values, custom_id=custom_id)
        raise AssertionError(f"No {names} among {labels_of(self.private or self.room.panel)}")
