"""`allybot doctor`: what would stop the bot from working, and the remedy. It changes nothing."""

import tempfile
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import aiohttp
import discord

from cogs.client import PERMISSIONS, AllyBot
from cogs.runtime import command_sync, connection_limit
from cogs.runtime.sending.reply import FAILURES
from db import database
from db.database import MIN_SQLITE, DatabaseBusy, StorageError

REFUSED_TOKEN = "Discord refused DISCORD_TOKEN. Reset it in the Developer Portal, under Bot."


class Verdict(StrEnum):
    OK = "ok"
    PROBLEM = "PROBLEM"
    SKIPPED = "skipped"


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    text: str

    def __str__(self) -> str:
        return f"{self.verdict:<8}{self.subject}: {' '.join(self.text.split())}"


def examine_storage(path: Path, sqlite: tuple[int, int, int]) -> list[Finding]:
    version, needed = (".".join(map(str, numbers)) for numbers in (sqlite, MIN_SQLITE))
    if sqlite < MIN_SQLITE:
        remedy = f"Install a Python that has {needed} or newer."
        return [
            Finding(Verdict.PROBLEM, "SQLite", f"{version} is too old. {remedy}"),
            Finding(Verdict.SKIPPED, "Database", "It needs a newer SQLite."),
        ]
    verdict, text = _database(path)
    return [
        Finding(Verdict.OK, "SQLite", f"{version}; the bot needs {needed} or newer."),
        Finding(verdict, "Database", text),
    ]


def _database(path: Path) -> tuple[Verdict, str]:
    try:
        file = database.inspect(path)
    except DatabaseBusy:
        return Verdict.PROBLEM, f"Another program has locked {path}. Close it, and try again."
    except StorageError as error:
        return Verdict.PROBLEM, (
            f"Cannot use {path}: {error}. Check ALLYBOT_DB and who may read the file; "
            "if it is damaged, restore a backup."
        )
    if not file.writable:
        return Verdict.PROBLEM, (
            f"This user cannot write {path} or its folder. "
            "Run as the bot's user, or set ALLYBOT_DB to another place."
        )
    if not file.exists:
        return Verdict.OK, f"The first start will create {path}."
    facts = [f"{path} is sound. Tables: {file.tables}."]
    if file.in_use:
        facts.append("A bot is running on it.")
    if file.pending_migrations:
        facts.append("The next start will upgrade it.")
    return Verdict.OK, " ".join(facts)


def without_login(reason: str) -> list[Finding]:
    """The findings to report when the bot cannot log in."""
    return [
        Finding(Verdict.PROBLEM, "Token", reason),
        Finding(Verdict.SKIPPED, "Commands and install settings", "They need a login."),
    ]


class LoginOnlyBot(AllyBot):
    """The bot with a scratch database, which logs in but neither syncs nor connects."""

    async def setup_hook(self) -> None:
        pass


async def examine_discord(token: str) -> list[Finding]:
    with tempfile.TemporaryDirectory() as folder:
        async with LoginOnlyBot(Path(folder, "scratch.db")) as bot:
            if reason := await _login_failure(bot, token):
                return without_login(reason)
            return await _examine_application(bot)


async def _examine_application(bot: AllyBot) -> list[Finding]:
    assert bot.application
    findings = [Finding(Verdict.OK, "Token", f"Discord knows it as {bot.user}.")]
    for subject, check in (("Commands", _commands), ("Connections", _connections)):
        try:
            verdict, text = await check(bot)
        except (*FAILURES, discord.GatewayNotFound) as error:
            verdict, text = Verdict.PROBLEM, f"Discord did not say. Try again. ({error})"
        findings.append(Finding(verdict, subject, text))
    for subject, setting in INSTALL_SETTINGS.items():
        verdict, text = setting(bot.application)
        findings.append(Finding(verdict, subject, text))
    return findings


