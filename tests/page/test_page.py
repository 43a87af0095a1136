"""The page in Chromium, with a browser context for each device."""

import json
from pathlib import Path

from page.pages import accessible, button, hurried, ready, room_of, said, seated
from playwright.sync_api import expect
from web.serving import Process

from pigpig.service import limits
from pigpig.store import Store

MARKUP = "<img src=x onerror=alert(1)>"


def test_one_tap_starts_the_ladder_and_a_win_unlocks_the_next_monster(server, phone):
    page = hurried(phone())
    expect(button(page, "Play")).to_be_visible()
    accessible(page)
    button(page, "Play").click()
    ready(page)
    room = room_of(server, page)
    expect(page.locator(".seal")).to_contain_text(room.get()["fingerprint"])
    said(page, "Wibble says:")
    button(page, "Hint").click()
    expect(page.locator(".bubble")).to_have_text("You have to roll now.")
    expect(page.locator(".advised")).to_have_text("Roll")
    while not (now := room.persons_turn())["turn"]:
        room.move("roll", now)
    assert now["page"]["hint_costs"]
    expect(page.locator(".points")).to_have_text(str(now["turn"]))
    ready(page)
    button(page, "Hint").click()
    expect(page.get_by_role("dialog")).to_contain_text("only one star")
    button(page, "Take a hint").click()
    expect(page.locator(".bubble")).to_contain_text("you win")
    accessible(page)
    room.finish(lambda now: "roll" if now["turn"] < 24 else "hold")
    page.reload()
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    expect(page.get_by_role("img", name="1 of 3 stars")).to_be_visible()
    button(page, "Review").click()
    expect(page.get_by_role("img", name="chance of winning")).to_be_visible()
    page.locator(".puzzle").first.get_by_role("button", name="Hold").click()
    expect(page.locator(".puzzle").first).to_contain_text("Right! Hold: you win")
    accessible(page)
    page.keyboard.press("Escape")
    accessible(page)
    button(page, "Check dice").click()
    expect(page.get_by_role("dialog")).to_contain_text("the fingerprint you were shown")
    accessible(page)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save the record").click()
    assert json.loads(Path(saved.value.path()).read_text())["winner"] == 0
    button(page, "Swap dice and play").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Level 1, swapped dice")

    page.goto(f"{server.url}/#monsters")
    expect(page.locator(".rung[aria-disabled=false]")).to_have_count(2)
    accessible(page)
    page.get_by_role("button", name="Hexa").click(force=True)
    expect(page.get_by_role("alert")).to_contain_text("Hexa is locked")


def test_pass_and_play_by_keyboard_alone(server, phone, dice):
    dice(4, 5, 1, 6, 6)
    page = hurried(phone())
    keys = page.keyboard

    def tab_to(locator):
        expect(locator).to_be_visible()
        for _ in range(30):
            if locator.evaluate("element => element === document.activeElement"):
                return
            keys.press("Tab")
        raise AssertionError(f"Tab never reaches {locator}")

    for name in ("Friends", "Pass and play"):
        tab_to(page.get_by_role("link", name=name))
        keys.press("Enter")
    for label, text in (("Player 1's name", "Mia"), ("Player 1's head start", "3"), ("Goal", "12")):
        tab_to(page.get_by_label(label))
        keys.type(text)
    accessible(page)
    keys.press("Enter")
    said(page, "Mia starts. Head starts: Mia 3.")
    for key, words in [
        ("Enter", "Mia rolls 4. This turn: 4."),
        ("h", "Mia holds with 4 points. Banked: 7."),
        ("u", "Mia takes back the hold."),
        ("r", "Mia wins with 12 points!"),
    ]:
        ready(page)
        keys.press(key)
        said(page, words)
    expect(page.get_by_role("heading", name="Mia wins!")).to_be_focused()
    assert page.evaluate("document.getAnimations().length") == 0

    tab_to(button(page, "Play again"))
    keys.press("Enter")
    said(page, "Bluey starts.")
    keys.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("The first to reach 12 wins!")
    accessible(page)


def test_a_double_tap_rolls_once_and_never_for_the_next_player(server, phone, dice):
    dice(3, 1, 5)
    room = server.private("/page/games", {"players": [{"name": "Ann"}, {"name": "Ben"}]})
    page = seated(phone, room, 0, hurry=False, reduced_motion="no-preference")
    drum = """async ([taps, during, every]) => {
        for (let most = 900; taps && most; most--) {
            document.querySelector(".roll").click();
            taps -= document.querySelector(".banner").textContent === during;
            await new Promise((done) => setTimeout(done, every));
        }
    }"""
    for taps in ([2, "Ann's turn", 100], [4, "Ben's turn", 600]):  # The second roll busts.
        ready(page)
        page.evaluate(drum, taps)
    said(page, "Ben's turn")
    ready(page)
    assert [event["dice"] for event in room.get()["events"][1:]] == [[3], [1]]
    button(page, "Roll").click()
    said(page, "Ben rolls 5.")


