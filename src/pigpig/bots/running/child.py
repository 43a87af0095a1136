"""The program that a bot's own process runs. `process.py` is the other end."""

import os
import pickle
import sys
import traceback
from pathlib import Path
from threading import Lock
from typing import Any, NoReturn

from pigpig.bots.bot import Task
from pigpig.bots.code.asking import Asker
from pigpig.bots.code.loading import load, seed_random
from pigpig.bots.code.tabulate import MAX_TABLE
from pigpig.bots.running import replies, stopped
from pigpig.bots.running.limits import Watchdog, set_ceilings


def serve() -> NoReturn:
    """Load a bot, then answer requests until it fails or the pipe closes."""
    pipes = _take_pipes()
    requests, pipe = os.fdopen(pipes[0], "rb"), os.fdopen(pipes[1], "wb")
    lock = Lock()

    def reply(kind: str, value: Any) -> None:
        with lock:
            replies.send(pipe, kind, value)

    filename, source, wanted, seed, seconds, hurried, wall = pickle.load(requests)
    asker = Asker(bool, filename)
    if in_monty := wall and wall.kind == "monty":
        from pigpig.bots.running import monty

        asker = boxed = monty.MontyAsker(filename, wall.scratch, seconds)
    watchdog = Watchdog(asker, seconds, hurried, reply, pipes[2])
    if wall:
        set_ceilings(stopped.MAX_FILE)
        wall.close_round_us()
        if not in_monty:
            os.chdir(Path(filename).parent)
    reply("done", None)
    watchdog.start()
    try:
        seed_random(seed)
        if in_monty:
            boxed.load(source, wanted)
        else:
            load(asker, source, wanted)
        answer: object = None
        while True:
            watchdog.busy = False
            reply("done", answer)
            work, argument = pickle.load(requests)
            watchdog.busy = True
            if isinstance(argument, Task):
                positions = argument.rules.goal ** (argument.players + 1)
                watchdog.allow_memory(4 * min(MAX_TABLE, 8 * positions))
            # A method is looked up afresh, since this asker may have one of its own.
            method = getattr(asker, work.__name__, None)
            answer = method(argument) if method else work(asker, argument)
    except BaseException as error:
        watchdog.allow_memory(8 * MAX_TABLE)  # Room to describe even a MemoryError.
        if in_monty:
            watchdog.fail(*boxed.verdict(error))
        if reason := wall and stopped.explain(error):
            watchdog.fail(asker.blame(traceback.extract_tb(error.__traceback__), reason))
        watchdog.fail(asker.fault(error))


def _take_pipes() -> list[int]:
    """Move our pipes out of the way, so that the bot reads nothing and prints to nowhere."""
    pipes = [os.dup(stream) for stream in range(3)]
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=lambda: [os.dup2(1, pipe) for pipe in pipes])
    return pipes


if __name__ == "__main__":
    serve()
