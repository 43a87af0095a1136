"""The page's routes for playing alone, whose answers are held to the shapes that it declares."""

import json
import shutil
import subprocess

from page.conftest import give_up
from page.test_shapes import ROOT, Recorder
from web.conftest import server
from web.serving import Room, bearer

from pigpig.judging.puzzles import puzzle
from pigpig.table.puzzles import RULES
from pigpig.wardrobe import ITEMS, pig_in

__all__ = ["server"]

ANN = {"name": "Ann"}
STATIC = ROOT / "src/pigpig/page"
CHECK = """
import "./solo.js";
import type {{ Answer, Body, Route }} from "./routes.js";
({}) satisfies {{ [R in Route]?: {{ body?: Body<R>; answer: Answer<R> }}[] }};
"""


def daily_games(ask):
    def play(day):
        opened = ask("POST page/daily/start", ANN | {"date": day})
        assert ask("POST page/daily/start", ANN | {"date": day})["code"] == opened["code"]
        ask.server.post(f"/page/games/{ask.server.games()[0]['id']}/delete", {}, "a browser")
        assert ask("POST page/daily", ANN | {"date": day})["going"]  # It cannot be given up.
        room = Room(ask.server, opened["code"], [opened["token"]] * 2)
        room.finish()
        return room

    ask("POST page/daily", ANN | {"date": "yesterday"}, refused=True)
    ask("POST page/daily/result", ANN | {"date": "2027-02-28"}, refused=True)
    first = play("2027-02-28").get()["page"]["game"]
    assert "practice" in play("2027-02-28").get("result")["lines"][-1]
    assert ask("POST page/daily", ANN | {"date": "2027-02-28"})["done"] == first
    play("2027-03-01")
    share = ask("POST page/daily/result", ANN | {"date": "2027-03-01"})["share"]
    assert share.endswith("Streak: 2 days.")
    cards = [ask("POST page/daily", ANN | {"date": f"2027-03-0{n}"}) for n in (1, 2, 3)]
    assert [card["streak"] for card in cards] == [2, 2, 0]
    assert [card["prizes"] for card in cards] == [["New for your pig: Propeller cap!"], [], []]
    assert cards[1]["streak_text"] == "Streak: 2 days. Today's game makes it 3."
    for name, token in (("Ben", "a browser"), ("Ann", "another")):
        assert not ask("POST page/daily", {"name": name, "date": "2027-03-01"}, token=token)["done"]


def a_run(ask):
    seed = ask("POST page/puzzles/start", ANN)["seed"]
    for solved in range(3):
        body = ANN | {"seed": seed, "solved": solved, "move": puzzle(RULES, seed, solved).odds.best}
        verdict = ask("POST page/puzzles/answer", body)
        ask("POST page/puzzles/answer", body, refused=True)
    assert verdict["lines"] == ["New for your pig: Toffee coat!"]
    assert ask("POST page/puzzles/start", ANN) == verdict["next"]
    wrong = {"roll": "hold", "hold": "roll"}[puzzle(RULES, seed, 3).odds.best]
    assert not ask("POST page/puzzles/answer", body | {"solved": 3, "move": wrong})["next"]
    fresh = ask("POST page/puzzles/start", ANN)
    assert (fresh["solved"], fresh["best"]) == (0, 3)


def progress(ask):
    room = ask.server.room("Ben", "Ann", goal=30).claim(1, browser="a browser")
    room.finish()
    chart = ask("POST page/progress", ANN)
    assert [game["lost"] for game in chart["games"]] == [None] * 4
    while chart["more"]:
        chart = ask("POST page/progress/review", ANN)
    assert chart["games"][-1]["lost"] == room.get("review")["players"][1]["lost"]
    assert ask("POST page/progress", ANN) == chart


def wardrobe(ask, token):
    """Two days running and three puzzles have earned one hat and one coat."""
    shelves = ask("POST page/players/wardrobe", ANN, token=token)
    earned = [
        item["name"] for item in shelves["hats"][10:] + shelves["coats"][10:] if not item["lock"]
    ]
    assert earned == ["Propeller cap", "Toffee"]
    for pig in (*range(10), pig_in(3, 7), pig_in(14, 13)):
        assert ask("POST page/players", ANN | {"pig": pig}, token=token)["players"][0]["pig"] == pig
    for pig in (pig_in(11, 0), pig_in(0, 18), 10, -1, 10**9):
        ask("POST page/players", ANN | {"pig": pig}, token=token, refused=True)
    game = ask.server.private("/page/challenges", ANN, token)
    assert game.get()["page"]["seats"][0]["pig"] == pig_in(14, 13)


def test_days_and_runs_earn_things_that_a_backup_carries(server, tmp_path):
    ask = Recorder(server)
    daily_games(ask)
    a_run(ask)
    progress(ask)
    wardrobe(ask, "a browser")
    backup = server.http.get("/page/backup", headers=bearer("a browser")).json()["text"]
    server.post("/page/backup", {"text": backup}, "a new phone")
    assert "Ann" in [player["name"] for player in server.players("a new phone")]
    wardrobe(ask, "a new phone")

    node, tsc = shutil.which("node"), ROOT / "node_modules/typescript/bin/tsc"
    if not (node and tsc.exists()):
        give_up("Install Node, and run: npm ci")
    for name in ("routes", "solo"):
        shutil.copy(STATIC / f"net/{name}.d.ts", tmp_path)
    (tmp_path / "answers.ts").write_text(CHECK.format(json.dumps(ask.exchanges, indent=1)))
    command = [node, tsc, "--strict", "--noEmit", "--lib", "es2023", "answers.ts"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout


def test_every_hat_and_coat_is_drawn():
    drawings, script = (STATIC / name for name in ("art/characters.svg", "ui/art.js"))
    coats = script.read_text("utf-8").partition("const COATS")[2].partition("];")[0].count("#")
    for item in ITEMS:
        hat = f'id="hat-{item.number}"' in drawings.read_text("utf-8")
        assert hat if item.part == "hat" else item.number < coats
