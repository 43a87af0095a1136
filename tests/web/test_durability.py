"""A move is stored before anyone is told."""

import os
import random
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
from web.serving import Process, close_code, eventually, hear

from pigpig.service import limits, live
from pigpig.store import Store
from pigpig.web import storage

KILLS = int(os.environ.get("PIGPIG_KILLS", "3"))


def test_kill_9_at_random_moments_loses_no_acknowledged_move():
    chance, server = random.Random(9), Process()
    rooms = [server.room(goal=10_000) for _ in range(4)]
    told = {room.code: {} for room in rooms}  # Each acknowledged move, by its seq.

    def play(room):
        with suppress(httpx.TransportError):
            now = room.get()
            for _ in range(5000):
                now = room.move("roll" if now["turn"] < 3 else "hold", now)
                told[room.code][now["seq"]] = now["events"][-1]

    try:
        for _ in range(KILLS):
            before = sum(map(len, told.values()))
            with ThreadPoolExecutor(len(rooms)) as pool:
                playing = [pool.submit(play, room) for room in rooms]
                eventually(lambda before=before: sum(map(len, told.values())) > before)
                time.sleep(chance.uniform(0, 0.15))
                server.stop()
                for player in playing:
                    player.result()
            server.start()
            for room in rooms:
                now = room.get()
                assert now["seq"] >= max(told[room.code], default=0)
                assert all(told[room.code].get(e["seq"], e) == e for e in now["events"])
        for room in rooms:
            now = room.get()
            events = Store().load(now["page"]["game"]).events
            for seq, event in told[room.code].items():
                stored = events[seq - now["seq"] - 1]
                assert stored[:3] == (event["event"], event["seat"], tuple(event.get("dice", ())))
        print(f"{KILLS} kills, {sum(map(len, told.values()))} acknowledged moves, none lost")
    finally:
        server.stop()


def test_lobbies_seats_and_bots_carry_on_after_a_restart(server, monkeypatch):
    lobby = server.room(start=False, rules="big-pig", goal=33)
    game = server.room("Ann", bots=["hold-20"])
    monkeypatch.setitem(live.BOT_PAUSE, "unwatched", 600)
    before = [lobby.get(), game.move("hold")]
    server.restart()
    assert [lobby.get(), game.get()] == before
    monkeypatch.setitem(live.BOT_PAUSE, "unwatched", 0)
    server.restart()
    assert game.persons_turn()["seq"] > before[1]["seq"]
    lobby.post("start", None, 0, 200)


def test_a_move_that_cannot_be_stored_is_not_made_or_told(server, home, monkeypatch):
    monkeypatch.setattr(storage, "LOCK_WAIT", 0.05)
    room = server.room()
    with room.feed() as feed, closing(sqlite3.connect(home / "games.sqlite3")) as rival:
        before = hear(feed)
        rival.execute("BEGIN IMMEDIATE")
        refusal = room.post("moves", {"move": "roll", "seq": before["seq"]}, 0, 503)
        assert str(home) not in refusal["message"]
        assert room.get() == before
        rival.rollback()
        after = room.move("hold")
        assert hear(feed) == after
        assert [event["event"] for event in after["events"]] == ["start", "hold"]


def test_a_game_deleted_at_the_terminal_closes_its_room(server):
    room = server.room()
    now = room.get()
    Store().delete(now["page"]["game"])
    room.post("moves", {"move": "roll", "seq": now["seq"]}, 0, 409)
    assert server.http.get(f"/api/rooms/{room.code}").status_code == 404


def test_idle_rooms_expire_and_finished_games_stay(server, monkeypatch):
    finished, unfinished, lobby = server.room(goal=5), server.room(), server.room(start=False)
    private = server.private("/page/games", {"players": [{"name": "Ann"}, {"name": "Ben"}]})
    kept = [private.get()["page"]["game"], finished.finish()["page"]["game"]]
    with lobby.feed() as feed:
        hear(feed)
        for limit in ("IDLE_SHARED", "IDLE_OVER", "IDLE_IN_MEMORY", "SWEEP_EVERY"):
            monkeypatch.setattr(limits, limit, 0)
        assert close_code(feed) == 4404
    eventually(lambda: [game.id for game in Store().history()] == kept)
    for room in (finished, unfinished, lobby):
        eventually(lambda room=room: server.http.get(f"/api/rooms/{room.code}").status_code == 404)
    assert private.get()["status"] == "playing"