def test_the_dice_tumble_and_sound_until_muted(server, phone, dice):
    dice(3, 4)
    page = seated(phone, server.room(), 0, reduced_motion="no-preference")
    page.evaluate("""() => {
        Object.assign(window, { notes: 0, tumbles: 0 });
        const { start } = OscillatorNode.prototype, { animate } = Element.prototype;
        OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
        Element.prototype.animate = function (...how) {
            tumbles += this.matches(".cup");
            return animate.apply(this, how);
        };
    }""")
    page.keyboard.press("Shift")
    button(page, "Roll").click()
    expect(page.locator(".pot")).to_have_text("3 this turn")
    assert page.evaluate("notes > 0 && tumbles === 1")
    button(page, "Mute").click()
    page.evaluate("notes = 0")
    button(page, "Roll").click()
    expect(page.locator(".pot")).to_have_text("7 this turn")
    assert page.evaluate("notes") == 0
    page.reload()
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")


def test_a_room_from_invitation_to_rematch(server, phone, dice):
    dice(6, 1, 6, 6)
    host = hurried(phone("host"))
    host.get_by_label("Your name").fill("Ann")
    accessible(host)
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
    button(guest, "Join").click()
    said(host, f"{MARKUP} joined.")

    third = hurried(phone(code, size=(1280, 720)))
    third.get_by_label("Your name").fill("Pest")
    button(third, "Join").click()
    button(host, "Remove Pest").click()
    button(host, "Remove").click()
    expect(third.get_by_role("alert")).to_contain_text("no longer in this room")
    button(third, "Just watch").click()
    button(host, "Add a bot").click()
    expect(host.get_by_role("dialog")).to_be_visible()
    accessible(host)
    host.get_by_role("button", name="Wibble").click()
    host.get_by_label("Goal").fill("10")
    host.keyboard.press("Tab")
    expect(third.locator(".settings")).to_contain_text("first to 10")
    accessible(host)
    accessible(third)
    expect(button(guest, "Start")).to_have_count(0)
    button(host, "Start").click()

    button(host, "Roll").click()
    button(host, "Hold").click()
    button(guest, "Roll").click()
    for page in (host, guest, third):
        said(page, "Ann holds with 6 points.")
        said(page, f"{MARKUP} rolls 1. Bust!")
        said(page, "Wibble holds with 6 points.")
    expect(button(third, "Roll")).to_have_count(0)
    accessible(third)
    button(host, "Roll").click()
    expect(guest.get_by_role("heading", name="Ann wins!")).to_be_visible()
    expect(third.locator(".standings")).to_contain_text(MARKUP)
    assert guest.locator("img").count() == 0
    button(host, "Play again").click()
    expect(guest.locator(".banner")).to_have_text("Your turn!")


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
    button(ann, "Play on").click()
    expect(button(ann, "I'm back")).to_be_visible()
    accessible(ann)
    button(ann, "I'm back").click()
    said(ben, "Ann is back.")


def test_the_front_page_leads_back_to_a_room_after_another_game(server, phone):
    room = server.room()
    page = seated(phone, room, 0)
    ready(page)
    page.goto(f"{server.url}/#monsters")
    page.get_by_role("button", name="Wibble").click()
    expect(page.get_by_role("heading", name="Level 1")).to_be_visible()
    button(page, "Home").click()
    expect(button(page, "Play on")).to_be_visible()
    accessible(page)
    button(page, f"Back to room {room.code}").click()
    expect(page.get_by_role("heading", name=f"Room {room.code}")).to_be_visible()


def test_fair_starts_claim_no_even_table_beside_a_head_start(server):
    players = [{"name": "Ann"}, {"name": "Ben", "head_start": 30}]
    room = server.private("/page/games", {"players": players, "fair": True}).get()
    assert room["scores"] == [0, 34]
    assert "not even" in room["page"]["note"]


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


def test_it_plays_where_sockets_are_blocked(server, phone):
    room = server.room()
    page = hurried(phone())
    page.evaluate("""() => {
        window.WebSocket = class {
            static OPEN = 1;
            constructor() { setTimeout(() => this.onclose?.({})); }
            close() {}
        };
    }""")
    page.evaluate("code => location.hash = code", room.code)
    expect(page.locator(".banner")).to_have_text("Ann's turn")
    room.move("hold")
    expect(page.locator(".banner")).to_have_text("Ben's turn")
    page.evaluate("location.hash = 'AAAA'")
    expect(page.get_by_text("There is no room with that code.")).to_be_visible()
    accessible(page)


def test_estimates_are_labelled_at_a_table_of_ten(server, phone, dice):
    dice(6, *[2] * 11)
    names = [f"{'W' * 29}{n}" for n in range(9)]
    room = server.room(*names, bots=["hexa"], rules="pig-pig", start=False)
    page = seated(phone, room, 0)
    page.get_by_role("switch", name="Fair start").check()
    expect(page.locator(".crowd")).to_contain_text("estimates")
    button(page, "Start").click()
    ready(page)
    expect(page.locator(".bubble")).to_contain_text("an estimated")
    scores = room.get()["scores"]
    assert scores[-1] > 0
    expect(page.locator(".banked")).to_have_text([f"{score} banked" for score in scores])
    expect(page.locator(".lane").last).to_contain_text("plays by an estimate")
    button(page, "Roll").click()
    expect(page.locator(".points")).not_to_have_text("0")
    ready(page)
    button(page, "Hint").click()
    expect(page.locator(".bubble")).to_contain_text("(an estimate)")
    accessible(page)
