"""A day alone: the daily game, a run of puzzles, the chart and a new coat."""

import re
from datetime import UTC, datetime

import pytest
from page.pages import accessible, button, fits, hurried, room_of
from playwright.sync_api import expect

from pigpig import Game, solve
from pigpig.table.puzzles import RULES


def tap(page, name):
    page.get_by_role("link", name=name).click()


def looks_right(page, server):
    """The layout is the same on both hosts, so it is checked on one."""
    if not server.in_app:
        fits(page)
        accessible(page)


def best_move(page):
    question = page.locator(".ways").get_attribute("aria-label")
    banked, turn, rival = map(int, re.findall(r"\d+", question))
    return solve(RULES).odds(Game.new(RULES, scores=(banked, rival), turn=turn)).best.title()


@pytest.mark.both(slow="app")
def test_a_day_alone(server, phone):
    page = hurried(phone(timezone_id="Pacific/Auckland"))
    page.clock.set_fixed_time(datetime(2026, 12, 24, 20, tzinfo=UTC))  # There, it is the 25th.
    tap(page, "Today")
    expect(page.locator(".twist")).to_contain_text("A 6 is worth 12 points.")
    looks_right(page, server)
    button(page, "How to play").click()
    expect(page.get_by_role("dialog")).to_contain_text("Rolling 6 adds 12 points.")
    button(page, "Close").click()
    button(page, "Play").click()
    room = room_of(server, page)
    button(page, "Home").click()
    expect(button(page, "Play on")).to_be_visible()
    tap(page, "Today")
    expect(page.locator(".twist")).to_be_visible()
    button(page, "Play on").click()
    assert room_of(server, page).code == room.code
    room.finish()
    expect(page.locator(".told")).to_contain_text("You ")
    expect(page.locator(".story")).to_contain_text("it is best to hold at 27 at the start")
    button(page, "Streak and share").click()
    expect(page.locator(".shared")).to_have_text(re.compile("Pig Pig 2026-12-25, .* 1 day.$"))
    looks_right(page, server)
    button(page, "Share").click()
    expect(page.get_by_role("alert")).to_contain_text("Copied")

    button(page, "Home").click()
    expect(page.get_by_role("link", name="Today")).to_contain_text("done, streak 1")
    tap(page, "Puzzles")
    for solved in range(1, 4):
        expect(button(page, "Roll")).to_be_visible()
        button(page, best_move(page)).click()
        expect(page.locator(".run")).to_contain_text(f"{solved} in a row")
        expect(button(page, "Next")).to_be_focused()
        button(page, "Next").click()
    if not server.in_app:
        page.reload()
    expect(button(page, "Roll")).to_be_visible()
    looks_right(page, server)
    page.keyboard.press({"Roll": "h", "Hold": "r"}[best_move(page)])
    expect(page.locator(".talk")).to_contain_text("3 in a row: your best run yet!")
    page.get_by_text("The chances").click()
    expect(page.get_by_text("against perfect play")).to_be_in_viewport()
    looks_right(page, server)

    button(page, "Home").click()
    tap(page, "My things new")
    expect(page.get_by_role("link", name="Progress")).to_be_visible()
    expect(page.get_by_role("link", name="Build a monster")).to_have_count(int(server.in_app))
    looks_right(page, server)
    tap(page, "Progress")
    page.get_by_text("The figures").click()
    expect(page.get_by_text("Finish 9 more games")).to_be_visible()
    expect(page.locator(".by-game rect")).to_have_count(2)
    looks_right(page, server)
    page.go_back()
    tap(page, "My pig new")
    expect(page.locator(".coat:has(.badge)")).to_have_attribute("title", "Toffee")
    page.get_by_role("button", name="Gold").click()
    expect(page.get_by_role("alert")).to_contain_text("win 15 stars")
    button(page, "Toffee").click()
    expect(button(page, "Toffee")).to_have_attribute("aria-pressed", "true")
    looks_right(page, server)
    button(page, "Home").click()
    expect(page.locator(".chip .character")).to_have_css("color", "rgb(217, 162, 115)")
    expect(page.locator(".badge")).to_be_empty()
    tap(page, "Friends")
    expect(page.locator(".doors a")).to_have_count(2 if server.in_app else 4)
    looks_right(page, server)
