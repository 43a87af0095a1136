"""The all-together game, as a teacher, a class and a party play it."""

import csv
import json
import re
import shutil
import subprocess

import pytest
from page.pages import accessible, button, double_tap, fits, hurried, said, visit
from page.test_shapes import ROOT, Recorder
from playwright.sync_api import expect
from together.rooms import Together

PROJECTOR = (1280, 720)
LIST = "ID\tSurname\tFirst name\r\n1\tLee\tAnn\r\n2\t\t=Ben\r\n3\t<b>Ray</b>\tCy\r\n"


def shows(page, text):
    expect(page.get_by_role("main")).to_contain_text(text)


def press(page, key):
    """Press a key once the game takes it."""
    expect(page.locator("[data-guarded], .busy, .all-go[aria-disabled=true]")).to_have_count(0)
    page.keyboard.press(key)


def room_on(server, page):
    page.wait_for_url(re.compile("#[0-9A-Z]+$"))
    room = Together(server, page.url.rsplit("#", 1)[1], [])
    room.host = page.evaluate("JSON.parse(localStorage['pigpig.token'])")
    return room


def join(phone, code, name):
    page = hurried(phone(code))
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    return page


@pytest.mark.both
def test_a_lesson_on_one_screen(server, phone, dice):
    dice(1, 6, 4, 1)
    page = hurried(phone("together", size=PROJECTOR))
    page.get_by_role("link", name="One screen").click()
    page.get_by_label("Names").fill(LIST)
    expect(page.get_by_role("checkbox", name="Cy <b>Ray</b>")).to_be_checked()
    expect(page.get_by_label("Real dice")).to_be_in_viewport(ratio=1)
    page.get_by_label("Rounds").fill("1")
    button(page, "Start").click()
    shows(page, "Round 1 of 1")
    press(page, "Space")
    shows(page, "Safe start")
    for name, standing in (("Ann Lee", 2), ("=Ben", 1), ("=Ben", 2)):
        button(page, name).click()
        shows(page, f"Still in: {standing}")
    press(page, "Space")  # It rolls, and does not tap =Ben again.
    said(page, "hold with 10 points?")
    press(page, "PageUp")
    shows(page, "Safe start")
    expect(button(page, "Ann Lee")).to_have_attribute("aria-pressed", "true")
    press(page, "PageDown")
    shows(page, "hold with 10 points?")
    button(page, "=Ben").click()
    shows(page, "Still in: 1")
    if not server.in_app:
        fits(page)
        accessible(page)

    page.go_back()
    shows(page, "nobody waits")
    button(page, "Play on").click()
    shows(page, "Still in: 1")
    button(page, "Home").click()
    button(page, "Play on").click()
    expect(button(page, "=Ben")).to_have_attribute("aria-pressed", "true")
    button(page, "Roll").click()
    shows(page, "=Ben wins with 10 points!")
    expect(page.get_by_role("list", name="Leaders")).not_to_contain_text("Cy")
    expect(page.locator("[data-stance=held]")).to_have_count(3)  # Though Cy went bust.

    button(page, "Lesson").click()
    shows(page, "1 game, 4 rolls")
    press(page, "PageDown")
    shows(page, "Of our 2 holds, 2 came under 20")
    button(page, "Plans").click()
    expect(page.get_by_label("Hold at: 10. On our dice: 10.")).to_be_visible()
    shows(page, "averages more than 9.77")
    if not server.in_app:
        fits(page)
        accessible(page)
    with page.expect_download() as saved:
        button(page, "Save CSV").click()
    with saved.value.path().open(encoding="utf-8-sig", newline="") as file:
        holds = [row for row in csv.DictReader(file) if row["event"] == "hold"]
    assert saved.value.path().read_bytes().startswith(b"\xef\xbb\xbfgame,")
    assert [(row["player"], row["banked"]) for row in holds] == [("Ann Lee", "6"), ("'=Ben", "10")]

    button(page, "Forget this class").click()
    button(page, "Forget").click()
    shows(page, "nobody waits")
    expect(page.get_by_text("Your classes")).to_have_count(0)
    expect(page.locator("body")).not_to_contain_text("=Ben")
    assert "Lee" not in page.evaluate("JSON.stringify(localStorage)")


