"""Games on one device, in Chromium."""

import json
import re
from pathlib import Path

import pytest
from page.pages import (
    accessible,
    button,
    double_tap,
    fits,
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

from pigpig.service import limits
from pigpig.service.kinds import turns

# Stands in for the device's voices, and notes which of them says what.
VOICES = """
window.heard = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
    getVoices: () => [
        { name: "a server's", lang: "en-US", localService: false, default: true },
        { name: "French", lang: "fr-FR", localService: true },
        { name: "own", lang: "en-GB", localService: true },
    ],
    speak: ({ voice, text }) => text && heard.push(`${voice.name}: ${text}`),
    cancel() {},
} });"""


@pytest.mark.both(slow="server")
def test_one_tap_starts_the_ladder_and_a_win_unlocks_the_next_monster(server, phone):
    page = hurried(phone())
    expect(button(page, "Play")).to_be_visible()
    accessible(page)
    button(page, "Play").click()
    ready(page)
    room = room_of(server, page)
    fingerprint = room.get()["fingerprint"]
    expect(page.locator("main")).not_to_contain_text(fingerprint)
    button(page, "How to play").click()
    page.get_by_text("Are the dice fair?").click()
    expect(page.get_by_text(fingerprint)).to_be_visible()
    button(page, "Close").click()
    said(page, "Wibble says:")

    button(page, "Hint").click()
    expect(page.locator(".bubble")).to_have_text("You have to roll now.")
    expect(page.locator(".advised")).to_have_text("Roll")
    while not (now := room.persons_turn())["turn"]:
        room.move("roll", now)
    expect(page.locator(".points")).to_have_text(str(now["turn"]))
    ready(page)
    button(page, "Hint").click()
    expect(page.get_by_role("dialog")).to_contain_text("only one star")
    button(page, "Take a hint").click()
    expect(page.locator(".bubble")).to_have_text(re.compile(r"^Roll! [^%]*Why\?$"))
    accessible(page)
    fits(page)
    button(page, "Why?").click()
    expect(page.locator(".bubble")).to_contain_text("% if you roll")

    button(page, "Home").click()
    room.finish(lambda now: "roll" if now["turn"] < 24 else "hold")
    visit(page, room.code)
    heading(page, "You win!")
    expect(page.get_by_role("img", name="1 of 3 stars")).to_be_visible()
    accessible(page)
    button(page, "Review").click()
    expect(page.get_by_role("img", name="chance of winning")).to_be_visible()
    page.locator(".puzzle").first.get_by_role("button", name="Hold").click()
    expect(page.locator(".puzzle").first).to_contain_text("Right! Hold: you win")
    accessible(page)
    page.keyboard.press("Escape")

    button(page, "Check dice").click()
    expect(page.locator(".verdict")).to_have_text("Nobody changed the dice.")
    checked = page.get_by_text(re.compile(f"{fingerprint}.*That is the fingerprint this browser"))
    expect(checked).to_be_hidden()
    page.get_by_text("Details").click()
    expect(checked).to_be_visible()
    accessible(page)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save the record").click()
    record = json.loads(Path(saved.value.path()).read_text())
    assert (record["winner"], record["dice"]["fingerprint"]) == (0, fingerprint)
    button(page, "Close").click()
    other = json.dumps([[record["id"], "another"]])
    page.evaluate("seen => localStorage['pigpig.fingerprints'] = seen", other)
    button(page, "Check dice").click()
    expect(page.locator(".verdict")).to_have_text("These dice do not check out!")
    expect(page.get_by_text("this browser was given another")).to_be_visible()
    button(page, "Swap dice and play").click()
    heading(page, "Level 1, swapped dice")

    visit(page, f"result/{record['id']}")
    button(page, "Next monster").click()
    heading(page, "Level 2")

    visit(page, "monsters")
    expect(page.locator(".rung[aria-disabled=false]")).to_have_count(2)
    accessible(page)
    page.get_by_role("button", name="Hexa").click(force=True)
    expect(page.get_by_role("alert")).to_contain_text("Hexa is locked")


@pytest.mark.both(slow="app")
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
        if key == "u":
            expect(page.locator(".bubble")).to_contain_text(words)
    expect(page.get_by_role("heading", name="Mia wins!")).to_be_focused()
    assert page.evaluate("document.getAnimations().length") == 0

    tab_to(button(page, "Play again"))
    keys.press("Enter")
    said(page, "Bluey starts.")
    keys.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("The first to reach 12 wins!")
    expect(page.get_by_text("Keys: R rolls")).to_be_visible()
    accessible(page)


@pytest.mark.both(slow="app")
def test_a_double_tap_does_one_thing_on_every_screen(server, phone, dice):
    dice(3, 1, 6, 6)
    page = hurried(phone("pass"))
    names = page.get_by_label(re.compile("Player . *'s name"))
    for _ in range(2):
        button(page, "Add a player").click()
    double_tap(page, button(page, "Remove player 1"), button(page, "Remove player 1"))
    expect(names).to_have_count(3)
    button(page, "Undo").click()
    expect(names.first).to_have_value("Pinky")
    page.get_by_label("Goal").fill("10")

    double_tap(page, button(page, "Start"), button(page, "Hold"))
    room = room_of(server, page)
    ready(page)
    button(page, "Roll").click()
    said(page, "Pinky rolls 3.")
    ready(page)
    double_tap(page, button(page, "Roll"), page.locator("main:has([data-guarded]) .roll"))
    ready(page)
    assert moves_in(room) == ["roll 3", "roll 1"]
    room.finish()
    double_tap(page, button(page, "Play again"), button(page, "Roll"))
    ready(page)
    assert moves_in(room) == []


def test_a_child_drumming_on_roll_never_rolls_for_the_next_player(server, phone, dice):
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
    for taps in ([2, "Ann's turn", 100], [3, "Ben's turn", 500]):  # The second roll busts.
        ready(page)
        page.evaluate(drum, taps)
    ready(page)
    assert moves_in(room) == ["roll 3", "roll 1"]


def test_a_child_who_cannot_read_hears_the_game_until_it_is_muted(server, phone, dice):
    dice(3, 4, 1, 2, 2)
    room = server.private("/page/games", {"players": [{"name": "Ann"}, {"name": "Ben"}]})
    page = seated(phone, room, 0, has_touch=True, is_mobile=True)
    page.context.add_init_script(VOICES)
    page.reload()
    page.evaluate("""() => {
        Object.assign(window, { notes: 0, tumbles: 0 });
        const { start } = OscillatorNode.prototype, { animate } = Element.prototype;
        OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
        Element.prototype.animate = function (...how) {
            tumbles += this.matches(".cup");
            return animate.apply(this, how);
        };
    }""")

    def play(move, words):
        ready(page)
        button(page, move).click()
        said(page, words)

    said(page, "Ann's turn")
    button(page, "Read aloud").click()
    play("Roll", "Ann rolls 3.")
    page.emulate_media(reduced_motion="no-preference")
    play("Roll", "Ann rolls 4.")
    page.emulate_media(reduced_motion="reduce")
    play("Hold", "Ben's turn")
    play("Roll", "Bust!")
    ready(page)
    heard = ["3.", "4. That makes 7.", "Ann has 7.", "Ben's turn", "1. Bust!", "Ann's turn"]
    assert page.evaluate("heard.slice(1)") == [f"own: {words}" for words in heard]
    assert page.evaluate("notes > 0 && tumbles === 1")

    button(page, "Mute").click()
    page.evaluate("notes = heard.length = 0")
    play("Roll", "Ann rolls 2.")
    assert page.evaluate("notes + heard.length") == 0
    page.reload()
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")
    button(page, "How to play").click()
    switch = page.get_by_role("switch", name="Read aloud")
    expect(switch).to_be_checked()
    expect(page.locator(".keys")).to_be_hidden()
    switch.uncheck()
    page.evaluate(
        "() => { speechSynthesis.getVoices = () => [{ lang: 'en', localService: false }] }"
    )
    switch.click()
    expect(page.get_by_role("alert")).to_contain_text("no voice for this language")
    expect(switch).not_to_be_checked()


def test_set_up_forgets_nothing_and_a_slow_start_pulls_nobody_away(server, phone, dice):
    dice(6, 2, 6, 5, 3)
    page = hurried(phone("pass"))
    goal, start = page.get_by_label("Goal"), button(page, "Start")
    page.get_by_label("Player 1's name").fill("Ann")
    goal.fill("30")
    for rules, shown in (("Coin flip", "10"), ("Two dice", "30")):
        page.get_by_label(rules).check()
        expect(goal).to_have_value(shown)
    button(page, "Add a bot").click()
    expect(page.locator(".bot-choice:visible")).to_have_count(5)
    page.get_by_text("Bots from the lab").click()
    page.get_by_role("button", name="optimal").click()
    page.get_by_label("Player 2's head start").fill("30")
    page.reload()
    expect(page.get_by_label("Player 1's name")).to_have_value("Ann")
    start.click()
    expect(page.get_by_role("alert")).to_contain_text("Bluey's head start must be")
    page.get_by_label("Player 2's head start").fill("")
    page.get_by_role("switch", name="Fair starts").check()

    waiting = []
    page.route("**/page/games", lambda route: waiting.append(route))
    start.click()
    expect(page.get_by_role("alert")).to_have_text("Working out the fair starts…")
    visit(page, "monsters")
    heading(page, "Monsters")
    waiting[0].continue_()
    page.wait_for_function("() => localStorage['pigpig.seats']")
    button(page, "Home").click()
    page.evaluate("""() => {
        window.seen = [];
        new MutationObserver(() => seen.push([
            document.querySelector(".bubble")?.textContent,
            [...document.querySelectorAll(".banked")].map((e) => e.firstChild?.dataset?.face),
        ])).observe(document.body, { childList: true, subtree: true });
    }""")
    page.locator(".ways-back button").click()
    said(page, "With fair starts")
    seen = page.evaluate("seen")
    assert any("A tie!" in (words or "") for words, _ in seen)
    assert [faces for _, faces in seen if any(faces)][-1] == ["5", None, "3"]


def test_a_lost_answer_or_a_lost_move_costs_nothing(server, phone, dice):
    dice(3, 4, 6)
    family = {"players": [{"name": "Ann"}, {"name": "Ben"}], "goal": 12}
    page = seated(phone, room := server.private("/page/games", family), 0)

    def lose_answer(route):
        route.fetch()
        route.abort()

    page.route("**/moves", lose_answer, times=1)
    button(page, "Roll").click()
    expect(page.locator(".pot")).to_have_text("3 this turn")
    ready(page)
    expect(page.get_by_role("alert")).to_be_empty()

    page.route("**/moves", lambda route: None, times=1)  # It is never answered.
    button(page, "Roll").click()
    expect(page.get_by_role("alert")).to_contain_text("No answer came", timeout=25_000)
    button(page, "Roll").click()
    expect(page.locator(".pot")).to_have_text("7 this turn")
    assert moves_in(room) == ["roll 3", "roll 4"]

    page.route("**/result", lambda route: route.abort(), times=1)
    with page.expect_response("**/result"):
        button(page, "Roll").click()
    button(page, "Review").click()
    expect(page.get_by_role("img", name="chance of winning")).to_be_visible()


def test_fair_starts_claim_no_even_table_beside_a_head_start(server):
    players = [{"name": "Ann"}, {"name": "Ben", "head_start": 30}]
    room = server.private("/page/games", {"players": players, "fair": True}).get()
    assert room["scores"] == [0, 34]
    assert "not even" in room["page"]["note"]


def test_a_bot_waits_while_the_hold_before_it_can_be_taken_back(server, monkeypatch):
    monkeypatch.setitem(turns.BOT_PAUSE, "undo", limits.HOUR)
    room = server.private("/page/games", {"players": [{"name": "Ann"}, {"bot": "wibble"}]})
    seq = room.move("hold")["seq"]
    server.private("/page/games", {"players": [{"bot": "wibble"}, {"name": "Ben"}]}).persons_turn()
    assert room.post("undo", {"seq": seq}, 0)["seat"] == 0