async def _login_failure(bot: AllyBot, token: str) -> str | None:
    try:
        await bot.login(token)
    except discord.LoginFailure:
        return REFUSED_TOKEN
    except FAILURES as error:
        return f"Cannot reach Discord. {connection_remedy(error)} ({error})"
    return None


def connection_remedy(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            "This Python cannot verify Discord's certificate. With python.org's Python on macOS, "
            "run Install Certificates.command in its folder under Applications. Elsewhere, "
            "install the system's CA certificates, and check the clock and any proxy."
        )
    return "Check the network, and try again."


async def _commands(bot: AllyBot) -> tuple[Verdict, str]:
    assert bot.application_id
    try:
        await bot.load_cogs()
    except StorageError as error:
        return Verdict.SKIPPED, f"Listing ours needs a scratch database: {error}."
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    wrong = command_sync.differences(ours, await bot.http.get_global_commands(bot.application_id))
    if not wrong:
        return Verdict.OK, f"Discord has the same {len(ours)} as this release."
    faults = "; ".join(f"{fault}: /{', /'.join(names)}" for fault, names in wrong.items())
    return Verdict.PROBLEM, (
        f"Discord's differ from this release's ({faults}). "
        "Start or restart the bot, which syncs them; its log says why if it cannot."
    )


async def _connections(bot: AllyBot) -> tuple[Verdict, str]:
    left = await connection_limit.allowance(bot)
    if left.covers_a_start:
        return Verdict.OK, f"{left}."
    return Verdict.PROBLEM, (
        f"Only {left}; a start waits until then. Look in the log for what keeps restarting it."
    )


def _server_install(app: discord.AppInfo) -> tuple[Verdict, str]:
    for_servers = app.guild_integration_config
    if app.user_integration_config and not for_servers:
        return Verdict.PROBLEM, "Servers cannot add it. Under Installation, tick Guild Install."
    link = for_servers.oauth2_install_params if for_servers else app.install_params
    where = "under Installation, Default Install Settings, Guild Install"
    if link and "bot" not in link.scopes:
        return Verdict.PROBLEM, (
            "Discord's own install link adds the commands with no bot user, which cannot ping, "
            f"remind or pin. Add the scope 'bot' {where}."
        )
    if link and not link.permissions.administrator:
        lacking = [name for name, lacks in PERMISSIONS & ~link.permissions if lacks]
        if lacking:
            names = ", ".join(_portal_name(name) for name in lacking)
            return Verdict.PROBLEM, f"Discord's own install link omits {names}. Add them {where}."
    invite = discord.utils.oauth_url(app.id, permissions=PERMISSIONS)
    return Verdict.OK, f"Servers get a bot user. Invite it with {invite}"


def _portal_name(permission: str) -> str:
    if permission == "read_messages":
        return "View Channels"
    return permission.replace("_", " ").title()


def _public_bot(app: discord.AppInfo) -> tuple[Verdict, str]:
    """Report the Public Bot setting. Neither value is a problem."""
    if app.bot_public:
        return Verdict.OK, "On: anyone can add it to a server. The switch is under Bot."
    return Verdict.OK, "Off: only you can add it to a server. The switch is under Bot."


def _code_grant(app: discord.AppInfo) -> tuple[Verdict, str]:
    if app.bot_require_code_grant:
        return Verdict.PROBLEM, (
            "No invite link can add the bot. Under Bot, turn off Requires OAuth2 Code Grant."
        )
    return Verdict.OK, "Not required."


def _endpoint(app: discord.AppInfo) -> tuple[Verdict, str]:
    if app.interactions_endpoint_url:
        return Verdict.PROBLEM, (
            f"Every command goes to {app.interactions_endpoint_url} and never reaches the bot. "
            "Under General Information, clear Interactions Endpoint URL."
        )
    return Verdict.OK, "None, so commands reach the bot."


INSTALL_SETTINGS = {
    "Server install": _server_install,
    "Public Bot": _public_bot,
    "Code grant": _code_grant,
    "Interactions endpoint": _endpoint,
}
