"""A test marked `both` runs against the server and the built app, and one marked `app` against
the app alone. There, `server` is an `App`, and every `phone` is a device with a Python of its own.
`both(slow="app")` leaves the run against the app to `-m slow`.
"""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urljoin

import pytest
from app.hosting import App, build
from filelock import FileLock
from web.conftest import dice
from web.conftest import server as real_server
from web.serving import PATIENCE

__all__ = ["dice", "real_server"]

BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser"]  # The first is the quickest.
BROWSERS += ["google-chrome", "google-chrome-stable", "chrome"]
FAULTS = ("Content Security Policy", "Trusted", "Traceback")


def pytest_configure(config):
    config.addinivalue_line("markers", "both(slow=None): runs against the server and the app")
    config.addinivalue_line("markers", "app: runs against the app alone")


def pytest_generate_tests(metafunc):
    for marker, hosts in (("both", ["server", "app"]), ("app", ["app"])):
        if found := metafunc.definition.get_closest_marker(marker):
            marks = {found.kwargs.get("slow"): pytest.mark.slow}
            cases = [pytest.param(host, marks=marks.get(host, ())) for host in hosts]
            metafunc.parametrize("served_by", cases)


def give_up(reason):
    """CI skips nothing."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def built_app(run_folder):
    """The app's folder: built once for all of a run's processes, or named by PIGPIG_APP."""
    if named := os.environ.get("PIGPIG_APP"):
        return Path(named)
    if not shutil.which("node"):
        give_up("No Node.js, which building the app needs.")
    folder = run_folder / "built-app"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            result = build(folder)
            assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture(scope="module")
def browser():
    """Chromium: from PIGPIG_BROWSER, the PATH or Playwright's download."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options(playwright.chromium))
        yield browser
        browser.close()


def launch_options(chromium):
    named = os.environ.get("PIGPIG_BROWSER")
    names = [named] if named else [*BROWSERS, chromium.executable_path]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        reason = "No Chromium. Set PIGPIG_BROWSER, or run: playwright install chromium"
        (pytest.fail if named else give_up)(reason)
    # No test lasts long enough to gain from optimised WebAssembly.
    return {"executable_path": path, "args": ["--js-flags=--liftoff-only"]}


@pytest.fixture
def served_by():
    return "server"


@pytest.fixture
def server(served_by, real_server, request):
    if served_by == "server":
        real_server.in_app = False
        yield real_server
    else:
        app = App(request.getfixturevalue("built_app"))
        yield app
        app.stop()


@pytest.fixture
def phone(browser, server):
    """Open the page on a device of its own. A script error or a blocked resource fails the test."""
    faults, unclaimed = [], []

    def note(message):
        if any(words in message.text for words in FAULTS):
            faults.append(message.text)

    def open_page(place="", url=server.url, size=(360, 640), script="", **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"reduced_motion": "reduce", "viewport": viewport} | options
        if unclaimed:  # The test's script has begun on this device already.
            page = unclaimed.pop()
            page.set_viewport_size(viewport)
            page.emulate_media(reduced_motion=options["reduced_motion"])
        else:
            # A service worker would refuse the app's rigged files.
            options = {"service_workers": "block"} | options
            page = contexts.enter_context(browser.new_context(**options)).new_page()
            page.set_default_timeout(1000 * PATIENCE)
            page.on("pageerror", faults.append)
            page.on("console", note)
            origin = urljoin(url, "/")
            page.on("request", lambda sent: origin in sent.url or faults.append(sent.url))
        if script:
            page.context.add_init_script(script)
        page.goto(f"{url}/#{place}")
        server.page = page
        return page

    server.open_page = lambda: unclaimed.append(open_page())
    with ExitStack() as contexts:
        yield open_page
    assert not faults