def test_real_dice_and_no_names(phone):
    page = hurried(phone("together/screen"))
    page.get_by_label("Names").fill("x" * 20_000)
    shows(page, "Copy only the columns with names")
    page.get_by_label("Names").fill("")
    page.get_by_role("radio", name="Two dice").check()
    page.get_by_label("Rounds").fill("1")
    page.get_by_label("Real dice").check()
    button(page, "Start").click()
    expect(button(page, "Take back")).to_be_disabled()
    button(page, "2").click()
    button(page, "Take back").click()
    button(page, "3").click()
    double_tap(page, button(page, "4"), page.locator("main:has([data-look=gain]) .face").nth(3))
    shows(page, "hold with 7 points?")
    fits(page)
    for face in "15":
        button(page, face).click()
    shows(page, "Add up your rounds")
    button(page, "Take back").click()
    shows(page, "hold with 7 points?")
    button(page, "Everyone is sitting").click()
    button(page, "Lesson").click()
    button(page, "Plans").click()
    expect(page.get_by_label("Hold at: 10. On our dice: ?")).to_be_visible()


def test_a_pasted_table_is_picked_from_played_in_two_tabs_and_forgotten_whole(server, phone, home):
    table = "alee,tulip,a@example.org,Ann,Lee\nbray,daisy,b@example.org,Ben,Ray\nc,d,e,Cy,Away"
    page = hurried(phone("together/screen"))
    page.get_by_label("Names").dispatch_event("paste")
    page.get_by_label("Names").fill(table)
    shows(page, "Tick the columns")
    expect(page.get_by_label("Names")).to_have_css("color", "rgba(0, 0, 0, 0)")
    button(page, "Start").click()
    expect(page.get_by_role("alert")).to_contain_text("Tick the columns")
    for label in ("Column 4", "Column 5"):
        page.get_by_label(label).check()
    page.get_by_label("Cy Away").uncheck()
    shows(page, "Names: 2.")
    fits(page)
    accessible(page)
    page.get_by_role("radio", name="Two dice").check()
    page.get_by_label("Rounds").fill("1")
    page.get_by_label("Real dice").check()
    button(page, "Start").click()
    for face in "63":
        button(page, face).click()
    shows(page, "hold with 9 points?")
    other = page.context.new_page()
    other.goto(page.url)
    expect(button(other, "Ann Lee")).to_have_attribute("aria-disabled", "false")
    for tapped, sits in ((page, "true"), (other, "false"), (other, "true")):
        button(tapped, "Ann Lee").click()
        for tab in (page, other):
            expect(button(tab, "Ann Lee")).to_have_attribute("aria-pressed", sits)
    other.close()
    for face in "12":
        button(page, face).click()
    shows(page, "Ann Lee wins")
    stored = b"".join(file.read_bytes() for file in home.glob("games.sqlite3*"))
    assert [word in stored for word in (b"Ben Ray", b"tulip", b"Away")] == [True, False, False]

    button(page, "Players and room").click()
    button(page, "Close the room").click()
    button(page, "Close it").click()
    expect(button(page, "Play")).to_be_visible()
    token = page.evaluate("JSON.parse(localStorage['pigpig.token'])")
    server.post("/page/together/screen", {"names": ["Ann Lee", "Di"]}, token)
    visit(page, "together")
    page.get_by_role("link", name="Ann Lee and Ben Ray").click()
    button(page, "Plans").click()
    expect(page.locator(".all-sideways")).to_be_visible()
    sizes = "all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    assert min(page.locator(".all-plot b").evaluate_all(sizes)) >= 12
    button(page, "Play again").click()
    for kept in ("Real dice", "Two dice", "Ben Ray"):
        expect(page.get_by_label(kept).last).to_be_checked()
    page.go_back()
    button(page, "Forget this class").click()
    expect(page.get_by_label("Ann Lee and Di")).to_be_checked()
    button(page, "Forget").click()
    shows(page, "nobody waits")
    expect(page.get_by_text("Your classes")).to_have_count(0)


