"""Rooms when things go wrong: lost answers, the way back, and being told what happened."""

from page.pages import button, fits, heading, hurried, ready, room_of, seated, visit
from playwright.sync_api import expect


def join(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()


def lose_next_answer(page, pattern):
    """The server acts on the next such request, and the page never hears."""
    page.route(pattern, lambda route: (route.fetch(), route.abort()), times=1)


def test_a_lost_answer_or_a_blip_leaves_host_and_guests_agreed(server, phone):
    host = hurried(phone("host"))
    host.get_by_label("Your name").fill("Ann")
    lose_next_answer(host, "**/api/rooms")
    button(host, "Make the room").click()
    expect(host.get_by_role("alert")).to_contain_text("Can't reach")
    button(host, "Make the room").click()
    room = room_of(server, host)
    guest = hurried(phone(room.code))
    lose_next_answer(guest, "**/join")
    join(guest, "Cléo")
    expect(guest.get_by_role("alert")).to_contain_text("Can't reach")
    button(guest, "Join").click()
    expect(guest.locator(".crowd li")).to_have_text(["Annhost", "Cléoyou"])

    host.route("**/rules", lambda route: route.abort(), times=1)
    host.get_by_label("Double 1 wipes all").check()
    expect(guest.locator(".settings")).to_contain_text("Double 1 wipes all, first to 100")

    button(host, "Remove Cléo").click()
    button(host, "Remove").click()
    expect(guest.locator(".card")).to_contain_text("The host removed you from this room.")


def test_the_front_page_leads_to_each_room_and_says_whose_turn_it_is(server, phone):
    rooms = [server.room(host, start=False, goal=10) for host in ("Ann", "Ben")]
    page = hurried(phone(size=(320, 568)))
    for room, name in zip(rooms, ("Gran", "Nana"), strict=True):
        visit(page, room.code)
        join(page, name)
        expect(page.locator(".crowd li")).to_have_count(2)
        room.post("start", None, 0)
        heading(page, f"Room {room.code}")
    first, second = rooms
    first.move("hold")
    visit(page, "")
    expect(button(page, "2 rooms: Your turn!")).to_be_visible()
    button(page, "2 rooms: Your turn!").click()
    expect(page.locator(f"[href='#{first.code}']")).to_contain_text("Your turn!")
    expect(page.locator(f"[href='#{second.code}']")).to_contain_text("Ben's turn")
    page.locator(f"[href='#{second.code}']").click()
    button(page, "Leave the game").click()
    button(page, "Leave").click()
    button(page, f"Room {first.code}: Your turn!").click()
    ready(page)


def test_a_latecomer_an_absent_winner_and_the_host_are_each_told(server, phone, dice, monkeypatch):
    monkeypatch.setattr("pigpig.service.limits.AWAY_AFTER", 600)  # Ann stays the host.
    dice(6, 1)
    room = server.room(goal=5)
    ann, ben = seated(phone, room, 0), seated(phone, room, 1, size=(320, 568))
    ready(ann)
    heading(ben, f"Room {room.code}")
    late = hurried(phone("join", size=(320, 568)))
    late.get_by_label("Room code").fill(room.code)
    join(late, "Cy")
    expect(late.locator(".seat-notice")).to_have_text("You will play in the next game.")
    ann.goto("about:blank")
    room.move("roll")
    heading(ben, "Ann wins!")
    room.post("again", {"how": "rematch"}, 0)
    expect(ben.locator(".lobby")).to_contain_text("Someone new has come")
    expect(late.locator(".crowd li").last).to_have_text("Cyyou")
    ann.go_back()
    expect(ann.get_by_role("dialog")).to_contain_text("You won the last game!")


def test_a_game_that_was_given_up_and_a_closed_room_say_so(server, phone):
    page = hurried(phone())
    button(page, "Play").click()
    ready(page)
    code = room_of(server, page).code
    visit(page, "games")
    page.locator(".entries .round").click()
    button(page, "Give up").click()
    expect(page.locator(".entry")).to_have_count(0)
    visit(page, code)
    expect(page.locator(".card")).to_contain_text("This game is over, or was given up.")
    page.evaluate("""localStorage['pigpig.seats'] = '[{"code": "BCDF", "claimed": true}]'""")
    visit(page, "BCDF")
    expect(page.locator(".card")).to_contain_text("This room is closed.")


LONG = ["Maximiliana Featherstonehaugh", "Christopher", "Anne-Charlotte", "Bartholomew", "Jo"]
LONG += ["Wolfeschlegelstein"]
LONG += ["Grandma Rose", "Grandma Rita", "عبدالرحمن الطويل", "عبدالرحيم الطويل"]
WORDS_ON_TWO_LINES = """names => names.flatMap((name) => [...name.querySelectorAll("span")])
    .filter((word) => word.offsetHeight > 1.9 * parseFloat(getComputedStyle(word).fontSize))
    .map((word) => word.textContent)"""


def test_ten_long_names_on_the_big_screen_and_on_a_phone(server, phone, dice):
    dice(6)
    room = server.room(*LONG, start=False, goal=5)
    screen = hurried(phone(f"{room.code}/watch", size=(1280, 720)))
    page = seated(phone, room, 0, size=(320, 568))
    for each in screen, page:
        expect(each.locator(".crowd b")).to_have_text(LONG)
        expect(each.locator(".crowd b span")).to_have_count(16)
        assert each.locator(".crowd b").evaluate_all(WORDS_ON_TWO_LINES) == []
    room.post("start", None, 0)
    ready(page)
    button(page, "Roll").click()
    for each in screen, page:
        expect(each.locator(".standings li")).to_have_count(10)
        expect(each.locator(".standings li").last).to_be_in_viewport(ratio=0.95)
    size = "each => parseFloat(getComputedStyle(each).fontSize)"
    assert screen.locator(".standings b").first.evaluate(size) >= 24
    parts = page.locator(".standings .name-tag span").all_text_contents()
    assert {*LONG[-2:], "Grandma ", "Rita"} <= {*parts}  # Joined letters are never parted.
    fits(page)
