from contextlib import ExitStack

import pytest
from app.hosting import FileHost
from page.conftest import browser, built_app, real_server
from web.serving import PATIENCE

__all__ = ["browser", "built_app", "real_server"]


@pytest.fixture
def host(built_app):
    """The app just as it was built, on a file host."""
    host = FileHost(built_app)
    yield host
    host.stop()


@pytest.fixture
def device(browser):
    """Gives a new device's first tab. A script error fails the test."""
    faults = []

    def first_tab(**options):
        options = {"reduced_motion": "reduce", "viewport": {"width": 360, "height": 640}} | options
        context = contexts.enter_context(browser.new_context(**options))
        context.set_default_timeout(1000 * PATIENCE)
        context.on("weberror", lambda error: faults.append(error.error))
        return context.new_page()

    with ExitStack() as contexts:
        yield first_tab
    assert not faults
