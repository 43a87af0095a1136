"""What the app stores: after a kill, between two tabs, and with no room."""

from contextlib import suppress

import psutil
from app.hosting import ask
from app.playing import OWNER, finish, move, new_game, room
from page.conftest import launch_options
from page.pages import button, fits, ready
from playwright.sync_api import Error, expect
from web.serving import PATIENCE

# Plays as fast as it can, and logs each state that the page is given.
DRUM = """([code, token]) => void import("./static/net/transport.js").then(({ call, Feed }) =>
    new Feed(code, token, { room({ seq, turn }) {
        console.log(`shown ${seq}`);
        const body = { seq, move: turn < 20 ? "roll" : "hold" };
        call("POST api/rooms/{code}/moves", { code, token, body });
    }}))"""

# Moves at an agreed instant, and gives the status.
RACE = """([path, token, body, at]) => {
    window.raced = import("./static/app/python.js").then(async ({ ask }) => {
        await new Promise((go) => setTimeout(go, at - Date.now()));
        return (await ask("call", "POST", path, token, JSON.stringify(body))).status;
    });
}"""


def test_every_move_that_was_shown_survives_a_killed_browser(browser, host, tmp_path):
    def launch():
        chromium = browser.browser_type
        options = launch_options(chromium) | {"service_workers": "block"}
        context = chromium.launch_persistent_context(tmp_path / "profile", **options)
        context.set_default_timeout(1000 * PATIENCE)
        context.pages[0].goto(f"{host.url}/")
        return context.pages[0]

    page, shown = launch(), []
    code = new_game(page, goal=10_000)
    page.on("console", lambda said: shown.append(int(said.text.removeprefix("shown "))))
    own = psutil.Process().children(recursive=True)
    doomed = [p for p in own if str(tmp_path / "profile") in " ".join(p.cmdline())]
    with page.expect_console_message(lambda said: said.text == "shown 60"):
        page.evaluate(DRUM, [code, OWNER])
    for process in doomed:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(doomed[:1], PATIENCE)
    with suppress(Error):
        page.context.close()

    page = launch()
    with page.context:
        now = room(page, code)
        assert now["seq"] >= max(shown)
        assert move(page, code)["seq"] == now["seq"] + 1


def test_two_tabs_cannot_fork_a_game(host, device):
    one = device(service_workers="block")
    one.goto(f"{host.url}/")
    two = one.context.new_page()
    two.goto(f"{host.url}/")
    expect(button(two, "Play")).to_be_visible()
    assert ask(two, "POST", "/page/games/list", OWNER, {})[1]["games"] == []
    code = new_game(one, goal=1000)
    two.evaluate("code => location.hash = code", code)
    ready(two)

    for _ in range(8):
        seq, at = room(one, code)["seq"], one.evaluate("Date.now() + 100")
        for tab, choice in ((one, "roll"), (two, "hold")):
            body = {"seq": seq, "move": choice}
            tab.evaluate(RACE, [f"/api/rooms/{code}/moves", OWNER, body, at])
        assert sorted(tab.evaluate("raced") for tab in (one, two)) == [200, 409]
        assert room(one, code) == room(two, code)

    while not any((now := move(one, code))["scores"]):
        pass
    expect(two.locator(".banked")).to_have_text([f"{score} banked" for score in now["scores"]])

    # Changes that do not clash are both kept.
    at = one.evaluate("Date.now() + 100")
    for tab, name in ((one, "Cy"), (two, "Di")):
        tab.evaluate(RACE, ["/page/players", OWNER, {"name": name}, at])
    assert [tab.evaluate("raced") for tab in (one, two)] == [200, 200]
    players = ask(one, "GET", "/page/players", OWNER)[1]["players"]
    assert {"Cy", "Di"} <= {player["name"] for player in players}


def test_a_full_store_gets_a_warning_and_catches_up_later(host, device):
    page = device(service_workers="block")
    tools, origin = page.context.new_cdp_session(page), f"http://127.0.0.1:{host.port}"
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page.goto(f"{host.url}/")
    code = new_game(page)
    expect(page.get_by_text("Not saved")).to_be_visible()
    fits(page)
    for _ in range(20):
        move(page, code)

    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    now = move(page, code)
    expect(page.get_by_text("Not saved")).to_have_count(0)
    page.reload()
    assert room(page, code) == now


def test_a_forbidden_store_gets_a_warning_and_play_goes_on(host, device):
    refuse = b"indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };"
    host.instead["static/app/store.js"] = refuse + host.content("/some/where/static/app/store.js")
    page = device(service_workers="block")
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw 0; } })")
    page.goto(f"{host.url}/")
    expect(page.get_by_text("Not saved")).to_be_visible()
    finish(page, new_game(page, goal=10))
    button(page, "Review").click()
    expect(page.get_by_role("img", name="chance of winning")).to_be_visible()


def test_a_bot_that_cannot_be_stored_is_not_lost_in_silence(host, device):
    page, old = device(service_workers="block"), '{"code": "# From a release", "done": 1}'
    tools, origin = page.context.new_cdp_session(page), f"http://127.0.0.1:{host.port}"
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page.add_init_script(f"if (self === top) localStorage['pigpig.workshop'] = `{old}`")
    page.goto(f"{host.url}/#workshop")
    code, warning = page.get_by_role("textbox"), page.get_by_text("Your code is not saved")
    expect(code).to_have_text("# From a release")
    code.fill("# Mine")
    expect(warning).to_be_visible()
    assert page.evaluate("localStorage['pigpig.workshop']") == old
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")

    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    code.fill("# Mine, with room")
    expect(warning).to_have_count(0)
    page.reload()
    assert ask(page, "POST", "/page/workshop", OWNER, {"name": "Piggy"})[1] == {
        "code": "# Mine, with room",
        "done": 1,
    }
