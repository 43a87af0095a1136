"""The app in a learning system's frame, and on an iPad."""

from app.playing import finish, new_game
from page.pages import button
from playwright.sync_api import expect

IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Safari/605.1.15"

# As on iOS 18, a small module that uses wasm-gc is the end of the worker.
CRASHING = b"""
const [Usual, compile] = [WebAssembly.Module, WebAssembly.compile];
const crash = (bytes) => new Uint8Array(bytes).includes(0xfb) && postMessage({ kind: "failed" });
WebAssembly.compile = (bytes) => (crash(bytes), compile(bytes));
const construct = (_, [bytes]) => (crash(bytes), new Usual(bytes));
WebAssembly.Module = new Proxy(Usual, { construct });
"""


def test_an_ipad_that_calls_itself_a_mac_does_without_wasm_gc(host, device):
    host.instead["static/app/store.js"] = CRASHING + host.content("/some/where/static/app/store.js")
    page = device(service_workers="block", user_agent=IPAD)
    page.goto(f"{host.url}/")
    assert finish(page, new_game(page, goal=5))["status"] == "over"

    page = device(service_workers="block")  # Any other browser does use it.
    page.goto(f"{host.url}/")
    button(page, "Play").click()
    expect(page.get_by_role("alert")).to_contain_text("has not finished loading")


def test_a_framed_app_has_a_link_to_its_own_tab(host, device):
    host.instead["course.html"] = b'<iframe src="./" width="340" height="600"></iframe>'
    host.instead["python/game.bin"] = None  # The link must not wait for Python.
    page = device(service_workers="block")
    page.goto(f"{host.url}/course.html")
    with page.context.expect_page() as opened:
        page.frame_locator("iframe").get_by_role("link", name="its own tab").click()
    expect(button(opened.value, "Play")).to_be_visible()
    assert opened.value.url == f"{host.url}/"
    expect(opened.value.get_by_role("link", name="its own tab")).to_have_count(0)
