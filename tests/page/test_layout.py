"""Every screen, at its fullest, from 320 by 568 up."""

import pytest
from page.pages import button, fits, hurried, ready, said, seated, visit
from playwright.sync_api import expect

from pigpig.table import ladder

FAMILY = ["Grandma Rose", "Grandma Rita", "W" * 30, "Ben", "Chloe", "Dev", "Eli", "Fatima", "Hugo"]


def toast(page, text="Can't reach the game. Check the Wi-Fi and try again."):
    page.evaluate("text => import('./static/ui/notices.js').then((m) => m.toast(text))", text)


def visible_names(page, selector):
    """The letters of each name that are not cut off."""
    return page.locator(selector).evaluate_all("""tags => tags.map((tag) =>
        [...tag.children].flatMap((part) => [...part.textContent].filter((_, n) => {
            const letter = new Range();
            letter.setStart(part.firstChild, n);
            letter.setEnd(part.firstChild, n + 1);
            return letter.getBoundingClientRect().right <= part.getBoundingClientRect().right + 1;
        })).join(""))""")


def test_the_menus_fit_even_under_a_toast(server, phone):
    page = hurried(phone())
    for place, title in {
        "": "Pig Pig",
        "monsters": "Monsters",
        "host": "Make a room",
        "join": "Join a room",
        "AAAA": "Oh no!",
        "pass": "Pass and play",
    }.items():
        visit(page, place)
        expect(page.get_by_role("heading", name=title)).to_be_visible()
        toast(page)
        fits(page)
    for _ in range(7):
        button(page, "Add a player").click()
    button(page, "Add a bot").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    fits(page)
    page.get_by_role("button", name="Hexa").click()
    button(page, "Remove player 3").click()
    fits(page)

    visit(page, "")  # The check itself sees overflow and covered controls.
    expect(button(page, "Play")).to_be_visible()
    page.evaluate("document.querySelector('.tiles').style.minWidth = '400px'")
    page.evaluate("document.querySelector('.notices').style.top = 0")
    toast(page)
    with pytest.raises(AssertionError, match=r"off the side.*Mute is covered"):
        fits(page)


def test_the_largest_pad_fits_beside_ten_players(server, phone):
    players = [{"name": name} for name in (*FAMILY, "Ivy")]
    game = {"players": players, "real": True, "house": {"dice": 3, "sides": 20}}
    page = seated(phone, server.private("/page/games", game), 0)
    button(page, "20").click()
    toast(page)
    fits(page)


@pytest.mark.parametrize("count", [6, 10])
def test_a_room_fits_from_lobby_to_result(server, phone, dice, count):
    dice(6, *[2] * (count + 1))
    room = server.room(*FAMILY[: count - 1], bots=["hexa"], start=False)
    page = seated(phone, room, 0, size=(320, 568))
    page.get_by_label("Two dice").check()
    page.get_by_label("Goal").fill("30")
    page.get_by_role("switch", name="Fair starts").check()
    fits(page)
    button(page, "Start").click()
    ready(page)
    expect(page.locator(".bubble")).to_contain_text("With fair starts")
    scores = room.get()["scores"]
    assert scores[-1] > 0
    expect(page.locator(".banked")).to_have_text([f"{score} banked" for score in scores])
    expect(page.locator(".bubble")).to_contain_text("an estimated")
    expect(page.locator(".lane").last).to_contain_text("plays by an estimate")
    toast(page)
    fits(page)
    expect(page.locator(".lane:has(.you)")).to_contain_text(["Grandma Rose"])
    rose, rita, *_ = visible_names(page, ".lane .name-tag")
    assert (rose[-4:], rita[-4:]) == ("Rose", "Rita")
    page.set_viewport_size({"width": 768, "height": 1024})
    assert visible_names(page, ".lane .name-tag")[:2] == FAMILY[:2]

    button(page, "Roll").click()
    said(page, "This turn: 4")
    button(page, "Hint").click()
    button(page, "Why?").click()
    expect(page.locator(".bubble")).to_contain_text("(an estimate)")

    room.finish()
    expect(button(page, "Review")).to_be_visible()
    fits(page)


def test_the_champions_ending_fits_with_its_review_and_dice(server, phone, monkeypatch):
    monkeypatch.setattr(ladder, "check_unlocked", lambda rungs, level: None)
    challenge = {"name": "Grandma Rose", "level": 5}
    games = (server.private("/page/challenges", challenge) for _ in range(20))
    page = seated(phone, next(room for room in games if room.finish()["winner"] == 0), 0)
    expect(page.locator(".story")).to_contain_text("All hail Grandma Rose")
    expect(page.locator(".podium .character")).to_have_count(6)
    fits(page)
    for name, part in (("Review", ".pin"), ("Check dice", ".verdict")):
        button(page, name).click()
        expect(page.locator(part).first).to_be_visible()
        fits(page)
        button(page, "Close").click()
