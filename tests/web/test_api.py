"""The public routes, as a script uses them."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from web.serving import bearer, close_code, hear

from pigpig import Game, Rules
from pigpig.engine import PRESETS
from pigpig.service import keys
from pigpig.store import Store

FIELDS = {"status", "seq", "players", "scores", "turn", "seat", "winner", "rules", "fingerprint"}


def test_a_game_by_the_documented_routes(server, dice):
    dice(4, 1, 6, 6)
    assert server.http.get("/healthz").status_code == 200
    room = server.room("Ann", "Ben", goal=10, start=False)
    waiting = room.get()
    assert FIELDS | {"events"} <= set(waiting)
    assert (waiting["status"], waiting["players"]) == ("waiting", ["Ann", "Ben"])
    assert room.post("start", None, 0, 200)["status"] == "playing"
    assert room.move("roll")["turn"] == 4
    assert room.move("hold")["scores"] == [4, 0]
    assert room.move("roll")["seat"] == 0
    over = room.move("roll")
    assert (over["status"], over["winner"], over["scores"]) == ("over", 0, [10, 0])
    assert [e["event"] for e in over["events"]] == ["start", "roll", "hold", "roll", "roll", "win"]
    assert over["events"][1].items() >= {"dice": [4], "outcome": "gain", "turn": 4}.items()
    assert over["seq"] == waiting["seq"] + 5
    for seat in (0, 1):
        room.post("moves", {"move": "roll", "seq": over["seq"]}, seat, 409)
    assert [game.scores for game in Store().history()] == [[10, 0]]


@pytest.mark.parametrize("rules", PRESETS)
def test_every_preset_plays_out_with_bots_and_no_socket(server, rules):
    room = server.room("Ann", bots=["hold-20", "Wibble", "random"], rules=rules, goal=8)
    over = room.finish()
    assert over["rules"] == rules
    assert over["scores"][over["winner"]] >= 8


def test_the_roll_off_needs_only_start(server, dice):
    dice(3, 5, 5, 2, 6)
    now = server.room("Ann", "Ben", "Cy", rules="pig-pig").get()
    assert [e["event"] for e in now["events"]] == ["roll_off"] * 5 + ["start"]
    assert (now["status"], now["seat"]) == ("playing", 2)


def test_refused_moves_change_nothing(server):
    room, other = server.room(rules="two-dice"), server.room()
    before = room.get()
    seq, path = before["seq"], f"/api/rooms/{room.code}/moves"
    move = {"move": "roll", "seq": seq}
    assert room.post("moves", move, 1, 409)["error"] == "not_your_turn"
    assert room.post("moves", move | {"seq": seq - 1}, 0, 409)["error"] == "stale"
    assert room.post("moves", move | {"seq": seq + 1}, 0, 409)["error"] == "stale"
    assert room.post("moves", move | {"move": "hold"}, 0, 409)["error"] == "illegal_move"
    server.post(path, move, None, 401)
    server.post(path, move, "guess", 403)
    server.post(path, move, other.tokens[0], 403)
    server.post(path, move, keys.key_of(room.tokens[0]), 403)
    server.post("/api/rooms/AAAA/moves", move, room.tokens[0], 404)
    for bad in ({}, [], move | {"move": "cheat"}, move | {"seq": "1"}, move | {"dice": [6, 6]}):
        room.post("moves", bad, 0, 400)
    assert room.get() == before


def test_only_the_host_runs_the_lobby(server):
    room = server.room(start=False)
    for route, body in [
        ("start", None),
        ("seats", {"bot": "hold-20"}),
        ("rules", {"goal": 5}),
        ("remove", {"id": 0}),
    ]:
        room.post(route, body, None, 401)
        room.post(route, body, 1, 403)
    room.post("moves", {"move": "roll", "seq": room.get()["seq"]}, 0, 409)
    now = room.post("rules", {"rules": "Big Pig", "goal": 30}, 0)
    assert (now["rules"], now["goal"]) == ("big-pig", 30)
    assert room.post("remove", {"id": now["page"]["seats"][1]["id"]}, 0)["players"] == ["Ann"]
    room.post("leave", {}, 1, 403)
    assert room.post("start", None, 0, 409)["error"] == "too_few"


def test_seats_are_refused_for_a_reason(server):
    room = server.room("Ann", bots=["hexa", "hexa"], start=False)
    assert room.get()["players"] == ["Ann", "Hexa 1", "Hexa 2"]
    assert room.post("seats", {"name": " ANN "}, status=409)["error"] == "name_taken"
    for bad in ({}, {"name": " "}, {"name": "x" * 31}, {"name": "Bo", "bot": "random"}):
        room.post("seats", bad, 0, 400)
    for number in range(3, 10):
        assert room.post("seats", {"name": f"P{number}"})["seat"] == number
    assert room.post("seats", {"name": "Late"}, status=409)["error"] == "full"
    assert server.room().post("seats", {"name": "Late"}, status=409)["error"] == "started"


def test_rules_and_bots_never_name_a_file(server, tmp_path):
    (bot := tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (rules := tmp_path / "rules.toml").write_text("goal = 5")
    server.post("/api/rooms", {"name": "Ann", "rules": str(rules)}, status=400)
    server.room(start=False).post("seats", {"bot": str(bot)}, 0, 400)
    server.post("/page/games", {"players": [{"name": "Ann"}, {"bot": str(bot)}]}, "browser", 400)
    assert not (tmp_path / "ran").exists()


def test_codes_are_easy_to_read_and_take_any_case(server):
    for code in {keys.new_code() for _ in range(2000)}:
        assert len(set(code)) == 4
        assert not set(code) & set("AEIOUYLQVG")
        assert "FCK" not in code
    room = server.room()
    assert server.http.get(f"/api/rooms/{room.code.lower()}").json()["code"] == room.code


def test_a_double_click_or_a_retry_rolls_once(server):
    room = server.room()
    seq = room.get()["seq"]

    def send(seat):
        path, body = f"/api/rooms/{room.code}/moves", {"move": "roll", "seq": seq}
        return server.http.post(path, json=body, headers=bearer(room.tokens[seat])).status_code

    with ThreadPoolExecutor(12) as pool:
        assert sorted(pool.map(send, [0, 1] * 6)) == [200] + [409] * 11
    assert send(0) == 409
    assert room.get()["seq"] == seq + 1


def test_players_racing_each_other_leave_a_legal_game(server):
    room = server.room("Ann", "Ben", "Cy", goal=40)
    first = room.get()["seq"]

    def hammer(seat):
        made = []
        for _ in range(2000):
            if (now := room.get())["status"] == "over":
                return made
            body = {"move": "roll" if now["turn"] < 10 else "hold", "seq": now["seq"]}
            path = f"/api/rooms/{room.code}/moves"
            answer = server.http.post(path, json=body, headers=bearer(room.tokens[seat]))
            assert answer.status_code in (200, 409)
            made += [(now["seq"] - first, seat)] * (answer.status_code == 200)
        raise AssertionError("the game never ends")

    with ThreadPoolExecutor(6) as pool:
        made = sorted(move for moves in pool.map(hammer, [0, 1, 2] * 2) for move in moves)
    events = Store().load(room.get()["page"]["game"]).events
    assert made == [(number, event.seat) for number, event in enumerate(events)]
    game = Game.new(Rules.preset("classic", goal=40), 3)
    for event in events:
        game = game.roll(event.dice) if event.dice else game.hold()
    assert list(game.scores) == room.get()["scores"]


def test_the_feed_gives_the_room_now_and_at_each_change(server):
    room = server.room(start=False)
    with room.feed() as player, room.feed() as watcher:
        player.send(json.dumps({"token": room.tokens[1]}))
        assert hear(player) == hear(watcher) == room.get()
        for change in (lambda: room.post("start", None, 0), lambda: room.move("roll")):
            now = change()
            assert hear(player) == hear(watcher) == now
            assert len(Store().load(now["page"]["game"]).events) == len(now["events"]) - 1


def test_the_feed_closes_with_a_reason(server):
    room = server.room()
    for message, code in [('{"token": "x"}', 4403), ("roll", 4400), ("x" * 2000, 1009)]:
        with room.feed() as socket:
            socket.send(message)
            assert close_code(socket) == code
    room.code = "AAAA"
    with room.feed() as socket:
        assert close_code(socket) == 4404


def test_other_errors_have_the_same_shape(server):
    server.post("/api/nothing", {}, status=404)
    server.post("/healthz", {}, status=405)
    server.post("/api/rooms", {"name": "x" * 3_000_000}, status=413)
    chunks = (b" " * 1000 for _ in range(100))
    assert server.http.post("/api/rooms", content=chunks).status_code == 413
    for goal in (0, 10_001, 10**30, True, 1.5):
        server.post("/api/rooms", {"name": "Ann", "goal": goal}, status=400)


def test_the_script_in_the_docs_plays_a_game(server, capsys):
    page = (Path(__file__).parents[2] / "docs" / "http.md").read_text(encoding="utf-8")
    script = page.split("```python")[1].split("```")[0]
    exec(script.replace("http://127.0.0.1:8000", server.url), {})
    (game,) = Store().history()
    assert capsys.readouterr().out == f"{game.players[game.winner]} wins\n"
