"""All-together rooms, through the routes of a running server."""

import json
import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256
from types import SimpleNamespace

import pytest
from together.rooms import Together
from web.serving import Process, bearer, eventually, hear

from pigpig.service import limits, live
from pigpig.service.kinds import together
from pigpig.service.routes import ROUTES
from pigpig.store import Store
from pigpig.store.together import TogetherStore
from pigpig.web import storage


def pick(room, *fields):
    return tuple(room[field] for field in fields)


def test_a_whole_game(server, dice, pigpig):
    dice(1, 6, 4, 1, 4, 1)
    room = Together.open(server, "Ann", "Ben", "Cy", rounds=2, host_plays=False)
    assert pick(room.get(), "status", "roll", "turn", "host") == ("playing", 0, 0, None)
    assert room.choose(0, "hold", status=409)["error"] == "illegal_move"
    assert pick(room.roll(), "roll", "turn", "still_in") == (1, 6, [0, 1, 2])

    seq = room.get()["seq"]
    room.choose(0, "stay")
    hidden = room.get()
    for seat, move in [(0, "hold"), (0, "hold")]:
        room.choose(seat, move)
    assert room.get() == hidden
    assert pick(hidden, "seq", "chosen", "scores") == (seq, [0], [0, 0, 0])
    room.choose(1, "stay")
    room.choose(2, "stay")
    assert pick(room.roll(), "scores", "still_in", "chosen") == ([6, 0, 0], [1, 2], [])

    late = room.join("Di")
    room.choose(2, "stay")  # Ben does not choose, and so holds.
    before = room.get()
    assert room.choose(1, "stay", roll=1, status=409)["error"] == "stale"
    assert room.roll(roll=1, status=409)["error"] == "stale"
    assert room.choose(1, "roll", status=403)["error"] == "not_host"
    assert room.choose(0, "stay", status=409)["error"] == "illegal_move"
    assert room.choose(late["seat"], "stay", status=409)["error"] == "illegal_move"
    room.post("moves", {"move": "hold", "roll": 2, "seat": 1}, 2, status=400)
    room.post("seats", {"bot": "gobble"}, 0, status=400)
    assert room.post("undo", {"seq": 1}, 0, status=409)["error"] == "together"
    assert room.get() == before
    assert pick(room.roll(), "scores", "round", "still_in") == ([6, 10, 0, 0], 1, [0, 1, 2, 3])

    room.roll()
    room.choose(1, "stay")
    assert pick(room.roll(), "status", "winner", "winners") == ("over", None, [0, 1])
    assert room.roll(status=409)["error"] == "over"
    (game,) = Store().history()
    assert (game.players, game.scores) == (["Ann", "Ben", "Cy", "Di"], [10, 10, 4, 4])
    assert "verifies" in pigpig("verify", game.id).stdout


def test_the_host_locks_renames_and_removes_and_seats_never_move(server, dice):
    dice(5, 5, 5)
    room = Together.open(server, "Rude", "Ben", "Ruder", start=False)
    ids = room.get()["page"]["ids"]
    assert room.act("remove", id=ids[1], token=room.tokens[2], status=403)["error"] == "not_host"
    room.act("remove", id=ids[0], status=409)
    room.act("remove", id=ids[1])
    room.act("lock", locked=True)
    assert room.post("seats", {"name": "Di"}, status=409)["error"] == "locked"
    room.post("start", None, 0)
    assert room.roll()["still_in"] == [0, 2, 3]
    room.choose(3, "stay")
    room.act("rename", id=ids[2], name="host", status=409)
    room.act("rename", id=ids[2], name="Benedict")
    room.act("remove", id=ids[3])
    assert room.choose(3, "stay", status=403)["error"] == "wrong_token"
    server.restart()
    assert pick(room.get(), "players", "chosen") == (["Host", "", "Benedict", ""], [])
    assert Store().history()[0].players == ["Host", "", "Benedict", ""]


