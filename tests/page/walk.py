"""A walk through every screen, in any language and at any size.

Each function in `LEGS` takes a `Walk`, and calls `look` wherever there is something new to see.
Controls are named in English, and found by the page's own translation. A new screen needs a stop
in a leg, or a leg of its own; `test_sentences.py` fails until it has one.
"""

import json

from adventure.runs import over_http
from page.pages import hurried, room_of, visit
from playwright.sync_api import expect

ANN, BEN, CY = "Аня", "Боря", "Юля"  # In no Latin letters, so that they pass for no English.
TRANSLATE = """([text, given]) =>
    import("./static/ui/language.js").then((language) => language._(text, given))"""
LEGS = []


def leg(function):
    LEGS.append(function)
    return function


class Walk:
    """`look(page)` checks what is on screen. `script` runs on every device before the page does."""

    def __init__(self, server, phone, dice, language, look, size=(320, 568), script=""):
        self.server, self.dice, self.look = server, dice, look
        self._phone, self._size = phone, size
        self._script = f"localStorage['pigpig.language'] = {json.dumps(json.dumps(language))};"
        self._script += script

    def device(self, place=""):
        page = hurried(self._phone(place, size=self._size, script=self._script))
        expect(page.locator("h1")).to_be_visible()  # By now the language has loaded.
        return Device(page, self.look)


class Device:
    def __init__(self, page, look):
        self.page, self._look = page, look

    def said(self, english, **given):
        return self.page.evaluate(TRANSLATE, [english, given])

    def look(self, selector):
        """Wait for something, and check the screen that shows it."""
        expect(self.page.locator(selector).first).to_be_visible()
        self._look(self.page)

    def go(self, place, selector):
        before = self.page.query_selector("main")
        visit(self.page, place)
        before.wait_for_element_state("hidden")
        self.look(selector)

    def tap(self, english, then=None, **given):
        name = self.said(english, **given)
        self.page.get_by_role("button", name=name, exact=True).last.click()
        if then:
            self.look(then)

    def click(self, selector, then=None):
        self.page.locator(selector).first.click()
        if then:
            self.look(then)

    def field(self, english, **given):
        return self.page.get_by_label(self.said(english, **given)).first

    def peek(self, english, selector="dialog", **given):
        """Open a dialog, unfold it, and close it again."""
        self.tap(english, selector, **given)
        for fold in self.page.locator("dialog details:not([open]) > summary").all()[::-1]:
            fold.click()
            self.look("dialog details[open]")
        self.tap("Close")

    def join(self, name):
        self.field("Your name").fill(name)
        self.tap("Join")


TOAST = "[role=alert] p"
OFFLINE = "Can't reach the game. Check the Wi-Fi and try again."
READY = ".roll[aria-disabled=false]"


@leg
def menus(walk):
    me = walk.device()
    me.look(".start button")
    me.peek("How to play")
    me.go("monsters", ".rung")
    me.page.locator(".rung[aria-disabled=true]").first.dispatch_event("click")
    me.look(TOAST)
    me.go("players", ".entry")
    for name in (ANN, BEN):
        me.field("New player").fill(name)
        me.tap("Add", f".entry:has-text('{name}')")
    me.peek("Remove {name}", name=ANN)
    me.peek("Rename")
    me.go("backup", ".card")
    me.page.locator("[type=file]").set_input_files(
        {"name": "a.json", "mimeType": "application/json", "buffer": b"{"}
    )
    me.look(".card [role=status] b")
    me.go("wardrobe", ".coat")
    me.click(".coat:has(.price)", TOAST)
    for place in ("friends", "things", "games", "progress", "host", "AAAA", "join"):
        me.go(place, "h1")
    me.field("Room code").fill("AAAA")
    me.join(ANN)
    me.look(TOAST)
    me.page.context.set_offline(True)
    me.tap("Join", f'{TOAST}:has-text("{me.said(OFFLINE)}")')


