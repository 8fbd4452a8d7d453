"""The real process: starting, refusing to start, stopping and backing up."""

import asyncio
import copy
import re
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest

import bot
from db.database import Database
from tests.support.loopback import ROOT


@pytest.mark.parametrize(
    "how", [pytest.param(signal.SIGTERM, marks=pytest.mark.cold_start), signal.SIGINT]
)
async def test_it_syncs_prints_the_invite_and_stops_cleanly(discord, how):
    await discord.start()
    await discord.slash("setup")
    code, output = await discord.stop(how)
    assert "ally" in discord.commands
    assert (code, len(output.splitlines())) == (0, 2)
    assert "permissions=2252074691709952" in output
    assert not discord.database.with_name("allybot.db-wal").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_settings_come_from_a_dotenv_file(discord, tmp_path, encoding):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=abc\r\nALLYBOT_DB=new/x.db\r\n", encoding)
    await discord.start(DISCORD_TOKEN=None, ALLYBOT_DB=None)
    assert (tmp_path / "new" / "x.db").exists()


async def test_the_database_defaults_to_the_users_data_folder(discord, tmp_path):
    await discord.start(ALLYBOT_DB=None, HOME=str(tmp_path), XDG_DATA_HOME=None)
    assert len(list(tmp_path.glob("**/allybot/allybot.db"))) == 1


async def last_line(discord, **env):
    await discord.spawn(**env)
    code, output = await discord.finish()
    assert code == bot.CONFIGURATION_ERROR
    assert "Traceback" not in output
    return output.splitlines()[-1]


async def test_a_missing_token_is_one_line(discord):
    assert "DISCORD_TOKEN is not set" in await last_line(discord, DISCORD_TOKEN=None)


async def test_a_token_refused_at_login_is_one_line(discord):
    discord.fail("users/@me", 401)
    assert "refused DISCORD_TOKEN" in await last_line(discord)


async def test_a_token_refused_by_the_gateway_is_one_line(discord):
    discord.close_code = 4004
    assert "refused DISCORD_TOKEN" in await last_line(discord)


async def test_an_unusable_database_is_one_line_and_never_logs_in(discord):
    discord.database.write_text("my shopping list, which is long enough to be mistaken for one")
    assert "not a database" in await last_line(discord)
    assert discord.calls == []


async def test_a_database_locked_at_start_exits_so_that_systemd_tries_again(discord):
    with closing(sqlite3.connect(discord.database)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        await discord.spawn()
        code, output = await discord.finish()
    assert (code, len(output.splitlines()), discord.calls) == (1, 1, [])
    assert "locked" in output


async def test_a_second_bot_on_a_database_is_one_line_and_the_first_plays_on(table):
    logins = table.calls.count("GET users/@me")
    assert "another allybot is running" in await last_line(copy.copy(table))
    assert table.calls.count("GET users/@me") == logins
    assert "now 9/10" in (await table.slash("damage", figure="serena", amount=1)).text


@pytest.mark.parametrize("call", ["is_file", "read_bytes"])
async def test_an_unreadable_dotenv_matters_only_if_a_setting_is_lacking(
    tmp_path, monkeypatch, capsys, call
):
    def denied(path):
        if path.name == ".env":
            raise PermissionError(13, "Permission denied")
        return allowed(path)

    await (await Database.open(tmp_path / "live.db")).close()
    (tmp_path / ".env").write_text("ALLYBOT_DB=live.db")
    allowed = getattr(Path, call)
    monkeypatch.setattr(Path, call, denied)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ALLYBOT_DB", "live.db")
    assert bot.main(["backup", "copy.db"]) == 0
    monkeypatch.delenv("ALLYBOT_DB")
    assert bot.main(["backup", "other.db"]) == bot.CONFIGURATION_ERROR
    assert "Permission denied. Mend it, or set ALLYBOT_DB" in capsys.readouterr().err


async def test_backup_copies_the_live_database_and_overwrites_nothing(table, monkeypatch, capsys):
    copy = table.database.with_name("copy.db")
    monkeypatch.setenv("ALLYBOT_DB", str(table.database))
    monkeypatch.chdir(copy.parent)
    assert [bot.main(["backup", str(copy)]) for _ in range(2)] == [0, 1]
    assert "already exists" in capsys.readouterr().err
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT count(*) FROM log").fetchone() == (3,)
    await table.slash("damage", figure="serena", amount=5)
    await table.stop()
    await table.start(ALLYBOT_DB=str(copy))
    assert "now 9/10" in (await table.slash("damage", figure="serena", amount=1)).text


async def test_the_demo_serves_a_page_with_no_token(tmp_path):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, ROOT / "bot.py", "demo", "--no-browser"),
        stdout=asyncio.subprocess.PIPE,
        cwd=tmp_path,
    )
    try:
        [url] = re.findall(r"http://127\.0\.0\.1\S+", (await process.stdout.readline()).decode())
        async with aiohttp.ClientSession() as session:
            async with session.get(url) as page:
                assert page.status == 200
            async with session.get(url.split("#")[0] + "preview.css") as style:
                assert "height: 280px !important" in await style.text()
    finally:
        process.terminate()
        assert await process.wait() == 0
