"""Playing in the app, past the forms that other tests cover."""

from app.hosting import SETTLED, ask
from page.pages import ready
from web.serving import eventually

OWNER = "this-device"
TWO = [{"name": "Ann"}, {"name": "Ben"}]


def new_game(page, **options):
    """Start a game and go to it. Returns its code."""
    status, game = ask(page, "POST", "/page/games", OWNER, {"players": TWO, **options})
    assert status == 201, game
    page.evaluate("code => location.hash = code", game["code"])
    ready(page)
    return game["code"]


def room(page, code):
    return ask(page, "GET", f"/api/rooms/{code}")[1]


def move(page, code):
    """Make one move, and return the room."""
    now = room(page, code)
    body = {"seq": now["seq"], "move": "roll" if now["turn"] < 20 else "hold"}
    status, after = ask(page, "POST", f"/api/rooms/{code}/moves", OWNER, body)
    assert status == 200, after
    return after


def finish(page, code):
    while (now := move(page, code))["status"] != "over":
        pass
    return now


def installed(page):
    eventually(lambda: page.evaluate(SETTLED) or page.wait_for_timeout(200))


def kept(page):
    """The service worker takes over only once every file has come, and matches its hash."""
    eventually(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))


def install(page):
    """From a room's screen, which saves waiting for Python."""
    page.evaluate("void navigator.serviceWorker.register('service-worker.js')")
    kept(page)