def test_a_late_change_of_mind_is_told_so(server, phone, dice):
    dice(6, 4)
    host = hurried(phone("together/devices", size=PROJECTOR))
    button(host, "Make the room").click()
    ann = join(phone, room_on(server, host).code, "Ann")
    button(host, "Start").click()
    button(host, "Roll").click()
    button(ann, "Stay").click()
    shows(host, "Chosen: 1")
    ann.context.set_offline(True)
    button(ann, "Hold").click()
    button(host, "Roll").click()
    shows(host, "hold with 10 points?")
    ann.context.set_offline(False)
    shows(ann, "Your Hold came too late, so you stayed.")


def test_a_class_on_devices(server, phone, dice):
    dice(6, 4, 1, 5)
    host = hurried(phone("together/devices", size=PROJECTOR))
    host.get_by_label("Rounds").fill("2")
    button(host, "Make the room").click()
    room = room_on(server, host)
    projector = host.get_by_role("link", name="Big screen").get_attribute("href")
    ann = join(phone, room.code, "Ann")
    shows(ann, "Waiting for the host")
    room.tokens = [None]
    for name in ("Ben", "Rude", "Last"):
        room.join(name)
    shows(host, "Players: 4")
    fits(host)
    button(host, "Start").click()
    shows(host, "Round 1 of 2")
    press(host, "Space")
    expect(button(ann, "Hold")).to_have_attribute("aria-disabled", "false")
    press(host, "Space")  # Too soon, so it asks first.
    question = host.get_by_role("dialog", name="Nobody has chosen yet")
    expect(question).to_be_visible()
    press(host, "PageUp")
    expect(question).to_have_count(0)
    ann.context.set_offline(True)
    for choice in ("Hold", "Stay"):
        with ann.expect_event("requestfailed", lambda sent: sent.url.endswith("/moves")):
            button(ann, choice).click()
    shows(ann, "Sending your choice")
    expect(ann.locator(".all-choice[aria-pressed=true]")).to_have_count(0)
    ann.context.set_offline(False)
    expect(button(ann, "Stay")).to_have_attribute("aria-pressed", "true")
    shows(host, "Chosen: 1")
    ann.reload()
    expect(button(ann, "Stay")).to_have_attribute("aria-pressed", "true")
    fits(ann)
    accessible(ann)

    button(host, "Players and room").click()
    button(host, "New device for Ann").click()
    button(host, "Hand over").click()
    shows(ann, "no longer in this room")
    button(host, "Close").click()
    ann = join(phone, room.code, "Ann")
    expect(button(ann, "Stay")).to_have_attribute("aria-pressed", "true")
    room.choose(3, "stay")
    button(host, "Roll").click()
    shows(ann, "hold with 10 points?")
    ann.keyboard.press("h")
    room.choose(3, "stay")
    shows(host, "Chosen: 2")
    press(host, "Space")
    shows(ann, "You held with 10 points")
    shows(ann, "1st of 4")
    leaders = host.get_by_role("list", name="Leaders")
    expect(leaders).to_contain_text("Ann")
    expect(leaders).not_to_contain_text("Last")

    button(host, "Players and room").click()
    button(host, "Rename Rude").click()
    host.get_by_label("Name", exact=True).fill("Rudy")
    button(host, "Save").click()
    host.get_by_label("Lock room").check()
    room.until(lambda now: now["locked"] and "Rudy" in now["players"])
    fits(host)
    button(host, "Remove Ann").click()
    button(host, "Remove").click()
    shows(ann, "no longer in this room")
    ann.goto(f"{server.url}/#{room.code}")
    button(ann, "Join").click()
    expect(ann.get_by_role("alert")).to_contain_text("locked")
    button(ann, "Just watch").click()
    expect(ann.get_by_role("alert")).to_contain_text("Names are hidden")
    shows(ann, "Player 3")
    expect(ann.locator("main")).not_to_contain_text("Rudy")
    ann.goto(f"{server.url}/{projector}")
    shows(ann, "Rudy")


