"""`pigpig serve --app`: joining a room, and both loads while a class fetches the app.

It needs Linux, Node and Chromium. Name `joining`, `tables` or `together` to run only that.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

import httpx
from _chromium import launched
from server import Client, measure, report, serving
from server_together import under_load

from pigpig.web.build import LISTING, WORKER
from pigpig.web.server import allow_many_files

ROOT = Path(__file__).resolve().parents[1]
RUNS = 5
DEVICES, CONNECTIONS = 30, 6
WIFI = {"offline": False, "latency": 20, "downloadThroughput": 1.25e6, "uploadThroughput": 1.25e6}

# Gives a name as soon as one is asked for, and notes when the lobby shows it.
JOIN = """new MutationObserver(() => {
    const name = [...document.querySelectorAll("form input")].at(-1);
    if (name && !window.asked) {
        window.asked = true;
        name.value = "Ben";
        name.form.requestSubmit();
    }
    if (document.querySelector("main")?.textContent.includes("Ben"))
        window.seated ??= performance.now();
}).observe(document, {subtree: true, childList: true});"""
SENT = "() => performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"


def join(port):
    """Seconds from a room's link to a seat in a new browser, and the kilobytes that it fetched."""
    url = f"http://127.0.0.1:{port}"
    code = httpx.post(f"{url}/api/rooms", json={"name": "Ann"}, trust_env=False).json()["code"]
    with tempfile.TemporaryDirectory() as profile, launched(Path(profile)) as page:
        page.send("Page.enable")
        page.send("Network.enable")
        page.send("Network.emulateNetworkConditions", **WIFI)
        page.send("Page.addScriptToEvaluateOnNewDocument", source=JOIN)
        page.goto(f"{url}/#{code}")
        seconds = page.until("window.seated") / 1000
        time.sleep(1)
        targets = page.send("Target.getTargets")["targetInfos"]
        workers = [each for each in targets if "worker" in each["type"] and url in each["url"]]
        assert not workers, "What a worker fetches would go uncounted."
        return seconds, page.evaluate(SENT) / 1000


def joining(folder, home):
    with serving(f"{home}/plain") as (plain, _), serving(home, "--app", folder) as (app, _):
        runs = [(*join(plain), *join(app)) for _ in range(RUNS)]
    base, base_size, seconds, size = map(median, zip(*runs, strict=True))
    print(f"link to seated at 10 Mbit/s and 20 ms, plain: {base:.2f} s, {base_size:.0f} KB")
    report(f"with --app: {size:.0f} KB", "under 150", size < 150)
    report(f"with --app: {seconds:.2f} s, {seconds / base:.2f} times", "1.2", seconds <= 1.2 * base)


def fetch_as_a_class(port, folder):
    """Seconds for every device at once to fetch all that installing does, and its older games."""
    worker = (Path(folder) / WORKER).read_text("utf-8").removeprefix(LISTING)
    paths = [*json.JSONDecoder().raw_decode(worker)[0]["first"], WORKER]

    async def fetch(some):
        client = await Client.open(port)
        for path in some:
            await client.call(f"GET /{path}", headers="Accept-Encoding: gzip\r\n")
        client.writer.close()

    async def device(number):
        await asyncio.gather(*(fetch(paths[n::CONNECTIONS]) for n in range(CONNECTIONS)))
        client = await Client.open(port)
        await client.call("GET /page/backup", token=f"device {number}")
        client.writer.close()

    async def everyone():
        await asyncio.gather(*map(device, range(DEVICES)))

    time.sleep(6)  # Until play is well under way.
    began = time.perf_counter()
    asyncio.run(everyone())
    return time.perf_counter() - began


def while_fetching(folder, home, load):
    with serving(home, "--app", folder) as (port, server), ProcessPoolExecutor(1) as devices:
        devices.submit(int).result()  # It starts before the load has sockets to inherit.
        fetches = []

        def at_start():
            fetches.append(devices.submit(fetch_as_a_class, port, folder))

        asyncio.run(asyncio.wait_for(load(port, server, at_start), 240))
        print(f"meanwhile {DEVICES} devices fetched the app in {fetches[0].result():.1f} s")


def tables(folder, home):
    while_fetching(folder, home, lambda port, server, go: measure(port, server, Path(home), go))


def together(folder, home):
    while_fetching(folder, home, under_load)


def main(scratch):
    allow_many_files()
    folder = os.environ.get("PIGPIG_APP") or f"{scratch}/app"
    if not Path(folder).exists():
        build = [sys.executable, ROOT / "scripts/app/build.py", folder]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    for part in (joining, tables, together):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part(folder, f"{scratch}/{part.__name__}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