def test_the_dice_are_the_documented_ones_and_their_secret_waits_for_the_end(server):
    room = Together.open(server, rounds=2, rules="pig-pig")
    how = f"/page/together/{room.code}/how"
    promise, seen = server.http.get(how).json()["dice"], []
    while (now := room.get())["status"] != "over":
        seen += [server.http.get(how).text, json.dumps(now)]
        room.roll()
    record = TogetherStore().find(Store().history()[0].id)
    secret = record.setup.dice.secret
    assert now["fingerprint"] in promise
    assert secret not in "".join(seen)
    assert secret in server.http.get(how).json()["dice"]
    rolls = [step for step in record.position.steps() if step.event.dice]
    for round in range(2):
        for number, step in enumerate(step for step in rolls if step.before.round == round):
            texts = (f"{secret}:together:{round}:{number}:{die}:0" for die in range(2))
            first = (next(b for b in sha256(text.encode()).digest() if b < 252) for text in texts)
            assert step.event.dice == tuple(byte % 6 + 1 for byte in first)
    assert len(rolls) >= 2


def test_bad_options_and_a_full_room(server):
    for bad in ({"rounds": 0}, {"rounds": 21}, {"seconds": 0}, {"seconds": 1e9}, {"x": 1}):
        server.post("/api/rooms", {"name": "A", "together": bad}, status=400)
    room = Together.open(server, host_plays=False, start=False)
    assert server.post(f"/api/rooms/{room.code}/start", {}, room.host, 409)["error"] == "too_few"
    for number in range(100):
        room.join(f"Pupil {number}")
    assert room.post("seats", {"name": "One more"}, status=409)["error"] == "full"


def test_the_timer_goes_on_when_all_have_chosen_or_time_is_up_but_not_while_paused(server, dice):
    dice(2, 3, 4, 5)
    room = Together.open(server, "Ben", rounds=2, seconds=600)
    room.until(lambda now: now["turn"] == 2)
    room.choose(0, "stay")
    room.choose(1, "stay")
    room.until(lambda now: now["turn"] == 5)
    room.act("pace", seconds=0.1, paused=True)
    room.choose(0, "stay")
    room.choose(1, "hold")
    server.restart()
    assert pick(room.get(), "turn", "chosen", "paused") == (5, [0, 1], True)
    room.act("pace", seconds=0.1, paused=False)
    assert room.until(lambda now: now["status"] == "over")["scores"] == [14, 10]


def test_only_a_host_who_plays_is_replaced(server, monkeypatch):
    party, lesson = (Together.open(server, "Ben", host_plays=plays) for plays in (True, False))
    with party.feed(1), lesson.feed(0):
        monkeypatch.setattr(limits, "SILENT_AFTER", 0)
        party.until(lambda now: now["host"] == 1)
        party.choose(1, "roll")
        lesson.choose(0, "roll", status=403)


def test_a_phone_hears_once_a_roll_and_no_more_in_a_larger_room(server, dice):
    def sizes(players):
        dice(2, 3)
        room = Together.open(server, *(f"P{n}" for n in range(players)), host_plays=False).claim(0)
        room.roll()
        with room.feed(0) as phone, room.feed() as screen, room.feed(1) as script:
            reply = room.choose(0, "stay", roll=1)
            for seat in range(1, players):
                room.choose(seat, "stay", roll=1)
            for socket in (screen, script):
                eventually(lambda socket=socket: len(hear(socket)["chosen"]) == players)
            room.roll()
            heard = hear(phone)
        assert heard["roll"] == 2
        assert reply["page"]["you"]["player"]["choice"] == "stay"
        return len(json.dumps([reply, heard]))

    assert sizes(100) < 1.05 * sizes(10)


def test_no_acknowledged_choice_is_lost_when_the_server_is_killed():
    server = Process()
    try:
        room = Together.open(server, *(f"P{n}" for n in range(20)), host_plays=False)
        turn = room.roll()["turn"]
        with ThreadPoolExecutor(10) as pool:
            list(pool.map(lambda seat: room.choose(seat, ("stay", "hold")[seat % 2], 1), range(20)))
        server.stop()
        server.start()
        assert room.get()["chosen"] == list(range(20))
        assert room.roll()["scores"] == [0, turn] * 10
    finally:
        server.http.close()
        server.stop()


def test_one_screen_takes_back_taps_and_real_dice(server):
    room = Together.on_one_screen(server, "Ann", "Ben", rounds=1, real_dice=True)
    room.act("go", status=400)
    assert "Roll again" in room.act("go", dice=[1])["page"]["game"]["news"]
    room.act("go", dice=[6])
    room.act("tap", seat=1, move="hold")
    room.act("tap", seat=0, move="hold")
    assert room.act("tap", seat=1, move="stay")["chosen"] == [0]
    assert pick(room.act("go", dice=[1]), "status", "scores") == ("over", [6, 0])
    room.act("undo")
    server.restart()
    assert pick(room.get(), "status", "scores", "turn", "chosen") == ("playing", [0, 0], 6, [0])
    room.act("add", name="Cy")
    room.act("go", dice=[2])
    room.act("tap", seat=1, move="hold")
    assert pick(room.act("go"), "scores", "winners") == ([6, 8, 0], [1])
    assert room.post("seats", {"name": "Di"}, status=409)["error"] == "locked"


