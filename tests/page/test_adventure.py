"""The adventure on the page, and its routes."""

import json

import pytest
from adventure.runs import over_http
from page.pages import accessible, button, fits, hurried, ready
from playwright.sync_api import expect
from web.serving import bearer

EASY, HARD = (f"v1-{level}-plain-{'7' * 64}" for level in (1, 3))


@pytest.mark.both(slow="app")
def test_a_friends_run_survives_reloads_and_ends_with_the_truth(phone, served_by):
    page = hurried(phone(f"adventure/{HARD}"))

    def looks_right():
        if served_by == "server":
            fits(page)
            accessible(page)

    button(page, "Start").click()
    expect(page.locator(".trade")).to_have_count(3)
    offers = page.locator(".trades").inner_text()
    if served_by == "server":  # The app is slow to start, so it is reloaded only once.
        page.reload()
    assert page.locator(".trades").inner_text() == offers
    page.locator(".trade").first.click()
    die = page.locator(".mine .laid").get_attribute("aria-label")
    looks_right()
    button(page, "Trade").click()
    ready(page)
    expect(page.locator(".lane .laid").first).to_have_attribute("aria-label", die)
    button(page, "Roll").click()
    expect(page.locator(".points")).not_to_have_text("0")
    points = page.locator(".points").inner_text()
    page.reload()
    expect(page.locator(".points")).to_have_text(points)
    looks_right()
    button(page, "Hurry").click()
    page.evaluate(  # Holding at once loses every heart.
        """setInterval(() => document.querySelector(
            ".controls:not([data-guarded]) :is(.hold[aria-disabled=false], .fought button)",
        )?.click(), 20)"""
    )
    expect(page.get_by_role("heading", name="Wibble stopped you this time.")).to_be_visible()
    expect(page.locator(".stop:enabled")).to_have_count(1)
    expect(page.locator(".verdict")).to_have_text("Nobody changed the dice.")
    looks_right()
    page.locator(".stop").first.click()
    expect(page.locator(".worth")).to_have_count(4)
    button(page, "Close").click()
    button(page, "Share").click()
    expect(page.locator(".to-paste")).to_contain_text(f"/#adventure/{HARD}")


def test_a_run_is_its_browsers_own_takes_each_step_once_and_hides_the_truth(server):
    def get(part, token="me"):
        return server.http.get(path + part, headers=bearer(token))

    server.post("/page/adventures", {"name": "Ann", "starter": "saver"}, "me", status=400)
    id = server.post("/page/adventures", {"name": "Ann", "link": EASY}, "me")["id"]
    path = f"/page/adventures/{id}"
    assert [get(part).status_code for part in ("", "/end", "/truth")] == [200, 409, 409]
    assert get("", "another").status_code == 404
    server.post(f"{path}/move", {"seq": 1, "move": "roll"}, "me", status=409)
    server.post(f"{path}/trade", {"seq": 1, "choice": 3}, "me", status=400)
    server.post(f"{path}/trade", {"seq": 1, "choice": 0}, "me")
    server.post(f"{path}/trade", {"seq": 1, "choice": 1}, "me", status=409)
    server.post(f"{path}/move", {"seq": 2}, "me", status=409)
    own = server.post("/page/adventures", {"name": "Ann"}, "me")["id"]
    for link, going in ((None, [own, id]), (EASY, [id]), (HARD, [])):
        camp = server.post("/page/adventures/camp", {"name": "Ann", "link": link}, "me")
        assert [run["id"] for run in camp["going"]] == going
    answers = list(over_http(server, id, "me"))
    assert "7" * 64 not in json.dumps(answers)
    assert (answers[-1]["beaten"], get("/end").json()["code"]) == (5, EASY)
    assert len(get("/truth").json()["fights"]) == 5
    assert server.post("/page/adventures/camp", {"name": "Ann"}, "me")["starters"][1]["locked"]
