"""Makes docs/pictures/browser.png: four phones, playing real games on a real server."""

import base64
import json
import os
import shutil
import sys
import tempfile
from itertools import count
from pathlib import Path

from playwright.sync_api import sync_playwright

from pigpig.record import Dice
from pigpig.service.kinds import turns

ROOT = Path(__file__).parents[1]
NAMES = ["Amara", "Ben", "Chloe", "Dev", "Eli", "Fatima", "Gran", "Hugo"]
SHEET = """<!doctype html><body style="margin: 0; display: flex; gap: 18px; width: max-content">
<style>img { border: 6px solid #3a2145; border-radius: 28px }</style>"""


def play_until(room, reached):
    """Everyone holds at 20, until the room looks as wanted."""
    while not reached(now := room.persons_turn()):
        room.move("roll" if now["turn"] < 20 else "hold", now)


def pictures(server, browser):
    def phone(place, room=None, scheme="light"):
        size = {"width": 360, "height": 640}
        page = browser.new_page(viewport=size, color_scheme=scheme, reduced_motion="reduce")
        seats = [{"code": room.code, "token": room.tokens[0], "id": 0}] if room else []
        for key, value in {"token": "a browser", "seats": seats}.items():
            page.add_init_script(f"localStorage['pigpig.{key}'] = `{json.dumps(value)}`")
        page.goto(f"{server.url}/#{place}")
        page.wait_for_selector("main .character")
        page.wait_for_load_state("networkidle")
        page.wait_for_selector("[data-guarded]", state="detached")
        page.evaluate("document.activeElement.blur()")
        return page.screenshot()

    for _ in range(20):
        game = server.private("/page/challenges", {"name": "Piggy"})
        if game.get()["page"]["level"] == 2:
            break
        game.finish()
    play_until(game, lambda now: now["scores"][0] > 20 and now["turn"] > 10)
    crowd = server.room(*NAMES, bots=["frazzle", "cobble"])
    play_until(crowd, lambda now: sum(now["scores"]) > 250 and now["seat"] == 0 and now["turn"])
    family = [{"name": name} for name in NAMES[:3]]
    pad = server.private("/page/games", {"players": family, "rules": "two-dice", "real": True})
    for dice in ([4, 6], [5, 3], None, [6, 6], None, [2, 5], [6, 3]):
        seen = {"seq": pad.get()["seq"]}
        pad.post("enter", seen | {"dice": dice}, 0) if dice else pad.move("hold")
    front = phone("")
    return [front, phone(game.code, game), phone(pad.code, pad), phone(crowd.code, crowd, "dark")]


def main():
    sys.path.insert(0, str(ROOT / "tests"))
    from web.serving import Server

    seeds = count(int(sys.argv[1]) if sys.argv[1:] else 1)  # The same dice every time.
    Dice.fair = lambda: Dice.seeded(next(seeds))._replace(source="fair")
    turns.BOT_PAUSE = dict.fromkeys(turns.BOT_PAUSE, 0)
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["PIGPIG_HOME"] = home
        server = Server()
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            shots = [base64.b64encode(shot).decode() for shot in pictures(server, browser)]
        finally:
            server.stop()
        sheet = browser.new_page(viewport={"width": 1600, "height": 700})
        sheet.set_content(SHEET + "".join(f'<img src="data:image/png;base64,{s}">' for s in shots))
        target = ROOT / "docs" / "pictures" / "browser.png"
        sheet.locator("body").screenshot(path=target, omit_background=True)


if __name__ == "__main__":
    main()
