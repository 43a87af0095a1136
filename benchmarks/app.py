"""The app in Chromium, beside a stock Pyodide's start. It needs Linux, Node and Chromium.

With --launch it stops after the offline launch.
"""

import gzip
import io
import json
import os
import signal
import sys
import tempfile
import threading
import time
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil
from _chromium import launched

ROOT = Path(__file__).resolve().parents[1]
sys.path[0] = str(ROOT / "tests")  # In the place of this folder, where `app` is this file.
from app.hosting import SETTLED, FileHost, ask, build  # noqa: E402

RUNS = 5
TAPS = 31
GAMES = 20
OWNER = "this-device"
READY = ".roll[aria-disabled=false]"
TWO = [{"name": "Ann"}, {"name": "Ben"}]

STOCK_PAGE = b"""<script>
new Worker("start.js", {type: "module"}).onmessage = () => window.started = performance.now();
</script>"""
STOCK_WORKER = (
    b'import {loadPyodide} from "./pyodide.mjs"; loadPyodide().then(() => postMessage(0));'
)

# Each pair of dice is solved in a stock Pyodide, as the app's worker for slow jobs solves it.
PAIRS = [
    ("bust,3,4,5,6,8", "bust,2,3,4,5,6"),
    ("half,half,6,7,9,11", "bust,bank,7,8,double,14"),
    ("wipe,4,5,6,7,20", "bust,1,1,double,double,bank"),
    ("wipe,15,3,4,5,6", "wipe,5,6,7,double,12"),
    ("wipe,2,3,4,5,6", "wipe,bank,half,2,double,3"),
]
SOLVE_PAIRS = f"""import json, time
from pigpig import Rules, solve
times = []
for dice in {PAIRS}:
    began = time.perf_counter()
    solve(Rules(goal=40), dice=dice, cache=False)
    times.append(time.perf_counter() - began)
json.dumps(times)"""
PAIRS_WORKER = f"""import {{loadPyodide}} from "./pyodide.mjs";
const python = await loadPyodide(), start = performance.now() / 1000;
python.unpackArchive(await (await fetch("source.zip")).arrayBuffer(), "zip");
postMessage([start, ...JSON.parse(python.runPython({json.dumps(SOLVE_PAIRS)}))]);"""
PAIRS_PAGE = b"""<script>
new Worker("pairs.js", {type: "module"}).onmessage = ({data}) => window.times = data;
</script>"""

# Notes when each step of a launch is reached, and taps Play as soon as it is there.
LAUNCH = f"""window.at = {{}};
new MutationObserver(() => {{
    const play = document.querySelector(".huge");
    if (play && !at.front) {{
        at.front = performance.now();
        play.click();
    }}
    if (document.querySelector(".roll")) at.game ??= performance.now();
    if (document.querySelector("{READY}")) at.ready ??= performance.now();
}}).observe(document, {{subtree: true, childList: true, attributes: true}});"""

# From a tap on Roll until the dice, stored by then, begin to tumble.
TAP = """() => new Promise((done) => {
    const watch = new MutationObserver(() => {
        if (!document.querySelector(".cup")) return;
        watch.disconnect();
        done(performance.now() - began);
    });
    watch.observe(document.body, {subtree: true, childList: true});
    const began = performance.now();
    document.querySelector(".roll").click();
})"""

REVIEW = """[...document.querySelectorAll("button")].some((button) =>
    button.textContent === "Review" && !button.closest("[data-guarded]") && !button.click())"""


def verdict(met):
    return "met" if met else "MISSED"


def renderers():
    return [
        p for p in psutil.Process().children(True) if "--type=renderer" in " ".join(p.cmdline())
    ]


@contextmanager
def throttled(times):
    """Let the page's process run for one part in `times`. DevTools would slow no worker."""
    processes, over = renderers(), threading.Event()

    def throttle():
        while not over.is_set():
            for sign, seconds in ((signal.SIGSTOP, (times - 1) / 1000), (signal.SIGCONT, 1 / 1000)):
                for process in processes:
                    with suppress(psutil.NoSuchProcess):
                        process.send_signal(sign)
                time.sleep(seconds)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def megabytes():
    """The largest renderer's own memory, as Chromium's task manager counts it."""
    statuses = (Path(f"/proc/{process.pid}/status").read_text() for process in renderers())
    return max(int(status.split("RssAnon:")[1].split()[0]) for status in statuses) * 1024 / 1e6


def new_game(page, **options):
    page.find("main h1")
    code = ask(page, "POST", "/page/games", OWNER, {"players": TWO, **options})[1]["code"]
    page.evaluate("code => location.hash = code", code)
    page.until(f"JSON.parse(localStorage['pigpig.seats'] ?? '[]')[0]?.code == '{code}'")
    page.find(READY)
    return code


def move(page, code, now):
    body = {"seq": now["seq"], "move": "roll" if now["turn"] < 20 else "hold"}
    return ask(page, "POST", f"/api/rooms/{code}/moves", OWNER, body)[1]


def stock_start(profile, stock):
    with launched(profile) as page:
        page.goto(f"{stock.url}/")
        return page.until("window.started") / 1000


