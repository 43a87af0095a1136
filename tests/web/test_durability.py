"""A move is stored before anyone is told."""

import os
import random
import shutil
import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest
from together.rooms import Together
from web.serving import PATIENCE, Process, bearer, eventually

from pigpig.service import keys, limits, rooms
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


AGES = "IDLE_SHARED", "IDLE_OVER", "IDLE_PRIVATE"


def seen(room, token):
    return room.server.http.get(f"/api/rooms/{room.code}", headers=bearer(token))


def test_idle_rooms_give_up_their_codes_and_no_game_is_deleted(server, sweeps):
    finished, unfinished, lobby = server.room(goal=5), server.room(), server.room(start=False)
    private, watched = on_device(server), server.room(start=False)
    screen = Together.on_one_screen(server, "Ann")
    finished.finish()
    before = Store().history()
    with watched.feed(0):
        sweeps(*AGES)
        assert exists(watched)
    assert Store().history() == before
    assert len(before) == 4
    assert not any(map(exists, (finished, unfinished, lobby)))
    assert exists(private)
    assert exists(screen)
    assert [seen(room, room.tokens[0]).status_code for room in (finished, lobby)] == [404, 404]


@pytest.mark.parametrize("together", [None, {}])
@pytest.mark.parametrize("taken", [False, True])
def test_the_players_of_an_idle_game_find_it_and_play_on(
    server, sweeps, dice, monkeypatch, together, taken
):
    dice(3, 4)
    room = server.room(together=together).claim(1)
    field = "seq" if together is None else "roll"
    room.post("moves", {"move": "roll", field: room.get()[field]}, 0)
    if together is not None:
        room.post("moves", {"move": "stay", "roll": 1}, 1)
    before = seen(room, room.tokens[0]).json()
    sweeps(*AGES)
    server.restart()
    monkeypatch.setattr(limits, "SWEEP_EVERY", limits.HOUR)
    assert seen(room, "a stranger").status_code == 404
    if taken:
        codes = iter([room.code, "BCDF"])
        monkeypatch.setattr(keys, "new_code", lambda: next(codes))
        assert server.room("Cy", start=False).code == room.code
    assert [game["code"] for game in server.games("browser 1")] == [room.code]
    code = "BCDF" if taken else room.code
    assert seen(room, "browser 1").json()["code"] == code
    assert seen(room, room.tokens[0]).json() == before | {"code": code}
    assert room.post("moves", {"move": "roll", field: before[field]}, 0)["turn"] == 7
    assert [game["code"] for game in server.games("browser 1")] == [code]
    assert (room.get()["players"] == ["Cy"]) == taken


def test_a_socket_with_a_token_reopens_an_idle_room(server, sweeps, monkeypatch):
    room = server.room()
    sweeps(*AGES)
    monkeypatch.setattr(limits, "SWEEP_EVERY", limits.HOUR)
    server.restart()
    with room.feed(1):
        assert exists(room)


def test_prune_deletes_only_long_idle_unfinished_games_and_only_when_told(server, pigpig, home):
    finished, *old = server.room(goal=5), server.room(), on_device(server), Together.open(server)
    kept = [finished.finish()["page"]["game"]]
    pigpig("play", "Ann", "Ben", stdin="r\n")
    kept.append(Store().unfinished())
    with closing(sqlite3.connect(home / "games.sqlite3")) as database, database:
        for table in ("games", "together"):
            database.execute(f"UPDATE {table} SET touched = touched - 31 * 86400")
    kept.append(server.room().get()["page"]["game"])
    assert "Found 0 " in pigpig("prune", "--days", "32", "--yes").stdout
    assert "Found 3 " in pigpig("prune", "--days", "30").stdout
    assert len(Store().history()) == 6
    assert "Deleted 3 " in pigpig("prune", "--days", "30", "--yes").stdout
    assert {game.id for game in Store().history()} == set(kept)
    server.restart()
    assert not any(map(exists, old))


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
