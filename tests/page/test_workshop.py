"""A beginner's first hour in the workshop."""

import re

import pytest
from app.hosting import ask
from app.playing import OWNER
from page.pages import accessible, button, fits, hurried
from playwright.sync_api import expect
from web.serving import eventually

from pigpig import match

DEF = "def roll_again(view):\n    "


def write(page, code):
    expect(page.locator("[data-guarded]")).to_have_count(0)
    page.get_by_role("textbox").fill(code)


def run(page, code):
    write(page, code)
    button(page, "Run").click()


def test_the_server_says_where_the_workshop_is(phone):
    expect(phone("workshop").locator("main")).to_contain_text("in the Pig Pig app")


@pytest.mark.app
def test_from_return_true_to_a_file_for_the_lab(phone, tmp_path):
    page = phone("workshop")
    code, fault = page.get_by_role("textbox"), page.locator(".fault")
    expect(code).to_contain_text("return True")

    run(page, DEF + "return turn < 10")
    expect(fault).to_contain_text("Line 2: NameError: name 'turn' is not defined; write view.turn")
    expect(page.locator(".faulty")).to_have_text("return turn < 10")
    # The loops round it, inside it and in what it calls all come to an end.
    loops = "for _ in 'ab':\n        while True:\n            for n in 'a':\n                add(n)"
    write(page, "def add(n):\n    for _ in range(99): n += 'a'\n" + DEF + loops)
    expect(fault).to_be_empty()
    button(page, "Run").click()
    expect(fault).to_contain_text("Line 5: it runs for over 3 seconds")
    # Python cannot stop this one, so its worker is ended for the next run.
    run(page, DEF + "return sum(range(10**15))")
    expect(fault).to_be_empty()

    write(page, "import statistics\n" + DEF + "print('<b>', view.goal)\n    return view.turn < 1")
    page.keyboard.type("0  # mmm")
    page.keyboard.press("Control+Enter")
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "false")
    expect(page.locator(".printed")).to_contain_text("<b> 100")
    rows = page.locator(".results li")
    expect(rows.last).to_contain_text(" to ")
    expect(rows.first).to_contain_text("91.9% exact")
    expect(page.locator(".step")).to_contain_text("Step 2 of 5")
    expect(page.locator(".advice")).to_contain_text("It holds too soon.")
    expect(page.locator(".charts svg")).to_have_count(3)

    with page.expect_download() as download:
        button(page, "Download").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert match(path, "wibble").mean[0] == pytest.approx(0.919, abs=5e-4)
    expect(page.locator(".results")).to_have_attribute("data-running", "false")
    fits(page)
    accessible(page)

    hurried(page)
    button(page, "Play against it").click()
    expect(button(page, "Roll")).to_have_attribute("aria-disabled", "false")
    fits(page)
    page.keyboard.press("r")
    expect(page.get_by_role("log")).to_contain_text("Player rolls")
    page.go_back()
    button(page, "Watch it play Hexa").click()
    expect(page.locator(".banner")).to_contain_text("wins!")
    fits(page)
    accessible(page)
    button(page, "My code").click()

    expect(rows.first).to_contain_text("exact")
    code.press("Control+End")
    code.press("!")
    expect(page.locator(".results")).not_to_contain_text("exact")
    expect(page.locator(".advice")).to_be_hidden()

    page.reload()
    expect(code).to_contain_text("view.turn < 10  # mmm")
    expect(page.locator(".step")).to_contain_text("Step 2 of 5")
    for encoding in ("cp1252", "utf-8-sig", "utf-16"):
        path.write_text(DEF + f"return view.nope  # Zoë’s € {encoding}", encoding=encoding)
        page.locator("input[type=file]").set_input_files(path)
        button(page, "Replace").click()
        expect(code).to_contain_text(f"# Zoë’s € {encoding}")
    button(page, "Watch it play Wibble").click()
    expect(fault).to_contain_text("Line 2: there is no view.nope")


@pytest.mark.app
def test_each_player_has_their_own_bot_and_can_start_again(phone):
    page = hurried(phone("workshop"))
    code = page.get_by_role("textbox")
    run(page, DEF + "return view.turn < 10  # Piggy's")
    expect(page.locator(".step")).to_contain_text("Step 2")

    page.get_by_role("link", name="Piggy: change player").click()
    page.get_by_label("New player").fill("Ben")
    button(page, "Add").click()
    expect(page.get_by_role("button", name="Remove Piggy")).to_have_count(0)
    page.get_by_role("button", name=re.compile("^Ben")).click()
    expect(code).to_contain_text("return True")
    expect(page.locator(".step")).to_contain_text("Step 1")
    expect(page.locator(".results")).not_to_contain_text("%")
    write(page, "# Ben's")
    button(page, "Start again").click()
    button(page, "No").click()
    expect(code).to_have_text("# Ben's")
    button(page, "Start again").click()
    page.get_by_role("dialog").get_by_role("button", name="Start again").click()
    expect(code).to_contain_text("return True")

    def kept(name):
        return ask(page, "POST", "/page/workshop", OWNER, {"name": name})[1]

    eventually(lambda: kept("Ben") == {"code": None, "done": 0})
    assert kept("piggy") == {"code": DEF + "return view.turn < 10  # Piggy's", "done": 1}
