"""From start to the first prompt, beside a bare Python; with an empty and a long history."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pigpig
from pigpig.bots import builtin_bot
from pigpig.engine import PRESETS
from pigpig.record import Dice, Record, Setup
from pigpig.store import Database, Store
from pigpig.store.database import FILE_NAME
from pigpig.table import Table, seat_players

RUNS = 21
BATCH = 1000  # Games to a transaction, which keeps SQLite's log small.
STARTS = {
    "menu": ([], "Battle"),
    "play, on the screen": (["play", "Ann", "bot:hold-20"], "Roll"),
    "play, in lines": (["play", "Ann", "bot:hold-20", "--plain"], "Roll or Hold"),
    "resume": (["resume"], "Roll"),
    "play against level 5, table cached": (["play", "Ann", "bot:level-5"], "Roll"),
}


def until_prompt(args, prompt):
    """Seconds until the prompt shows on a terminal, and the peak memory by then in MB."""
    terminal, inner = os.openpty()
    began = time.perf_counter()
    child = subprocess.Popen([sys.executable, *args], stdin=inner, stdout=inner, stderr=inner)
    if prompt is None:
        child.wait()
        result = time.perf_counter() - began, 0
    else:
        seen = b""
        while prompt.encode() not in seen:
            seen += os.read(terminal, 65536)
        seconds = time.perf_counter() - began
        status = Path(f"/proc/{child.pid}/status").read_text()
        result = seconds, int(status.split("VmHWM:")[1].split()[0]) / 1024
        child.kill()
        child.wait()
    os.close(terminal)
    os.close(inner)
    return result


def fill(home, games):
    """Bring the history up to this many finished games: one real game, stored many times."""
    store = Store(Database(Path(home) / FILE_NAME))
    seats = seat_players([builtin_bot("hold-20"), builtin_bot("keep-pace")])
    table = Table.of(Record.new("", Setup(PRESETS["classic"], seats, Dice.seeded(1))))
    while spec := table.bot_to_move:
        table = table.play(table.choice_of(builtin_bot(spec))).table
    for missing in range(games - len(store.history()), 0, -BATCH):
        with store.database.writing():
            for _ in range(min(missing, BATCH)):
                store.save(table.record._replace(id=store.new_id()), None)
    store.database.close()


def median(values):
    return sorted(values)[len(values) // 2]


def main(sizes):
    compileall.compile_dir(Path(pigpig.__file__).parent, quiet=1)  # As pip does on install.
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"PIGPIG_HOME": home, "TERM": "xterm-256color"}
        subprocess.run([sys.executable, "-m", "pigpig", "solve"], check=True, capture_output=True)
        for games in sizes:
            if games:
                fill(home, games)
            print(f"With {games:,} games in the history (targets: 10x, 50 MB)")
            for name, (args, prompt) in STARTS.items():
                runs = [
                    (
                        until_prompt(["-c", "pass"], None)[0],
                        *until_prompt(["-m", "pigpig", *args], prompt),
                    )
                    for _ in range(RUNS)
                ]
                bare, seconds, memory = map(median, zip(*runs, strict=True))
                verdict = "met" if seconds <= 10 * bare and memory < 50 else "MISSED"
                print(
                    f"  {name:36}{1000 * seconds:4.0f} ms, {seconds / bare:4.1f}x a bare Python's"
                    f" {1000 * bare:.1f} ms, {memory:.0f} MB: {verdict}"
                )
            began = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "pigpig", "history"], check=True, capture_output=True
            )
            print(f"  {'history':36}{1000 * (time.perf_counter() - began):4.0f} ms")


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [0, 10_000, 100_000])
