import os
import shutil
from contextlib import ExitStack

import pytest
from web.conftest import dice, server
from web.serving import PATIENCE

__all__ = ["dice", "server"]

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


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