@leg
def the_ladder(walk):
    me = walk.device()
    me.tap("Play", READY)
    room = room_of(walk.server, me.page)
    me.peek("How to play")
    me.tap("Hint", ".advised")
    while not (now := room.persons_turn())["turn"]:
        room.move("roll", now)
    me.look(".hold[aria-disabled=false]")
    me.tap("Hint", "dialog")
    me.tap("Take a hint", ".why")
    me.tap("Why?", ".bubble:not(:has(.why))")
    me.go("games", ".entry")
    me.click(".entries .round", "dialog")
    game = room.finish(lambda now: "roll" if now["turn"] < 30 else "hold")["page"]["game"]
    me.go(f"result/{game}", ".story p")
    me.look(".told")
    me.peek("Review", ".chart")
    me.peek("Check dice", ".verdict")
    me.go("games", ".entry")
    me.go("progress", ".headline h2")
    me.click("summary", ".by-game rect")


@leg
def today_and_puzzles(walk):
    me = walk.device("daily")
    me.look(".twist")
    me.peek("How to play")
    me.tap("Play", ".track")
    room = room_of(walk.server, me.page)
    me.go("", ".start button")
    room.finish()
    me.go(room.code, ".story p")
    me.tap("Streak and share", ".shared")
    me.tap("Share", TOAST)
    me.go("", ".day-done .picture")
    me.go("puzzles", ".moves")
    me.click(".roll", ".verdict-line")


@leg
def pass_and_play(walk):
    me = walk.device("pass")
    me.look(".players")
    me.tap("Add a bot", "dialog")
    me.click("dialog summary", "dialog details[open]")
    me.click(".bot-choice:has-text('Hexa')", ".bot-name")
    me.tap("Remove player {number}", TOAST, number=2)
    me.field("Player {number}'s name", number=1).fill(ANN)
    me.field("House rules").check()
    me.page.locator(".house select").first.select_option("2")  # Dice.
    me.tap("Special roll", ".special")
    me.look(".house li")
    me.field("Roll to see who starts").check()
    me.field("Real dice").check()
    me.field("Goal").fill("10")
    me.tap("Start", ".prompt")
    me.peek("How to play")
    for faces, then in (("44", ".bubble"), ("53", ".hold"), ("66", "[data-look=wipe], .prompt")):
        for face in faces:
            me.click(f".face:nth-child({face})")
        me.look(then)
    me.tap("Take back", ".hold")
    for face in "56":
        me.click(f".face:nth-child({face})")
    me.look(".standings")
    me.peek("Check dice", ".verdict")


@leg
def making_a_die(walk):
    walk.dice(2, 3, 4)
    me = walk.device("die")
    me.look(".facts:not(.stale) .worth")
    me.click(".made button")
    me.click(".palette [data-key=double]", ".facts")  # Now it cannot end a turn.
    me.go("die/half-double-bank-9-wipe-bust", ".facts:not(.stale) .worth")
    me.tap("Keep it", ".kept")
    me.tap("Copy link", ".link")
    me.tap("Remove die {number}", TOAST, number=1)
    me.click(".maker .go", ".track .laid")
    me.peek("How to play")
    for face in ("double", "bank", 9):
        me.click(READY, f".lit[data-face='{face}']")
    me.go("pass", ".players")
    me.peek("Player {number}'s die", ".maker", number=1)


@leg
def a_room_by_turns(walk):
    walk.dice(2, 1, 2, 2, 2)
    host = walk.device("host")
    host.field("Your name").fill(ANN)
    host.tap("Make the room", ".qr svg")
    room = room_of(walk.server, host.page)
    guest = walk.device(room.code)
    guest.join(ANN)
    guest.look(TOAST)
    guest.join(BEN)
    host.tap("Copy link", TOAST)
    host.page.locator("[name=preset]").nth(-2).check()  # The coin.
    host.field("Goal").fill("3")
    host.field("Fair starts").check()
    host.peek("Remove {name}", name=BEN)
    guest.look(".settings li + li")
    host.tap("Start", READY)
    host.peek("How to play")
    host.peek("Leave the game")
    watcher = walk.device(room.code)
    watcher.look(".seat-notice p")
    host.click(READY, ".hold[aria-disabled=false]")
    host.click(".hold", ".undo")
    guest.click(READY)
    guest.tap("Leave the game")
    guest.tap("Leave", ".home")
    guest.go(room.code, ".seat-notice button, .standings")
    room.finish()
    for device in (host, guest, watcher):
        device.look(".standings")


