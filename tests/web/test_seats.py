"""People come and go; the table plays on."""

import pytest
from web.serving import hear

from pigpig.service import limits


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "AWAY_AFTER", 0)


def test_the_host_passes_on_when_the_tab_closes_and_returns_with_its_owner(server, impatient):
    room = server.room("Ann", "Ben", "Cy", start=False)
    with room.feed(2) as cy:
        room.feed(0).close()
        assert hear(cy)["host"] == 2  # Ben has no page open.
        room.post("seats", {"bot": "random"}, 1, 403)
        room.post("seats", {"bot": "random"}, 2, 201)
        with room.feed(0):
            assert room.get()["host"] == 0
            room.post("start", None, 2, 403)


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
