"""The strategy lab against OpenSpiel's `pig`, and its memory with 300 files (Linux only)."""

import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from json import loads
from pathlib import Path

import pyspiel

from pigpig.analysis.progress import quietly
from pigpig.bots.bot import Task
from pigpig.lab.arguments import CLASSIC, prepare
from pigpig.lab.match import play
from pigpig.lab.simulation import sample

ROLL, HOLD = 0, 1  # OpenSpiel's actions.

# Each student reads the rival's score, so that every position has to be asked about, and rolls
# again on one lucky number, so that the table cannot shrink to a threshold.
# The 30 all differ. The 300 each have a table of their own, but play in 44 ways, to save time.
STUDENT = """
def roll_again(view):
    rival = max(view.rivals)
    if rival >= {panic} or view.turn == 24:
        return True
    return view.turn < {base} + (rival - view.score) / {pace}
"""


def write_class(folder, size):
    folder.mkdir()
    for n in range(size):
        source = STUDENT.format(panic=75 + n % 22, base=15 + n % 11, pace=5 + n % 4)
        (folder / f"bot{n:03}.py").write_text(source)
    return folder


def open_spiel(games):
    """Play hold-20 against itself in OpenSpiel's usual loop, which asks the game for its dice."""
    game, dice = pyspiel.load_game("pig"), random.Random(1)
    for _ in range(games):
        state, scores, turn = game.new_initial_state(), [0, 0], 0
        while not state.is_terminal():
            if state.is_chance_node():
                faces, chances = zip(*state.chance_outcomes(), strict=True)
                face = dice.choices(faces, chances)[0]
                state.apply_action(face)
                turn = turn + face + 1 if face else 0
            elif turn < 20 and scores[state.current_player()] + turn < 100:
                state.apply_action(ROLL)
            else:
                scores[state.current_player()] += turn
                state.apply_action(HOLD)
                turn = 0
    assert scores[state.returns().index(1)] >= 100


def open_spiel_bare(games):
    """The same games, with Python rolling the die and keeping track of whose turn it is."""
    game, draw = pyspiel.load_game("pig"), random.Random(1).random
    for _ in range(games):
        state, scores, seat, turn = game.new_initial_state(), [0, 0], 0, 0
        act = state.apply_action
        while not state.is_terminal():
            if turn < 20 and scores[seat] + turn < 100:
                act(ROLL)
                act(face := int(6 * draw()))
                seat, turn = (seat, turn + face + 1) if face else (1 - seat, 0)
            else:
                act(HOLD)
                scores[seat] += turn
                seat, turn = 1 - seat, 0
    assert scores[state.returns().index(1)] >= 100


def best_of(times, work):
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def tournament(folder):
    """Run the real command. Returns its result, and the peak memory of all its processes."""
    command, peak = [sys.executable, "-m", "pigpig", "tournament", str(folder), "--json"], 0
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, memory_of(process.pid))
            time.sleep(0.1)
        output.seek(0)
        result = loads(output.read())
    assert result["exact"] and not result["forfeits"]
    return result, peak


def memory_of(pid):
    """The high-water marks of a process and of its living children, added up."""
    total = 0
    for path in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError, KeyError):
            fields = dict(line.split(":", 1) for line in path.read_text().splitlines())
            if pid in (int(fields["Pid"]), int(fields["PPid"])):
                total += 1024 * int(fields["VmHWM"].split()[0])
    return total


def show(what, figure, target, met):
    print(f"{what}: {figure} (target: {target}): {'met' if met else 'MISSED'}", flush=True)


def main(scratch):
    thirty = write_class(scratch / "thirty", 30)
    players = [prepare(thirty / name, Task(CLASSIC)) for name in ("bot003.py", "bot018.py")]
    a_game = best_of(20, lambda: open_spiel(500))[0] / 500
    bare = best_of(20, lambda: open_spiel_bare(500))[0] / 500
    print(f"OpenSpiel's usual loop: {1 / a_game:,.0f} games a second, which sets the targets")
    print(f"OpenSpiel's bare loop: {1 / bare:,.0f} games a second")

    seconds, exact = best_of(20, lambda: play(players, CLASSIC))
    limit = 200 * a_game
    figure, target = f"{1e3 * seconds:.1f} ms", f"{1e3 * limit:.1f} ms, OpenSpiel's 200 games"
    figure += f", or {seconds / bare:.0f} bare games"
    show("An exact match", figure, target, exact.exact and seconds < limit)

    games = 1_000_000
    seconds, run = best_of(5, lambda: sample(players, CLASSIC, games, 0, 0, quietly, threads=1))
    ratio = a_game * games / seconds
    figure = f"{games / seconds:,.0f} games a second, {ratio:.0f} times OpenSpiel"
    figure += f", or {bare * games / seconds:.0f} times its bare loop"
    show("Simulation on one core", figure, "200 times", ratio >= 200)
    (low, high), truth = run.intervals[0], exact.seated[0]
    show("Its interval", f"{low:.5f} to {high:.5f}", f"holds {truth:.5f}", low <= truth <= high)

    seconds, (result, _) = best_of(1, lambda: tournament(thirty))
    pairs, limit = sum(map(len, result["pairs"].values())) // 2, 200_000 * a_game
    target = f"{limit:.1f} s, 200,000 games at OpenSpiel's rate"
    figure = f"{seconds:.1f} s, or {seconds / bare:,.0f} bare games"
    show(f"30 files, {pairs} pairs exact", figure, target, seconds < limit)

    if sys.platform == "linux":
        seconds, (_, peak) = best_of(1, lambda: tournament(write_class(scratch / "many", 300)))
        figure = f"{peak / 1e6:.0f} MB in all, over {seconds:.0f} s"
        show("Memory with 300 files", figure, "1,000 MB", 0 < peak < 1e9)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PIGPIG_HOME"] = folder
        main(Path(folder))
