"""Making a die, and playing with it."""

import pytest
from page.pages import accessible, button, fits, heading, hurried, ready, said, seated, visit
from playwright.sync_api import expect

KIND = ["half", "bank", 3, 4, 5, 6]


def laid_open(page, within, *labels):
    dice = page.locator(f"{within} .laid")
    expect(dice).to_have_count(len(labels))
    assert [die.get_attribute("aria-label") for die in dice.all()] == list(labels)


@pytest.mark.both(slow="app")
def test_a_die_is_made_kept_handed_on_and_played(server, phone):
    page = hurried(phone("die", size=(320, 568)))
    facts = page.locator(".facts")
    expect(facts).to_contain_text("1 roll in 6 goes wrong.It beats the plain die in 50 games")
    button(page, "Face 1: bust").click()
    button(page, "double").click()
    expect(facts).to_contain_text("This die cannot end a turn.")
    for face in ("double", "bank"):
        button(page, f"Face 1: {face}").click()
    button(page, "Add a face").click()
    page.get_by_label("A larger number").select_option("100")
    button(page, "Face 2: 2").click()
    button(page, "Remove face").click()
    expect(page.locator(".worth")).to_contain_text("It beats the plain die in 81 games")
    button(page, "Keep it").click()
    button(page, "Remove die 1").click()
    button(page, "Undo").click()
    button(page, "Copy link").click()
    link = f"{server.url}/#die/half-3-4-5-6-100"
    expect(page.locator(".link")).to_have_text(link)
    page.reload()
    laid_open(page, ".kept", "half, 3, 4, 5, 6, 100")
    expect(button(page, "Kept")).to_be_visible()
    accessible(page)
    fits(page)

    visit(page, "die/bust-fly")
    expect(page.locator(".card")).to_contain_text("cannot have the face 'fly'")
    visit(page, "die/Bust,%209;bank.")
    expect(facts).to_contain_text("1 roll in 3")
    button(page, "Try it against Wibble").click()
    laid_open(page, ".track", "bust, 9, bank", "one die with 6 sides")
    ready(page)
    button(page, "Hint").click()
    expect(page.locator(".why")).to_be_visible()


def test_each_face_is_acted_out_with_both_dice_on_the_table(server, phone, dice):
    dice(5, 2, 6, 1, 2, 2, 1)
    wild = ["wipe", "double", *range(5, 22), 100]
    players = [{"name": "Ann", "die": KIND}, {"name": "Ben", "die": wild}]
    page = seated(phone, server.private("/page/games", {"players": players}), 0, size=(320, 568))
    laid_open(page, ".track", "half, bank, 3, 4, 5, 6", ", ".join(map(str, wild)))
    expect(button(page, "Hold")).to_have_attribute("aria-description", "Roll first")
    for face, text, banked in (
        (5, "This turn: 5.", (0, 0)),
        ("bank", "Ann rolls bank. Bank! Banked: 6.", (6, 0)),
        (6, "This turn: 6.", (6, 0)),
        ("half", "Half! 3 points lost. Banked: 9.", (9, 0)),
        ("double", "Ben rolls double. This turn: 2.", (9, 0)),
        ("double", "This turn: 4.", (9, 0)),
    ):
        button(page, "Roll").click()
        said(page, text)
        expect(page.locator(".tray .die")).to_have_attribute("data-face", str(face))
        expect(page.locator(".lit")).to_have_attribute("data-face", str(face))
        expect(page.locator(".banked")).to_have_text([f"{n} banked" for n in banked])
    expect(page.locator(".shout")).to_have_text("Double!")
    accessible(page)
    fits(page)
    button(page, "How to play").click()
    expect(page.locator("dialog .lines li").first).to_contain_text("wipe, double, 5")
    expect(page.locator(".legend li")).to_have_text(["double", "bank", "half", "wipe"])


def test_at_one_device_the_pad_shows_the_movers_faces(phone):
    page = hurried(phone("pass", size=(320, 568)))
    faces = page.locator(".pad .face")
    page.get_by_label("Player 1's head start").fill("9")
    page.get_by_label("Player 1's name").fill("Ann")
    expect(page.get_by_label("Player 1's head start")).to_have_value("")
    button(page, "Player 1's die").click()
    page.get_by_role("button", name="Kind, for a small child").click()
    fits(page)
    button(page, "Use this die").click()
    page.get_by_label("House rules").check()
    page.get_by_label("Dice", exact=True).select_option("2")
    for _ in range(2):
        button(page, "Special roll").click()
    expect(page.locator(".fault")).to_contain_text("special '6,6' is given twice")
    button(page, "Make a die").click()
    button(page, "Remove face").click()
    page.get_by_label("Roll to see who starts").check()
    page.get_by_label("Real dice").check()
    page.reload()
    laid_open(page, ".players", "half, bank, 3, 4, 5, 6")
    expect(page.locator(".house .lines")).to_contain_text("dare: bust, 3, 4, 5, 6.")
    accessible(page)
    fits(page)
    button(page, "Start").click()
    for face in "61":
        button(page, face).click()
    said(page, "Ann starts.")
    button(page, "4").click()
    expect(page.locator(".pot")).to_have_text("4 this turn")
    button(page, "half").click()
    expect(faces).to_have_count(5)
    expect(faces.first).to_have_attribute("aria-label", "bust")
    fits(page)
    button(page, "Take back").click()
    expect(faces.first).to_have_attribute("aria-label", "half")
    expect(page.locator(".pot")).to_have_text("4 this turn")


def test_house_rules_say_why_and_all_together_takes_no_made_die(server, phone, dice):
    dice(3, 3)
    special = {f"{low},{high}": 20 for low in (2, 3, 4) for high in (4, 5, 6)}
    house = {"dice": 2, "special": special, "doubles_force_roll": True}
    room = server.private("/page/games", {"players": [{"name": n} for n in "AB"], "house": house})
    page = seated(phone, room, 0)
    button(page, "Roll").click()
    expect(button(page, "Hold")).to_have_attribute("aria-description", "Doubles: roll again")
    button(page, "How to play").click()
    expect(page.locator("dialog .lines li", has_text="adds 20")).to_have_count(9)
    page.evaluate("""localStorage['pigpig.house'] = '{"faces": ["bust", 9]}'""")
    visit(page, "together/screen")
    page.get_by_label("House rules").check()
    expect(page.locator(".house")).to_contain_text("not a die that you make")
    expect(page.locator(".house .lines")).to_contain_text("Roll 1 and you bust")


def test_in_a_room_the_others_see_a_die_before_the_start(server, phone):
    room = server.room("Ann", "Ben", *"CDEFGHIJ", start=False)
    host, guest = seated(phone, room, 0, size=(320, 568)), seated(phone, room, 1)
    button(guest, "Ben's die").click()
    expect(button(guest, "Ann's die")).to_have_count(0)
    guest.get_by_role("button", name="Jackpot").click()
    button(guest, "Use this die").click()
    laid_open(host, ".crowd", "bust, 1, 1, 1, 1, 16")
    host.get_by_label("House rules").check()
    button(host, "Make a die").click()
    laid_open(guest, ".settings", "bust, 2, 3, 4, 5, 6")
    fits(host)
    button(host, "Start").click()
    heading(guest, f"Room {room.code}")
    button(host, "Hold").click()
    expect(host.locator(".laid:visible")).to_have_attribute("aria-label", "bust, 1, 1, 1, 1, 16")
    fits(host)