def test_a_party_goes_on_by_itself(server, phone, dice, monkeypatch):
    monkeypatch.setattr("pigpig.service.kinds.together.PAUSE", {"roll": 0, "glance": 0, "round": 0})
    dice(6, 4)
    host = hurried(phone("together/party"))
    host.get_by_label("Your name").fill("Mum")
    host.get_by_label("Rounds").fill("1")
    button(host, "Make the room").click()
    room = room_on(server, host)
    room.act("pace", seconds=600, paused=False)
    room.tokens = [None]
    room.join("Kid")
    button(host, "Start").click()
    shows(host, "hold with 6 points?")
    fits(host)
    button(host, "Pause").click()
    shows(host, "Paused")
    button(host, "Stay").click()
    room.choose(1, "hold")
    room.until(lambda now: now["chosen"] == [0, 1])
    button(host, "Go on").click()
    shows(host, "hold with 10 points?")
    button(host, "Hold").click()
    shows(host, "Mum wins with 10 points!")
    fits(host)
    late = join(phone, room.code, "Gran")
    shows(late, "You will play in the next game.")
    with late.expect_response("**/games/list"):
        button(late, "Home").click()
    late.reload()
    button(late, f"Back to room {room.code}").click()
    button(late, "Invite someone").click()
    expect(late.get_by_role("img", name="QR code")).to_be_visible()
    button(host, "Players and room").click()
    button(host, "Change the game").click()
    host.get_by_label("Rounds").fill("3")
    button(host, "Play").click()
    shows(host, "Round 1 of 3")


def test_every_answer_has_the_shape_that_the_screens_declare(server, dice, tmp_path):
    dice(6, 4, 1)
    ask, game = Recorder(server), {"rules": "classic", "goal": 100, "rounds": 1, "safe_start": True}
    ask("POST page/together/names", {"text": "Ann\tLee"})
    made = ask("POST page/together/screen", game | {"names": ["Ann", "Ben"], "real_dice": False})
    party = ask("POST page/together/devices", game | {"name": "Mum", "seconds": None})

    def act(name, body, room=made):
        return ask(f"POST page/together/{{code}}/{name}", body, room["code"], room["token"])

    act("go", {"roll": 0})
    act("tap", {"roll": 1, "seat": 0, "move": "hold"})
    act("go", {"roll": 1})
    act("undo", {"roll": 2})
    act("add", {"name": "Cy"})
    act("rename", {"id": 1, "name": "Annie"})
    act("go", {"roll": 3})
    act("go", {"roll": 4})
    act("remove", {"id": 2})
    act("game", game)
    act("again", {})
    act("lock", {"locked": False}, party)
    guest = Together(server, party["code"], [party["token"]])
    guest.host = party["token"]
    guest.join("Kid")
    guest.claim(1).post("start", None, 0)
    act("go", {"roll": 0}, party)
    act("hand-over", {"id": guest.join("Gran")["id"]}, party)
    act("pace", {"seconds": 600, "paused": False}, party)
    phones = [guest.choose(1, "stay")]
    act("leave", {}, party | {"token": guest.tokens[1]})
    ask("GET page/together/{code}/how", code=party["code"])
    act("close", {}, party)
    id = ask("GET page/classes")["classes"][0]["id"]
    ask("POST page/classes/{id}/lesson", {}, id)
    ask("GET page/classes/{id}/csv", code=id)
    ask("POST page/classes/{id}/forget", {}, id)

    for name in ("net/routes.d.ts", "together/routes.d.ts"):
        (tmp_path / name).parent.mkdir()
        shutil.copy(ROOT / "src/pigpig/page" / name, tmp_path / name)
    (tmp_path / "answers.ts").write_text(
        f"""
        import type {{ Answer, Body, Route }} from "./net/routes.js";
        import type {{ Brief }} from "./together/routes.js";
        type Ours = Extract<Route, `${{string}} page/${{"together" | "classes"}}${{string}}`>;
        type Exchanges = {{ [R in Ours]: {{ body?: Body<R>; answer: Answer<R> }}[] }};
        ({json.dumps(ask.exchanges, indent=1)}) satisfies Exchanges;
        ({json.dumps(phones)}) satisfies Brief[];
        """,
        encoding="utf-8",
    )
    tsc = ["node", ROOT / "node_modules/typescript/bin/tsc", "--strict", "--noEmit"]
    command = [*tsc, "--lib", "es2023", "answers.ts"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout) == (0, "")
