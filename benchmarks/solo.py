"""A year of daily games, checked; and the front page and the chart under a long history."""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from statistics import mean, median

import httpx
from solver import fastest, report

from pigpig import solve
from pigpig.analysis.evaluate import evaluate
from pigpig.analysis.progress import quietly
from pigpig.analysis.review import review
from pigpig.analysis.strategy import Optimal
from pigpig.bots import builtin_bot
from pigpig.bots.bot import Task
from pigpig.judging.play import with_stars
from pigpig.record import Dice, Record
from pigpig.service.keys import key_of, owner_of
from pigpig.store import Store
from pigpig.table import Table, daily, ladder

YEAR = [date(2027, 1, 1) + timedelta(n) for n in range(365)]
TOKEN, ANN = "a browser", {"name": "Ann"}
BATCH = 1000
PLAIN_SOLVING = """
import sys, time
sys.modules["numba"] = None
from dataclasses import replace
from pigpig import solve
from pigpig.table.daily import TWISTS
print(max(solve(replace(t.rules, goal=max(t.goals)), cache=False).seconds for t in TWISTS))
"""


def played(setup, player):
    table = Table.of(Record.new("", setup))
    while not table.record.over:
        table = table.play(table.choice_of(builtin_bot(table.bot_to_move or player))).table
    return table


@cache
def chances(rules, monster, first):
    """The exact chance of the best play, and of hold-20, before the dice are known."""
    rival, twenty = (
        builtin_bot(b).prepare(Task(rules), quietly).strategy for b in (monster, "hold-20")
    )
    return [evaluate(rules, [mine, rival]).by_first[first][0] for mine in (Optimal(), twenty)]


def the_year():
    games = [daily.game_of(day) for day in YEAR]
    exact = [chances(game.rules, game.monster.bot.spec, game.first) for game in games]
    good = [best for best, _ in exact]
    report(f"good play wins {min(good):.1%} to {max(good):.1%}", "50%", min(good) >= 0.5)
    repeats = sum(one.twist == other.twist for one, other in pairwise(games))
    report(f"days with the twist of the day before: {repeats}", "0", not repeats)
    worse = [best - twenty for best, twenty in exact]
    days = sum(loss >= 0.05 for loss in worse)
    figure = f"hold-20 wins 5 points less often on {days} days; median {100 * median(worse):.1f}"
    report(figure, "most days", days > len(YEAR) / 2)
    setups = [game.setup("Ann", counts=True) for game in games]
    lost = [review(played(setup, "hold-20").record).players[0].lost for setup in setups]
    days = sum(loss >= 0.05 for loss in lost)
    figure = f"on the real dice it gives away 5% on {days} days; median {median(lost):.1%}"
    report(figure, "most days", days > len(YEAR) / 2)
    records = [played(setup, "optimal").record for setup in setups]
    moves = sorted(len(record.events) for record in records)
    report(f"moves in a well-played game: median {median(moves)}, {moves[0]} to {moves[-1]}")
    report(f"good play wins {mean(r.game.winner == 0 for r in records):.0%} on the real dice")
    report(f"monsters: {dict(Counter(game.monster.name for game in games))}")
    slowest = float(subprocess.check_output([sys.executable, "-c", PLAIN_SOLVING]))
    report(f"the slowest daily game to solve, without numba: {slowest:.2f} s")


def fill(games):
    """Bring Ann's history up to this many games: a year of dailies, then one game many times."""
    store, owner = Store(), owner_of(key_of(TOKEN))
    if not store.history():
        with store.database.writing():
            for day in YEAR:
                record = played(daily.game_of(day).setup("Ann", counts=True), "hold-20").record
                store.save(record._replace(id=store.new_id()), None, owner)
    setup = ladder.challenge("Ann", 1, dice=Dice.seeded(1)._replace(source="fair"))
    record = with_stars(played(setup, "hold-20")).record
    for missing in range(games - len(store.history()), 0, -BATCH):
        with store.database.writing() as connection:
            for _ in range(min(missing, BATCH)):
                store.save(record._replace(id=(id := store.new_id())), None, owner)
                connection.execute(
                    "INSERT INTO attended VALUES (?, ?, 0, '[0, null]')", (owner, id)
                )
    store.database.close()


def timings(http):
    def ask(path, body=None):
        return http.request("GET" if body is None else "POST", path, json=body).raise_for_status()

    def reviews():
        while ask("/page/progress/review", ANN).json()["more"]:
            pass

    first = fastest(reviews, 1)
    jobs = {
        "the front page's calls": lambda: (ask("/page/players"), ask("/page/games/list", {})),
        "today's card": lambda: ask("/page/daily", ANN | {"date": str(YEAR[-1])}),
        "the chart": lambda: ask("/page/progress", ANN),
    }
    return first, {name: fastest(job, 9) for name, job in jobs.items()}


def long_history(sizes):
    solve(ladder.RULES)
    command = [sys.executable, "-m", "pigpig", "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(server.stdout.readline().rsplit(":", 1)[1])
            headers = {"Authorization": f"Bearer {TOKEN}"}
            url = f"http://127.0.0.1:{port}"
            with httpx.Client(base_url=url, headers=headers, timeout=120, trust_env=False) as http:
                for games in sizes:
                    fill(games)
                    first, times = timings(http)
                    report(f"{games:,} games: reviewing the chart's 40, once: {first:.2f} s")
                    for name, seconds in times.items():
                        figure = f"{games:,} games: {name}: {1000 * seconds:.1f} ms"
                        report(figure, "50 ms", seconds < 0.05)
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PIGPIG_HOME"] = scratch
        the_year()
        long_history([int(size) for size in sys.argv[1:]] or [1_000, 100_000])