def pairs_of_dice(profile):
    """Report the time for two different dice to 40, beside the start of the same Pyodide."""
    source, host = io.BytesIO(), FileHost(ROOT / "node_modules/pyodide", typed=True)
    with zipfile.ZipFile(source, "w") as archive:
        for path in (ROOT / "src").glob("pigpig/**/*.py"):
            archive.write(path, path.relative_to(ROOT / "src"))
    host.instead = {
        "index.html": PAIRS_PAGE,
        "pairs.js": PAIRS_WORKER.encode(),
        "source.zip": source.getvalue(),
    }
    with launched(profile) as page:
        page.goto(f"{host.url}/")
        base, *times = page.until("window.times")
    host.stop()
    for (one, other), seconds in zip(PAIRS, times, strict=True):
        print(
            f"solving {one} against {other} to 40: {seconds:.2f} s, {seconds / base:.2f} of stock"
            f" (target 1): {verdict(seconds <= base)}"
        )


def launch(page, url):
    page.send("Page.enable")
    page.send("Page.addScriptToEvaluateOnNewDocument", source=LAUNCH)
    page.goto(f"{url}/")
    return {step: ms / 1000 for step, ms in page.until("at.ready && at").items()}


def solving(page, rules, goal):
    """Seconds from asking for the first hint under new rules until it comes."""
    code = new_game(page, rules=rules, goal=goal)
    seq = ask(page, "GET", f"/api/rooms/{code}")[1]["seq"]
    began = time.perf_counter()
    assert ask(page, "POST", f"/page/rooms/{code}/hint", OWNER, {"seq": seq})[0] == 200
    return time.perf_counter() - began


def taps(page):
    new_game(page, rules="classic", goal=1000)
    times = []
    for _ in range(TAPS):
        page.find(READY)
        with throttled(4):
            times.append(page.evaluate(TAP))
        time.sleep(0.4)
    return sorted(times)


def play_and_review(page):
    code = new_game(page, rules="pig-pig")
    now = ask(page, "GET", f"/api/rooms/{code}")[1]
    while now["status"] != "over":
        now = move(page, code, now)
    page.until(REVIEW)
    page.find("dialog svg[role=img]")


def main(scratch):
    folder = Path(os.environ.get("PIGPIG_APP") or scratch / "app")
    if not folder.exists():
        build(folder).check_returncode()
    host, stock = FileHost(folder, typed=True), FileHost(ROOT / "node_modules/pyodide", typed=True)
    stock.instead = {"index.html": STOCK_PAGE, "start.js": STOCK_WORKER}
    profile = scratch / "profile"
    with launched(profile) as page:
        first = launch(page, host.url)
        # Each later launch goes on with this: the player's own, with no bot's turn to wait for.
        monster = ask(page, "POST", "/page/games/list", OWNER, {})[1]["games"][0]
        code = new_game(page, players=[{"name": "Piggy"}, {"name": "Ben"}])
        ask(page, "POST", f"/page/games/{monster['id']}/delete", OWNER, {})
        move(page, code, ask(page, "GET", f"/api/rooms/{code}")[1])
        while not page.evaluate(SETTLED):
            time.sleep(0.2)
    host.stop()
    size = sum(len(gzip.compress((folder / p).read_bytes(), 6)) for p in set(host.asked)) / 1e6
    print(f"download before the first game: {size:.2f} MB (target 6): {verdict(size < 6)}")
    print(
        f"first visit: the front page at {first['front']:.2f} s, a game at "
        f"{first['game']:.2f} s: {verdict(first['front'] < first['game'] / 2)}"
    )

    starts, launches = [], []
    for _ in range(RUNS):
        starts.append(stock_start(scratch / "stock", stock))
        with launched(profile) as page:
            launches.append(launch(page, host.url))
            assert page.evaluate("() => location.hash") == f"#{code}", "Another game was resumed."
    base = median(starts)
    front, game, ready = (median(at[step] for at in launches) for step in launches[0])
    print(f"a stock Pyodide's start: {base:.2f} s")
    print(f"offline launch: the front page at {front:.2f} s")
    print(f"  the game on screen at {game:.2f} s, {game / base:.2f} of stock")
    print(
        f"  ready to roll at {ready:.2f} s, {ready / base:.2f} of stock (target 0.35):"
        f" {verdict(ready < 0.35 * base)}"
    )
    if "--launch" in sys.argv:
        return

    with launched(profile) as page:
        page.goto(f"{host.url}/")
        for rules in ("classic", "pig-pig", "big-pig", "two-dice"):
            seconds = solving(page, rules, 50)
            print(
                f"solving {rules} to 50: {seconds:.2f} s, {seconds / base:.2f} of stock"
                f" (target 1): {verdict(seconds <= base)}"
            )
        times = taps(page)
        print(
            f"tap to dice, throttled 4x: median {median(times):.0f} ms, slowest {times[-1]:.0f}"
            f" ms (target 50): {verdict(median(times) < 50)}"
        )

    pairs_of_dice(scratch / "stock")

    with launched(profile) as page:
        blank = megabytes()
        page.goto(f"{host.url}/")
        for _ in range(GAMES):
            play_and_review(page)
        used = megabytes()
        print(f"memory after {GAMES} games: {used:.0f} MB (target 150): {verdict(used < 150)}")
        time.sleep(30)
        print(f"  left alone for 30 s: {megabytes():.0f} MB; a blank tab: {blank:.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
