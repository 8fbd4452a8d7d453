"""A worker process: it reads a seat's view, and writes the move that it chooses.

It ends when its input closes, so it never outlives the bot.
"""

import gc
import os
import pickle
import signal
import struct
import sys
import traceback

from rules.player import duties

LENGTH = struct.Struct("!I")
NICENESS = 10


def framed(value: object) -> bytes:
    """Pickle a value, with its length in front so that the reader knows where it ends."""
    data = pickle.dumps(value)
    return LENGTH.pack(len(data)) + data


def main() -> None:
    # A service's stop signals every process. The bot must not take that for a failed choice.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)  # People's moves come first.
    # Without these two settings, nearly a tenth of the thinking time goes on collecting garbage.
    gc.freeze()
    gc.set_threshold(10_000)
    while header := sys.stdin.buffer.read(LENGTH.size):
        request = sys.stdin.buffer.read(*LENGTH.unpack(header))
        try:
            answer = duties.choose(*pickle.loads(request)), ""
        except Exception:
            answer = None, traceback.format_exc()
        try:
            sys.stdout.buffer.write(framed(answer))
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    main()
