import os
import shutil
from contextlib import ExitStack
from itertools import count

import pytest
from web.serving import PATIENCE, Server

from pigpig.record import Dice
from pigpig.service import limits, live, rooms

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")

PATIENCES = (
    "SILENT_AFTER",
    "POLLING_AWAY_AFTER",
    "DAWDLE_TIME",
    "HOST_IDLE_AFTER_GAME",
    "HOST_IDLE_IN_LOBBY",
)


@pytest.fixture
def server(home, monkeypatch, caplog):
    """A server with hasty bots and repeatable dice. An unexpected error fails the test."""
    monkeypatch.setattr(live, "BOT_PAUSE", dict.fromkeys(live.BOT_PAUSE, 0) | {"retry": 0.05})
    monkeypatch.setattr(rooms, "TICK", 0.02)
    for patience in PATIENCES:  # So that a slow machine makes nobody away.
        monkeypatch.setattr(limits, patience, limits.HOUR)
    seeds = count(1)
    monkeypatch.setattr(Dice, "fair", lambda: Dice.seeded(next(seeds))._replace(source="fair"))
    server = Server()
    yield server
    server.http.close()
    server.stop()
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def dice(server, monkeypatch):
    """Script the first faces of every game started from now on."""
    return lambda *faces: monkeypatch.setattr(Dice, "fair", lambda: Dice.seeded(1).scripted(faces))


@pytest.fixture(scope="module")
def browser():
    """Chromium: from PIGPIG_BROWSER, the PATH or Playwright's download. CI never skips it."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        named = os.environ.get("PIGPIG_BROWSER")
        names = [named] if named else [*BROWSERS, playwright.chromium.executable_path]
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            give_up = pytest.fail if named or os.environ.get("CI") else pytest.skip
            give_up("No Chromium. Set PIGPIG_BROWSER, or run: playwright install chromium")
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def phone(browser, server):
    """Open the page on a device of its own. A script error or a blocked resource fails the test."""
    faults = []

    def note(message):
        if "Content Security Policy" in message.text or "Trusted" in message.text:
            faults.append(message.text)

    def open_page(place="", url=server.url, size=(360, 640), **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"reduced_motion": "reduce", "viewport": viewport} | options
        page = contexts.enter_context(browser.new_context(**options)).new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", faults.append)
        page.on("console", note)
        page.on("request", lambda sent: url in sent.url or faults.append(sent.url))
        page.goto(f"{url}/#{place}")
        return page

    with ExitStack() as contexts:
        yield open_page
    assert not faults
