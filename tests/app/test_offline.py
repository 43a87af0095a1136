"""Installing the app, using it with no network, and updating it."""

import json
import runpy
import shutil

from app.hosting import ROOT, ask
from app.playing import OWNER, TWO, finish, installed, move, new_game, room
from page.pages import accessible, button, fits, ready, visit
from playwright.sync_api import expect
from web.serving import eventually

WASM, WHOLE = "python/pyodide.asm.wasm", "python/whole.bin"
VERSION = "document.querySelector('[name=version]').content"
KEPT = "async path => Boolean(await caches.match(path, { ignoreSearch: true }))"
CUT_SNAPSHOT = """async () => {
    const { keepSnapshot, readSnapshot } = await import("./static/app/snapshot.js");
    await keepSnapshot((await readSnapshot()).slice(1000));
}"""
# Whether the bar shows on another screen, and then in the game again.
BAR_ELSEWHERE = """(code) => ["things", code].map((place) => {
    history.replaceState(null, "", `#${place}`);
    dispatchEvent(new Event("hashchange"));
    return Boolean(document.querySelector(".working progress"));
})"""
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    while (worker.state === "installing") await new Promise((on) => worker.onstatechange = on);
    return worker.state;
}"""

# Holds back the request to take over, and notes whether Python had its files by then.
WATCH_TAKE_OVER = """if (location.search === "?watched") {
    ServiceWorker.prototype.postMessage = async (message) => {
        const { state } = await import(new URL("static/app/python.js", location));
        if (message === "take over") window.askedWhen ??= state.ready ? "loaded" : "loading";
    };
}"""


def test_one_visit_is_enough_for_good(host, device):
    host.instead[WASM] = (host.folder / WASM).read_bytes()[:100_000]
    page = device()
    page.add_init_script("""
        navigator.standalone = false;  // As in Safari.
        navigator.storage.persist = async () => window.askedToPersist = true;
    """)
    page.goto(f"{host.url}/")
    button(page, "Play").click()  # The front page does not wait for Python.
    expect(page.get_by_role("alert")).to_contain_text("has not finished loading")
    del host.instead[WASM]
    installed(page)
    expect(page.get_by_text("Install before you play")).to_be_visible()
    fits(page)
    accessible(page)
    tools = page.context.new_cdp_session(page)
    manifest = tools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in json.loads(manifest["data"])["icons"]:
        assert (host.folder / icon["src"]).read_bytes().startswith(b"\x89PNG")

    assert WHOLE not in host.asked
    finish(page, new_game(page, goal=5))
    eventually(lambda: page.evaluate(KEPT, WHOLE))
    assert page.evaluate("askedToPersist")
    visit(page, "")
    page.get_by_role("link", name="Keep them").click()
    expect(button(page, "Save a backup")).to_be_visible()
    expect(page.locator("footer li")).to_contain_text(["Save a backup", "Share", "Add from a"])
    fits(page)

    host.stop()
    page.goto(f"{host.url}/?from=a-link#host")
    expect(page.get_by_text("pigpig serve")).to_be_visible()
    fits(page)
    too_large = {"players": [{"name": "Ann"}, {"bot": "optimal"}], "goal": 400}
    status, refusal = ask(page, "POST", "/page/games", OWNER, too_large)
    assert status == 400
    assert "need a goal of 271 or less here" in refusal["message"]

    # New rules are solved behind a progress bar while play goes on, and then kept.
    code = new_game(page, rules="pig-pig", goal=70)
    hint = f"/page/rooms/{code}/hint"
    page.evaluate(
        """([hint, token, body]) => void import("./static/app/python.js")
            .then(({ ask }) => ask("call", "POST", hint, token, body))""",
        [hint, OWNER, json.dumps({"seq": room(page, code)["seq"]})],
    )
    page.get_by_role("progressbar").wait_for()
    seq = move(page, code)["seq"]
    assert page.get_by_role("progressbar").count() == 1
    assert page.evaluate(BAR_ELSEWHERE, code) == [False, True]
    expect(page.get_by_role("progressbar")).to_have_count(0)
    workers = []
    page.on("worker", lambda worker: workers.append(worker.url))
    page.reload()
    ready(page)
    assert ask(page, "POST", hint, OWNER, {"seq": seq})[0] == 200
    assert [url.rpartition("/")[2] for url in workers] == ["worker.js"]


def test_a_new_version_waits_for_the_game_and_half_of_one_is_never_used(host, device, tmp_path):
    page = device()
    page.goto(f"{host.url}/")
    installed(page)
    code, old = new_game(page), page.evaluate(VERSION)
    before = move(page, code)

    changed = "static/screens/monsters.js"
    old_text = (host.folder / changed).read_bytes()
    host.folder = shutil.copytree(host.folder, tmp_path / "new")
    (host.folder / changed).write_bytes(old_text + b"window.isNew = true;")
    new = runpy.run_path(str(ROOT / "scripts/app/build.py"))["seal"](host.folder)
    for half in (None, old_text):
        host.instead[changed] = half
        assert page.evaluate(UPDATE) == "redundant"
    host.instead.clear()
    host.asked.clear()
    assert page.evaluate(UPDATE) == "installed"
    assert WASM not in host.asked
    host.stop()

    game = page.url
    page.add_init_script(WATCH_TAKE_OVER)
    page.goto(f"{host.url}/?watched")
    assert eventually(lambda: page.evaluate("window.askedWhen")) == "loaded"
    page.goto(game)
    ready(page)
    assert room(page, code) == before
    before = move(page, code)
    page.evaluate("location.hash = 'monsters'")
    expect(page.get_by_role("heading", name="Monsters")).to_be_visible()
    assert (page.evaluate(VERSION), page.evaluate("window.isNew")) == (old, None)

    with page.expect_event("load"):
        button(page, "Home").click()
    assert page.evaluate(VERSION) == new
    page.locator(".ways-back button").click()
    ready(page)
    assert room(page, code) == before
    assert page.evaluate("import('./static/screens/monsters.js').then(() => isNew)")
    assert not any(old in name for name in page.evaluate("caches.keys()"))


def test_a_snapshot_of_python_repeats_no_dice_and_a_damaged_one_is_passed_over(host, device):
    page = device()
    page.goto(f"{host.url}/")
    installed(page)
    games = []
    for damaged in (False, False, True):
        if damaged:
            page.evaluate(CUT_SNAPSHOT)
        page.reload()
        status, game = ask(page, "POST", "/page/games", OWNER, {"players": TWO})
        assert status == 201
        games.append(room(page, game["code"]))
    assert len({game["fingerprint"] for game in games}) == 3
