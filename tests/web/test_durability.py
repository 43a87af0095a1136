"""A move is stored before anyone is told."""

import os
import random
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest
from web.serving import PATIENCE, Process, eventually

from pigpig.service import limits, rooms
from pigpig.service.kinds import turns
from pigpig.store import Database, Store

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
    monkeypatch.setitem(turns.BOT_PAUSE, "unwatched", 600)
    before = [lobby.get(), game.move("hold")]
    server.restart()
    assert [lobby.get(), game.get()] == before
    monkeypatch.setitem(turns.BOT_PAUSE, "unwatched", 0)
    server.restart()
    assert game.persons_turn()["seq"] > before[1]["seq"]
    lobby.post("start", None, 0, 200)


@pytest.fixture
def sweeps(server, monkeypatch):
    """Set these limits to nothing, and wait for two whole sweeps."""
    counted, expired = [], rooms._expired
    monkeypatch.setattr(rooms, "_expired", lambda *given: counted.append(1) or expired(*given))

    def sweep(*names):
        for name in (*names, "IDLE_IN_MEMORY", "SWEEP_EVERY"):
            monkeypatch.setattr(limits, name, 0)
        counted.clear()
        eventually(lambda: len(counted) > 2)

    return sweep


def exists(room):
    return room.server.http.get(f"/api/rooms/{room.code}").status_code == 200


def on_device(server, browser="a browser"):
    return server.private("/page/games", {"players": [{"name": "Ann"}, {"name": "Ben"}]}, browser)


def test_idle_rooms_expire_but_not_finished_games_or_those_on_a_device(server, sweeps):
    finished, unfinished, lobby = server.room(goal=5), server.room(), server.room(start=False)
    private, watched = on_device(server), server.room(start=False)
    kept = [private.get()["page"]["game"], finished.finish()["page"]["game"]]
    with watched.feed(0):
        sweeps("IDLE_SHARED", "IDLE_OVER", "IDLE_PRIVATE")
        assert exists(watched)
    assert [game.id for game in Store().history()] == kept
    assert list(map(exists, (finished, unfinished, lobby, private))) == [False] * 3 + [True]


def test_a_browser_keeps_its_latest_unfinished_games(server, sweeps, monkeypatch):
    games = [on_device(server, "another"), *(on_device(server) for _ in range(3))]
    games[1].move("roll")
    monkeypatch.setattr(limits, "UNFINISHED_PER_BROWSER", 2)
    sweeps("UNFINISHED_IN_ALL")
    assert list(map(exists, games)) == [True, True, False, True]


def test_a_clock_that_jumps_deletes_nothing(server, sweeps, monkeypatch):
    rooms_in_play, clock = [server.room(), server.room(start=False)], time.time
    monkeypatch.setattr(time, "time", lambda: clock() + 8 * 24 * limits.HOUR)
    sweeps()
    assert all(map(exists, rooms_in_play))


@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM", "SIGKILL"])
def test_a_copy_of_the_folder_holds_every_game(home, tmp_path, ending):
    server = Process()
    try:
        played = [server.room().move("roll")["page"]["game"] for _ in range(5)]
        server.process.send_signal(getattr(signal, ending))
        server.process.wait(PATIENCE)
    finally:
        server.stop()
    assert (home / "games.sqlite3-wal").exists() == (ending == "SIGKILL")
    copy = shutil.copytree(home, tmp_path / "backup", symlinks=True) / "games.sqlite3"
    assert [game.id for game in Store(Database(copy)).history()] == played[::-1]
