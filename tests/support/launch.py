"""Runs a bot's script against the loopback stand-in, and lets it reach nothing else.

    python launch.py PORT SCRIPT [ARGUMENT...]

With COMMIT_DELAY (seconds) set, each SQLite commit is slowed, and tallied in the file COMMIT_TALLY.
With STALL set, a commit removes that file if it exists, and then never ends.
With FACE set, every die shows that face.
"""

import os
import random
import runpy
import signal
import sqlite3
import sys
import threading
import time
from functools import partial
from pathlib import Path

import discord
import yarl


def confine(port):
    def guard(event, arguments):
        if event in ("socket.connect", "socket.getaddrinfo"):
            address = tuple(arguments[1][:2] if event == "socket.connect" else arguments[:2])
            if address != ("127.0.0.1", port):
                raise PermissionError(f"The bot under test tried to reach {address}")

    sys.addaudithook(guard)
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


class SlowDisk(sqlite3.Connection):
    def sync(self):
        time.sleep(float(os.environ["COMMIT_DELAY"]))
        with Path(os.environ["COMMIT_TALLY"]).open("a") as tally:
            tally.write(".")

    def execute(self, sql, *parameters):
        if self.isolation_level is None and sql.lstrip().startswith("INSERT"):
            self.sync()
        return super().execute(sql, *parameters)

    def commit(self):
        self.sync()
        super().commit()


class StallingDisk(sqlite3.Connection):
    def commit(self):
        if (flag := Path(os.environ["STALL"])).exists():
            flag.unlink()
            threading.Event().wait()
        super().commit()


if __name__ == "__main__":
    confine(int(sys.argv[1]))
    # Start as from a terminal. Tests that a shell runs in the background ignore Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if "COMMIT_DELAY" in os.environ:
        sqlite3.connect = partial(sqlite3.connect, factory=SlowDisk)
    if "STALL" in os.environ:
        sqlite3.connect = partial(sqlite3.connect, factory=StallingDisk)
    if "FACE" in os.environ:
        random.SystemRandom.randrange = lambda self, faces: int(os.environ["FACE"])
    sys.argv = sys.argv[2:]
    sys.path[0] = str(Path(sys.argv[0]).parent)
    runpy.run_path(sys.argv[0], run_name="__main__")
