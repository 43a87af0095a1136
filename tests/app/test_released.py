"""What the app kept in a browser opens whole in every later release. Never change `released/`."""

import json
from base64 import b64encode
from pathlib import Path

from app.hosting import ask
from app.playing import OWNER
from page.pages import button, hurried, ready, said, visit
from playwright.sync_api import expect
from web.serving import eventually

RELEASED = Path(__file__).with_name("released")


def test_all_that_a_released_app_kept_is_there(host, device):
    page = hurried(device(service_workers="block"))
    host.instead["blank.html"] = b""
    page.goto(f"{host.url}/blank.html")
    storage = json.loads((RELEASED / "storage.json").read_text("utf-8"))
    file = b64encode((RELEASED / "games.sqlite3").read_bytes()).decode()
    page.evaluate((RELEASED / "restore.js").read_text("utf-8"), [storage, file])
    page.goto(f"{host.url}/")
    expect(page.locator(".chip")).to_have_text("Zoë")
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")

    zoe, ben = ask(page, "GET", "/page/players", OWNER)[1]["players"]
    assert [(each["name"], each["pig"]) for each in (zoe, ben)] == [("Zoë", 4), ("Ben", 1)]
    assert [rung["stars"] for rung in zoe["rungs"][:2]] == [3, 0]
    assert zoe["daily"] == {"date": "2026-12-25", "streak": 1}
    games = ask(page, "POST", "/page/games/list", OWNER, {})[1]["games"]
    assert [game["scores"] for game in games] == [[6, 2], [65, 79], [102, 53]]
    for game in games[1:]:
        assert ask(page, "GET", f"/page/games/{game['id']}/dice", OWNER)[1]["ok"]
    run = ask(page, "POST", "/page/puzzles/start", OWNER, {"name": "Zoë"})[1]
    assert (run["seed"], run["solved"]) == (4493806966621848, 3)
    (group,) = ask(page, "GET", "/page/classes", OWNER)[1]["classes"]
    sheet = ask(page, "GET", f"/page/classes/{group['id']}/csv", OWNER)[1]["text"]
    assert group["names"] == ["Cy", "Di"]
    assert "hold,,10,2,Di,10" in sheet

    button(page, "Play on").click()
    ready(page)
    expect(page.locator(".banked")).to_have_text(["6 banked", "2 banked"])
    button(page, "Roll").click()
    said(page, "Zoë rolls 1. Bust! 2 points lost.")  # The secret fixed this roll.
    expect(page.get_by_text("Not saved")).to_have_count(0)

    # The device's one bot has gone to the current player, and to nobody else.
    eventually(lambda: page.evaluate("!localStorage['pigpig.workshop']"))
    assert ask(page, "POST", "/page/workshop", OWNER, {"name": "Ben"})[1]["code"] is None
    visit(page, "workshop")
    expect(page.get_by_role("textbox")).to_contain_text("return view.turn < 10  # Zoë's")
    expect(page.locator(".step")).to_contain_text("Step 2")
