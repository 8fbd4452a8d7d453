"""Starts the bot's processes by forking one that has done the imports, which are most of a start.

Each still has its own pid, environment, folder, output and exit code, and runs launch.py from the
top. A keeper stands between it and the nursery, to report its pid and then how it ended.
"""

import asyncio
import gc
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
from asyncio import create_subprocess_exec
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]
LAUNCH = Path(__file__).with_name("launch.py")


class Nursery:
    def __enter__(self):
        self.orders, theirs = socket.socketpair()
        with theirs:
            command = [sys.executable, "-m", __name__]
            self.process = subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE, cwd=ROOT)
        assert self.process.stdout.readline(), "The bot cannot be imported"
        return self

    def __exit__(self, *error):
        self.orders.close()
        self.process.communicate()

    async def spawn(self, python, *arguments, **options):
        """As `create_subprocess_exec`, which is left whatever is not a launch of this bot."""
        if (python, *arguments[:1], *arguments[2:3]) != (sys.executable, LAUNCH, ROOT / "bot.py"):
            return await create_subprocess_exec(python, *arguments, **options)
        order = json.dumps([arguments, options["env"], options["cwd"]], default=str)
        (reports, for_keeper), (output, for_bot) = os.pipe(), os.pipe()
        socket.send_fds(self.orders, [order.encode()], [for_keeper, for_bot])
        os.close(for_keeper)
        os.close(for_bot)
        keeper = await reader_of(reports)
        return Forked(int(await keeper.readline()), keeper, await reader_of(output))


async def reader_of(pipe):
    reader = asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(reader), os.fdopen(pipe, "rb")
    )
    return reader


class Forked:
    """What the tests use of `asyncio.subprocess.Process`."""

    def __init__(self, pid, keeper, output):
        self.pid, self.returncode, self.stdout = pid, None, output
        self._ending = asyncio.create_task(self._end(keeper))

    async def _end(self, keeper):
        self.returncode = int(await keeper.read())
        return self.returncode

    async def wait(self):
        return await asyncio.shield(self._ending)

    def send_signal(self, number):
        with suppress(ProcessLookupError):
            os.kill(self.pid, number)


def serve():
    """Returns only in a new process, with what that is to run."""
    orders = socket.socket(fileno=os.dup(0))
    print("Ready", flush=True)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        order, ends, _, _ = socket.recv_fds(orders, 1 << 17, 2)
        if not order:
            os._exit(0)
        if not os.fork():
            orders.close()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            fork_and_keep(*ends)
            return json.loads(order)
        for end in ends:
            os.close(end)


def fork_and_keep(reports, output):
    if pid := os.fork():
        os.close(output)
        os.write(reports, b"%d\n" % pid)
        os.write(reports, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        os._exit(0)
    os.close(reports)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(output, 1)
    os.dup2(output, 2)


if __name__ == "__main__":
    gc.disable()
    import bot  # noqa: F401
    from rules.cards.library import built_in

    built_in()
    gc.freeze()
    gc.enable()
    sys.argv, environment, folder = serve()
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    runpy.run_path(sys.argv[0], run_name="__main__")
