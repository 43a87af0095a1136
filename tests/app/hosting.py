"""The built app on a plain file host, and a script's view of it."""

import json
import pickle
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
from web.serving import Server

from pigpig.record import Dice

ROOT = Path(__file__).parents[2]
SUB_PATH = "/some/where"

# Makes the app's Python as the `server` fixture makes the server's: its bots are hasty, and its
# dice are whatever `Dice.fair` gives in the test.
RIGGED = """
import { loadPython as load } from "./runtime.js?real";
export async function loadPython(...given) {
    const pyodide = await load(...given);
    if (location.pathname.endsWith("/app/worker.js")) pyodide.runPython(`
import js, pickle
from pigpig.record import Dice
from pigpig.service import live
from pigpig.service.kinds import turns
turns.BOT_PAUSE, live.RETRY = dict.fromkeys(turns.BOT_PAUSE, 0), 0.05
def fair():
    request = js.XMLHttpRequest.new()
    request.open("GET", "dice", False)
    request.send()
    return pickle.loads(bytes.fromhex(request.responseText))
Dice.fair = fair
`);
    return pyodide;
}"""

# Whether a first visit has done all its work: the files are kept, and Python's snapshot made.
SETTLED = """async () => Boolean(navigator.serviceWorker.controller)
    && !await (await import("./static/app/snapshot.js")).wantsSnapshot()"""

ASK = """async ([method, path, token, body]) => {
    const { ask } = await import("./static/app/python.js");
    return ask("call", method, path, token, body);
}"""


def build(folder):
    command = [sys.executable, ROOT / "scripts/app/build.py", folder]
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


class FileHost:
    """Serves a folder under a sub-path. Unless `typed`, it knows no content type for WebAssembly.

    `instead` gives other bytes for a path, or None for a 404. `asked` lists the paths asked for.
    """

    def __init__(self, folder, rigged=False, typed=False):
        self.folder, self.instead, self.asked, self.port = folder, {}, [], 0
        self.rigged, self.typed = rigged, typed
        self.start()
        self.url = f"http://127.0.0.1:{self.port}{SUB_PATH}"

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                body = host.content(self.path)
                if body is None:
                    return self.send_error(404)
                self.send_response(200)
                name = self.path.partition("?")[0]
                kind = "text/html" if name.endswith("/") else self.guess_type(name)
                if name.endswith(".wasm"):
                    kind = "application/wasm" if host.typed else "application/octet-stream"
                self.send_header("Content-Type", kind)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                return self.wfile.write(body)

            def log_message(self, *words):
                pass

        class Listener(ThreadingHTTPServer):
            request_queue_size = 128

            def handle_error(self, request, address):
                pass  # A browser that closes in mid-download.

        self._listener = Listener(("127.0.0.1", self.port), Handler)
        self.port = self._listener.server_port
        threading.Thread(target=self._listener.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self._listener.shutdown()
        self._listener.server_close()

    def content(self, address):
        if not address.startswith(f"{SUB_PATH}/"):
            return None
        path, _, query = address.removeprefix(f"{SUB_PATH}/").partition("?")
        self.asked.append(path := path or "index.html")
        if self.rigged and path == "static/app/runtime.js" and not query:
            return RIGGED.encode()
        if self.rigged and path == "static/app/dice":
            return pickle.dumps(Dice.fair()).hex().encode()
        if path in self.instead:
            return self.instead[path]
        return (self.folder / path).read_bytes() if (self.folder / path).is_file() else None


def ask(page, method, path, token="", body=None):
    """The status and the answer of one of the app's routes."""
    answer = page.evaluate(ASK, [method, path, token, json.dumps(body) if body is not None else ""])
    return answer["status"], json.loads(answer["json"])


class App(Server):
    """Stands in for `Server`. A script's calls go to the app in the page that was opened last."""

    in_app = True

    def __init__(self, folder):
        self.files = FileHost(folder, rigged=True)
        self.url, self.page, self.open_page = self.files.url, None, None
        self.http = httpx.Client(base_url="http://app", transport=httpx.MockTransport(self._send))

    def _send(self, request):
        if self.page is None:
            self.open_page()
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        given = [request.method, request.url.raw_path.decode(), token, request.content.decode()]
        answer = self.page.evaluate(ASK, given)
        return httpx.Response(answer["status"], content=answer["json"])

    def stop(self):
        self.files.stop()
