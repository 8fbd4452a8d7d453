"""`allybot doctor`, as a real process against the loopback stand-in."""

import copy
import ssl
from unittest import mock

import aiohttp
import pytest

from cogs import doctor
from cogs.client import PERMISSIONS
from tests.support.discord_players import until
from tests.support.portal import Portal


@pytest.fixture
async def discord(tmp_path):
    async with Portal(tmp_path / "allybot.db") as portal:
        yield portal


async def examine(discord, **env):
    """The exit code, and each subject's line. A bot that is running goes on."""
    second = copy.copy(discord)
    await second.spawn("doctor", **env)
    code, output = await second.finish()
    assert "Traceback" not in output
    lines = (line for line in output.splitlines() if not line.startswith("allybot:"))
    return code, {line[8:].partition(":")[0]: line for line in lines}


def problems(lines):
    return [subject for subject, line in lines.items() if line.startswith("PROBLEM")]


async def test_a_healthy_bot_passes_and_plays_on_untouched(discord):
    await discord.start()
    await until(lambda: discord.registered)
    before = len(discord.calls)
    code, lines = await examine(discord)
    assert (code, {line.split()[0] for line in lines.values()}) == (0, {"ok"})
    assert {"SQLite", "Database", "Token", "Commands", "Public Bot"} <= lines.keys()
    assert "A bot is running on it" in lines["Database"]
    assert {call.split()[0] for call in discord.calls[before:]} == {"GET"}
    assert "Ashrian" in (await discord.slash("party add", hero="Ashrian")).text


async def test_commands_that_differ_are_named(discord):
    await discord.start()
    await until(lambda: discord.registered)
    held = {command["name"]: command for command in discord.registered}
    held["undo"]["name"] = "rewind"
    held["party"]["options"][0]["options"].pop()
    code, lines = await examine(discord)
    assert (code, problems(lines)) == (1, ["Commands"])
    assert "missing: /undo; outdated: /party; left over: /rewind" in lines["Commands"]


async def test_each_wrong_setting_has_its_line_and_no_database_is_made(discord):
    link = {"scopes": ["applications.commands"], "permissions": "0"}
    discord.remaining = [3]
    discord.application = {
        "bot_public": False,
        "bot_require_code_grant": True,
        "interactions_endpoint_url": "https://example.invalid/hook",
        "integration_types_config": {"0": {"oauth2_install_params": link}},
    }
    code, lines = await examine(discord)
    assert code == 1
    remedies = {
        "Commands": "Start or restart the bot",
        "Connections": "Only 3 of today's 1000",
        "Server install": "Add the scope 'bot'",
        "Code grant": "turn off Requires OAuth2 Code Grant",
        "Interactions endpoint": "clear Interactions Endpoint URL",
    }
    assert problems(lines) == list(remedies)
    for subject, remedy in remedies.items():
        assert remedy in lines[subject]
    assert "only you" in lines["Public Bot"]
    assert not list(discord.database.parent.iterdir())


def server_link(permissions):
    return {"0": {"oauth2_install_params": {"scopes": ["bot"], "permissions": str(permissions)}}}


@pytest.mark.parametrize(
    ("installs", "verdict", "text"),
    [
        ({"1": {}}, "PROBLEM", "tick Guild Install"),
        (server_link(PERMISSIONS.value & ~(1 << 15)), "PROBLEM", "omits Attach Files."),
        (server_link(PERMISSIONS.value), "ok", "client_id=11"),
    ],
)
async def test_a_server_must_be_able_to_install_it_whole(discord, installs, verdict, text):
    discord.application = {"integration_types_config": installs}
    _, lines = await examine(discord)
    assert lines["Server install"].startswith(verdict)
    assert text in lines["Server install"]


@pytest.mark.parametrize(
    ("token", "status", "cause"),
    [(None, 401, "is not set"), ("secret", 401, "Reset it"), ("secret", 503, "Cannot reach")],
)
async def test_a_bad_token_does_not_hide_a_bad_database(discord, token, status, cause):
    discord.fail("users/@me", status)
    discord.database.write_text("my shopping list, which is long enough to be mistaken for one")
    code, lines = await examine(discord, DISCORD_TOKEN=token)
    assert (code, problems(lines)) == (1, ["Database", "Token"])
    assert cause in lines["Token"]
    assert "not a database" in lines["Database"]
    assert "secret" not in str(lines)


def test_an_old_sqlite_is_a_problem_that_names_both_versions(tmp_path):
    sqlite, database = doctor.examine_storage(tmp_path / "allybot.db", (3, 22, 0))
    assert (sqlite.verdict, database.verdict) == ("PROBLEM", "skipped")
    assert "3.22.0 is too old. Install a Python that has 3.27.0" in sqlite.text


def test_a_database_that_cannot_be_created_is_a_problem(tmp_path):
    (tmp_path / "file").touch()
    _, database = doctor.examine_storage(tmp_path / "file" / "allybot.db", (3, 45, 0))
    assert database.verdict == "PROBLEM"
    assert "cannot write" in database.text


async def test_missing_certificates_are_not_blamed_on_the_network():
    failure = aiohttp.ClientConnectorCertificateError(mock.Mock(), ssl.SSLCertVerificationError())
    with mock.patch.object(doctor.LoginOnlyBot, "login", side_effect=failure):
        token, _ = await doctor.examine_discord("token")
    assert "Install Certificates.command" in token.text
    assert "network" not in token.text
