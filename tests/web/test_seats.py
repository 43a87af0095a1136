"""People come and go; the table plays on."""

import pytest
from web.serving import bearer, eventually

from pigpig.service import limits
from pigpig.store import Store


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "AWAY_AFTER", 0)


def test_a_host_who_leaves_the_lobby_is_replaced(server):
    room = server.room("Ann", "Ben", "Cy", start=False)
    now = room.post("leave", {}, 0)
    assert (now["players"], now["host"]) == (["Ben", "Cy"], 0)
    room.post("start", None, 0, 403)
    now = room.post("start", None, 1)
    room.post("moves", {"move": "roll", "seq": now["seq"]}, 1, 200)


def test_a_script_stays_host_however_slow_it_is(server, monkeypatch):
    monkeypatch.setattr(limits, "SILENT_AFTER", 0)
    room = server.room(start=False)
    room.post("start", None, 1, 403)
    room.post("start", None, 0, 200)


def test_a_closed_tab_is_handed_to_a_bot_and_taken_back(server, impatient):
    room = server.room(goal=1000)
    with room.feed(1):
        with room.feed(0):
            assert room.post("hand-over", {"seat": 0}, 1, 409)["error"] == "not_away"
        room.until(lambda now: now["page"]["away"] == [0])
        room.post("hand-over", {"seat": 0}, None, 401)
        room.post("hand-over", {"seat": 0}, 1)
        room.until(lambda now: now["seat"] == 1)
        assert room.post("take-back", {}, 1)["page"]["stand_ins"] == [0]
        assert room.post("take-back", {}, 0)["page"]["stand_ins"] == []
        assert room.move("hold")["seat"] == 0
        assert room.move("hold")["seat"] == 1


def test_someone_who_never_moves_can_be_handed_over_too(server, monkeypatch):
    room = server.room()
    with room.feed(0), room.feed(1):
        monkeypatch.setattr(limits, "DAWDLE_TIME", 0)
        room.post("hand-over", {"seat": 1}, 0, 409)
        room.until(lambda now: (now["page"]["slow"], now["page"]["away"]) == (0, []))
        room.post("hand-over", {"seat": 0}, 1, 200)


@pytest.mark.parametrize(("leaver", "order"), [(0, "1212"), (1, "0202"), (2, "0101")])
def test_the_right_player_is_next_after_someone_leaves(server, leaver, order):
    room = server.room("Ann", "Ben", "Cy", goal=1000)
    assert room.post("leave", {}, leaver)["host"] == (1 if leaver == 0 else 0)
    for seat in order:
        now = room.persons_turn()
        assert now["seat"] == int(seat)
        room.move("hold", now)


def test_a_rematch_keeps_the_table_and_resets_the_rest(server):
    room = server.room(goal=12)
    room.post("again", {"how": "rematch"}, 0, 409)
    over = room.finish()
    room.post("again", {"how": "rematch"}, 1, 403)
    now = room.post("again", {"how": "rematch"}, 0)
    assert (now["status"], now["scores"], now["goal"], now["seat"]) == ("playing", [0, 0], 12, 1)
    assert now["seq"] == over["seq"] + 1
    assert now["fingerprint"] != over["fingerprint"]
    room.finish()
    over = room.post("leave", {}, 0)
    now = room.post("again", {"how": "rematch"}, 1)
    assert (now["status"], now["players"], now["seq"]) == ("waiting", ["Ben"], over["seq"] + 1)


def test_only_ones_own_hold_is_taken_back(server, dice):
    dice(5, 3)
    room = server.room()
    room.move("roll")
    seq = room.move("hold")["seq"]
    room.post("undo", {"seq": seq}, 1, 409)
    now = room.post("undo", {"seq": seq}, 0)
    assert (now["seat"], now["turn"], now["scores"]) == (0, 5, [0, 0])
    room.post("undo", {"seq": room.move("roll")["seq"]}, 0, 409)


def test_anyone_on_the_page_takes_over_from_an_idle_host(server, monkeypatch):
    room, scripts = server.room(goal=5).claim(0, 1), server.room(goal=5)
    with room.feed(0), room.feed(1):
        assert not room.finish()["page"]["host_idle"]
        scripts.finish()
        room.post("again", {"how": "lobby"}, 1, 403)
        monkeypatch.setattr(limits, "HOST_IDLE_AFTER_GAME", 0)
        scripts.post("again", {"how": "lobby"}, 1, 403)
        assert room.post("again", {"how": "lobby"}, 1)["host"] == 1
        room.post("start", None, 0, 403)
        monkeypatch.setattr(limits, "HOST_IDLE_IN_LOBBY", 0)
        assert room.post("start", None, 0)["host"] == 0


def test_a_host_whom_a_bot_plays_for_is_not_host(server, monkeypatch):
    monkeypatch.setattr(limits, "DAWDLE_TIME", 0)
    room = server.room(goal=1000).claim(0, 1)
    with room.feed(0), room.feed(1):
        assert room.post("hand-over", {"seat": 0}, 1)["host"] == 1
        assert room.post("take-back", {}, 0)["host"] == 0


def test_without_sockets_or_after_a_restart_the_absent_are_soon_away(server, monkeypatch):
    room = server.room(start=False).claim(0, 1)
    server.restart()
    monkeypatch.setattr(limits, "POLLING_AWAY_AFTER", 0.5)

    def ben_polls():
        now = server.http.get(f"/api/rooms/{room.code}", headers=bearer(room.tokens[1])).json()
        return (now["host"], now["page"]["away"]) == (1, [0])

    eventually(ben_polls)


def test_someone_who_left_and_is_back_stays_for_the_rematch(server):
    room = server.room(goal=10).claim(0, 1)
    with room.feed(0):
        room.post("leave", {}, 1)
        room.finish()
        room.claim(1, visit=False)
        assert room.get()["page"]["away"] == [1]
        now = room.claim(1).post("again", {"how": "rematch"}, 0)
    assert (now["status"], now["players"]) == ("playing", ["Ann", "Ben"])


def test_bots_wait_until_a_person_is_there(server):
    room = server.room("Ann", bots=["hold-20"], goal=1000).claim(0)
    left = room.post("leave", {}, 0)
    server.room("Ann", bots=["hold-20"]).finish()  # Time enough for bots to move.
    assert room.get()["seq"] == left["seq"]
    room.claim(0).until(lambda now: now["seq"] > left["seq"])


def test_the_host_abandons_a_game_and_the_next_seat_starts(server):
    room = server.room("Ann", "Ben", "Cy").claim(0, 1, 2)
    with room.feed(0):
        room.post("abandon", {}, 1, 403)
        for first in (1, 2, 0):
            assert room.post("abandon", {}, 0)["status"] == "waiting"
            assert room.post("start", None, 0)["seat"] == first
    assert len(Store().history()) == 1


def test_names_in_a_lobby_can_change_but_never_look_alike(server):
    room = server.room(start=False)
    for route, seat in (("rename", 1), ("seats", None)):
        room.post(route, {"name": "ann\ufe0f"}, seat, 409)
        room.post(route, {"name": "\u3164"}, seat, 400)
    assert room.post("rename", {"name": "BEN"}, 1)["players"] == ["Ann", "BEN"]