@leg
def all_together_on_one_screen(walk):
    walk.dice(1, 6, 4, 1, 3)
    me = walk.device("together")
    me.look(".all-way")
    me.go("together/screen", ".all-list")
    me.page.locator(".all-list").fill(f"{ANN}\t1\n{BEN}\t2\n{CY}\t3\n\t4")
    me.look(".all-ticks bdi")
    me.field("Rounds").fill("2")
    me.tap("Start", ".all-place")
    me.peek("How to play")
    me.click(".all-go", ".all-place[aria-disabled=false]")
    me.click(".all-place")
    me.click(".all-go", "[data-stance=held][aria-disabled=true]")
    me.click(".all-go", ".all-leaders li")
    me.tap("Players and room", ".all-roster")
    for label in ("Add a player", "Close the room", "Forget this class"):
        me.peek(label, "dialog + dialog")
    me.tap("Close")
    me.click(".all-go", ".all-table:not(:has(li))")
    me.click(".all-go", ".all-place[aria-disabled=false]")
    for place in me.page.locator(".all-place").all():
        place.click()
    me.tap("End the round", ".all-after")
    me.tap("Lesson", ".all-slide")
    for tab in me.page.locator(".all-tabs button").all():
        tab.click()
        me.look(".all-slide")
    me.go("games", "a[href='#together']")
    me.click("a[href='#together']", ".entry .scores")


@leg
def all_together_on_devices(walk):
    walk.dice(6, 4, 1)
    host = walk.device("together/party")
    host.look(".all-select")
    host.go("together/devices", ".all-select")
    host.field("Rounds").fill("1")
    host.tap("Make the room", ".qr svg")
    code = room_of(walk.server, host.page).code
    ann, ben = walk.device(code), walk.device(code)
    for device, name in ((ann, ANN), (ben, BEN)):
        device.join(name)
        device.look(".all-waiting")
    host.tap("Start", ".all-board")
    ann.peek("How to play")
    host.click(".all-go", ".all-tally span + span")
    host.click(".all-go", "dialog")
    host.tap("No")
    ann.tap("Hold", ".hold[aria-pressed=true]")
    ben.tap("Stay", ".roll[aria-pressed=true]")
    expect(host.page.get_by_text(host.said("Chosen: {count}", count=2))).to_be_visible()
    host.click(".all-go", "[data-stance=held]")
    ben.look(".roll[aria-pressed=false][aria-disabled=false]")
    ben.tap("Stay", ".roll[aria-pressed=true]")
    host.look(".all-ready")
    host.click(".all-go", ".all-after")
    for device in (host, ann, ben):
        device.look(".all-leaders li")
    host.tap("Players and room", ".all-roster")
    host.peek("Change the game", "dialog + dialog")
    host.tap("New device for {name}", "dialog + dialog", name=ANN)
    host.tap("No")
    host.tap("Remove {name}", name=BEN)
    host.tap("Remove")
    ben.look(".greeter")


@leg
def the_adventure(walk):
    me = walk.device("adventure")
    me.look(".levels")
    me.page.locator("button.pick").first.dispatch_event("click")
    me.look(TOAST)
    me.tap("Start", ".trade")
    me.peek("How to play")
    me.click(".trade", ".fresh")
    me.tap("Trade", READY)
    me.peek("How to play")
    run = me.page.url.rpartition("#")[2]
    me.go("adventure", ".starter .hearts")
    me.peek("Give up")
    token = json.loads(me.page.evaluate("localStorage['pigpig.token']"))
    *_, last = over_http(walk.server, run.partition("/")[2], token, lambda now: "hold")
    assert last["over"]
    me.go(run, ".stop:enabled")
    me.click(".journey summary", ".journey details[open]")
    me.click(".stop", ".worths")
    me.tap("Close")
    me.peek("Share", ".to-paste")