def test_rooms_are_listed_until_over(server):
    going, over = (Together.on_one_screen(server, name, rounds=1) for name in ("Ann", "Ben"))
    over.act("go")
    over.act("tap", seat=0, move="hold")
    over.act("go")
    shared = Together.open(server, "Cy").claim(1)
    assert [game["code"] for game in server.games()] == [going.code]
    assert [game["code"] for game in server.games("browser 1")] == [shared.code]
    again = server.http.get(f"/api/rooms/{shared.code}", headers=bearer("browser 1")).json()
    assert again["page"]["you"]["player"]["name"] == "Cy"


def test_only_a_token_or_the_big_screens_link_shows_names(server, dice):
    dice(5, 6, 1)
    room = Together.open(server, "Zelda", "Zorro", "Zed", rounds=1, host_plays=False).claim(0)
    path = f"/page/rooms/{room.code}/invitation"
    link, pupils = (
        server.http.get(path, headers=bearer(token)).json()["screen"]
        for token in (room.host, room.tokens[0])
    )
    assert pupils == f"#{room.code}/watch"
    room.tokens.append(secret := link.rpartition("/")[2])
    with room.feed() as stranger, room.feed(2) as removed, room.feed(3) as screen:
        room.act("remove", id=room.get()["page"]["ids"][2])
        room.roll()
        room.choose(0, "stay")
        room.roll()
        room.choose(0, "stay")
        room.choose(3, "roll", status=403)
        room.roll()
        heard = [[hear(socket)] for socket in (stranger, removed, screen)]
        for messages, socket in zip(heard, (stranger, removed, screen), strict=True):
            while messages[-1]["status"] != "over":
                messages.append(hear(socket))
    assert not re.search("Zelda|Zorro|Zed", json.dumps(heard[:2]))
    assert heard[0][-1]["players"] == ["Player 1", "Player 2", ""]
    results = [messages[-1]["page"]["game"]["result"] for messages in heard[::2]]
    assert results == ["Player 2 wins with 5 points!", "Zorro wins with 5 points!"]
    id = TogetherStore().find(Store().history()[0].id).class_id
    for route in ROUTES:
        for token in (None, "a guess", room.tokens[2], secret) if route.method == "GET" else ():
            said = server.http.get(route.path.format(code=room.code, id=id), headers=bearer(token))
            named = token == secret and route.path == "/api/rooms/{code}"
            assert ("Zorro" in said.text) == named, route.path


@pytest.mark.parametrize("answers_again", [True, False])
def test_time_in_which_nothing_can_be_saved_is_given_back(
    server, dice, home, monkeypatch, answers_again
):
    monkeypatch.setattr(storage, "LOCK_WAIT", 0.05)
    dice(2, 3, 4)
    room = Together.open(server, "Ben", rounds=1, seconds=600)
    room.until(lambda now: now["turn"] == 2)
    room.claim(0)
    monkeypatch.setattr(together, "PAUSE", dict.fromkeys(together.PAUSE, 0))
    clock = time.monotonic
    with closing(sqlite3.connect(home / "games.sqlite3")) as rival:
        rival.execute("BEGIN IMMEDIATE")
        room.choose(0, "stay", status=503)
        later = SimpleNamespace(monotonic=lambda: clock() + 601)
        for module in (live, together):
            monkeypatch.setattr(module, "time", later)
        room.choose(1, "stay", status=503)
        rival.rollback()
    if not answers_again:  # The timer finds out by itself. A socket's coming makes it look.
        monkeypatch.setattr(limits, "AWAY_AFTER", 0)
        with room.feed(1):
            room.feed(0).close()
            room.until(lambda now: now["page"]["left"] > 0)
    room.choose(0, "stay")
    assert room.get()["page"]["left"] > 500
    room.choose(1, "stay")
    assert room.until(lambda now: now["turn"] == 5)["still_in"] == [0, 1]
