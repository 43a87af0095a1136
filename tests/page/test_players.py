"""The page's players, and the list of their games."""

import json
import re
import shutil
from pathlib import Path

import pytest
from page.pages import (
    accessible,
    button,
    fits,
    heading,
    hurried,
    ready,
    room_of,
    visit,
)
from playwright.sync_api import expect
from web.serving import Room

from pigpig.service import limits

RELEASED = Path(__file__).with_name("released")  # What the first release left on both sides.


def switch_to(page, name):
    page.get_by_role("link", name="change player").click()
    page.locator(".entry", has_text=name).click()
    expect(page.locator(".chip")).to_have_text(name)


def entries(page):
    visit(page, "games")
    heading(page, "Games")
    return page.locator(".entry")


@pytest.mark.both(slow="app")
def test_a_family_shares_a_device_and_nobody_loses_a_game(server, phone):
    page = hurried(phone("players"))
    for name in ("\u2800", "Ben", "Ann"):
        page.get_by_label("New player").fill(name)
        button(page, "Add").click()
        if name.isalpha():
            expect(page.locator("[aria-current=true] bdi")).to_have_text(name)
        else:
            expect(page.get_by_role("alert")).to_contain_text("name")
            expect(page.locator("[aria-current=true] bdi")).to_have_text("Piggy")
    accessible(page)
    fits(page)
    visit(page, "pass")
    button(page, "Start").click()
    family = room_of(server, page)
    page.go_back()
    heading(page, "Who is playing?")
    visit(page, "monsters")
    page.get_by_role("button", name="Wibble").click()
    anns = room_of(server, page)
    heading(page, "Level 1")
    page.go_back()
    page.get_by_role("button", name="Wibble").click()
    assert room_of(server, page).code == anns.code

    button(page, "Home").click()
    expect(page.locator(".badge")).to_have_text("2 waiting")
    switch_to(page, "Ben")
    expect(page.locator(".badge")).to_have_text("1 waiting")
    button(page, "Play on").click()  # The game that he is in, never Ann's.
    assert room_of(server, page).code == family.code
    visit(page, "monsters")
    page.get_by_role("button", name="Wibble").click()
    assert room_of(server, page).get()["players"] == ["Ben", "Wibble"]

    button(page, "Home").click()
    won = anns.finish()["winner"] == 0
    listed = entries(page)
    expect(listed).to_contain_text(["Ben 0", "Ann 0, Ben 0", f"{'Ann' if won else 'Wibble'} won"])
    expect(listed.last).to_contain_text("new")
    accessible(page)
    fits(page)
    button(page, "Give up the game of Ben and Wibble").click()
    button(page, "Give up").click()
    expect(listed).to_have_count(2)
    listed.last.click()
    for name, part in (("Review", ".chart"), ("Check dice", ".verdict")):
        button(page, name).click()
        expect(page.locator(part)).to_be_visible()
        button(page, "Close").click()
    expect(entries(page).last).not_to_contain_text("new")


def test_play_on_and_what_follows_a_result_are_the_current_players_own(server, phone):
    page = hurried(phone("players"))
    for name in ("Cy", "Ann"):
        page.get_by_label("New player").fill(name)
        button(page, "Add").click()
        expect(page.locator("[aria-current=true] bdi")).to_have_text(name)
    visit(page, "")
    button(page, "Play").click()
    anns = room_of(server, page)
    visit(page, "pass")
    for number, name in enumerate(("Mum", "Dad"), 1):
        page.get_by_label(f"Player {number}'s name").fill(name)
    button(page, "Start").click()
    parents = room_of(server, page)
    button(page, "Home").click()
    button(page, "Play on").click()
    assert room_of(server, page).code == anns.code
    button(page, "Home").click()
    switch_to(page, "Cy")
    expect(button(page, "Play")).to_be_visible()
    fits(page)
    button(page, "Back to the game of Mum and Dad").click()
    assert room_of(server, page).code == parents.code

    visit(page, f"result/{anns.finish()['page']['game']}")
    expect(page.locator(".next-steps button")).to_have_text(["Switch to Ann"])
    button(page, "Switch to Ann").click()
    button(page, "Check dice").click()
    page.get_by_role("button", name="Swap dice").click()
    room_of(server, page)
    expect(entries(page).first).to_contain_text("Practice · Swapped dice")
    expect(page.locator(".entry", has_text="Level 1")).to_have_count(1)
    visit(page, "monsters")
    heading(page, "Monsters")
    page.set_viewport_size({"width": 568, "height": 320})
    for portrait in page.locator(".portrait, .plate").all():
        expect(portrait).to_be_in_viewport(ratio=0.99)


