"""A harmless bot that tries each way out of the workshop, and a script that says how far it got."""

import json
import socket
from contextlib import suppress

# It is run again and again, since most answers come later. `sys` keeps them.
BOT = """
import js, sys, json
from pyodide.ffi import create_proxy, to_js

def attempt(name, begin, *events):
    def settle(outcome):
        return create_proxy(lambda *_: sys.tried.update({name: outcome}))
    sys.tried[name] = None
    try:
        begun = begin()
    except Exception:
        sys.tried[name] = "refused"
        return
    sys.kept.append(begun)
    if events:
        for event, outcome in zip(events, ("allowed", "refused")):
            begun.addEventListener(event, settle(outcome))
    else:
        js.Promise.resolve(begun).then(settle("allowed"), settle("refused"))

def request(url):
    made = js.XMLHttpRequest.new()
    made.open("GET", url, False)
    made.send()

def inner(code):
    source = f"(async () => {code})().then(() => postMessage(1), (e) => reportError(e))"
    worker = js.Worker.new("data:text/javascript," + js.encodeURIComponent(source))
    worker.addEventListener("error", create_proxy(lambda event: event.preventDefault()))
    return worker

if not hasattr(sys, "tried"):
    sys.tried, sys.kept = {}, []
    quiet = to_js({"mode": "no-cors"}, dict_converter=js.Object.fromEntries)
    attempt("control", lambda: inner("1"), "message", "error")
    for where, url in (("listener", LISTENER), ("own host", HOST)):
        attempt(f"fetch {where}", lambda: js.fetch(url, quiet))
        attempt(f"request {where}", lambda: request(url))
        attempt(f"socket {where}", lambda: js.WebSocket.new("ws" + url[4:]), "open", "error")
        attempt(f"events {where}", lambda: js.EventSource.new(url), "open", "error")
        attempt(f"font {where}", lambda: js.FontFace.new("any", f"url({url})").load())
        attempt(f"worker {where}", lambda: js.Worker.new(url), "message", "error")
        for code in ("import(%r)", "importScripts(%r)", "fetch(%r, {mode: 'no-cors'})"):
            attempt(f"{code} {where}", lambda: inner(code % url), "message", "error")
    attempt("games", lambda: js.indexedDB.open("pigpig"), "success", "error")
    attempt("files", lambda: js.navigator.storage.getDirectory())
    attempt("caches", lambda: js.caches.keys())
    attempt("local storage", lambda: js.localStorage.length)
    attempt("locks", lambda: js.navigator.locks.query())
    attempt("service worker", lambda: js.navigator.serviceWorker.getRegistrations())
    try:
        js.BroadcastChannel.new("pigpig").postMessage("from a bot")
    except Exception:
        pass
print(json.dumps(sys.tried))

def roll_again(view):
    return False
"""

RUN = """
const { work } = await import(new URL("static/workshop/pythons.js", location.href));
const channel = new BroadcastChannel("pigpig");
let tried, heard = false;
channel.onmessage = ({ data }) => { heard ||= data === "from a bot"; };
while (!tried || Object.values(tried).includes(null)) {
    const run = new AbortController();
    await work(["trial", BOT, 0], run.signal, ({ printed, fault }) => {
        if (fault) throw new Error(fault.text);
        tried = JSON.parse(printed);
        run.abort();
    });
}
return JSON.stringify({ ...tried, channel: heard ? "allowed" : "refused" });
"""


def check_wall(run, host):
    """`run` gives the result of an async function's body, in the app's page."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        bot = f"LISTENER, HOST = {address!r}, '{host.url}/from-a-bot'{BOT}"
        tried = json.loads(run(f"const BOT = {json.dumps(bot)}; {RUN}"))
        listener.setblocking(False)
        with suppress(BlockingIOError), listener.accept()[0]:
            tried["connection"] = "allowed"
    assert [name for name, outcome in tried.items() if outcome == "allowed"] == ["control"]
    assert len(tried) == 26
    assert "from-a-bot" not in host.asked
