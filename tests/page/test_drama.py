"""What is at stake is felt, and a result speaks to a child."""

from page.pages import accessible, button, fits, heading, hurried, ready, said, visit
from playwright.sync_api import expect

from pigpig.record import Dice

SPY = """window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at) }"""


def test_tension_a_big_bank_and_the_verdict(server, phone, monkeypatch):
    dice = Dice.seeded(1).scripted((6, 1, *[5, 6] * 3, 2, 3, *[6, 5] * 3, 6, 6, *[5, 6] * 9))
    monkeypatch.setattr(Dice, "fair", lambda: dice._replace(source="fair"))
    page = hurried(phone(script=SPY))
    page.locator(".mute").click()
    button(page, "Play").click()
    main, wibble = page.locator("main"), page.locator(".actor[data-who=wibble]")
    for tension in "123":
        ready(page)
        button(page, "Roll").click()
        expect(main).to_have_attribute("data-tension", tension)
        expect(page.locator(".pile > :visible")).to_have_count(int(tension))
    expect(wibble).to_have_attribute("data-act", "sweat")
    page.reload()
    expect(main).to_have_attribute("data-tension", "3")
    assert page.evaluate("document.getAnimations().length") == 0  # Motion is reduced.
    accessible(page)
    fits(page)
    button(page, "Hold").click()
    said(page, "Huge bank!")
    expect(page.locator(".banked").last).to_contain_text("5")
    expect(main).to_have_attribute("data-tension", "0")
    assert page.evaluate("notes") == 0  # It is muted.

    page.locator(".mute").click()
    for turn in (11, 22, 33, 45, 56):
        ready(page)
        button(page, "Roll").click()
        expect(page.locator(".points")).to_have_text(str(turn))
    assert page.evaluate("notes") > 0
    ready(page)
    button(page, "Roll").click()
    heading(page, "You win!")
    expect(page.locator(".told")).to_contain_text("You were brave, and luck was on your side.")
    said(page, "You were brave")
    expect(main).not_to_contain_text("%")
    fits(page)
    button(page, "Review").click()
    expect(page.get_by_role("dialog")).to_contain_text("Your choices gave away")
    expect(page.locator(".hatched")).to_have_count(1)
    button(page, "Close").click()
    visit(page, "progress")
    expect(page.get_by_role("heading", level=2)).to_have_text("You won 1 of 1 game.")
