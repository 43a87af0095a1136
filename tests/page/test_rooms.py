"""Rooms, with a browser context for each device."""

from page.pages import (
    accessible,
    button,
    double_tap,
    heading,
    hurried,
    moves_in,
    ready,
    room_of,
    said,
    seated,
    visit,
)
from playwright.sync_api import expect
from web.serving import Process

from pigpig.service import limits
from pigpig.store import Store

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_room_from_invitation_to_rematch(server, phone, dice):
    dice(6, 1, 6, 6)
    host = hurried(phone("host"))
    host.get_by_label("Your name").fill("Ann")
    button(host, "Make the room").click()
    code = room_of(server, host).code
    expect(host.get_by_role("img", name="QR code")).to_be_visible()
    expect(host.locator(".link")).to_have_text(f"{server.url}/#{code}")
    guest = hurried(phone("join"))
    guest.get_by_label("Room code").fill(f" {code.lower()}")
    guest.get_by_label("Your name").fill("ann")
    button(guest, "Join").click()
    expect(guest.get_by_role("alert")).to_contain_text("Choose another name")
    accessible(guest)
    guest.get_by_label("Your name").fill(MARKUP)
    assert not guest.get_by_role("alert").text_content()
    button(guest, "Join").click()
    said(host, f"{MARKUP} joined.")

    third = hurried(phone(code, size=(1280, 720)))
    third.get_by_label("Your name").fill("Pest")
    button(third, "Join").click()
    said(host, "Pest joined.")
    visit(third, "join")
    third.get_by_label("Room code").fill(code)
    third.get_by_label("Your name").fill("Pet")
    button(third, "Join").click()
    button(third, "Change to Pet").click()
    double_tap(host, button(host, "Remove Pet"), button(host, "Remove"))
    button(host, "Remove").click()
    expect(third.locator(".card")).to_contain_text("The host removed you from this room.")
    button(third, "Just watch").click()
    button(host, "Add a bot").click()
    expect(host.get_by_role("dialog")).to_be_visible()
    accessible(host)
    host.get_by_role("button", name="Wibble").click()
    for goal in ("", "20000"):
        host.get_by_label("Goal").fill(goal)
        host.get_by_label("Double 1 wipes all").check()
        button(host, "Start").click()
        expect(host.get_by_label("Goal")).to_be_focused()
    host.get_by_label("One die").check()
    host.get_by_label("Goal").fill("10")
    host.keyboard.press("Tab")
    expect(third.locator(".settings")).to_contain_text("One die, first to 10")
    accessible(host)
    expect(button(guest, "Start")).to_have_count(0)
    button(host, "Start").click()

    button(host, "Roll").click()
    button(host, "Hint").click()
    expect(guest.locator(".bubble")).to_have_text("Ann takes a hint.")
    said(host, "Ann takes a hint.")
    button(host, "Hold").click()
    button(guest, "Roll").click()
    for page in (host, guest, third):
        said(page, "Ann holds with 6 points.")
        said(page, f"{MARKUP} rolls 1. Bust!")
        said(page, "Wibble holds with 6 points.")
    expect(button(third, "Roll")).to_have_count(0)
    visit(third, code)
    expect(third.locator(".seat-notice p")).to_have_text(
        "This game has started, so you are watching."
    )
    button(host, "Roll").click()
    expect(guest.get_by_role("heading", name="Ann wins!")).to_be_visible()
    expect(third.locator(".standings")).to_contain_text(MARKUP)
    assert guest.locator("img").count() == 0
    button(guest, "Home").click()
    guest.get_by_role("button", name=f"room {code}").click()
    heading(guest, "Ann wins!")
    button(host, "Play again").click()
    expect(guest.locator(".banner")).to_have_text("Your turn!")
    for step in ("Leave the game", "End it for everyone", "End the game"):
        button(host, step).click()
    expect(guest.get_by_role("alert")).to_have_text("The host ended the game.")
    expect(guest.locator(".crowd")).to_contain_text("Players: 3")


