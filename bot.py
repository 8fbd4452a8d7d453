"""Start-up: the command line, settings and signals."""

import argparse
import asyncio
import gc
import io
import logging
import os
import signal
import sys
import tempfile
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import discord
import dotenv
import platformdirs

from cogs.client import AllyBot
from cogs.runtime.pacing import UNPACED
from cogs.runtime.reply import FAILURES
from db import database, filecheck
from db.database import Database, StorageError
from rules.errors import Refusal
from rules.text import decoding

CONFIGURATION_ERROR = 78
"""EX_CONFIG. The systemd unit does not restart on it: a refused token stays refused."""


class Stop(Exception):
    """One line for the host, and an exit code."""

    def __init__(self, line: str, code: int = CONFIGURATION_ERROR) -> None:
        super().__init__(line)
        self.code = code


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="allybot",
        description="A Discord referee for the allies of Descent: Labyrinth of Ruin.",
        epilog="Settings come from the environment or .env: DISCORD_TOKEN and ALLYBOT_DB.",
    )
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    commands.add_parser("run", help="join Discord (the default)")
    demo = commands.add_parser("demo", help="play in the browser, on a simulated Discord")
    demo.add_argument("--ally", choices=("Serena", "Raythen"), default="Serena", type=str.title)
    demo.add_argument("--no-map", action="store_true", help="play on trust, with no map")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--port", type=int, help="by default, any free one")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path)
    check = commands.add_parser("check", help="read a map, card or save file as the bot would")
    check.add_argument("file", type=Path)
    return top


def load_env_file() -> None:
    """Read through our own decoder, because PowerShell writes .env as UTF-16."""
    path = Path(".env")
    if path.is_file() and (data := path.read_bytes()).strip():
        dotenv.load_dotenv(stream=io.StringIO(decoding.read_text(data, 64 * 1024, ".env file")))


def database_path() -> Path:
    chosen = os.environ.get("ALLYBOT_DB", "").strip()
    return (
        Path(chosen).expanduser()
        if chosen
        else platformdirs.user_data_path("allybot", False) / "allybot.db"
    )


async def join_discord(path: Path) -> None:
    token = os.environ.get("DISCORD_TOKEN", "").strip()
    if not token:
        raise Stop("DISCORD_TOKEN is not set. Put your bot's token in the environment or in .env.")
    if not (token.isascii() and token.isprintable()):
        raise Stop("DISCORD_TOKEN has characters that no token has. Copy it again.")
    discord.utils.setup_logging(level=logging.WARNING)
    try:
        # Before logging in, since Discord resets the token of a bot that restarts in a loop.
        await (await Database.open(path)).close()
        async with AllyBot(path) as bot:
            await bot.login(token)
            print(f"Database: {path}\nInvite the bot: {bot.invite_link}", flush=True)
            # In a rush, collecting often and through all that start-up loaded stalls every move.
            gc.freeze()
            gc.set_threshold(20_000)
            await bot.connect()
    except StorageError as error:
        raise Stop(f"Cannot use the database {path}: {error}.") from None
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if getattr(error, "code", 4004) != 4004:
            raise Stop(f"Discord closed the connection: {error}", 1) from None
        raise Stop("Discord refused DISCORD_TOKEN. Reset it in the Developer Portal.") from None
    except (*FAILURES, discord.GatewayNotFound) as error:
        raise Stop(f"Cannot reach Discord: {error}", 1) from None


async def run_demo(arguments: argparse.Namespace) -> None:
    try:
        import demo
    except ImportError:
        raise Stop("The demo needs the 'demo' extra: install descent-ally-bot[demo].") from None
    discord.utils.setup_logging(level=logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        bot = AllyBot(Path(folder, "demo.db"), pace=UNPACED)
        await demo.serve(
            bot, arguments.ally, not arguments.no_map, arguments.port, not arguments.no_browser
        )


async def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """SIGTERM cancels the work, as asyncio makes Ctrl-C do, so that both close everything."""
    task = asyncio.current_task()
    assert task
    with suppress(NotImplementedError):  # Windows has no such handlers.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    with suppress(asyncio.CancelledError):
        await work


def dispatch(arguments: argparse.Namespace) -> None:
    load_env_file()
    if arguments.command == "check":
        print(filecheck.summarize(arguments.file))
    elif arguments.command == "backup":
        try:
            database.backup(database_path(), arguments.file)
        except StorageError as error:
            raise Stop(f"Cannot back up {database_path()}: {error}.", 1) from None
        print(f"Copied {database_path()} to {arguments.file}.")
    else:
        demo = arguments.command == "demo"
        asyncio.run(until_stopped(run_demo(arguments) if demo else join_discord(database_path())))


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console may lack a name's letters.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        dispatch(arguments)
    except KeyboardInterrupt:
        pass
    except (Stop, Refusal, OSError) as error:
        print(f"allybot: {error}", file=sys.stderr)
        return error.code if isinstance(error, Stop) else 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
