"""The table of commands in docs/commands.md, from the command tree. `make docs` writes it."""

import re
from pathlib import Path

from discord import app_commands

from cogs.client import COMMAND_COGS

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
_TABLE = re.compile(r"^\| Command \| Options \|.*?\n\n", re.DOTALL | re.MULTILINE)


def commands():
    for subject in COMMAND_COGS:
        for top in subject.__cog_app_commands__:
            yield from top.walk_commands() if isinstance(top, app_commands.Group) else [top]


def row(command):
    required = {option.display_name: option.required for option in command.parameters}
    flag = " ⚑" if "anyway" in required else ""
    required.pop("anyway", None)
    options = " ".join(name if needed else f"[{name}]" for name, needed in required.items())
    return f"| `/{command.qualified_name}`{flag} | {options} | {command.description} |\n"


def current_page():
    by_first_word = sorted(commands(), key=lambda command: command.qualified_name.split()[0])
    table = "| Command | Options | What it does |\n|---|---|---|\n"
    table += "".join(map(row, by_first_word)) + "\n"
    return _TABLE.sub(lambda _: table, PAGE.read_text("utf-8"), count=1)


if __name__ == "__main__":
    PAGE.write_text(current_page(), "utf-8")
