"""The app from `pigpig serve --app`: what is shared goes to the server, and all else stays."""

import json
import re
import shutil
from pathlib import Path

import pytest
from app.hosting import ask
from app.playing import OWNER, install, kept
from page.pages import button, fits, heading, hurried, ready, said, visit
from playwright.sync_api import expect
from web.serving import eventually

from pigpig.wardrobe import pig_in
from pigpig.web.build import PAGE, WORKER, read_build

RELEASED = Path(__file__).parents[1] / "page/released"
CHEF = pig_in(2, 10)  # It takes a star.
HAS_GERMAN = """async () => (await Promise.all(["json", "python.json"].map((kind) =>
    caches.match(`static/languages/de.${kind}`, { ignoreSearch: true })))).every(Boolean)"""


@pytest.fixture
def app(built_app):
    return read_build(built_app).with_rooms()


def test_a_rooms_link_seats_a_newcomer_without_python(real_server, app, device):
    real_server.restart(app=app)
    room = real_server.room("Ann", start=False, goal=5)
    page, asked = hurried(device()), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(f"{real_server.url}/#{room.code}")
    page.get_by_label("Your name").fill("Ben")
    button(page, "Join").click()
    room.until(lambda now: now["players"] == ["Ann", "Ben"])
    room.tokens.append(json.loads(page.evaluate("localStorage['pigpig.token']")))
    room.post("start", None, 0)
    heading(page, f"Room {room.code}")
    room.finish()
    expect(button(page, "Check dice")).to_be_visible()
    assert [url for url in asked if re.search("/python/|worker", url)] == []

    button(page, "Home").click()  # After that game, the other languages are fetched too.
    eventually(lambda: page.evaluate(HAS_GERMAN))
    page.context.set_offline(True)
    page.locator(".language").click()
    button(page, "Deutsch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    path = "/page/catalogue?lang=de"
    assert ask(page, "GET", path)[1]["how"] == real_server.http.get(path).json()["how"]


def test_a_browser_of_the_released_server_keeps_everything(real_server, app, device, home):
    server = real_server
    server.stop()
    for file in home.glob("games.sqlite3*"):
        file.unlink()
    shutil.copy(RELEASED / "games.sqlite3", home)
    server.start()
    stored = json.loads((RELEASED / "storage.json").read_text("utf-8"))
    owner = json.loads(stored["pigpig.token"])
    server.post("/page/players", {"name": "Zoë", "pig": CHEF}, owner)
    server.post("/page/dice/keep", {"name": "Zoë", "faces": ["bust", 9, 9, 9]}, owner)
    server.private("/page/daily/start", {"name": "Ben", "date": "2026-12-25"}, owner).finish()
    players = server.players(owner)
    assert any(player["daily"] for player in players)

    server.restart(app=app)
    page = hurried(device())
    page.goto(f"{server.url}/healthz")
    page.evaluate("old => { Object.assign(localStorage, old) }", stored)
    page.goto(server.url)
    button(page, "Play on").click()
    heading(page, "Level 2")
    assert ask(page, "GET", "/page/players", OWNER)[1]["players"] == players
    before = server.games(owner)
    visit(page, "games")
    expect(page.locator(".entry")).to_have_count(len(before))
    expect(page.locator("[href='#TBPW'], [href='#BZCS']")).to_have_count(2)

    # A room gets the device's own name, hat and dice.
    ask(page, "POST", "/page/dice/keep", OWNER, {"name": "Zoë", "faces": ["bust", 7, 7, 7]})
    visit(page, "host")
    expect(page.get_by_label("Your name")).to_have_value("Zoë")
    button(page, "Make the room").click()
    page.locator(".die-button").click()
    expect(page.locator(".kept .shelved")).to_have_count(2)
    page.locator(".kept [data-key='bust,7,7,7']").click()
    button(page, "Use this die").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    room = server.http.get(f"/api/rooms/{page.url[-4:]}").json()
    assert (room["page"]["seats"][0]["pig"], room["page"]["seats"][0]["die"]) == (
        CHEF,
        ["bust", 7, 7, 7],
    )

    kept(page)
    server.stop()
    page.goto(f"{server.url}/?offline#friends")
    expect(page.get_by_role("link", name="No network")).to_have_count(2)
    fits(page)
    visit(page, "games")
    expect(page.get_by_text("games in rooms are not listed")).to_be_visible()
    own = [game for game in before if game["status"] != "over" and not game["shared"]]
    expect(page.locator(".entries").first.locator(".entry")).to_have_count(len(own))
    visit(page, "")
    button(page, "Play on").click()
    ready(page)
    button(page, "Roll").click()
    said(page, "Zoë rolls")

    server.start()
    page.goto(server.url)
    expect(page.get_by_text("Your newer games and stars are safe in this browser")).to_be_visible()
    fits(page)
    assert server.players(owner) == players
    assert all(game in server.games(owner) for game in before if not game["shared"])


def test_an_app_of_another_version_is_updated_on_its_way_into_a_room(real_server, app, device):
    files = {path: app.files[path].replace(app.version.encode(), b"old") for path in (PAGE, WORKER)}
    real_server.restart(app=app._replace(version="old", files=app.files | files))
    page = device()
    page.goto(f"{real_server.url}/#join")
    install(page)
    real_server.restart(app=app)
    room = real_server.room("Ann", start=False)
    said_so = "addEventListener('outdated', () => setTimeout(() => {"
    said_so += "sessionStorage.said = document.body.innerText }))"
    page.context.add_init_script(said_so)
    page.goto(f"{real_server.url}/?scanned#{room.code}")
    page.get_by_label("Your name").fill("Ben")
    assert "The server has another version" in page.evaluate("sessionStorage.said")
    expect(page.locator("html")).to_have_attribute("data-rooms", app.version)
    button(page, "Join").click()
    room.until(lambda now: now["players"] == ["Ann", "Ben"])
    kept(page)


def test_a_file_host_offers_no_room(host, device):
    page = device(service_workers="block")
    for place, offered in (("friends", "Pass and play"), ("together", "One screen")):
        page.goto(f"{host.url}/#{place}")
        expect(page.get_by_role("link", name=offered)).to_be_visible()
        expect(page.get_by_text("pigpig serve")).to_have_count(1)
        assert not page.get_by_role("link", name=re.compile("room|a device|Party")).count()


def test_what_serve_refuses(pigpig, built_app, tmp_path):
    def refusal(*options):
        return pigpig("serve", "--no-open", "--port", 0, "--app", *options, status=2).stderr

    assert "localhost or an HTTPS --url" in refusal(built_app, "--url", "http://pig.example.org")
    assert "./build-app nowhere" in refusal("nowhere")
    (tmp_path / WORKER).write_text('const BUILD = {"version": "1", "first": {}, "rest": {}};')
    assert "another version" in refusal(tmp_path)
    (tmp_path / WORKER).write_text('const BUILD = {"version": "1", "first": {"a": ""}, "rest": {}}')
    assert "missing or changed" in refusal(tmp_path)