def test_refreshing_going_offline_and_closing_the_tab(server, phone, dice, monkeypatch):
    monkeypatch.setattr(limits, "AWAY_AFTER", 0.2)
    dice(2, 3, 1, 4, 1)
    room = server.room()
    ann, ben = seated(phone, room, 0), seated(phone, room, 1)
    button(ann, "Roll").click()
    said(ben, "Ann rolls 2.")
    ann.reload()
    expect(ann.locator(".pot")).to_have_text("2 this turn")

    ben.context.set_offline(True)
    expect(ben.get_by_role("status")).to_contain_text("Offline")
    button(ann, "Roll").click()
    button(ann, "Hold").click()
    said(ann, "Banked: 5.")
    ben.context.set_offline(False)
    ready(ben)
    expect(ben.locator(".banked").first).to_have_text("5 banked")
    expect(ben.get_by_role("status")).to_be_empty()

    device = ann.context
    ann.close()
    button(ben, "Roll").click()
    expect(ben.get_by_role("alert")).to_contain_text("You are the host now.")
    button(ben, "Let a bot play").click()
    said(ben, "Ann rolls 1. Bust! 4 points lost.")
    ann = device.new_page()
    ann.goto(server.url)
    ann.get_by_role("button", name=room.code).click()
    expect(button(ann, "I'm back")).to_be_visible()
    accessible(ann)
    button(ann, "I'm back").click()
    expect(ben.locator(".bubble")).to_have_text("Ann is back.")


def test_leaving_coming_back_and_an_idle_host(server, phone, dice, monkeypatch):
    dice(6, 6)
    room = server.room("Ann", "Ben", "Cy", goal=10).claim(0)
    ben = seated(phone, room, 1)
    double_tap(ben, button(ben, "Leave the game"), button(ben, "Leave"))
    button(ben, "Leave").click()
    expect(button(ben, "Play")).to_be_visible()
    visit(ben, "games")
    ben.get_by_role("link", name=f"Room {room.code}").click()
    double_tap(ben, button(ben, "I'm back"), button(ben, "Hold"))
    room.move("hold")
    ready(ben)
    assert moves_in(room) == ["handover", "handover", "hold"]
    button(ben, "Leave the game").click()
    button(ben, "Leave").click()
    room.until(lambda now: now["status"] == "over")  # A bot has won it for Ben.
    expect(button(ben, "Play")).to_be_visible()
    visit(ben, room.code)
    expect(ben.get_by_text("Ann can start a rematch.")).to_be_visible()
    monkeypatch.setattr(limits, "HOST_IDLE_AFTER_GAME", 0)
    button(ben, "Play again").click()
    ready(ben)
    assert room.get()["players"] == ["Ann", "Ben", "Cy"]


def test_the_pages_carry_on_after_kill_9(phone):
    server = Process()
    try:
        room = server.room()
        ann, ben = (seated(phone, room, seat, url=server.url) for seat in (0, 1))
        button(ann, "Hold").click()
        ready(ben)
        server.stop()
        expect(ben.get_by_role("status")).to_contain_text("Offline")
        server.start()
        button(ben, "Hold").click()
        said(ann, "Ben holds")
        assert len(Store().load(room.get()["page"]["game"]).events) == 2
    finally:
        server.stop()


def test_a_socket_is_only_tried_once_the_server_answers_and_play_needs_none(server, phone):
    room = server.room()
    page = hurried(phone())
    page.evaluate("""() => {
        window.sockets = 0;
        window.WebSocket = class {
            static OPEN = 1;
            constructor() { sockets++; setTimeout(() => this.onclose?.({})); }
            close() {}
        };
    }""")
    visit(page, room.code)
    expect(page.locator(".banner")).to_have_text("Ann's turn")
    room.move("hold")
    expect(page.locator(".banner")).to_have_text("Ben's turn")

    page.route("**/api/rooms/*", lambda route: route.abort())
    expect(page.get_by_role("status")).to_contain_text("Offline")
    tried = page.evaluate("sockets")
    for _ in range(3):
        page.wait_for_event("requestfailed")
    assert page.evaluate("sockets") == tried > 0
    page.unroute_all()
    visit(page, "AAAA")
    expect(page.get_by_text("There is no room with that code.")).to_be_visible()
