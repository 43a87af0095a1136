"""Firefox and WebKit as a system installs them, which Playwright cannot drive."""

import json
import os
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import count

import httpx
import psutil
from page.conftest import give_up
from web.serving import PATIENCE, eventually
from websockets.sync.client import connect


@contextmanager
def running(program, *words, **options):
    if shutil.which(program) is None:
        give_up(f"No {program}. On Debian, run as root: scripts/set-up dev")
    process = psutil.Popen([program, *map(str, words)], stdin=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                each.terminate()
        process.wait()


@contextmanager
def firefox(folder):
    """Gives `go(url)` and `run(script)`, over WebDriver BiDi."""
    log, ids = folder / "log", count()
    words = "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", 0
    environment = os.environ | {"HOME": str(folder)}
    with ExitStack() as stack:
        output = stack.enter_context(log.open("w"))
        stack.enter_context(running("firefox", *words, stderr=output, env=environment))
        address = eventually(lambda: re.search(r"ws://\S+(?=\n)", log.read_text()))[0]
        link = stack.enter_context(connect(f"{address}/session", proxy=None, open_timeout=PATIENCE))

        def send(method, **params):
            link.send(json.dumps({"id": next(ids), "method": method, "params": params}))
            answer = json.loads(link.recv(2 * PATIENCE))
            assert answer["type"] == "success", answer
            return answer["result"]

        def run(script):
            target = {"context": tab}
            result = send("script.evaluate", expression=script, target=target, awaitPromise=True)
            assert result["type"] == "success", result
            return result["result"].get("value")

        send("session.new", capabilities={})
        tab = send("browsingContext.create", type="tab")["context"]
        go = partial(send, "browsingContext.navigate", context=tab, wait="complete")
        yield lambda url: go(url=url), run


@contextmanager
def webkit(folder):
    """The same, over WebDriver. WebKitGTK needs a display."""
    for toolkit in ("gtk-3.0", "gtk-4.0"):
        # With no graphics card, drawing endless animations starves the page's workers.
        (folder / ".config" / toolkit).mkdir(parents=True)
        settings = "[Settings]\ngtk-enable-animations = false\n"
        (folder / ".config" / toolkit / "settings.ini").write_text(settings)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:
        quiet = {"stderr": subprocess.DEVNULL}
        screen = stack.enter_context(
            running("Xvfb", "-displayfd", 1, "-nolisten", "tcp", stdout=subprocess.PIPE, **quiet)
        )
        display = screen.stdout.readline().decode().strip()
        environment = os.environ | {"HOME": str(folder), "DISPLAY": f":{display}"}
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # There is no graphics card.
        stack.enter_context(running("WebKitWebDriver", f"--port={port}", env=environment, **quiet))
        options = {"timeout": 2 * PATIENCE, "trust_env": False}
        http = stack.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{port}", **options))

        def listening():
            with suppress(httpx.ConnectError):
                return http.get("/status")

        def send(path, **body):
            response = http.post(path, json=body)
            assert response.is_success, response.text
            return response.json()["value"]

        eventually(listening)
        wanted = {"alwaysMatch": {"timeouts": {"script": 2000 * PATIENCE}}}
        session = "/session/" + send("/session", capabilities=wanted)["sessionId"]
        yield (
            lambda url: send(f"{session}/url", url=url),
            lambda script: send(f"{session}/execute/sync", script=f"return {script}", args=[]),
        )
