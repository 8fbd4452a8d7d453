"""Run by `make wheel`, where only the wheel is installed: its data files are all there and read."""

import tomllib
from importlib import metadata
from pathlib import Path

import bot
from rules.quests import shipped_quests

ROOT = Path(__file__).resolve().parents[1]

assert Path(bot.__file__).parent != ROOT, "This is the clone's code, not the wheel's."
project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["name"]
installed = {file.as_posix() for file in metadata.files(project)}
data = {
    path.relative_to(ROOT).as_posix()
    for package in ("cogs", "db", "rules")
    for path in (ROOT / package).rglob("[!.]*.*")
    if path.suffix not in (".py", ".pyc")
}
assert data <= installed, f"The wheel lacks {sorted(data - installed)}."
# Reading a quest assembles its tiles and looks up its cards.
print(f"The wheel has {len(data)} data files, and reads {', '.join(shipped_quests.shipped())}.")
