"""The form for house rules, and a room's head starts."""

import pytest
from page.pages import accessible, button, fits, heading, hurried, ready, said, seated
from playwright.sync_api import expect

from pigpig.store import Store


@pytest.mark.both(slow="app")
def test_the_help_follows_the_form_and_the_rules_are_kept(server, phone, dice):
    dice(1, 1, 8, 2, 3, 6)
    page = hurried(phone("pass"))
    help = page.locator(".house .lines")
    page.get_by_label("House rules").check()
    page.get_by_label("Bust on 1").uncheck()
    expect(page.locator(".fault")).to_contain_text("Nobody can bust")
    button(page, "Start").click()
    expect(page.get_by_role("alert")).to_contain_text("Nobody can bust")
    page.get_by_label("Bust on 6").check()
    expect(help).to_contain_text("Roll 6 and you bust")
    page.get_by_label("Dice", exact=True).select_option("2")
    page.get_by_label("Sides").select_option("8")
    page.get_by_role("switch", name="Doubles must roll again").check()
    button(page, "Special roll").click()
    page.get_by_label("Special roll 1, die 1").select_option("2")
    page.get_by_label("Special roll 1, effect").select_option("adds")
    page.get_by_label("Special roll 1, points").fill("25")
    for typed in ("1.000", "1,000"):
        page.get_by_label("Goal").clear()
        page.get_by_label("Goal").press_sequentially(typed)
        expect(page.get_by_label("Goal")).to_have_value("1000")
    page.get_by_label("Goal").fill("60")
    page.keyboard.press("Tab")
    rules = ["2 dice (with 8 sides)", "Roll 6 on any", "2 and 8 adds 25", "doubles", "reach 60"]
    expect(help.locator("li")).to_contain_text(rules)
    accessible(page)
    fits(page)

    page.get_by_label("Coin flip").check()
    page.get_by_label("House rules").check()
    page.reload()
    expect(help.locator("li")).to_contain_text(rules)
    button(page, "Start").click()
    heading(page, "House rules")
    button(page, "Roll").click()
    expect(page.locator(".pot")).to_have_text("2 this turn")
    ready(page)
    expect(button(page, "Hold")).to_be_disabled()
    button(page, "Roll").click()
    expect(page.locator(".pot")).to_have_text("27 this turn")
    button(page, "Roll").click()
    said(page, "Pinky rolls 3 and 6. Bust!")
    button(page, "How to play").click()
    expect(page.locator("dialog .lines li")).to_contain_text(rules)


def test_a_coin_is_flipped(server, phone, dice):
    dice(2)
    game = {"players": [{"name": "Ann"}, {"name": "Ben"}], "rules": "piglet"}
    page = seated(phone, server.private("/page/games", game), 0)
    button(page, "Flip").click()
    said(page, "Ann flips heads.")
    button(page, "How to play").click()
    expect(page.locator(".how b").first).to_have_text("Flip")


def test_a_room_takes_house_rules_and_head_starts(server, phone):
    room = server.room(start=False)
    host, guest = seated(phone, room, 0), seated(phone, room, 1)
    host.get_by_label("House rules").check()
    host.get_by_label("Reset to").select_option(label="Double 1 wipes all")
    host.get_by_label("Bust on 2").check()
    expect(guest.locator(".settings")).to_contain_text("Roll 1 or 2 on any die and you bust")
    host.get_by_text("Head starts").click()
    host.get_by_label("Ben's head start").fill("100")
    button(host, "Start").click()
    expect(host.get_by_role("alert")).to_contain_text("Ben's head start must be")
    host.get_by_label("Ben's head start").fill("15")
    host.keyboard.press("Tab")
    expect(guest.locator(".crowd")).to_contain_text("starts on 15")
    server.restart()
    host.reload()
    expect(host.get_by_label("Special roll 1, effect")).to_have_value("wipe")
    host.get_by_label("Ann's head start").fill("3")
    room.post("seats", {"name": "Cy"})
    expect(host.get_by_label("Cy's head start")).to_be_visible()
    button(host, "Start").click()
    expect(guest.locator(".banked")).to_have_text(["3 banked", "15 banked", "0 banked"])
    assert Store().load(room.get()["page"]["game"]).setup.rules.bust == (1, 2)


def test_a_script_may_give_house_rules_too(server):
    def refusal(**house):
        return server.post("/api/rooms", {"name": "Ann", "house": house}, status=400)["message"]

    room = server.room(rules="two-dice", goal=40, house={"bust": [6]})
    assert (room.get()["rules"], room.get()["goal"]) == ("house", 40)
    assert "Rolling 1 and 1 is a wipe" in " ".join(room.get("how")["how"])
    assert server.room(rules="two-dice", house={}).get()["rules"] == "two-dice"
    assert "up to 12 sides" in refusal(dice=5, sides=20)
    assert "from 1 to 5" in refusal(dice=0)
    assert "one face for each die" in refusal(special={"6,6": "wipe"})
    assert "colour" in refusal(colour="red")
