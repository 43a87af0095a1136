"""Driving the page as a player does, and checking what a screen looks like."""

import json
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from web.serving import Room

AXE = Axe().axe_script
LAYOUT_FAULTS = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
SIZES = [(320, 568), (360, 560), (390, 844), (568, 320), (768, 1024), (1366, 650)]


HURRY = """if (!window.hurried) {
    const [later, now] = [setTimeout, performance.now.bind(performance)];
    window.hurried = true;
    window.setTimeout = (action, ms = 0) => later(action, ms < 1400 ? ms / 20 : ms);
    performance.now = () => window.stoppedAt ?? 20 * now();
}"""


def hurried(page):
    """Shorten the pauses that are there for people's eyes and fingers. Toasts stay as long."""
    page.context.add_init_script(HURRY)
    page.evaluate(HURRY)
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def ready(page):
    expect(button(page, "Roll")).to_have_attribute("aria-disabled", "false")


def said(page, text):
    expect(page.get_by_role("log")).to_contain_text(text)


def visit(page, place):
    """Go to a screen without loading the page again."""
    page.evaluate("place => location.hash = place", place)


def heading(page, name):
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def double_tap(page, first, second):
    """Tap a control, and 400 ms later the one that has come. The page must be `hurried`.

    The page's clock is set by hand, so the gap is the same on a slow machine.
    """
    first.hover()
    page.evaluate("window.stoppedAt = performance.now()")
    page.mouse.down()
    page.mouse.up()
    expect(second).to_be_visible()
    page.evaluate("stoppedAt += 400; new Promise((done) => setTimeout(done, 1000))")
    box = second.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.evaluate("delete window.stoppedAt")


def tap_steadily(page, gap, *controls):
    """Tap each control `gap` ms after the last, whether or not the page is ready for it.

    The page must be `hurried`. From then on its clock moves only by hand.
    """
    for control in controls:
        box = control.bounding_box()
        later = "gap => { window.stoppedAt = performance.now() + gap }"
        page.evaluate(later, gap)
        page.evaluate("new Promise((done) => setTimeout(done, 1399))")  # Guards look at the clock.
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def moves_in(room):
    """The room's moves so far, as "roll 4" and "hold"."""
    events = [event for event in room.get()["events"] if event["event"] not in ("start", "win")]
    return [" ".join(map(str, [event["event"], *event.get("dice", ())])) for event in events]


def room_of(server, page):
    page.wait_for_url(re.compile("#[0-9A-Z]+$"))
    code, seats = page.url.rpartition("#")[2], page.evaluate("localStorage['pigpig.seats']")
    (seat,) = (seat for seat in json.loads(seats) if seat["code"] == code)
    return Room(server, code, [seat["token"]] * 10)


def seated(phone, room, seat, hurry=True, **options):
    page = hurried(phone(**options)) if hurry else phone(**options)
    id = room.get()["page"]["seats"][seat]["id"]
    seats = json.dumps([{"code": room.code, "token": room.tokens[seat], "id": id}])
    page.evaluate("seats => localStorage['pigpig.seats'] = seats", seats)
    visit(page, room.code)
    return page


def fits(page):
    """At every size, nothing overflows and no control is covered or out of reach."""
    size, faults = page.viewport_size, {}
    expect(page.locator("[data-guarded]")).to_have_count(0)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        if found := page.evaluate(f"() => {{ {LAYOUT_FAULTS}; return layoutFaults(); }}"):
            faults[width, height] = found
    page.set_viewport_size(size)
    assert not faults, faults


def accessible(page):
    """No axe violation by day or by night."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    for scheme, only in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
        page.emulate_media(color_scheme=scheme)
        found = page.evaluate("only => axe.run(only).then(result => result.violations)", only)
        assert [(v["id"], [node["html"] for node in v["nodes"]]) for v in found] == []
