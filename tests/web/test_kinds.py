"""What every kind of room does alike. A new kind joins `KINDS`, and passes all of these."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from web.serving import Room, bearer, close_code, hear

from pigpig.service import kinds, limits
from pigpig.store import Store
from pigpig.web import storage

# For each: what opens a short game, where its page's routes are, and what a move must have seen.
KINDS = {
    "turns": ({"goal": 7}, "rooms", "seq"),
    "together": ({"together": {"rounds": 1}}, "together", "roll"),
}


class AnyRoom(Room):
    """Ann hosts. With the dice of the fixture, she can roll twice before the game ends."""

    def act(self, route, seat, status=None, **body):
        path = f"/page/{self.family}/{self.code}/{route}"
        return self.server.post(path, body, self.tokens[seat], status)

    def start(self):
        return self.post("start", None, 0)

    def roll_body(self):
        return {"move": "roll", self.seen: self.get()[self.seen]}

    def roll(self, status=None):
        return self.post("moves", self.roll_body(), 0, status)

    def names(self):
        now = self.server.http.get(f"/api/rooms/{self.code}", headers=bearer(self.tokens[0]))
        return [name for name in now.json()["players"] if name]


@pytest.fixture(params=KINDS)
def room(request, server, dice):
    dice(3, 4)
    options, family, seen = KINDS[request.param]
    opened = server.room("Ann", "Ben", "Cy", start=False, **options)
    room = AnyRoom(server, opened.code, opened.tokens)
    room.family, room.seen = family, seen
    return room


def test_no_kind_is_left_out():
    assert KINDS.keys() == kinds.KINDS.keys()


def test_the_lobby(room):
    before = room.get()
    assert (before["status"], before["host"], before["fingerprint"]) == ("waiting", 0, None)
    assert room.post("seats", {"name": " BEN "}, status=409)["error"] == "name_taken"
    assert room.post("seats", {"name": " "}, status=400)["error"] == "bad_input"
    assert room.roll(409)["error"] == "not_started"
    assert room.get() == before

    di = room.post("seats", {"name": "Di"}, status=201)
    room.tokens.append(di["token"])
    assert (di["seat"], room.get()["seq"]) == (3, before["seq"] + 1)
    assert room.act("remove", 1, 403, id=di["id"])["error"] == "not_host"
    for _ in range(2):  # As when an answer is lost.
        room.act("remove", 0, id=di["id"])
    room.act("leave", 2)
    assert room.names() == ["Ann", "Ben"]
    for seat in (2, 3):
        assert room.act("leave", seat, 403)["error"] == "wrong_token"
    assert room.post("seats", {"name": "Di"})["seat"] == 2


def test_only_the_host_starts_and_only_once(room):
    for seat, status, error in [(None, 401, "no_token"), (1, 403, "not_host")]:
        assert room.post("start", None, seat, status)["error"] == error
    assert room.start()["status"] == "playing"
    assert room.post("start", None, 0, 409)["error"] == "started"
    assert len(Store().history()) == 1


def test_a_game_is_played_out_and_kept(room):
    room.start()
    assert room.roll()["turn"] == 3
    over = room.roll()
    assert (over["status"], room.roll(409)["error"]) == ("over", "over")
    assert [(game.players, game.scores) for game in Store().history()] == [
        (over["players"], over["scores"])
    ]


def test_a_move_sent_many_times_is_made_once(room):
    room.start()
    path, body = f"/api/rooms/{room.code}/moves", room.roll_body()

    def send(_):
        return room.server.http.post(path, json=body, headers=bearer(room.tokens[0])).status_code

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(send, range(6))) == [200] + [409] * 5
    assert room.get()["turn"] == 3


def test_a_request_with_a_key_is_done_once(room):
    def join(key, name="Di"):
        path, headers = f"/api/rooms/{room.code}/seats", {"Idempotency-Key": key}
        return room.server.http.post(path, json={"name": name}, headers=headers)

    with ThreadPoolExecutor(4) as pool:
        (answer,) = {each.text for each in pool.map(join, ["a long and random key"] * 4)}
    assert json.loads(answer)["seat"] == 3
    assert join("another long, random key").json()["error"] == "name_taken"
    assert join("short", "Ed").status_code == 400
    assert room.names() == ["Ann", "Ben", "Cy", "Di"]


def test_a_browser_that_claimed_a_seat_holds_it_and_lists_the_room(room):
    room.post("claim", {"browser": "browser 0"}, None, 401)
    room.claim(0)
    assert [game["code"] for game in room.server.games("browser 0")] == [room.code]
    room.server.post(f"/api/rooms/{room.code}/start", None, "browser 1", 403)
    room.server.post(f"/api/rooms/{room.code}/start", None, "browser 0", 200)


def test_the_host_passes_on_when_the_tab_closes_and_returns_with_its_owner(room, monkeypatch):
    monkeypatch.setattr(limits, "AWAY_AFTER", 0)
    with room.feed(2) as cy:
        room.feed(0).close()
        assert hear(cy)["host"] == 2  # Ben has no page open.
        room.post("start", None, 1, 403)
        with room.feed(0):
            assert room.get()["host"] == 0
            room.post("start", None, 2, 403)


def test_the_feed_gives_the_room_now_and_at_each_change(room):
    with room.feed() as watcher, room.feed(1) as player, room.feed() as stranger:
        assert hear(watcher) == room.get()
        for change in (room.start, room.roll):
            now = change()
            assert hear(player) == now
            assert hear(watcher) == room.get()
        stranger.send(json.dumps({"token": "a guess"}))
        assert close_code(stranger) == 4403


def test_a_restart_loses_nothing(room):
    for change in (room.start, room.roll):
        change()
        before = room.get()
        room.server.restart()
        assert room.get() == before


def test_a_move_that_cannot_be_stored_is_not_made_or_told(room, home, monkeypatch):
    monkeypatch.setattr(storage, "LOCK_WAIT", 0.05)
    room.start()
    with room.feed() as feed, closing(sqlite3.connect(home / "games.sqlite3")) as rival:
        before = hear(feed)
        rival.execute("BEGIN IMMEDIATE")
        assert str(home) not in room.roll(503)["message"]
        assert room.get() == before
        rival.rollback()
        room.roll()
        assert hear(feed)["turn"] == 3


def test_a_game_deleted_at_the_terminal_closes_its_room(room):
    room.start()
    Store().delete(Store().history()[0].id)
    assert room.roll(409)["error"] == "stale"
    assert room.server.http.get(f"/api/rooms/{room.code}").status_code == 404
