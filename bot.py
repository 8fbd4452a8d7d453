"""Start-up: the command line, settings and signals."""

import argparse
import asyncio
import gc
import io
import logging
import os
import signal
import sqlite3
import sys
import tempfile
from collections.abc import Coroutine, Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any

import discord
import dotenv
import platformdirs
from discord.backoff import ExponentialBackoff
from discord.gateway import ReconnectWebSocket

from arena import command as arena
from cogs import doctor
from cogs.client import AllyBot
from cogs.runtime import connection_limit
from cogs.runtime.bot.thinkers import WorkerThinker
from cogs.runtime.sending.pacing import UNPACED
from cogs.runtime.sending.reply import FAILURES
from db import database, filecheck, personal_data
from db.database import Database, DatabaseBusy, StorageError
from db.store import Store
from rules.errors import Refusal
from rules.text import decoding

log = logging.getLogger("allybot")

CONFIGURATION_ERROR = 78
"""The exit code for a bad setting (EX_CONFIG).

The systemd unit does not restart after it, because a restart would not help.
"""


class Stop(Exception):
    """Stops the program with a one-line message and an exit code."""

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
    commands.add_parser("doctor", help="check the token, commands, install settings and database")
    demo = commands.add_parser("demo", help="play in the browser, on a simulated Discord")
    demo.add_argument("--both-sides", action="store_true", help="play the overlord too")
    demo.add_argument("--plain", action="store_true", help="the ally alone: no classes or decks")
    demo.add_argument(
        "--ally", choices=("Serena", "Raythen"), type=str.title, help="the plain table's ally"
    )
    demo.add_argument("--no-map", action="store_true", help="play with no map")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--port", type=int, help="by default, any free one")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path)
    check = commands.add_parser("check", help="show how a map, quest, card or save file reads")
    check.add_argument("file", type=Path)
    arena.add_options(commands.add_parser("arena", help="have the bot play a quest against itself"))
    erase = commands.add_parser("erase", help="erase a table or a person; stop the bot first")
    targets = erase.add_subparsers(dest="target", required=True)
    table = targets.add_parser("table", help="a channel's game, seats and log")
    table.add_argument("id", type=discord_id, help="the channel's id")
    person = targets.add_parser("person", help="a person's id and names, at every table")
    person.add_argument("id", type=discord_id, help="the user's id")
    person.add_argument(
        "--name", action="append", default=[], help="a display name at a table that they have left"
    )
    return top


def discord_id(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text) < 2**63):
        raise argparse.ArgumentTypeError(
            f"{text} is not an id. In Discord, turn on Developer Mode and choose Copy ID."
        )
    return int(text)


def load_env_file(*needed: str) -> None:
    """Load settings from .env.

    An unreadable file is an error only if a `needed` setting is not in the environment.
    """
    path = Path(".env")
    try:
        if path.is_file() and (data := path.read_bytes()).strip():
            # Through our own decoder, because PowerShell writes .env as UTF-16.
            dotenv.load_dotenv(stream=io.StringIO(decoding.read_text(data, 64 * 1024, ".env file")))
    except (OSError, Refusal) as error:
        if lacking := [name for name in needed if name not in os.environ]:
            remedy = f"Mend it, or set {' and '.join(lacking)} in the environment."
            raise Stop(f"Cannot read .env: {str(error).rstrip('.')}. {remedy}") from None


def database_path() -> Path:
    chosen = os.environ.get("ALLYBOT_DB", "").strip()
    return (
        Path(chosen).expanduser()
        if chosen
        else platformdirs.user_data_path("allybot", False) / "allybot.db"
    )


def read_token() -> str:
    token = os.environ.get("DISCORD_TOKEN", "").strip()
    if not token:
        raise Stop("DISCORD_TOKEN is not set. Put your bot's token in the environment or in .env.")
    if not (token.isascii() and token.isprintable()):
        raise Stop("DISCORD_TOKEN has characters that no token has. Copy it again.")
    return token


async def join_discord(path: Path) -> None:
    token = read_token()
    discord.utils.setup_logging(level=logging.WARNING)
    try:
        # Before logging in, since Discord resets the token of a bot that restarts in a loop.
        await (await Database.open(path)).close()
        await stay_connected(path, token)
    except DatabaseBusy as error:
        raise Stop(f"Cannot use the database {path} for now: {error}. Try again.", 1) from None
    except StorageError as error:
        raise Stop(f"Cannot use the database {path}: {error}.") from None
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if getattr(error, "code", 4004) != 4004:
            raise Stop(f"Discord closed the connection: {error}", 1) from None
        raise Stop(doctor.REFUSED_TOKEN) from None
    except (*FAILURES, discord.GatewayNotFound) as error:
        raise Stop(f"Cannot reach Discord: {error}. {doctor.connection_remedy(error)}", 1) from None


