"""Chromium for the benchmarks, over bare DevTools."""

import json
import os
import subprocess
import time
from contextlib import contextmanager

import httpx
import psutil
from websockets.sync.client import connect

FLAGS = """--headless --no-sandbox --remote-debugging-port=0 --no-first-run --disable-dev-shm-usage
--disable-background-networking --disable-component-update --disable-extensions --mute-audio"""


class Page:
    """A tab over bare DevTools. Playwright would hold up each worker, and keep every download."""

    def __init__(self, link):
        self._link = link

    def send(self, method, **params):
        self._link.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (answer := json.loads(self._link.recv(300))):
            pass
        assert "exceptionDetails" not in answer["result"], answer
        return answer["result"]

    def evaluate(self, function, argument=None):
        call = f"({function})({json.dumps(argument)})"
        result = self.send(
            "Runtime.evaluate", expression=call, awaitPromise=True, returnByValue=True
        )
        return result["result"].get("value")

    def until(self, expression):
        deadline = time.monotonic() + 120
        while not (value := self.evaluate(f"() => {expression}")):
            assert time.monotonic() < deadline, self.evaluate("() => document.body.innerText")
            time.sleep(0.1)
        return value

    def find(self, selector):
        self.until(f"!!document.querySelector('{selector}')")

    def goto(self, url):
        self.send("Page.navigate", url=url)
        self.until("location.protocol == 'http:'")


@contextmanager
def launched(profile):
    """A page in a new browser process, which keeps what the last one with this profile stored."""
    port = profile / "DevToolsActivePort"
    port.unlink(missing_ok=True)
    program = os.environ.get("PIGPIG_BROWSER", "chromium")
    command = [program, *FLAGS.split(), f"--user-data-dir={profile}", "about:blank"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
        try:
            while not (port.exists() and port.read_text()):
                assert browser.poll() is None, f"{program} did not start."
                time.sleep(0.05)
            number = port.read_text().split()[0]
            time.sleep(3)  # For the browser's own start to end.
            tabs = httpx.get(f"http://127.0.0.1:{number}/json", trust_env=False).json()
            tab = next(tab for tab in tabs if tab["type"] == "page")
            with connect(tab["webSocketDebuggerUrl"], proxy=None, max_size=None) as link:
                page = Page(link)
                size = {"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": False}
                page.send("Emulation.setDeviceMetricsOverride", **size)
                yield page
                # A browser that is only signalled may lose its latest `localStorage`.
                link.send(json.dumps({"id": 1, "method": "Browser.close"}))
                browser.wait(30)
        finally:
            if browser.poll() is None:
                # The command may be a script that passes on no signal, and its children outlast it.
                family = psutil.Process(browser.pid).children(recursive=True)
                for process in (browser, *family[:1]):
                    process.terminate()
                psutil.wait_procs(family, timeout=5)