def test_piggy_takes_a_name_in_the_middle_of_a_game(server, phone):
    page = hurried(phone(size=(320, 568)))
    button(page, "Play").click()
    room = room_of(server, page)
    visit(page, "players")
    button(page, "Rename").click()
    page.get_by_label("Your name").fill("Wibble")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Two players are called Wibble")
    page.get_by_label("Your name").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.locator(".entry bdi")).to_have_text(["Ann"])
    button(page, "Home").click()
    button(page, "Play on").click()
    assert room_of(server, page).code == room.code
    expect(page.locator(".lane").first).to_contain_text("Ann")


def test_an_old_daily_game_has_its_date_and_can_be_shared_or_given_up(server, phone):
    page, rooms = hurried(phone()), []
    for day in (3, 4):
        page.clock.set_fixed_time(f"2027-03-0{day}T23:59")
        visit(page, "daily")
        heading(page, "Today")
        button(page, "Play").click()
        rooms.append(room_of(server, page))
    button(page, "Home").click()
    expect(button(page, "Play on")).to_be_visible()
    expect(entries(page)).to_contain_text(["Daily game of Mar 4", "Daily game of Mar 3"])
    page.get_by_role("button", name="Give up the game").click()  # Today's has no such button.
    button(page, "Give up").click()
    expect(page.locator(".entry")).to_contain_text(["Mar 4"])

    page.clock.set_fixed_time("2027-03-05T00:01")
    button(page, "Home").click()
    expect(button(page, "Play")).to_be_visible()
    rooms[1].finish()
    visit(page, rooms[1].code)
    button(page, "Streak and share").click()
    expect(page.locator(".shared")).to_contain_text(re.compile("2027-03-04.*Streak: 1 day"))
    button(page, "Today's game").click()
    heading(page, "Today")
    expect(page.locator(".streak")).to_contain_text("makes it 2")


def test_the_front_page_outlasts_another_tab_a_dead_server_and_lost_storage(server, phone):
    page = hurried(phone())
    button(page, "Play").click()
    code = room_of(server, page).code
    page.route(re.compile("/(page|api)/"), lambda route: route.abort())
    page.goto(server.url)
    expect(page.get_by_role("status")).to_contain_text("Offline")
    button(page, "Play on").click()
    page.unroute_all()
    heading(page, "Level 1")
    assert page.url.endswith(code)

    page.goto(server.url)
    page.wait_for_load_state("networkidle")
    page.evaluate("localStorage.clear()")  # As Safari does after a week.
    page.reload()
    expect(button(page, "Play on")).to_be_visible()

    tab = page.context.new_page()
    tab.goto(f"{server.url}/#players")
    tab.get_by_label("New player").fill("Cy")
    button(tab, "Add").click()
    expect(page.locator(".chip")).to_have_text("Cy")
    button(page, "Play").click()
    assert room_of(server, page).get()["players"][0] == "Cy"


def test_a_browser_of_the_first_release_keeps_its_ladder_and_every_seat(
    server, phone, home, monkeypatch
):
    monkeypatch.setattr(limits, "SWEEP_EVERY", limits.HOUR)  # By now its rooms have long been idle.
    server.stop()
    for file in home.glob("games.sqlite3*"):
        file.unlink()
    shutil.copy(RELEASED / "games.sqlite3", home)
    server.start()
    stored = json.loads((RELEASED / "storage.json").read_text("utf-8"))
    page = hurried(phone("AAAA"))
    heading(page, "Oh no!")
    page.context.clear_cookies()
    page.evaluate("old => { localStorage.clear(); Object.assign(localStorage, old); }", stored)
    page.goto(server.url)
    expect(page.locator(".chip")).to_have_text("Zoë")
    button(page, "Play on").click()
    heading(page, "Level 2")
    visit(page, "monsters")
    expect(page.locator(".rung[aria-disabled=false]")).to_have_count(2)
    expect(page.get_by_role("img", name=re.compile("[123] of 3 stars"))).to_have_count(1)
    visit(page, "players")
    expect(page.locator(".entry bdi")).to_have_text(["Ben", "Zoë"])

    seats = json.loads(stored["pigpig.seats"])
    expect(entries(page)).to_have_count(len(seats))
    going = [seat for seat in seats if Room(server, seat["code"], []).get()["status"] != "over"]
    assert len(going) == 5
    for seat in going:
        room = Room(server, seat["code"], [])
        entries(page).and_(page.locator(f"[href='#{room.code}']")).click()
        if room.get()["status"] == "waiting":
            expect(button(page, "Start")).to_be_visible()
        else:
            ready(page)