async def stay_connected(path: Path, token: str) -> None:
    """Run the bot, and replace it with a new one whenever a reconnection fails.

    discord.py reconnects by itself, but closes the bot if Discord hangs up during a reconnection,
    and a closed bot cannot be opened again.
    """
    backoff, recovering = ExponentialBackoff(), False
    while True:
        try:
            await connect(path, token)
            return
        except ReconnectWebSocket:
            recovering = True
        except (*FAILURES, discord.GatewayNotFound):
            if not recovering:
                raise
        pause = backoff.delay()
        log.warning("Lost Discord; connecting again in %.0f s.", pause)
        await asyncio.sleep(pause)


def collect_garbage_seldom() -> None:
    """Make garbage collection rarer, and have it skip what start-up loaded.

    Under heavy load, the default settings delay every move. But discord.py leaves each interaction
    in a reference cycle, so the older generations must be collected often enough to free those.
    """
    if not gc.get_freeze_count():
        gc.freeze()
        # Python delays a full collection in proportion to what the last one kept: now, nothing.
        gc.collect()
        gc.set_threshold(10_000, 2, 2)


async def connect(path: Path, token: str) -> None:
    async with AllyBot(path, thinker=WorkerThinker()) as bot:
        await bot.login(token)
        print(f"Database: {path}\nInvite the bot: {bot.invite_link}", flush=True)
        collect_garbage_seldom()
        await connection_limit.wait_for_allowance(bot)
        await bot.connect()


async def run_doctor(path: Path) -> None:
    findings = doctor.examine_storage(path, sqlite3.sqlite_version_info)
    try:
        token = read_token()
    except Stop as error:
        findings += doctor.without_login(str(error))
    else:
        findings += await doctor.examine_discord(token)
    print(*findings, sep="\n", flush=True)
    if wrong := [found.subject for found in findings if found.verdict is doctor.Verdict.PROBLEM]:
        raise Stop(f"Needs attention: {', '.join(wrong)}.", 1)


async def run_erase(path: Path, arguments: argparse.Namespace) -> None:
    if not await asyncio.to_thread(path.is_file):
        raise Stop(f"There is no database at {path}. Check ALLYBOT_DB.", 1)
    try:
        async with AsyncExitStack() as stack:
            opened = await Database.open(path)
            stack.push_async_callback(opened.close)
            if arguments.target == "person":
                tables = await personal_data.erase(opened, arguments.id, arguments.name)
                print(f"Erased user {arguments.id}. Tables that knew of them: {tables}.")
            elif (await Store(opened).load(arguments.id)).version:
                await Store(opened).forget(arguments.id)
                print(f"Erased the table in channel {arguments.id}.")
            else:
                raise Stop(f"Channel {arguments.id} has no table.", 1)
    except StorageError as error:
        raise Stop(f"Cannot erase from {path}: {error}.", 1) from None


async def run_demo(arguments: argparse.Namespace) -> None:
    try:
        import demo
    except ImportError:
        raise Stop("The demo needs the 'demo' extra. In a clone, use `make demo`.") from None
    discord.utils.setup_logging(level=logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        bot = AllyBot(Path(folder, "demo.db"), pace=UNPACED)
        await demo.serve(
            bot,
            arguments.ally or "Serena",
            not arguments.no_map,
            arguments.port,
            not arguments.no_browser,
            plain=bool(arguments.plain or arguments.ally or arguments.no_map),
            both_sides=arguments.both_sides,
        )


async def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run `work` until it ends, or until SIGTERM or Ctrl-C cancels it so that it can clean up."""
    task = asyncio.current_task()
    assert task
    with suppress(NotImplementedError):  # Windows has no such handlers.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    with suppress(asyncio.CancelledError):
        await work


def dispatch(arguments: argparse.Namespace) -> None:
    """Run the subcommand given on the command line."""
    match arguments.command:
        case "check":
            print(filecheck.summarize(arguments.file))
        case "arena":
            collect_garbage_seldom()
            arena.run(arguments)
        case "demo":
            load_env_file()
            asyncio.run(until_stopped(run_demo(arguments)))
        case "backup":
            load_env_file("ALLYBOT_DB")
            try:
                database.backup(database_path(), arguments.file)
            except StorageError as error:
                raise Stop(f"Cannot back up {database_path()}: {error}.", 1) from None
            print(f"Copied {database_path()} to {arguments.file}.")
        case "erase":
            load_env_file("ALLYBOT_DB")
            asyncio.run(run_erase(database_path(), arguments))
        case "doctor":
            load_env_file("DISCORD_TOKEN", "ALLYBOT_DB")
            # discord.py's warnings would only repeat the findings.
            logging.getLogger("discord").setLevel(logging.ERROR)
            asyncio.run(run_doctor(database_path()))
        case _:
            load_env_file("DISCORD_TOKEN", "ALLYBOT_DB")
            asyncio.run(until_stopped(join_discord(database_path())))


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console may lack a name's letters.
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
