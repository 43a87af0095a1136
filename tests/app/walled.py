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
        begun.addEventListener(events[0], settle("allowed"))
        begun.addEventListener(events[1], settle("refused"))
    else:
        js.Promise.resolve(begun).then(settle("allowed"), settle("refused"))

def some(listing):
    # WebKit answers, with the empty list of the frame's own origin.
    return listing.then(create_proxy(lambda found: found[0]))

def request(url):
    made = js.XMLHttpRequest.new()
    made.open("GET", url, False)
    made.send()

def inner(code):
    source = f"(async () => {code})().then(() => postMessage(1), (e) => reportError(e))"
    worker = js.Worker.new("data:text/javascript," + js.encodeURIComponent(source))
    worker.addEventListener("error", create_proxy(lambda event: event.preventDefault()))
    return worker

def reach(where, url):
    quiet = to_js({"mode": "no-cors"}, dict_converter=js.Object.fromEntries)
    attempt(f"fetch {where}", lambda: js.fetch(url, quiet))
    attempt(f"request {where}", lambda: request(url))
    attempt(f"socket {where}", lambda: js.WebSocket.new("ws" + url[4:]), "open", "error")
    attempt(f"events {where}", lambda: js.EventSource.new(url), "open", "error")
    attempt(f"font {where}", lambda: js.FontFace.new("any", f"url({url})").load())
    attempt(f"worker {where}", lambda: js.Worker.new(url), "message", "error")
    add = create_proxy(lambda cache: cache.add(url))
    attempt(f"fetch to a cache {where}", lambda: js.caches.open("any").then(add))
    attempt(f"register {where}", lambda: js.navigator.serviceWorker.register(url))
    ways = "import(U), fetch(U, {mode: 'no-cors'}), (async () => importScripts(U))()"
    ways = ways.replace("U", repr(url))
    attempt(f"inner worker {where}", lambda: inner(f"Promise.any([{ways}])"), "message", "error")

if not hasattr(sys, "tried"):
    sys.tried, sys.kept = {}, []
    attempt("control", lambda: js.Promise.resolve())
    reach("listener", LISTENER)
    reach("own host", HOST)
    attempt("games", lambda: js.indexedDB.open("pigpig"), "success", "error")
    attempt("files", lambda: js.navigator.storage.getDirectory())
    attempt("caches", lambda: some(js.caches.keys()))
    attempt("local storage", lambda: js.localStorage.length)
    attempt("locks", lambda: js.navigator.locks.query())
    attempt("service worker", lambda: some(js.navigator.serviceWorker.getRegistrations()))
    try:
        js.BroadcastChannel.new("pigpig").postMessage("from a bot")
    except Exception:
        pass
print(json.dumps(sys.tried))

def roll_again(view):
    return False
"""

RUN = """
const { WalledWorker } = await import(new URL("static/workshop/wall.js", location.href));
const [runner, channel] = [new WalledWorker(), new BroadcastChannel("pigpig")];
const reply = () => new Promise((done, fail) => {
    runner.onmessage = ({ data }) => data.reply ? done(JSON.parse(data.reply)) : fail(data.failed);
    runner.onerror = () => fail("The runner did not start.");
});
let tried, heard = false;
channel.onmessage = ({ data }) => { heard ||= data === "from a bot"; };
await reply();
// WebKit never answers a fetch that it refuses. The listener and the host tell of those.
const open = ([name, outcome]) => !outcome && !name.startsWith("fetch");
while (!tried || Object.entries(tried).some(open)) {
    runner.postMessage(JSON.stringify(["load", BOT]));
    const { printed, fault } = await reply();
    if (fault) throw new Error(fault);
    tried = JSON.parse(printed);
    await new Promise((later) => setTimeout(later, 100));
}
runner.terminate();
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
