"""A running server's answers, held by the TypeScript compiler to the shapes that the page expects.

An answer written as a literal must have every declared field and no other, and every declared route
must have an answer here.
"""

import json
import os
import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest
from web.serving import bearer, eventually, hear

ROOT = Path(__file__).parents[2]
CHECK = """
import type {{ Answer, Body, FeedMessage, Refusal, Route }} from "./routes.js";
type Exchanges = {{ [R in Route]: {{ body?: Body<R>; answer: Answer<R> }}[] }};
({exchanges}) satisfies Exchanges;
({refusals}) satisfies Refusal[];
({messages}) satisfies FeedMessage[];
"""


class Recorder:
    """Calls routes by the names that the page uses, and keeps what was said."""

    def __init__(self, server):
        self.server, self.exchanges, self.refusals = server, defaultdict(list), []

    def __call__(self, route, body=None, code="", token="a browser", refused=False):
        method, path = re.sub("{.*}", code, route).split()
        response = self.server.http.request(method, f"/{path}", json=body, headers=bearer(token))
        assert response.is_error == refused, response.text
        answer = response.json()
        if refused:
            self.refusals.append(answer)
        else:
            self.exchanges[route].append({"answer": answer} | ({"body": body} if body else {}))
        return answer

    def play(self, code, token):
        """Hold at 20 to the end of the game."""

        def persons_turn():
            now = self.server.http.get(f"/api/rooms/{code}").json()
            return (now["status"] == "over" or not now["page"]["seats"][now["seat"]]["bot"]) and now

        while (now := eventually(persons_turn))["status"] != "over":
            move = {"seq": now["seq"], "move": "roll" if now["turn"] < 20 else "hold"}
            self("POST api/rooms/{code}/moves", move, code, token)
        self("GET api/rooms/{code}", code=code)


def one_device(ask):
    catalogue = ask("GET page/catalogue")
    ask("POST page/browser")
    ask("GET page/players")
    ask("POST page/players", {"name": "Ann", "pig": 3})
    ask("POST page/players/rename", {"name": "Ann", "to": "ANN"})
    ask("POST page/players/remove", {"name": "Ben"})
    ask("POST page/challenges", {"name": "Ann", "level": 5}, refused=True)
    players = [{"name": "Ann"}, {"name": "Ben", "head_start": 3}, {"name": "", "bot": "wibble"}]
    crowd = {"players": players, "rules": "two-dice", "goal": 30, "fair": True}
    for game in (ask("POST page/games", crowd), ask("POST page/challenges", {"name": "Ann"})):
        ask.play(game["code"], game["token"])
        for part in ("how", "result", "review", "dice"):
            ask(f"GET page/rooms/{{code}}/{part}", code=game["code"])
        ask("POST page/rooms/{code}/again", {"how": "rematch"}, game["code"], game["token"])
    house = {"rules": "classic", "goal": 9, "house": catalogue["presets"][3]["house"]}
    ask("POST page/rules", house)
    real = ask("POST page/games", crowd | {"rules": "pig-pig", "fair": False, "real": True})
    for seq, face in enumerate((6, 6, 1, 2, 3), 1):
        ask("POST page/rooms/{code}/enter", {"seq": seq, "dice": [face]}, **real)
    ask("POST page/rooms/{code}/undo", {"seq": 6}, **real)
    short = {"players": players[:2], "rules": "classic", "goal": 4, "fair": False, "real": True}
    quick = ask("POST page/games", short)
    won = ask("POST page/rooms/{code}/enter", {"seq": 1, "dice": [6]}, **quick)
    ask("POST page/games/{id}/undo", {}, won["page"]["game"])
    going, *_, over = ask("POST page/games/list", {})["games"]
    for part in ("", "/result", "/review", "/dice"):
        ask(f"GET page/games/{{id}}{part}", code=over["id"])
    ask("POST page/games/{id}/again", {"how": "rematch"}, over["id"])
    ask("POST page/games/{id}/delete", {"today": "2027-01-01"}, going["id"])


def room(ask):
    """Returns what its socket said."""
    opened = ask("POST api/rooms", {"name": "Ann"})
    code, ann = opened["code"], opened["token"]

    def act(route, body, token=ann, family="page"):
        return ask(f"POST {family}/rooms/{{code}}/{route}", body, code, token)

    ben = act("seats", {"name": "Ben"}, family="api")["token"]
    act("remove", {"id": act("seats", {"bot": "hexa"}, family="api")["id"]})
    act("rename", {"name": "Anna"})
    act("die", {"id": 0, "die": ["bust", 2, 3, "double"]})
    act("claim", {"browser": "a browser", "visit": True})
    ask("POST page/games/list", {})
    act("rules", {"rules": "classic", "goal": 20, "fair": False, "head_starts": {"0": 1}})
    ask("GET page/rooms/{code}/invitation", code=code)
    now = act("start", {}, family="api")
    act("join", {"name": "Cy"}, "another browser")
    mover, other = (ann, ben) if now["seat"] == 0 else (ben, ann)
    seq = act("hint", {"seq": now["seq"]}, mover)["seq"]
    seq = act("moves", {"seq": seq, "move": "hold"}, mover, "api")["seq"]
    act("undo", {"seq": seq}, mover)
    act("leave", {}, other)
    act("hand-over", {"seat": 1 - now["seat"]}, mover)
    act("take-back", {}, other)
    act("abandon", {})
    with ask.server.room().feed() as socket:
        socket.send('{"ping": true}')
        return [hear(socket), hear(socket)]


@pytest.fixture
def compile_check(tmp_path):
    """Type-check some answers, and return the compiler's complaints. CI never skips it."""
    node, tsc = shutil.which("node"), ROOT / "node_modules" / "typescript" / "bin" / "tsc"
    if not (node and tsc.exists()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Install Node, and run: npm ci")
    shutil.copy(ROOT / "src/pigpig/page/net/routes.d.ts", tmp_path)

    def check(**parts):
        text = CHECK.format(**{name: json.dumps(part, indent=1) for name, part in parts.items()})
        (tmp_path / "answers.ts").write_text(text, encoding="utf-8")
        command = [node, tsc, "--strict", "--noEmit", "--lib", "es2023", "answers.ts"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert bool(done.returncode) == bool(done.stdout), done.stderr
        return done.stdout

    return check


def test_every_answer_has_the_shape_that_the_page_declares(server, compile_check):
    ask = Recorder(server)
    one_device(ask)
    heard = {"messages": room(ask), "exchanges": ask.exchanges, "refusals": ask.refusals}
    assert compile_check(**heard) == ""

    first, second, *_ = (each["answer"] for each in ask.exchanges["GET api/rooms/{code}"])
    first["page"]["undeclared"] = 1
    del second["events"][0]["next"]
    complaints = compile_check(**heard)
    assert "undeclared" in complaints
    assert "'next' is missing" in complaints
