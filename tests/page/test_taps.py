"""A tap counts, or is seen to be refused."""

import json

from page.pages import button, hurried, moves_in, said, seated, tap_steadily, visit
from page.test_solo import best_move
from page.test_together import join, press, room_on, shows
from playwright.sync_api import expect
from web.serving import eventually

PAIR = [{"name": "Ann"}, {"name": "Ben"}]
# Notes each control that is shown to refuse a tap, and each element that is guarded.
WATCH = """window.seen = { "data-refused": [], "data-guarded": [] };
new MutationObserver((changes) => {
    for (const { target, attributeName, oldValue } of changes)
        if (oldValue === null) seen[attributeName].push(target.ariaLabel ?? target.textContent);
}).observe(document, {
    subtree: true, attributeFilter: Object.keys(seen), attributeOldValue: true,
});
"""


def refused(page):
    return page.evaluate("seen['data-refused'].splice(0)")


def faces(page, digits):
    return [button(page, digit) for digit in digits]


def real_game(server, phone, **game):
    room = server.private("/page/games", {"players": PAIR, "real": True} | game)
    page = seated(phone, room, 0)
    page.evaluate(WATCH)
    return room, page


def test_real_dice_count_in_order_however_they_are_tapped(server, phone):
    room, page = real_game(server, phone)
    tap_steadily(page, 400, *faces(page, "2344"))
    expect(page.locator(".pot")).to_have_text("9 this turn")
    assert refused(page) == ["4"]

    late = []
    page.route("**/enter", lambda route: late.append(route), times=1)
    tap_steadily(page, 1000, *faces(page, "155"))
    late[0].continue_()
    expect(page.locator(".pot")).to_have_text("10 this turn")
    tap_steadily(page, 1000, button(page, "Hold"), button(page, "6"))
    said(page, "Ann rolls 6.")
    tap_steadily(page, 1000, button(page, "Take back"), button(page, "2"))
    said(page, "Ann rolls 2. This turn: 2.")
    assert (room.get()["scores"], room.get()["turn"], refused(page)) == ([0, 10], 2, [])

    page.route("**/enter", lambda route: late.append(route), times=1)
    tap_steadily(page, 1000, *faces(page, "34"))
    late[1].abort()  # The 4 must not take the place of the 3.
    expect(page.get_by_role("alert")).to_contain_text("No answer came")
    assert (room.get()["turn"], refused(page)) == (2, ["What was rolled"])


def test_pairs_stay_pairs_and_take_back_goes_one_step(server, phone):
    room, page = real_game(server, phone, house={"dice": 2})
    tap_steadily(page, 300, *faces(page, "1354623"))
    expect(page.locator(".pot")).to_have_text("17 this turn")
    expect(page.locator(".tray .die").first).to_have_attribute("data-face", "3")
    tap_steadily(page, 300, *[button(page, "Take back")] * 2)
    assert refused(page) == ["Take back"]
    assert moves_in(room) == ["roll 1 3", "roll 5 4", "roll 6 2"]


def test_a_tied_roll_off_and_a_reload(server, phone):
    players = [*PAIR, {"name": "Cy"}]
    room, page = real_game(server, phone, players=players, house={"roll_off": True})
    tap_steadily(page, 1000, *faces(page, "662"))
    expect(page.locator(".bubble")).to_contain_text("A tie! Ann and Ben roll again.")
    tap_steadily(page, 1000, button(page, "3"))
    expect(page.locator(".prompt")).to_have_text("Roll one die for Ben")
    expect(page.locator(".bubble")).to_have_count(0)
    page.reload()
    expect(page.locator(".banked .die")).to_have_count(1)
    expect(page.get_by_role("log")).not_to_contain_text("Roll-off")
    tap_steadily(page, 0, button(page, "5"))
    said(page, "Ben starts.")
    assert room.get()["seat"] == 1


def test_a_game_resumes_at_once(server, phone, dice):
    dice(6, 2)
    page = hurried(phone())
    browser = json.loads(eventually(lambda: page.evaluate("localStorage['pigpig.token']")))
    game = {"players": [{"name": "Ann"}, {"name": "Piggy"}], "house": {"roll_off": True}}
    visit(page, server.private("/page/games", game, browser).code)
    said(page, "Roll-off")
    page.context.add_init_script(WATCH)
    page.reload()
    said(page, "Ann's turn")
    expect(page.get_by_role("log")).not_to_contain_text("Roll-off")
    assert page.evaluate("seen['data-guarded']") == []

    held = []
    page.route("**/claim", lambda route: held.append(route))
    for slow, guarded in ((300, True), (600, False)):  # Only the first could be a double tap.
        visit(page, "")
        tap_steadily(page, 2000, button(page, "Play on"))
        eventually(lambda: page.evaluate("0") or held)
        page.evaluate("slow => { stoppedAt += slow }", slow)
        held.pop().continue_()
        expect(button(page, "Roll")).to_have_attribute("aria-disabled", str(guarded).lower())
        expect(page.locator("main[data-guarded]")).to_have_count(int(guarded))


def test_steady_tapping_in_puzzles_loses_nothing(phone):
    page = hurried(phone("puzzles"))
    page.evaluate(WATCH)
    for solved in range(1, 5):
        tap_steadily(page, 900, move := button(page, best_move(page)))
        expect(page.locator(".run")).to_contain_text(f"{solved} in a row")
        page.evaluate("stoppedAt += 900; new Promise((done) => setTimeout(done, 1399))")
        page.mouse.down()  # Next has come under the finger.
        page.mouse.up()
        expect(move).to_be_visible()
    assert refused(page) == []


def test_on_one_screen_only_the_faces_in_sight_count(phone):
    page = hurried(phone("together/screen", size=(1280, 720)))
    page.get_by_label("Names").fill("Ann\nBen")
    page.get_by_role("radio", name="Two dice").check()
    page.get_by_label("Real dice").check()
    button(page, "Start").click()
    shows(page, "Round 1")
    page.evaluate(WATCH)
    back, first_die = button(page, "Take back"), page.locator(".all-dice .die").first
    tap_steadily(page, 1000, *faces(page, "3425"))
    shows(page, "hold with 14 points?")
    tap_steadily(page, 1000, button(page, "6"), button(page, "Ann"), *faces(page, "62"))
    shows(page, "hold with 22 points?")
    assert refused(page) == ["What was rolled"]

    tap_steadily(page, 300, button(page, "4"), back, back)
    shows(page, "hold with 22 points?")
    tap_steadily(page, 1000, back)
    shows(page, "hold with 14 points?")
    tap_steadily(page, 300, back)
    assert refused(page) == ["Take back"] * 2

    tap_steadily(page, 1000, *faces(page, "125"))  # The bust's leaders do not hide the 5.
    page.evaluate("new Promise((done) => setTimeout(done, 1399))")
    expect(first_die).to_have_attribute("data-face", "5")
    tap_steadily(page, 1000, button(page, "3"))
    shows(page, "hold with 8 points?")


def test_a_clicker_can_go_on_when_nobody_has_chosen(server, phone, dice):
    dice(6)
    host = hurried(phone("together/devices", size=(1280, 720)))
    button(host, "Make the room").click()
    room = room_on(server, host)
    join(phone, room.code, "Ann")
    shows(host, "Players: 1")
    button(host, "Start").click()
    shows(host, "Round 1")
    press(host, "PageDown")
    shows(host, "Chosen: 0")
    press(host, "PageDown")
    expect(host.get_by_role("dialog", name="Nobody has chosen yet")).to_be_visible()
    press(host, "PageDown")
    room.until(lambda now: now["scores"] == [6])
