import gc
import json
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

import pytest
from support.games import play_out, played, table_for

from pigpig import PigError
from pigpig.store import Database, Store

PLAY = [sys.executable, "-m", "pigpig", "play", "bot:hold-20", "bot:random"]


def test_kill_9_loses_no_move_that_was_shown():
    chance = random.Random(1)
    for _ in range(int(os.environ.get("PIGPIG_KILLS", "6"))):
        command = [*PLAY, "--json", "--goal", "10000"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as game:
            start = json.loads(game.stdout.readline())
            time.sleep(chance.uniform(0, 0.05))
            game.kill()
            shown = [json.loads(line) for line in game.stdout if line.endswith(b"\n")]
        record = Store().load(start["id"])
        stored = [event for step in record.steps() for event in record.step_json(step)]
        assert stored[: len(shown)] == shown
        assert len(stored) - len(shown) <= 1


@pytest.mark.parametrize("fatal", [signal.SIGHUP, signal.SIGTERM])
def test_a_closed_terminal_leaves_every_move_in_the_one_file(home, tmp_path, fatal):
    command = [sys.executable, "-m", "pigpig", "play", "Ann", "Ben", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        id = json.loads(game.stdout.readline())["id"]
        os.write(game.stdin.fileno(), b"r\n")
        game.stdout.readline()
        game.send_signal(fatal)
        game.communicate(timeout=60)  # A signal just before Python reads waits for the input's end.
        assert game.returncode == 128 + fatal
    copy = shutil.copy(home / "games.sqlite3", tmp_path / "copy")
    assert len(Store(Database(copy)).load(id).events) == 1


def test_games_at_once_do_not_disturb_each_other():
    games = [
        subprocess.Popen(PLAY, stdout=subprocess.PIPE, stderr=subprocess.PIPE) for _ in range(6)
    ]
    assert [game.communicate()[1] for game in games] == [b""] * 6
    assert [Store().load(game.id).over for game in Store().history()] == [True] * 6


def test_a_full_disk_warns_once_and_the_game_goes_on(pigpig):
    before = play_out(table_for())

    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    Store().database.read("PRAGMA wal_checkpoint(TRUNCATE)")
    result = subprocess.run(PLAY, capture_output=True, text=True, preexec_fn=fill_up)
    assert (result.returncode, result.stderr.count("unsaved")) == (0, 1)
    assert " wins with " in result.stdout
    assert Store().load(before.id).over


def test_a_folder_that_cannot_be_written_warns_once(pigpig, tmp_path):
    (tmp_path / "file").touch()
    nowhere = {"PIGPIG_HOME": str(tmp_path / "file" / "home")}
    result = pigpig("play", "A", "B", stdin="r\nh\nr\nq\n", env=nowhere)
    assert result.stderr.count("unsaved") == len(result.stderr.splitlines()) == 1
    assert result.stdout.endswith("cannot go on from here.\n")


def test_the_second_window_to_move_is_stopped():
    table = table_for()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PLAY[:3], "resume"], text=True, **pipes) as window:
        window.stdout.readline()
        played(table, "roll")
        out, error = window.communicate("h\n")
    assert (window.returncode, "Game saved" in out) == (1, False)
    assert "another window" in error


def test_saving_catches_up_once_a_lock_is_gone():
    id, pipes = table_for().record.id, dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PLAY[:3], "resume", "--json"], text=True, **pipes) as game:
        game.stdout.readline()
        with Store().database.writing():
            for _ in range(2):
                print("r", file=game.stdin, flush=True)
                game.stdout.readline()
        said = game.communicate("r\n")[1]
    assert (said.count("unsaved"), "Game saved" in said) == (1, True)
    assert len(Store().load(id).events) == 3


def change(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


def saved_file():
    play_out(table_for())
    store = Store()
    store.database.read("PRAGMA wal_checkpoint(TRUNCATE)")
    gc.collect()  # Closes the other connections.
    store.database.close()
    return store.database.path


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_bytes(b"my shopping list\n" * 99), "damaged"),
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: change(path, "PRAGMA user_version = 99"), "newer"),
        (lambda path: change(path, "PRAGMA application_id = 7"), "not a Pig Pig database"),
    ],
)
def test_a_damaged_or_newer_file_is_never_overwritten(pigpig, damage, message):
    path = saved_file()
    damage(path)
    content = path.read_bytes()
    for command in (["play", "A", "B"], ["history"], ["resume"], ["monsters", "--list"]):
        assert message in pigpig(*command, status=1).stderr
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    "sql", ["DELETE FROM events WHERE seq = 3", "UPDATE games SET scores = '[1, 2]'"]
)
def test_a_game_whose_rows_disagree_is_reported(pigpig, sql):
    change(saved_file(), sql)
    assert "damaged" in pigpig("verify", status=1).stderr


def test_any_damaged_bytes_give_games_or_a_message(tmp_path):
    original, chance, loaded = saved_file(), random.Random(1), 0
    used = [at for at, byte in enumerate(original.read_bytes()) if byte]
    for number in range(300):
        path = shutil.copy(original, tmp_path / f"{number}.sqlite3")
        with path.open("r+b") as file:
            file.seek(chance.choice(used))
            file.write(chance.randbytes(2))
        store = Store(Database(path))
        with closing(store.database), suppress(PigError):
            loaded += sum(store.load(str(game.id)).over for game in store.history())
    assert 0 < loaded < 300
